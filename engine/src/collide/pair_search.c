/* Finds the pieces whose boxes have begun to overlap. When many have moved, strips find the pairs among movers; when
 * few have, each asks the moving forest. All of them ask the forests of what rests. */
#include "collide/scratch.h"

enum { SEARCHES_PER_TASK = 256, MOVERS_PER_SEARCH = 12 }; /* one search costs as much as this many movers in strips */

typedef struct search_job {
    step_context *step;
    uint32_t movers;                  /* they come first among the pieces */
    uint32_t for_movers, for_resters; /* the forests that each kind of piece asks */
} search_job;

typedef struct one_search {
    step_context *step;
    uint32_t worker, piece;
    uint32_t wanted;
} one_search;

static void note_if_wanted(void *context, uint32_t worker, uint32_t a, uint32_t b) {
    step_context *step = context;
    if (tpi_pair_wants(step->world, a, b) != 0) {
        tpi_keys_add(&step->world->memory, &step->collide->keys, worker, pair_key(a, b));
    }
}

static bool is_active_piece(const tp_world *world, uint32_t index) {
    return is_active(set_of_body(world, world->pieces.records[index].body));
}

/* Between two resting pieces, only a sensor makes a pair. */
static bool visit_neighbour(void *context, uint32_t other) {
    const one_search *search = context;
    const tp_world *world = search->step->world;
    if (!bounds_overlap(world->pieces.old_boxes[search->piece], world->pieces.old_boxes[other])) {
        uint32_t wants = tpi_pair_wants(world, search->piece, other);
        if ((wants & search->wanted) || (wants != 0 && is_active_piece(world, other))) {
            tpi_keys_add(&search->step->world->memory, &search->step->collide->keys, search->worker,
                         pair_key(search->piece, other));
        }
    }
    return true;
}

static void search_for_piece(const search_job *job, uint32_t worker, uint32_t index) {
    const tp_world *world = job->step->world;
    bool active = is_active_piece(world, index);
    one_search search = {job->step, worker, index, active ? PAIR_WANTS : PAIR_SENSES};
    tpi_indexes_visit(world, active ? job->for_movers : job->for_resters, world->pieces.boxes[index], visit_neighbour,
                      &search);
}

/* Pieces that were made together often stay together, and one search then shows that none of them is near anything. */
static bool are_in_the_open(const search_job *job, uint32_t first, uint32_t end) {
    const tp_world *world = job->step->world;
    tp_bounds all = NO_BOUNDS;
    for (uint32_t i = first; i < end; i++) {
        all = bounds_union(all, world->pieces.boxes[job->step->collide->indices.items[i]]);
    }
    return !tpi_indexes_hold_any(world, job->for_movers, all);
}

static void search_forests(void *context, task part) {
    enum { BUNCH = 8 };
    const search_job *job = context;
    for (uint32_t first = part.first; first < part.end; first += BUNCH) {
        uint32_t end = min_u32(first + BUNCH, part.end);
        if (end > job->movers || (job->for_movers & IN_MOVING) || !are_in_the_open(job, first, end)) {
            for (uint32_t i = first; i < end; i++) {
                search_for_piece(job, part.worker, job->step->collide->indices.items[i]);
            }
        }
    }
}

static bool mover_has_moved(void *context, uint32_t place) {
    const tp_world *world = context;
    uint32_t index = world->movers.items[place];
    return !same_bounds(world->pieces.boxes[index], world->pieces.old_boxes[index]);
}

static void mark_moved(void *context, task part) {
    step_context *step = context;
    mark_where(&step->collide->marks, part.first, part.end, mover_has_moved, step->world);
}

static tp_status list_moved(step_context *step) {
    tp_world *world = step->world;
    TP_TRY(marks_prepare(&world->memory, &step->collide->marks, world->movers.count));
    for_each(step, world->movers.count, PAIRS_PER_TASK, mark_moved);
    TP_TRY(list_marks(&world->memory, &step->collide->marks, &step->collide->indices));
    for (uint32_t i = 0; i < step->collide->indices.count; i++) {
        step->collide->indices.items[i] = world->movers.items[step->collide->indices.items[i]];
    }
    return TP_OK;
}

static tp_status list_refreshed_resters(step_context *step) {
    tp_world *world = step->world;
    for (uint32_t i = 0; i < world->refreshed.count; i++) {
        uint32_t index = world->refreshed.items[i];
        if (!same_bounds(world->pieces.boxes[index], NO_BOUNDS) && !is_active_piece(world, index)) {
            TP_TRY(array_append(&world->memory, &step->collide->indices, index));
        }
    }
    return TP_OK;
}

tp_status tpi_find_new_pairs(step_context *step) {
    tp_world *world = step->world;
    TP_TRY(list_moved(step));
    uint32_t moved = step->collide->indices.count;
    TP_TRY(list_refreshed_resters(step));
    bool by_strips = moved > world->movers.count / MOVERS_PER_SEARCH && moved > FOREST_FEW;
    uint32_t stayers = moved < world->movers.count ? IN_MOVING : 0; /* movers that will not ask for themselves */
    search_job job = {step, moved, by_strips ? IN_STATIC | IN_ASLEEP : IN_ALL,
                      stayers | (world->sensor_count > 0 ? IN_STATIC | IN_ASLEEP : 0)};
    tpi_indexes_prepare(world, (moved > 0 ? job.for_movers : 0) |
                                   (step->collide->indices.count > moved ? job.for_resters : 0));
    if (by_strips) {
        strip_search search = {&world->movers, world->pieces.boxes, world->pieces.old_boxes, note_if_wanted,
                               step,           world->simd};
        TP_TRY(tpi_strips_find_pairs(&world->memory, world->pool, &step->collide->strips, &search));
    }
    tpi_pool_for(world->pool, step->collide->indices.count, SEARCHES_PER_TASK, search_forests, &job);
    return tpi_keys_collect(&step->world->memory, &step->collide->keys);
}
