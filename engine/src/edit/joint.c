/* Creating, destroying and redeclaring joints. Each single setter is a redeclaration of one field. */
#include "edit/edit.h"
#include "query/query.h"

tp_joint_def tpi_default_joint_def(tp_joint_type type) {
    tp_joint_def def = {.type = type, .axis = {1, 0}, .length = -1, .max_force = FLT_MAX};
    if (type >= 0 && type < TP_JOINT_TYPE_COUNT && tpi_joint_type_of(type)->set_defaults != NULL) {
        tpi_joint_type_of(type)->set_defaults(&def);
    }
    return def;
}

static tp_status find_ends(const tp_world *world, const tp_joint_def *def, joint_core *core) {
    RESOLVE(body, b, world, def->b)
    core->body_a = WORLD_BODY;
    core->body_b = b;
    if (def->a.bits != 0 && !tpi_joint_type_of(def->type)->ignores_a) {
        RESOLVE(body, a, world, def->a)
        TP_REQUIRE(a != b, "a and b must be different bodies, but the joint joins 0x%llx to itself",
                   (unsigned long long)def->a.bits);
        core->body_a = a;
    }
    return TP_OK;
}

static tp_status draft_joint(const tp_world *world, const tp_joint_def *def, const joint_core *ends,
                             joint_draft *draft) {
    tp_pose a = world->bodies.poses[ends->body_a];
    tp_pose b = world->bodies.poses[ends->body_b];
    *draft = (joint_draft){
        .def = def,
        .pose_a = a,
        .pose_b = b,
        .anchor_a = def->use_anchor ? to_local(a, def->anchor) : def->anchor_a,
        .anchor_b = def->use_anchor ? to_local(b, def->anchor) : def->anchor_b,
        .settings = {def->axis, def->groove[1], def->length, def->max_force, def->break_force, def->break_torque,
                     def->limits, def->motor, .spring = def->spring},
    };
    const joint_type *type = tpi_joint_type_of(def->type);
    return type->complete != NULL ? type->complete(draft) : TP_OK;
}

static void wake_ends(tp_world *world, uint32_t a, uint32_t b) {
    tpi_wake_island(world, a);
    tpi_wake_island(world, b);
}

tp_status tpi_joint_create(tp_world *world, const tp_joint_def *def, tp_joint *out) {
    joint_core core = {0};
    joint_draft draft;
    TP_TRY(tpi_check_joint_def(def));
    TP_TRY(find_ends(world, def, &core));
    TP_TRY(draft_joint(world, def, &core, &draft));
    TP_TRY(tpi_joints_reserve(world));

    wake_ends(world, core.body_a, core.body_b);
    core.anchor_a = draft.anchor_a;
    core.anchor_b = draft.anchor_b;
    core.reference = rotation_between(draft.pose_a.rotation, draft.pose_b.rotation);
    uint32_t index = tpi_joints_insert(
        world, (joint_record){.tag = def->tag, .type = (uint8_t)def->type, .collide = def->collide}, core);
    tpi_joint_set_settings(world, index, &draft.settings);
    if (out != NULL) {
        *out = joint_handle(world, index);
    }
    return TP_OK;
}

void tpi_joint_sever(tp_world *world, uint32_t index) {
    wake_ends(world, world->joints.cores[index].body_a, world->joints.cores[index].body_b);
    tpi_joints_remove(world, index);
}

tp_status tpi_joint_destroy(tp_world *world, tp_joint handle) {
    uint32_t index = find_joint(world, handle);
    if (index == NONE) {
        return tpi_excuse_handle(world, "joint", handle.bits);
    }
    tpi_joint_sever(world, index);
    return TP_OK;
}

static bool same_spring(const tp_spring *a, const tp_spring *b) {
    return a->enabled == b->enabled && a->hertz == b->hertz && a->damping_ratio == b->damping_ratio &&
           a->stiffness == b->stiffness && a->damping == b->damping && a->target == b->target;
}

static bool same_settings(const joint_settings *a, const joint_settings *b) {
    return same_vector(a->direction, b->direction) && a->length == b->length && a->max_force == b->max_force &&
           a->break_force == b->break_force && a->break_torque == b->break_torque &&
           a->limits.enabled == b->limits.enabled && a->limits.lower == b->limits.lower &&
           a->limits.upper == b->limits.upper && a->motor.enabled == b->motor.enabled &&
           a->motor.speed == b->motor.speed && a->motor.max_force == b->motor.max_force &&
           same_spring(&a->spring, &b->spring);
}

tp_status tpi_joint_redeclare(tp_world *world, tp_joint handle, const tp_joint_def *def, tp_edit_flags flags) {
    RESOLVE(joint, index, world, handle)
    joint_core ends = {0};
    joint_draft draft;
    joint_core old = world->joints.cores[index];
    TP_TRY(tpi_check_joint_def(def));
    TP_TRY(tpi_check_edit_flags(flags));
    TP_REQUIRE(def->type == world->joints.records[index].type, "type must stay %d, got %d",
               world->joints.records[index].type, def->type);
    TP_TRY(find_ends(world, def, &ends));
    TP_REQUIRE(ends.body_a == old.body_a && ends.body_b == old.body_b, "a and b must stay the joint's own bodies");
    TP_TRY(draft_joint(world, def, &ends, &draft));
    TP_TRY(tpi_joints_reserve(world));

    bool collides_anew = def->collide != world->joints.records[index].collide;
    draft.settings.rest = settings_of_joint(world, index)->rest;
    if (may_wake(flags) &&
        (collides_anew || !same_vector(draft.anchor_a, old.anchor_a) || !same_vector(draft.anchor_b, old.anchor_b) ||
         !same_settings(&draft.settings, settings_of_joint(world, index)))) {
        wake_ends(world, old.body_a, old.body_b);
    }
    joint_record *record = edit_joint(world, index);
    record->tag = def->tag;
    record->collide = def->collide;
    world->joints.cores[index].anchor_a = draft.anchor_a;
    world->joints.cores[index].anchor_b = draft.anchor_b;
    tpi_joint_set_settings(world, index, &draft.settings);
    if (collides_anew) {
        tpi_joint_refresh_pairs(world, index);
    }
    return TP_OK;
}

tp_status tpi_joint_set_motor(tp_world *world, tp_joint handle, float speed, float max_force) {
    RESOLVE(joint, index, world, handle)
    tp_joint_def def = tpi_joint_def_of(world, index);
    def.motor = (tp_motor){.speed = speed, .max_force = max_force, .enabled = true};
    return tpi_joint_redeclare(world, handle, &def, TP_EDIT_DEFAULT);
}

tp_status tpi_joint_set_target(tp_world *world, tp_joint handle, vec2 target) {
    RESOLVE(joint, index, world, handle)
    tp_joint_def def = tpi_joint_def_of(world, index);
    TP_REQUIRE(def.type == TP_JOINT_TARGET, "only a target joint has a target, got type %d", def.type);
    def.target = target;
    return tpi_joint_redeclare(world, handle, &def, TP_EDIT_DEFAULT);
}
