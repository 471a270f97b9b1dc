#include <stdio.h>
#include <topple/topple.h>

static tp_body add_box(tp_world *world, tp_body_type type, float y, float width) {
    tp_body_def def = tp_body_def_default();
    def.type = type;
    def.position.y = y;
    tp_geometry_def box = tp_box(width, 1);
    tp_shape_def shape = tp_shape_def_default();
    shape.inline_geometry = &box;
    tp_body body = {0};
    if (tp_body_create(world, &def, &body) || tp_shape_create(world, body, &shape, NULL)) puts(tp_last_error());
    return body;
}

int main(void) {
    tp_world *world;
    if (tp_world_create(NULL, &world) != TP_OK) return 1;
    add_box(world, TP_STATIC, -0.5f, 20);
    tp_body crate = add_box(world, TP_DYNAMIC, 4, 1);
    for (int i = 0; i < 120; i++) tp_world_step(world, 1.0f / 60);
    tp_body_state state;
    if (tp_body_get_state(world, crate, &state) == TP_OK) printf("The crate rests at %.2f m.\n", state.pose.position.y);
    tp_world_destroy(world);
    return 0;
}
