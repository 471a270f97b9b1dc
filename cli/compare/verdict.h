// All that checking one scenario found. It outlives the scenario.
#ifndef TOPPLE_COMPARE_VERDICT_H
#define TOPPLE_COMPARE_VERDICT_H

#include "base/arena.h"
#include "compare/difference.h"
#include "compare/edits.h"
#include "picture/image.h"
#include "run/run.h"

// From the gravest down. A verdict takes the gravest kind that applies.
typedef enum verdict_kind {
    VERDICT_ERROR,
    VERDICT_BROKE_EXPECT,
    VERDICT_NOT_DETERMINISTIC,
    VERDICT_CHANGED, // these three left the golden's tolerance
    VERDICT_CAUSE_UNKNOWN,
    VERDICT_ROUNDING,
    VERDICT_IMAGE_DIFFERS,
    VERDICT_HASH_DIFFERS,
    VERDICT_NO_GOLDEN,
    VERDICT_SKIPPED,
    VERDICT_PASSED,
    VERDICT_KINDS
} verdict_kind;

const char *verdict_word(verdict_kind kind);  // for scripts: "broke_expect"
const char *verdict_title(verdict_kind kind); // for people: "broke expect"

enum { PICTURE_EXPECTED, PICTURE_ACTUAL, PICTURE_DIFFERENCE, PICTURE_ROLES };
extern const char *const picture_role_words[PICTURE_ROLES];

typedef enum picture_moment { MOMENT_GOLDEN_IMAGE, MOMENT_FIRST, MOMENT_FURTHEST } picture_moment;

typedef struct picture_set {
    int32_t step;
    picture_moment moment;
    text_buffer png[PICTURE_ROLES];
    char *paths[PICTURE_ROLES]; // once they are saved
} picture_set;

// One sample of a run that diverged.
typedef struct plot_point {
    int32_t step;
    double error;                 // the worst since the point before, in tolerances
    body_motion expected, actual; // of the body that diverged first; NaN while it does not exist
} plot_point;

// Start from verdict_begin.
typedef struct verdict {
    verdict_kind kind;
    exit_status status;
    char *headline;          // of the gravest finding; NULL if there is none
    text_buffer explanation; // lines, of every finding
    const char *label, *engine;

    bool ran; // to its end
    int32_t steps;
    size_t bodies;
    uint64_t hash;
    double engine_seconds, seconds;
    size_t expectations_met;
    ARRAY(run_failure) failures;
    arena failure_text; // also holds old.horizon_body

    char *golden;                           // the trace's path, or NULL
    bool compared;                          // with the golden; otherwise only `new` is set of what follows
    bool source_changed, settings_changed;  // of the scenario file, and of its `golden`
    int32_t old_simulation, new_simulation; // versions; 0 when unknown
    bool outdated;   // the golden is of an earlier format or simulation version, or of another text
    edit_list edits; // sought only if the run differs
    trace_difference difference;
    trace_summary old, new;
    ARRAY(picture_set) pictures;
    ARRAY(plot_point) plot;
} verdict;

typedef ARRAY(verdict) verdict_list;

// The strings stay the caller's.
verdict verdict_begin(const char *label, const char *engine);

// Records a finding, which sets the kind and the headline if it is the gravest yet.
void verdict_find(verdict *result, verdict_kind kind, const char *format, ...) PRINTF_LIKE(3, 4);

// Records that the check itself could not be done. `problem` may have many lines.
void verdict_error(verdict *result, exit_status status, const char *problem);

// Encodes the images, and leaves them to the caller.
void verdict_add_pictures(verdict *result, int32_t step, picture_moment moment, const image pictures[PICTURE_ROLES]);

static inline bool verdict_failed(const verdict *result) {
    return result->kind < VERDICT_SKIPPED;
}

static inline double verdict_ms_per_step(const verdict *result) {
    return result->steps ? 1000 * result->engine_seconds / result->steps : 0;
}

size_t verdicts_count(const verdict_list *results, verdict_kind kind);
size_t verdicts_count_failed(const verdict_list *results);

void verdict_free(verdict *result);

#endif
