/* One impact between two bodies, by the solver's own contact formulas. */
#include "solver/contact_lanes.h"
#include "step/workspace.h"

typedef struct party {
    vec2 center;
    quad inverse;
    wide4 velocity; /* at the impact */
    vec2 fall;      /* its acceleration, if it is in free flight */
} party;

/* A body that something holds up does not follow a parabola. */
static vec2 free_fall(const workspace *ws, uint32_t body) {
    quad start = starting_velocity(ws, body);
    quad gain = ws->slots.view.accelerations[ws->world->bodies.slots[body]];
    vec2 expected = {gain.x * ws->dt, gain.y * ws->dt};
    vec2 found = sub(velocity_of(ws->world, body), (vec2){start.x, start.y});
    return length(sub(found, expected)) < length(expected) / 4 ? (vec2){gain.x, gain.y} : (vec2){0, 0};
}

/* A stored velocity is the mean over the last substep, so it is that of half a substep before the step's end. */
static float seconds_to_stored_velocity(const workspace *ws, float time) {
    return (1 - time) * ws->dt - ws->tuning.h / 2;
}

static party party_at(const workspace *ws, uint32_t body, flight *flown, float time) {
    const tp_world *world = ws->world;
    motion path = path_from(ws, body, time);
    party made = {.center = to_world(path.start, path.pivot), .inverse = world->bodies.inertias[body]};
    if (flown == NULL) {
        made.velocity = (wide4){path.shift.x / ws->dt, path.shift.y / ws->dt, path.turn / ws->dt, 0};
        return made;
    }
    made.fall = flown->fall = flown->turns == 0 ? free_fall(ws, body) : flown->fall;
    vec2 velocity = add_scaled(velocity_of(world, body), made.fall, -seconds_to_stored_velocity(ws, time));
    made.velocity = (wide4){velocity.x, velocity.y, world->bodies.velocities[body].z, 0};
    return made;
}

static contact_row row_between(const party *a, const party *b, const manifold *met) {
    contact_row row = {
        .ends = {.mass_a = a->inverse.x, .inertia_a = a->inverse.y, .mass_b = b->inverse.x, .inertia_b = b->inverse.y},
        .normal = {met->normal.x, met->normal.y}};
    for (int i = 0; i < 2; i++) {
        row.arms_a[i] = cross(sub(met->points[i], a->center), met->normal);
        row.arms_b[i] = cross(sub(met->points[i], b->center), met->normal);
        row.gaps[i] = met->gaps[i] - met->gaps[deeper_point(met)];
    }
    row.slide_a = dot(sub(met->points[deeper_point(met)], a->center), met->normal);
    row.slide_b = dot(sub(met->points[deeper_point(met)], b->center), met->normal);
    weigh_contact(&row);
    return row;
}

/* Impacts that follow each other on one surface share their friction, as they would within a substep. Otherwise a
 * box that lands on one corner and then slaps flat would keep the sideways speed that pivoting gave it. */
static float bounce(const tp_world *world, const contact_row *row, both *velocities, flight *own) {
    const float same_surface = 0.99f;
    contact_goal goal = {0};
    for (int i = 0; i < 2; i++) {
        float closing = -normal_rate(row, *velocities, i);
        float rebound = closing > world->settings.restitution_threshold ? row->restitution * closing : 0;
        goal.bias[i] = row->gaps[i] <= world->settings.slop ? -rebound : FAR;
    }
    contact_impulses taken = {0};
    solve_normals(row, velocities, &taken, goal);
    float impulse = taken.normal[0] + taken.normal[1];
    bool follows = own->grip.piece == own->other_piece && dot(own->grip.normal, own->met.normal) > same_surface;
    taken = (contact_impulses){{impulse, follows ? own->grip.load : 0}, follows ? own->grip.friction : 0};
    solve_friction(row, velocities, &taken);
    own->grip = (grip){own->other_piece, own->met.normal, taken.normal[0] + taken.normal[1], taken.friction};
    return impulse;
}

/* The velocities after `seconds` of falling, less whatever would close the contact again. */
static both kept_apart(const workspace *ws, const contact_row *row, const party *a, const party *b, float seconds) {
    both velocities = {a->velocity, b->velocity};
    velocities.a.x += a->fall.x * seconds, velocities.a.y += a->fall.y * seconds;
    velocities.b.x += b->fall.x * seconds, velocities.b.y += b->fall.y * seconds;
    solve_normals(row, &velocities, &(contact_impulses){0}, (contact_goal){.bias = {row->gaps[0] / ws->dt, row->gaps[1] / ws->dt}});
    return velocities;
}

void change_path(flight *of, float time, quad onward) {
    of->turned += of->path.turn * (time - of->since);
    of->path = motion_from(&of->path, time - of->since);
    of->path.shift = (vec2){onward.x, onward.y};
    of->path.turn = onward.z;
    of->since = time;
    of->turns++;
}

static void send_on(workspace *ws, flight *of, float time, wide4 mean, wide4 final) {
    float most = ws->tuning.max_spin;
    float dt = has_stopped(of) ? 0 : ws->dt;
    tally(ws, 0, TP_COUNTER_SPIN_CLAMPS, fabsf(final.z) > most);
    change_path(of, time, (quad){mean.x * dt, mean.y * dt, clampf(mean.z, -most, most) * dt, 0});
    ws->world->bodies.velocities[of->body] = (quad){final.x, final.y, clampf(final.z, -most, most), 0};
}

impact resolve_impact(workspace *ws, flight *own, flight *other) {
    const tp_world *world = ws->world;
    float time = own->due;
    party a = party_at(ws, own->body, own, time);
    party b = party_at(ws, world->pieces.records[own->other_piece].body, other, time);
    contact_row row = row_between(&a, &b, &own->met);
    row.friction = mix_friction(shape_of_piece(world, own->own_piece), shape_of_piece(world, own->other_piece));
    row.restitution = mix_restitution(shape_of_piece(world, own->own_piece), shape_of_piece(world, own->other_piece));
    row.surface_speed = belt_speed(world, &(meeting){own->own_piece, own->other_piece, .met = own->met});

    both velocities = {a.velocity, b.velocity};
    uint32_t point = deeper_point(&own->met);
    impact made = {own->own_piece, own->other_piece, own->met.points[point], own->met.normal,
                   .approach_speed = maxf(-normal_rate(&row, velocities, (int)point), 0)};
    made.impulse = bounce(world, &row, &velocities, own);
    a.velocity = velocities.a;
    b.velocity = velocities.b;
    both mean = kept_apart(ws, &row, &a, &b, (1 - time) * ws->dt / 2);
    both final = kept_apart(ws, &row, &a, &b, seconds_to_stored_velocity(ws, time));
    send_on(ws, own, time, mean.a, final.a);
    if (other != NULL) {
        send_on(ws, other, time, mean.b, final.b);
    }
    return made;
}
