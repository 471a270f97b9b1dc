/* A character controller, in the course of one move. Only tpi_push changes the world before the move ends.
 *
 * It sweeps the body's true shape, so that it fits a gap of exactly its own width, and then backs off by `rest`. */
#ifndef TOPPLE_CHARACTER_CONTROLLER_H
#define TOPPLE_CHARACTER_CONTROLLER_H

#include "character/character.h"
#include "edit/edit.h"
#include "query/query.h"

typedef struct controller {
    tp_world *world;
    mover mover;
    tp_character character;
    vec2 up, across;
    float min_normal_up;    /* cos(max_slope): the least dot(normal, up) of walkable ground */
    float rest;             /* the gap that it keeps: just within the skin */
    bool on_ground;         /* it began there, or has met the ground since */
    mover_hit ground;       /* the last ground that it met */
    float lift;             /* how far above its own path the ground has put it */
    tp_move_result *result; /* null to list no contacts */
    float travelled, whole; /* distance so far, and of the whole move, for the contacts' fractions */
    /* Pushing. */
    const struct controller *pusher; /* null unless this body is being pushed */
    uint32_t *pushes_left;           /* shared along the chain; null for a body that does not push */
} controller;

/* slide.c */
controller tpi_controller_of(tp_world *world, uint32_t index, query_filter filter);

/* One straight part of a move. */
typedef struct leg {
    mover_hit at;
    float room;   /* the distance until the gap is `rest`; negative when it is already less */
    float walked; /* the distance that it moved */
} leg;

/* Moves as far as it can, up to `distance`, along a unit direction. */
leg tpi_advance(controller *self, vec2 direction, float distance);
void tpi_slide(controller *self, vec2 desired);
void tpi_note_contact(controller *self, const mover_hit *at);

static inline float normal_up(const controller *self, const mover_hit *at) {
    return dot(at->met.normal, self->up);
}

static inline bool is_walkable(const controller *self, const mover_hit *at) {
    return normal_up(self, at) >= self->min_normal_up;
}

/* ground.c */
/* Walkable, or the edge of a step on which a rounded foot is perched. */
bool tpi_is_ground(const controller *self, const mover_hit *at);
/* Drops by at most `depth` if that lands it on ground, which is returned. */
mover_hit tpi_settle_on_ground(controller *self, float depth);
/* Tries to get over what is in the way, by at most `forward` along `across`. Returns how much of that it went. */
float tpi_step_up(controller *self, float forward);

/* push.c */
/* Tries to move the body that was met out of the rest of the leg, and tells whether it gave way at all. */
bool tpi_push(controller *self, const leg *blocked, vec2 direction, float distance);

/* carry.c */
typedef struct ride {
    uint32_t rider, ground; /* a body, and a piece */
    tp_pose start;          /* the rider's */
    tp_pose from, to;       /* those of the ground's body */
    float dt;
    bool is_guess; /* then the rider never presses into the ground, which may stop short of `to` */
} ride;

/* What a character's last move left it standing on, or NONE. */
uint32_t tpi_ridden_piece(const tp_world *world, uint32_t index);
vec2 tpi_ride_end(tp_world *world, const ride *taken);

#endif
