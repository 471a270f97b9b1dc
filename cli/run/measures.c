// Takes the scenario's measures.
#include "run/state.h"

#include "scenario/measure.h"

#include <math.h>

typedef struct measuring {
    sampler from; // first, so that a pointer to it is a pointer to the whole
    const measure_entry *entry;
    measure_state *state;
} measuring;

void plan_measures(run *self) {
    plan_entries(self, SECTION_MEASURE);
    for (size_t i = 0; i < self->scene->measures.count; i++) ARRAY_PUSH(&self->progress.measures, (measure_state){0});
}

static void include_value(statistics_so_far *so_far, double value) {
    so_far->least = so_far->count > 0 ? fmin(so_far->least, value) : value;
    so_far->most = so_far->count > 0 ? fmax(so_far->most, value) : value;
    so_far->sum += value;
    so_far->count++;
}

static void take_sample(sampler *from, const sample *found) {
    const measuring *taking = (measuring *)from;
    measure_state *state = taking->state;
    bool is_query = from->probe->subject == PROBE_RAY || from->probe->subject == PROBE_CAST;
    if (!(found->available & from->probe->quantities) || (is_query && found->subject == NO_BODY)) return;
    if (state->latest_step != from->owner->progress.step) state->latest = (statistics_so_far){0};
    state->latest_step = from->owner->progress.step;
    include_value(&state->latest, found->values[taking->entry->of]);
    include_value(&state->all, found->values[taking->entry->of]);
}

exit_status take_measures(run *self) {
    exit_status status = find_firings(self, SECTION_MEASURE, self->progress.step, &self->firings);
    for (size_t i = 0; i < self->firings.count && status == EXIT_OK; i++) {
        firing shot = self->firings.items[i];
        const measure_entry *entry = self->scene->measures.items[shot.entry].entry;
        measuring taking = {
            {self, entry->probe, shot.sides, take_sample}, entry, &self->progress.measures.items[shot.entry]};
        status = sample_probe(&taking.from);
    }
    return status;
}

// One NaN among the values makes the result NaN. The last of several subjects is their mean.
static double reduce(const statistics_so_far *so_far, reduction over) {
    if (so_far->count == 0 || isnan(so_far->sum)) return NAN;
    return over == REDUCE_MIN ? so_far->least : over == REDUCE_MAX ? so_far->most : so_far->sum / so_far->count;
}

static bool is_total(const run *self, const measure_entry *entry) {
    return entry->of == Q_COUNT && entry->over == REDUCE_LAST &&
           probe_has_total(&self->scene->probes.items[entry->probe]);
}

double run_measure(const run *self, size_t measure) {
    if (measure >= self->progress.measures.count) return NAN;
    const measure_entry *entry = self->scene->measures.items[measure].entry;
    const measure_state *state = &self->progress.measures.items[measure];
    if (is_total(self, entry)) return self->progress.step < entry->when.first ? (double)NAN : state->all.sum;
    return reduce(entry->over == REDUCE_LAST ? &state->latest : &state->all, entry->over);
}

double run_measure_now(const run *self, size_t measure) {
    if (measure >= self->progress.measures.count) return NAN;
    const measure_entry *entry = self->scene->measures.items[measure].entry;
    const measure_state *state = &self->progress.measures.items[measure];
    if (!schedule_includes(&entry->when, self->progress.step)) return NAN;
    if (is_total(self, entry)) return state->all.sum;
    return state->latest_step == self->progress.step ? reduce(&state->latest, entry->over) : (double)NAN;
}

json_t *run_measures_json(const run *self) {
    json_t *object = json_object();
    for (size_t i = 0; i < self->scene->measures.count; i++) {
        double value = run_measure(self, i);
        json_object_set_new(object, self->scene->measures.items[i].name,
                            isfinite(value) ? json_from_number(value) : json_null());
    }
    return object;
}
