/* One body's acceleration in one substep. With g the gravity that it feels, and the sums over the regions that it is
 * in:
 *
 *     m dv/dt = F + m g - g sum(density area) - m sum(drag share (v - flow))
 *     I dw/dt = T - sum(density area centroid) x g - I sum(drag share) w
 *
 * Each is explicit, so a body at rest or at its terminal velocity is in exact balance. */
#include "field/scratch.h"

/* Where a body is, as its centre of mass's offset from where its origin began, which keeps precision far away. */
typedef struct whereabouts {
    vec2 origin, offset;
    tp_rotation rotation;
} whereabouts;

static inline whereabouts moved_by(tp_pose start, vec2 pivot, vec2 shift, float turn) {
    return (whereabouts){start.position, add(rotate(start.rotation, pivot), shift),
                         turn != 0 ? add_rotations(start.rotation, tpi_rotation_of(turn)) : start.rotation};
}

/* What the regions make of a body, in the world's axes and about its centre of mass. */
typedef struct influence {
    vec2 gravity, attraction;
    bool replaces_gravity;
    uint32_t last_shape;  /* that held its centre */
    float displaced;      /* mass */
    vec2 moment;          /* of that */
    float density, share; /* of the densest fluid that buoys it, and of its area in any */
    float drag;
    vec2 dragged_flow;
} influence;

typedef struct subject {
    const tp_world *world;
    const visitor *visitor;
    whereabouts place;
    vec2 local_center;
    float h;
} subject;

/* So near the centre that an orbit would take only a few substeps, the pull falls to nothing instead of diverging. */
static vec2 attraction_at(vec2 from_center, float strength, float h) {
    float distance = length(from_center);
    float cube = maxf(distance * distance * distance, 4 * fabsf(strength) * h * h);
    return mul(from_center, cube > 0 ? -strength / cube : 0);
}

/* `center` is the body's, in the region's frame, which is turned by `axes`. */
static void add_gravity(influence *sum, const subject *body, const region *of, vec2 center, tp_rotation axes) {
    const tp_field *law = of->field;
    if (sum->last_shape == of->shape || tpi_hull_clearance(of->hull, center).gap > 0) {
        return;
    }
    sum->last_shape = of->shape;
    sum->replaces_gravity = true;
    sum->gravity = law->use_gravity ? law->gravity : sum->gravity;
    sum->attraction =
        add(sum->attraction, rotate(axes, attraction_at(sub(center, of->centroid), law->attraction, body->h)));
}

/* A body with no area, such as a segment, is in a wind or not as its centre is. */
static void add_fluid(influence *sum, const subject *body, const region *of, uint32_t piece_index, vec2 center,
                      tp_rotation axes) {
    const tp_field *law = of->field;
    float share = 0;
    if (body->visitor->area > 0) {
        tp_rotation turn = rotation_between(axes, body->place.rotation);
        patch inside =
            tpi_hull_intersection(hull_of_piece(body->world, piece_index),
                                  (tp_pose){negate(rotate(turn, body->local_center)), turn}, of->hull, negate(center));
        share = maxf(inside.area, 0) / body->visitor->area;
        sum->displaced += law->density * inside.area;
        sum->moment = add_scaled(sum->moment, rotate(axes, inside.moment), law->density);
        sum->density = maxf(sum->density, share > 0 ? law->density : 0);
        sum->share += law->density > 0 ? share : 0;
    } else if (sum->drag == 0 && tpi_hull_clearance(of->hull, center).gap <= 0) {
        share = 1;
    }
    sum->drag += law->drag * share;
    sum->dragged_flow = add_scaled(sum->dragged_flow, law->flow, law->drag * share);
}

static influence influence_on(const field_scratch *all, const subject *body, float time) {
    influence sum = {0};
    for (uint32_t next = body->visitor->first_visit; next != 0;) {
        visit each = all->visits.items[next - 1];
        const region *of = &all->regions.items[each.region];
        whereabouts at =
            moved_by(of->pose, of->pivot, mul((vec2){of->rate.x, of->rate.y}, time), of->rate.angle * time);
        vec2 apart = add(sub(body->place.origin, at.origin), sub(body->place.offset, at.offset));
        vec2 center = add(unrotate(at.rotation, apart), of->pivot);
        if (of->field->use_gravity || of->field->attraction != 0) {
            add_gravity(&sum, body, of, center, at.rotation);
        }
        if ((of->field->density > 0 || of->field->drag > 0) &&
            shape_of_piece(body->world, each.piece)->sensor == TP_SENSOR_OFF) {
            add_fluid(&sum, body, of, each.piece, center, at.rotation);
        }
        next = each.next;
    }
    return sum;
}

/* Drag acts on the velocity in the middle of a substep, which is extrapolated from the substep before (Adams and
 * Bashforth). The first has none before it, so the others make up for it. */
static quad middle_velocity(visitor *of, quad now, int32_t substep, int32_t substeps) {
    float lead = substep > 0 ? (float)substeps / (float)(2 * (substeps - 1)) : 0;
    quad last = substep > 0 ? of->last_velocity : now;
    of->last_velocity = now;
    return (quad){now.x + lead * (now.x - last.x), now.y + lead * (now.y - last.y), now.z + lead * (now.z - last.z)};
}

/* A drag or a buoyancy that is too fast for the substep would overshoot. Such a body is made more sluggish, as by the
 * fluid that it must move, until neither is. Buoyancy is a spring of density g w, and of density g w^3 / 12 for turns,
 * where w is the width at the surface. */
static float sluggishness(const influence *sum, float gravity, float width, body_inertia inverse, float h) {
    float mobility = maxf(inverse.inverse_mass, inverse.inverse_inertia * width * width / 12);
    float at_surface = clampf(4 * (1 - sum->share), 0, 1); /* so that what is wholly under has all of its lift */
    return maxf(maxf(1, 2 * sum->drag * h), at_surface * sum->density * gravity * width * mobility * h * h / 2);
}

void tpi_apply_fields(const step_context *step, uint32_t body, field_moment when, const quad *velocity,
                      const quad *delta, quad *acceleration) {
    const tp_world *world = step->world;
    uint32_t number = step->field->visitor_of.items[world->bodies.slots[body]];
    if (number == 0) {
        return;
    }
    visitor *own = &step->field->visitors.items[number - 1];
    body_inertia inverse = world->bodies.inertias[body];
    float h = step->tuning.h;
    vec2 shift = {delta->x + when.lead * velocity->x, delta->y + when.lead * velocity->y};
    subject seen = {
        world, own,
        moved_by(world->bodies.poses[body], inverse.local_center, shift, delta->z + when.lead * velocity->z),
        inverse.local_center, h};
    influence sum = influence_on(step->field, &seen, (float)when.substep * h + when.lead);

    vec2 gravity = mul(sum.replaces_gravity ? add(sum.gravity, sum.attraction) : world->settings.gravity,
                       world->bodies.loads[body].gravity_scale);
    quad middle = middle_velocity(own, *velocity, when.substep, step->tuning.substeps);
    vec2 linear = add(mul(gravity, 1 - sum.displaced * inverse.inverse_mass),
                      add_scaled(sum.dragged_flow, (vec2){middle.x, middle.y}, -sum.drag));
    float turn = -cross(sum.moment, gravity) * inverse.inverse_inertia - sum.drag * middle.z;
    float width = 2 * (world->bodies.traits[body].max_extent + world->bodies.traits[body].min_extent);
    float scale = 1 / sluggishness(&sum, length(gravity), width, inverse, h);
    *acceleration = (quad){(own->applied.x + linear.x) * scale, (own->applied.y + linear.y) * scale,
                           (own->applied.z + turn) * scale, 0};
}
