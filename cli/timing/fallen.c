#include "timing/fallen.h"

#include "base/memory.h"
#include "geometry/plane.h"

enum { NO_ISLAND = -1 };

typedef struct level_search {
    backend_world *world;
    tp_debug_geometry seen;
    int32_t *islands; // by body_index; NO_ISLAND for a body that is not dynamic
    tp_bounds level;
} level_search;

// The null handle, which stands for the world in a joint, has none.
static int32_t island_of(const level_search *self, tp_body body) {
    body_index number = backend_body_of(self->world, body);
    return number < backend_body_limit(self->world) ? self->islands[number] : NO_ISLAND;
}

static void number_islands(level_search *self) {
    uint32_t limit = backend_body_limit(self->world);
    self->islands = memory_zeroed(limit, sizeof *self->islands);
    for (uint32_t i = 0; i < self->seen.body_count; i++) {
        const tp_debug_body *body = &self->seen.bodies[i];
        body_index number = backend_body_of(self->world, body->body);
        if (number < limit) self->islands[number] = body->type == TP_DYNAMIC ? body->island : NO_ISLAND;
    }
}

static void add_if_held(level_search *self, tp_body a, tp_body b) {
    int32_t of_a = island_of(self, a), of_b = island_of(self, b);
    if ((of_a == NO_ISLAND) == (of_b == NO_ISLAND)) return;
    self->level = plane_join(self->level, self->seen.islands[of_a == NO_ISLAND ? of_b : of_a].bounds);
}

static void find_level(level_search *self) {
    const tp_debug_geometry *seen = &self->seen;
    for (uint32_t i = 0; i < seen->shape_count; i++)
        if (!seen->shapes[i].sensor && island_of(self, seen->shapes[i].body) == NO_ISLAND)
            self->level = plane_join(self->level, seen->shapes[i].bounds);
    for (uint32_t i = 0; i < seen->island_count; i++)
        if (seen->islands[i].asleep) self->level = plane_join(self->level, seen->islands[i].bounds);
    for (uint32_t i = 0; i < seen->contact_count; i++) add_if_held(self, seen->contacts[i].a, seen->contacts[i].b);
    for (uint32_t i = 0; i < seen->joint_count; i++) add_if_held(self, seen->joints[i].a, seen->joints[i].b);
}

// Each is measured outward from one side of the level.
static bool leaves_by_side(float gap, float speed, float acceleration) {
    return gap > 0 && speed > 0 && acceleration >= 0;
}

static bool leaves(tp_bounds level, tp_bounds own, tp_vec2 velocity, tp_vec2 gravity) {
    return leaves_by_side(level.min.x - own.max.x, -velocity.x, -gravity.x) ||
           leaves_by_side(own.min.x - level.max.x, velocity.x, gravity.x) ||
           leaves_by_side(level.min.y - own.max.y, -velocity.y, -gravity.y) ||
           leaves_by_side(own.min.y - level.max.y, velocity.y, gravity.y);
}

void visit_fallen_bodies(backend_world *world, void (*visit)(body_index body, void *context), void *context) {
    level_search self = {.world = world, .level = NO_BOUNDS};
    if (backend_debug_geometry(world, TP_DEBUG_ALL & ~TP_DEBUG_BROAD_PHASE, &self.seen) != TP_OK) return;
    number_islands(&self);
    find_level(&self);
    for (uint32_t i = 0; i < self.seen.body_count && plane_bounds_are_real(self.level); i++) {
        const tp_debug_body *body = &self.seen.bodies[i];
        if (island_of(&self, body->body) == NO_ISLAND) continue;
        body_index number = backend_body_of(world, body->body);
        tp_vec2 gravity = tp_mul(backend_get_settings(world).gravity, backend_get_body(world, number).gravity_scale);
        if (leaves(self.level, self.seen.islands[body->island].bounds, body->velocity, gravity)) visit(number, context);
    }
    free(self.islands);
}
