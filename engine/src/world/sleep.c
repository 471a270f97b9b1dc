#include "world/sleep.h"

#include "base/base.h"

/* The sleepers found so far wait in the spare room of the awake list. */
typedef struct flood {
    tp_world *world;
    uint32_t *queue;
    uint32_t count;
    uint32_t piece; /* whose neighbours are being looked for */
} flood;

static flood begin_flood(tp_world *world) {
    tpi_indexes_prepare(world, IN_ASLEEP);
    return (flood){.world = world, .queue = world->awake.items + world->awake.count};
}

static bool is_unseen_sleeper(const tp_world *world, uint32_t index) {
    return set_of_body(world, index) == SET_ASLEEP && !(flags_of(world, index) & BODY_QUEUED);
}

static void enqueue(flood *spread, uint32_t index) {
    if (is_unseen_sleeper(spread->world, index)) {
        spread->world->bodies.statuses[index].flags |= BODY_QUEUED;
        spread->queue[spread->count++] = index;
    }
}

static bool acts_on(const tp_world *world, uint32_t piece_index, uint32_t other) {
    uint32_t wants = tpi_pair_wants(world, piece_index, other);
    return wants == PAIR_SOLID ||
           ((wants & PAIR_A_SENSES) && field_of_shape(world, world->pieces.records[piece_index].shape) != NULL);
}

static bool enqueue_if_touching(void *context, uint32_t other) {
    flood *spread = context;
    const tp_world *world = spread->world;
    uint32_t owner = world->pieces.records[other].body;
    if (is_unseen_sleeper(world, owner) && acts_on(world, spread->piece, other)) {
        manifold met = collide_pieces(world, spread->piece, other);
        if (met.separation <= world->settings.slop) {
            enqueue(spread, owner);
        }
    }
    return true;
}

static void spread_from_piece(flood *spread, uint32_t index) {
    spread->piece = index;
    tpi_indexes_visit(spread->world, IN_ASLEEP, spread->world->pieces.boxes[index], enqueue_if_touching, spread);
}

static void spread_from_body(flood *spread, uint32_t index) {
    const tp_world *world = spread->world;
    FOR_EACH_PIECE (each, world, index) {
        spread_from_piece(spread, each);
    }
    FOR_EACH_TIE (node, world, index) {
        enqueue(spread, across_joint(world, node));
    }
}

/* Waking in the order of the rows keeps results independent of the order in which a tree is searched. */
static void finish_flood(flood *spread) {
    for (uint32_t i = 0; i < spread->count; i++) {
        spread_from_body(spread, spread->queue[i]);
    }
    tpi_sort_indices(spread->queue, spread->count);
    for (uint32_t i = 0; i < spread->count; i++) {
        tpi_wake_alone(spread->world, spread->queue[i]);
    }
}

void tpi_wake_alone(tp_world *world, uint32_t index) {
    if (type_of(world, index) == TP_DYNAMIC) {
        tpi_body_set_flags(world, index, flags_of(world, index) & ~(uint32_t)(BODY_ASLEEP | BODY_QUEUED));
        world->bodies.velocities[index].sleep_time = 0;
    }
}

void tpi_wake_island(tp_world *world, uint32_t index) {
    if (set_of_body(world, index) == SET_ASLEEP) {
        flood spread = begin_flood(world);
        enqueue(&spread, index);
        finish_flood(&spread);
    }
    tpi_wake_alone(world, index);
}

void tpi_wake_around_body(tp_world *world, uint32_t index) {
    if (set_of_body(world, index) != SET_DISABLED) {
        flood spread = begin_flood(world);
        enqueue(&spread, index);
        spread_from_body(&spread, index);
        finish_flood(&spread);
    }
    tpi_wake_alone(world, index);
}

void tpi_wake_around_shape(tp_world *world, uint32_t shape_index) {
    const shape_record *of = &world->shapes.records[shape_index];
    if (of->sensor == TP_SENSOR_OFF || field_of_shape(world, shape_index) != NULL) {
        flood spread = begin_flood(world);
        FOR_EACH_SHAPE_PIECE (each, world, shape_index) {
            spread_from_piece(&spread, each);
        }
        finish_flood(&spread);
    }
    if (of->sensor == TP_SENSOR_OFF) {
        tpi_wake_island(world, of->body);
    }
}

void tpi_wake_around_piece(tp_world *world, uint32_t piece_index) {
    flood spread = begin_flood(world);
    spread_from_piece(&spread, piece_index);
    finish_flood(&spread);
}

void tpi_wake_all(tp_world *world) {
    FOR_EACH_ROW (index, &world->bodies) {
        tpi_wake_alone(world, index);
    }
}

bool tpi_may_sleep(const tp_world *world, uint32_t index) {
    return world->settings.sleep && type_of(world, index) == TP_DYNAMIC && !(flags_of(world, index) & BODY_SLEEPLESS);
}

void tpi_put_to_sleep(tp_world *world, uint32_t index) {
    body_table *bodies = &world->bodies;
    tpi_body_set_flags(world, index, flags_of(world, index) | BODY_ASLEEP);
    bodies->velocities[index] = (body_velocity){0};
    bodies->loads[index] = (body_load){.gravity_scale = bodies->loads[index].gravity_scale};
    bodies->last_poses[index] = bodies->poses[index];
}
