/* Continuous collision. After the solve, each fast body flies its step again, as a steady shift and turn, and is swept
 * against the static world; a bullet against everything. Impacts are resolved in the order of their times. */
#ifndef TOPPLE_CCD_FLIGHT_H
#define TOPPLE_CCD_FLIGHT_H

#include "ccd/ccd.h"
#include "collide/collide.h"
#include "geometry/geometry.h"

enum { MOST_IMPACTS = 4, FLIGHTS_PER_TASK = 64 };

/* Times are shares of the step. */
typedef struct flight {
    uint32_t body;
    rigid_motion path; /* from `since` on */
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

typedef struct worker_impacts {
    _Alignas(CACHE_LINE) ARRAY(impact) list;
} worker_impacts;

/* The impacts and keys that the sweeps find wait here until tpi_record_impacts. */
typedef struct ccd_scratch {
    flights flights;
    worker_impacts *impacts;
    key_collector keys; /* of pairs */
    index_array rows;
} ccd_scratch;

static inline flight *flight_of(const flights *of, uint32_t body) {
    uint32_t place = body < of->by_body.count ? of->by_body.items[body] : UINT32_MAX;
    return place < of->all.count && of->all.items[place].body == body ? &of->all.items[place] : NULL;
}

static inline bool has_stopped(const flight *of) {
    return of != NULL && of->impacts > MOST_IMPACTS;
}

/* flight.c: takes the impact that is due. `other` is null unless it is dynamic. */
void tpi_strike(step_context *step, uint32_t worker, flight *own, flight *other);

/* flight_agenda.c */
tp_status tpi_fly_in_order(step_context *step);

/* flight_roster.c */
/* Gives a flight to each body that the solve leaves in need of one. */
tp_status tpi_enlist_flights(step_context *step);
tp_status tpi_reserve_flights(step_context *step, size_t more);
/* Needs reserved room. */
flight *tpi_add_flight(step_context *step, uint32_t body);

/* flight_sweep.c */
/* The flight that the solve gave a body, with nothing due. */
flight tpi_flight_as_solved(const tp_world *world, uint32_t body);
/* Any body's path from `time` on, which is not before its last impact. */
rigid_motion tpi_path_from(const step_context *step, uint32_t body, float time);
void tpi_foresee_impact(step_context *step, flight *of);
/* Notes a pair_key for each sensor that the flight enters by `until`, and for each shape that its own sensors do. */
void tpi_note_sensors_crossed(step_context *step, uint32_t worker, flight *of, float until);

/* flight_impact.c: resolves the impact that is due, and changes both paths. `other` is null unless it is dynamic. */
impact tpi_resolve_impact(step_context *step, uint32_t worker, flight *own, flight *other);
/* Ends the present leg at `time`, and goes on with this shift and turn per step. */
void tpi_change_path(flight *of, float time, quad onward);

#endif
