/* Whether and when one piece of a flight meets one other piece. */
#ifndef TOPPLE_CCD_ENCOUNTER_H
#define TOPPLE_CCD_ENCOUNTER_H

#include "ccd/flight.h"

typedef struct encounter {
    const tp_world *world;
    flight *flight;
    uint32_t own_piece, other_piece;
    float begin; /* the later of their bodies' last impacts; the rest is timed from then */
    moving_hull own, other;
    approach state;
} encounter;

encounter tpi_encounter_begin(const step_context *step, flight *own, uint32_t own_piece, uint32_t other_piece);
/* If they strike each other within the step, this leaves `state` at that moment. */
bool tpi_encounter_strikes(encounter *of);
/* Whether they overlap by `until`, having been apart as the step began. */
bool tpi_encounter_enters(encounter *of, float until);

#endif
