// Holds state/description.c to the structs that it describes.
#include "state/description.h" // before cmocka, whose `fail` is a macro

#include "assertions.h"
#include "forgery.h"
#include "playground.h"

#include <stdlib.h>

typedef struct coverage {
    const char *name;
    uint8_t counts[sizeof(tp_world)]; // of the fields that hold each byte
} coverage;

static void cover(coverage *of, size_t offset, size_t size) {
    for (size_t i = offset; i < offset + size; i++) of->counts[i]++;
}

static void assert_covered_once(const coverage *of, size_t first, size_t end) {
    for (size_t i = first; i < end; i++)
        if (of->counts[i] != 1)
            fail_msg("byte %zu of %s is in %d fields of the description in engine/src/state. Give each member one line "
                     "there, and make any padding a member.",
                     i, of->name, of->counts[i]);
}

static void check_field(const field *of, const char *owner) {
    char name[NAME_CAPACITY];
    snprintf(name, sizeof name, "%s.%s", owner, of->name);
    if (of->kind < RECORD) assert_int_equal(of->size % tpi_value_size(of->kind), 0);
    if (of->kind != RECORD) return;
    coverage record = {name};
    FOR_EACH_FIELD (each, of->fields) {
        cover(&record, each->offset, each->size);
        check_field(each, name);
    }
    assert_covered_once(&record, 0, of->size);
}

static void every_byte_of_the_state_is_described_once(void **unused) {
    (void)unused;
    coverage world = {"tp_world"};
    FOR_EACH_FIELD (each, tpi_world_fields) {
        cover(&world, each->offset, each->size);
        check_field(each, "world");
    }
    FOR_EACH_SECTION (of) {
        FOR_EACH_FIELD (each, of->columns) {
            cover(&world, each->offset, sizeof(void *));
            field room[2 * MOST_FIELDS], whole = tpi_whole_column(each, room);
            check_field(&whole, of->name);
            for (int count = 0; each->def && room[count].name; count++) assert_true(count + 1 < MOST_FIELDS);
        }
        if (of->is_table) { // its own bookkeeping, between its rows and its head
            cover(&world, of->offset + sizeof(void *), offsetof(table, head) - sizeof(void *));
        } else {
            cover(&world, of->count, 2 * sizeof(uint32_t));
        }
    }
    assert_covered_once(&world, offsetof(tp_world, settings), offsetof(tp_world, measures));
}

// def/fields.h moves a value as one number, and a save holds a kept field only if its column says so.
static void each_kept_field_of_a_def_fits_its_store_and_is_saved(void **unused) {
    (void)unused;
    const field *defs[] = {tpi_body_def_fields, tpi_shape_def_fields, tpi_joint_def_fields};
    for (size_t i = 0; i < COUNT_OF(defs); i++) {
        FOR_EACH_FIELD (each, defs[i]) {
            const field_store *store = &each->store;
            if (each->kind == FLOAT && !(each->least < each->most)) fail_msg("%s has no range", each->name);
            if (store->size == 0 || each->reserved || store->bits != 0) continue;
            bool narrowed = each->kind == WORD && store->size == 1 && each->least < each->most && each->most <= 255;
            if ((store->size != each->size && !narrowed) || (each->size != 1 && each->size != 4 && each->size != 8))
                fail_msg("%s does not fit its store", each->name);
            bool is_saved = false;
            FOR_EACH_SECTION (of) {
                FOR_EACH_FIELD (column, of->columns)
                    is_saved |= column->offset == store->column && (column->kind < RECORD || column->def == defs[i]);
            }
            if (!is_saved) fail_msg("the column of %s is not described with its def", each->name);
        }
    }
}

static void assert_same_field(const field *of, const char *a, const char *b, const char *owner, uint32_t row) {
    if (of->kind == RECORD) {
        FOR_EACH_FIELD (each, of->fields) assert_same_field(each, a + each->offset, b + each->offset, owner, row);
    } else if (of->kind != IGNORED && memcmp(a, b, of->size) != 0) {
        fail_msg("%s of %s %u differs after a load", of->name, owner, row);
    }
}

static void assert_same_state(const tp_world *a, const tp_world *b) {
    FOR_EACH_FIELD (each, tpi_world_fields)
        assert_same_field(each, member_at(a, each->offset), member_at(b, each->offset), "world", 0);
    FOR_EACH_SECTION (of) {
        FOR_EACH_FIELD (each, of->columns) {
            field room[MOST_FIELDS], whole = tpi_whole_column(each, room);
            for (uint32_t row = 0; row < *word_at(a, of->count); row++)
                assert_same_field(&whole, tpi_column_cells(a, each) + row * each->size,
                                  tpi_column_cells(b, each) + row * each->size, of->name, row);
        }
    }
}

static void assert_loads_alike(const tp_world *world) {
    tp_world *loaded;
    saved save = save_of(world);
    must(tp_world_create(NULL, &loaded));
    must(tp_world_load(loaded, save.bytes, save.size));
    assert_same_state(world, loaded);
    tp_world_destroy(loaded);
    free(save.bytes);
}

// This covers each table's row 0 too, which is not saved because nothing may write it.
static void a_load_works_out_every_rebuilt_field(void **unused) {
    (void)unused;
    tp_world *world;
    must(tp_world_create(NULL, &world));
    build_yard(world);
    for (uint64_t step = 0; step < 400; step++) {
        meddle(world, step + 5000);
        assert_loads_alike(world);
        must(tp_world_step(world, 1.0f / 60));
        assert_loads_alike(world);
    }
    tp_world_destroy(world);
}

static void rollback_survives_the_end_of_the_clock(void **unused) {
    (void)unused;
    tp_world *world;
    tp_snapshot *snapshot;
    must(tp_world_create(NULL, &world));
    must(tp_snapshot_create(world, &snapshot));
    build_yard(world);
    world->heap.clock = UINT32_MAX - 15;
    for (uint64_t turn = 0; turn < 4; turn++) {
        must(tp_snapshot_take(snapshot, world));
        uint64_t future = romp(world, turn, 10);
        must(tp_snapshot_restore(snapshot, world));
        assert_int_equal(romp(world, turn, 10), future);
    }
    assert_true(world->heap.clock < 100);
    tp_snapshot_destroy(snapshot);
    tp_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_byte_of_the_state_is_described_once),
                                       cmocka_unit_test(each_kept_field_of_a_def_fits_its_store_and_is_saved),
                                       cmocka_unit_test(a_load_works_out_every_rebuilt_field),
                                       cmocka_unit_test(rollback_survives_the_end_of_the_clock)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
