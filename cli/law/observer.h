// What the laws see of each step: the states on both sides of it, what the script did, and what the scene itself
// makes impossible. All of it is read through the back end, alike for every engine.
#ifndef TOPPLE_LAW_OBSERVER_H
#define TOPPLE_LAW_OBSERVER_H

#include "geometry/plane.h"
#include "law/outline.h"
#include "law/proxy.h"
#include "run/run.h"

// Metres. The least error that a player sees: two pixels, where a screen shows 20 m.
#define VISIBLE_METERS 0.02
// Seconds that an engine may take to mend an overlap or a gap, beyond what the push speed needs.
#define MENDING_SECONDS 0.5

#define NO_JOINT UINT32_MAX

// The `move`s that a body was given before a step.
typedef struct seen_walk {
    tp_vec2 start, wanted; // of the first
    uint32_t count;
} seen_walk;

typedef struct seen_body {
    tp_body_state before, after; // the engine's step; `before` follows the script
    tp_body_def def;
    body_outline outline; // kept once the body is gone
    body_outline sensors;
    seen_walk walk;
    joint_index first_joint;
    bool present;      // it exists and is enabled
    bool stale;        // `def` and `outline` must be read again
    bool placed;       // the script created, teleported, enabled or reshaped it before this step
    bool walked;       // it was given a `move` before this step
    bool is_character; // it was ever given one
    bool dropped;      // it was ever told to drop through
} seen_body;

typedef struct seen_joint {
    tp_joint_state before, after;
    tp_joint_def def;
    body_index a, b;
    joint_index next_of_a, next_of_b; // in the lists that start at seen_body.first_joint
    float error;                      // after the step, as a length; see joint_error
    bool present;                     // before the step
    bool broke;                       // in it
} seen_joint;

typedef struct seen_action {
    body_index body;
    body_action action;
} seen_action;

typedef struct body_pair {
    body_index a, b;
} body_pair;

typedef struct seen_overlap {
    float depth;
    body_pair bodies;
} seen_overlap;

// An overlap or a gap that the scene made. It may be impossible to close, so it is forgiven until it has closed.
typedef struct excuse {
    float made;    // by the script, before this step; usually 0
    float allowed; // now
    double until;  // the time from which `allowed` follows the error down
} excuse;

typedef struct observer {
    run *watched;
    backend_world *world;
    const scenario *scene;
    tp_settings settings;
    float visible; // VISIBLE_METERS, in the scene's units
    int32_t step;
    double dt, time; // of this step, and at its end
    uint32_t body_count, joint_count;
    seen_body *bodies;
    seen_joint *joints;
    ARRAY(seen_action) actions; // before this step
    ARRAY(body_pair) touches;
    ARRAY(body_pair) visits;     // each sensor, and what it has held at any time in this step
    ARRAY(body_pair) overridden; // the script has ever changed their contact
    ARRAY(body_pair) departures; // those visits that ended in it
    bool edited;                 // before this step, by more than actions
    bool touching;               // something touched during this step
    bool grounded;               // something touched a body that is not dynamic
    bool driven;                 // a belt, a field, or a body that nothing can stop may have done work
    bool forced;                 // such a body, or a motor with no limit, may be crushing or tearing something
    seen_overlap deepest;        // measured every few steps
    bool is_deepest_fresh;
    float widest_gap; // of any joint
    excuse overlap, gap;
    int32_t sound_steps; // before the first in which an overlap or a gap was visibly excused, or something was forced
    bool gap_must_close; // only teleports made it
} observer;

// Give the hooks to the run's proxy, and then start the observer on the open run.
proxy_hooks observer_open(observer *self, const scenario *scene);
void observer_start(observer *self, run *watched);
void observer_close(observer *self);

// Call after each step, and forget it before the next.
void observer_read_step(observer *self);
void observer_forget_step(observer *self);

// Reads the bodies alone, for steps that are taken after the run.
void observer_read_bodies(observer *self);

seen_overlap find_deepest_overlap(const observer *self);
bool is_overridden(const observer *self, body_index a, body_index b);
bool may_collide(const observer *self, body_index a, body_index b); // as far as their joints and the script say

// Visits the pairs that ought to collide, and that came near in this step. `a` is dynamic, or a character.
typedef void pair_judge(const observer *seen, body_index a, body_index b, void *context);
void visit_near_pairs(const observer *self, pair_judge *visit, void *context);

static inline bool is_dynamic(const seen_body *body) {
    return body->present && body->after.type == TP_DYNAMIC;
}

static inline const char *name_of(const observer *self, body_index body) {
    return self->scene->bodies.items[body].name;
}

// The most that any point within `reach` of the centre can be from where it is in the other state.
static inline float distance_between(const tp_body_state *a, const tp_body_state *b, float reach) {
    tp_vec2 turned = {a->pose.rotation.cos - b->pose.rotation.cos, a->pose.rotation.sin - b->pose.rotation.sin};
    return tp_length(tp_sub(a->center, b->center)) + reach * tp_length(turned);
}

// Of its fastest point.
static inline float point_speed(const tp_body_state *state, float reach) {
    return tp_length(state->velocity) + fabsf(state->spin) * reach;
}

static inline float peak_speed(const seen_body *body) {
    return fmaxf(point_speed(&body->before, body->outline.reach), point_speed(&body->after, body->outline.reach));
}

// The settings may be slowing it.
static inline bool is_capped(const observer *self, const seen_body *body) {
    return fmaxf(fabsf(body->before.spin), fabsf(body->after.spin)) > 0.99f * self->settings.max_spin ||
           peak_speed(body) > 0.99f * self->settings.max_speed;
}

// 0 for a body that cannot turn.
static inline double turning_inertia(const tp_body_state *state) {
    return isfinite(state->inertia) ? state->inertia : 0;
}

#endif
