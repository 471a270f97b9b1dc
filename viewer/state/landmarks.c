#include "state/landmarks.h"

static int32_t nearer(int32_t best, int32_t step, int32_t from, int direction) {
    bool is_ahead = (step - from) * direction > 0;
    return is_ahead && (best == NO_STEP || (best - step) * direction > 0) ? step : best;
}

static int32_t next_failure(const lookahead *known, int32_t from, int direction) {
    int32_t best = NO_STEP;
    for (size_t i = 0; i < known->outcome.failed; i++)
        best = nearer(best, known->outcome.failures[i].step, from, direction);
    return best;
}

int32_t landmark_next(const lookahead *known, int32_t from, int direction) {
    int32_t best = next_failure(known, from, direction);
    for (size_t i = 0; i < known->summary.columns.count; i++) {
        const mark *marks = known->summary.columns.items[i].marks;
        for (int kind = 0; kind < MARK_KINDS; kind++) {
            bool is_news = marks[kind].count && !(kind == MARK_SCRIPT && overview_script_goes_on(&known->summary, i));
            if (is_news) best = nearer(best, marks[kind].step, from, direction);
        }
    }
    return best;
}

int32_t landmark_next_failure(const lookahead *known, int32_t from) {
    int32_t step = next_failure(known, from, 1);
    return step != NO_STEP ? step : next_failure(known, -1, 1);
}
