#include "recording/blend.h"

#include "geometry/plane.h"

static const float small_turn = 0.02f; // radians; within it a rotation's chord is as good as its arc

static void blend_pose(scene_body *body, const scene_body *was, float amount) {
    float turn = body->motion.angle - was->motion.angle;
    body->motion.position = plane_mix(was->motion.position, body->motion.position, amount);
    if (fabsf(turn) < small_turn) {
        body->motion.angle -= (1 - amount) * turn;
        body->rotation.cos += (1 - amount) * (was->rotation.cos - body->rotation.cos);
        body->rotation.sin += (1 - amount) * (was->rotation.sin - body->rotation.sin);
    } else if (isfinite(turn)) {
        body->motion.angle -= (1 - amount) * (float)plane_wrap_angle(turn);
        body->rotation = tp_rotation_from_angle(body->motion.angle);
    }
}

// A golden's samples are far enough apart for a straight line to miss a thrown body's arc. Where the velocities at
// both ends fit a constant acceleration, this gives the parabola's offset from that line.
static tp_vec2 arc_offset(const body_motion *from, const body_motion *to, float amount, float seconds) {
    tp_vec2 bend = tp_mul(tp_sub(from->velocity, to->velocity), 0.5f * seconds);
    tp_vec2 foreseen = plane_along(from->position, tp_add(from->velocity, to->velocity), 0.5f * seconds);
    bool is_steady = tp_length(tp_sub(foreseen, to->position)) < 0.25f * tp_length(bend);
    return is_steady ? tp_mul(bend, amount * (1 - amount)) : (tp_vec2){0};
}

const trace_scene *blend_scenes(scene_mirror *out, const trace_scene *earlier, const trace_scene *later, float amount,
                                float step_seconds) {
    trace_scene *made = mirror_copy(out, later);
    int32_t gap = later->step - earlier->step;
    for (size_t live = 0; live < made->live_bodies.count; live++) {
        body_index i = made->live_bodies.items[live];
        if (i >= earlier->bodies.count || !earlier->bodies.items[i].form) continue;
        scene_body *body = &made->bodies.items[i];
        const scene_body *was = &earlier->bodies.items[i];
        tp_vec2 offset =
            gap > 1 ? arc_offset(&was->motion, &body->motion, amount, (float)gap * step_seconds) : (tp_vec2){0};
        blend_pose(body, was, amount);
        body->motion.position = tp_add(body->motion.position, offset);
    }
    return made;
}
