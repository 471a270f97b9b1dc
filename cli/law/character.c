// Part of Solid: a character is never inside a solid, never stuck in the open, and never passes a trigger unseen.
#include "law/check.h"

typedef struct character_state {
    double dented_until; // the time by which a dynamic body must be out of it again, or 0
    bool was_clear;      // since the script last put it inside something
    bool was_grounded;
} character_state;

// A character where it is not, and a little larger.
typedef struct stand_in {
    const observer *seen;
    body_index body;
    tp_pose pose;
    float growth;
} stand_in;

// How deeply it overlaps the pieces of an outline. `all_round` counts one-way and one-sided pieces too.
static float depth_in(const stand_in *self, const body_outline *outline, tp_pose pose, bool all_round) {
    const body_outline *own = &self->seen->bodies[self->body].outline;
    tp_vec2 center = tp_to_local(pose, self->pose.position), points[TP_MAX_POLYGON_POINTS];
    float deepest = 0;
    for (size_t i = 0; i < own->pieces.count; i++) {
        const outline_piece *piece = &own->pieces.items[i];
        if (piece->one_way && !all_round) continue;
        rounded_hull hull = outline_hull(own, piece);
        for (uint32_t k = 0; k < hull.count; k++)
            points[k] = tp_to_local(pose, tp_to_world(self->pose, hull.points[k]));
        hull = (rounded_hull){points, hull.count, hull.radius + self->growth};
        const uint64_t *matrix = self->seen->scene->layer_matrix;
        deepest = fmaxf(deepest, all_round ? outline_depth_all_round(outline, hull, piece->filter, matrix)
                                           : outline_depth(outline, hull, center, piece->filter, matrix));
    }
    return deepest;
}

static stand_in stand_in_at(const observer *seen, body_index body, tp_vec2 position, float growth) {
    return (stand_in){seen, body, {position, seen->bodies[body].before.pose.rotation}, growth};
}

// ---- Inside a solid

static bool has_placed_any(const observer *seen) {
    for (body_index i = 0; i < seen->body_count; i++)
        if (seen->bodies[i].placed) return true;
    return false;
}

static void judge_overlaps(character_state *state, const observer *seen, body_index body, law_verdict *verdict) {
    const seen_body *own = &seen->bodies[body];
    stand_in self = {seen, body, own->after.pose};
    bool is_dented = false, is_inside = false, is_excused = !state->was_clear || has_placed_any(seen);
    for (body_index i = 0; i < seen->body_count; i++) {
        const seen_body *other = &seen->bodies[i];
        bool is_static = other->after.type == TP_STATIC;
        if (i == body || !other->present || (own->after.crushed && !is_static) || other->after.crushed) continue;
        float depth = depth_in(&self, &other->outline, other->after.pose, false);
        if (depth <= (is_static ? seen->visible / 10 : seen->visible) || !may_collide(seen, body, i)) continue;
        is_inside = true;
        if (is_excused) continue;
        bool may_dent = is_dynamic(other) || other->is_character;
        is_dented |= may_dent;
        if (may_dent && state->dented_until == 0)
            state->dented_until = seen->time + MENDING_SECONDS + depth / seen->settings.push_speed;
        if (!may_dent || seen->time > state->dented_until)
            accuse(verdict, "buried", seen->step, "%s is %s deep in %s, and does not say that it is crushed",
                   name_of(seen, body), BRIEF(depth), name_of(seen, i));
    }
    if (!is_dented) state->dented_until = 0;
    state->was_clear = !(is_excused && is_inside);
}

// ---- Stuck in the open

// As the moves found the world. Another character may have been at either end of its own move.
static bool is_open(stand_in self) {
    const observer *seen = self.seen;
    for (body_index i = 0; i < seen->body_count; i++) {
        const seen_body *other = &seen->bodies[i];
        if (i == self.body || !other->present) continue;
        if (depth_in(&self, &other->outline, other->before.pose, true) > 0) return false;
        tp_pose start = {other->walk.start, other->before.pose.rotation};
        if (other->walked && depth_in(&self, &other->outline, start, true) > 0) return false;
    }
    return true;
}

static tp_vec2 up_of(const tp_settings *settings) {
    tp_vec2 up = plane_equal(settings->up, (tp_vec2){0}) ? tp_mul(settings->gravity, -1) : settings->up;
    return plane_equal(up, (tp_vec2){0}) ? (tp_vec2){0, 1} : plane_unit(up);
}

// Whether nothing lies just ahead that is steeper than four fifths of what it can walk up.
static bool may_walk_on(const observer *seen, body_index body, tp_vec2 ahead, tp_vec2 up) {
    const seen_body *own = &seen->bodies[body];
    tp_rotation slope = tp_rotation_from_angle(0.8f * own->def.character.max_slope);
    tp_vec2 way = plane_along(tp_mul(ahead, slope.cos), up, slope.sin);
    for (int i = 1; i <= 8; i++) {
        tp_vec2 position = plane_along(own->walk.start, way, seen->visible * (float)i / 8);
        if (!is_open(stand_in_at(seen, body, position, i == 8 ? 2 * seen->settings.skin : 0))) return false;
    }
    return true;
}

static void judge_headway(const character_state *state, const observer *seen, body_index body, law_verdict *verdict) {
    const seen_body *own = &seen->bodies[body];
    tp_vec2 wanted = own->walk.wanted, moved = tp_sub(own->before.pose.position, own->walk.start);
    tp_vec2 up = up_of(&seen->settings), ahead = tp_left_of(up);
    ahead = tp_mul(ahead, tp_dot(wanted, ahead) > 0 ? 1 : -1);
    float length = tp_length(wanted), least = fminf(tp_dot(wanted, ahead), seen->visible / 2) / 2;
    bool is_held_back = tp_dot(moved, wanted) < length * length / 2 && length > seen->visible / 10;
    bool is_halted =
        state->was_grounded && tp_dot(wanted, up) <= 0 && least > seen->visible / 20 && tp_dot(moved, ahead) < least;
    tp_vec2 middle = plane_along(own->walk.start, wanted, 0.5f);
    float clear = length / 2 + seen->visible + own->def.character.snap;
    if ((is_held_back && is_open(stand_in_at(seen, body, middle, clear))) ||
        (is_halted && may_walk_on(seen, body, ahead, up)))
        accuse(verdict, "stuck", seen->step, "%s goes %s of %s with nothing in its way", name_of(seen, body),
               BRIEF(tp_length(moved)), BRIEF(length));
}

// ---- Through a trigger unseen

static bool is_within(const observer *seen, body_index body, tp_vec2 position, body_index trigger) {
    stand_in self = stand_in_at(seen, body, position, 0);
    const seen_body *other = &seen->bodies[trigger];
    return depth_in(&self, &other->sensors, other->after.pose, true) > seen->visible / 4;
}

// A move that slid or stepped has strayed from the line between its ends, though by no more than its own length and a
// step. It has surely met a trigger that it would have met on every such line.
static bool must_have_met(const observer *seen, body_index body, body_index trigger) {
    const seen_body *own = &seen->bodies[body];
    tp_vec2 start = own->walk.start, way = tp_sub(own->before.pose.position, start);
    float length = tp_length(way);
    if (own->walk.count != 1 || length < seen->visible) return false;
    bool is_straight = tp_length(tp_sub(way, own->walk.wanted)) < seen->visible / 8;
    float stray = is_straight ? 0 : tp_length(own->walk.wanted) + own->def.character.step_height;
    tp_vec2 aside = tp_mul(tp_left_of(way), stray / length);
    int samples = (int)fminf(2 * length / seen->visible, 1000), lines_met = 0;
    for (int side = -1; side <= 1; side += 2) {
        bool meets = false;
        for (int i = 0; i <= samples && !meets; i++) {
            tp_vec2 on_line = plane_along(start, way, (float)i / (float)samples);
            meets = is_within(seen, body, on_line, trigger) &&
                    is_within(seen, body, plane_along(on_line, aside, (float)side), trigger);
        }
        lines_met += meets;
    }
    return lines_met == 2;
}

static bool has_sensed(const observer *seen, body_index trigger, body_index body) {
    for (size_t i = 0; i < seen->visits.count; i++)
        if (seen->visits.items[i].a == trigger && seen->visits.items[i].b == body) return true;
    return false;
}

static void judge_triggers(const observer *seen, body_index body, law_verdict *verdict) {
    const seen_body *own = &seen->bodies[body];
    for (body_index i = 0; i < seen->body_count && !own->outline.evades_sensors; i++) {
        const seen_body *trigger = &seen->bodies[i];
        if (!trigger->present || !trigger->sensors.pieces.count || trigger->after.type != TP_STATIC ||
            trigger->placed || has_sensed(seen, i, body))
            continue;
        if (is_within(seen, body, own->after.pose.position, i) || must_have_met(seen, body, i))
            accuse(verdict, "unseen", seen->step, "%s does not see %s", name_of(seen, i), name_of(seen, body));
    }
}

static void watch(void *states, const observer *seen, law_verdict *verdict) {
    for (body_index i = 0; i < seen->body_count; i++) {
        character_state *state = (character_state *)states + i;
        const seen_body *own = &seen->bodies[i];
        if (!own->present || !own->walked || own->after.type != TP_KINEMATIC) continue;
        verdict->tested = true;
        judge_overlaps(state, seen, i, verdict);
        if (!own->placed && own->walk.count == 1 && !own->before.crushed) judge_headway(state, seen, i, verdict);
        judge_triggers(seen, i, verdict);
        state->was_grounded = own->after.grounded;
    }
}

const law_check character_check = {LAW_SOLID, .state_per_body = sizeof(character_state), .watch = watch};
