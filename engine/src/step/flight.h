/* Continuous collision. After the solve, each fast body flies its step again, as a steady shift and turn, and is swept
 * against the static world; a bullet against everything. Impacts are resolved in the order of their times. */
#ifndef TOPPLE_STEP_FLIGHT_H
#define TOPPLE_STEP_FLIGHT_H

#include "geometry/sweep.h"
#include "step/review.h"

enum { MOST_IMPACTS = 4, FLIGHTS_PER_TASK = 64 };

/* Times are shares of the step. */
typedef struct flight {
    uint32_t body;
    motion path; /* from `since` on */
    float since;
    float turned;     /* by then */
    vec2 fall;        /* its acceleration, once its path has changed */
    uint32_t turns;   /* how often its path has changed */
    uint32_t impacts; /* past MOST_IMPACTS, it has stopped */
    uint32_t sweeps;
    /* Its next impact, of its own piece a with another's piece b. */
    float due; /* above 1 if there is none */
    uint32_t own_piece, other_piece;
    uint32_t others_turns; /* when that was foreseen */
    manifold met;
} flight;

typedef struct impact {
    uint32_t piece_a, piece_b;
    vec2 point, normal;
    float approach_speed, impulse;
} impact;

typedef struct flights {
    ARRAY(flight) all;
    index_array by_body; /* a place in `all`, which is right only if that flight names the body */
    key_array agenda;    /* a heap of times due, each with its flight */
    bool has_moving_sensors;
    bool searches_movers; /* so the boxes of flights must hold their whole paths */
} flights;

static inline flight *flight_of(const flights *of, uint32_t body) {
    uint32_t place = body < of->by_body.count ? of->by_body.items[body] : UINT32_MAX;
    return place < of->all.count && of->all.items[place].body == body ? &of->all.items[place] : NULL;
}

static inline bool has_stopped(const flight *of) {
    return of != NULL && of->impacts > MOST_IMPACTS;
}

struct workspace;

/* flight.c: takes the impact that is due. `other` is null unless it is dynamic. */
void strike(struct workspace *ws, uint32_t worker, flight *own, flight *other);

/* flight_agenda.c */
tp_status fly_in_order(struct workspace *ws);

/* flight_roster.c */
/* Gives a flight to each body that the solve leaves in need of one. */
tp_status enlist_flights(struct workspace *ws);
tp_status reserve_flights(struct workspace *ws, size_t more);
/* Needs reserved room. */
flight *add_flight(struct workspace *ws, uint32_t body);

/* flight_sweep.c */
/* The flight that the solve gave a body, with nothing due. */
flight flight_as_solved(const tp_world *world, uint32_t body);
/* Any body's path from `time` on, which is not before its last impact. */
motion path_from(const struct workspace *ws, uint32_t body, float time);
void foresee_impact(struct workspace *ws, flight *of);
/* Notes a pair_key for each sensor that the flight enters by `until`, and for each shape that its own sensors do. */
void note_sensors_crossed(struct workspace *ws, uint32_t worker, flight *of, float until);

/* flight_impact.c: resolves the impact that is due, and changes both paths. `other` is null unless it is dynamic. */
impact resolve_impact(struct workspace *ws, uint32_t worker, flight *own, flight *other);
/* Ends the present leg at `time`, and goes on with this shift and turn per step. */
void change_path(flight *of, float time, quad onward);

#endif
