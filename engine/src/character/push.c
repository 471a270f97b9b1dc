/* Pushing. What is in the way slides on as a controller of its own, and so pushes in its turn and stops at walls. */
#include "character/controller.h"

enum { LONGEST_CHAIN = 32 };

/* A kinematic body that is no character is part of the level, as a door is. */
static bool is_movable(const tp_world *world, uint32_t index) {
    return type_of(world, index) == TP_DYNAMIC ||
           (type_of(world, index) == TP_KINEMATIC && extra_of(world, index)->ground_state.mask != 0);
}

static bool may_push(const controller *self, uint32_t index) {
    uint32_t links = 0;
    for (const controller *link = self; link != NULL; link = link->pusher) {
        if (link->mover.body == index || ++links > LONGEST_CHAIN) {
            return false;
        }
    }
    return is_movable(self->world, index) && tpi_check_movable(self->world, index) == TP_OK;
}

bool tpi_push(controller *self, const leg *blocked, vec2 direction, float distance) {
    tp_world *world = self->world;
    const mover_hit *at = &blocked->at;
    uint32_t index = world->pieces.records[at->piece].body;
    if (self->pushes_left == NULL || *self->pushes_left == 0 || is_walkable(self, at) || !may_push(self, index)) {
        return false;
    }
    --*self->pushes_left;
    vec2 into = negate(at->met.normal);
    float depth = (distance - blocked->room) * dot(direction, into) + world->measures.tolerance / 2;
    /* A body beside the pusher is pushed horizontally, so that a ball is not driven into the floor. */
    bool overhead = dot(into, self->up) >= self->min_normal_up;
    vec2 shift = overhead ? mul(into, depth) : mul(self->across, depth / dot(into, self->across));

    controller pushed = tpi_controller_of(world, index, ANY_SOLID);
    pushed.pusher = self;
    pushed.pushes_left = self->pushes_left;
    tpi_slide(&pushed, shift);
    vec2 moved = sub(pushed.mover.pose.position, world->bodies.poses[index].position);
    tpi_body_teleport(world, index, pushed.mover.pose, TP_EDIT_DEFAULT);
    tpi_indexes_prepare_shared(world);
    return dot(moved, into) > world->measures.tolerance / 4;
}
