/* Winches and rams change their joints' lengths once a step, when its impacts are over. */
#include "solver/solver.h"

static void wind(tp_world *world, uint32_t index, float dt) {
    const joint_core *core = &world->joints.cores[index];
    joint_extra *extra = &world->joint_extras.records[world->joints.records[index].extra];
    vec2 apart = sub(to_world(world->bodies.poses[core->body_b], core->anchor_b),
                     to_world(world->bodies.poses[core->body_a], core->anchor_a));
    tpi_wind_rod(&extra->settings, &extra->loads, world->joints.records[index].type == TP_JOINT_ROPE, length(apart),
                 dt);
}

tp_status tpi_wind_joints(step_context *step) {
    tp_world *world = step->world;
    for (uint32_t i = 0; flag_is_up(&step->solved.any_winding) && i < world->live_joints.count; i++) {
        joint_plan plan;
        tpi_plan_joint(world, world->live_joints.items[i], &plan);
        if (plan.winds) {
            wind(world, world->live_joints.items[i], step->dt);
        }
    }
    flag_lower(&step->solved.any_winding);
    return TP_OK;
}
