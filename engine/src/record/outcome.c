#include "record/format.h"

const table *tpi_table_of(const tp_world *world, handle_kind kind) {
#define AS_TABLE(type, rows) &world->rows.table,
    const table *tables[] = {HANDLE_KINDS(AS_TABLE)};
    return tables[kind];
}

tp_status tpi_list_newest(const tp_world *world, handle_kind kind, uint32_t count, memory *from, key_array *out) {
    const table *rows = tpi_table_of(world, kind);
    count = min_u32(count, rows->head.alive);
    out->count = 0;
    TP_TRY(array_reserve(from, out, count));
    uint32_t index = count > 0 ? rows->head.newest : NONE;
    for (uint32_t i = 1; i < count; i++) {
        index = rows->rows[index].older;
    }
    for (; index != NONE; index = rows->rows[index].newer) {
        if (kind != HANDLES_tp_geometry || world->geometries.records[index].named) {
            array_push(out, table_handle(rows, index, world->id));
        }
    }
    return TP_OK;
}

/* One to one in each argument, so a single changed value always shows. */
static inline uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

static inline uint64_t hash_floats(uint64_t seed, const void *floats, size_t count) {
    uint64_t bits[2] = {0};
    memcpy(bits, floats, count * sizeof(float));
    return mix(mix(seed * 0x9e3779b97f4a7c15u, bits[0]), bits[1]);
}

/* It reads only what a game can, and in no order, so it lasts for as long as the simulation version does. A step leaves
 * no NaN, whose bits would differ between machines. */
uint64_t tpi_hash_motion(const tp_world *world) {
    uint64_t poses = 0;
    uint64_t velocities = 0;
    for (uint32_t i = 0; i < world->events.moves.count; i++) {
        const tp_move_event *moved = &world->events.moves.items[i];
        poses += hash_floats(moved->body.bits >> (64 - TABLE_INDEX_BITS), &moved->pose, 4);
    }
    for (uint32_t i = 0; i < world->awake.count; i++) {
        velocities += hash_floats(world->awake.items[i], &world->bodies.velocities[world->awake.items[i]], 3);
    }
    uint64_t hash = mix(mix(mix(1, poses), velocities), world->joints.table.head.alive);
    return mix(mix(hash, world->events.contact_begins.count), world->events.sensor_begins.count);
}
