/* The moves that a game makes by hand. */
#include "collide/collide.h"
#include "edit/walker.h"
#include "query/query.h"

enum { MOST_RECOVERIES = 4, MOST_SHOVES = 256 };

static uint32_t body_of_piece(const tp_world *world, uint32_t piece_index) {
    return world->pieces.records[piece_index].body;
}

/* Overlaps come from spawning, and from kinematic bodies that moved into the character. */
typedef struct recovery {
    walker *self;
    vec2 wish;
    uint32_t ridden; /* a piece */
    bool buried;
    impact deepest;
} recovery;

/* A one-way piece lifts only what was clear of it until it moved. */
static bool has_risen_into(const recovery *search, const impact *at) {
    const mover *of = &search->self->mover;
    const tp_world *world = of->world;
    uint32_t owner = body_of_piece(world, at->piece);
    if (!tpi_sides_block(of, at) || (of->dropped != NONE && owner == body_of_piece(world, of->dropped))) {
        return false;
    }
    posed_hull before = {hull_of_piece(world, at->piece), world->bodies.poses[owner]};
    before.pose = is_active(set_of_body(world, owner)) ? world->bodies.last_poses[owner] : before.pose;
    return at->piece == search->ridden ||
           tpi_clearance_between(before, (posed_hull){hull_of_piece(world, at->own_piece), of->pose}).gap >= -of->give;
}

static bool pushes_out(const recovery *search, const impact *at) {
    const tp_world *world = search->self->world;
    tp_body_type type = type_of(world, body_of_piece(world, at->piece));
    if (type == TP_STATIC ? dot(search->wish, at->met.normal) > 0                   /* it is leaving anyway */
                          : type == TP_DYNAMIC && !is_walkable(search->self, at)) { /* the step moves that body */
        return false;
    }
    if (tpi_is_one_way(world, at->piece) || tpi_is_one_way(world, at->own_piece)) {
        return has_risen_into(search, at);
    }
    return !tpi_continues_passage(&search->self->mover, at);
}

static void keep_deepest(void *context, const impact *at) {
    recovery *search = context;
    const impact *known = &search->deepest;
    if (tpi_is_buried(&search->self->mover, at)) {
        search->buried = true;
    } else if ((at->met.gap < known->met.gap || (at->met.gap == known->met.gap && at->piece < known->piece)) &&
               pushes_out(search, at)) {
        search->deepest = *at;
    }
}

static impact deepest_overlap(walker *self, vec2 wish) {
    uint32_t ridden = piece_of_mark(self->world, extra_of(self->world, self->mover.body)->footing.ground);
    recovery search = {self, wish, ridden};
    tpi_mover_visit_neighbours(&self->mover, -self->mover.give / 2, keep_deepest, &search);
    if (search.buried && !self->mover.escaping) { /* which changes what counts */
        self->mover.escaping = true;
        return deepest_overlap(self, wish);
    }
    return search.deepest;
}

/* Each way out is itself a slide, so a character that is being crushed is never pushed through a wall. */
static void leave_overlaps(walker *self, vec2 wish) {
    for (int i = 0; i < MOST_RECOVERIES; i++) {
        impact at = deepest_overlap(self, wish);
        if (at.piece == NONE) {
            return;
        }
        float depth = self->rest - at.met.gap;
        walker leaving = *self;
        leaving.character.step_height = 0;
        tpi_slide(&leaving,
                  is_walkable(self, &at) ? mul(self->up, depth / rise_of(self, &at)) : mul(at.met.normal, depth));
        self->mover.pose = leaving.mover.pose;
    }
}

/* A slope that ends leaves the walker above the ground by as much as it was lifted. */
static impact find_ground(walker *self, vec2 wish, bool was_grounded) {
    bool rising = dot(wish, self->up) > 0;
    if (rising && self->ground.piece == NONE) {
        return (impact){NONE};
    }
    float snap = !rising && was_grounded ? self->character.snap : 0;
    return tpi_settle_on_ground(self, maxf(snap, self->lift));
}

static void remember_footing(tp_world *world, uint32_t index, const query_filter *filter, uint32_t ground, bool rose) {
    footing *kept = &edit_extra(world, index)->footing;
    bool rides = !(flags_of(world, index) & BODY_TARGETED); /* a move_to has the last word */
    *kept = (footing){piece_mark(world, rides ? ground : NONE), ground != NONE || rose ? 0 : kept->dropped,
                      filter->mask, filter->layer, table_handle(&world->bodies.table, filter->ignored, 0)};
    body_status *status = edit_status(world, index);
    status->flags = ground != NONE ? status->flags | BODY_GROUNDED : status->flags & ~(uint32_t)BODY_GROUNDED;
}

static void walk(tp_world *world, uint32_t index, vec2 wish, query_filter filter, tp_move_result *result) {
    walker self = tpi_walker_of(world, index, filter);
    uint32_t shoves_left = MOST_SHOVES;
    bool was_grounded = flags_of(world, index) & BODY_GROUNDED;
    leave_overlaps(&self, wish);
    self.on_ground = was_grounded;
    self.shoves_left = self.character.pushes ? &shoves_left : NULL;
    self.result = result;
    self.whole = length(wish);
    tpi_slide(&self, wish);
    impact ground = find_ground(&self, wish, was_grounded);
    if (result != NULL) {
        result->ground = (tp_hit){0};
        result->moved = sub(self.mover.pose.position, world->bodies.poses[index].position);
    }
    if (ground.piece != NONE) {
        tpi_note_contact(&self, &ground);
    }
    tpi_body_teleport(world, index, self.mover.pose, TP_EDIT_DEFAULT);
    remember_footing(world, index, &filter, ground.piece, dot(wish, self.up) > 0);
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
    TP_TRY(tpi_body_reserve_extra(world, index));
    if (out != NULL) {
        *out = (tp_move_result){0};
    }
    walk(world, index, shift, admitted, out);
    return TP_OK;
}

tp_status tpi_body_move_and_collide(tp_world *world, tp_body handle, vec2 shift, const tp_query_filter *filter,
                                    tp_hit *out) {
    RESOLVE(body, index, world, handle)
    tp_hit hit;
    TP_TRY(check_shift(world, index, shift));
    TP_TRY(tpi_body_sweep(world, handle, &(tp_sweep_def){.motion = shift, .skin = -1}, filter, &hit));
    tp_pose pose = world->bodies.poses[index];
    pose.position = add_scaled(pose.position, shift, hit.hit ? hit.fraction : 1);
    tpi_body_teleport(world, index, pose, TP_EDIT_DEFAULT);
    if (hit.hit || dot(shift, world->measures.up) > 0) {
        tpi_character_lose_footing(world, index);
    }
    if (out != NULL) {
        *out = hit;
    }
    return TP_OK;
}

void tpi_character_lose_footing(tp_world *world, uint32_t index) {
    if (world->bodies.records[index].extra != NONE) {
        footing *kept = &edit_extra(world, index)->footing;
        kept->ground = kept->dropped = 0;
    }
}

/* The body is sunk just into what it stands on, so that it starts inside, and passes by the ordinary rule. One piece is
 * remembered as well, in case it moves away from the body before the body has fallen. */
tp_status tpi_character_drop_through(tp_world *world, uint32_t index) {
    if (tpi_check_movable(world, index) != TP_OK) {
        return TP_OK;
    }
    tpi_indexes_prepare_shared(world);
    walker self = tpi_walker_of(world, index, filter_of_footing(world, &extra_of(world, index)->footing));
    vec2 down = negate(self.up);
    float give = self.mover.give;
    impact at = tpi_mover_sweep(&self.mover, down, (world->settings.skin + give) / self.least_rise);
    if (at.piece == NONE || !tpi_is_one_way(world, at.piece)) {
        return TP_OK;
    }
    float depth = at.distance + 4 * give / maxf(rise_of(&self, &at), 0.1f);
    self.mover.solids_only = true;
    if (tpi_mover_sweep(&self.mover, down, depth).piece == NONE) {
        TP_TRY(tpi_body_reserve_extra(world, index));
        self.mover.pose.position = add_scaled(self.mover.pose.position, down, depth);
        tpi_body_teleport(world, index, self.mover.pose, TP_EDIT_DEFAULT);
        tpi_character_lose_footing(world, index);
        edit_extra(world, index)->footing.dropped = piece_mark(world, at.piece);
        edit_status(world, index)->flags &= ~(uint32_t)BODY_GROUNDED;
    }
    return TP_OK;
}
