/* Creating, destroying and replacing shapes. Each single setter is a replacement of one field. */
#include "edit/edit.h"

/* The geometry that a def asks for. */
typedef struct chosen_geometry {
    uint32_t row; /* NONE for an inline one that is not in the world yet */
    blueprint outline;
} chosen_geometry;

/* A def that gives none keeps the `present` one. */
static tp_status choose_geometry(tp_world *world, const tp_shape_def *def, uint32_t present, chosen_geometry *out) {
    if (def->inline_geometry != NULL) {
        out->row = NONE;
        return tpi_geometry_draft(world, def->inline_geometry, &out->outline);
    }
    out->row = present;
    if (present == NONE || (def->geometry.bits != 0 && def->geometry.bits != geometry_handle(world, present).bits)) {
        RESOLVE(geometry, given, world, def->geometry)
        out->row = given;
    }
    out->outline = tpi_geometry_blueprint(world, out->row);
    return TP_OK;
}

/* Checks that the outline suits the body, and makes room for it and for a shape. */
static tp_status reserve_outline(tp_world *world, uint32_t body_index, const tp_shape_def *def, blueprint *outline) {
    outline_size size;
    placement where = {def->offset, tpi_rotation_of(def->rotation), world->bodies.records[body_index].scale};
    TP_REQUIRE(!is_level_geometry(outline->def.kind) || type_of(world, body_index) != TP_DYNAMIC,
               "geometry must not be a chain, edges or tiles on a dynamic body, got kind %d", outline->def.kind);
    TP_TRY(tpi_outline_measure(outline, where, &size));
    TP_TRY(tpi_geometries_reserve(world, outline, 2 * size.corners));
    return tpi_shapes_reserve(world, size);
}

static uint32_t row_of_geometry(tp_world *world, const chosen_geometry *chosen) {
    return chosen->row != NONE ? chosen->row : tpi_geometries_insert(world, &chosen->outline, true);
}

/* The shape is not in the world's counts. If it `gains_extra`, their table has room. */
static void store_fields(tp_world *world, uint32_t index, const tp_shape_def *def, bool gains_extra) {
    if (gains_extra) {
        edit_shape(world, index)->extra = tpi_table_insert(&world->shape_extras.table);
    }
    tpi_shape_store(world, index, def);
    tpi_shape_count(world, index, 1);
}

/* A shape that is added in the step in which its body was created is part of that creation, and wakes nothing. */
static bool has_been_stepped(const tp_world *world, uint32_t body_index) {
    uint32_t first = world->bodies.statuses[body_index].first_piece;
    return first != NONE && !world->pieces.listed[first];
}

tp_status tpi_shape_create(tp_world *world, tp_body owner, const tp_shape_def *def, tp_shape *out) {
    RESOLVE(body, body_index, world, owner)
    TP_TRY(tpi_check_shape_def(def));
    chosen_geometry geometry;
    TP_TRY(choose_geometry(world, def, NONE, &geometry));
    TP_TRY(reserve_outline(world, body_index, def, &geometry.outline));
    bool gains_extra = tpi_shape_needs_extra(def);
    TP_TRY(gains_extra ? tpi_table_reserve(&world->memory, &world->shape_extras.table, 1) : TP_OK);

    if (def->sensor == TP_SENSOR_OFF && has_been_stepped(world, body_index)) {
        tpi_wake_island(world, body_index);
    }
    uint32_t index = tpi_shapes_insert(world, body_index, row_of_geometry(world, &geometry));
    store_fields(world, index, def, gains_extra);
    tpi_shape_recut(world, index);
    tpi_body_add_shape_mass(world, body_index, index);
    if (gains_extra && world->steps > 0 && field_of_shape(world, index) != NULL) { /* a level may begin asleep */
        tpi_wake_around_shape(world, index);
    }
    if (out != NULL) {
        *out = shape_handle(world, index);
    }
    return TP_OK;
}

tp_status tpi_shape_destroy(tp_world *world, tp_shape handle) {
    uint32_t index = find_shape(world, handle);
    if (index == NONE) {
        return tpi_excuse_handle(world, "shape", handle.bits);
    }
    tpi_wake_around_shape(world, index);
    tpi_shapes_retire(world, index);
    tpi_body_update_mass(world, world->shapes.records[index].body);
    tpi_world_trim_retired(world);
    return TP_OK;
}

enum {
    CHANGES_TO_MASS = CHANGED_OUTLINE | CHANGED_MASS,
    CHANGES_TO_SUPPORT = CHANGES_TO_MASS | CHANGED_SUPPORT,
    CHANGES_TO_PAIRS = CHANGES_TO_SUPPORT | CHANGED_PAIRS,
};

static void apply_changes(tp_world *world, uint32_t index, const tp_shape_def *def, uint32_t geometry,
                          uint32_t changes) {
    tpi_shape_set_geometry_row(world, index, geometry, !(changes & CHANGED_OUTLINE));
    tpi_shape_count(world, index, -1);
    store_fields(world, index, def, changes & CHANGED_EXTRA);
    if (changes & CHANGED_OUTLINE) {
        tpi_shape_recut(world, index);
        tpi_world_trim_retired(world);
    }
    if (changes & CHANGES_TO_MASS) {
        tpi_body_update_mass(world, world->shapes.records[index].body);
    }
    if (changes & CHANGES_TO_PAIRS) {
        tpi_shape_refresh(world, index);
    }
}

tp_status tpi_shape_replace(tp_world *world, tp_shape handle, const tp_shape_def *def, tp_edit_flags flags) {
    RESOLVE(shape, index, world, handle)
    TP_TRY(tpi_check_shape_def(def));
    TP_TRY(check_edit_flags(flags));
    uint32_t present = world->shapes.records[index].geometry;
    chosen_geometry geometry;
    TP_TRY(choose_geometry(world, def, present, &geometry));
    uint32_t changes = tpi_shape_changes(world, index, def);
    if (geometry.row != present && !tpi_geometry_equals(world, present, &geometry.outline.def)) {
        changes |= CHANGED_OUTLINE;
    } else if (geometry.row == NONE && world->geometries.records[present].was_inline) {
        geometry.row = present;
    }
    if ((changes & CHANGED_OUTLINE) || geometry.row != present) {
        TP_TRY(reserve_outline(world, world->shapes.records[index].body, def, &geometry.outline));
    }
    changes &= world->shapes.records[index].extra == NONE ? UINT32_MAX : ~(uint32_t)CHANGED_EXTRA;
    TP_TRY(changes & CHANGED_EXTRA ? tpi_table_reserve(&world->memory, &world->shape_extras.table, 1) : TP_OK);

    bool disturbs = (changes & (CHANGES_TO_SUPPORT | CHANGED_FIELD)) && may_wake(flags);
    if (disturbs) {
        tpi_wake_around_shape(world, index);
    }
    apply_changes(world, index, def, row_of_geometry(world, &geometry), changes);
    if (disturbs) {
        tpi_wake_around_shape(world, index);
    }
    return TP_OK;
}

#define REPLACE_FIELD(field, value, flags)                                                                             \
    RESOLVE(shape, index, world, handle)                                                                               \
    tp_shape_def def = tpi_shape_def_of(world, index);                                                                 \
    def.field = (value);                                                                                               \
    return tpi_shape_replace(world, handle, &def, flags)

tp_status tpi_shape_set_geometry(tp_world *world, tp_shape handle, tp_geometry to, tp_edit_flags flags) {
    RESOLVE(geometry, given, world, to)
    REPLACE_FIELD(geometry, to, flags);
}

tp_status tpi_shape_set_filter(tp_world *world, tp_shape handle, const tp_filter *filter, tp_edit_flags flags) {
    REQUIRE_GIVEN(filter);
    REPLACE_FIELD(filter, *filter, flags);
}

tp_status tpi_shape_set_material(tp_world *world, tp_shape handle, const tp_material *material) {
    REQUIRE_GIVEN(material);
    REPLACE_FIELD(material, *material, TP_EDIT_DEFAULT);
}

tp_status tpi_shape_set_field(tp_world *world, tp_shape handle, const tp_field *given, tp_edit_flags flags) {
    REQUIRE_GIVEN(given);
    RESOLVE(shape, sensor, world, handle)
    TP_REQUIRE(world->shapes.records[sensor].sensor != TP_SENSOR_OFF, "only a sensor can have a field");
    REPLACE_FIELD(field, *given, flags);
}

tp_status tpi_body_set_one_way(tp_world *world, tp_body handle, bool one_way, vec2 normal) {
    RESOLVE(body, index, world, handle)
    TP_TRY(tpi_check_vector("normal", normal));
    FOR_EACH_SHAPE (each, world, index) {
        tp_shape_def def = tpi_shape_def_of(world, each);
        def.one_way = one_way;
        def.one_way_normal = normal;
        TP_TRY(tpi_shape_replace(world, shape_handle(world, each), &def, TP_EDIT_DEFAULT)); /* which needs no memory */
    }
    return TP_OK;
}
