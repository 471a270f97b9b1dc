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

static inline uint64_t two_floats(const void *values) {
    uint64_t bits;
    memcpy(&bits, values, sizeof bits);
    return bits;
}

/* One multiplication, since an easy step spends only a few hundred cycles on a body. The turn keeps the last bits of
 * the two apart, where rounding's differences could cancel. */
static inline uint64_t hash_row(uint64_t first, uint64_t second) {
    return mix(first, second << 16 | second >> 48);
}

/* It reads only what a game can, and in no order, so it lasts for as long as the simulation version does. A step leaves
 * no NaN, whose bits would differ between machines. */
uint64_t tpi_hash_motion(const tp_world *world) {
    uint64_t poses = 0;
    uint64_t velocities = 0;
    for (uint32_t i = 0; i < world->events.moves.count; i++) {
        const tp_move_event *moved = &world->events.moves.items[i];
        uint64_t index = moved->body.bits >> (64 - TABLE_INDEX_BITS);
        poses += hash_row(two_floats(&moved->pose.position) + index, two_floats(&moved->pose.rotation));
    }
    for (uint32_t i = 0; i < world->awake.count; i++) {
        uint64_t index = world->awake.items[i];
        const body_velocity *velocity = &world->bodies.velocities[index];
        uint32_t spin;
        memcpy(&spin, &velocity->spin, sizeof spin);
        velocities += hash_row(two_floats(velocity), index << 32 | spin);
    }
    uint64_t hash = mix(mix(mix(1, poses), velocities), world->joints.table.head.alive);
    return mix(mix(hash, world->events.contact_begins.count), world->events.sensor_begins.count);
}
