#include "solver/slots.h"

#include "world/world.h"

static void forget_loads(tp_world *world, uint32_t joint) {
    joint_core *core = &world->joints.cores[joint];
    core->forces[0] = core->forces[1] = core->forces[2] = core->angle = 0;
    world->joints.springs[joint] = (joint_spring){0};
    world->joint_extras.records[world->joints.records[joint].extra].loads = (joint_loads){0};
}

/* Disables a body whose state is not finite, and leaves it fit to be enabled again, at rest where it last was. */
static tp_status quarantine(tp_world *world, uint32_t body) {
    body_table *bodies = &world->bodies;
    bodies->velocities[body] = (body_velocity){0};
    bodies->loads[body] = (body_load){.gravity_scale = bodies->loads[body].gravity_scale};
    bodies->carries[body] = (body_carry){0};
    FOR_EACH_JOINT_NODE (node, world, body) {
        forget_loads(world, node / 2);
    }
    tpi_body_set_flags(world, body, flags_of(world, body) | BODY_DISABLED);
    return array_append(&world->memory, &world->events.quarantines,
                        (tp_body_event){body_handle(world, body), bodies->tags[body]});
}

/* Every such body is disabled, even if there is no memory to report it. */
tp_status tpi_quarantine_bodies(step_context *step) {
    const solve_result *solved = &step->solved;
    tp_status worst = TP_OK;
    FOR_EACH_MARKED (slot, &solved->non_finite, 0, step->moved ? solved->bodies->count : 0) {
        tp_status status = quarantine(step->world, solved->bodies->items[slot]);
        worst = status != TP_OK ? status : worst;
    }
    return worst;
}
