#include "keys/draws.h"

#include "base/memory.h"

typedef struct draw_claim {
    uint64_t stream, entry; // `stream` is odd, or 0 in a free slot
} draw_claim;

static draw_claim *find_slot(const draw_claims *claims, uint64_t stream) {
    size_t mask = claims->capacity - 1, at = (size_t)(stream >> 1) & mask;
    while (claims->slots[at].stream && claims->slots[at].stream != stream) at = (at + 1) & mask;
    return &claims->slots[at];
}

static void grow(draw_claims *claims) {
    draw_claims old = *claims;
    claims->capacity = old.capacity ? 2 * old.capacity : 16;
    claims->slots = memory_zeroed(claims->capacity, sizeof *claims->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].stream) *find_slot(claims, old.slots[i].stream) = old.slots[i];
    free(old.slots);
}

bool claim_stream(draw_claims *claims, uint64_t stream, uint64_t entry) {
    if (4 * claims->count >= 3 * claims->capacity) grow(claims);
    draw_claim *slot = find_slot(claims, stream | 1);
    if (slot->stream) return slot->entry == entry;
    *slot = (draw_claim){stream | 1, entry};
    claims->count++;
    return true;
}

void draw_claims_free(draw_claims *claims) {
    free(claims->slots);
    *claims = (draw_claims){0};
}
