/* What one phase of a step hands to the next, apart from the world itself. None of it is state: whatever lasts from
 * one step to the next is rebuilt once the dirty flags are raised. */
#ifndef TOPPLE_WORLD_STEP_CONTEXT_H
#define TOPPLE_WORLD_STEP_CONTEXT_H

#include "world/stores.h"

enum { COUNTER_COUNT = TP_COUNTER_DIRECT_STOPS + 1, BODIES_PER_TASK = 512, PAIRS_PER_TASK = 1024 };

/* What one worker writes with no lock. */
typedef struct step_worker {
    _Alignas(CACHE_LINE) uint64_t counters[COUNTER_COUNT];
    uint64_t direct_time; /* nanoseconds */
    byte_array space;     /* any phase may use it, and leaves nothing in it */
} step_worker;

/* What the solve found, for the phases that follow it. Its arrays and marks are by slot. */
typedef struct solve_result {
    const index_array *bodies;
    ARRAY(body_velocity) start_velocities;
    ARRAY(quad) accelerations; /* by gravity and applied forces */
    ARRAY(float) depths;       /* in what cannot move */
    byte_array escaping;       /* a PAIR_HELD contact is leading it out of what cannot move */
    mark_array to_sweep;       /* bodies that went far for their size, were jolted, or are deep */
    mark_array doubtful;       /* those of them that may not have kept to their forecasts */
    mark_array non_finite;     /* those have kept their poses */
    shared_flag any_sleepy;
    shared_flag any_winding; /* a winch or a ram has run */
} solve_result;

/* What a character allows one of its contacts in this slice. */
typedef struct character_bound {
    float force, impulse; /* as in contact_limits */
    float spent;          /* the impulse of earlier slices */
    float blow;           /* so much of the impulse gives the character velocity, */
    vec2 mobility;        /* at this rate */
} character_bound;

typedef struct character_bounds {
    key_array keys; /* of the pairs, in order */
    ARRAY(character_bound) records;
} character_bounds;

/* The awake bodies whose centres are in a field that has a gravity, as the slice begins. */
typedef struct local_gravities {
    key_array keys; /* in order: a body, then the bits of a float that is about its gravity's strength */
    ARRAY(vec2) vectors;
} local_gravities;

typedef struct step_context {
    tp_world *world;
    float dt; /* of this slice: a long step is cut into several */
    uint32_t slice, slice_count;
    float damping_dt; /* the whole step in its first slice, and then 0 */
    tuning tuning;
    bool timed; /* in detail */
    step_worker *workers;
    byte_array space; /* as a worker's, but for all of them */

    /* Results. */
    bool redetects;                /* collision detection is running again in this slice */
    bool woke;                     /* the contacts have woken sleepers, whose own pairs are yet to be found */
    shared_flag has_notable_pairs; /* some pair is passing or dropping through, or has a bound */
    struct solve_plan *plan;
    character_bounds bounds;
    local_gravities gravities;
    bool has_fields; /* some field may act on an awake body */
    bool moved;      /* the solve has run, and `solved` is this step's */
    solve_result solved;

    /* Each folder's own, which no other can see into. */
    struct collide_scratch *collide;
    struct field_scratch *field;
    struct schedule *schedule;
    struct ccd_scratch *ccd;
    struct event_scratch *event;
} step_context;

/* Frees the room that the phases share, and the solve's result. */
void tpi_step_release_spaces(step_context *step);

static inline bool is_last_slice(const step_context *step) {
    return step->slice + 1 == step->slice_count;
}

static inline body_velocity starting_velocity(const step_context *step, uint32_t body) {
    const body_table *bodies = &step->world->bodies;
    return step->moved ? step->solved.start_velocities.items[bodies->slots[body]] : bodies->velocities[body];
}

static inline float most_spin(const step_context *step, uint32_t body) {
    bool tumbles = step->world->bodies.traits[body].max_extent > 0 && (flags_of(step->world, body) & BODY_JOINTED);
    return tumbles ? step->tuning.max_tumble : step->tuning.max_spin;
}

static inline void tally(step_context *step, uint32_t worker, tp_counter counter, uint64_t more) {
    step->workers[worker].counters[counter] += more;
}

static inline void for_each(step_context *step, uint32_t count, uint32_t grain, task_function *function) {
    tpi_pool_for(step->world->pool, count, grain, function, step);
}

#endif
