/* What the files of ccd/ share. A body's path through the step is a few legs, each a steady shift and turn. Times are
 * shares of the step. */
#ifndef TOPPLE_CCD_SCRATCH_H
#define TOPPLE_CCD_SCRATCH_H

#include "ccd/ccd.h"
#include "collide/collide.h"
#include "island/island.h"
#include "solver/solver.h"

#define NEVER 2.0f

/* Of a body's own piece with another's. */
typedef struct coming_impact {
    float time; /* NEVER if there is none */
    uint32_t own_piece, other_piece;
    uint32_t others_turns; /* when it was found */
    manifold met;
} coming_impact;

typedef struct swept_body {
    uint32_t body;
    rigid_motion path; /* of its present leg, per step */
    float since, until;
    float turned;   /* by `since` */
    vec2 fall;      /* its acceleration, once an impact has turned it */
    uint32_t turns; /* how often its path has changed */
    uint32_t impacts, glances, holds, sweeps;
    float paired_until; /* its pairs have seen to whatever moves, up to then */
    bool is_crowded;
    coming_impact next;

    uint32_t replay;      /* 1 + its index, or 0 */
    uint32_t next_member; /* of that replay, likewise */
    bool was_rewound;     /* to the start of the step */
    bool is_done;         /* its last leg has been closed */
    quad from, to;        /* a member's velocities at the ends of its leg */
} swept_body;

typedef struct impact {
    uint32_t piece_a, piece_b;
    vec2 point, normal;
    float approach_speed, impulse;
} impact;

/* A few bodies that are stepped again, leg by leg, with their joints and with fresh contacts. */
typedef struct replay {
    uint32_t first_member, last_member, member_count;
    uint32_t legs, idle_legs;
    float since, until; /* of its present leg */
    uint32_t first_contact, contact_count, first_joint, joint_count;
} replay;

/* What a leg's contacts and joints have passed on after its opening impacts, and at its end. */
typedef struct leg_contact {
    impact opening;
    float final_impulse;
    float forces[3];
} leg_contact;

typedef struct leg_joint {
    uint32_t row;
    vec2 opening_force;
    float opening_torque, opening_driving;
} leg_joint;

typedef struct ccd_scratch {
    ARRAY(swept_body) swept;
    index_array by_body; /* a place in `swept`, which is right only if that one names the body */
    key_array queue;     /* a heap of times, each with a place in `swept` */
    bool has_moving_sensors;
    key_array notable_keys; /* of the pairs that a sweep must know about, in order */
    index_array notable_rows;

    ARRAY(replay) replays;
    ARRAY(leg_contact) leg_contacts;
    ARRAY(leg_joint) leg_joints;
    leg leg;

    /* These wait for tpi_record_impacts. */
    ARRAY(impact) impacts;
    key_collector keys; /* of pairs */

    index_array rows;
    key_array sorting;
} ccd_scratch;

static inline swept_body *swept_of(const step_context *step, uint32_t body) {
    const ccd_scratch *own = step->ccd;
    uint32_t place = body < own->by_body.count ? own->by_body.items[body] : UINT32_MAX;
    return place < own->swept.count && own->swept.items[place].body == body ? &own->swept.items[place] : NULL;
}

static inline bool meets_movers(const swept_body *of) {
    return of->paired_until < 1;
}

static inline uint32_t body_of_piece(const tp_world *world, uint32_t index) {
    return world->pieces.records[index].body;
}

static inline replay *replay_of(const step_context *step, const swept_body *of) {
    return of != NULL && of->replay != 0 ? &step->ccd->replays.items[of->replay - 1] : NULL;
}

#define FOR_EACH_MEMBER(each, step, of)                                                                                \
    for (swept_body *each = &(step)->ccd->swept.items[(of)->first_member - 1]; (each) != NULL;                         \
         (each) = (each)->next_member != 0 ? &(step)->ccd->swept.items[(each)->next_member - 1] : NULL)

/* selection.c */
tp_status tpi_select_swept_bodies(step_context *step);
tp_status tpi_reserve_swept(step_context *step, size_t more);
/* Adds those that are not yet swept, and leaves them all in `sorting`, in the order of their creation. */
tp_status tpi_sweep_in_order(step_context *step, const uint32_t *bodies, uint32_t count);
/* Finds it, or adds it in reserved room. */
swept_body *tpi_swept_body_for(step_context *step, uint32_t body);
/* It is part of a mechanism, and turns so far that its contacts' planes may have pushed where nothing was. */
bool tpi_outturns_contacts(const step_context *step, uint32_t body);
/* Its island is too large to be stepped again. */
bool tpi_is_crowded(const step_context *step, uint32_t body);

/* paths.c */
rigid_motion tpi_solved_path(const tp_world *world, uint32_t body);
/* Any body's path from `time` on, which is within its present leg. */
rigid_motion tpi_path_from(const step_context *step, uint32_t body, float time);
/* Ends the present leg at `time`. The next goes on to the end of the step, with this shift and turn per step. */
void tpi_change_path(step_context *step, swept_body *of, float time, quad onward);
/* The next leg moves it as if it were fixed to the carrier. */
void tpi_carry_along(step_context *step, swept_body *of, float time, uint32_t carrier);
/* Lets others find it anywhere along its leg, and tells whether that changed a box. */
bool tpi_box_path(step_context *step, const swept_body *of, bool tells_index);
void tpi_finish_path(tp_world *world, const swept_body *of);

/* search.c */
void tpi_find_next_impact(step_context *step, swept_body *of);
/* Notes a pair_key for each sensor that the body enters by `until`, and for each shape that its own sensors do. */
void tpi_note_sensors_crossed(step_context *step, uint32_t worker, swept_body *of, float until);

/* notable_pairs.c */
tp_status tpi_list_notable_pairs(step_context *step);
/* As the step began, for pieces that overlapped then. Its normal runs from the first to the second. */
remembered_side tpi_side_at_start(const step_context *step, uint32_t one, uint32_t other, vec2 normal);
/* What the two have passed on in this step, if their contact is bounded; otherwise 0. */
float tpi_impulse_so_far(const step_context *step, uint32_t one, uint32_t other);
/* What they may yet pass on: FAR if there is no bound, and 0 if next to nothing is left. */
float tpi_impulse_left(const step_context *step, uint32_t one, uint32_t other);

/* queue.c */
tp_status tpi_take_impacts_in_order(step_context *step);

/* impact.c: takes `own->next` as between two free bodies. `other` is null unless it is dynamic. A body whose path is
 * not turned, or that has been held back, takes its new velocity into the next step. */
tp_status tpi_take_free_impact(step_context *step, swept_body *own, swept_body *other, bool turns_paths);
/* Whether its next impact is a glancing one, as when it slides over a shallow corner. */
bool tpi_is_glancing(const step_context *step, const swept_body *of);
/* Whether nothing but gravity and applied forces acted on it in the solve. */
bool tpi_fell_freely(const step_context *step, uint32_t body);
/* The velocity at a time in its present leg, of a body that is in no replay. */
quad tpi_velocity_at(const step_context *step, const swept_body *of, float time);

/* replay.c */
tp_status tpi_open_replay(step_context *step, replay **out);
/* Takes a body back to the start of the step, as a member. */
void tpi_rewind_into(step_context *step, replay *into, swept_body *joining);
/* Adds a body as it is at `time`. If it is in another replay, whose leg was closed then, all of that one joins. */
void tpi_join_replay(step_context *step, replay *into, swept_body *joining, float time);
tp_status tpi_close_leg(step_context *step, replay *of, float time);
/* From where the last was closed. `planned` is false if the replay has had its share of work. */
tp_status tpi_plan_leg(step_context *step, replay *of, bool *planned);

/* leg_rows.c: lists the members' joints and contacts in the scratch's `leg`. The contacts are rows past the live
 * pairs. */
tp_status tpi_list_leg_rows(step_context *step, const replay *of, float time);

/* record.c */
tp_status tpi_note_impact(step_context *step, impact made);

#endif
