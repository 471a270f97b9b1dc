/* Creating, destroying and redeclaring bodies. Each single setter is a redeclaration of one field. */
#include "edit/edit.h"

/* What a def would change in a body. */
typedef struct body_change {
    uint32_t fields; /* CHANGED_* */
    uint32_t flags;  /* the BODY_* that would flip */
} body_change;

static body_change change_to(const tp_world *world, uint32_t index, const tp_body_def *def) {
    return (body_change){tpi_body_changes(world, index, def),
                         flags_of(world, index) ^ tpi_body_declared_flags(world, index, def)};
}

/* All but the flags. The table of extras has room. */
static void store_fields(tp_world *world, uint32_t index, const tp_body_def *def, body_change change) {
    if (change.fields & CHANGED_EXTRA) {
        (void)tpi_body_reserve_extra(world, index);
    }
    tpi_body_store(world, index, def);
}

tp_status tpi_body_create(tp_world *world, const tp_body_def *def, tp_body *out) {
    REQUIRE_GIVEN(out);
    TP_TRY(tpi_check_body_def(def));
    TP_TRY(tpi_bodies_reserve(world, 1));
    TP_TRY(tpi_table_reserve(&world->memory, &world->body_extras.table, 1));
    uint32_t index = tpi_bodies_insert(world);
    body_change change = change_to(world, index, def);
    store_fields(world, index, def, change);
    tpi_body_place(world, index, (tp_pose){def->position, tpi_rotation_of(def->angle)});
    world->bodies.velocities[index] = (body_velocity){def->velocity.x, def->velocity.y, def->spin, 0};
    tpi_body_set_flags(world, index, flags_of(world, index) ^ change.flags);
    tpi_body_update_mass(world, index);
    if (def->asleep && tpi_may_sleep(world, index)) {
        tpi_put_to_sleep(world, index);
    }
    *out = body_handle(world, index);
    return TP_OK;
}

tp_status tpi_body_destroy(tp_world *world, tp_body handle) {
    uint32_t index = find_body(world, handle);
    if (index == NONE) {
        return tpi_excuse_handle(world, "body", handle.bits);
    }
    tpi_wake_around_body(world, index);
    tpi_body_settle_mass(world, index); /* while it has its shapes, since its retired row is state too */
    while (world->bodies.records[index].first_joint != NONE) {
        tpi_joints_remove(world, world->bodies.records[index].first_joint / 2);
    }
    while (world->bodies.records[index].first_shape != NONE) {
        tpi_shapes_retire(world, world->bodies.records[index].first_shape);
    }
    tpi_bodies_retire(world, index);
    tpi_world_trim_retired(world);
    return TP_OK;
}

static tp_status check_shapes_fit(tp_world *world, uint32_t index, const tp_body_def *def, body_change change) {
    outline_size all = {0};
    FOR_EACH_SHAPE (each, world, index) {
        const shape_record *of = &world->shapes.records[each];
        blueprint outline = tpi_geometry_blueprint(world, of->geometry);
        outline_size size = {0};
        TP_REQUIRE(def->type != TP_DYNAMIC || !is_level_geometry(outline.def.kind),
                   "type must not be dynamic, since the body has a chain, edges or tiles");
        TP_TRY(change.fields & CHANGED_OUTLINE
                   ? tpi_outline_measure(&outline, tpi_shape_placement(of, def->scale), &size)
                   : TP_OK);
        all.hulls += size.hulls > of->piece_count ? size.hulls - of->piece_count : 0; /* a dug grid is cut afresh */
        all.corners += size.corners;
    }
    return tpi_pieces_reserve(world, all);
}

/* Becoming static or kinematic takes no support away. */
static bool disturbs_neighbours(const tp_body_def *def, body_change change) {
    return (change.fields & CHANGED_OUTLINE) || (change.flags & BODY_DISABLED) ||
           (def->type == TP_DYNAMIC && (change.fields & CHANGED_MASS));
}

static void apply_flags(tp_world *world, uint32_t index, const tp_body_def *def, body_change change) {
    uint32_t flags = flags_of(world, index) ^ change.flags;
    if (change.flags & (BODY_TYPE | BODY_DISABLED)) {
        flags &= ~(uint32_t)(BODY_ASLEEP | BODY_TARGETED);
        world->bodies.velocities[index].sleep_time = 0;
        world->bodies.loads[index] = (body_load){.gravity_scale = def->gravity_scale};
        world->bodies.last_poses[index] = world->bodies.poses[index];
        tpi_body_forget_moves(world, index);
    }
    tpi_body_set_flags(world, index, flags);
    if (change.flags & BODY_SLEEPLESS) {
        tpi_wake_island(world, index);
    }
}

static void apply_change(tp_world *world, uint32_t index, const tp_body_def *def, body_change change) {
    store_fields(world, index, def, change);
    apply_flags(world, index, def, change);
    if (change.fields & CHANGED_OUTLINE) {
        FOR_EACH_SHAPE (each, world, index) {
            tpi_shape_recut(world, each);
        }
    }
    if (change.fields & (CHANGED_OUTLINE | CHANGED_MASS | CHANGED_PAIRS)) {
        tpi_body_update_mass(world, index); /* which has the step look at its pairs again, too */
    }
}

tp_status tpi_body_redeclare(tp_world *world, tp_body handle, const tp_body_def *def, tp_edit_flags flags) {
    RESOLVE(body, index, world, handle)
    TP_TRY(tpi_check_body_def(def));
    TP_TRY(check_edit_flags(flags));
    body_change change = change_to(world, index, def);
    bool concerns_shapes = (change.fields & CHANGED_OUTLINE) || (change.flags & BODY_TYPE);
    TP_TRY(concerns_shapes ? check_shapes_fit(world, index, def, change) : TP_OK);
    TP_TRY(tpi_table_reserve(&world->memory, &world->body_extras.table, 1));

    bool disturbs = may_wake(flags) && disturbs_neighbours(def, change);
    if (disturbs) {
        tpi_wake_around_body(world, index);
    }
    apply_change(world, index, def, change);
    if (disturbs) {
        tpi_wake_around_body(world, index);
    } else if (may_wake(flags) && (change.fields & CHANGED_MOTION)) {
        tpi_wake_island(world, index);
    } else if (!may_wake(flags) && (change.flags & BODY_TYPE) && tpi_may_sleep(world, index)) {
        tpi_put_to_sleep(world, index);
    }
    return TP_OK;
}

#define REDECLARE_FIELD(field, value, flags)                                                                           \
    RESOLVE(body, index, world, handle)                                                                                \
    tp_body_def def = tpi_body_def_of(world, index);                                                                   \
    def.field = (value);                                                                                               \
    return tpi_body_redeclare(world, handle, &def, flags)

tp_status tpi_body_set_type(tp_world *world, tp_body handle, tp_body_type type, tp_edit_flags flags) {
    REDECLARE_FIELD(type, type, flags);
}

tp_status tpi_body_set_mass(tp_world *world, tp_body handle, float mass, tp_edit_flags flags) {
    TP_TRY(tpi_check_positive("mass", mass));
    REDECLARE_FIELD(mass, mass, flags);
}

tp_status tpi_body_set_scale(tp_world *world, tp_body handle, vec2 scale, tp_edit_flags flags) {
    REDECLARE_FIELD(scale, scale, flags);
}

tp_status tpi_body_set_enabled(tp_world *world, tp_body handle, bool enabled) {
    REDECLARE_FIELD(enabled, enabled, TP_EDIT_DEFAULT);
}
