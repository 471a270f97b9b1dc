#include "backend/native/native.h"

#include "geometry/plane.h"

tp_status native_add_body(backend_world *world, body_index body, const tp_body_def *def, const tp_shape_def *shapes,
                          uint32_t shape_count) {
    native_world *self = NATIVE(world);
    ARRAY_REACH(&self->bodies, body);
    tp_body *handle = &self->bodies.items[body];
    tp_body_def tagged = *def;
    tagged.tag = body;
    start_clock(world);
    tp_status status = tp_body_create(self->world, &tagged, handle);
    for (uint32_t i = 0; i < shape_count && status == TP_OK; i++)
        status = tp_shape_create(self->world, *handle, &shapes[i], NULL);
    if (native_timed(world, status) != TP_OK) tp_body_destroy(self->world, *handle);
    return status;
}

void native_remove_body(backend_world *world, body_index body) {
    native_world *self = NATIVE(world);
    start_clock(world);
    native_timed(world, tp_body_destroy(self->world, self->bodies.items[body]));
}

bool native_has_body(const backend_world *world, body_index body) {
    const native_world *self = READ_NATIVE(world);
    return tp_body_is_alive(self->world, self->bodies.items[body]);
}

void native_body_state(const backend_world *world, body_index body, tp_body_state *out) {
    const native_world *self = READ_NATIVE(world);
    tp_body_get_state(self->world, self->bodies.items[body], out);
}

tp_body_def native_get_body(const backend_world *world, body_index body) {
    const native_world *self = READ_NATIVE(world);
    tp_body_def def = {0};
    tp_body_get_def(self->world, self->bodies.items[body], &def);
    return def;
}

// Writes what tp_body_redeclare ignores, where it differs.
static tp_status set_motion(tp_world *world, tp_body body, const tp_body_def *old, const tp_body_def *def,
                            tp_edit_flags flags) {
    tp_status status = TP_OK;
    if (!plane_equal(def->position, old->position) || def->angle != old->angle)
        status = tp_body_set_pose(world, body, def->position, def->angle, flags);
    if (status == TP_OK && !plane_equal(def->velocity, old->velocity))
        status = tp_body_set_velocity(world, body, def->velocity);
    if (status == TP_OK && def->spin != old->spin) status = tp_body_set_spin(world, body, def->spin);
    if (status == TP_OK && def->asleep != old->asleep)
        status = def->asleep ? tp_body_sleep(world, body) : tp_body_wake(world, body);
    return status;
}

tp_status native_set_body(backend_world *world, body_index body, const tp_body_def *def, tp_edit_flags flags) {
    native_world *self = NATIVE(world);
    tp_body handle = self->bodies.items[body];
    tp_body_def old = native_get_body(world, body), tagged = *def;
    tagged.tag = old.tag;
    start_clock(world);
    tp_status status = tp_body_redeclare(self->world, handle, &tagged, flags);
    return native_timed(world, status == TP_OK ? set_motion(self->world, handle, &old, def, flags) : status);
}

static tp_status perform(tp_world *world, tp_body body, const body_action *action) {
    switch (action->kind) {
    case ACTION_IMPULSE: return tp_body_apply_impulse(world, body, action->vector);
    case ACTION_IMPULSE_AT: return tp_body_apply_impulse_at(world, body, action->vector, action->point);
    case ACTION_FORCE: return tp_body_apply_force(world, body, action->vector);
    case ACTION_FORCE_AT: return tp_body_apply_force_at(world, body, action->vector, action->point);
    case ACTION_ANGULAR_IMPULSE: return tp_body_apply_angular_impulse(world, body, action->scalar);
    case ACTION_TORQUE: return tp_body_apply_torque(world, body, action->scalar);
    case ACTION_MOVE_TO: return tp_body_move_to(world, body, action->point, action->scalar);
    case ACTION_MOVE: return tp_body_move(world, body, action->vector, NULL, action->result);
    case ACTION_WAKE: return tp_body_wake(world, body);
    case ACTION_SLEEP: return tp_body_sleep(world, body);
    case ACTION_DROP_THROUGH: return tp_body_drop_through(world, body);
    }
    return TP_OK;
}

tp_status native_act(backend_world *world, body_index body, const body_action *action) {
    native_world *self = NATIVE(world);
    start_clock(world);
    return native_timed(world, perform(self->world, self->bodies.items[body], action));
}

static const shape_listing *list_shapes(const backend_world *world, body_index body) {
    const native_world *self = READ_NATIVE(world);
    shape_listing *listing = self->listing;
    if (listing->body.bits == self->bodies.items[body].bits) return listing;
    listing->body = self->bodies.items[body];
    uint32_t count = 0;
    tp_body_list_shapes(self->world, listing->body, NULL, 0, &count);
    ARRAY_RESERVE(&listing->shapes, count);
    tp_body_list_shapes(self->world, listing->body, listing->shapes.items, count, &count);
    listing->shapes.count = count;
    return listing;
}

uint32_t native_shape_count(const backend_world *world, body_index body) {
    return (uint32_t)list_shapes(world, body)->shapes.count;
}

tp_shape_def native_get_shape(const backend_world *world, body_index body, uint32_t shape) {
    tp_shape_def def = {0};
    tp_shape_get_def(READ_NATIVE(world)->world, list_shapes(world, body)->shapes.items[shape], &def);
    def.geometry = (tp_geometry){0};
    return def;
}

tp_geometry_def native_get_geometry(const backend_world *world, body_index body, uint32_t shape) {
    tp_geometry_def def = {0};
    tp_shape_get_geometry(READ_NATIVE(world)->world, list_shapes(world, body)->shapes.items[shape], &def);
    return def;
}

tp_status native_set_shape(backend_world *world, body_index body, uint32_t shape, const tp_shape_def *def,
                           tp_edit_flags flags) {
    tp_shape handle = list_shapes(world, body)->shapes.items[shape];
    start_clock(world);
    return native_timed(world, tp_shape_replace(NATIVE(world)->world, handle, def, flags));
}

tp_status native_set_cells(backend_world *world, body_index body, uint32_t shape, const tp_cell_edit *edits,
                           uint32_t count, tp_edit_flags flags) {
    tp_shape handle = list_shapes(world, body)->shapes.items[shape];
    start_clock(world);
    return native_timed(world, tp_shape_set_cells(NATIVE(world)->world, handle, edits, count, flags));
}
