/* What the phases of a step share. None of it is state: what outlives a step is rebuilt once the chores are raised. */
#ifndef TOPPLE_STEP_WORKSPACE_H
#define TOPPLE_STEP_WORKSPACE_H

#include "base/sort.h"
#include "broadphase/strips.h"
#include "step/flight.h"
#include "step/marks.h"
#include "step/schedule.h"
#include "step/step.h"

enum { COUNTER_COUNT = TP_COUNTER_ALLOCATIONS + 1, BODIES_PER_TASK = 512, PAIRS_PER_TASK = 1024 };

typedef enum timer {
    TIME_EDITS,
    TIME_BOUNDS,
    TIME_PAIRS,
    TIME_CONTACTS,
    TIME_SCHEDULE,
    TIME_SOLVE,
    TIME_DIRECT, /* a part of the solve */
    TIME_CONTINUOUS,
    TIME_EVENTS,
    TIME_SLEEP,
    TIMER_COUNT,
} timer;

/* What one worker writes without asking. */
typedef struct worker_notes {
    _Alignas(CACHE_LINE) uint64_t counters[COUNTER_COUNT];
    uint64_t direct_time;
    key_array keys;
    ARRAY(impact) impacts;
    bool starved;     /* a key or an impact was lost for want of memory */
    byte_array space; /* for the rows of the group that it is solving */
} worker_notes;

/* The arrays that a `solver` points to. */
typedef struct slot_store {
    ARRAY(quad) quads;
    solver view;
} slot_store;

typedef struct profile {
    tp_phase_time times[TIMER_COUNT];
    ARRAY(tp_time_slice) slices;
    uint64_t began, elapsed;
    bool detail;
} profile;

typedef struct workspace {
    tp_world *world;
    float dt;
    tuning tuning;
    bool moved;                          /* this step has moved the bodies */
    bool woke;                           /* the contacts have woken sleepers, whose own pairs are yet to be found */
    shared_flag drowsy;                  /* some body has been still for long enough to sleep */
    shared_flag has_flyers, has_bullets; /* among the awake bodies */
    worker_notes *notes;

    /* Scratch, which lasts for one phase. */
    mark_array marks;
    key_array keys;
    index_array indices, rows;

    strips strips;
    schedule schedule;
    slot_store slots;
    flights flights;
    profile profile;
} workspace;

/* The phases. */
tp_status plan_rides(workspace *ws);
tp_status apply_edits(workspace *ws);
tp_status forecast_bounds(workspace *ws);
tp_status update_pairs(workspace *ws);
tp_status update_contacts(workspace *ws);
tp_status update_schedule(workspace *ws);
tp_status solve_groups(workspace *ws);
tp_status fly_fast_bodies(workspace *ws);
tp_status follow_contacts(workspace *ws);
tp_status record_impacts(workspace *ws);
tp_status finish_rides(workspace *ws);
tp_status break_joints(workspace *ws);
tp_status report_moves(workspace *ws);
tp_status report_pairs(workspace *ws);
tp_status lull_islands(workspace *ws);
tp_status tidy_pairs(workspace *ws);

/* pair_search.c: leaves a sorted pair_key in `keys` for each pair whose boxes have begun to overlap, and the pieces
 * whose boxes have changed in `indices`. */
tp_status find_new_pairs(workspace *ws);

/* The lowest bit is left free. */
static inline uint64_t pair_key(uint32_t one, uint32_t other) {
    return join_key(min_u32(one, other), max_u32(one, other) << 1);
}

/* keys.c: a task notes keys in any order, and collect_keys then moves them all to `keys`, sorted and each once. */
void note_key(workspace *ws, uint32_t worker, uint64_t key);
tp_status collect_keys(workspace *ws);
void release_keys(workspace *ws);
/* The place of a key in `keys`, whatever its lowest bit; or the count of keys, if it is not there. */
uint32_t find_key(const workspace *ws, uint64_t key);

/* kinematics.c */
void forecast_kinematic(workspace *ws, uint32_t body);
void load_kinematics(workspace *ws);
void move_kinematics(workspace *ws);
/* Where its own velocity takes it from `start`. */
tp_pose kinematic_coast(const workspace *ws, uint32_t body, tp_pose start);
bool kinematic_is_moving(const tp_world *world, uint32_t body);

/* bounds.c: works a body's slack out anew, and gives new boxes to the pieces that need them. */
void cover_body(workspace *ws, uint32_t body);

/* quarantine.c */
tp_status quarantine(tp_world *world, uint32_t body);

/* profile.c */
void profile_begin(workspace *ws);
tp_status profile_phase(workspace *ws, timer which, tp_status (*phase)(workspace *ws));
void profile_end(workspace *ws);

/* The furthest that a point of a body goes in a forecast or a move. */
static inline float travel(quad move) {
    return length((vec2){move.x, move.y}) + fabsf(move.z) * move.w;
}

static inline bool is_motionless(quad move) {
    return move.x == 0 && move.y == 0 && move.z == 0;
}

/* A body's velocity as the step began. Once the solve is over, its slot's free velocity holds that. */
static inline quad starting_velocity(const workspace *ws, uint32_t body) {
    return ws->moved ? ws->slots.view.free_velocities[ws->world->bodies.slots[body]]
                     : ws->world->bodies.velocities[body];
}

/* For a solved pair. */
static inline uint32_t dynamic_end(const tp_world *world, const pair_link *link) {
    bool is_a = (link->flags & PAIR_COLOURS_A) ||
                (!(link->flags & PAIR_COLOURS_B) && type_of(world, link->body_a) == TP_DYNAMIC);
    return is_a ? link->body_a : link->body_b;
}

static inline island *island_of_body(const workspace *ws, uint32_t body) {
    return &ws->schedule.islands.items[ws->schedule.islands_of.items[body]];
}

static inline island *island_of_joint(const workspace *ws, uint32_t live_place) {
    const joint_core *core = &ws->world->joints.cores[ws->world->live_joints.items[live_place]];
    return island_of_body(ws, type_of(ws->world, core->body_b) == TP_DYNAMIC ? core->body_b : core->body_a);
}

static inline void tally(workspace *ws, uint32_t worker, tp_counter counter, uint64_t more) {
    ws->notes[worker].counters[counter] += more;
}

static inline void for_each(workspace *ws, uint32_t count, uint32_t grain, task_function *function) {
    pool_for(ws->world->pool, count, grain, function, ws);
}

/* The passes that run in lanes. Each takes the workspace as its context. */
typedef struct forecast_kernels {
    task_function *forecast; /* over the awake list */
} forecast_kernels;

typedef struct slot_kernels {
    /* Over slots. `unload` marks bullets, and bodies that were fast, are crushed or are no longer finite. */
    task_function *load, *unload;
} slot_kernels;

typedef struct pair_kernels {
    task_function *over_pairs;
} pair_kernels;

/* Each marks pairs: those that are solved, that have something to report, or whose boxes have parted. */
typedef struct sift_kernels {
    task_function *solved, *with_news, *parted;
} sift_kernels;

DECLARE_KERNELS(sift_kernels, sift_kernels)
DECLARE_KERNELS(forecast_kernels, forecast_kernels)
DECLARE_KERNELS(slot_kernels, slot_kernels)
DECLARE_KERNELS(pair_kernels, manifold_kernels)
DECLARE_KERNELS(pair_kernels, follow_kernels)

#endif
