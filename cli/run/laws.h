// What a run asks of whoever judges the laws in its `expect`. A law needs runs of its own, so its judge comes later.
#ifndef TOPPLE_RUN_LAWS_H
#define TOPPLE_RUN_LAWS_H

#include "scenario/law.h"

typedef uint32_t law_set;
#define LAW_BIT(law) ((law_set)1 << (law))
#define EVERY_LAW (LAW_BIT(LAW_COUNT) - 1)

typedef struct law_verdict {
    bool tested;        // the scene gave the law something to judge
    const char *clause; // one word for the part of the law that is broken; NULL if it holds
    int32_t step;       // at which it broke; the last, for what is judged after the run
    char message[240];
} law_verdict;

struct run_options;
typedef exit_status law_judge(const scenario *scene, const struct run_options *options, law_set wanted,
                              law_verdict verdicts[LAW_COUNT]);

#endif
