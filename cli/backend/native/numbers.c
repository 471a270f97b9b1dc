#include "backend/native/numbers.h"

#include "base/map.h"
#include "base/memory.h"

typedef struct numbered_handle {
    uint64_t bits; // 0 in a free slot
    uint32_t number;
} numbered_handle;

static numbered_handle *slot_for(const handle_numbers *numbers, uint64_t bits) {
    size_t at = (size_t)hash_integer(0, bits) & (numbers->capacity - 1);
    while (numbers->slots[at].bits && numbers->slots[at].bits != bits) at = (at + 1) & (numbers->capacity - 1);
    return &numbers->slots[at];
}

uint32_t handle_numbers_find(const handle_numbers *numbers, uint64_t bits) {
    const numbered_handle *found = numbers->count ? slot_for(numbers, bits) : NULL;
    return found && found->bits ? found->number : UINT32_MAX;
}

static void grow(handle_numbers *numbers) {
    handle_numbers old = *numbers;
    numbers->capacity = old.capacity ? 2 * old.capacity : 64;
    numbers->slots = memory_zeroed(numbers->capacity, sizeof *numbers->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].bits) *slot_for(numbers, old.slots[i].bits) = old.slots[i];
    free(old.slots);
}

bool handle_numbers_add(handle_numbers *numbers, uint64_t bits, uint32_t number) {
    if (2 * numbers->count >= numbers->capacity) grow(numbers);
    numbered_handle *slot = slot_for(numbers, bits);
    if (slot->bits || !bits) return false;
    *slot = (numbered_handle){bits, number};
    numbers->count++;
    return true;
}

void handle_numbers_free(handle_numbers *numbers) {
    free(numbers->slots);
    *numbers = (handle_numbers){0};
}
