/* Finishes what edits leave for the step: waking through joints, updating bodies' extents, and waking dormant pairs. */
#include "collide/scratch.h"

#include "world/world.h"

static void wake_if_asleep(tp_world *world, uint32_t body) {
    if (set_of_body(world, body) == SET_ASLEEP) {
        tpi_wake_island(world, body);
    }
}

static void wake_through_joints(tp_world *world) {
    for (uint32_t i = 0; flag_is_up(&world->dirty.joints) && i < world->live_joints.count; i++) {
        const joint_core *core = &world->joints.cores[world->live_joints.items[i]];
        wake_if_asleep(world, core->body_a);
        wake_if_asleep(world, core->body_b);
    }
    for (uint32_t i = 0; i < world->kinematic.count; i++) {
        uint32_t body = world->kinematic.items[i];
        if ((flags_of(world, body) & BODY_JOINTED) && tpi_kinematic_is_moving(world, body)) {
            FOR_EACH_TIE (node, world, body) {
                wake_if_asleep(world, across_joint(world, node));
            }
        }
    }
}

tp_status tpi_apply_edits(step_context *step) {
    tp_world *world = step->world;
    if (!step->moved) {
        wake_through_joints(world);
    }
    for (uint32_t i = 0; i < world->refreshed.count; i++) {
        uint32_t body = world->pieces.records[world->refreshed.items[i]].body;
        TP_TRY(tpi_pairs_wake(world, body));
        if (flags_of(world, body) & BODY_RESHAPED) {
            tpi_body_update_extents(world, body);
            expire_bounds(world, body);
        }
    }
    return TP_OK;
}
