/* A character controller, in the course of one move. It changes nothing in the world until the move ends.
 *
 * It sweeps the body's true shape, so that it fits a gap of exactly its own width, and then backs off by `rest`. */
#ifndef TOPPLE_CHARACTER_CONTROLLER_H
#define TOPPLE_CHARACTER_CONTROLLER_H

#include "character/character.h"
#include "edit/edit.h"
#include "query/query.h"

enum { MOST_LEGS = 48, TALLEST_PILE = 8, LONGEST_CHAIN = 32 /* of characters that stand on, or push, each other */ };

/* The corners of the path that it has taken. */
typedef struct trail {
    uint32_t count;
    vec2 points[2 * MOST_LEGS + 3];
} trail;

typedef struct controller {
    tp_world *world;
    mover mover;
    tp_character character;
    vec2 up, across;
    float min_normal_up;    /* cos(max_slope): the least dot(normal, up) of walkable ground */
    float rest;             /* the gap that it keeps: just within the skin */
    bool on_ground;         /* it began there, or has met the ground since */
    bool is_pushing;        /* it has been stopped by a body that it may push */
    mover_hit ground;       /* the last ground that it met */
    float lift;             /* how far above its own path the ground has put it */
    tp_move_result *result; /* null to list no contacts */
    trail *trail;           /* null to keep none */
    float travelled, whole; /* distance so far, and of the whole move, for the contacts' fractions */
} controller;

static inline character_motion *edit_motion(tp_world *world, uint32_t index) {
    return &edit_extra(world, index)->motion;
}

static inline void extend_trail(controller *self) {
    trail *path = self->trail;
    if (path != NULL && (path->count == 0 || !same_vector(path->points[path->count - 1], self->mover.pose.position))) {
        path->points[path->count++] = self->mover.pose.position;
    }
}

/* slide.c */
controller tpi_controller_of(tp_world *world, uint32_t index, query_filter filter);
controller tpi_controller_as_last_moved(tp_world *world, uint32_t index);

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

/* The shift that takes it `depth` out of a surface. Ground lifts it straight up, so that it does not slip. */
static inline vec2 way_out(const controller *self, vec2 normal, float depth) {
    float rise = dot(normal, self->up);
    return rise >= self->min_normal_up ? mul(self->up, depth / rise) : mul(normal, depth);
}

/* ground.c */
/* Walkable, or the edge of a step on which a rounded foot is perched. */
bool tpi_is_ground(const controller *self, const mover_hit *at);
/* Drops by at most `depth` if that lands it on ground, which is returned. */
mover_hit tpi_settle_on_ground(controller *self, float depth);
/* Tries to get over what is in the way, by at most `forward` along `across`. Returns how much of that it went. */
float tpi_step_up(controller *self, float forward);

/* overlaps.c */
/* Tells whether it got clear. */
bool tpi_leave_overlaps(controller *self, vec2 desired);

/* sensors.c */
/* Has the step report the sensors that a trail passes through. `before` is where the last step left the body, and the
 * sensors that hold it there or at the trail's end need no help. After a failure, nothing has changed. */
tp_status tpi_note_sensors_on_trail(tp_world *world, uint32_t index, const trail *path, vec2 before);

/* carry.c */
typedef struct ride {
    uint32_t rider, ground; /* a body, and a piece */
    tp_pose start;          /* the rider's */
    tp_pose from, to;       /* those of the ground's body */
    float dt;
    vec2 stride;   /* this ride's share of the ground's own moves, which it has made already */
    bool is_guess; /* then the rider never presses into the ground, which may stop short of `to` */
} ride;

/* What a character's last move left it standing on, or NONE. */
uint32_t tpi_ridden_piece(const tp_world *world, uint32_t index);
vec2 tpi_ride_end(tp_world *world, const ride *taken);
vec2 tpi_ground_velocity(const tp_world *world, uint32_t ground, vec2 point, vec2 normal);

/* course.c */
/* Puts a character somewhere else within a step, as if the step had taken it there. */
void tpi_place_in_step(tp_world *world, uint32_t index, vec2 position);
/* Takes a character that is due along its ride and its push, given where the solve has left everything else. */
void tpi_finish_course(step_context *step, uint32_t index, uint32_t chain);

/* push.c */
/* How deep it would be in what a sweep along `shift` has met, were it to go all the way. */
static inline float depth_after(const mover_hit *at, vec2 shift) {
    return (at->distance - length(shift)) * dot(unit_or(shift, shift), at->met.normal) - at->met.gap;
}
/* The character that was met within a step, unless one of the two stands on the other; or NONE. */
uint32_t tpi_character_in_way(const controller *self, const mover_hit *at);
/* Before the solve: passes a character's push on to the characters in its way, so that they press on what is in theirs.
 */
void tpi_relay_push(tp_world *world, uint32_t index, uint32_t chain);
bool tpi_would_push(const controller *self, const mover_hit *at);
/* Has it pass through the bodies that it would push. */
void tpi_pass_pushed_bodies(controller *self);
/* Sets how much of its push it attempts in this slice. */
void tpi_begin_push(const step_context *step, uint32_t index);
/* After the solve: takes it as far as the bodies in its way have gone. */
void tpi_follow_push(step_context *step, uint32_t index, uint32_t chain);

/* shove.c */
/* How deep a dynamic body may be in a character that it presses on. A contact that bears a load always sinks a little.
 */
static inline float allowed_sink(const tp_world *world) {
    return 4 * world->measures.tolerance;
}
/* Shoves the characters that stand in the way of a shift. `chain` counts the characters that are doing so already. */
void tpi_clear_way(step_context *step, const controller *self, vec2 shift, uint32_t chain);
/* Shoves a character out of the way of whatever has moved into it. */
void tpi_give_way(step_context *step, uint32_t index);

#endif
