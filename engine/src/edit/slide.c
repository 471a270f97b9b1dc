/* Collide-and-slide. Each leg turns the original wish along the one surface that was last met, and lets the next sweep
 * judge that. So no move gains a direction that it was not given, and a corner at a seam cannot wedge it. */
#include "edit/walker.h"

enum { MOST_LEGS = 48, MOST_STALLS = 6 };

#define SHALLOWEST (1.0f / 32) /* the sine of the least angle of approach at which the whole rest gap is kept */

walker tpi_walker_of(tp_world *world, uint32_t index, query_filter filter) {
    const body_extra *extra = extra_of(world, index);
    vec2 up = world->measures.up;
    walker made = {world, tpi_mover_of(world, index, world->bodies.poses[index], filter), extra->character, up,
                   left_of(up)};
    made.mover.dropped = piece_of_mark(world, extra->footing.dropped);
    made.least_rise =
        maxf(tpi_rotation_of(made.character.max_slope).cos - 1e-4f, 0.01f); /* the limit itself is walkable */
    made.rest = world->settings.skin - minf(world->measures.tolerance, world->settings.skin / 2);
    return made;
}

/* Measured from the plane of the impact, which is exact for a face. Beside a corner or a curve that leaves too wide a
 * gap, which Newton's method then closes, always from the safe side. */
static float room_before(const walker *self, const impact *at, vec2 direction) {
    float closing = maxf(-dot(at->met.normal, direction), SHALLOWEST);
    float room = at->distance + (at->met.gap - self->rest) / closing;
    for (int i = 0; i < 4 && closing < SAME_NORMAL; i++) {
        impact there = *at;
        there.position = add_scaled(self->mover.pose.position, direction, maxf(room, 0));
        clearance met = tpi_clearance_at(&self->mover, &there);
        if (met.gap <= self->rest + self->mover.give / 2) {
            break;
        }
        room = maxf(room, 0) + (met.gap - self->rest) / maxf(-dot(met.normal, direction), SHALLOWEST);
    }
    return minf(room, at->distance);
}

leg tpi_advance(walker *self, vec2 direction, float distance) {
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

void tpi_note_contact(walker *self, const impact *at) {
    tp_move_result *result = self->result;
    if (result == NULL) {
        return;
    }
    tp_hit hit = tpi_report_impact(self->world, at, tpi_impact_point(&self->mover, at), self->travelled, self->whole);
    if (result->contact_count < TP_MAX_MOVE_CONTACTS && !is_listed(result, &hit)) {
        result->contacts[result->contact_count++] = hit;
    }
    if (tpi_is_ground(self, at)) {
        result->ground = hit;
    } else if (rise_of(self, at) <= -self->least_rise) {
        result->ceiling = hit;
    } else {
        result->wall = hit;
    }
}

static vec2 along_surface(vec2 wish, vec2 normal) {
    return mul(left_of(normal), dot(wish, left_of(normal)));
}

/* The ground takes the fall and keeps the pace across, so a walker neither slips down a slope nor slows on it. */
static vec2 along_ground(const walker *self, vec2 wish, vec2 normal) {
    const float steepest = 0.5f; /* past 60 degrees that pace would be absurd */
    return mul(left_of(normal), dot(wish, self->across) / maxf(dot(normal, self->up), steepest));
}

/* Walking into a steep slope neither climbs it nor slows a fall down it. */
static vec2 along_steep_slope(const walker *self, vec2 wish, vec2 normal) {
    float rise = dot(wish, self->up);
    if (rise > 0) {
        return mul(left_of(normal), rise / dot(left_of(normal), self->up));
    }
    bool against = dot(wish, self->across) * dot(normal, self->across) < 0;
    return along_surface(against ? mul(self->up, rise) : wish, normal);
}

typedef struct course {
    vec2 wish;                /* what is left of it */
    vec2 path;                /* the same, turned along a surface */
    vec2 stalls[MOST_STALLS]; /* the normals met since it last got anywhere */
    uint32_t stall_count;
} course;

static void spend(course *on, float share) {
    on->wish = mul(on->wish, 1 - share);
    on->path = mul(on->path, 1 - share);
    on->stall_count = share > 0 ? 0 : on->stall_count;
}

/* Meeting one surface twice from one spot means that every way on was tried. */
static bool is_wedged(course *on, vec2 normal) {
    for (uint32_t i = 0; i < on->stall_count; i++) {
        if (dot(on->stalls[i], normal) > SAME_NORMAL) {
            return true;
        }
    }
    on->stalls[on->stall_count++] = normal;
    return on->stall_count == MOST_STALLS;
}

static bool steps_over(walker *self, course *on, const impact *at) {
    float forward = dot(on->wish, self->across);
    if (!self->on_ground || self->character.step_height == 0 || is_walkable(self, at) || dot(on->wish, self->up) > 0 ||
        forward * dot(at->met.normal, self->across) >= 0) {
        return false;
    }
    float share = tpi_step_up(self, forward) / forward;
    spend(on, share);
    on->path = share > 0 ? on->wish : on->path;
    return share > 0;
}

static vec2 deflected(walker *self, vec2 wish, const impact *at) {
    vec2 normal = at->met.normal;
    bool against = dot(wish, self->across) * dot(normal, self->across) < 0;
    if (dot(wish, normal) >= 0) {
        return wish;
    }
    if (tpi_is_ground(self, at)) {
        self->on_ground = true;
        self->ground = *at;
        return is_walkable(self, at) || !against ? along_ground(self, wish, normal)
                                                 : mul(self->up, maxf(dot(wish, self->up), 0));
    }
    return rise_of(self, at) > 0 ? along_steep_slope(self, wish, normal) : along_surface(wish, normal);
}

void tpi_slide(walker *self, vec2 wish) {
    course on = {wish, wish};
    for (int i = 0; i < MOST_LEGS && length(on.path) > 0; i++) {
        float distance = length(on.path);
        vec2 direction = unit_or(on.path, on.path);
        leg last = tpi_advance(self, direction, distance);
        self->travelled += last.walked;
        if (self->ground.piece != NONE) {
            self->lift += maxf(dot(sub(on.path, on.wish), self->up), 0) * (last.walked / distance);
        }
        if (last.at.piece == NONE) {
            return;
        }
        spend(&on, last.walked / distance);
        if (steps_over(self, &on, &last.at)) {
            continue;
        }
        tpi_note_contact(self, &last.at);
        if (tpi_shove(self, &last, direction, distance)) {
            continue;
        }
        if (is_wedged(&on, last.at.met.normal)) {
            return;
        }
        on.path = deflected(self, on.wish, &last.at);
    }
}
