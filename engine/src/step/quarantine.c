#include "step/workspace.h"

#include "world/handles.h"

static void forget_loads(tp_world *world, uint32_t joint) {
    joint_core *core = &world->joints.cores[joint];
    core->forces[0] = core->forces[1] = core->forces[2] = core->angle = 0;
    world->joint_extras.records[world->joints.records[joint].extra].loads = (joint_loads){0};
}

/* Disables a body whose state is not finite, and leaves it fit to be enabled again, at rest where it last was. */
tp_status quarantine(tp_world *world, uint32_t body) {
    body_table *bodies = &world->bodies;
    bodies->velocities[body] = (quad){0};
    bodies->loads[body] = (quad){.w = bodies->loads[body].w};
    bodies->held_inertias[body] = 0;
    FOR_EACH_JOINT_NODE (node, world, body) {
        forget_loads(world, node / 2);
    }
    body_set_flags(world, body, flags_of(world, body) | BODY_DISABLED);
    return array_append(&world->memory, &world->events.quarantines,
                        (tp_body_event){body_handle(world, body), bodies->tags[body]});
}
