/* Pushing. A move stops at what it may push, and leaves the rest of its way to the step. There the solver moves those
 * bodies, through the contacts that contacts.c bounds, and the character follows as far as they have gone. */
#include "character/controller.h"

static bool stands_on(const tp_world *world, uint32_t rider, uint32_t body) {
    return is_character(world, rider) && body_of_piece(world, tpi_ridden_piece(world, rider)) == body;
}

/* A character keeps its distance from a ceiling, so a dynamic body that touches its head has been put there. */
static bool is_load(const controller *self, const mover_hit *at) {
    float gap = at->met.gap - at->distance * normal_up(self, at);
    return normal_up(self, at) <= -self->min_normal_up &&
           (type_of(self->world, body_of_piece(self->world, at->piece)) == TP_DYNAMIC
                ? gap < self->rest / 2
                : stands_on(self->world, body_of_piece(self->world, at->piece), self->mover.body));
}

/* Even one that does not push lifts what rides on it. */
bool tpi_would_push(const controller *self, const mover_hit *at) {
    return is_movable(self->world, body_of_piece(self->world, at->piece)) &&
           (self->character.pushes ? !tpi_is_ground(self, at) : is_load(self, at));
}

void tpi_pass_pushed_bodies(controller *self) {
    bool pushes = self->character.pushes || extra_of(self->world, self->mover.body)->motion.is_pushed;
    self->mover.yields_below = pushes ? self->min_normal_up : -self->min_normal_up;
}

uint32_t tpi_character_in_way(const controller *self, const mover_hit *at) {
    uint32_t other = body_of_piece(self->world, at->piece);
    bool is_in_way = extra_of(self->world, other)->motion.is_led && !is_walkable(self, at) &&
                     !stands_on(self->world, other, self->mover.body);
    return is_in_way ? other : NONE;
}

void tpi_begin_push(const step_context *step, uint32_t index) {
    character_motion *kept = edit_motion(step->world, index);
    const tp_character *own = &extra_of(step->world, index)->character;
    vec2 share = mul(kept->push, 1 / (float)(step->slice_count - step->slice));
    float most = kept->push_speed * step->dt;
    kept->push = sub(kept->push, share);
    kept->attempt = most > 0 && length(share) > most ? mul(share, most / length(share)) : share;
    kept->push_force = own->pushes ? own->push_force : 0;
    kept->is_pushed = false;
}

static float strength_of(const character_motion *of) {
    return of->push_force > 0 ? of->push_force : FLT_MAX;
}

/* Whether a character that is in a pusher's way takes up its push. Of two that push against each other the weaker
 * gives up, and equals both do. */
static bool prevails(character_motion *own, character_motion *its) {
    if (dot(own->attempt, its->attempt) >= 0) {
        return is_zero(its->attempt);
    }
    float mine = strength_of(own), theirs = strength_of(its);
    own->attempt = mine > theirs ? own->attempt : (vec2){0, 0};
    its->attempt = theirs > mine ? its->attempt : (vec2){0, 0};
    return mine > theirs;
}

void tpi_relay_push(tp_world *world, uint32_t index, uint32_t chain) {
    const character_motion *own = &extra_of(world, index)->motion;
    if (is_zero(own->attempt) || chain == LONGEST_CHAIN) {
        return;
    }
    tpi_indexes_prepare(world, IN_ALL);
    controller self = tpi_controller_as_last_moved(world, index);
    mover_hit at = tpi_mover_sweep(&self.mover, unit_or(own->attempt, own->attempt), length(own->attempt));
    uint32_t other = tpi_character_in_way(&self, &at);
    if (other == NONE || !prevails(edit_motion(world, index), edit_motion(world, other))) {
        return;
    }
    controller pushed = tpi_controller_as_last_moved(world, other);
    character_motion *its = edit_motion(world, other);
    its->is_pushed = true;
    its->push_force = own->push_force;
    tpi_pass_pushed_bodies(&pushed);
    tpi_slide(&pushed, way_out(&pushed, negate(at.met.normal), depth_after(&at, own->attempt) + self.rest));
    its->attempt = sub(pushed.mover.pose.position, world->bodies.poses[other].position);
    tpi_relay_push(world, other, chain + 1);
}

/* The share of its way that it can go. A body that has kept ahead to within the sink of a contact does not slow it. */
static float share_behind_bodies(const controller *self, vec2 way) {
    mover_hit at = tpi_mover_sweep(&self->mover, unit_or(way, way), length(way));
    return at.piece == NONE || depth_after(&at, way) <= allowed_sink(self->world) ? 1 : at.distance / length(way);
}

/* The solver presses on all that the attempt would reach, although the character may get no further than the first
 * body. So one that is held back next attempts only a little more than it has achieved. */
static float next_push_speed(const step_context *step, vec2 way) {
    const float gain = 20; /* m/s^2 */
    const tp_world *world = step->world;
    float least = maxf(gain * world->settings.units_per_meter * step->dt, 2 * allowed_sink(world) / step->dt);
    return 2 * length(way) / step->dt + least;
}

void tpi_follow_push(step_context *step, uint32_t index, uint32_t chain) {
    tp_world *world = step->world;
    character_motion *kept = edit_motion(world, index);
    kept->push_speed = 0;
    kept->stalled = false;
    if (is_zero(kept->attempt)) {
        return;
    }
    tpi_indexes_prepare(world, IN_ALL);
    controller self = tpi_controller_as_last_moved(world, index);
    vec2 start = self.mover.pose.position;
    controller unhindered = self;
    tpi_pass_pushed_bodies(&unhindered);
    tpi_slide(&unhindered, kept->attempt);
    vec2 way = sub(unhindered.mover.pose.position, start);
    tpi_clear_way(step, &self, way, chain);
    float share = is_zero(way) ? 0 : share_behind_bodies(&self, way);
    way = mul(way, share);
    tpi_place_in_step(world, index, add(start, way));
    vec2 *total = kept->is_pushed ? &kept->shoved : &kept->headway;
    *total = add(*total, way);
    kept->stalled = share < 0.5f;
    kept->push_speed = share < 1 ? next_push_speed(step, way) : 0;
}
