#include "timing/advice.h"

#include "text/text.h"
#include "timing/fields.h"
#include "timing/profile.h"

// The share of the step, or of the awake bodies, below which a cost is not worth a change of behaviour.
static const double NOTABLE = 0.15;

// Above this many milliseconds a step is long enough to pay for waking other threads.
static const double WORTH_THREADS_MS = 0.5;

typedef struct advisor {
    const json_t *report;
    const advice_facts *facts;
    json_t *list;
} advisor;

PRINTF_LIKE(3, 4) static void add(const advisor *self, const char *setting, const char *format, ...) {
    text_buffer text = {0};
    va_list values;
    va_start(values, format);
    text_vprintf(&text, format, values);
    va_end(values);
    json_array_append_new(self->list,
                          json_pack("{s:s, s:o}", "setting", setting, "text", json_from_string(text.chars)));
    text_free(&text);
}

static double share_of(const advisor *self, const char *phase) {
    return number_at(profile_entry(self->report, "phases", phase), "share");
}

static double mean_of(const advisor *self, const char *counter) {
    return number_at(profile_entry(self->report, "counters", counter), "mean");
}

static void about_fallen(const advisor *self) {
    const json_t *most = json_array_get(json_object_get(self->report, "fallen"), 0);
    if (most)
        add(self, "until", "what has fallen is still simulated; destroy %s in time, or close the level",
            text_at(most, "group"));
}

static void about_sleep(const advisor *self) {
    const advice_facts *facts = self->facts;
    size_t count = facts->settings.sleep ? facts->sleepless : facts->resting;
    if ((double)count <= NOTABLE * (double)facts->awake) return;
    if (facts->settings.sleep)
        add(self, "can_sleep", "a body that may not sleep keeps its island awake: %zu of %zu awake bodies are at rest",
            count, facts->awake);
    else
        add(self, "world.sleep", "it is off, and %zu of %zu bodies are at rest, which would cost nothing asleep", count,
            facts->awake);
}

static void about_sensors(const advisor *self) {
    double share = number_at(json_object_get(self->report, "sensors"), "share");
    if (share > NOTABLE)
        add(self, "mask", "sensors take up to %.0f%% of the step; mask them to the layers that they must see",
            100 * share);
}

static void about_sweeps(const advisor *self) {
    double share = share_of(self, "continuous");
    if (share <= NOTABLE || !self->facts->settings.continuous) return;
    if (self->facts->has_bullets)
        add(self, "bullet", "sweeps take %.0f%% of the step; without it impacts with what moves are timed less exactly",
            100 * share);
    else
        add(self, "world.continuous", "sweeps take %.0f%% of the step; without them fast bodies can pass thin walls",
            100 * share);
}

static void about_pairs(const advisor *self) {
    double share = share_of(self, "pairs") + share_of(self, "contacts"), pairs = mean_of(self, "pairs");
    double idle = pairs - mean_of(self, "contacts") - mean_of(self, "sensor_tests");
    if (share > 2 * NOTABLE && idle > pairs / 2)
        add(self, "collide",
            "pairs take %.0f%% of the step, and %.0f%% of them do not touch; list the layers that must meet",
            100 * share, 100 * idle / pairs);
}

static void about_solving(const advisor *self) {
    const tp_settings *settings = &self->facts->settings;
    tp_settings usual = tp_settings_default(settings->units_per_meter);
    const struct {
        const char *setting;
        int32_t value, least;
    } passes[] = {{"world.iterations", settings->iterations, usual.iterations},
                  {"world.relax_iterations", settings->relax_iterations, usual.relax_iterations},
                  {"world.substeps", settings->substeps, 1}};
    double share = share_of(self, "solve");
    for (size_t i = 0; i < COUNT_OF(passes) && share > 2 * NOTABLE; i++)
        if (passes[i].value > passes[i].least)
            add(self, passes[i].setting, "the solve takes %.0f%% of the step; fewer than %d is quicker and less exact",
                100 * share, passes[i].value);
}

static void about_threads(const advisor *self) {
    const json_t *serial = json_object_get(self->report, "serial_share");
    double parallel = json_is_number(serial) ? 1 - json_number_value(serial) : 0;
    if (self->facts->threads == 1 && parallel > 0.5 && number_at(self->report, "ms_per_step") > WORTH_THREADS_MS)
        add(self, "--threads", "%.0f%% of the step can be split between threads, with the same results",
            100 * parallel);
}

json_t *advise(const json_t *report, const advice_facts *facts) {
    // Those that cost no accuracy come first.
    static void (*const rules[])(const advisor *self) = {about_fallen, about_sleep,  about_threads, about_sensors,
                                                         about_pairs,  about_sweeps, about_solving};
    advisor self = {report, facts, json_array()};
    for (size_t i = 0; i < COUNT_OF(rules); i++) rules[i](&self);
    return self.list;
}
