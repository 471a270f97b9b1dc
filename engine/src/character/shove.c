/* A character is shoved by what moves into it within a step, and is crushed if it cannot get out of the way. */
#include "character/controller.h"

enum { MOST_SHOVES = 4, MOST_SLIDES = 4 };

/* A body that has moved into a character, and how far along its normal that must go to be clear of it. */
typedef struct intrusion {
    uint32_t piece;
    float time, depth;
    vec2 normal;
    bool is_wall; /* or is driven by one */
} intrusion;

/* A floor may turn a slide aside, so each further one allows for the share of the last that was of use. Returns the
 * depth that is left. */
static float slide_clear(step_context *step, controller *self, const intrusion *by, uint32_t chain) {
    const float least_share = 0.05f;
    float left = by->depth, share = 1;
    for (int i = 0; i < MOST_SLIDES && left > self->mover.tolerance / 2 && share > least_share; i++) {
        vec2 start = self->mover.pose.position;
        float wanted = left / share;
        vec2 shift = way_out(self, by->normal, wanted);
        tpi_clear_way(step, self, shift, chain);
        tpi_slide(self, shift);
        float gained = dot(sub(self->mover.pose.position, start), by->normal);
        share = gained / wanted;
        left -= gained;
    }
    return left;
}

/* Returns the depth that is left. Nothing stops a wall, so what is loose behind the character must go too: the next
 * solve sees to that, since the character's course then has the wall's velocity. */
static float shove(step_context *step, uint32_t index, const intrusion *by, uint32_t chain) {
    tp_world *world = step->world;
    controller self = tpi_controller_as_last_moved(world, index);
    vec2 start = self.mover.pose.position;
    self.mover.passed = body_of_piece(world, by->piece);
    self.mover.yields_below = by->is_wall ? self.min_normal_up : -FLT_MAX;
    self.mover.minds_characters = by->is_wall;
    self.on_ground = flags_of(world, index) & BODY_GROUNDED;
    float left = slide_clear(step, &self, by, chain);
    vec2 shift = sub(self.mover.pose.position, start);
    tpi_place_in_step(world, index, self.mover.pose.position);
    character_motion *kept = edit_motion(world, index);
    kept->shoved = add(kept->shoved, shift);
    kept->wall_velocity = add_scaled(kept->wall_velocity, shift, by->is_wall ? 1 / step->dt : 0);
    return left;
}

void tpi_clear_way(step_context *step, const controller *self, vec2 shift, uint32_t chain) {
    tp_world *world = step->world;
    vec2 direction = unit_or(shift, shift);
    for (int i = 0; i < MOST_SHOVES && !is_zero(shift) && chain < LONGEST_CHAIN; i++) {
        mover_hit at = tpi_mover_sweep(&self->mover, direction, length(shift));
        uint32_t other = tpi_character_in_way(self, &at);
        if (other == NONE) {
            return;
        }
        if (extra_of(world, other)->motion.is_due) {
            tpi_finish_course(step, other, chain + 1);
            continue;
        }
        float depth = depth_after(&at, shift) + self->rest;
        intrusion by = {at.own_piece, 0, depth, negate(at.met.normal), .is_wall = self->mover.minds_characters};
        if (shove(step, other, &by, chain + 1) > self->mover.tolerance) {
            return;
        }
    }
}

typedef struct intrusion_search {
    const controller *self;
    uint32_t own_piece;
    moving_hull own;
    intrusion first;
} intrusion_search;

static moving_hull path_in_step(const tp_world *world, uint32_t piece_index) {
    uint32_t body = body_of_piece(world, piece_index);
    displacement move = world->bodies.moves[body];
    return (moving_hull){hull_of_piece(world, piece_index),
                         {world->bodies.last_poses[body], local_center_of(world, body), {move.x, move.y}, move.angle}};
}

/* The solver keeps dynamic bodies out of a character that does not yield, and characters keep out of each other. */
static bool may_intrude(const intrusion_search *search, uint32_t piece_index) {
    const controller *self = search->self;
    const tp_world *world = self->world;
    uint32_t body = body_of_piece(world, piece_index);
    bool is_firm = type_of(world, body) == TP_DYNAMIC ? extra_of(world, self->mover.body)->motion.is_yielding
                                                      : !extra_of(world, body)->motion.is_led;
    return is_firm && !(is_motionless(world->bodies.moves[body]) && is_zero(search->own.motion.shift)) &&
           tpi_may_meet(&self->mover, search->own_piece, piece_index);
}

/* What it began inside of does not shove it if it is one-way, nor if it is buried there. */
static bool is_passing(const intrusion_search *search, uint32_t piece_index, const manifold *at_start, vec2 normal) {
    const mover *of = &search->self->mover;
    mover_hit at = {piece_index, search->own_piece, .met = {at_start->separation, normal}};
    bool is_dropping =
        of->dropped != NONE && body_of_piece(of->world, of->dropped) == body_of_piece(of->world, piece_index);
    return !tpi_sides_block(of, &at) || tpi_is_buried(of, &at) ||
           (tpi_meets_one_way(of->world, &at) && (at.met.gap < -of->tolerance || is_dropping));
}

/* How far the character must go along the normal to be clear of where the piece has ended, even if that is past it. */
static float depth_at_end(const intrusion_search *search, uint32_t piece_index, vec2 normal) {
    const tp_world *world = search->self->world;
    posed_hull intruder = posed_piece(world, piece_index);
    folded_pair pair;
    crossing far_side;
    tpi_fold_pair(intruder, posed_piece(world, search->own_piece), &pair);
    bool crosses = tpi_hull_cross(pair.hull, pair.origin, unrotate(intruder.pose.rotation, negate(normal)), &far_side);
    return crosses ? -far_side.distance : 0;
}

/* A wall goes first, since the solver can still stop a dynamic body. */
static bool comes_before(const tp_world *world, const intrusion *one, const intrusion *other) {
    if (one->is_wall != other->is_wall) {
        return one->is_wall;
    }
    return one->time < other->time || (one->time == other->time && is_older_piece(world, one->piece, other->piece));
}

static bool keep_first_intrusion(void *context, uint32_t piece_index) {
    intrusion_search *search = context;
    const tp_world *world = search->self->world;
    if (!may_intrude(search, piece_index)) {
        return true;
    }
    float tolerance = search->self->mover.tolerance;
    bool is_wall = type_of(world, body_of_piece(world, piece_index)) != TP_DYNAMIC;
    float sink = is_wall ? 0 : allowed_sink(world);
    moving_hull other = path_in_step(world, piece_index);
    approach state = tpi_approach_at(&other, &search->own, 0, tolerance);
    manifold at_start = state.met;
    if (!tpi_advance_to_gap(&other, &search->own, &state, -sink - tolerance, 1, tolerance / 4) ||
        is_passing(search, piece_index, &at_start, state.met.normal)) {
        return true;
    }
    intrusion found = {piece_index, state.time, depth_at_end(search, piece_index, state.met.normal), state.met.normal,
                       is_wall};
    if (found.depth > sink + tolerance / 2 && comes_before(world, &found, &search->first)) {
        search->first = found;
    }
    return true;
}

/* The box of a piece that moves still holds the whole of its path. */
static intrusion first_intrusion(const controller *self) {
    const tp_world *world = self->world;
    intrusion_search search = {self, .first.time = FLT_MAX};
    FOR_EACH_PIECE (each, world, self->mover.body) {
        if (shape_of_piece(world, each)->sensor == TP_SENSOR_OFF) {
            search.own_piece = each;
            search.own = path_in_step(world, each);
            tpi_indexes_visit(world, IN_MOVING, tpi_swept_bounds(&search.own, 1), keep_first_intrusion, &search);
        }
    }
    return search.first;
}

void tpi_give_way(step_context *step, uint32_t index) {
    tp_world *world = step->world;
    tpi_indexes_prepare(world, IN_ALL);
    controller self = tpi_controller_as_last_moved(world, index);
    intrusion by = first_intrusion(&self);
    for (int i = 0; i < MOST_SHOVES && by.piece != NONE; i++) {
        if (shove(step, index, &by, 0) > self.mover.tolerance) {
            break;
        }
        by = first_intrusion(&self);
    }
    if (by.piece != NONE) {
        edit_motion(world, index)->crushed |= first_intrusion(&self).depth > world->settings.slop;
    }
}
