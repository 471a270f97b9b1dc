/* Creating, destroying and replacing shapes. Each single setter is a replacement of one field. */
#include "edit/edit.h"
#include "query/query.h"

/* `kept` supplies what a def does not hold. */
static shape_record record_of(const tp_shape_def *def, const shape_record *kept) {
    return (shape_record){
        .body = kept->body,
        .geometry = kept->geometry,
        .first_piece = kept->first_piece,
        .piece_count = kept->piece_count,
        .tag = def->tag,
        .layer = def->filter.layer,
        .mask = def->filter.mask,
        .group = def->filter.group,
        .offset = def->offset,
        .rotation = def->rotation,
        .density = def->density,
        .friction = def->material.friction,
        .restitution = def->material.restitution,
        .surface_speed = def->material.surface_speed,
        .friction_combine = (uint8_t)def->material.friction_combine,
        .restitution_combine = (uint8_t)def->material.restitution_combine,
        .sensor = (uint8_t)def->sensor,
        .one_way = def->one_way,
        .one_way_normal = def->one_way_normal,
        .sensor_events = def->sensor_events,
        .stay_events = def->stay_events,
    };
}

/* Checks that the outline suits the shape's body, and makes room for both. */
static tp_status reserve_outline(tp_world *world, const shape_record *model, tp_geometry_def *outline) {
    outline_size size;
    TP_REQUIRE(!is_level_geometry(outline->kind) || type_of(world, model->body) != TP_DYNAMIC,
               "geometry must not be a chain, edges or tiles on a dynamic body, got kind %d", outline->kind);
    TP_TRY(tpi_outline_measure(outline, tpi_shape_placement(model, world->bodies.records[model->body].scale), &size));
    TP_TRY(tpi_geometries_reserve(world, outline, 2 * size.corners));
    return tpi_shapes_reserve(world, size);
}

/* Puts the geometry's row in the model, or NONE for an inline one. A def that gives none keeps the model's own. */
static tp_status choose_geometry(const tp_world *world, const tp_shape_def *def, shape_record *model,
                                 tp_geometry_def *outline) {
    if (def->inline_geometry != NULL) {
        model->geometry = NONE;
        *outline = *def->inline_geometry;
        return TP_OK;
    }
    bool keeps = model->geometry != NONE &&
                 (def->geometry.bits == 0 || def->geometry.bits == geometry_handle(world, model->geometry).bits);
    if (!keeps) {
        RESOLVE(geometry, given, world, def->geometry)
        model->geometry = given;
    }
    *outline = tpi_geometry_def_of(world, model->geometry);
    return TP_OK;
}

/* A shape that is added in the step in which its body was created is part of that creation, and wakes nothing. */
static bool has_been_stepped(const tp_world *world, uint32_t body_index) {
    uint32_t first = world->bodies.statuses[body_index].first_piece;
    return first != NONE && !world->pieces.listed[first];
}

tp_status tpi_shape_create(tp_world *world, tp_body owner, const tp_shape_def *def, tp_shape *out) {
    RESOLVE(body, body_index, world, owner)
    TP_TRY(tpi_check_shape_def(def));
    shape_record model = record_of(def, &(shape_record){.body = body_index});
    tp_geometry_def outline;
    TP_TRY(choose_geometry(world, def, &model, &outline));
    TP_TRY(reserve_outline(world, &model, &outline));

    if (model.sensor == TP_SENSOR_OFF && has_been_stepped(world, body_index)) {
        tpi_wake_island(world, body_index);
    }
    model.geometry = model.geometry != NONE ? model.geometry : tpi_geometries_insert(world, &outline, true);
    uint32_t index = tpi_shapes_insert(world, &model);
    tpi_body_add_shape_mass(world, body_index, index);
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

/* What a replacement changes. */
typedef struct shape_change {
    bool outline, mass, support, pairs;
} shape_change;

static shape_change change_between(const shape_record *old, const shape_record *now, bool same_geometry) {
    shape_change change;
    change.outline = !same_geometry || !same_vector(old->offset, now->offset) || old->rotation != now->rotation;
    change.mass = change.outline || old->density != now->density || old->sensor != now->sensor;
    change.support = change.mass || old->layer != now->layer || old->mask != now->mask || old->group != now->group ||
                     old->one_way != now->one_way || !same_vector(old->one_way_normal, now->one_way_normal) ||
                     old->surface_speed != now->surface_speed || old->friction != now->friction ||
                     old->friction_combine != now->friction_combine;
    change.pairs = change.support || old->restitution != now->restitution ||
                   old->restitution_combine != now->restitution_combine || old->sensor_events != now->sensor_events ||
                   old->stay_events != now->stay_events;
    return change;
}

static void apply_change(tp_world *world, uint32_t index, const shape_record *model, shape_change change) {
    shape_record *kept = edit_shape(world, index);
    tpi_geometry_use(world, model->geometry);
    tpi_geometry_leave(world, kept->geometry);
    world->sensor_count += (uint32_t)(model->sensor != TP_SENSOR_OFF) - (kept->sensor != TP_SENSOR_OFF);
    *kept = *model;
    if (change.outline) {
        tpi_shape_recut(world, index);
        tpi_world_trim_retired(world);
    }
    if (change.mass) {
        tpi_body_update_mass(world, model->body);
    }
    if (change.pairs) {
        tpi_shape_refresh(world, index);
    }
}

tp_status tpi_shape_replace(tp_world *world, tp_shape handle, const tp_shape_def *def, tp_edit_flags flags) {
    RESOLVE(shape, index, world, handle)
    TP_TRY(tpi_check_shape_def(def));
    TP_TRY(tpi_check_edit_flags(flags));
    shape_record old = world->shapes.records[index];
    shape_record model = record_of(def, &old);
    tp_geometry_def outline;
    TP_TRY(choose_geometry(world, def, &model, &outline));
    bool same_geometry = model.geometry == old.geometry || tpi_geometry_equals(world, old.geometry, &outline);
    shape_change change = change_between(&old, &model, same_geometry);
    if (model.geometry == NONE && same_geometry && world->geometries.records[old.geometry].was_inline) {
        model.geometry = old.geometry;
    }
    TP_TRY(change.outline || model.geometry == NONE ? reserve_outline(world, &model, &outline) : TP_OK);

    bool disturbs = change.support && may_wake(flags);
    if (disturbs) {
        tpi_wake_around_shape(world, index);
    }
    model.geometry = model.geometry != NONE ? model.geometry : tpi_geometries_insert(world, &outline, true);
    apply_change(world, index, &model, change);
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
