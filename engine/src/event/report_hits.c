/* Finds blows: pairs that closed faster than `hit_speed` as the slice began, and that have had an impulse since. */
#include "event/scratch.h"

#include <string.h>

/* Of two velocities, or of two moves. */
static float closing_at(const contact *of, uint32_t point, quad a, quad b) {
    return dot(of->normal, (vec2){a.x - b.x, a.y - b.y}) + a.z * of->arms_a[point] - b.z * of->arms_b[point];
}

static quad quad_of_velocity(body_velocity of) {
    return (quad){of.x, of.y, of.spin};
}

static quad quad_of_move(displacement of) {
    return (quad){of.x, of.y, of.angle};
}

/* 0 for a point that was too far off to arrive in this slice, as the raised corner of a box that topples may be. */
static float approach_at(const step_context *step, uint32_t row, uint32_t point) {
    const tp_world *world = step->world;
    const pair_link *link = &world->pairs.links[row];
    const contact *of = &world->pairs.contacts[row];
    float speed = closing_at(of, point, quad_of_velocity(starting_velocity(step, link->body_a)),
                             quad_of_velocity(starting_velocity(step, link->body_b)));
    float first_gap = of->gaps[point] + closing_at(of, point, quad_of_move(world->bodies.moves[link->body_a]),
                                                   quad_of_move(world->bodies.moves[link->body_b]));
    return first_gap - speed * step->dt <= world->measures.margin ? speed : 0;
}

/* A sweep replaces the contact with its own, which may be only a touch after the solve has taken the blow. */
static float approach_of(const step_context *step, uint32_t row) {
    const pair_list *pairs = &step->world->pairs;
    const pair_link *link = &pairs->links[row];
    if (!was_struck(link->flags)) {
        return maxf(approach_at(step, row, 0), approach_at(step, row, 1));
    }
    body_velocity a = starting_velocity(step, link->body_a), b = starting_velocity(step, link->body_b);
    float at_start = link->flags & PAIR_SOLVED ? dot(pairs->contacts[row].normal, (vec2){a.x - b.x, a.y - b.y}) : 0;
    return maxf(pairs->sources[row].approach_speed, at_start);
}

static bool is_blow(void *context, uint32_t row) {
    const step_context *step = context;
    const tp_world *world = step->world;
    const pair_source *source = &world->pairs.sources[row];
    return has_fresh_impulse(world->pairs.links[row].flags) && world->pairs.contacts[row].impulse > 0 &&
           (shape_of_piece(world, source->piece_a)->hit_events || shape_of_piece(world, source->piece_b)->hit_events) &&
           approach_of(step, row) > world->settings.hit_speed;
}

static void mark_blows(void *context, task part) {
    step_context *step = context;
    mark_where(&step->event->marks, part.first, part.end, is_blow, step);
}

/* How fast an impulse at one point of a contact opens another. */
static float coupling_of(const contact *of, body_inertia a, body_inertia b, uint32_t one, uint32_t other) {
    return a.inverse_mass + b.inverse_mass + a.inverse_inertia * of->arms_a[one] * of->arms_a[other] +
           b.inverse_inertia * of->arms_b[one] * of->arms_b[other];
}

/* A blow may begin in a slice's last substep, and end in the next slice. This is the impulse that would still stop the
 * points that bear it: each alone, or both together. */
float tpi_impulse_to_come(const tp_world *world, uint32_t row) {
    const pair_link *link = &world->pairs.links[row];
    const contact *of = &world->pairs.contacts[row];
    body_inertia a = world->bodies.inertias[link->body_a], b = world->bodies.inertias[link->body_b];
    float closing[2], own[2], shared = coupling_of(of, a, b, 0, 1);
    for (uint32_t i = 0; i < 2; i++) {
        float speed = closing_at(of, i, quad_of_velocity(world->bodies.velocities[link->body_a]),
                                 quad_of_velocity(world->bodies.velocities[link->body_b]));
        closing[i] = !was_struck(link->flags) && of->forces[i] > 0 ? maxf(speed, 0) : 0;
        own[i] = coupling_of(of, a, b, i, i);
    }
    float first = own[1] * closing[0] - shared * closing[1], second = own[0] * closing[1] - shared * closing[0];
    float determinant = own[0] * own[1] - shared * shared;
    return minf(minf(first, second), minf(closing[0], closing[1])) > 0 && determinant > 0
               ? (first + second) / determinant
               : maxf(closing[0] / own[0], closing[1] / own[1]);
}

static uint64_t serials_of(const tp_world *world, uint32_t row) {
    const pair_source *source = &world->pairs.sources[row];
    return join_key(world->pieces.serials[source->piece_a], world->pieces.serials[source->piece_b]);
}

/* A contact's point was midway across the gap that it had when it was computed, and each body has carried its own copy
 * since. This moves it along the normal, to the surface of the heavier body. */
static vec2 onto_surface(const tp_world *world, const pair_link *link, const contact *of, vec2 point) {
    const body_inertia *inertias = world->bodies.inertias;
    float from_a = dot(sub(center_of(world, link->body_a), point), of->normal) + of->slide_a;
    float from_b = dot(sub(center_of(world, link->body_b), point), of->normal) + of->slide_b;
    float gap = minf(of->gaps[0], of->gaps[1]);
    bool a_is_heavier = inertias[link->body_b].inverse_mass >= inertias[link->body_a].inverse_mass;
    return add_scaled(point, of->normal, (from_a + from_b + (a_is_heavier ? -gap : gap)) / 2);
}

static tp_contact hit_of(const step_context *step, uint32_t row) {
    const tp_world *world = step->world;
    const pair_link *link = &world->pairs.links[row];
    const contact *of = &world->pairs.contacts[row];
    tp_contact hit = tpi_contact_report(world, link, &world->pairs.sources[row], of);
    hit.approach_speed = approach_of(step, row);
    bool first_hits = approach_at(step, row, 0) > world->settings.hit_speed;
    if (!was_struck(link->flags) && first_hits != (approach_at(step, row, 1) > world->settings.hit_speed)) {
        hit.point = tpi_contact_point(world, link, of, !first_hits);
    }
    if (!was_struck(link->flags)) {
        hit.point = onto_surface(world, link, of, hit.point);
    }
    return hit.a.shape.bits < hit.b.shape.bits ? hit : tpi_contact_flipped(hit);
}

/* Level geometry may take one blow in several pairs. Those of the same two shapes are the last in the array. */
static void add_hit(tp_world *world, uint32_t first, tp_contact hit) {
    for (uint32_t i = world->events.contact_hits.count; i-- > first;) {
        tp_contact *earlier = &world->events.contact_hits.items[i];
        if (earlier->a.shape.bits != hit.a.shape.bits || earlier->b.shape.bits != hit.b.shape.bits) {
            break;
        }
        if (is_one_surface(earlier->normal, hit.normal)) {
            float impulse = earlier->impulse + hit.impulse;
            float speed = maxf(earlier->approach_speed, hit.approach_speed);
            *earlier = hit.impulse > earlier->impulse ? hit : *earlier;
            earlier->impulse = impulse;
            earlier->approach_speed = speed;
            return;
        }
    }
    array_push(&world->events.contact_hits, hit);
}

static void sort_by_shapes(const tp_world *world, const index_array *rows, uint64_t *keys) {
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < rows->count; i++) {
            uint32_t row = pass == 0 ? rows->items[i] : key_low(keys[i]);
            uint32_t a = world->pieces.records[world->pairs.sources[row].piece_a].shape;
            uint32_t b = world->pieces.records[world->pairs.sources[row].piece_b].shape;
            keys[i] = join_key(pass == 0 ? max_u32(a, b) : min_u32(a, b), row);
        }
        tpi_sort_keys(keys, keys + rows->count, rows->count, HIGH_BITS);
    }
}

static bool was_reported(const key_array *blows, uint64_t serials) {
    uint32_t place = lower_bound(blows->items, blows->count, serials);
    return place < blows->count && blows->items[place] == serials;
}

/* `keys` has room for twice as many as there are rows, and `blows` for once. */
static void report_blows(step_context *step, const index_array *rows, uint64_t *keys) {
    tp_world *world = step->world;
    uint32_t first = world->events.contact_hits.count, unfinished = 0;
    sort_by_shapes(world, rows, keys);
    for (uint32_t i = 0; i < rows->count; i++) {
        uint32_t row = key_low(keys[i]);
        float to_come = tpi_impulse_to_come(world, row);
        if (!was_reported(&world->blows, serials_of(world, row))) {
            tp_contact hit = hit_of(step, row);
            const pair_source *source = &world->pairs.sources[row];
            float most = tpi_contact_limits(step, source->piece_a, source->piece_b).impulse;
            hit.impulse = maxf(hit.impulse, minf(hit.impulse + to_come, most));
            add_hit(world, first, hit);
        }
        keys[unfinished] = serials_of(world, row);
        unfinished += to_come > 0;
    }
    tpi_sort_keys(keys, keys + rows->count, unfinished, ALL_BITS);
    memcpy(world->blows.items, keys, unfinished * sizeof *keys);
    world->blows.count = unfinished;
}

tp_status tpi_report_hits(step_context *step) {
    tp_world *world = step->world;
    event_scratch *own = step->event;
    if (!step->moved) {
        return TP_OK;
    }
    own->rows.count = own->keys.count = 0;
    if (world->features.hit_events > 0) {
        TP_TRY(marks_prepare(&world->memory, &own->marks, world->pairs.count));
        for_each(step, world->pairs.count, PAIRS_PER_TASK, mark_blows);
        TP_TRY(list_marks(&world->memory, &own->marks, &own->rows));
    }
    if (own->rows.count == 0) {
        world->blows.count = 0;
        return TP_OK;
    }
    TP_TRY(array_reserve(&world->memory, &own->keys, 2 * (size_t)own->rows.count));
    TP_TRY(array_reserve(&world->memory, &world->blows, own->rows.count));
    TP_TRY(array_reserve_more(&world->memory, &world->events.contact_hits, own->rows.count));
    report_blows(step, &own->rows, own->keys.items);
    return TP_OK;
}
