// The observer's pairs of bodies: those that are near, and how deeply they overlap.
#include "law/observer.h"

typedef struct swept_body {
    tp_bounds bounds;
    body_index body;
} swept_body;

static int compare_starts(const void *first, const void *second) {
    const swept_body *a = first, *b = second;
    if (a->bounds.min.x != b->bounds.min.x) return a->bounds.min.x > b->bounds.min.x ? 1 : -1;
    return (a->body > b->body) - (a->body < b->body);
}

bool is_overridden(const observer *self, body_index a, body_index b) {
    for (size_t i = 0; i < self->overridden.count; i++) {
        body_pair pair = self->overridden.items[i];
        if ((pair.a == a && pair.b == b) || (pair.a == b && pair.b == a)) return true;
    }
    return false;
}

bool may_collide(const observer *self, body_index a, body_index b) {
    if (is_overridden(self, a, b)) return false;
    for (joint_index next = self->bodies[a].first_joint; next != NO_JOINT;) {
        const seen_joint *joint = &self->joints[next];
        if (joint->present && !joint->broke && !joint->def.collide && (joint->a == b || joint->b == b)) return false;
        next = joint->a == a ? joint->next_of_a : joint->next_of_b;
    }
    return true;
}

static bool is_stopped_by(const seen_body *mover, const seen_body *other) {
    return is_dynamic(mover) || (mover->is_character && other->after.type == TP_STATIC);
}

static void visit_pair(const observer *self, body_index a, body_index b, pair_judge *visit, void *context) {
    bool forward = is_stopped_by(&self->bodies[a], &self->bodies[b]);
    if (!forward && !is_stopped_by(&self->bodies[b], &self->bodies[a])) return;
    if (may_collide(self, a, b)) visit(self, forward ? a : b, forward ? b : a, context);
}

void visit_near_pairs(const observer *self, pair_judge *visit, void *context) {
    ARRAY(swept_body) all = {0};
    ARRAY_RESERVE(&all, self->body_count);
    for (body_index i = 0; i < self->body_count; i++) {
        const seen_body *body = &self->bodies[i];
        if (!body->present || !body->outline.pieces.count) continue;
        float reach = body->outline.reach + self->visible;
        tp_bounds bounds =
            plane_enclose(plane_enclose(NO_BOUNDS, body->before.center, reach), body->after.center, reach);
        if (plane_bounds_are_real(bounds)) ARRAY_PUSH(&all, (swept_body){bounds, i});
    }
    ARRAY_SORT(&all, compare_starts);
    for (size_t i = 0; i < all.count; i++) {
        const swept_body *a = &all.items[i];
        for (const swept_body *b = a + 1; b < all.items + all.count && b->bounds.min.x < a->bounds.max.x; b++)
            if (b->bounds.min.y < a->bounds.max.y && a->bounds.min.y < b->bounds.max.y)
                visit_pair(self, a->body, b->body, visit, context);
    }
    ARRAY_FREE(&all);
}

static void measure_pair(const observer *seen, body_index a, body_index b, void *context) {
    seen_overlap *deepest = context;
    const seen_body *mover = &seen->bodies[a], *other = &seen->bodies[b];
    tp_vec2 center = tp_to_local(other->after.pose, mover->after.center), points[TP_MAX_POLYGON_POINTS];
    for (size_t i = 0; i < mover->outline.pieces.count; i++) {
        const outline_piece *piece = &mover->outline.pieces.items[i];
        if (piece->one_way) continue;
        rounded_hull hull = outline_hull(&mover->outline, piece);
        for (uint32_t k = 0; k < hull.count; k++)
            points[k] = tp_to_local(other->after.pose, tp_to_world(mover->after.pose, hull.points[k]));
        hull.points = points;
        float depth = outline_depth(&other->outline, hull, center, piece->filter, seen->scene->layer_matrix);
        if (depth > deepest->depth) *deepest = (seen_overlap){depth, {a, b}};
    }
}

seen_overlap find_deepest_overlap(const observer *self) {
    seen_overlap deepest = {0};
    visit_near_pairs(self, measure_pair, &deepest);
    return deepest;
}
