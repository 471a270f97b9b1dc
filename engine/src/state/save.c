#include "state/format.h"
#include "state/state.h"

#include <string.h>

typedef struct writer {
    uint8_t *bytes; /* null to measure only */
    size_t size;
    uint32_t first, rows; /* of the section in hand */
} writer;

static void put(writer *out, const void *bytes, size_t size) {
    if (out->bytes != NULL) {
        memcpy(out->bytes + out->size, bytes, size);
    }
    out->size += size;
}

static void begin_entry(writer *out, const char *name, entry_header header, uint32_t rows) {
    header.name_length = (uint8_t)strlen(name);
    header.rows = rows;
    put(out, &header, sizeof header);
    put(out, name, header.name_length);
}

static void put_leaf(void *context, const leaf *found) {
    writer *out = context;
    char name[NAME_CAPACITY];
    size_t size = found->field->size;
    tpi_leaf_name(found, name);
    begin_entry(out, name, entry_for(found->field), out->rows);
    if (out->bytes != NULL) {
        tpi_copy_strided(out->bytes + out->size, size, found->cells + out->first * found->stride, found->stride, size,
                         out->rows);
    }
    out->size += size * out->rows;
}

static void put_geometry_data(writer *out, const tp_world *world) {
    size_t total = 0;
    FOR_EACH_ROW (index, &world->geometries) {
        total += tpi_geometry_bytes(&world->geometries.records[index]);
    }
    if (total > 0) {
        begin_entry(out, GEOMETRY_DATA, (entry_header){.type = 'B', .width = 1}, (uint32_t)total);
    }
    FOR_EACH_ROW (index, &world->geometries) {
        const geometry_record *each = &world->geometries.records[index];
        put(out, &world->heap.quads.items[each->data], tpi_geometry_bytes(each));
    }
}

static void put_name(writer *out, const char *text) {
    put(out, text, strlen(text) + 1);
}

static void put_names(writer *out, const tp_world *world) {
    FOR_EACH_ROW (index, &world->bodies) {
        put_name(out, tpi_name_text(world, world->bodies.names[index]));
    }
    FOR_EACH_ROW (index, &world->joints) {
        put_name(out, tpi_name_text(world, world->joints.names[index]));
    }
}

static void put_name_data(writer *out, const tp_world *world) {
    writer measured = {0};
    put_names(&measured, world);
    if (measured.size > (size_t)world->bodies.table.head.alive + world->joints.table.head.alive) {
        begin_entry(out, NAME_DATA, (entry_header){.type = 'B', .width = 1}, (uint32_t)measured.size);
        put_names(out, world);
    }
}

static void put_entries(writer *out, const tp_world *world) {
    out->first = 0;
    out->rows = 1;
    tpi_visit_leaves(world, NULL, put_leaf, out);
    FOR_EACH_SECTION (each) {
        out->first = section_start(each);
        out->rows = *word_at(world, each->count) - out->first;
        if (out->rows > 0) {
            tpi_visit_leaves(world, each, put_leaf, out);
        }
    }
    put_geometry_data(out, world);
    put_name_data(out, world);
}

tp_status tpi_world_save(const tp_world *world, void *bytes, size_t capacity, size_t *size) {
    tpi_world_settle_masses(world);
    writer measured = {.size = sizeof(save_header) + CHECKSUM_BYTES};
    put_entries(&measured, world);
    *size = measured.size;
    if (bytes == NULL) {
        return TP_OK;
    }
    TP_REQUIRE(capacity >= *size, "capacity must be at least the save's %zu bytes, got %zu", *size, capacity);
    save_header header = {.format = SAVE_FORMAT, .simulation = TP_SIMULATION_VERSION, .size = *size};
    memcpy(header.magic, TP_SAVE_MAGIC, sizeof header.magic);
    writer out = {.bytes = bytes};
    put(&out, &header, sizeof header);
    put_entries(&out, world);
    put(&out, &(uint32_t){tpi_checksum_of(out.bytes, out.size)}, CHECKSUM_BYTES);
    return TP_OK;
}
