/* Creating, destroying and redeclaring joints. Each single setter is a redeclaration of one field. */
#include "edit/edit.h"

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
    *draft = (joint_draft){*def, a, b};
    if (def->use_anchor) {
        draft->def.anchor_a = to_local(a, def->anchor);
        draft->def.anchor_b = to_local(b, def->anchor);
    }
    const joint_type *type = tpi_joint_type_of(def->type);
    return type->complete != NULL ? type->complete(draft) : TP_OK;
}

static uint32_t changes_to(const tp_world *world, uint32_t index, const joint_draft *draft) {
    bool turned = !same_vector(draft->direction, settings_of_joint(world, index)->direction);
    return tpi_joint_changes(world, index, &draft->def) | (turned ? CHANGED_MOTION : 0);
}

/* The table of extras has room. */
static void store_draft(tp_world *world, uint32_t index, const joint_draft *draft, uint32_t changes) {
    bool was_limp = is_limp(settings_of_joint(world, index));
    world->breakable_count -= can_break(settings_of_joint(world, index));
    if (world->joints.records[index].extra != NONE || (changes & CHANGED_EXTRA) || draft->def.type != TP_JOINT_HINGE) {
        joint_settings *settings = tpi_joint_edit_settings(world, index);
        settings->groove_end = draft->def.groove[1];
        settings->direction = draft->direction;
        settings->rest = draft->rest;
    }
    tpi_joint_store(world, index, &draft->def);
    world->breakable_count += can_break(settings_of_joint(world, index));
    if (is_limp(settings_of_joint(world, index)) != was_limp) {
        flag_raise(&world->dirty.joints);
    }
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
    core.reference = rotation_between(draft.pose_a.rotation, draft.pose_b.rotation);
    uint32_t index =
        tpi_joints_insert(world, (joint_record){.type = (uint8_t)def->type, .collide = def->collide}, core);
    store_draft(world, index, &draft, changes_to(world, index, &draft));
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

tp_status tpi_joint_redeclare(tp_world *world, tp_joint handle, const tp_joint_def *def, tp_edit_flags flags) {
    RESOLVE(joint, index, world, handle)
    joint_core ends = {0};
    joint_draft draft;
    joint_core old = world->joints.cores[index];
    TP_TRY(tpi_check_joint_def(def));
    TP_TRY(check_edit_flags(flags));
    TP_REQUIRE(def->type == world->joints.records[index].type, "type must stay %d, got %d",
               world->joints.records[index].type, def->type);
    TP_TRY(find_ends(world, def, &ends));
    TP_REQUIRE(ends.body_a == old.body_a && ends.body_b == old.body_b, "a and b must stay the joint's own bodies");
    TP_TRY(draft_joint(world, def, &ends, &draft));
    TP_TRY(tpi_joints_reserve(world));

    uint32_t changes = changes_to(world, index, &draft);
    draft.rest = settings_of_joint(world, index)->rest; /* translation still counts from its creation */
    if (may_wake(flags) && (changes & CHANGED_MOTION)) {
        wake_ends(world, old.body_a, old.body_b);
    }
    store_draft(world, index, &draft, changes);
    if (changes & CHANGED_PAIRS) {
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
