// What a law is made of: checks that watch each step of the run, or that try something once it has ended.
#ifndef TOPPLE_LAW_CHECK_H
#define TOPPLE_LAW_CHECK_H

#include "law/hearing.h"
#include "law/law.h"
#include "text/number.h"

typedef struct law_check {
    law_id law;
    size_t state_size;     // of the `state` of `watch`, which starts zeroed
    size_t state_per_body; // further bytes, for a flexible array
    void (*watch)(void *state, const observer *seen, law_verdict *verdict);
    void (*conclude)(hearing *self, law_verdict *verdict);
} law_check;

extern const law_check energy_check, momentum_check, rest_check, overlap_check, passage_check, room_check,
    platform_check, character_check, joints_check, continuity_check, symmetry_check, isolation_check, convergence_check;

// Breaks the law, unless it is broken already.
void accuse(law_verdict *verdict, const char *clause, int32_t step, const char *format, ...) PRINTF_LIKE(4, 5);

#define BRIEF(number) format_rounded(number, 3).chars

#endif
