// Built with fast maths. It has functions of its own under names that an engine is likely to use inside.
#include "game.h"

#include <string.h>

int world_step(tp_world *world);
int body_create(tp_world *world, const tp_body_def *def, tp_body *out);
int fail(const char *claim);

int world_step(tp_world *world) {
    return tp_world_step(world, 1.0f / 60);
}

int body_create(tp_world *world, const tp_body_def *def, tp_body *out) {
    return tp_body_create(world, def, out);
}

int fail(const char *claim) {
    fprintf(stderr, "it should be that %s\n", claim);
    return 1;
}

int main(void) {
    static const volatile uint32_t not_finite[] = {0x7fc00000, 0x7f800000}; // NaN and infinity
    tp_world *world;
    tp_body body;
    tp_body_def def = tp_body_def_default();
    if (tp_world_create(NULL, &world) != TP_OK) return fail("a world is made");
    if (body_create(world, &def, &body) != TP_OK || world_step(world) != TP_OK) return fail("a body falls");
    for (int i = 0; i < 2; i++) {
        uint32_t bits = not_finite[i];
        memcpy(&def.spin, &bits, sizeof bits);
        if (body_create(world, &def, &body) != TP_ERROR_INVALID) return fail("a spin that is not finite is refused");
        if (tp_world_step(world, def.spin) != TP_ERROR_INVALID) return fail("a dt that is not finite is refused");
    }
    tp_world_destroy(world);
    play_game();
    return 0;
}
