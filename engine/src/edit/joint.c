/* Creating, destroying and redeclaring joints. */
#include "edit/edit.h"

#include <string.h>

static tp_status check_couples(const tp_world *world, const tp_joint_def *def, joint_core *ends) {
    uint32_t *bodies[] = {&ends->body_a, &ends->body_b};
    for (uint32_t side = 0; side < LEG_COUNT; side++) {
        RESOLVE(joint, index, world, def->couples[side])
        tp_joint_type type = world->joints.records[index].type;
        TP_REQUIRE(type == TP_JOINT_HINGE || type == TP_JOINT_SLIDER,
                   "couples[%u] must be a hinge or a slider, got a %s joint", side, tpi_joint_type_of(type)->name);
        *bodies[side] = world->joints.cores[index].body_b;
    }
    TP_REQUIRE(def->couples[0].bits != def->couples[1].bits, "couples must be two different joints");
    bool slides = world->joints.records[find_joint(world, def->couples[1])].type == TP_JOINT_SLIDER;
    TP_REQUIRE((slides ? def->break_torque : def->break_force) == 0, "a gear that drives a %s has no use for %s",
               slides ? "slider" : "hinge", slides ? "break_torque" : "break_force");
    return TP_OK;
}

static tp_status find_ends(const tp_world *world, const tp_joint_def *def, joint_core *core) {
    if (def->type == TP_JOINT_GEAR) {
        return check_couples(world, def, core);
    }
    RESOLVE(body, b, world, def->b)
    core->body_a = WORLD_BODY;
    core->body_b = b;
    if (def->a.bits != 0) {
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
    *draft = (joint_draft){*def, a, b};
    if (def->use_anchor) {
        draft->def.anchor_a = to_local(a, def->anchor);
        draft->def.anchor_b = to_local(b, def->anchor);
    }
    const joint_type *type = tpi_joint_type_of(def->type);
    return type->complete != NULL ? type->complete(draft) : TP_OK;
}

static uint32_t changes_to(const tp_world *world, uint32_t index, const joint_draft *draft) {
    const joint_settings *old = settings_of_joint(world, index);
    bool moved = !same_vector(draft->direction, old->direction) || draft->rest != old->rest ||
                 !same_vector(draft->def.groove[1], old->groove_end) ||
                 (draft->def.type == TP_JOINT_PULLEY && !same_vector(draft->def.groove[0], old->ground_a));
    return tpi_joint_changes(world, index, &draft->def) | (moved ? CHANGED_MOTION : 0);
}

static bool changes_drives(const joint_settings *old, const tp_joint_def *def) {
    return def->motor.enabled != old->motor.enabled || def->motor.speed != old->motor.speed ||
           def->limits.enabled != old->limits.enabled || def->limits.lower != old->limits.lower ||
           def->limits.upper != old->limits.upper;
}

/* The table of extras has room. */
static void store_draft(tp_world *world, uint32_t index, const joint_draft *draft, uint32_t changes) {
    bool was_muscled = is_muscled(settings_of_joint(world, index));
    world->breakable_count -= can_break(settings_of_joint(world, index));
    if (world->joints.records[index].extra != NONE || (changes & CHANGED_EXTRA) || draft->def.type != TP_JOINT_HINGE) {
        joint_settings *settings = tpi_joint_edit_settings(world, index);
        settings->groove_end = draft->def.groove[1];
        settings->ground_a = draft->def.type == TP_JOINT_PULLEY ? draft->def.groove[0] : (vec2){0, 0};
        settings->takes_drives |= changes_drives(settings, &draft->def);
        settings->direction = draft->direction;
        settings->rest = draft->rest;
    }
    tpi_joint_store(world, index, &draft->def);
    world->breakable_count += can_break(settings_of_joint(world, index));
    if (is_muscled(settings_of_joint(world, index)) != was_muscled) {
        flag_raise(&world->dirty.joints);
    }
}

static void wake_ends(tp_world *world, uint32_t index) {
    tpi_wake_island(world, world->joints.cores[index].body_a);
    tpi_wake_island(world, world->joints.cores[index].body_b);
}

/* Of the angles that are whole turns apart, the joint takes the one nearest to its limits, or to its spring's rest. */
static void set_reference_angle(tp_world *world, uint32_t index, const joint_draft *draft) {
    const tp_joint_def *def = &draft->def;
    joint_core *core = &world->joints.cores[index];
    float middle = def->limits.enabled ? def->limits.lower / 2 + def->limits.upper / 2 : def->spring.target;
    core->reference = tpi_rotation_of(def->reference_angle);
    tp_rotation turned =
        rotation_between(core->reference, rotation_between(draft->pose_a.rotation, draft->pose_b.rotation));
    core->angle = tpi_unwind(tpi_angle_of(turned), def->type == TP_JOINT_HINGE ? clampf(middle, -1e4f, 1e4f) : 0);
}

static void couple(tp_world *world, uint32_t index, const tp_joint_def *def) {
    for (uint32_t side = 0; side < LEG_COUNT; side++) {
        uint32_t coupled = find_joint(world, def->couples[side]);
        (void)tpi_joint_edit_settings(world, coupled);
        wake_ends(world, coupled);
        joint_settings *settings = tpi_joint_edit_settings(world, index);
        settings->couples[side] = coupled;
        settings->drives_slider = world->joints.records[coupled].type == TP_JOINT_SLIDER;
    }
    tpi_gear_link(world, index);
    tpi_gear_restart(world, index);
    tpi_joint_update_liveness(world, index);
}

tp_status tpi_joint_create(tp_world *world, const tp_joint_def *def, tp_joint *out) {
    joint_core core = {0};
    joint_draft draft;
    TP_TRY(tpi_check_joint_def(def));
    tp_joint_def usual = tpi_default_joint_def(def->type);
    TP_TRY(tpi_check_joint_uses(def, &usual));
    TP_TRY(find_ends(world, def, &core));
    TP_TRY(draft_joint(world, def, &core, &draft));
    TP_TRY(tpi_joints_reserve(world));

    tpi_wake_island(world, core.body_a);
    tpi_wake_island(world, core.body_b);
    core.reference = rotation_between(draft.pose_a.rotation, draft.pose_b.rotation);
    draft.rest = def->use_reference_translation ? def->reference_translation : draft.rest;
    uint32_t index =
        tpi_joints_insert(world, (joint_record){.type = (uint8_t)def->type, .collide = def->collide}, core);
    store_draft(world, index, &draft, changes_to(world, index, &draft));
    if (def->use_reference_angle) {
        set_reference_angle(world, index, &draft);
    }
    if (def->type == TP_JOINT_GEAR) {
        couple(world, index, def);
    }
    if (out != NULL) {
        *out = joint_handle(world, index);
    }
    return TP_OK;
}

void tpi_joint_sever(tp_world *world, uint32_t index) {
    wake_ends(world, index);
    FOR_EACH_NODE (node, (const list_node *)world->joints.nodes, first_gear_of(world, index)) {
        wake_ends(world, node / 2);
    }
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

static tp_status check_redeclaration(const tp_joint_def *def, const tp_joint_def *old) {
    TP_TRY(tpi_check_joint_def(def));
    TP_REQUIRE(def->type == old->type, "type must stay %d, got %d", old->type, def->type);
    return tpi_check_joint_uses(def, old);
}

tp_status tpi_joint_redeclare(tp_world *world, tp_joint handle, const tp_joint_def *def, tp_edit_flags flags) {
    RESOLVE(joint, index, world, handle)
    joint_core ends = {0};
    joint_draft draft;
    tp_joint_def old = tpi_joint_def_of(world, index);
    TP_TRY(check_redeclaration(def, &old));
    TP_TRY(check_edit_flags(flags));
    TP_TRY(find_ends(world, def, &ends));
    TP_REQUIRE(def->a.bits == old.a.bits && def->b.bits == old.b.bits, "a and b must stay the joint's own bodies");
    TP_REQUIRE(memcmp(def->couples, old.couples, sizeof old.couples) == 0, "couples must stay the gear's own joints");
    TP_TRY(draft_joint(world, def, &ends, &draft));
    TP_TRY(tpi_joints_reserve(world));

    draft.rest = def->use_reference_translation ? def->reference_translation : old.reference_translation;
    bool turns_reference = def->use_reference_angle && def->reference_angle != old.reference_angle;
    uint32_t changes = changes_to(world, index, &draft);
    if (may_wake(flags) && (turns_reference || (changes & CHANGED_MOTION))) {
        wake_ends(world, index);
    }
    store_draft(world, index, &draft, changes);
    if (turns_reference) {
        set_reference_angle(world, index, &draft);
    }
    if (def->type == TP_JOINT_GEAR && def->ratio != old.ratio) {
        tpi_gear_restart(world, index);
    }
    if (changes & CHANGED_PAIRS) {
        tpi_joint_refresh_pairs(world, index);
    }
    return TP_OK;
}

tp_status tpi_joint_set_target(tp_world *world, tp_joint handle, vec2 target) {
    RESOLVE(joint, index, world, handle)
    tp_joint_def def = tpi_joint_def_of(world, index);
    TP_REQUIRE(def.type == TP_JOINT_TARGET, "only a target joint has a target, got type %d", def.type);
    def.target = target;
    return tpi_joint_redeclare(world, handle, &def, TP_EDIT_DEFAULT);
}
