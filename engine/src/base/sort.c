#include "base/sort.h"

#include <string.h>

enum { FEW_KEYS = 24, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

static void insertion_sort(uint64_t *keys, uint32_t count, uint64_t mask) {
    for (uint32_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        uint32_t place = i;
        for (; place > 0 && (keys[place - 1] & mask) > (key & mask); place--) {
            keys[place] = keys[place - 1];
        }
        keys[place] = key;
    }
}

static void sort_by_digit(const uint64_t *keys, uint64_t *sorted, uint32_t count, uint32_t shift, uint32_t digit_mask) {
    uint32_t places[DIGITS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        places[keys[i] >> shift & digit_mask]++;
    }
    for (uint32_t digit = 0, total = 0; digit <= digit_mask; digit++) {
        uint32_t size = places[digit];
        places[digit] = total;
        total += size;
    }
    for (uint32_t i = 0; i < count; i++) {
        sorted[places[keys[i] >> shift & digit_mask]++] = keys[i];
    }
}

void tpi_sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count, uint64_t mask) {
    if (count <= FEW_KEYS) {
        insertion_sort(keys, count, mask);
        return;
    }
    uint64_t varying = 0;
    for (uint32_t i = 1; i < count; i++) {
        varying |= (keys[i] ^ keys[0]) & mask;
    }
    uint64_t *from = keys;
    uint64_t *to = spare;
    while (varying != 0) {
        uint32_t shift = lowest_bit64(varying);
        sort_by_digit(from, to, count, shift, (uint32_t)(varying >> shift) & (DIGITS - 1));
        varying &= ~((uint64_t)(DIGITS - 1) << shift);
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != keys) {
        memcpy(keys, from, count * sizeof *keys);
    }
}

tp_status tpi_sort_array(memory *from, key_array *keys, uint64_t mask) {
    if (keys->count > 1) {
        TP_TRY(array_reserve_more(from, keys, keys->count));
        tpi_sort_keys(keys->items, keys->items + keys->count, keys->count, mask);
    }
    return TP_OK;
}

static void sift_down(uint32_t *heap, uint32_t count, uint32_t place, uint32_t value) {
    for (uint32_t child; (child = 2 * place + 1) < count; place = child) {
        child += child + 1 < count && heap[child + 1] > heap[child];
        if (heap[child] <= value) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = value;
}

void tpi_sort_indices(uint32_t *indices, uint32_t count) {
    for (uint32_t place = count / 2; place-- > 0;) {
        sift_down(indices, count, place, indices[place]);
    }
    while (count-- > 1) {
        uint32_t last = indices[count];
        indices[count] = indices[0];
        sift_down(indices, count, 0, last);
    }
}

void tpi_key_heap_push(key_array *heap, uint64_t key) {
    uint32_t place = heap->count++;
    for (; place > 0 && heap->items[(place - 1) / 2] > key; place = (place - 1) / 2) {
        heap->items[place] = heap->items[(place - 1) / 2];
    }
    heap->items[place] = key;
}

uint64_t tpi_key_heap_pop(key_array *heap) {
    uint64_t least = heap->items[0];
    uint64_t last = heap->items[--heap->count];
    uint32_t place = 0;
    for (uint32_t child = 1; child < heap->count; place = child, child = 2 * child + 1) {
        child += child + 1 < heap->count && heap->items[child + 1] < heap->items[child];
        if (heap->items[child] >= last) {
            break;
        }
        heap->items[place] = heap->items[child];
    }
    heap->items[place] = last;
    return least;
}
