/* Computes the contacts that are due. Most are not: a near pair keeps its contact until its budget is spent, and a far
 * pair keeps its separating axis until the bodies could reach that.
 *
 * A plane that the forecast crosses may belong to a corner that the bodies will miss. So such a pair is advanced to
 * its plane and computed again, until it touches or no longer crosses, and keeps the last plane. */
#include "collide/pair_lanes.h"
#include "collide/surface.h"
#include "geometry/geometry.h"

enum { MOST_ADVANCES = 8 };
#define LOOK_AHEAD 1.1f /* steps */

/* The pairs of one task that are yet to be computed, each at a time within the step. */
typedef struct queue {
    const step_context *step;
    uint32_t pairs[PAIRS_PER_TASK + LANES];
    float times[PAIRS_PER_TASK + LANES];
    uint32_t count;
} queue;

/* One end of a batch. Positions are measured from where body a is now, which keeps their precision. */
typedef struct batch_end {
    lane_indices pieces;
    wide2 position, rotation, center;
    wide max_margin;
    wide_mask dynamic;
} batch_end;

typedef struct batch {
    lane_indices pairs;
    wide_link link;
    both ahead;
    wide time;
    wide2 origin;
    batch_end a, b;
    wide_manifold met;
    wide arms_a[2], arms_b[2];
    wide closing[2];     /* over one step */
    wide_mask transient; /* its contact holds for this step alone */
} batch;

INLINE wide_mask is_due(const step_context *step, const wide_link *link, const lane_indices *pairs, uint32_t used) {
    const tp_world *world = step->world;
    if (step->redetects) { /* the rest were computed a moment ago, and what woke may be nothing to them */
        return has_bits(link->flags, PAIR_STALE);
    }
    wide_mask near = has_bits(link->flags, PAIR_NEAR);
    wide_mask due = has_bits(link->flags, PAIR_DUE) | (near & (link->budget <= 0));
    wide_mask apart = wide_not(near & has_bits(link->flags, PAIR_TOUCHING));
    if (!any_lane(apart & wide_not(due))) {
        return due;
    }
    both ahead = {gather(world->bodies.forecasts, &link->a), gather(world->bodies.forecasts, &link->b)};
    wide_plane plane = as_wide_plane(gather_pairs(world->pairs.contacts, normal, pairs, used));
    wide gap = least_gap(plane) - LOOK_AHEAD * wide_max(most_closing(ahead, normal_of(plane)), ZERO);
    wide_mask crosses = (gap < 0) & (relative_travel(ahead) > world->settings.slop);
    return due | (apart & pick_int(near, crosses, gap < world->measures.margin / 2));
}

INLINE void queue_if_due(queue *due, const lane_indices *pairs, uint32_t used) {
    wide_link link;
    unpack_links(&link, gather_pairs(due->step->world->pairs.links, body_a, pairs, used));
    uint32_t bits = mask_bits(is_solid(link.flags) & is_due(due->step, &link, pairs, used)) & used;
    if (bits != 0) {
        uint32_t count = due->count;
        UNROLLED
        for (uint32_t lane = 0; lane < LANES; lane++) { /* how many are due cannot be predicted, so none branches */
            due->pairs[count] = pairs->at[0] + lane;
            count += bits >> lane & 1;
        }
        due->count = count;
    }
}

INLINE void queue_due_pairs(const step_context *step, queue *due, task part) {
    due->step = step;
    due->count = 0;
    FOR_EACH_PAIR_BATCH(part, queue_if_due, due);
    memset(due->times, 0, (due->count + LANES) * sizeof *due->times);
}

INLINE void place_end(batch_end *of, wide4 pose, wide2 origin, wide_inertia inertia, wide4 ahead, wide time) {
    wide2 local_center = local_centers(inertia);
    of->dynamic = inertia.inverse_mass > 0;
    of->position = wide_sub(xy_of(pose), origin);
    of->rotation = zw_of(pose);
    of->center = wide_add(of->position, wide_rotate(of->rotation, local_center));
    wide_mask later = time > 0;
    if (any_lane(later)) {
        of->center = pick2(later, wide_add_scaled(of->center, xy_of(ahead), time), of->center);
        of->rotation = pick2(later, wide_rotate(wide_rotation_of(ahead.z * time), of->rotation), of->rotation);
        of->position = pick2(later, wide_sub(of->center, wide_rotate(of->rotation, local_center)), of->position);
    }
}

NAMED_LANES(stored_hull, corners, count, radius, max_margin)

/* As solid_hull. */
INLINE void load_hull(wide_hull *into, const tp_world *world, batch_end *of) {
    stored_hull stored = as_stored_hull(gather(world->pieces.hulls, &of->pieces));
    wide_int counts = bits_of(stored.count);
    uint32_t i = 0;
    do {
        lane_indices corners;
        set_indices(&corners, bits_of(stored.corners) + flag_if(counts > (int32_t)i, (int32_t)i));
        into->corners[i++] = place_corner(gather(world->heap.quads.items, &corners), of->position, of->rotation);
    } while (any_lane(counts > (int32_t)i));
    into->corners[i] = into->corners[0];
    into->most = i;
    into->radius =
        pick((counts == 2) & (stored.radius == 0) & of->dynamic, splat(world->measures.least_radius), stored.radius);
    into->round = counts == 1;
    of->max_margin = stored.max_margin;
}

INLINE void measure_arms(batch *of) {
    UNROLLED
    for (int i = 0; i < 2; i++) {
        of->arms_a[i] = wide_cross(wide_sub(of->met.points[i], of->a.center), of->met.normal);
        of->arms_b[i] = wide_cross(wide_sub(of->met.points[i], of->b.center), of->met.normal);
        of->closing[i] = -rate_along(of->ahead, of->met.normal, of->arms_a[i], of->arms_b[i]);
    }
}

INLINE void collide_batch(const tp_world *world, batch *of) {
    const body_table *bodies = &world->bodies;
    unpack_links(&of->link, gather(world->pairs.links, &of->pairs));
    wide4 source = gather(world->pairs.sources, &of->pairs);
    set_indices(&of->a.pieces, bits_of(source.x));
    set_indices(&of->b.pieces, bits_of(source.y));
    of->ahead = (both){gather(bodies->forecasts, &of->link.a), gather(bodies->forecasts, &of->link.b)};
    wide4 pose_a = gather(bodies->poses, &of->link.a);
    of->origin = xy_of(pose_a);
    place_end(&of->a, pose_a, of->origin, inertias_of(bodies, &of->link.a), of->ahead.a, of->time);
    place_end(&of->b, gather(bodies->poses, &of->link.b), of->origin, inertias_of(bodies, &of->link.b), of->ahead.b,
              of->time);
    wide_hull a;
    wide_hull b;
    load_hull(&a, world, &of->a);
    load_hull(&b, world, &of->b);
    of->met = wide_collide(&a, &b, world->measures.tolerance);
    measure_arms(of);
}

INLINE wide_mask is_always_swept(wide_int flags, wide4 ahead) {
    return has_bits(flags, BODY_FAST) & (has_bits(flags, BODY_BULLET) | ((wide_abs(ahead.z) > 1) & (ahead.w > 0)));
}

/* What a fast body meets of the static world, and all that a fast bullet or a whirling body meets, is left to the
 * continuous phase unless it bears on that already. */
INLINE wide_mask is_left_to_sweeps(const tp_world *world, const batch *of) {
    wide_int a = bits_of(statuses_of(&world->bodies, &of->link.a).flags);
    wide_int b = bits_of(statuses_of(&world->bodies, &of->link.b).flags);
    return (has_bits(of->link.flags, PAIR_STATIC) & has_bits(a | b, BODY_FAST)) | is_always_swept(a, of->ahead.a) |
           is_always_swept(b, of->ahead.b);
}

INLINE wide_mask is_near(const tp_world *world, const batch *of) {
    wide_displacement a = as_wide_displacement(of->ahead.a);
    wide_displacement b = as_wide_displacement(of->ahead.b);
    wide curving = 0.5f * (a.angle * a.angle * a.max_extent + b.angle * b.angle * b.max_extent);
    wide gap = wide_min(of->met.gaps[0] - LOOK_AHEAD * of->closing[0], of->met.gaps[1] - LOOK_AHEAD * of->closing[1]);
    wide_mask near = (wide_min(of->met.separation, gap - curving) < world->measures.margin) | (of->time > 0);
    wide_mask bears = (of->met.separation < world->settings.slop / 4) |
                      ((of->met.separation < world->settings.slop) & has_bits(of->link.flags, PAIR_TOUCHING));
    wide_mask is_speculative = near & wide_not(bears);
    return any_lane(is_speculative) ? near & wide_not(is_speculative & is_left_to_sweeps(world, of)) : near;
}

/* When the forecast reaches the plane; FAR where there is no need to look again. */
INLINE wide crossing_time(const tp_world *world, const batch *of) {
    wide wait = splat(FAR);
    UNROLLED
    for (int i = 0; i < 2; i++) {
        wait = pick(of->closing[i] > 0, wide_min(of->met.gaps[i] / of->closing[i], wait), wait);
    }
    wide_mask sweeps = wide_not(has_bits(of->link.flags, PAIR_TOUCHING | PAIR_PASSING | PAIR_DROPPING)) &
                       (of->met.separation > 2 * world->measures.tolerance) &
                       (relative_travel(of->ahead) > world->settings.slop);
    return pick(sweeps, of->time + wait, splat(FAR));
}

#define AT_LANE(vector, lane) ((vec2){LANE((vector).x, lane), LANE((vector).y, lane)})

static void set_lane(wide2 *vector, uint32_t lane, vec2 value) {
    LANE(vector->x, lane) = value.x;
    LANE(vector->y, lane) = value.y;
}

static piece_manifold manifold_at_lane(batch *of, uint32_t lane) {
    vec2 origin = AT_LANE(of->origin, lane);
    wide_manifold *met = &of->met;
    return (piece_manifold){
        .piece_a = of->a.pieces.at[lane],
        .piece_b = of->b.pieces.at[lane],
        .pose_a = {add(origin, AT_LANE(of->a.position, lane)),
                   {LANE(of->a.rotation.x, lane), LANE(of->a.rotation.y, lane)}},
        .pose_b = {add(origin, AT_LANE(of->b.position, lane)),
                   {LANE(of->b.rotation.x, lane), LANE(of->b.rotation.y, lane)}},
        .met = {AT_LANE(met->normal, lane),
                {add(origin, AT_LANE(met->points[0], lane)), add(origin, AT_LANE(met->points[1], lane))},
                {LANE(met->gaps[0], lane), LANE(met->gaps[1], lane)},
                LANE(met->separation, lane),
                LANE(met->on_faces, lane) != 0},
        .swept = LANE(of->time, lane) > 0,
        .carried = mul(sub(AT_LANE(of->ahead.b, lane), AT_LANE(of->ahead.a, lane)), LANE(of->time, lane)),
    };
}

/* Clears a lane of `near` where the contact is disabled. */
static void modify_lane(step_context *step, batch *of, uint32_t lane, wide_mask *near) {
    tp_world *world = step->world;
    piece_manifold at = manifold_at_lane(of, lane);
    contact *kept = &world->pairs.contacts[of->pairs.at[lane]];
    at.strikes =
        at.swept || (kept->forces[0] + kept->forces[1] == 0 && LANE(of->closing[0], lane) > world->settings.slop);
    remembered_side side = {(uint32_t)LANE(of->link.flags, lane), kept->normal};
    surface_verdict verdict = tpi_find_surface(world, &at, &side);
    LANE(of->link.flags, lane) = (int32_t)side.flags;
    if (side.flags & (PAIR_PASSING | PAIR_DROPPING)) {
        flag_raise(&step->has_notable_pairs);
    }
    if (!is_solid_verdict(verdict)) {
        LANE(*near, lane) = 0;
        return;
    }
    kept->surface_speed = tpi_belt_speed(world, &at);
    if (verdict == SURFACE_REPLACED || at.widened) {
        LANE(of->transient, lane) |= LANE_MASK(at.widened);
        set_lane(&of->met.normal, lane, at.met.normal);
        for (int i = 0; i < 2; i++) {
            set_lane(&of->met.points[i], lane, sub(at.met.points[i], AT_LANE(of->origin, lane)));
            LANE(of->met.gaps[i], lane) = at.met.gaps[i];
        }
    }
}

INLINE wide_mask is_buried(const tp_world *world, const batch *of) {
    return has_bits(of->link.flags, PAIR_STALE) & (of->met.separation < -world->measures.margin);
}

INLINE wide_mask needs_modification(const tp_world *world, const batch *of, wide_mask near) {
    wide_int flags = of->link.flags;
    return (near & has_bits(flags, PAIR_MODIFIABLE)) | (is_buried(world, of) & has_bits(flags, PAIR_TOUCHING)) |
           has_bits(flags, PAIR_SIDES);
}

/* Shares the old load between the new points so that its torque on the lighter body stays the same. That needs no
 * names for points, and gives no jolt when one comes or goes. */
INLINE wide4 carried_forces(const tp_world *world, const batch *of, wide_mask near) {
    const float same_side = 0.7f;
    const contact *contacts = world->pairs.contacts;
    wide4 old = gather_member(contacts, forces, &of->pairs);
    wide4 old_arms = gather_member(contacts, arms_a, &of->pairs);
    wide_mask on_b =
        inertias_of(&world->bodies, &of->link.b).inverse_mass >= inertias_of(&world->bodies, &of->link.a).inverse_mass;
    wide2 before = pick2(on_b, zw_of(old_arms), xy_of(old_arms));
    wide2 now = pick2(on_b, (wide2){of->arms_b[0], of->arms_b[1]}, (wide2){of->arms_a[0], of->arms_a[1]});
    wide total = old.x + old.y;
    wide second = (old.x * (before.x - now.x) + old.y * (before.y - now.x)) / (now.y - now.x);
    second = pick((of->met.gaps[1] < FAR / 2) & (now.y != now.x), wide_clamp(second, ZERO, total), ZERO);
    wide_mask kept = near & (wide_dot(xy_of(gather_member(contacts, normal, &of->pairs)), of->met.normal) > same_side);
    kept &= wide_not(is_buried(world, of)); /* its load was that of a jam, which the edit may have freed */
    return pick4(kept, (wide4){total - second, second, old.z, old.w}, (wide4){ZERO, ZERO, ZERO, ZERO});
}

/* A plane that was found later in the step is taken back to its start, and dropped if the bodies begin behind it.
 * One that is dropped separates nothing, and must be looked for again in the next step. */
INLINE void store_contacts(tp_world *world, batch *of, wide_mask near, uint32_t lanes) {
    contact *contacts = world->pairs.contacts;
    const wide_manifold *met = &of->met;
    wide_mask swept = of->time > 0;
    wide2 gaps = {met->gaps[0] + of->closing[0] * of->time, met->gaps[1] + of->closing[1] * of->time};
    near &= wide_not(swept & (wide_min(gaps.x, gaps.y) < -world->settings.slop));
    gaps = pick2(near, gaps, (wide2){pick(swept, splat(-FAR), met->separation), splat(FAR)});
    wide2 deeper = pick2(met->gaps[1] < met->gaps[0], met->points[1], met->points[0]);
    wide4 slide = gather_member(contacts, slide_a, &of->pairs);
    slide.x = wide_dot(wide_sub(deeper, of->a.center), met->normal);
    slide.y = wide_dot(wide_sub(deeper, of->b.center), met->normal);
    scatter_some(lanes, contacts, forces, &of->pairs, carried_forces(world, of, near));
    scatter_some(lanes, contacts, normal, &of->pairs, (wide4){met->normal.x, met->normal.y, gaps.x, gaps.y});
    scatter_some(lanes, contacts, arms_a, &of->pairs,
                 (wide4){of->arms_a[0], of->arms_a[1], of->arms_b[0], of->arms_b[1]});
    scatter_some(lanes, contacts, slide_a, &of->pairs, slide);

    wide budget =
        wide_min(wide_min(of->a.max_margin, of->b.max_margin), splat(0.02f * world->settings.units_per_meter));
    of->link.budget = pick(of->transient, ZERO, budget);
    of->link.flags = (of->link.flags & ~(PAIR_DUE | PAIR_NEAR)) | flag_if(near, PAIR_NEAR);
    scatter_some(lanes, world->pairs.links, body_a, &of->pairs, packed_links(&of->link));
}

/* Pairs that must look again go back in the queue, behind those that are still to be read. */
static uint32_t compute_batch(step_context *step, queue *due, uint32_t first, bool may_advance, uint32_t requeued) {
    tp_world *world = step->world;
    batch of;
    uint32_t used = batch_of_list(due->pairs, first, due->count, &of.pairs);
    of.time = wide_load(due->times + first);
    of.transient = of.time > 0;
    collide_batch(world, &of);
    wide_mask near = is_near(world, &of);
    wide next_time = crossing_time(world, &of);
    uint32_t again = may_advance ? mask_bits(near & (next_time <= LOOK_AHEAD)) & used : 0;
    FOR_EACH_SET_LANE (lane, again) {
        due->pairs[requeued] = of.pairs.at[lane];
        due->times[requeued++] = LANE(next_time, lane);
    }
    uint32_t modified = mask_bits(needs_modification(world, &of, near)) & used & ~again;
    if (modified != 0) {
        FOR_EACH_SET_LANE (lane, modified) {
            modify_lane(step, &of, lane, &near);
        }
        measure_arms(&of);
    }
    store_contacts(world, &of, near, used & ~again);
    return requeued;
}

INLINE void mark_if_changed(step_context *step, const lane_indices *pairs, uint32_t used) {
    wide_int flags = flags_of_pairs(step->world, pairs, used);
    mark_pairs(&step->collide->marks, pairs, used, has_bits(flags, PAIR_NEAR) != has_bits(flags, PAIR_SOLVED));
}

/* Marks the pairs that are near but not solved, or the reverse. */
static void compute_contacts(void *context, task part) {
    step_context *step = context;
    queue due;
    queue_due_pairs(step, &due, part);
    for (int round = 0; due.count > 0; round++) {
        uint32_t requeued = 0;
        for (uint32_t first = 0; first < due.count; first += LANES) {
            requeued = compute_batch(step, &due, first, round < MOST_ADVANCES, requeued);
        }
        tally(step, part.worker, TP_COUNTER_MANIFOLDS, due.count);
        due.count = requeued;
    }
    FOR_EACH_PAIR_BATCH(part, mark_if_changed, step);
}

const pair_kernels FOR_THESE_LANES(manifold_kernels) = {compute_contacts};
