// Solid: no body sinks into another, or passes through it. room.c, platform.c and character.c are parts of it too.
#include "law/check.h"

// ---- Overlap that lasts

typedef struct overlap_state {
    body_pair pair; // the deepest
    double since;   // when it became so
} overlap_state;

static void watch_overlap(void *state, const observer *seen, law_verdict *verdict) {
    overlap_state *self = state;
    verdict->tested |= seen->touching;
    if (!seen->is_deepest_fresh) return;
    seen_overlap deepest = seen->deepest;
    double allowed = seen->visible + seen->overlap.allowed;
    if (deepest.depth <= allowed) {
        self->since = 0;
        return;
    }
    // In a crushed pile the deepest pair keeps changing, and so it does in a hail of separate blows. Only in the first
    // do its bodies move together.
    const seen_body *a = &seen->bodies[deepest.bodies.a], *b = &seen->bodies[deepest.bodies.b];
    bool is_new = deepest.bodies.a != self->pair.a || deepest.bodies.b != self->pair.b;
    bool is_blow = tp_length(tp_sub(a->before.velocity, b->before.velocity)) * seen->dt > seen->visible / 2;
    if (self->since == 0 || (is_new && is_blow)) self->since = seen->time;
    self->pair = deepest.bodies;
    if (seen->time - self->since > MENDING_SECONDS + deepest.depth / seen->settings.push_speed)
        accuse(verdict, "sunk", seen->step, "%s stays %s deep in %s, and %s is allowed",
               name_of(seen, deepest.bodies.a), BRIEF(deepest.depth), name_of(seen, deepest.bodies.b), BRIEF(allowed));
}

const law_check overlap_check = {LAW_SOLID, sizeof(overlap_state), .watch = watch_overlap};

// ---- Passing through

// Whether its centre went in a straight line, as far as its velocities at both ends can show. A body that bounced may
// have gone round what lies between them.
static bool went_straight(const observer *seen, const seen_body *body) {
    tp_vec2 way = tp_sub(body->after.center, body->before.center), line = plane_unit(way);
    float dt = (float)seen->dt, longest = 0;
    tp_vec2 strides[] = {tp_mul(body->before.velocity, dt), tp_mul(body->after.velocity, dt)};
    for (int i = 0; i < 2; i++) {
        if (fabsf(tp_cross(line, strides[i])) > seen->visible / 4 || tp_dot(line, strides[i]) < -seen->visible / 4)
            return false;
        longest = fmaxf(longest, tp_length(strides[i]));
    }
    return longest > tp_length(way) / 2;
}

// Whether it went at one speed too, so that it is known where it was when.
static bool went_steadily(const observer *seen, const seen_body *body) {
    tp_vec2 way = tp_sub(body->after.center, body->before.center);
    float dt = (float)seen->dt;
    return tp_length(plane_along(way, body->before.velocity, -dt)) < seen->visible / 4 &&
           tp_length(plane_along(way, body->after.velocity, -dt)) < seen->visible / 4;
}

static bool is_path_known(const observer *seen, const seen_body *mover, const seen_body *other) {
    float spin = fmaxf(fabsf(other->before.spin), fabsf(other->after.spin));
    if (spin * other->outline.reach * seen->dt > seen->visible / 4) return false;
    if (peak_speed(other) * seen->dt < seen->visible / 4) return went_straight(seen, mover);
    return went_steadily(seen, mover) && went_steadily(seen, other);
}

static void follow_center(const observer *seen, body_index a, body_index b, law_verdict *verdict) {
    const seen_body *mover = &seen->bodies[a], *other = &seen->bodies[b];
    if (!mover->outline.core) return;
    tp_vec2 path[] = {tp_to_local(other->before.pose, mover->before.center),
                      tp_to_local(other->after.pose, mover->after.center)};
    tp_filter filter = mover->outline.core->filter;
    const uint64_t *matrix = seen->scene->layer_matrix;
    bool is_fast = tp_length(tp_sub(path[1], path[0])) > seen->visible;
    if (!is_fast && !mover->walked) return;
    float inside = outline_depth(&other->outline, (rounded_hull){&path[1], 1, 0}, path[0], filter, matrix);
    if (inside > seen->visible)
        accuse(verdict, "inside", seen->step, "the centre of %s is %s deep in %s", name_of(seen, a), BRIEF(inside),
               name_of(seen, b));
    else if (is_fast && is_path_known(seen, mover, other) &&
             outline_depth(&other->outline, (rounded_hull){path, 2, 0}, path[0], filter, matrix) > seen->visible)
        accuse(verdict, "through", seen->step, "%s passes through %s", name_of(seen, a), name_of(seen, b));
}

static void follow_pair(const observer *seen, body_index a, body_index b, void *verdict) {
    follow_center(seen, a, b, verdict);
    if (is_dynamic(&seen->bodies[b])) follow_center(seen, b, a, verdict);
}

static void watch_passage(void *state, const observer *seen, law_verdict *verdict) {
    (void)state;
    if (seen->forced || seen->overlap.allowed > seen->visible) return;
    bool is_fast = false;
    for (body_index i = 0; i < seen->body_count; i++) {
        const seen_body *body = &seen->bodies[i];
        is_fast |= body->present && (body->walked || peak_speed(body) * seen->dt > seen->visible / 2);
    }
    if (is_fast) visit_near_pairs(seen, follow_pair, verdict);
}

const law_check passage_check = {LAW_SOLID, .watch = watch_passage};
