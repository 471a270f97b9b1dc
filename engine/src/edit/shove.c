/* Pushing. What is in the way slides on as a walker of its own, and so pushes in its turn and stops at walls. */
#include "edit/walker.h"

enum { LONGEST_CHAIN = 32 };

/* A kinematic body that is no character is part of the level, as a door is. */
static bool is_movable(const tp_world *world, uint32_t index) {
    return type_of(world, index) == TP_DYNAMIC ||
           (type_of(world, index) == TP_KINEMATIC && extra_of(world, index)->footing.mask != 0);
}

static bool may_shove(const walker *self, uint32_t index) {
    uint32_t links = 0;
    for (const walker *link = self; link != NULL; link = link->pusher) {
        if (link->mover.body == index || ++links > LONGEST_CHAIN) {
            return false;
        }
    }
    return is_movable(self->world, index) && tpi_check_movable(self->world, index) == TP_OK;
}

bool tpi_shove(walker *self, const leg *blocked, vec2 direction, float distance) {
    tp_world *world = self->world;
    const impact *at = &blocked->at;
    uint32_t index = world->pieces.records[at->piece].body;
    if (self->shoves_left == NULL || *self->shoves_left == 0 || is_walkable(self, at) || !may_shove(self, index)) {
        return false;
    }
    --*self->shoves_left;
    vec2 into = negate(at->met.normal);
    float depth = (distance - blocked->room) * dot(direction, into) + world->measures.tolerance / 2;
    /* What is beside the pusher goes straight across, so that a ball is not driven into the floor. */
    bool overhead = dot(into, self->up) >= self->least_rise;
    vec2 shift = overhead ? mul(into, depth) : mul(self->across, depth / dot(into, self->across));

    walker shoved = tpi_walker_of(world, index, ANY_SOLID);
    shoved.pusher = self;
    shoved.shoves_left = self->shoves_left;
    tpi_slide(&shoved, shift);
    vec2 moved = sub(shoved.mover.pose.position, world->bodies.poses[index].position);
    tpi_body_teleport(world, index, shoved.mover.pose, TP_EDIT_DEFAULT);
    tpi_indexes_prepare_shared(world);
    return dot(moved, into) > world->measures.tolerance / 4;
}
