#include "timing/race.h"

#include "timing/statistics.h"
#include "timing/yardstick.h"

#include <math.h>

// A slice should last long enough for the quickest contestant's cold cache not to matter, and be short enough for the
// machine's load not to change while the slowest runs it.
static const double QUICKEST_SLICE_SECONDS = 0.02, SLOWEST_SLICE_SECONDS = 0.2;
enum { FEWEST_SLICES = 16 };

static int32_t next_slice(int32_t slice, double quickest, double slowest, int32_t steps) {
    double growth = fmin(fmin(QUICKEST_SLICE_SECONDS / quickest, SLOWEST_SLICE_SECONDS / slowest), 4);
    return (int32_t)fmax(1, fmin(round(slice * growth), (double)steps / FEWEST_SLICES));
}

// Processes with one thread share a processor, since one may be slower than another.
static exit_status open_trial(const race *self, contestant *one, int processor) {
    if (!one->program) return trial_open(self->scene, &one->options, &one->running);
    remote_setup setup = {one->program, self->scene->path, self->overrides, &one->options,
                          one->options.threads > 1 ? -1 : processor};
    return trial_open_remote(&setup, &one->running);
}

// The order rotates by one each round, so that no contestant always runs first.
static contestant *in_turn(const race *self, size_t round, size_t place) {
    return &self->contestants.items[(round + place) % self->contestants.count];
}

static exit_status run_slices(race *self) {
    int32_t steps = self->contestants.items[0].options.steps, slice = 1;
    if (steps == SCENARIO_STEPS) steps = self->scene->steps;
    size_t repeat = self->yardstick.count;
    ARRAY(double) yardstick = {0};
    exit_status status = EXIT_OK;
    for (int32_t at = 0; at < steps && status == EXIT_OK;) {
        at = slice < steps - at ? at + slice : steps;
        double quickest = INFINITY, slowest = 0, seconds = 0;
        for (size_t i = 0; i < self->contestants.count && status == EXIT_OK; i++) {
            trial *running = in_turn(self, repeat + yardstick.count, i)->running;
            status = running->advance(running, at, &seconds);
            quickest = fmin(quickest, seconds);
            slowest = fmax(slowest, seconds);
        }
        ARRAY_PUSH(&yardstick, yardstick_seconds());
        slice = next_slice(slice, quickest, slowest, steps);
        progress_draw(self->progress, self->label,
                      fmin(1, ((double)repeat + (double)at / steps) / (double)self->planned_repeats));
    }
    ARRAY_PUSH(&self->yardstick, median(yardstick.items, yardstick.count));
    ARRAY_FREE(&yardstick);
    return status;
}

static exit_status finish_trial(contestant *one) {
    ARRAY_PUSH(&one->trials, (trial_record){0});
    exit_status status = one->running->finish(one->running, &ARRAY_LAST(&one->trials));
    trial_record_split(&ARRAY_LAST(&one->trials));
    return status;
}

exit_status race_repeat(race *self) {
    exit_status status = EXIT_OK;
    int processor = current_processor();
    for (size_t i = 0; i < self->contestants.count && status == EXIT_OK; i++)
        status = open_trial(self, in_turn(self, self->yardstick.count, i), processor);
    if (status == EXIT_OK) status = run_slices(self);
    for (size_t i = 0; i < self->contestants.count; i++) {
        contestant *one = &self->contestants.items[i];
        if (status == EXIT_OK) status = finish_trial(one);
        if (one->running) one->running->close(one->running);
        one->running = NULL;
    }
    return status;
}

void race_free(race *self) {
    for (size_t i = 0; i < self->contestants.count; i++) {
        contestant *one = &self->contestants.items[i];
        for (size_t repeat = 0; repeat < one->trials.count; repeat++) trial_record_free(&one->trials.items[repeat]);
        ARRAY_FREE(&one->trials);
    }
    ARRAY_FREE(&self->contestants);
    ARRAY_FREE(&self->yardstick);
}
