/* The events of bodies and joints: moves and breaks. */
#include "event/event.h"

#include "edit/edit.h"

static tp_move_event move_event(const tp_world *world, uint32_t body) {
    return (tp_move_event){body_handle(world, body), world->bodies.tags[body], world->bodies.poses[body]};
}

static void report_awake(void *context, task part) {
    tp_world *world = ((step_context *)context)->world;
    for (uint32_t i = part.first; i < part.end; i++) {
        world->events.moves.items[i] = move_event(world, world->awake.items[i]);
    }
}

tp_status tpi_report_moves(step_context *step) {
    tp_world *world = step->world;
    if (!step->moved) {
        return TP_OK;
    }
    TP_TRY(array_reserve(&world->memory, &world->events.moves, world->awake.count + world->kinematic.count));
    for_each(step, world->awake.count, 2 * BODIES_PER_TASK, report_awake);
    world->events.moves.count = world->awake.count;
    for (uint32_t i = 0; i < world->kinematic.count; i++) {
        uint32_t body = world->kinematic.items[i];
        if (!is_motionless(world->bodies.moves[body])) {
            array_push(&world->events.moves, move_event(world, body));
        }
    }
    tally(step, 0, TP_COUNTER_MOVING_BODIES, world->events.moves.count);
    return TP_OK;
}

static bool is_overloaded(const joint_extra *of) {
    return (of->settings.break_force > 0 && length(of->loads.force) > of->settings.break_force) ||
           (of->settings.break_torque > 0 && fabsf(of->loads.torque) > of->settings.break_torque);
}

tp_status tpi_break_joints(step_context *step) {
    tp_world *world = step->world;
    for (uint32_t i = step->moved && world->breakable_count > 0 ? world->live_joints.count : 0; i-- > 0;) {
        uint32_t joint = world->live_joints.items[i];
        const joint_core *core = &world->joints.cores[joint];
        const joint_extra *extra = &world->joint_extras.records[world->joints.records[joint].extra];
        if (is_overloaded(extra)) {
            tp_joint_break broken = {joint_handle(world, joint),       body_handle(world, core->body_a),
                                     body_handle(world, core->body_b), world->joints.records[joint].tag,
                                     length(extra->loads.force),       extra->loads.torque};
            TP_TRY(array_append(&world->memory, &world->events.joint_breaks, broken));
            tpi_joint_sever(world, joint);
            i = min_u32(i, world->live_joints.count); /* its gears have gone too */
        }
    }
    return TP_OK;
}
