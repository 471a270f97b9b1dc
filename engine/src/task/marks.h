/* A bit for each item of a parallel pass, with which it hands the few that need more on to serial code, in order.
 * Tasks begin at multiples of MARKS_PER_WORD, and write the marks of all their items, in rising order. */
#ifndef TOPPLE_TASK_MARKS_H
#define TOPPLE_TASK_MARKS_H

#include "base/base.h"

enum { MARKS_PER_WORD = 16 };

typedef ARRAY(uint16_t) mark_array;

static inline tp_status marks_prepare(memory *from, mark_array *marks, uint32_t items) {
    marks->count = 0;
    return array_resize(from, marks, divide_up(items, MARKS_PER_WORD));
}

/* For a pass that may leave some items out. */
static inline tp_status marks_prepare_clear(memory *from, mark_array *marks, uint32_t items) {
    TP_TRY(marks_prepare(from, marks, items));
    for (uint32_t word = 0; word < marks->count; word++) {
        marks->items[word] = 0;
    }
    return TP_OK;
}

/* `bits` holds the marks of item `first` and of the next few, within one word. */
static inline void write_marks(mark_array *marks, uint32_t first, uint32_t bits) {
    uint16_t *word = &marks->items[first / MARKS_PER_WORD];
    uint32_t place = first % MARKS_PER_WORD;
    *word = (uint16_t)((place > 0 ? *word : 0) | bits << place);
}

static inline bool is_marked(const mark_array *marks, uint32_t item) {
    return marks->items[item / MARKS_PER_WORD] >> item % MARKS_PER_WORD & 1;
}

static inline void mark(mark_array *marks, uint32_t item) {
    marks->items[item / MARKS_PER_WORD] |= (uint16_t)(1u << item % MARKS_PER_WORD);
}

static inline void unmark(mark_array *marks, uint32_t item) {
    marks->items[item / MARKS_PER_WORD] &= (uint16_t) ~(1u << item % MARKS_PER_WORD);
}

/* Runs its statement for each marked item from `first`, a multiple of MARKS_PER_WORD, up to `end`. */
#define FOR_EACH_MARKED(item, marks, first, end)                                                                       \
    for (uint32_t item##_word = (first); item##_word < (end); item##_word += MARKS_PER_WORD)                           \
        for (uint32_t item##_rest = (marks)->items[item##_word / MARKS_PER_WORD], item = 0;                            \
             item##_rest != 0 && ((item) = item##_word + lowest_bit(item##_rest), true);                               \
             item##_rest &= item##_rest - 1)

/* The marks of items `first` up to `end`, from a test of one item. */
ALWAYS_INLINE void mark_where(mark_array *marks, uint32_t first, uint32_t end,
                              bool (*test)(void *context, uint32_t item), void *context) {
    for (; first < end; first += MARKS_PER_WORD) {
        uint32_t bits = 0;
        for (uint32_t i = min_u32(end - first, MARKS_PER_WORD); i-- > 0;) {
            bits = bits << 1 | test(context, first + i);
        }
        marks->items[first / MARKS_PER_WORD] = (uint16_t)bits;
    }
}

/* Replaces the list with the marked items. */
static inline tp_status list_marks(memory *from, const mark_array *marks, index_array *into) {
    into->count = 0;
    for (uint32_t word = 0; word < marks->count; word++) {
        if (marks->items[word] != 0) {
            TP_TRY(array_reserve_more(from, into, MARKS_PER_WORD));
        }
        for (uint32_t bits = marks->items[word]; bits != 0; bits &= bits - 1) {
            array_push(into, word * MARKS_PER_WORD + lowest_bit(bits));
        }
    }
    return TP_OK;
}

#endif
