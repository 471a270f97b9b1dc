/* Finds the joints and the contacts of a replay's members, where a leg begins. */
#include "ccd/time_of_impact.h"

typedef struct row_search {
    step_context *step;
    const replay *replay;
    float time;
    uint32_t piece;
    tp_status status;
} row_search;

static bool takes_part(const row_search *search, uint32_t body) {
    return type_of(search->step->world, body) != TP_DYNAMIC ||
           replay_of(search->step, swept_of(search->step, body)) == search->replay;
}

static tp_status add_if_kinematic(const row_search *search, uint32_t body) {
    step_context *step = search->step;
    leg *next = &step->ccd->leg;
    if (type_of(step->world, body) != TP_KINEMATIC) {
        return TP_OK;
    }
    for (uint32_t i = next->dynamic_count; i < next->bodies.count; i++) {
        if (next->bodies.items[i].body == body) {
            return TP_OK;
        }
    }
    rigid_motion path = tpi_path_from(step, body, search->time);
    quad velocity = {path.shift.x / step->dt, path.shift.y / step->dt, path.turn / step->dt, 0};
    return array_append(&step->world->memory, &next->bodies, (leg_body){body, path.start, velocity});
}

/* A joint takes part if all of its bodies do. */
static tp_status consider_joint(const row_search *search, uint32_t row) {
    tp_world *world = search->step->world;
    uint32_t bodies[COUPLING_ENDS] = {world->joints.cores[row].body_a, world->joints.cores[row].body_b};
    if (is_coupling(world, row)) {
        tpi_coupling_bodies(world, row, bodies);
    }
    bool is_wanted = world->joints.records[row].place != 0;
    for (int end = 0; end < COUPLING_ENDS; end++) {
        is_wanted &= takes_part(search, bodies[end]);
    }
    for (int end = 0; is_wanted && end < COUPLING_ENDS; end++) {
        TP_TRY(add_if_kinematic(search, bodies[end]));
    }
    return is_wanted ? array_append(&world->memory, &search->step->ccd->sorting,
                                    join_key(world->joints.records[row].serial, row))
                     : TP_OK;
}

static tp_status list_joints(const row_search *search) {
    step_context *step = search->step;
    tp_world *world = step->world;
    key_array *keys = &step->ccd->sorting;
    keys->count = 0;
    FOR_EACH_MEMBER(each, step, search->replay) {
        FOR_EACH_TIE (node, world, each->body) {
            TP_TRY(consider_joint(search, node / 2));
        }
    }
    index_array *joints = &step->ccd->leg.joints;
    joints->count = 0;
    TP_TRY(array_reserve(&world->memory, joints, keys->count));
    TP_TRY(tpi_sort_array(&world->memory, keys, ALL_BITS));
    for (uint32_t i = 0; i < keys->count; i++) {
        if (i == 0 || keys->items[i] != keys->items[i - 1]) {
            array_push(joints, key_low(keys->items[i]));
        }
    }
    return TP_OK;
}

static tp_pose pose_of_piece(const row_search *search, uint32_t index) {
    return tpi_path_from(search->step, body_of_piece(search->step->world, index), search->time).start;
}

static vec2 point_velocity(const row_search *search, uint32_t index, vec2 point) {
    const step_context *step = search->step;
    uint32_t body = body_of_piece(step->world, index);
    rigid_motion path = tpi_path_from(step, body, search->time);
    quad velocity = type_of(step->world, body) == TP_DYNAMIC
                        ? swept_of(step, body)->to
                        : (quad){path.shift.x / step->dt, path.shift.y / step->dt, path.turn / step->dt, 0};
    return add_scaled((vec2){velocity.x, velocity.y}, left_of(sub(point, to_world(path.start, path.pivot))),
                      velocity.z);
}

static float closing_speed(const row_search *search, const piece_manifold *at) {
    vec2 point = at->met.points[deeper_point(&at->met)];
    return dot(at->met.normal,
               sub(point_velocity(search, at->piece_a, point), point_velocity(search, at->piece_b, point)));
}

/* What is not yet touching, and would bounce, is left for a sweep to find its time. */
static bool find_contact(const row_search *search, piece_manifold *at) {
    const tp_world *world = search->step->world;
    at->met = tpi_collide(hull_a(world, at), hull_b(world, at), world->measures.tolerance);
    if (at->met.separation >= world->measures.margin || tpi_is_dropping_past(world, at->piece_a, at->piece_b) ||
        (at->met.separation > world->settings.slop &&
         closing_speed(search, at) > world->settings.restitution_threshold)) {
        return false;
    }
    remembered_side side = tpi_side_at(search->step, at, search->time);
    return is_solid_verdict(tpi_find_surface(world, at, &side));
}

/* A note's impulses begin at minus what the row begins with, so that they come to what this leg adds. */
static tp_status add_contact(const row_search *search, const piece_manifold *at) {
    step_context *step = search->step;
    tp_world *world = step->world;
    index_array *rows = &step->ccd->leg.contacts;
    uint32_t row = world->pairs.count + rows->count;
    TP_TRY(tpi_pairs_reserve_spare(world, rows->count, 1));
    TP_TRY(array_append(&world->memory, rows, row));
    tpi_pair_begin(world, row, at->piece_a, at->piece_b);
    const pair_link *link = &world->pairs.links[row];
    contact made = tpi_contact_from(&at->met, to_world(at->pose_a, local_center_of(world, link->body_a)),
                                    to_world(at->pose_b, local_center_of(world, link->body_b)));
    made.friction = world->pairs.contacts[row].friction;
    made.surface_speed = tpi_belt_speed(world, at);
    made.impulse = tpi_impulse_so_far(step, at->piece_a, at->piece_b);
    world->pairs.contacts[row] = made;
    world->pairs.links[row].flags |= PAIR_TOUCHING | PAIR_LIMITED;
    impact opening = {at->piece_a,
                      at->piece_b,
                      at->met.points[deeper_point(&at->met)],
                      at->met.normal,
                      maxf(closing_speed(search, at), 0),
                      -made.impulse};
    TP_TRY(array_append(&world->memory, &step->ccd->leg_contacts, (leg_contact){opening, -made.impulse}));
    TP_TRY(add_if_kinematic(search, link->body_a));
    return add_if_kinematic(search, link->body_b);
}

static bool list_candidate(void *context, uint32_t other) {
    row_search *search = context;
    tp_world *world = search->step->world;
    uint32_t body = body_of_piece(world, other);
    bool is_older = is_older_piece(world, search->piece, other);
    if (body != body_of_piece(world, search->piece) && takes_part(search, body) &&
        (is_older || type_of(world, body) != TP_DYNAMIC) && tpi_pair_wants(world, search->piece, other) == PAIR_SOLID) {
        search->status =
            array_append(&world->memory, &search->step->ccd->sorting, join_key(world->pieces.serials[other], other));
    }
    return search->status == TP_OK;
}

/* The index gives pieces in no set order, so they are put in the order of their creation. */
static tp_status list_contacts_of_piece(row_search *search) {
    tp_world *world = search->step->world;
    key_array *keys = &search->step->ccd->sorting;
    tp_pose pose = pose_of_piece(search, search->piece);
    keys->count = 0;
    tpi_indexes_visit(world, IN_ALL,
                      bounds_grown(hull_bounds(solid_hull(world, search->piece), pose), world->measures.margin),
                      list_candidate, search);
    TP_TRY(search->status);
    TP_TRY(tpi_sort_array(&world->memory, keys, HIGH_BITS));
    for (uint32_t i = 0; i < keys->count; i++) {
        uint32_t other = key_low(keys->items[i]);
        piece_manifold at = world->pieces.serials[search->piece] < key_high(keys->items[i])
                                ? (piece_manifold){search->piece, other, pose, pose_of_piece(search, other)}
                                : (piece_manifold){other, search->piece, pose_of_piece(search, other), pose};
        TP_TRY(find_contact(search, &at) ? add_contact(search, &at) : TP_OK);
    }
    return TP_OK;
}

/* The last leg listed its contacts in much the same order, so each search goes on from the last match. */
static void warm_start(step_context *step, const replay *of) {
    const index_array *rows = &step->ccd->leg.contacts;
    for (uint32_t i = 0, place = 0; i < rows->count; i++) {
        const pair_source *source = &step->world->pairs.sources[rows->items[i]];
        contact *row = &step->world->pairs.contacts[rows->items[i]];
        for (uint32_t tried = 0; tried < of->contact_count; tried++, place = (place + 1) % of->contact_count) {
            const leg_contact *note = &step->ccd->leg_contacts.items[of->first_contact + place];
            if (note->opening.piece_a == source->piece_a && note->opening.piece_b == source->piece_b) {
                bool has_two = row->gaps[1] < FAR / 2;
                row->forces[0] = note->forces[0] + (has_two ? 0 : note->forces[1]);
                row->forces[1] = has_two ? note->forces[1] : 0;
                row->friction_force = note->forces[2];
                break;
            }
        }
    }
}

tp_status tpi_list_leg_rows(step_context *step, const replay *of, float time) {
    row_search search = {step, of, time};
    step->ccd->leg.contacts.count = 0;
    TP_TRY(list_joints(&search));
    FOR_EACH_MEMBER(each, step, of) {
        FOR_EACH_PIECE (part, step->world, each->body) {
            search.piece = part;
            TP_TRY(list_contacts_of_piece(&search));
        }
    }
    warm_start(step, of);
    return TP_OK;
}
