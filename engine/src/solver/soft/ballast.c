#include "solver/soft/ballast.h"

static void note_load(const solver *with, uint32_t body, float force) {
    uint32_t slot = with->slots[body];
    if (with->inverse_masses[slot].x > 0) {
        with->loads[slot] = maxf(with->loads[slot], force);
    }
}

void tpi_weigh_contacts(const row_run *run) {
    const solver *with = run->solver;
    for (uint32_t i = 0; i < run->count; i++) {
        const pair_link *link = &with->links[run->items[i]];
        const contact *held = &with->contacts[run->items[i]];
        note_load(with, link->body_a, held->forces[0] + held->forces[1]);
        note_load(with, link->body_b, held->forces[0] + held->forces[1]);
    }
}

/* It goes by the root of the load, since a stiffness that followed the load more closely, a step late, would keep the
 * pile bouncing. It fades with speed, since inertia that is given to a moving body is energy. A jointed body gets none,
 * which would change its springs. */
void tpi_add_ballast(const solver *with, uint32_t slot, float most) {
    const float per_root = 6, usual_gravity = 10, free_weights = 2, fading_speed = 4;
    quad *inverses = &with->inverse_masses[slot];
    vec2 velocity = {with->velocities[slot].x, with->velocities[slot].y};
    float weights = with->loads[slot] * inverses->x / (usual_gravity * with->tuning.meter);
    float fading = 1 + dot(velocity, velocity) / square(fading_speed * with->tuning.meter);
    float times = minf(per_root * sqrtf(maxf(weights - free_weights, 0)), most) / square(fading);
    if (times > 1 && !(flags_of(with->step->world, with->bodies[slot]) & BODY_JOINTED)) {
        inverses->x /= times;
        inverses->y /= times;
    }
}
