/* Shifting the origin. Contacts are kept against their bodies' centres, so only poses, boxes and joints hold places. */
#include "edit/edit.h"

/* What rounding keeps out of a moving body's position is carried, as it is by a step. */
static void shift_body(tp_world *world, uint32_t index, vec2 origin) {
    body_table *bodies = &world->bodies;
    vec2 before = bodies->poses[index].position;
    vec2 after = sub(before, origin);
    table_touch(&bodies->table, index);
    bodies->poses[index].position = after;
    bodies->last_poses[index].position = sub(bodies->last_poses[index].position, origin);
    if (type_of(world, index) == TP_DYNAMIC) {
        vec2 lost = {(float)((double)before.x - origin.x - after.x), (float)((double)before.y - origin.y - after.y)};
        bodies->carries[index].position = add(bodies->carries[index].position, lost);
    }
    if (flags_of(world, index) & BODY_TARGETED) {
        edit_extra(world, index)->target.position = sub(extra_of(world, index)->target.position, origin);
    }
    FOR_EACH_PIECE (each, world, index) {
        tpi_piece_refit(world, each); /* shifted boxes could round into an overlap that no pair knows of */
    }
    tpi_teleports_add(world, index);
}

static void shift_joint(tp_world *world, uint32_t index, vec2 origin) {
    joint_core *core = &world->joints.cores[index];
    tp_joint_type type = edit_joint(world, index)->type;
    bool is_to_world = core->body_a == WORLD_BODY;
    if (is_to_world) {
        core->anchor_a = sub(core->anchor_a, origin);
    }
    if (type == TP_JOINT_PULLEY || (type == TP_JOINT_GROOVE && is_to_world)) {
        joint_settings *settings = tpi_joint_edit_settings(world, index);
        settings->ground_a = type == TP_JOINT_PULLEY ? sub(settings->ground_a, origin) : settings->ground_a;
        settings->groove_end = sub(settings->groove_end, origin);
    }
}

/* A def holds these, so a save could not be loaded with one out of range. */
static tp_status check_far_ends(const tp_world *world, vec2 origin) {
    FOR_EACH_ROW (index, &world->joints) {
        tp_joint_type type = world->joints.records[index].type;
        if (type == TP_JOINT_PULLEY || type == TP_JOINT_GROOVE) {
            TP_TRY(tpi_check_length("a shifted groove", sub(settings_of_joint(world, index)->groove_end, origin)));
        }
    }
    return TP_OK;
}

tp_status tpi_world_shift_origin(tp_world *world, vec2 origin) {
    TP_TRY(tpi_check_length("origin", origin));
    if (is_zero(origin)) {
        return TP_OK;
    }
    TP_TRY(check_far_ends(world, origin));
    TP_TRY(tpi_teleports_reserve(world, (size_t)world->bodies.table.head.alive + world->queue.commands.count));
    FOR_EACH_ROW (index, &world->bodies) {
        shift_body(world, index, origin);
    }
    FOR_EACH_ROW (index, &world->joints) {
        shift_joint(world, index, origin);
    }
    return TP_OK;
}
