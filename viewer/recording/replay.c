#include "recording/replay.h"

#include "file/path.h"
#include "geometry/plane.h"
#include "plain/plain.h"
#include "text/number.h"
#include "text/spelling.h"

#define WORLD_PREFIX "world."

typedef enum override_section { AT_THE_TOP, IN_PARAMS, IN_WORLD, OVERRIDE_SECTIONS } override_section;

static override_section section_of(const scenario *setup, const char *target) {
    if (string_starts_with(target, WORLD_PREFIX)) return IN_WORLD;
    for (size_t i = 0; i < setup->params.count; i++)
        if (strcmp(setup->params.items[i].name, target) == 0) return IN_PARAMS;
    return AT_THE_TOP;
}

static char *target_of(const char *override) {
    return string_printf("%.*s", (int)strcspn(override, "="), override);
}

static bool is_set_again(const string_list *overrides, size_t place, const char *target) {
    bool found = false;
    for (size_t i = place + 1; i < overrides->count && !found; i++) {
        char *later = target_of(overrides->items[i]);
        found = string_starts_with(target, WORLD_PREFIX) ? words_match(later, target) : strcmp(later, target) == 0;
        free(later);
    }
    return found;
}

// The value of an override is YAML already, so it is written as it was given.
static void write_overrides(const viewed_run *edited, override_section part, text_buffer *out) {
    static const char *const headings[] = {"", "params:\n", "world:\n"};
    size_t written = 0;
    for (size_t i = 0; i < edited->overrides.count; i++) {
        const char *override = edited->overrides.items[i];
        char *target = target_of(override);
        if (section_of(edited->file.setup, target) == part && !is_set_again(&edited->overrides, i, target))
            text_printf(out, "%s%s%s: %s\n", written++ ? "" : headings[part], part == AT_THE_TOP ? "" : "  ",
                        target + (part == IN_WORLD ? strlen(WORLD_PREFIX) : 0),
                        override + strlen(target) + (override[strlen(target)] == '='));
        free(target);
    }
}

static json_t *point_json(tp_vec2 point) {
    return json_pack("[s, s]", format_float(point.x).chars, format_float(point.y).chars);
}

static bool goes_on(const hand_pull *before, const hand_pull *next) {
    return next->step == before->step + 1 && next->body == before->body && plane_equal(next->grip, before->grip) &&
           plane_equal(next->target, before->target);
}

// One entry for as long as the pointer stood still.
static json_t *pulls_json(const viewed_run *edited) {
    const pull_log *log = &edited->hand.pulls;
    json_t *script = json_array();
    for (size_t i = 0; i < log->count; i++) {
        const hand_pull *first = &log->items[i];
        while (i + 1 < log->count && goes_on(&log->items[i], &log->items[i + 1])) i++;
        int32_t last = log->items[i].step;
        json_t *at = last > first->step ? json_sprintf("%d..%d", first->step, last) : json_integer(last);
        json_t *body = json_from_string(edited->file.setup->bodies.items[first->body].name);
        json_array_append_new(script, json_pack("{s:o, s:o, s:{s:o, s:o}}", "at", at, "body", body, "pull", "grip",
                                                point_json(first->grip), "to", point_json(first->target)));
    }
    return script;
}

// A key that the original presses is listed even if it is now never down, since the two mappings are merged.
static json_t *keys_json(const viewed_run *edited) {
    const key_log *original = &edited->file.setup->key_presses;
    key_set listed = 0;
    for (size_t i = 0; i < original->count; i++) listed |= original->items[i].down;
    return edited->keys_from ? key_log_json(&edited->hand.keys, listed) : json_object();
}

static void write_and_free(json_t *plain, text_buffer *out) {
    plain_write(plain, out);
    json_decref(plain);
}

void replay_write(const viewed_run *edited, text_buffer *out) {
    char *original = path_from_here(edited->path);
    text_append(out, "# Replays what was done by hand in `topple view`.\n");
    json_t *head = json_pack("{s:o}", "include", json_from_string(original));
    if (viewed_run_length(edited) > edited->file.setup->steps)
        json_object_set_new(head, "steps", json_integer(viewed_run_length(edited)));
    write_and_free(head, out);
    for (override_section part = 0; part < OVERRIDE_SECTIONS; part++) write_overrides(edited, part, out);
    write_and_free(json_pack("{s:o, s:o}", "keys", keys_json(edited), "script", pulls_json(edited)), out);
    free(original);
}
