/* A character in the course of one move. Only `shove` changes the world before the move ends.
 *
 * A walker sweeps its true shape, so that it fits a gap of exactly its own width, and then stays back by its rest gap.
 */
#ifndef TOPPLE_EDIT_WALKER_H
#define TOPPLE_EDIT_WALKER_H

#include "edit/edit.h"
#include "query/query.h"

typedef struct walker {
    tp_world *world;
    mover mover;
    tp_character character;
    vec2 up, across;
    float least_rise;       /* of a walkable normal */
    float rest;             /* the gap that it keeps: just within the skin */
    bool on_ground;         /* it began there, or has met the ground since */
    impact ground;          /* the last that it met */
    float lift;             /* how far above its own path the ground has put it */
    tp_move_result *result; /* null to list no contacts */
    float travelled, whole; /* for those */
    /* Pushing. */
    const struct walker *pusher; /* null unless this body is being shoved */
    uint32_t *shoves_left;       /* shared along the chain; null for a body that does not push */
} walker;

/* slide.c */
walker tpi_walker_of(tp_world *world, uint32_t index, query_filter filter);

/* One straight part of a move. */
typedef struct leg {
    impact at;
    float room;   /* to the rest gap; negative when the walker is already nearer */
    float walked; /* of that */
} leg;

/* Moves as far as it can, up to `distance`, along a unit direction. */
leg tpi_advance(walker *self, vec2 direction, float distance);
void tpi_slide(walker *self, vec2 wish);
void tpi_note_contact(walker *self, const impact *at);

static inline float rise_of(const walker *self, const impact *at) {
    return dot(at->met.normal, self->up);
}

static inline bool is_walkable(const walker *self, const impact *at) {
    return rise_of(self, at) >= self->least_rise;
}

/* ground.c */
/* Walkable, or the edge of a step on which a rounded foot is perched. */
bool tpi_is_ground(const walker *self, const impact *at);
/* Drops by at most `depth` if that lands it on ground, which is returned. */
impact tpi_settle_on_ground(walker *self, float depth);
/* Tries to get over what is in the way, by at most `forward` along `across`. Returns how much of that it went. */
float tpi_step_up(walker *self, float forward);

/* shove.c */
/* Tries to move the body that was met out of the rest of the leg, and tells whether it gave way at all. */
bool tpi_shove(walker *self, const leg *blocked, vec2 direction, float distance);

#endif
