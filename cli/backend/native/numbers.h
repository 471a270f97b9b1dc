// The numbers of a game's bodies or joints, by their handles.
#ifndef TOPPLE_BACKEND_NATIVE_NUMBERS_H
#define TOPPLE_BACKEND_NATIVE_NUMBERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A hash table, which is empty when zeroed.
typedef struct handle_numbers {
    struct numbered_handle *slots;
    size_t count, capacity;
} handle_numbers;

uint32_t handle_numbers_find(const handle_numbers *numbers, uint64_t bits); // UINT32_MAX if it is absent
// False, and it does nothing, if the handle is null or has a number already.
bool handle_numbers_add(handle_numbers *numbers, uint64_t bits, uint32_t number);
void handle_numbers_free(handle_numbers *numbers); // and leaves it empty

#endif
