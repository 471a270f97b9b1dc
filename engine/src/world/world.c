#include "world/world.h"

#include <string.h>

static tp_status init_stores(tp_world *world) {
    TP_TRY(tpi_heap_init(&world->memory, &world->heap));
    TP_TRY(tpi_bodies_init(world));
    TP_TRY(tpi_shapes_init(world));
    TP_TRY(tpi_joints_init(world));
    return tpi_pairs_init(world);
}

tp_status tpi_world_create_bare(tp_allocator hooks, tp_world **out) {
    tp_world *world = tpi_memory_create_owner(hooks, sizeof *world);
    if (world == NULL) {
        return TP_ERROR_MEMORY;
    }
    if (init_stores(world) != TP_OK) {
        tpi_world_destroy(world);
        return TP_ERROR_MEMORY;
    }
    *out = world;
    return TP_OK;
}

tp_status tpi_world_create(const tp_world_def *def, tp_world **out) {
    tp_world *world;
    TP_TRY(tpi_world_create_bare(def->allocator, &world));
    world->settings = def->settings;
    world->id = def->id != 0 ? def->id : tpi_next_world_id();
    world->workers = def->workers;
    world->simd = def->simd != TP_SIMD_AUTO ? def->simd : tpi_fastest_simd();
    memset(world->layer_matrix, 0xff, sizeof world->layer_matrix);
    tpi_world_measure(world);
    tp_status status = tpi_pool_create(&world->memory, def->workers, def->tasks, &world->pool);
    if (status != TP_OK) {
        tpi_world_destroy(world);
        return status;
    }
    *out = world;
    return TP_OK;
}

void tpi_world_destroy(tp_world *world) {
    if (world->pool != NULL) {
        tpi_pool_stop(world->pool);
    }
    tpi_memory_destroy_owner(&world->memory);
}

void tpi_world_measure(tp_world *world) {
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

void tpi_world_mark_all_dirty(tp_world *world) {
    flag_raise(&world->dirty.forecasts);
    flag_raise(&world->dirty.boxes);
    flag_raise(&world->dirty.pairs);
    flag_raise(&world->dirty.drops);
    flag_raise(&world->dirty.joints);
    flag_raise(&world->dirty.schedule);
}

void tpi_world_clear(tp_world *world) {
    while (world->joints.table.head.newest != NONE) {
        tpi_joints_remove(world, world->joints.table.head.newest);
    }
    while (world->shapes.table.head.newest != NONE) {
        tpi_shapes_retire(world, world->shapes.table.head.newest);
    }
    while (world->bodies.table.head.newest != NONE) {
        tpi_bodies_retire(world, world->bodies.table.head.newest);
    }
    tpi_world_release_retired(world);
    tpi_pair_index_expire(world);
    tpi_table_remove_all(&world->dormant.table);
    world->pairs.count = world->refreshed.count = world->blows.count = world->dents.count = 0;
    world->usual_dt = 0;
    tpi_order_clear(world);
    tpi_queue_clear(&world->queue);
    tpi_outcome_clear(&world->outcome);
    tpi_events_clear(&world->events);
    tpi_world_mark_all_dirty(world);
}
