/* Puts an island to sleep once all of its bodies have been still for long enough. */
#include "island/schedule.h"

#include "world/world.h"

static bool is_ready_to_sleep(const step_context *step, const island *of) {
    const tp_world *world = step->world;
    for (uint32_t slot = of->first_slot; slot < of->first_slot + of->body_count; slot++) {
        uint32_t body = step->schedule->solve.bodies.items[slot];
        float still_time = world->bodies.velocities[body].sleep_time;
        if (still_time < world->settings.sleep_time || still_time == 0 || (flags_of(world, body) & BODY_SLEEPLESS)) {
            return false;
        }
    }
    return true;
}

static tp_status list_ready_islands(step_context *step) {
    step->schedule->rows.count = 0;
    for (uint32_t i = 1; i < step->schedule->islands.count; i++) {
        if (is_ready_to_sleep(step, &step->schedule->islands.items[i])) {
            TP_TRY(array_append(&step->world->memory, &step->schedule->rows, i));
        }
    }
    return TP_OK;
}

static bool is_moving_kinematic(const tp_world *world, uint32_t body) {
    return type_of(world, body) == TP_KINEMATIC && !is_motionless(world->bodies.moves[body]);
}

static void restart_timer(tp_world *world, uint32_t body) {
    if (set_of_body(world, body) == SET_AWAKE) {
        world->bodies.velocities[body].sleep_time = 0;
    }
}

/* A winch that is not at its bound is taking up or paying out rope, whether or not its load moves. */
static bool is_winch_running(const joint_extra *of) {
    const joint_settings *settings = &of->settings;
    tp_limits range = settings->limits.enabled ? settings->limits : (tp_limits){.upper = FAR};
    float tension = -(settings->spring.enabled ? of->loads.spring : of->loads.motor);
    return settings->motor.speed > 0
               ? settings->length < range.upper
               : settings->length > maxf(range.lower, 0) && tension < 0.999f * settings->motor.max_force;
}

/* It is moving its joint at over half of its speed, however slow that is. */
static bool is_motor_running(const tp_world *world, uint32_t joint) {
    const joint_extra *extra = &world->joint_extras.records[world->joints.records[joint].extra];
    const joint_settings *settings = &extra->settings;
    if ((!settings->motor.enabled || settings->motor.speed == 0) && settings->spin == 0 &&
        is_zero(settings->velocity)) {
        return false;
    }
    const joint_core *core = &world->joints.cores[joint];
    joint_plan plan;
    tpi_plan_joint(world, joint, &plan);
    if (plan.winds && plan.only_pulls) {
        return is_winch_running(extra);
    }
    tp_pose a = world->bodies.poses[core->body_a], b = world->bodies.poses[core->body_b];
    vec2 apart = sub(to_world(b, core->anchor_b), to_world(a, core->anchor_a));
    vec2 axis = plan.frame == FRAME_BETWEEN_ANCHORS ? unit_or(apart, apart) : rotate(a.rotation, plan.axis);
    vec2 velocity = sub(velocity_of(world, core->body_b), velocity_of(world, core->body_a));
    float speed = plan.driven == AXIS_TURN
                      ? world->bodies.velocities[core->body_b].spin - world->bodies.velocities[core->body_a].spin
                      : dot(axis, velocity);
    return (plan.motor.enabled && speed * plan.motor.speed > 0.5f * square(plan.motor.speed)) ||
           dot(velocity, rotate(a.rotation, plan.velocity)) > 0.5f * dot(plan.velocity, plan.velocity);
}

static bool has_running_motor(const step_context *step, const island *of) {
    const tp_world *world = step->world;
    for (uint32_t slot = of->first_slot; of->joint_count > 0 && slot < of->first_slot + of->body_count; slot++) {
        FOR_EACH_JOINT_NODE (node, world, step->schedule->solve.bodies.items[slot]) {
            if (world->joints.records[node / 2].place != 0 && is_motor_running(world, node / 2)) {
                return true;
            }
        }
    }
    return false;
}

static void keep_motors_awake(step_context *step) {
    for (uint32_t i = 0; i < step->schedule->rows.count; i++) {
        const island *each = &step->schedule->islands.items[step->schedule->rows.items[i]];
        if (has_running_motor(step, each)) {
            for (uint32_t slot = each->first_slot; slot < each->first_slot + each->body_count; slot++) {
                restart_timer(step->world, step->schedule->solve.bodies.items[slot]);
            }
        }
    }
}

/* However slowly a kinematic body moves, it would at once wake what it touches or is joined to. */
static void keep_riders_awake(tp_world *world) {
    bool any_moves = false;
    for (uint32_t i = 0; i < world->kinematic.count; i++) {
        uint32_t body = world->kinematic.items[i];
        if (is_moving_kinematic(world, body)) {
            any_moves = true;
            FOR_EACH_TIE (node, world, body) {
                restart_timer(world, across_joint(world, node));
            }
        }
    }
    for (uint32_t i = 0; any_moves && i < world->pairs.count; i++) {
        const pair_link *link = &world->pairs.links[i];
        if ((link->flags & (PAIR_SOLVED | PAIR_MODIFIABLE)) == (PAIR_SOLVED | PAIR_MODIFIABLE) &&
            (is_moving_kinematic(world, link->body_a) || is_moving_kinematic(world, link->body_b))) {
            restart_timer(world, link->body_a);
            restart_timer(world, link->body_b);
        }
    }
}

static tp_status sleep_island(step_context *step, const island *whole) {
    tp_world *world = step->world;
    TP_TRY(array_reserve_more(&world->memory, &world->events.sleeps, whole->body_count));
    for (uint32_t slot = whole->first_slot; slot < whole->first_slot + whole->body_count; slot++) {
        uint32_t body = step->schedule->solve.bodies.items[slot];
        tpi_put_to_sleep(world, body);
        array_push(&world->events.sleeps, (tp_body_event){body_handle(world, body), world->bodies.tags[body]});
    }
    return TP_OK;
}

tp_status tpi_sleep_islands(step_context *step) {
    if (!step->world->settings.sleep || !flag_is_up(&step->solved.any_sleepy)) {
        return TP_OK;
    }
    TP_TRY(list_ready_islands(step));
    if (step->schedule->rows.count > 0) {
        keep_riders_awake(step->world);
        keep_motors_awake(step);
    }
    for (uint32_t i = 0; i < step->schedule->rows.count; i++) {
        const island *each = &step->schedule->islands.items[step->schedule->rows.items[i]];
        TP_TRY(is_ready_to_sleep(step, each) ? sleep_island(step, each) : TP_OK);
    }
    return TP_OK;
}
