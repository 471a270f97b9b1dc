#include "world/world.h"

#include <string.h>

static tp_status init_stores(tp_world *world) {
    TP_TRY(heap_init(&world->memory, &world->heap));
    TP_TRY(bodies_init(world));
    TP_TRY(shapes_init(world));
    TP_TRY(joints_init(world));
    return pairs_init(world);
}

tp_status world_create_bare(tp_allocator hooks, tp_world **out) {
    tp_world *world = memory_create_owner(hooks, sizeof *world);
    if (world == NULL) {
        return TP_ERROR_MEMORY;
    }
    if (init_stores(world) != TP_OK) {
        world_destroy(world);
        return TP_ERROR_MEMORY;
    }
    *out = world;
    return TP_OK;
}

tp_status world_create(const tp_world_def *def, tp_world **out) {
    tp_world *world;
    TP_TRY(world_create_bare(def->allocator, &world));
    world->settings = def->settings;
    world->id = def->id != 0 ? def->id : next_world_id();
    world->workers = def->workers;
    world->simd = def->simd != TP_SIMD_AUTO ? def->simd : fastest_simd();
    memset(world->layer_matrix, 0xff, sizeof world->layer_matrix);
    world_measure(world);
    tp_status status = pool_create(&world->memory, def->workers, def->tasks, &world->pool);
    if (status != TP_OK) {
        world_destroy(world);
        return status;
    }
    *out = world;
    return TP_OK;
}

void world_destroy(tp_world *world) {
    if (world->pool != NULL) {
        pool_stop(world->pool);
    }
    memory_destroy_owner(&world->memory);
}

void world_measure(tp_world *world) {
    const tp_settings *settings = &world->settings;
    measures *measured = &world->measures;
    measured->up = unit_or(settings->up, unit_or(sub((vec2){0, 0}, settings->gravity), (vec2){0, 1}));
    measured->margin = maxf(0.02f * settings->units_per_meter, 2 * settings->slop);
    measured->tolerance = 2e-4f * settings->units_per_meter;
    measured->least_radius = 2e-3f * settings->units_per_meter;
    measured->all_layers_meet = true;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        measured->all_layers_meet &= world->layer_matrix[layer] == UINT64_MAX;
    }
}

void world_raise_all_chores(tp_world *world) {
    flag_raise(&world->chores.boxes);
    flag_raise(&world->chores.pairs);
    flag_raise(&world->chores.drops);
    flag_raise(&world->chores.joints);
    flag_raise(&world->chores.schedule);
}

void world_clear(tp_world *world) {
    while (world->joints.table.head.newest != NONE) {
        joints_remove(world, world->joints.table.head.newest);
    }
    while (world->shapes.table.head.newest != NONE) {
        shapes_retire(world, world->shapes.table.head.newest);
    }
    while (world->bodies.table.head.newest != NONE) {
        bodies_retire(world, world->bodies.table.head.newest);
    }
    table_release_retired(&world->pieces.table);
    table_release_retired(&world->shapes.table);
    table_release_retired(&world->bodies.table);
    table_remove_all(&world->dormant.table);
    world->pairs.count = world->refreshed.count = 0;
    order_clear(world);
    queue_clear(&world->queue);
    outcome_clear(&world->outcome);
    events_clear(&world->events);
    world_raise_all_chores(world);
}
