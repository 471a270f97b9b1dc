/* Gears and pulleys: which bodies they tie, and where their legs stand. */
#include "world/world.h"

static const joint_core *coupled_core(const tp_world *world, uint32_t gear, uint32_t side) {
    return &world->joints.cores[settings_of_joint(world, gear)->couples[side]];
}

static void set_membership(tp_world *world, uint32_t index, void (*change)(list, uint32_t)) {
    for (uint32_t side = 0; side < LEG_COUNT; side++) {
        uint32_t extra = world->joints.records[settings_of_joint(world, index)->couples[side]].extra;
        uint32_t *first = &world->joint_extras.records[extra].first_gear;
        table_touch(&world->joint_extras.table, extra);
        change((list){&world->joints.table, (list_node *)world->joints.nodes, 2, first}, 2 * index + side);
    }
}

void tpi_gear_link(tp_world *world, uint32_t index) {
    set_membership(world, index, list_append);
}

void tpi_gear_unlink(tp_world *world, uint32_t index) {
    set_membership(world, index, list_remove);
}

uint32_t tpi_gear_end(const tp_world *world, uint32_t index, uint32_t side) {
    const joint_core *core = coupled_core(world, index, side);
    bool only_a_moves = type_of(world, core->body_a) == TP_DYNAMIC && type_of(world, core->body_b) != TP_DYNAMIC;
    return only_a_moves ? core->body_a : core->body_b;
}

void tpi_coupling_bodies(const tp_world *world, uint32_t index, uint32_t bodies[COUPLING_ENDS]) {
    const joint_core *own = &world->joints.cores[index];
    bool is_gear = world->joints.records[index].type == TP_JOINT_GEAR;
    for (uint32_t side = 0; side < LEG_COUNT; side++, bodies += 2) {
        bodies[0] = is_gear ? coupled_core(world, index, side)->body_a : WORLD_BODY;
        bodies[1] = is_gear ? coupled_core(world, index, side)->body_b : side == 0 ? own->body_a : own->body_b;
    }
}

/* With what rounding has kept out of the poses. */
static coupled_leg leg_between(const tp_world *world, const uint32_t bodies[2], vec2 anchor_a, vec2 anchor_b) {
    tp_pose a = world->bodies.poses[bodies[0]], b = world->bodies.poses[bodies[1]];
    vec2 apart = add(sub(sub(b.position, a.position), rotate(a.rotation, anchor_a)), rotate(b.rotation, anchor_b));
    vec2 carried = sub(world->bodies.carries[bodies[1]].position, world->bodies.carries[bodies[0]].position);
    return (coupled_leg){.arm_a = rotate(a.rotation, sub(anchor_a, local_center_of(world, bodies[0]))),
                         .arm_b = rotate(b.rotation, sub(anchor_b, local_center_of(world, bodies[1]))),
                         .apart = add(apart, carried)};
}

/* Its travel is from no reference, and within one turn. */
static coupled_leg leg_of_joint(const tp_world *world, uint32_t index) {
    const joint_core *core = &world->joints.cores[index];
    tp_rotation a = world->bodies.poses[core->body_a].rotation, b = world->bodies.poses[core->body_b].rotation;
    if (world->joints.records[index].type == TP_JOINT_HINGE) {
        return (coupled_leg){LEG_TURNS, .travel = tpi_angle_of(rotation_between(a, b))};
    }
    coupled_leg made = leg_between(world, (uint32_t[]){core->body_a, core->body_b}, core->anchor_a, core->anchor_b);
    made.kind = LEG_SLIDES;
    made.axis = rotate(a, settings_of_joint(world, index)->direction);
    made.travel = dot(made.axis, made.apart);
    return made;
}

void tpi_gear_restart(tp_world *world, uint32_t index) {
    joint_settings *settings = tpi_joint_edit_settings(world, index);
    for (uint32_t side = 0; side < LEG_COUNT; side++) {
        settings->origins[side] = leg_of_joint(world, settings->couples[side]).travel;
        world->joint_extras.records[world->joints.records[index].extra].travels[side] = 0;
    }
}

/* The sum is in doubles, so a gear is as exact after a million turns as after one. */
static void measure_gear(const tp_world *world, const joint_extra *gear, coupling *into) {
    const double whole_turn = 6.283185307179586;
    double sum = 0;
    for (uint32_t side = 0; side < LEG_COUNT; side++) {
        coupled_leg *each = &into->legs[side];
        *each = leg_of_joint(world, gear->settings.couples[side]);
        double travel = (double)each->travel - gear->settings.origins[side];
        if (each->kind == LEG_TURNS) {
            travel += whole_turn * floor((gear->travels[side] - travel) / whole_turn + 0.5);
        }
        each->travel = (float)travel;
        each->factor = side == 0 ? -gear->settings.ratio : 1;
        sum += each->factor * travel;
    }
    into->value = (float)sum;
}

static void measure_pulley(const tp_world *world, const joint_core *core, const joint_settings *settings,
                           coupling *into) {
    coupled_leg *a = &into->legs[0], *b = &into->legs[1];
    *a = leg_between(world, &into->bodies[0], settings->ground_a, core->anchor_a);
    *b = leg_between(world, &into->bodies[2], settings->groove_end, core->anchor_b);
    a->kind = b->kind = LEG_REACHES;
    a->travel = length(a->apart), b->travel = length(b->apart);
    a->factor = 1 / settings->ratio, b->factor = 1;
    into->value = b->travel + (a->travel - settings->length) / settings->ratio;
}

coupling tpi_coupling_of(const tp_world *world, uint32_t index) {
    const joint_extra *extra = &world->joint_extras.records[world->joints.records[index].extra];
    coupling made;
    tpi_coupling_bodies(world, index, made.bodies);
    if (world->joints.records[index].type == TP_JOINT_GEAR) {
        measure_gear(world, extra, &made);
    } else {
        measure_pulley(world, &world->joints.cores[index], &extra->settings, &made);
    }
    return made;
}

void tpi_joint_unturn(tp_world *world, uint32_t node, float turn) {
    float change = node % 2 == 0 ? turn : -turn;
    if (world->joints.records[node / 2].place == 0) {
        return;
    }
    world->joints.cores[node / 2].angle += change;
    for (uint32_t gear = next_tie(world, node, node); gear != NONE; gear = next_tie(world, node, gear)) {
        if (world->joints.records[gear / 2].place != 0) {
            world->joint_extras.records[world->joints.records[gear / 2].extra].travels[gear % 2] += change;
        }
    }
}

void tpi_keep_travels(tp_world *world, uint32_t index, const coupling *moved) {
    for (uint32_t side = 0; side < LEG_COUNT; side++) {
        world->joint_extras.records[world->joints.records[index].extra].travels[side] = moved->legs[side].travel;
    }
}
