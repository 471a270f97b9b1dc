/* One body's acceleration in one substep. With g the gravity that it feels, and the sums over the regions that it is
 * in:
 *
 *     m dv/dt = F + m g - g sum(density area) - m sum(drag share (v - flow))
 *     I dw/dt = T - sum(density area centroid) x g - I sum(drag share) w
 *
 * Each is explicit, so a body at rest or at its terminal velocity is in exact balance. */
#include "field/scratch.h"

/* A body at one moment of the step. */
typedef struct subject {
    const tp_pose *start;
    vec2 local_center;
    vec2 shift; /* of its centre of mass since the start */
    tp_rotation rotation;
    float area, time, h;
} subject;

/* What the regions make of it, in the world's axes and about its centre of mass. */
typedef struct influence {
    vec2 gravity, attraction;
    uint32_t last_shape;  /* that held its centre; NONE if it feels the world's gravity */
    float displaced;      /* mass */
    vec2 moment;          /* of that */
    float density, share; /* of the densest fluid that buoys it, and of its area in any */
    float drag;
    vec2 dragged_flow;
} influence;

/* A region's axes at that moment, and the body's centre in the region's frame. */
typedef struct view {
    tp_rotation axes;
    vec2 center;
} view;

/* Within a step most bodies turn so little that three terms of each series are exact. */
static inline tp_rotation turned(tp_rotation start, float turn) {
    float x = turn * turn;
    tp_rotation by =
        x < 0.04f ? (tp_rotation){1 - x * (0.5f - x * (1.0f / 24)), turn * (1 - x * (1.0f / 6 - x * (1.0f / 120)))}
                  : tpi_rotation_of(turn);
    return add_rotations(start, by);
}

static inline vec2 shift_against(const subject *body, const region *of) {
    return add_scaled(body->shift, (vec2){of->rate.x, of->rate.y}, -body->time);
}

/* The two origins are subtracted first, which keeps precision far from the world's. */
static view view_from(const region *of, const subject *body) {
    tp_rotation axes = turned(of->pose.rotation, of->rate.angle * body->time);
    vec2 arms = sub(rotate(body->start->rotation, body->local_center), rotate(of->pose.rotation, of->pivot));
    vec2 apart = add(sub(body->start->position, of->pose.position), add(arms, shift_against(body, of)));
    return (view){axes, add(unrotate(axes, apart), of->pivot)};
}

static void add_gravity(influence *sum, const subject *body, const region *of) {
    view seen = view_from(of, body);
    if (sum->last_shape != of->shape && tpi_hull_clearance(of->hull, seen.center).gap <= 0) {
        vec2 pull = attraction_at(sub(seen.center, of->centroid), of->field->attraction, body->h);
        sum->last_shape = of->shape;
        sum->gravity = of->field->use_gravity ? of->field->gravity : sum->gravity;
        sum->attraction = add(sum->attraction, rotate(seen.axes, pull));
    }
}

static patch part_in_any_region(const subject *body, const visit *piece_of, const region *of) {
    view seen = view_from(of, body);
    tp_rotation turn = rotation_between(seen.axes, body->rotation);
    patch inside = tpi_hull_intersection(piece_of->hull, (tp_pose){negate(rotate(turn, body->local_center)), turn},
                                         of->hull, negate(seen.center));
    return (patch){maxf(inside.area, 0), rotate(seen.axes, inside.moment)};
}

static inline patch part_inside(const subject *body, const visit *piece_of, const region *of) {
    vec2 shift = shift_against(body, of);
    float depth = piece_of->depth - dot(piece_of->normal, shift);
    bool is_cut = fabsf(depth) < piece_of->reach;
    if (dot(shift, shift) >= square(piece_of->flat_range) || (is_cut && piece_of->hull.radius > 0)) {
        return part_in_any_region(body, piece_of, of);
    }
    patch inside =
        is_cut ? polygon_behind(piece_of->hull, body->local_center, unrotate(body->rotation, piece_of->normal), depth)
        : depth > 0 ? piece_of->whole
                    : (patch){0};
    return (patch){inside.area, rotate(body->rotation, inside.moment)};
}

/* A body with no area, such as a segment, is in a wind or not as its centre is. */
static inline void add_fluid(influence *sum, const subject *body, const visit *piece_of, const region *of) {
    const tp_field *law = of->field;
    float share = 0;
    if (piece_of->whole.area > 0) {
        patch inside = part_inside(body, piece_of, of);
        share = inside.area / body->area;
        sum->displaced += law->density * inside.area;
        sum->moment = add_scaled(sum->moment, inside.moment, law->density);
        sum->density = maxf(sum->density, share > 0 ? law->density : 0);
        sum->share += law->density > 0 ? share : 0;
    } else if (!(body->area > 0) && sum->drag == 0) {
        share = tpi_hull_clearance(of->hull, view_from(of, body).center).gap <= 0 ? 1.0f : 0.0f;
    }
    sum->drag += law->drag * share;
    sum->dragged_flow = add_scaled(sum->dragged_flow, law->flow, law->drag * share);
}

static inline influence influence_on(const field_scratch *all, const subject *body, uint32_t first_visit) {
    influence sum = {0};
    for (uint32_t next = first_visit; next != 0; next = all->visits.items[next - 1].next) {
        const visit *each = &all->visits.items[next - 1];
        const region *of = &all->regions.items[each->region];
        if (has_gravity(of->field)) {
            add_gravity(&sum, body, of);
        }
        if (of->field->density > 0 || of->field->drag > 0) {
            add_fluid(&sum, body, each, of);
        }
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
    const tp_pose *start = &world->bodies.poses[body];
    subject seen = {start,
                    inverse.local_center,
                    {delta->x + when.lead * velocity->x, delta->y + when.lead * velocity->y},
                    turned(start->rotation, delta->z + when.lead * velocity->z),
                    own->area,
                    (float)when.substep * h + when.lead,
                    h};
    influence sum = influence_on(step->field, &seen, own->first_visit);

    vec2 gravity = mul(sum.last_shape != NONE ? add(sum.gravity, sum.attraction) : world->settings.gravity,
                       world->bodies.loads[body].gravity_scale);
    own->drag = sum.drag;
    quad middle = middle_velocity(own, *velocity, when.substep, step->tuning.substeps);
    vec2 linear = add(mul(gravity, 1 - sum.displaced * inverse.inverse_mass),
                      add_scaled(sum.dragged_flow, (vec2){middle.x, middle.y}, -sum.drag));
    float turn = -cross(sum.moment, gravity) * inverse.inverse_inertia - sum.drag * middle.z;
    float width = 2 * (world->bodies.traits[body].max_extent + world->bodies.traits[body].min_extent);
    float scale = 1 / sluggishness(&sum, length(gravity), width, inverse, h);
    *acceleration = (quad){(own->applied.x + linear.x) * scale, (own->applied.y + linear.y) * scale,
                           (own->applied.z + turn) * scale, 0};
}
