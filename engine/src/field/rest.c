/* What keeps a body in a field from sleeping: a sensor that moves, or a slow drift. */
#include "field/scratch.h"

/* A dynamic body that is slow enough to sleep counts as still, or two that are in each other's fields never would. */
static bool has_moved(const tp_world *world, uint32_t body) {
    return !is_motionless(world->bodies.moves[body]) &&
           (type_of(world, body) != TP_DYNAMIC || world->bodies.velocities[body].sleep_time == 0);
}

/* The pairs are still in the rows where tpi_gather_fields found them. */
static void wake_in_moving_fields(const step_context *step) {
    tp_world *world = step->world;
    for (uint32_t i = 0; i < 2 * step->field->rows.count; i++) {
        uint32_t sighting = 2 * step->field->rows.items[i / 2] + i % 2;
        bool holds = world->pairs.links[sighting / 2].flags & (sighting % 2 == 0 ? PAIR_A_HOLDS : PAIR_B_HOLDS);
        if (holds && has_moved(world, seen_body_of(world, sighting ^ 1)) && is_by_field(world, sighting)) {
            tpi_wake_island(world, seen_body_of(world, sighting));
        }
    }
}

/* What is nearly as dense as water sinks steadily at less than the speed of rest, and is not at rest. It differs from
 * what bobs by changing its velocity far more slowly than the drag alone would. A strong drag
 * hides a large force behind a small speed, so that force, acting for eight waits, must not end its rest either. */
static bool is_drifting(const step_context *step, const visitor *of) {
    const tp_world *world = step->world;
    body_velocity before = starting_velocity(step, of->body);
    vec2 now = velocity_of(world, of->body);
    float speed = length(now);
    return speed * maxf(20, 8 * world->settings.sleep_time * of->drag) > world->settings.sleep_speed &&
           length(sub(now, (vec2){before.x, before.y})) < of->drag * speed * step->dt / 4;
}

/* A bobbing body seems to drift for an instant in each swing, so its wait is held and not begun again. */
static void hold_drifters_awake(const step_context *step) {
    float most = 0.999f * step->world->settings.sleep_time;
    for (uint32_t i = 0; i < step->field->visitors.count; i++) {
        const visitor *each = &step->field->visitors.items[i];
        float *waited = &step->world->bodies.velocities[each->body].sleep_time;
        *waited = *waited > most && is_drifting(step, each) ? most : *waited;
    }
}

tp_status tpi_stir_fields(step_context *step) {
    if (step->world->features.fields > 0 && step->moved) {
        wake_in_moving_fields(step);
        if (step->has_fields) {
            hold_drifters_awake(step);
        }
    }
    return TP_OK;
}
