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

/* A stiffness that followed the load in proportion, a step late, would keep the pile bouncing, so it goes by the power
 * 3/8. It fades with speed, since inertia that is given to a moving body is energy. What is over the pile's weight is a
 * blow, and no load. A jointed body gets none, which would change its springs. */
void tpi_add_ballast(const solver *with, uint32_t slot, float pile_mass) {
    const float gain = 9, usual_gravity = 10 * with->tuning.meter, fading_speed = 4 * with->tuning.meter;
    quad *inverses = &with->inverse_masses[slot];
    vec2 velocity = {with->velocities[slot].x, with->velocities[slot].y};
    float own_weight = length((vec2){with->accelerations[slot].x, with->accelerations[slot].y});
    float load = minf(with->loads[slot], pile_mass * usual_gravity) * inverses->x - own_weight;
    float fourth_root = sqrtf(sqrtf(maxf(load / usual_gravity, 0)));
    float times = gain * fourth_root * sqrtf(fourth_root) / square(1 + dot(velocity, velocity) / square(fading_speed));
    if (times > 1 && !(flags_of(with->step->world, with->bodies[slot]) & BODY_JOINTED)) {
        inverses->x /= times;
        inverses->y /= times;
    }
}
