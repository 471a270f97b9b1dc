#include "law/check.h"

#include <stdio.h>

// Rest reads the settled world before Continuity disturbs it.
static const law_check *const checks[] = {&energy_check,     &momentum_check,   &room_check,      &passage_check,
                                          &platform_check,   &overlap_check,    &character_check, &joints_check,
                                          &rest_check,       &continuity_check, &symmetry_check,  &isolation_check,
                                          &convergence_check};
enum { CHECK_COUNT = COUNT_OF(checks) };

void accuse(law_verdict *verdict, const char *clause, int32_t step, const char *format, ...) {
    if (verdict->clause) return;
    *verdict = (law_verdict){.tested = true, .clause = clause, .step = step};
    va_list values;
    va_start(values, format);
    vsnprintf(verdict->message, sizeof verdict->message, format, values);
    va_end(values);
}

static bool is_open(const law_check *check, law_set wanted, const law_verdict *verdicts) {
    return wanted & LAW_BIT(check->law) && !verdicts[check->law].clause;
}

static void watch_run(hearing *self, law_set wanted, law_verdict *verdicts) {
    void *states[CHECK_COUNT];
    for (size_t i = 0; i < CHECK_COUNT; i++)
        states[i] = memory_zeroed(1, checks[i]->state_size + checks[i]->state_per_body * self->scene->bodies.count);
    while (hearing_step(self))
        for (size_t i = 0; i < CHECK_COUNT; i++)
            if (checks[i]->watch && is_open(checks[i], wanted, verdicts))
                checks[i]->watch(states[i], &self->seen, &verdicts[checks[i]->law]);
    for (size_t i = 0; i < CHECK_COUNT; i++) free(states[i]);
}

exit_status judge_laws(const scenario *scene, const run_options *options, law_set wanted,
                       law_verdict verdicts[LAW_COUNT]) {
    memset(verdicts, 0, LAW_COUNT * sizeof *verdicts);
    hearing self;
    hearing_open(&self, scene, options);
    watch_run(&self, wanted, verdicts);
    for (size_t i = 0; i < CHECK_COUNT && self.status == EXIT_OK; i++)
        if (checks[i]->conclude && is_open(checks[i], wanted, verdicts))
            checks[i]->conclude(&self, &verdicts[checks[i]->law]);
    return hearing_close(&self);
}
