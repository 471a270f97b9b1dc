// Edits of more than one body: blasts, shifts of the origin, and overrides of contacts.
#include "backend/native/native.h"

tp_status native_explode(backend_world *world, const tp_explosion *blast) {
    start_clock(world);
    return native_timed(world, tp_world_explode(NATIVE(world)->world, blast));
}

tp_status native_shift_origin(backend_world *world, tp_vec2 origin) {
    start_clock(world);
    return native_timed(world, tp_world_shift_origin(NATIVE(world)->world, origin));
}

// To be freed.
static tp_shape *solid_shapes(const native_world *self, body_index body, uint32_t *count) {
    uint32_t all = native_shape_count(&self->base, body);
    tp_shape *shapes = memory_zeroed(all, sizeof *shapes);
    *count = 0;
    for (uint32_t i = 0; i < all; i++)
        if (!native_get_shape(&self->base, body, i).sensor) shapes[(*count)++] = self->listing->shapes.items[i];
    return shapes;
}

static tp_status override_shapes(tp_world *world, tp_shape a, tp_shape b, const contact_change *change) {
    if (!change->enabled) return tp_contact_disable(world, a, b);
    return change->fields ? tp_contact_set_material(world, a, b, &change->material, change->fields)
                          : tp_contact_reset(world, a, b);
}

tp_status native_override_contact(backend_world *world, body_index a, body_index b, const contact_change *change) {
    native_world *self = NATIVE(world);
    uint32_t count_a, count_b;
    tp_shape *of_a = solid_shapes(self, a, &count_a), *of_b = solid_shapes(self, b, &count_b);
    tp_status status = TP_OK;
    start_clock(world);
    for (size_t i = 0; i < (size_t)count_a * count_b && status == TP_OK; i++)
        status = override_shapes(self->world, of_a[i / count_b], of_b[i % count_b], change);
    free(of_a);
    free(of_b);
    return native_timed(world, status);
}
