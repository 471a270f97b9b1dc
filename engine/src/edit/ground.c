/* What a character can stand on, and how it gets onto it. */
#include "edit/walker.h"
#include "query/query.h"

static float height_of_feet(const walker *self, vec2 position) {
    return dot(position, self->up) - tpi_mover_extent(&self->mover, negate(self->up));
}

/* Looks down, from `top` to the height of an edge, a little way in from that edge. */
static bool has_tread(const walker *self, const impact *at, vec2 edge, float inset, float top) {
    float give = self->mover.give;
    float depth = top - dot(edge, self->up) + 2 * give;
    vec2 inward = mul(self->across, dot(at->met.normal, self->across) > 0 ? -inset : inset);
    vec2 origin = add_scaled(add(edge, inward), self->up, depth);
    const shape_record *own = shape_of_piece(self->world, at->own_piece);
    query_filter filter = {self->mover.filter.mask & own->mask, own->layer, self->mover.body, .hit_inside = true};
    tp_hit hit =
        tpi_nearest_along_ray(self->world, &(tp_ray){origin, negate(self->up), depth + 2 * give + inset}, &filter);
    return hit.hit && hit.distance > 0 && dot(hit.normal, self->up) >= self->least_rise;
}

/* The normal at an edge is the foot's own, so the surface behind the edge decides: just behind it for a thin fence,
 * and further in for a rounded kerb. */
static bool is_step_below(const walker *self, const impact *at, float top, float step_height) {
    vec2 edge = tpi_impact_point(&self->mover, at);
    float give = self->mover.give;
    if (dot(edge, self->up) > top + give) {
        return false;
    }
    return is_walkable(self, at) || (rise_of(self, at) > 0.01f && (has_tread(self, at, edge, 4 * give, top) ||
                                                                   has_tread(self, at, edge, step_height / 2, top)));
}

bool tpi_is_ground(const walker *self, const impact *at) {
    float tallest = maxf(self->character.step_height, self->character.snap);
    return is_walkable(self, at) || (tallest > 0 && rise_of(self, at) > 0.01f &&
                                     is_step_below(self, at, height_of_feet(self, at->position) + tallest, tallest));
}

/* At the foot of a steep slope, that slope may be as near as the floor. */
static impact floor_beside_slope(walker *self) {
    mover probe = self->mover;
    probe.least_rise = self->least_rise;
    return tpi_mover_sweep(&probe, negate(self->up), (self->world->settings.skin + probe.give) / self->least_rise);
}

impact tpi_settle_on_ground(walker *self, float depth) {
    vec2 start = self->mover.pose.position;
    impact at = tpi_advance(self, negate(self->up), depth + self->mover.give).at;
    if (at.piece != NONE && !tpi_is_ground(self, &at)) {
        at = floor_beside_slope(self);
        bool touches = at.distance * rise_of(self, &at) <= self->world->settings.skin + self->mover.give;
        at.piece = touches ? at.piece : NONE;
    }
    if (at.piece == NONE) {
        self->mover.pose.position = start;
    }
    return at;
}

/* Up, on by at most `stride`, and down. It leaves the walker as it was unless that ends on a step. */
static bool try_stride(walker *self, vec2 onward, float *stride) {
    vec2 start = self->mover.pose.position;
    float step_height = self->character.step_height;
    float risen = tpi_advance(self, self->up, step_height).walked;
    *stride = tpi_advance(self, onward, *stride).walked;
    impact landing = *stride > 0 ? tpi_advance(self, negate(self->up), risen + self->mover.give).at : (impact){NONE};
    if (landing.piece == NONE ||
        !is_step_below(self, &landing, height_of_feet(self, start) + step_height, step_height)) {
        self->mover.pose.position = start;
        return false;
    }
    self->ground = landing;
    self->travelled += *stride;
    return true;
}

/* A long stride could pass over the whole step, or bring a round foot against the next one. */
float tpi_step_up(walker *self, float forward) {
    enum { TRIES = 3 };
    vec2 onward = mul(self->across, forward > 0 ? 1 : -1);
    float width = tpi_mover_extent(&self->mover, onward) + tpi_mover_extent(&self->mover, negate(onward));
    float stride = minf(fabsf(forward), width / 2);
    for (int i = 0; i < TRIES && stride > 0; i++) {
        if (try_stride(self, onward, &stride)) {
            return copysignf(stride, forward);
        }
        stride /= 2;
    }
    return 0;
}
