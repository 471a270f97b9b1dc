/* One impact between two bodies, by the solver's own contact formulas. */
#include "ccd/flight.h"
#include "constraint/constraint.h"

typedef struct party {
    vec2 center;
    body_inertia inertia;
    wide4 velocity; /* at the impact */
    vec2 fall;      /* its acceleration, if it is in free flight */
} party;

/* A body that something holds up does not follow a parabola. */
static vec2 free_fall(const step_context *step, uint32_t body) {
    body_velocity start = starting_velocity(step, body);
    quad gain = step->solved.accelerations.items[step->world->bodies.slots[body]];
    vec2 expected = {gain.x * step->dt, gain.y * step->dt};
    vec2 found = sub(velocity_of(step->world, body), (vec2){start.x, start.y});
    return length(sub(found, expected)) < length(expected) / 4 ? (vec2){gain.x, gain.y} : (vec2){0, 0};
}

/* A stored velocity is the mean over the last substep, so it is that of half a substep before the step's end. */
static float seconds_to_stored_velocity(const step_context *step, float time) {
    return (1 - time) * step->dt - step->tuning.h / 2;
}

static party party_at(const step_context *step, uint32_t body, flight *flown, float time) {
    const tp_world *world = step->world;
    rigid_motion path = tpi_path_from(step, body, time);
    party made = {.center = to_world(path.start, path.pivot), .inertia = world->bodies.inertias[body]};
    if (flown == NULL) {
        made.velocity = (wide4){path.shift.x / step->dt, path.shift.y / step->dt, path.turn / step->dt, 0};
        return made;
    }
    made.fall = flown->fall = flown->turns == 0 ? free_fall(step, body) : flown->fall;
    vec2 velocity = add_scaled(velocity_of(world, body), made.fall, -seconds_to_stored_velocity(step, time));
    made.velocity = (wide4){velocity.x, velocity.y, world->bodies.velocities[body].spin, 0};
    return made;
}

static contact_row row_between(const party *a, const party *b, const manifold *met) {
    contact_row row = {.ends = {.inverse_mass_a = a->inertia.inverse_mass,
                                .inverse_inertia_a = a->inertia.inverse_inertia,
                                .inverse_mass_b = b->inertia.inverse_mass,
                                .inverse_inertia_b = b->inertia.inverse_inertia},
                       .normal = {met->normal.x, met->normal.y}};
    for (int i = 0; i < 2; i++) {
        row.arms_a[i] = cross(sub(met->points[i], a->center), met->normal);
        row.arms_b[i] = cross(sub(met->points[i], b->center), met->normal);
        row.gaps[i] = met->gaps[i] - met->gaps[deeper_point(met)];
    }
    row.slide_a = dot(sub(met->points[deeper_point(met)], a->center), met->normal);
    row.slide_b = dot(sub(met->points[deeper_point(met)], b->center), met->normal);
    update_effective_mass(&row);
    return row;
}

/* An impact has only three rows, so it is solved until they agree. Returns the normal impulse. */
static float solve_impact(const contact_row *row, both *velocities, contact_goal goal) {
    enum { ROUNDS = 12 };
    contact_impulses taken = {0};
    solve_normals(row, velocities, &taken, goal);
    for (int i = 0; row->friction > 0 && i < ROUNDS; i++) {
        solve_friction(row, velocities, &taken);
        solve_normals(row, velocities, &taken, goal);
    }
    return taken.normal[0] + taken.normal[1];
}

/* The velocities with which the bodies travel the rest of the step, and those with which they end it. */
typedef struct rebound {
    both mean, final;
    float impulse;
} rebound;

/* A box that lands dead on one corner, and would slap flat by the end of the next step, has one impact with one budget
 * of friction. Otherwise it would shoot off with the sideways speed that pivoting gave it. */
static rebound bounce(const step_context *step, const contact_row *row, both before, float seconds_left) {
    const tp_settings *settings = &step->world->settings;
    contact_goal goal = {0};
    bool is_dead = true;
    for (int i = 0; i < 2; i++) {
        float closing = -normal_rate(row, before, i);
        float leaving = closing > settings->restitution_threshold ? row->restitution * closing : 0;
        bool touches = row->gaps[i] <= settings->slop;
        goal.bias[i] = touches ? -leaving : FAR;
        is_dead &= !touches || leaving == 0;
    }
    int far = row->gaps[1] > row->gaps[0];
    bool may_slap = is_dead && row->gaps[far] > settings->slop && row->gaps[far] < FAR / 2;
    rebound made = {before, before};
    goal.bias[far] = may_slap ? row->gaps[far] / maxf(seconds_left, step->dt / 1000) : goal.bias[far];
    made.impulse = solve_impact(row, &made.mean, goal);
    if (may_slap) {
        goal.bias[far] = maxf(row->gaps[far] + normal_rate(row, made.mean, far) * seconds_left, 0) / step->dt;
        made.impulse = solve_impact(row, &made.final, goal);
    } else {
        made.final = made.mean;
    }
    return made;
}

/* The velocities after `seconds` of falling, less whatever would close the contact again. */
static both kept_apart(const step_context *step, const contact_row *row, both velocities, const vec2 falls[2],
                       float seconds) {
    contact_goal goal = {0};
    for (int i = 0; i < 2; i++) {
        goal.bias[i] = row->gaps[i] <= step->world->settings.slop ? row->gaps[i] / step->dt : FAR;
    }
    velocities.a.x += falls[0].x * seconds, velocities.a.y += falls[0].y * seconds;
    velocities.b.x += falls[1].x * seconds, velocities.b.y += falls[1].y * seconds;
    solve_normals(row, &velocities, &(contact_impulses){0}, goal);
    return velocities;
}

void tpi_change_path(flight *of, float time, quad onward) {
    of->turned += of->path.turn * (time - of->since);
    of->path = tpi_motion_from(&of->path, time - of->since);
    of->path.shift = (vec2){onward.x, onward.y};
    of->path.turn = onward.z;
    of->since = time;
    of->turns++;
}

static void send_on(step_context *step, uint32_t worker, flight *of, float time, wide4 mean, wide4 final) {
    float most = step->tuning.max_spin;
    float dt = has_stopped(of) ? 0 : step->dt;
    tally(step, worker, TP_COUNTER_SPIN_CLAMPS, fabsf(final.z) > most);
    tpi_change_path(of, time, (quad){mean.x * dt, mean.y * dt, clampf(mean.z, -most, most) * dt, 0});
    step->world->bodies.velocities[of->body] = (body_velocity){final.x, final.y, clampf(final.z, -most, most), 0};
}

impact tpi_resolve_impact(step_context *step, uint32_t worker, flight *own, flight *other) {
    const tp_world *world = step->world;
    float time = own->due;
    party a = party_at(step, own->body, own, time);
    party b = party_at(step, world->pieces.records[own->other_piece].body, other, time);
    contact_row row = row_between(&a, &b, &own->met);
    const tp_material materials[] = {tpi_piece_material(world, own->own_piece),
                                     tpi_piece_material(world, own->other_piece)};
    row.friction = tpi_mix_friction(&materials[0], &materials[1]);
    row.restitution = tpi_mix_restitution(&materials[0], &materials[1]);
    row.surface_speed = tpi_belt_speed(world, &(piece_manifold){own->own_piece, own->other_piece, .met = own->met});

    both before = {a.velocity, b.velocity};
    vec2 falls[] = {a.fall, b.fall};
    float seconds_left = (1 - time) * step->dt;
    rebound after = bounce(step, &row, before, seconds_left);
    both mean = kept_apart(step, &row, after.mean, falls, seconds_left / 2);
    both final = kept_apart(step, &row, after.final, falls, seconds_to_stored_velocity(step, time));
    send_on(step, worker, own, time, mean.a, final.a);
    if (other != NULL) {
        send_on(step, worker, other, time, mean.b, final.b);
    }
    uint32_t point = deeper_point(&own->met);
    float approach_speed = maxf(-normal_rate(&row, before, (int)point), 0);
    return (impact){own->own_piece,  own->other_piece, own->met.points[point],
                    own->met.normal, approach_speed,   after.impulse};
}
