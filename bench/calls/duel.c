#include "duel.h"

#include "timing/statistics.h"

#include <string.h>

enum { NAME_WIDTH = 50 };

void duel_print_heading(const char *title, const char *ours, const char *theirs) {
    printf("\n%-*s %12s %12s  ratio (95%% interval)\n", NAME_WIDTH + 2, title, ours, theirs);
}

void duel_print(const duel *fought, const char *name, double goal) {
    time_ratio ratio = paired_ratio(fought->ours, fought->theirs, DUEL_ROUNDS);
    printf("  %-*s %9.4f ms %9.4f ms  %5.2f (%.2f to %.2f)", NAME_WIDTH, name,
           1e3 * median(fought->ours, DUEL_ROUNDS) / fought->turns,
           1e3 * median(fought->theirs, DUEL_ROUNDS) / fought->turns, ratio.value, ratio.low, ratio.high);
    if (goal > 0)
        printf(", goal %g: %s", goal, ratio.high <= goal ? "met" : ratio.low > goal ? "MISSED" : "too close to tell");
    putchar('\n');
    fflush(stdout);
}

void insist(bool condition, const char *claim) {
    if (!condition) exit((int)complain(EXIT_FAILED, "it should be that %s", claim));
}

void insist_ok(tp_status status) {
    if (status != TP_OK) exit((int)complain(EXIT_FAILED, "%s", tp_last_error()));
}

stage stage_open(const char *text, int size, const char *engine) {
    char *override = string_printf("size=%d", size);
    load_options loading = {.overrides = (const char *[]){override}, .override_count = 1};
    run_options options = run_options_default();
    options.engine = backend_find(engine);
    options.nameless = true;
    stage self = {0};
    insist(scenario_parse("benchmark", text, strlen(text), &loading, &self.scene) == EXIT_OK, "the scene loads");
    insist(run_open(self.scene, &options, &self.running) == EXIT_OK, "the scene opens");
    self.world = run_world(self.running);
    free(override);
    return self;
}

void stage_close(stage *self) {
    run_close(self->running);
    scenario_free(self->scene);
}

double stage_step(stage *self) {
    double before = backend_seconds(self->world);
    insist(run_step(self->running) == EXIT_OK, "the scene steps");
    return backend_seconds(self->world) - before;
}

float next_random(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (float)(*state >> 40) / (1 << 24);
}
