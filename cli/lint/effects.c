#include "lint/checks.h"

#include "scenario/expect.h"
#include "scenario/measure.h"
#include "scenario/script.h"

// A loop may run past the end, so an entry is late only if its first copy is.
static void check_timing(const scenario *scene, const node *entry, const char *word_given, int32_t first,
                         const node **previous, problem_list *warnings) {
    if (entry != *previous && first > scene->steps && node_get(entry, word_given))
        problem_warn(warnings, node_get(entry, word_given), "never_runs",
                     "step %d never comes, since the scenario has %d", first, scene->steps);
    *previous = entry;
}

static void check_timings(const scenario *scene, problem_list *warnings) {
    const node *previous = NULL;
    for (size_t i = 0; i < scene->bodies.count; i++)
        check_timing(scene, scene->bodies.items[i].entry, "from", scene->bodies.items[i].life.from, &previous,
                     warnings);
    for (size_t i = 0; i < scene->joints.count; i++)
        check_timing(scene, scene->joints.items[i].entry, "from", scene->joints.items[i].life.from, &previous,
                     warnings);
    for (size_t i = 0; i < scene->script.count; i++)
        check_timing(scene, scene->script.items[i].source.mapping, "at", scene->script.items[i].when.first, &previous,
                     warnings);
    for (size_t i = 0; i < scene->measures.count; i++) {
        const measure_entry *entry = scene->measures.items[i].entry;
        check_timing(scene, scene->probes.items[entry->probe].source.mapping, "at", entry->when.first, &previous,
                     warnings);
    }
}

// What a body may be at some step.
enum { MAY_BE_DYNAMIC = 1, MAY_TURN = 2 };

// A scenario may well test that nothing happens to a body, and where that is a mistake the expectation fails.
static void excuse_tested_bodies(const scenario *scene, uint8_t *freedoms) {
    index_list previous = {0};
    for (size_t i = 0; i < scene->expect.count; i++) {
        const probe *source = &scene->probes.items[scene->expect.items[i].probe];
        if (source->subject != PROBE_BODY || source->subjects.items == previous.items) continue;
        previous = source->subjects;
        for (uint32_t k = 0; k < previous.count && previous.items[k] < EVENT_A; k++)
            freedoms[previous.items[k]] = MAY_BE_DYNAMIC | MAY_TURN;
    }
}

static uint8_t *find_freedoms(const scenario *scene) {
    uint8_t *freedoms = memory_zeroed(scene->bodies.count + 1, 1), of_all = 0;
    for (size_t i = 0; i < scene->script.count; i++) {
        const script_entry *entry = &scene->script.items[i];
        uint8_t gained = (node_get(entry->set, "type") ? MAY_BE_DYNAMIC : 0) |
                         (node_get(entry->set, "fixed_rotation") ? MAY_TURN : 0);
        for (uint32_t k = 0; gained && k < entry->subjects.count; k++)
            *(entry->subjects.items[k] >= EVENT_A ? &of_all : &freedoms[entry->subjects.items[k]]) |= gained;
    }
    for (size_t i = 0; i < scene->bodies.count; i++) {
        const tp_body_def *def = &scene->bodies.items[i].def;
        freedoms[i] |= of_all | (def->type == TP_DYNAMIC ? MAY_BE_DYNAMIC : 0) |
                       (def->type == TP_DYNAMIC && def->fixed_rotation ? 0 : MAY_TURN);
    }
    excuse_tested_bodies(scene, freedoms);
    return freedoms;
}

// Warns if every one of the bodies lacks a freedom that the key needs.
static void check_key(const scenario *scene, const node *mapping, const char *word_given, index_list bodies,
                      const uint8_t *freedoms, uint8_t needed, problem_list *warnings) {
    const node *value = node_get(mapping, word_given);
    if (!value || !bodies.count || strcmp(value->kind == NODE_SCALAR ? value->text : "", "0") == 0) return;
    for (uint32_t i = 0; i < bodies.count; i++)
        if (bodies.items[i] >= EVENT_A || (freedoms[bodies.items[i]] & needed) == needed) return;
    problem_warn(warnings, value, "no_effect", "'%s' does nothing to '%s', which %s", word_given,
                 scene->bodies.items[*bodies.items].name,
                 needed & MAY_BE_DYNAMIC & ~freedoms[*bodies.items] ? "is not dynamic" : "has 'fixed_rotation'");
}

static void check_actions(const scenario *scene, const script_entry *entry, const uint8_t *freedoms,
                          problem_list *warnings) {
    static const struct {
        const char *word;
        uint8_t needed;
    } actions[] = {{"impulse", MAY_BE_DYNAMIC},
                   {"force", MAY_BE_DYNAMIC},
                   {"angular_impulse", MAY_BE_DYNAMIC | MAY_TURN},
                   {"torque", MAY_BE_DYNAMIC | MAY_TURN}};
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        check_key(scene, entry->source.mapping, actions[i].word, entry->subjects, freedoms, actions[i].needed,
                  warnings);
    check_key(scene, entry->set, "spin", entry->subjects, freedoms, MAY_TURN, warnings);
}

static void check_body(const scenario *scene, body_index body, const uint8_t *freedoms, problem_list *warnings) {
    const node *entry = scene->bodies.items[body].entry;
    const tp_body_def *def = &scene->bodies.items[body].def;
    if (!scene->bodies.items[body].shape_count && gives_any_key(entry, &shape_type))
        problem_warn(warnings, entry, "no_effect",
                     "this body has a shape's properties and no shape; give it a key such as 'box'");
    if (def->asleep && !def->can_sleep)
        problem_warn(warnings, node_place(entry, "asleep"), "no_effect",
                     "a body with 'can_sleep: false' does not stay asleep");
    check_key(scene, entry, "mass", (index_list){&body, 1}, freedoms, MAY_BE_DYNAMIC, warnings);
    check_key(scene, entry, "center_of_mass", (index_list){&body, 1}, freedoms, MAY_BE_DYNAMIC, warnings);
    check_key(scene, entry, "inertia", (index_list){&body, 1}, freedoms, MAY_BE_DYNAMIC | MAY_TURN, warnings);
}

void check_effects(const scenario *scene, problem_list *warnings) {
    check_timings(scene, warnings);
    uint8_t *freedoms = find_freedoms(scene);
    for (body_index i = 0; i < scene->bodies.count; i++) check_body(scene, i, freedoms, warnings);
    for (size_t i = 0; i < scene->script.count; i++)
        if (scene->script.items[i].subject == SCRIPT_BODY)
            check_actions(scene, &scene->script.items[i], freedoms, warnings);
    free(freedoms);
}
