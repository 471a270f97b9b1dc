/* The phase: it selects bodies, finds their first impacts, takes all impacts in order, and ends their paths. */
#include "ccd/scratch.h"

enum { SWEEPS_PER_TASK = 64 };

static bool has_moving_sensors(const tp_world *world) {
    for (uint32_t i = 0; world->sensor_count > 0 && i < world->movers.count; i++) {
        if (shape_of_piece(world, world->movers.items[i])->sensor != TP_SENSOR_OFF) {
            return true;
        }
    }
    return false;
}

static void box_paths(void *context, task part) {
    step_context *step = context;
    for (uint32_t i = part.first; i < part.end; i++) {
        if (meets_movers(&step->ccd->swept.items[i]) && tpi_box_path(step, &step->ccd->swept.items[i], false)) {
            tpi_indexes_note_moved_boxes(step->world);
        }
    }
}

static void prepare_indexes(step_context *step) {
    ccd_scratch *own = step->ccd;
    bool searches_movers = own->has_moving_sensors = has_moving_sensors(step->world);
    for (uint32_t i = 0; i < own->swept.count && !searches_movers; i++) {
        searches_movers = meets_movers(&own->swept.items[i]);
    }
    if (searches_movers) {
        for_each(step, own->swept.count, 4 * SWEEPS_PER_TASK, box_paths);
    }
    tpi_indexes_prepare(step->world, searches_movers ? IN_ALL : IN_STATIC | IN_ASLEEP);
}

static void find_first_impacts(void *context, task part) {
    step_context *step = context;
    for (uint32_t i = part.first; i < part.end; i++) {
        tpi_find_next_impact(step, &step->ccd->swept.items[i]);
    }
}

static void finish_paths(void *context, task part) {
    step_context *step = context;
    for (uint32_t i = part.first; i < part.end; i++) {
        swept_body *each = &step->ccd->swept.items[i];
        tpi_note_sensors_crossed(step, part.worker, each, 1);
        if (each->turns > 0) {
            tpi_finish_path(step->world, each);
        }
        tally(step, part.worker, TP_COUNTER_SWEEPS, each->sweeps);
    }
}

tp_status tpi_sweep_fast_bodies(step_context *step) {
    ccd_scratch *own = step->ccd;
    own->swept.count = own->impacts.count = own->replays.count = own->leg_contacts.count = own->leg_joints.count = 0;
    TP_TRY(step->moved && step->world->settings.continuous ? tpi_select_swept_bodies(step) : TP_OK);
    if (own->swept.count == 0) {
        return TP_OK;
    }
    TP_TRY(tpi_list_notable_pairs(step));
    prepare_indexes(step);
    for_each(step, own->swept.count, SWEEPS_PER_TASK, find_first_impacts);
    tp_status status = tpi_take_impacts_in_order(step);
    for_each(step, own->swept.count, 4 * SWEEPS_PER_TASK, finish_paths);
    return status;
}

tp_status tpi_ccd_create(step_context *step) {
    tp_world *world = step->world;
    TP_TRY(tpi_memory_zeroed(&world->memory, &step->ccd, sizeof *step->ccd));
    return tpi_keys_init(&world->memory, &step->ccd->keys, world->workers);
}

uint32_t tpi_count_sweeps(const step_context *step, uint32_t body) {
    const swept_body *swept = swept_of(step, body);
    return swept != NULL ? swept->sweeps : 0;
}
