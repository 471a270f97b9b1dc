/* The moves that a game makes by hand. */
#include "character/controller.h"
#include "collide/collide.h"

enum { MOST_RECOVERIES = 4, MOST_PUSHES = 256 };

static uint32_t body_of_piece(const tp_world *world, uint32_t piece_index) {
    return world->pieces.records[piece_index].body;
}

/* Overlaps come from spawning, and from kinematic bodies that moved into the character. */
typedef struct recovery {
    controller *self;
    vec2 desired;
    uint32_t ridden; /* a piece */
    bool buried;
    mover_hit deepest;
} recovery;

/* A one-way piece pushes a character out only if they did not overlap before the piece moved. */
static bool has_risen_into(const recovery *search, const mover_hit *at) {
    const mover *of = &search->self->mover;
    const tp_world *world = of->world;
    uint32_t owner = body_of_piece(world, at->piece);
    if (!tpi_sides_block(of, at) || (of->dropped != NONE && owner == body_of_piece(world, of->dropped))) {
        return false;
    }
    posed_hull before = {hull_of_piece(world, at->piece), world->bodies.poses[owner]};
    before.pose = is_active(set_of_body(world, owner)) ? world->bodies.last_poses[owner] : before.pose;
    return at->piece == search->ridden ||
           tpi_clearance_between(before, (posed_hull){hull_of_piece(world, at->own_piece), of->pose}).gap >=
               -of->tolerance;
}

static bool pushes_out(const recovery *search, const mover_hit *at) {
    const tp_world *world = search->self->world;
    tp_body_type type = type_of(world, body_of_piece(world, at->piece));
    if (type == TP_STATIC ? dot(search->desired, at->met.normal) > 0                /* it is leaving anyway */
                          : type == TP_DYNAMIC && !is_walkable(search->self, at)) { /* the step moves that body */
        return false;
    }
    if (tpi_is_one_way(world, at->piece) || tpi_is_one_way(world, at->own_piece)) {
        return has_risen_into(search, at);
    }
    return !tpi_continues_passage(&search->self->mover, at);
}

static void keep_deepest(void *context, const mover_hit *at) {
    recovery *search = context;
    const mover_hit *known = &search->deepest;
    if (tpi_is_buried(&search->self->mover, at)) {
        search->buried = true;
    } else if ((at->met.gap < known->met.gap || (at->met.gap == known->met.gap && at->piece < known->piece)) &&
               pushes_out(search, at)) {
        search->deepest = *at;
    }
}

static mover_hit deepest_overlap(controller *self, vec2 desired) {
    uint32_t ridden = find_piece(self->world, extra_of(self->world, self->mover.body)->ground_state.ground);
    recovery search = {self, desired, ridden};
    tpi_mover_visit_neighbours(&self->mover, -self->mover.tolerance / 2, keep_deepest, &search);
    if (search.buried && !self->mover.escaping) { /* an escaping mover ignores more pieces, so search again */
        self->mover.escaping = true;
        return deepest_overlap(self, desired);
    }
    return search.deepest;
}

/* Each way out is itself a slide, so a character that is being crushed is never pushed through a wall. */
static void leave_overlaps(controller *self, vec2 desired) {
    for (int i = 0; i < MOST_RECOVERIES; i++) {
        mover_hit at = deepest_overlap(self, desired);
        if (at.piece == NONE) {
            return;
        }
        float depth = self->rest - at.met.gap;
        controller leaving = *self;
        leaving.character.step_height = 0;
        tpi_slide(&leaving,
                  is_walkable(self, &at) ? mul(self->up, depth / normal_up(self, &at)) : mul(at.met.normal, depth));
        self->mover.pose = leaving.mover.pose;
    }
}

/* Past the top of a slope the character is above the ground by `lift`, so it may drop by that much as well. */
static mover_hit find_ground(controller *self, vec2 desired, bool was_grounded) {
    bool rising = dot(desired, self->up) > 0;
    if (rising && self->ground.piece == NONE) {
        return (mover_hit){NONE};
    }
    float snap = !rising && was_grounded ? self->character.snap : 0;
    return tpi_settle_on_ground(self, maxf(snap, self->lift));
}

static void store_ground_state(tp_world *world, uint32_t index, const query_filter *filter, uint32_t ground,
                               bool rose) {
    ground_state *kept = &edit_extra(world, index)->ground_state;
    bool rides = !(flags_of(world, index) & BODY_TARGETED); /* a move_to replaces the ride */
    *kept = (ground_state){piece_handle(world, rides ? ground : NONE), ground != NONE || rose ? 0 : kept->dropped,
                           filter->mask, filter->layer, table_handle(&world->bodies.table, filter->ignored, 0)};
    body_status *status = edit_status(world, index);
    status->flags = ground != NONE ? status->flags | BODY_GROUNDED : status->flags & ~(uint32_t)BODY_GROUNDED;
}

static void move_character(tp_world *world, uint32_t index, vec2 desired, query_filter filter, tp_move_result *result) {
    controller self = tpi_controller_of(world, index, filter);
    uint32_t pushes_left = MOST_PUSHES;
    bool was_grounded = flags_of(world, index) & BODY_GROUNDED;
    leave_overlaps(&self, desired);
    self.on_ground = was_grounded;
    self.pushes_left = self.character.pushes ? &pushes_left : NULL;
    self.result = result;
    self.whole = length(desired);
    tpi_slide(&self, desired);
    mover_hit ground = find_ground(&self, desired, was_grounded);
    if (result != NULL) {
        result->ground = (tp_hit){0};
        result->moved = sub(self.mover.pose.position, world->bodies.poses[index].position);
    }
    if (ground.piece != NONE) {
        tpi_note_contact(&self, &ground);
    }
    tpi_body_teleport(world, index, self.mover.pose, TP_EDIT_DEFAULT);
    store_ground_state(world, index, &filter, ground.piece, dot(desired, self.up) > 0);
}

static tp_status check_shift(const tp_world *world, uint32_t index, vec2 shift) {
    TP_TRY(tpi_check_length("motion", shift));
    return tpi_check_length("position + motion", add(world->bodies.poses[index].position, shift));
}

tp_status tpi_body_move(tp_world *world, tp_body handle, vec2 shift, const tp_query_filter *filter,
                        tp_move_result *out) {
    RESOLVE(body, index, world, handle)
    query_filter admitted;
    TP_TRY(check_shift(world, index, shift));
    TP_REQUIRE(type_of(world, index) == TP_KINEMATIC, "move needs a body whose type is kinematic, got type %d",
               type_of(world, index));
    TP_TRY(tpi_check_movable(world, index));
    TP_TRY(tpi_begin_query(world, filter, &admitted));
    TP_TRY(tpi_teleports_reserve(world, extra_of(world, index)->character.pushes ? 1 + MOST_PUSHES : 1));
    TP_TRY(tpi_body_reserve_extra(world, index));
    if (out != NULL) {
        *out = (tp_move_result){0};
    }
    move_character(world, index, shift, admitted, out);
    return TP_OK;
}

tp_status tpi_body_move_and_collide(tp_world *world, tp_body handle, vec2 shift, const tp_query_filter *filter,
                                    tp_hit *out) {
    RESOLVE(body, index, world, handle)
    tp_hit hit;
    TP_TRY(tpi_teleports_reserve(world, 1));
    TP_TRY(check_shift(world, index, shift));
    TP_TRY(tpi_body_sweep(world, handle, &(tp_sweep_def){.motion = shift, .skin = -1}, filter, &hit));
    tp_pose pose = world->bodies.poses[index];
    pose.position = add_scaled(pose.position, shift, hit.hit ? hit.fraction : 1);
    tpi_body_teleport(world, index, pose, TP_EDIT_DEFAULT);
    if (hit.hit || dot(shift, world->measures.up) > 0) {
        tpi_body_leave_ground(world, index);
    }
    if (out != NULL) {
        *out = hit;
    }
    return TP_OK;
}
