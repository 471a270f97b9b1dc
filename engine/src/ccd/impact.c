/* An impact between two bodies that nothing else holds, by the law in constraint/impact_lanes.h. */
#include "ccd/scratch.h"

typedef struct party {
    vec2 center;
    body_inertia inertia;
    wide4 velocity; /* at the impact */
    vec2 fall;
} party;

static vec2 acceleration_in_solve(const step_context *step, uint32_t body) {
    quad gain = step->solved.accelerations.items[step->world->bodies.slots[body]];
    return (vec2){gain.x, gain.y};
}

bool tpi_fell_freely(const step_context *step, uint32_t body) {
    body_velocity start = starting_velocity(step, body);
    float kept = maxf(1 - step->world->bodies.traits[body].linear_damping * step->damping_dt, 0);
    vec2 expected = mul(acceleration_in_solve(step, body), step->dt);
    vec2 found = sub(velocity_of(step->world, body), mul((vec2){start.x, start.y}, kept));
    return length(sub(found, expected)) <= length(expected) / 4 + step->tuning.tiny_speed;
}

/* A body that something holds up does not follow a parabola. */
static vec2 fall_of(const step_context *step, const swept_body *of) {
    if (of->turns > 0) {
        return of->fall;
    }
    return tpi_fell_freely(step, of->body) ? acceleration_in_solve(step, of->body) : (vec2){0, 0};
}

/* A stored velocity is the mean over the last substep, so it is that of half a substep before the step's end. */
static float seconds_to_stored_velocity(const step_context *step, float time) {
    return (1 - time) * step->dt - step->tuning.h / 2;
}

quad tpi_velocity_at(const step_context *step, const swept_body *of, float time) {
    vec2 velocity =
        add_scaled(velocity_of(step->world, of->body), fall_of(step, of), -seconds_to_stored_velocity(step, time));
    return (quad){velocity.x, velocity.y, step->world->bodies.velocities[of->body].spin, 0};
}

static party party_at(const step_context *step, uint32_t body, const swept_body *swept, float time) {
    rigid_motion path = tpi_path_from(step, body, time);
    party made = {.inertia = step->world->bodies.inertias[body]};
    made.center = to_world(path.start, made.inertia.local_center);
    quad velocity = swept != NULL ? tpi_velocity_at(step, swept, time)
                                  : (quad){path.shift.x / step->dt, path.shift.y / step->dt, path.turn / step->dt, 0};
    made.velocity = (wide4){velocity.x, velocity.y, velocity.z, 0};
    made.fall = swept != NULL ? fall_of(step, swept) : (vec2){0, 0};
    return made;
}

static contact_row row_between(const tp_world *world, const party *a, const party *b, const coming_impact *due) {
    tp_material materials[2];
    tpi_pair_materials(world, due->own_piece, due->other_piece, materials);
    contact plain = tpi_contact_from(&due->met, a->center, b->center);
    float least_gap = minf(plain.gaps[0], plain.gaps[1]);
    contact_row row;
    row.ends.inverse_mass_a = a->inertia.inverse_mass, row.ends.inverse_inertia_a = a->inertia.inverse_inertia;
    row.ends.inverse_mass_b = b->inertia.inverse_mass, row.ends.inverse_inertia_b = b->inertia.inverse_inertia;
    row.normal = (wide2){plain.normal.x, plain.normal.y};
    row.slide_a = plain.slide_a, row.slide_b = plain.slide_b;
    for (int i = 0; i < 2; i++) {
        row.arms_a[i] = plain.arms_a[i], row.arms_b[i] = plain.arms_b[i], row.gaps[i] = plain.gaps[i] - least_gap;
    }
    row.friction = tpi_mix_friction(&materials[0], &materials[1]);
    row.restitution = tpi_mix_restitution(&materials[0], &materials[1]);
    row.surface_speed = tpi_belt_speed(world, &(piece_manifold){due->own_piece, due->other_piece, .met = due->met});
    update_effective_mass(&row);
    return row;
}

/* The velocities with which the bodies travel the rest of the step, and those with which they end it. */
typedef struct rebound {
    both mean, final;
    float impulse;
} rebound;

static both after_impact(const contact_row *row, both before, impact_terms terms, float *impulse) {
    contact_impulses taken = impact_between(row, before, terms);
    *impulse = taken.normal[0] + taken.normal[1];
    return pushed(before, &row->ends, contact_push(row, taken));
}

/* A box that lands dead on one corner, and would slap flat by the end of the next step, has one impact with one budget
 * of friction, as it has in the solve. Otherwise it would shoot off with the sideways speed that pivoting gave it. */
static rebound rebound_of(const step_context *step, const contact_row *row, both before, impact_terms terms,
                          float seconds_left) {
    int far = row->gaps[1] > row->gaps[0];
    bool is_flat = row->gaps[far] <= step->world->settings.slop;
    bool may_slap = !is_flat && terms.restitution == 0 && row->gaps[far] < FAR / 2;
    rebound made;
    terms.allowed[far] = is_flat ? 0 : may_slap ? row->gaps[far] / maxf(seconds_left, step->dt / 1000) : FAR;
    made.final = made.mean = after_impact(row, before, terms, &made.impulse);
    if (may_slap) {
        terms.allowed[far] = maxf(row->gaps[far] + normal_rate(row, made.mean, far) * seconds_left, 0) / step->dt;
        made.final = after_impact(row, before, terms, &made.impulse);
    }
    return made;
}

/* The velocities after `seconds` of falling, less whatever would close the contact again. */
static both kept_apart(const step_context *step, const contact_row *row, both velocities, const party *a,
                       const party *b, float seconds) {
    contact_goal goal = {0};
    for (int i = 0; i < 2; i++) {
        goal.bias[i] = row->gaps[i] <= step->world->settings.slop ? row->gaps[i] / step->dt : FAR;
        goal.bias[i] = maxf(goal.bias[i], -normal_rate(row, velocities, i)); /* a bounded impact may leave it closing */
    }
    velocities.a.x += a->fall.x * seconds, velocities.a.y += a->fall.y * seconds;
    velocities.b.x += b->fall.x * seconds, velocities.b.y += b->fall.y * seconds;
    solve_normals(row, &velocities, &(contact_impulses){0}, goal);
    return velocities;
}

static void send_on(step_context *step, swept_body *of, float time, vec2 fall, const wide4 *mean, wide4 final) {
    float most = most_spin(step, of->body);
    tally(step, 0, TP_COUNTER_SPIN_CLAMPS, fabsf(final.z) > most);
    if (mean != NULL) {
        tpi_change_path(step, of, time,
                        (quad){mean->x * step->dt, mean->y * step->dt, clampf(mean->z, -most, most) * step->dt, 0});
    }
    of->fall = fall;
    step->world->bodies.velocities[of->body] = (body_velocity){final.x, final.y, clampf(final.z, -most, most), 0};
}

tp_status tpi_take_free_impact(step_context *step, swept_body *own, swept_body *other, bool turns_paths) {
    const tp_world *world = step->world;
    const coming_impact due = own->next;
    party a = party_at(step, own->body, own, due.time);
    party b = party_at(step, body_of_piece(world, due.other_piece), other, due.time);
    contact_row row = row_between(world, &a, &b, &due);
    both before = {a.velocity, b.velocity};
    uint32_t point = deeper_point(&due.met);
    float closing = maxf(-normal_rate(&row, before, (int)point), 0);
    impact_terms terms = {.restitution = closing > world->settings.restitution_threshold ? row.restitution : 0,
                          .most = tpi_impulse_left(step, due.own_piece, due.other_piece)};
    rebound after = rebound_of(step, &row, before, terms, (1 - due.time) * step->dt);
    both mean = kept_apart(step, &row, after.mean, &a, &b, (1 - due.time) * step->dt / 2);
    both final = kept_apart(step, &row, after.final, &a, &b, seconds_to_stored_velocity(step, due.time));
    send_on(step, own, due.time, a.fall, turns_paths ? &mean.a : NULL, final.a);
    if (other != NULL) {
        send_on(step, other, due.time, b.fall, turns_paths && other->holds == 0 ? &mean.b : NULL, final.b);
    }
    return tpi_note_impact(
        step, (impact){due.own_piece, due.other_piece, due.met.points[point], due.met.normal, closing, after.impulse});
}

bool tpi_is_glancing(const step_context *step, const swept_body *of) {
    const float steepest = 0.26f; /* the sine of 15 degrees */
    vec2 shift =
        sub(of->path.shift, tpi_path_from(step, body_of_piece(step->world, of->next.other_piece), of->next.time).shift);
    float closing = dot(shift, of->next.met.normal);
    return closing > 0 && closing < steepest * length(shift);
}
