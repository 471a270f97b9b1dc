/* What passes between a character and its ground: the ride, and its weight. */
#include "character/controller.h"

uint32_t tpi_ridden_piece(const tp_world *world, uint32_t index) {
    uint32_t ground = find_piece(world, extra_of(world, index)->ground_state.ground);
    return ground != NONE && set_of_body(world, world->pieces.records[ground].body) != SET_DISABLED ? ground : NONE;
}

/* The rider's piece that is nearest to the ground. Its `piece` is NONE if the ground has gone from under it. */
static mover_hit find_foot(const tp_world *world, const ride *taken, posed_hull ground) {
    mover_hit foot = {NONE, .met.gap = world->settings.skin + world->measures.margin};
    FOR_EACH_PIECE (each, world, taken->rider) {
        clearance met = tpi_clearance_between(ground, (posed_hull){hull_of_piece(world, each), taken->start});
        if (met.gap < foot.met.gap && shape_of_piece(world, each)->sensor == TP_SENSOR_OFF) {
            foot = (mover_hit){taken->ground, each, .met = met};
        }
    }
    return foot;
}

/* A static body's velocity and a shape's surface speed both make a belt. */
static float belt_speed(const tp_world *world, uint32_t ground, vec2 point, vec2 clockwise) {
    uint32_t owner = world->pieces.records[ground].body;
    vec2 arm = sub(point, world->bodies.poses[owner].position);
    vec2 surface = add_scaled(velocity_of(world, owner), left_of(arm), world->bodies.velocities[owner].spin);
    float speed = tpi_piece_material(world, ground).surface_speed;
    speed += type_of(world, owner) == TP_STATIC ? dot(surface, clockwise) : 0;
    return clampf(speed, -world->settings.max_speed, world->settings.max_speed);
}

static bool is_belt(const tp_world *world, uint32_t ground) {
    uint32_t owner = world->pieces.records[ground].body;
    bool driven = !is_zero(velocity_of(world, owner)) || world->bodies.velocities[owner].spin != 0;
    return tpi_piece_material(world, ground).surface_speed != 0 || (driven && type_of(world, owner) == TP_STATIC);
}

vec2 tpi_ground_velocity(const tp_world *world, uint32_t ground, vec2 point, vec2 normal) {
    uint32_t owner = body_of_piece(world, ground);
    vec2 clockwise = negate(left_of(normal));
    vec2 belt = mul(clockwise, belt_speed(world, ground, point, clockwise));
    if (!is_active(set_of_body(world, owner))) {
        return belt;
    }
    body_velocity own = tpi_step_velocity(world, owner);
    tpi_body_settle_mass(world, owner);
    vec2 velocity = add_scaled((vec2){own.x, own.y}, left_of(sub(point, center_of(world, owner))), own.spin);
    return add(velocity, belt);
}

/* Only static shapes end a ride. Other bodies are moving too, and a shove or the solver parts those. */
static vec2 carried_until_blocked(tp_world *world, const ride *taken, vec2 shift) {
    tpi_indexes_prepare(world, IN_STATIC);
    controller carried = tpi_controller_as_last_moved(world, taken->rider);
    carried.mover.pose = taken->start;
    carried.mover.indexes = IN_STATIC;
    carried.character.step_height = carried.character.snap = 0;
    tpi_slide(&carried, shift);
    return carried.mover.pose.position;
}

vec2 tpi_ride_end(tp_world *world, const ride *taken) {
    if (same_pose(taken->from, taken->to) && is_zero(taken->stride) && !is_belt(world, taken->ground)) {
        return taken->start.position;
    }
    posed_hull ground = {hull_of_piece(world, taken->ground), taken->from};
    mover_hit foot = find_foot(world, taken, ground);
    if (foot.piece == NONE && !is_zero(taken->stride)) { /* a character may have walked out from under it */
        ground.pose.position =
            sub(ground.pose.position, extra_of(world, body_of_piece(world, taken->ground))->motion.stride);
        foot = find_foot(world, taken, ground);
    }
    if (foot.piece == NONE) {
        return taken->start.position;
    }
    posed_hull own = {hull_of_piece(world, foot.own_piece), taken->start};
    vec2 point = tpi_touching_point(ground, own, world->measures.tolerance);
    vec2 arm = to_local(taken->from, point);
    vec2 swing = sub(rotate(taken->to.rotation, arm), rotate(taken->from.rotation, arm));
    vec2 clockwise = negate(left_of(foot.met.normal));
    vec2 shift =
        add_scaled(add(sub(taken->to.position, taken->from.position), swing), clockwise,
                   belt_speed(world, taken->ground, point, clockwise) * taken->dt + dot(taken->stride, clockwise));
    if (taken->is_guess) {
        shift = add_scaled(shift, foot.met.normal, maxf(-dot(shift, foot.met.normal), 0));
    }
    return length(shift) < LARGEST_LENGTH ? carried_until_blocked(world, taken, shift) : taken->start.position;
}

/* The character at the foot of the pile that this one stands in. */
static uint32_t lowest_in_pile(const tp_world *world, uint32_t index) {
    for (uint32_t i = 0; i < TALLEST_PILE; i++) {
        uint32_t under = body_of_piece(world, tpi_ridden_piece(world, index));
        index = is_character(world, under) ? under : index;
    }
    return index;
}

/* A weight that the ground was bearing when it fell asleep is in balance, and leaves it asleep. */
static void press_weight(tp_world *world, uint32_t index, float weight) {
    uint32_t lowest = lowest_in_pile(world, index);
    ride standing = {lowest, tpi_ridden_piece(world, lowest), world->bodies.poses[lowest]};
    uint32_t under = body_of_piece(world, standing.ground);
    if (weight != extra_of(world, index)->motion.borne_weight) {
        tpi_wake_island(world, under);
        edit_motion(world, index)->borne_weight = weight;
    }
    if (set_of_body(world, under) != SET_AWAKE) {
        return;
    }
    posed_hull ground = posed_piece(world, standing.ground);
    mover_hit foot = find_foot(world, &standing, ground);
    if (foot.piece != NONE) {
        vec2 point = tpi_touching_point(ground, posed_piece(world, foot.own_piece), world->measures.tolerance);
        vec2 force = mul(world->measures.up, -weight);
        tpi_body_add_load(world, under, force, cross(sub(point, center_of(world, under)), force));
    }
}

tp_status tpi_press_weights(step_context *step) {
    tp_world *world = step->world;
    for (uint32_t i = 0; step->dt > 0 && i < world->kinematic.count; i++) {
        const body_extra *extra = extra_of(world, world->kinematic.items[i]);
        if (extra->character.weight > 0 || extra->motion.borne_weight != 0) {
            press_weight(world, world->kinematic.items[i], extra->character.weight);
            flag_raise(&world->dirty.forecasts);
        }
    }
    return TP_OK;
}
