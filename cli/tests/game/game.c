// Both C and C++. It prints how fast a body is falling after a second.
#include <topple/topple.h>

#include <stdio.h>

int main(void) {
    tp_world *world;
    tp_body body;
    tp_body_state state;
    tp_body_def def = tp_body_def_default();
    if (tp_world_create(NULL, &world) != TP_OK || tp_body_create(world, &def, &body) != TP_OK) return 1;
    for (int i = 0; i < 60; i++) tp_world_step(world, 1.0f / 60);
    tp_body_get_state(world, body, &state);
    printf("%.2f\n", state.velocity.y);
    tp_world_destroy(world);
    return 0;
}
