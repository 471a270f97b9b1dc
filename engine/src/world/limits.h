/* What limits a contact, beyond its friction. */
#ifndef TOPPLE_WORLD_LIMITS_H
#define TOPPLE_WORLD_LIMITS_H

#include "world/step_context.h"

/* The solves ask this only of a pair that is PAIR_LIMITED, and sweeps ask it at every impact. */
contact_limits tpi_contact_limits(const step_context *step, uint32_t piece_a, uint32_t piece_b);
/* Null unless the pair is of a character, and was there before the solve. */
character_bound *tpi_character_bound(const step_context *step, uint64_t key);

#endif
