/* Conservative advancement: each step lasts as long as the present separating plane provably holds. */
#include "geometry/sweep.h"

enum { FEW_ADVANCES = 4, MOST_ADVANCES = 64 };

tp_pose tpi_motion_pose(const rigid_motion *of, float time) {
    tp_pose pose = {add_scaled(of->start.position, of->shift, time), of->start.rotation};
    if (of->turn * time != 0) {
        pose.rotation = add_rotations(pose.rotation, tpi_rotation_of(of->turn * time));
        pose.position =
            add(pose.position, sub(rotate(of->start.rotation, of->pivot), rotate(pose.rotation, of->pivot)));
    }
    return pose;
}

rigid_motion tpi_motion_from(const rigid_motion *of, float time) {
    return (rigid_motion){tpi_motion_pose(of, time), of->pivot, of->shift, of->turn};
}

static bool turn_is_unseen(const moving_hull *of) {
    return of->motion.turn == 0 || (of->hull.count == 1 && same_vector(of->hull.corners[0].point, of->motion.pivot));
}

static float turning_speed(const moving_hull *of) {
    return turn_is_unseen(of) ? 0 : fabsf(of->motion.turn) * tpi_hull_max_extent(of->hull, of->motion.pivot);
}

tp_bounds tpi_swept_bounds(const moving_hull *of, float duration) {
    tp_bounds start = hull_bounds(of->hull, of->motion.start);
    if (turn_is_unseen(of)) {
        return bounds_swept(start, mul(of->motion.shift, duration));
    }
    /* An arc strays from its chord by at most radius * angle^2 / 8, and by no more than its diameter. */
    float angle = of->motion.turn * duration;
    return bounds_grown(bounds_union(start, hull_bounds(of->hull, tpi_motion_pose(&of->motion, duration))),
                        tpi_hull_max_extent(of->hull, of->motion.pivot) * minf(angle * angle / 8, 2));
}

static posed_hull posed_at(const moving_hull *of, float time) {
    if (turn_is_unseen(of)) {
        tp_pose start = of->motion.start;
        return (posed_hull){of->hull, {add_scaled(start.position, of->motion.shift, time), start.rotation}};
    }
    return (posed_hull){of->hull, tpi_motion_pose(&of->motion, time)};
}

approach tpi_approach_at(const moving_hull *a, const moving_hull *b, float time, float tolerance) {
    posed_hull first = posed_at(a, time), second = posed_at(b, time);
    return (approach){time, tpi_collide(first, second, tolerance), {first.pose.rotation, second.pose.rotation}};
}

/* How long `room` lasts between a plane that comes on at `closing`, and a hull that turns in front of it. Each corner
 * is followed to second order, so that a spinning hull near a wall does not crawl. */
static float time_to_use_up(float room, float closing, const moving_hull *turning, tp_rotation rotation, vec2 normal) {
    const rigid_motion *path = &turning->motion;
    if (turn_is_unseen(turning)) {
        return closing > 0 ? room / closing : FLT_MAX;
    }
    vec2 local_normal = unrotate(rotation, normal);
    const corner *corners = turning->hull.corners;
    float lowest = FLT_MAX;
    for (uint32_t i = 0; i < turning->hull.count; i++) {
        lowest = minf(lowest, dot(local_normal, corners[i].point));
    }
    float soonest = FLT_MAX, furthest = 0;
    for (uint32_t i = 0; i < turning->hull.count; i++) {
        vec2 arm = sub(corners[i].point, path->pivot);
        float gap = room + (dot(local_normal, corners[i].point) - lowest);
        float speed = closing - path->turn * cross(arm, local_normal);
        float radius = length(arm), pull = square(path->turn) * radius;
        furthest = maxf(radius, furthest);
        float root = sqrtf(speed * speed + 2 * pull * gap);
        /* Each form of the quadratic's root is used where it subtracts nothing. */
        soonest = minf(soonest, speed > 0 ? 2 * gap / (speed + root) : pull > 0 ? (root - speed) / pull : FLT_MAX);
    }
    /* However fast it turns, it stays within the circle of its furthest corner. */
    float clear = room - (furthest + lowest - dot(local_normal, path->pivot));
    return clear > 0 ? maxf(soonest, closing > 0 ? clear / closing : FLT_MAX) : soonest;
}

/* The far end of a long hull that turns crosses every plane at once. But where the other hull is, it moves only as fast
 * as that one's distance from its pivot allows. */
static float time_at_near_part(float room, const moving_hull *turning, const moving_hull *other, float time,
                               float left) {
    const rigid_motion *a = &turning->motion, *b = &other->motion;
    vec2 drift = sub(b->shift, a->shift);
    vec2 apart = add_scaled(sub(to_world(b->start, b->pivot), to_world(a->start, a->pivot)), drift, time);
    float reach =
        length(apart) + length(drift) * left + tpi_hull_max_extent(other->hull, b->pivot) + other->hull.radius;
    return room / (length(drift) + fabsf(a->turn) * reach + turning_speed(other));
}

bool tpi_advance_to_gap(const moving_hull *a, const moving_hull *b, approach *state, float target, float end,
                        float tolerance) {
    float turning_a = turning_speed(a);
    float turning_b = turning_speed(b);
    bool follow_a = turning_a > turning_b;
    for (int i = 0; i < MOST_ADVANCES; i++) {
        float room = state->met.separation - target;
        if (room <= tolerance) {
            return true;
        }
        vec2 normal = state->met.normal;
        float closing = dot(normal, sub(a->motion.shift, b->motion.shift)) + minf(turning_a, turning_b);
        float wait = time_to_use_up(room, closing, follow_a ? a : b, state->rotations[!follow_a],
                                    follow_a ? negate(normal) : normal);
        if (i >= FEW_ADVANCES) {
            wait =
                maxf(time_at_near_part(room, follow_a ? a : b, follow_a ? b : a, state->time, end - state->time), wait);
        }
        if (!(wait <= end - state->time)) {
            return false;
        }
        if (state->time + wait == state->time) {
            return true;
        }
        *state = tpi_approach_at(a, b, state->time + wait, tolerance);
    }
    return true;
}
