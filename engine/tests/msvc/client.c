// A Windows game, as C and as C++, for Visual Studio's ABI. It is linked to the DLL that MinGW made.
#include <topple/topple.h>

#include <windows.h> // after the engine's headers, whose macros must not disturb it

#include <stdio.h>
#include <string.h>

// Structs of 8 bytes travel in a register and larger ones in memory, which the two compilers must agree on.
int main(void) {
    tp_world_def settings = tp_world_def_default();
    settings.workers = 2;
    tp_body_def def = tp_body_def_default();
    tp_world *world;
    tp_body body;
    tp_body_state state;
    tp_vec2 velocity = {3, 0};
    if (tp_world_create(&settings, &world) || tp_body_create(world, &def, &body) ||
        tp_body_set_velocity(world, body, velocity) || tp_world_step(world, 0.5f) ||
        tp_body_get_state(world, body, &state))
        return puts(tp_last_error()), 1;
    printf("%.2f %.2f %s\n", state.pose.position.x, tp_rotation_angle(tp_rotation_from_angle(0.75f)),
           tp_world_step(world, -1) ? tp_last_error() : "");
    tp_world_destroy(world);
    return strcmp(tp_version(), TP_VERSION_STRING) != 0;
}
