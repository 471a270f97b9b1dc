/* A save is read into a bare world and proved sound there. Only then is it restored, as a snapshot would be. */
#include "state/changes.h"
#include "state/format.h"
#include "state/rebuild.h"
#include "state/state.h"

#include <string.h>

typedef struct reader {
    tp_world *world;
    entry_array entries;
    const section *section; /* null for the world's own fields */
    uint32_t rows;          /* of that section; 0 until an entry of it is found */
    tp_status status;
} reader;

static tp_status check_values(const entry *given, field_kind kind) {
    size_t count = (size_t)given->header.rows * given->header.width;
    for (size_t i = 0; kind == FLAG && i < count; i++) {
        TP_REQUIRE(given->values[i] <= 1, "a flag must be 0 or 1, got %u", given->values[i]);
    }
    for (size_t i = 0; kind == FLOAT && i < count; i++) {
        float value;
        memcpy(&value, given->values + i * sizeof value, sizeof value);
        TP_REQUIRE(isfinite(value), "each value must be finite, got %g", value);
    }
    return TP_OK;
}

static entry *entry_of(const reader *in, const leaf *of, char name[NAME_CAPACITY]) {
    tpi_leaf_name(of, name);
    return tpi_entries_find(&in->entries, name);
}

static void count_rows(void *context, const leaf *found) {
    reader *in = context;
    char name[NAME_CAPACITY];
    const entry *given = in->rows == 0 ? entry_of(in, found, name) : NULL;
    in->rows = given != NULL ? given->header.rows : in->rows;
}

static tp_status take_entry(const reader *in, entry *given, const leaf *into) {
    entry_header wanted = entry_for(into->field);
    size_t size = into->field->size;
    size_t first = in->section != NULL ? section_start(in->section) : 0;
    TP_REQUIRE(given->header.type == wanted.type && given->header.width == wanted.width, "its type or width is wrong");
    TP_REQUIRE(given->header.rows == in->rows, "it must have %u rows, and has %u", in->rows, given->header.rows);
    TP_TRY(check_values(given, into->field->kind));
    tpi_copy_strided(into->cells + first * into->stride, into->stride, given->values, size, size, in->rows);
    given->taken = true;
    return TP_OK;
}

static void take_leaf(void *context, const leaf *found) {
    reader *in = context;
    char name[NAME_CAPACITY];
    entry *given = in->status == TP_OK ? entry_of(in, found, name) : NULL;
    if (given != NULL) {
        in->status = tpi_blame(take_entry(in, given, found), "%s", name);
    }
}

static tp_status read_section(reader *in, const section *of) {
    in->section = of;
    in->rows = 0;
    tpi_visit_leaves(in->world, of, count_rows, in);
    if (in->rows == 0) {
        return TP_OK;
    }
    TP_REQUIRE(!of->is_table || in->rows < 1u << TABLE_INDEX_BITS, "%s cannot have %u rows", of->name, in->rows);
    uint32_t first = section_start(of);
    TP_TRY(tpi_section_reserve(in->world, of, first + in->rows));
    *word_at(in->world, of->count) = first + in->rows;
    FOR_EACH_FIELD (each, of->columns) {
        memset(tpi_column_cells(in->world, each) + (size_t)first * each->size, 0, (size_t)in->rows * each->size);
    }
    tpi_visit_leaves(in->world, of, take_leaf, in);
    return in->status;
}

static tp_status read_fields(reader *in) {
    in->rows = 1;
    tpi_visit_leaves(in->world, NULL, take_leaf, in);
    TP_TRY(in->status);
    FOR_EACH_SECTION (each) {
        TP_TRY(read_section(in, each));
    }
    return TP_OK;
}

/* Format 1 kept these for a solver that is gone. They were caches, which no call could read. */
static void drop_retired_entries(const entry_array *entries) {
    static const char *const retired[] = {"bodies.held_inertia", "joint_extras.loads.brace", "joint_extras.loads.sway"};
    for (size_t i = 0; i < COUNT_OF(retired); i++) {
        entry *found = tpi_entries_find(entries, retired[i]);
        if (found != NULL) {
            found->taken = true;
        }
    }
}

static tp_status read_name(tp_world *world, object_name *name, const char **text, const char *end) {
    const char *zero = memchr(*text, '\0', (size_t)(end - *text));
    TP_REQUIRE(zero != NULL, "a name is missing");
    TP_TRY(tpi_name_set(world, name, *text));
    *text = zero + 1;
    return TP_OK;
}

static tp_status read_names(tp_world *world, const char *text, size_t size) {
    const char *end = text + size;
    FOR_EACH_ROW (index, &world->bodies) {
        TP_TRY(read_name(world, &world->bodies.names[index], &text, end));
    }
    FOR_EACH_ROW (index, &world->joints) {
        TP_TRY(read_name(world, &world->joints.names[index], &text, end));
    }
    TP_REQUIRE(text == end, "some names belong to nothing");
    return TP_OK;
}

static tp_status read_state(reader *in) {
    drop_retired_entries(&in->entries);
    TP_TRY(read_fields(in));
    if (tpi_entries_find(&in->entries, "world.settings.hit_speed") == NULL) { /* format 1 */
        in->world->settings.hit_speed = tpi_default_settings(in->world->settings.units_per_meter).hit_speed;
    }
    const entry *data = tpi_entries_find(&in->entries, GEOMETRY_DATA);
    const entry *names = tpi_entries_find(&in->entries, NAME_DATA);
    for (uint32_t i = 0; i < in->entries.count; i++) {
        const entry *each = &in->entries.items[i];
        TP_REQUIRE(each->taken || each == data || each == names, "entry %u is unknown, or repeats another", i);
    }
    TP_TRY(data != NULL ? tpi_rebuild_world(in->world, data->values, data->header.rows)
                        : tpi_rebuild_world(in->world, NULL, 0));
    return names != NULL ? read_names(in->world, (const char *)names->values, names->header.rows) : TP_OK;
}

static tp_status load_through(tp_world *copy, tp_world *world, const void *bytes, size_t size) {
    reader in = {.world = copy};
    TP_TRY(tpi_entries_read(&copy->memory, bytes, size, &in.entries));
    tp_status status = read_state(&in);
    TP_TRY(status == TP_ERROR_INVALID ? tpi_blame(TP_ERROR_CORRUPT, "the save is damaged") : status);
    return tpi_state_copy_in(world, copy, (moment){0});
}

tp_status tpi_world_load(tp_world *world, const void *bytes, size_t size) {
    tp_world *copy;
    TP_TRY(tpi_world_create_bare(world->memory.hooks, &copy));
    tp_status status = load_through(copy, world, bytes, size);
    tpi_world_destroy(copy);
    return status;
}
