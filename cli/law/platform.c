// Part of Solid: a one-way platform stops what arrives from its solid side.
#include "law/check.h"

// The flat top that a body was last wholly above. It holds for as long as the body stays between the top's ends.
typedef struct perch {
    bool is_known;
    body_index platform;
    size_t piece;
} perch;

// Along a platform's normal, and across it.
typedef struct extent {
    float bottom, top, left, right;
} extent;

static tp_vec2 normal_of(const observer *seen, const outline_piece *piece) {
    tp_vec2 choices[] = {piece->one_way_normal, seen->settings.up, tp_mul(seen->settings.gravity, -1), {0, 1}};
    const tp_vec2 *choice = choices;
    while (plane_equal(*choice, (tp_vec2){0})) choice++;
    return plane_unit(*choice);
}

static extent extent_of_body(const seen_body *body, tp_vec2 normal) {
    extent whole = {INFINITY, -INFINITY, INFINITY, -INFINITY};
    for (size_t i = 0; i < body->outline.pieces.count; i++) {
        rounded_hull hull = outline_hull(&body->outline, &body->outline.pieces.items[i]);
        for (uint32_t k = 0; k < hull.count; k++) {
            tp_vec2 point = tp_to_world(body->after.pose, hull.points[k]);
            float height = tp_dot(point, normal), across = tp_cross(point, normal);
            whole = (extent){fminf(whole.bottom, height - hull.radius), fmaxf(whole.top, height + hull.radius),
                             fminf(whole.left, across - hull.radius), fmaxf(whole.right, across + hull.radius)};
        }
    }
    return whole;
}

// Of the corners that are level with its highest, so a top that slopes has no width.
static extent extent_of_top(const observer *seen, const seen_body *platform, const outline_piece *piece,
                            tp_vec2 normal) {
    rounded_hull hull = outline_hull(&platform->outline, piece);
    extent top = {.top = -INFINITY, .left = INFINITY, .right = -INFINITY};
    for (uint32_t k = 0; k < hull.count; k++)
        top.top = fmaxf(top.top, tp_dot(tp_to_world(platform->after.pose, hull.points[k]), normal));
    for (uint32_t k = 0; k < hull.count; k++) {
        tp_vec2 point = tp_to_world(platform->after.pose, hull.points[k]);
        if (tp_dot(point, normal) < top.top - seen->settings.slop / 10) continue;
        top.left = fminf(top.left, tp_cross(point, normal));
        top.right = fmaxf(top.right, tp_cross(point, normal));
    }
    top.top += hull.radius;
    return top;
}

// The heights above the top of the body's lowest point and of its centre. False unless it is between the top's ends.
static bool heights_above(const observer *seen, const seen_body *body, perch under, float *lowest, float *center) {
    const seen_body *platform = &seen->bodies[under.platform];
    if (!platform->present || platform->placed || under.piece >= platform->outline.pieces.count) return false;
    const outline_piece *piece = &platform->outline.pieces.items[under.piece];
    if (!piece->one_way || !filters_meet(body->outline.core->filter, piece->filter, seen->scene->layer_matrix))
        return false;
    tp_vec2 normal = normal_of(seen, piece);
    extent top = extent_of_top(seen, platform, piece, normal), own = extent_of_body(body, normal);
    *lowest = own.bottom - top.top;
    *center = tp_dot(body->after.center, normal) - top.top;
    // In the step it may have gone out past an end and come back.
    float margin = (tp_length(body->before.velocity) + peak_speed(platform)) * (float)seen->dt;
    if (fabsf(tp_cross(tp_sub(body->after.velocity, body->before.velocity), normal)) * seen->dt < seen->visible / 4)
        margin = 0;
    return own.left - margin > top.left && own.right + margin < top.right;
}

static perch find_perch(const observer *seen, const seen_body *body) {
    perch nearest = {0};
    float least = INFINITY, lowest, center;
    for (body_index i = 0; i < seen->body_count; i++) {
        const seen_body *platform = &seen->bodies[i];
        for (size_t k = 0; !is_dynamic(platform) && platform != body && k < platform->outline.pieces.count; k++) {
            perch under = {true, i, k};
            if (!platform->outline.pieces.items[k].one_way || !heights_above(seen, body, under, &lowest, &center))
                continue;
            if (lowest >= 0 && lowest < least) least = lowest, nearest = under;
        }
    }
    return nearest;
}

static void watch(void *state, const observer *seen, law_verdict *verdict) {
    perch *perches = state;
    for (body_index i = 0; i < seen->body_count; i++) {
        const seen_body *body = &seen->bodies[i];
        perch *under = &perches[i];
        bool is_held = (is_dynamic(body) || (body->present && body->walked)) && body->outline.core && !body->dropped;
        float lowest = 0, center = 0;
        under->is_known &=
            is_held && !body->placed && !seen->forced && heights_above(seen, body, *under, &lowest, &center);
        verdict->tested |= under->is_known;
        if (under->is_known && center < -seen->visible && may_collide(seen, i, under->platform))
            accuse(verdict, "platform", seen->step, "%s falls through the one-way %s", name_of(seen, i),
                   name_of(seen, under->platform));
        if (is_held && !body->after.asleep && (!under->is_known || lowest >= 0)) *under = find_perch(seen, body);
    }
}

const law_check platform_check = {LAW_SOLID, .state_per_body = sizeof(perch), .watch = watch};
