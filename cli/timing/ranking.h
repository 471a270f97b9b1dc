// The few highest of many scores.
#ifndef TOPPLE_TIMING_RANKING_H
#define TOPPLE_TIMING_RANKING_H

#include <stddef.h>

enum { MOST_RANKED = 5 };

// Empty when zeroed. The highest comes first, and of equals the one that was offered first.
typedef struct ranking {
    size_t indices[MOST_RANKED], count;
    double scores[MOST_RANKED];
} ranking;

// A score that is not above zero is left out.
static inline void ranking_offer(ranking *top, size_t index, double score) {
    if (score <= 0 || (top->count == MOST_RANKED && score <= top->scores[MOST_RANKED - 1])) return;
    size_t place = top->count < MOST_RANKED ? top->count++ : MOST_RANKED - 1;
    for (; place > 0 && top->scores[place - 1] < score; place--) {
        top->scores[place] = top->scores[place - 1];
        top->indices[place] = top->indices[place - 1];
    }
    top->scores[place] = score;
    top->indices[place] = index;
}

#endif
