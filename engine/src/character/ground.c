/* What a character can stand on, and how it gets onto it. */
#include "character/controller.h"

static float height_of_feet(const controller *self, vec2 position) {
    return dot(position, self->up) - tpi_mover_extent(&self->mover, negate(self->up));
}

/* Looks down, from `top` to the height of an edge, a little way in from that edge. */
static bool has_tread(const controller *self, const mover_hit *at, vec2 edge, float inset, float top) {
    float tolerance = self->mover.tolerance;
    float depth = top - dot(edge, self->up) + 2 * tolerance;
    vec2 inward = mul(self->across, dot(at->met.normal, self->across) > 0 ? -inset : inset);
    vec2 origin = add_scaled(add(edge, inward), self->up, depth);
    const shape_record *own = shape_of_piece(self->world, at->own_piece);
    query_filter filter = {self->mover.filter.mask & own->mask, own->layer, self->mover.body, .hit_inside = true};
    tp_hit hit =
        tpi_nearest_along_ray(self->world, &(tp_ray){origin, negate(self->up), depth + 2 * tolerance + inset}, &filter);
    return hit.hit && hit.distance > 0 && dot(hit.normal, self->up) >= self->min_normal_up;
}

/* At an edge, the contact normal comes from the rounded foot and says nothing of the step. So rays test the surface
 * behind the edge: one just behind it, for a thin fence, and one further in, for a rounded kerb. */
static bool is_step_below(const controller *self, const mover_hit *at, float top, float step_height) {
    vec2 edge = tpi_hit_point(&self->mover, at);
    float tolerance = self->mover.tolerance;
    if (dot(edge, self->up) > top + tolerance) {
        return false;
    }
    return is_walkable(self, at) || (normal_up(self, at) > 0.01f && (has_tread(self, at, edge, 4 * tolerance, top) ||
                                                                     has_tread(self, at, edge, step_height / 2, top)));
}

bool tpi_is_ground(const controller *self, const mover_hit *at) {
    float tallest = maxf(self->character.step_height, self->character.snap);
    return is_walkable(self, at) || (tallest > 0 && normal_up(self, at) > 0.01f &&
                                     is_step_below(self, at, height_of_feet(self, at->position) + tallest, tallest));
}

/* At the foot of a steep slope, that slope may be as near as the floor. */
static mover_hit floor_beside_slope(controller *self) {
    mover probe = self->mover;
    probe.min_normal_up = self->min_normal_up;
    return tpi_mover_sweep(&probe, negate(self->up),
                           (self->world->settings.skin + probe.tolerance) / self->min_normal_up);
}

mover_hit tpi_settle_on_ground(controller *self, float depth) {
    vec2 start = self->mover.pose.position;
    mover_hit at = tpi_advance(self, negate(self->up), depth + self->mover.tolerance).at;
    if (at.piece != NONE && !tpi_is_ground(self, &at)) {
        at = floor_beside_slope(self);
        bool touches = at.distance * normal_up(self, &at) <= self->world->settings.skin + self->mover.tolerance;
        at.piece = touches ? at.piece : NONE;
    }
    if (at.piece == NONE) {
        self->mover.pose.position = start;
    }
    return at;
}

/* Sweeps up, forward by at most `stride`, and down. Unless that lands on a step, it is undone. */
static bool try_stride(controller *self, vec2 onward, float *stride) {
    vec2 start = self->mover.pose.position;
    float step_height = self->character.step_height;
    float risen = tpi_advance(self, self->up, step_height).walked;
    *stride = tpi_advance(self, onward, *stride).walked;
    mover_hit landing =
        *stride > 0 ? tpi_advance(self, negate(self->up), risen + self->mover.tolerance).at : (mover_hit){NONE};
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
float tpi_step_up(controller *self, float forward) {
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
