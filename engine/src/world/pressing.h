/* Which contacts the soft passes would let sink, judged from masses and speeds before any load is felt. */
#ifndef TOPPLE_WORLD_PRESSING_H
#define TOPPLE_WORLD_PRESSING_H

#include "base/base.h"
#include "world/step_context.h"

#include <string.h>

/* In metres. A soft contact that sinks by more than about this is worth a stiffer solve. */
#define VISIBLE_SINK 1.8e-3f
/* The greater of two masses outweighs the lesser only past this ratio. */
#define LEAST_RATIO 3.0f
/* A soft contact's inverse effective mass is about this over the lighter mass, turning included. */
#define TYPICAL_MOBILITY 2.5f

/* For `local_gravities`. Only three bits of the strength are kept, so that the keys, and the choice of solve that reads
 * them, seldom change as bodies move about a planet. */
static inline uint64_t gravity_key(uint32_t body, float strength) {
    uint32_t bits;
    memcpy(&bits, &strength, sizeof bits);
    return join_key(body, (bits + (1u << 19)) >> 20 << 20);
}

static inline float strength_in_key(uint64_t key) {
    uint32_t bits = key_low(key);
    float strength;
    memcpy(&strength, &bits, sizeof strength);
    return strength;
}

/* Whether a near pair is PAIR_PRESSES. One that is stays so until the reason has fallen to a quarter. */
bool tpi_pair_presses(const step_context *step, uint32_t index);

#endif
