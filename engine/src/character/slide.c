/* Collide-and-slide. Each leg projects the desired motion onto the one surface that was last met, and the next sweep
 * tests that. So no move gains a direction that it was not given, and a corner at a seam cannot wedge it. */
#include "character/controller.h"

enum { MOST_STALLS = 6 };

#define SHALLOWEST (1.0f / 32) /* the sine of the least angle of approach at which the whole rest gap is kept */

#define NOTHING_IS_GROUND 2.0f /* no unit normal points up, or down, by so much */

controller tpi_controller_of(tp_world *world, uint32_t index, query_filter filter) {
    const body_extra *extra = extra_of(world, index);
    vec2 up = world->measures.up;
    controller made = {world, tpi_mover_of(world, index, world->bodies.poses[index], filter), extra->character, up,
                       left_of(up)};
    made.mover.dropped = find_piece(world, extra->ground_state.dropped);
    made.min_normal_up =
        maxf(tpi_rotation_of(made.character.max_slope).cos - 1e-4f, 0.01f); /* the limit itself is walkable */
    if (made.character.floating) {
        made.min_normal_up = NOTHING_IS_GROUND;
        made.character.step_height = made.character.snap = 0;
    }
    made.rest = world->settings.skin - minf(world->measures.tolerance, world->settings.skin / 2);
    return made;
}

controller tpi_controller_as_last_moved(tp_world *world, uint32_t index) {
    return tpi_controller_of(world, index, filter_of_last_move(world, &extra_of(world, index)->ground_state));
}

/* Measured from the plane of the impact, which is exact for a face. Beside a corner or a curve that leaves too wide a
 * gap, which Newton's method then closes, always from the safe side. */
static float room_before(const controller *self, const mover_hit *at, vec2 direction) {
    float closing = maxf(-dot(at->met.normal, direction), SHALLOWEST);
    float room = at->distance + (at->met.gap - self->rest) / closing;
    for (int i = 0; i < 4 && closing < SAME_NORMAL; i++) {
        mover_hit there = *at;
        there.position = add_scaled(self->mover.pose.position, direction, maxf(room, 0));
        clearance met = tpi_clearance_at(&self->mover, &there);
        if (met.gap <= self->rest + self->mover.tolerance / 2) {
            break;
        }
        room = maxf(room, 0) + (met.gap - self->rest) / maxf(-dot(met.normal, direction), SHALLOWEST);
    }
    return minf(room, at->distance);
}

leg tpi_advance(controller *self, vec2 direction, float distance) {
    leg made = {tpi_mover_sweep(&self->mover, direction, distance + self->rest / SHALLOWEST), distance, distance};
    if (made.at.piece != NONE) {
        made.room = room_before(self, &made.at, direction);
        /* Rounding must not make a body creep along what it rests on. */
        made.walked = made.room > self->world->measures.tolerance / 4 ? made.room : 0;
    }
    if (made.walked >= distance) {
        made = (leg){{NONE}, distance, distance};
    }
    self->mover.pose.position = add_scaled(self->mover.pose.position, direction, made.walked);
    return made;
}

static bool is_listed(const tp_move_result *result, const tp_hit *hit) {
    for (uint32_t i = 0; i < result->contact_count; i++) {
        const tp_hit *known = &result->contacts[i];
        if (known->target.shape.bits == hit->target.shape.bits && dot(known->normal, hit->normal) > SAME_NORMAL) {
            return true;
        }
    }
    return false;
}

void tpi_note_contact(controller *self, const mover_hit *at) {
    tp_move_result *result = self->result;
    if (result == NULL) {
        return;
    }
    tp_hit hit = tpi_report_hit(self->world, at, tpi_hit_point(&self->mover, at), self->travelled, self->whole);
    if (result->contact_count < TP_MAX_MOVE_CONTACTS && !is_listed(result, &hit)) {
        result->contacts[result->contact_count++] = hit;
    }
    if (tpi_is_ground(self, at)) {
        result->ground = hit;
    } else if (normal_up(self, at) <= -self->min_normal_up) {
        result->ceiling = hit;
    } else {
        result->wall = hit;
    }
}

static vec2 along_surface(vec2 desired, vec2 normal) {
    return mul(left_of(normal), dot(desired, left_of(normal)));
}

/* Drops the downward part of the motion and keeps the part across, so a character neither slips down a slope nor slows
 * on it. */
static vec2 along_ground(const controller *self, vec2 desired, vec2 normal) {
    const float steepest = 0.5f; /* cos(60 degrees); it bounds the speed along a slope at twice that across */
    return mul(left_of(normal), dot(desired, self->across) / maxf(dot(normal, self->up), steepest));
}

/* Walking into a steep slope neither climbs it nor slows a fall down it. */
static vec2 along_steep_slope(const controller *self, vec2 desired, vec2 normal) {
    float rise = dot(desired, self->up);
    if (rise > 0) {
        return mul(left_of(normal), rise / dot(left_of(normal), self->up));
    }
    bool against = dot(desired, self->across) * dot(normal, self->across) < 0;
    return along_surface(against ? mul(self->up, rise) : desired, normal);
}

typedef struct slide_state {
    vec2 desired;             /* the motion that is left */
    vec2 path;                /* the same, turned along a surface */
    vec2 stalls[MOST_STALLS]; /* the normals met since it last moved */
    uint32_t stall_count;
} slide_state;

static void spend(slide_state *on, float share) {
    on->desired = mul(on->desired, 1 - share);
    on->path = mul(on->path, 1 - share);
    on->stall_count = share > 0 ? 0 : on->stall_count;
}

/* Meeting one surface twice without moving means that every direction is blocked. */
static bool is_wedged(slide_state *on, vec2 normal) {
    for (uint32_t i = 0; i < on->stall_count; i++) {
        if (dot(on->stalls[i], normal) > SAME_NORMAL) {
            return true;
        }
    }
    on->stalls[on->stall_count++] = normal;
    return on->stall_count == MOST_STALLS;
}

static bool steps_over(controller *self, slide_state *on, const mover_hit *at) {
    float forward = dot(on->desired, self->across);
    if (!self->on_ground || self->character.step_height == 0 || is_walkable(self, at) ||
        dot(on->desired, self->up) > 0 || forward * dot(at->met.normal, self->across) >= 0) {
        return false;
    }
    float share = tpi_step_up(self, forward) / forward;
    spend(on, share);
    on->path = share > 0 ? on->desired : on->path;
    return share > 0;
}

static vec2 deflected(controller *self, vec2 desired, const mover_hit *at) {
    vec2 normal = at->met.normal;
    bool against = dot(desired, self->across) * dot(normal, self->across) < 0;
    if (dot(desired, normal) >= 0) {
        return desired;
    }
    if (tpi_is_ground(self, at)) {
        self->on_ground = true;
        self->ground = *at;
        return is_walkable(self, at) || !against ? along_ground(self, desired, normal)
                                                 : mul(self->up, maxf(dot(desired, self->up), 0));
    }
    bool is_steep = normal_up(self, at) > 0 && !self->character.floating;
    return is_steep ? along_steep_slope(self, desired, normal) : along_surface(desired, normal);
}

/* The gap that it keeps from one side of an opening must not catch it on the other. So it gives that gap up. Nor
 * does a lip in the ground that is no higher than the skin stop it. */
static bool squeezes_past(controller *self, vec2 direction, const mover_hit *at) {
    float reach = self->world->settings.skin + self->mover.tolerance;
    if (fabsf(at->dodge) > reach) {
        return false;
    }
    vec2 aside = mul(left_of(direction), at->dodge > 0 ? 1 : -1);
    mover_hit side = tpi_mover_sweep(&self->mover, aside, reach);
    if (side.piece == NONE) {
        bool is_lip = self->on_ground && !is_walkable(self, at) && dot(aside, self->up) >= self->min_normal_up;
        side.distance = is_lip ? reach : 0;
    }
    if (side.distance == 0 || side.distance < fabsf(at->dodge) - self->mover.tolerance / 2) {
        return false;
    }
    self->mover.pose.position = add_scaled(self->mover.pose.position, aside, minf(side.distance, fabsf(at->dodge)));
    return true;
}

void tpi_slide(controller *self, vec2 desired) {
    slide_state on = {desired, desired};
    for (int i = 0; i < MOST_LEGS && length(on.path) > 0; i++) {
        float distance = length(on.path);
        vec2 direction = unit_or(on.path, on.path);
        leg last = tpi_advance(self, direction, distance);
        self->travelled += last.walked;
        extend_trail(self);
        if (self->ground.piece != NONE) {
            self->lift += maxf(dot(sub(on.path, on.desired), self->up), 0) * (last.walked / distance);
        }
        if (last.at.piece == NONE) {
            return;
        }
        spend(&on, last.walked / distance);
        if (squeezes_past(self, direction, &last.at) || steps_over(self, &on, &last.at)) {
            extend_trail(self);
            continue;
        }
        tpi_note_contact(self, &last.at);
        self->is_pushing |= tpi_would_push(self, &last.at);
        if (is_wedged(&on, last.at.met.normal)) {
            return;
        }
        on.path = deflected(self, on.desired, &last.at);
    }
}
