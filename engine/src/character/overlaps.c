/* Getting out of the overlaps that come from spawning, from teleports and from being crushed. */
#include "character/controller.h"

enum { MOST_RECOVERIES = 4 };

typedef struct recovery {
    controller *self;
    vec2 desired;
    uint32_t ridden;       /* a piece */
    bool buried, entombed; /* in any piece; and in one that is solid all round and cannot be moved aside */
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
    if (tpi_meets_one_way(world, at)) {
        return has_risen_into(search, at);
    }
    return !tpi_continues_escape(&search->self->mover, at);
}

static void keep_deepest(void *context, const mover_hit *at) {
    recovery *search = context;
    const tp_world *world = search->self->world;
    const mover_hit *known = &search->deepest;
    if (tpi_is_buried(&search->self->mover, at)) {
        search->buried = true;
        search->entombed |=
            !tpi_meets_one_way(world, at) && type_of(world, body_of_piece(world, at->piece)) != TP_DYNAMIC;
    } else if ((at->met.gap < known->met.gap ||
                (at->met.gap == known->met.gap && is_older_piece(world, at->piece, known->piece))) &&
               pushes_out(search, at)) {
        search->deepest = *at;
    }
}

static recovery search_overlaps(controller *self, vec2 desired) {
    uint32_t ridden = find_piece(self->world, extra_of(self->world, self->mover.body)->ground_state.ground);
    recovery search = {self, desired, ridden};
    tpi_mover_visit_neighbours(&self->mover, -self->mover.tolerance / 2, keep_deepest, &search);
    if (search.buried && !self->mover.escaping) { /* an escaping mover ignores more pieces, so search again */
        self->mover.escaping = true;
        return search_overlaps(self, desired);
    }
    return search;
}

/* Each way out is itself a slide, so a character that is being crushed is never pushed through a wall. */
bool tpi_leave_overlaps(controller *self, vec2 desired) {
    recovery found = search_overlaps(self, desired);
    for (int i = 0; i < MOST_RECOVERIES && found.deepest.piece != NONE; i++) {
        mover_hit at = found.deepest;
        controller leaving = *self;
        leaving.character.step_height = 0;
        tpi_slide(&leaving, way_out(self, at.met.normal, self->rest - at.met.gap));
        self->mover.pose = leaving.mover.pose;
        found = search_overlaps(self, desired);
    }
    return !found.entombed && found.deepest.met.gap >= -self->world->settings.slop;
}
