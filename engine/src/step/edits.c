/* Finishes what edits leave for the step: waking through joints, measuring bodies, and rousing dormant pairs. */
#include "step/workspace.h"

#include "world/sleep.h"

static void wake_if_asleep(tp_world *world, uint32_t body) {
    if (body_home(world, body) == HOME_ASLEEP) {
        wake_island(world, body);
    }
}

static void wake_through_joints(tp_world *world) {
    for (uint32_t i = 0; flag_is_up(&world->chores.joints) && i < world->live_joints.count; i++) {
        const joint_core *core = &world->joints.cores[world->live_joints.items[i]];
        wake_if_asleep(world, core->body_a);
        wake_if_asleep(world, core->body_b);
    }
    for (uint32_t i = 0; i < world->kinematic.count; i++) {
        uint32_t body = world->kinematic.items[i];
        if ((flags_of(world, body) & BODY_JOINTED) && kinematic_is_moving(world, body)) {
            FOR_EACH_JOINT_NODE (node, world, body) {
                wake_if_asleep(world, across_joint(world, node));
            }
        }
    }
}

tp_status apply_edits(workspace *ws) {
    tp_world *world = ws->world;
    if (!ws->moved) {
        wake_through_joints(world);
    }
    for (uint32_t i = 0; i < world->refreshed.count; i++) {
        uint32_t body = world->pieces.records[world->refreshed.items[i]].body;
        TP_TRY(pairs_rouse(world, body));
        if (flags_of(world, body) & BODY_RESHAPED) {
            body_measure(world, body);
            world->bodies.statuses[body].slack = -1;
        }
    }
    return TP_OK;
}
