// This folder owns scenario files: reading them, and the model that they become.
//
// A loaded scenario has its loops, groups and names resolved, and never changes, so runs on any threads may share it.
// Bodies and joints are numbered by their place in its arrays, here and in the back end.
#ifndef TOPPLE_SCENARIO_SCENARIO_H
#define TOPPLE_SCENARIO_SCENARIO_H

#include "backend/backend.h"
#include "scenario/key_log.h"
#include "text/text.h"

enum { SCENARIO_FORMAT = 1, MOST_STEPS = 100000000, MOST_LAYERS = 64, LARGEST_IMAGE_SIDE = 8192 };
#define NO_COLOR_GIVEN UINT32_MAX
#define FOREVER INT32_MAX

// Created just before step `from`, which is 0 for what is there at the start, and destroyed just before step `until`.
typedef struct lifetime {
    int32_t from, until;
} lifetime;

typedef struct scenario_body {
    const char *name; // "crate.2.5", or "#7" if it was given none
    tp_body_def def;  // in the world's frame
    // Each has an `inline_geometry`. Neighbouring bodies with equal shapes or geometries share the pointer.
    const tp_shape_def *shapes;
    uint32_t shape_count;
    uint32_t color; // 0xRRGGBB, or NO_COLOR_GIVEN
    lifetime life;
    bool can_move;            // it is not static, or the script changes its type or pose
    bool is_copy;             // a `for`, its own or a group's, made it
    bool awaits_spawn;        // the script creates it, at some step of its `life`
    const struct node *entry; // that declares it; NULL in a saved world
} scenario_body;

typedef struct scenario_joint {
    const char *name;
    tp_joint_def def;
    body_index a, b;          // `a` is NO_BODY for the world
    lifetime life;            // within those of its bodies
    bool anchored_at_b;       // `def.anchor` is wherever b is when the joint is created
    const struct node *entry; // that declares it; NULL in a saved world
} scenario_joint;

// Numbers of bodies, joints or steps, rising, each once.
typedef struct index_list {
    const uint32_t *items;
    uint32_t count;
} index_list;

bool index_list_has(index_list list, uint32_t index);

// Sorts them and drops repeats. Returns how many are left.
uint32_t sort_indices(uint32_t *indices, size_t count);

typedef struct golden_settings {
    bool enabled;      // false for `golden: false`
    int32_t every;     // the sample interval, in steps
    index_list bodies; // all that can move, unless the file names some
    index_list images; // steps; the file's last, unless it names some
    struct golden_tolerance {
        float position, angle, velocity;
    } tolerance;
} golden_settings;

typedef struct view_settings {
    bool has_center;
    tp_vec2 center;
    float height;      // of the world that is shown; 0 fits the whole scene
    body_index follow; // or NO_BODY
    bool y_down;
    int32_t size[2]; // in pixels; 0 when the file does not say
} view_settings;

typedef struct world_settings {
    tp_settings settings;
    double dt;
} world_settings;

typedef struct scenario_param {
    const char *name;
    double value;
} scenario_param;

typedef struct scenario_measure {
    const char *name;
    const char *unit;                  // "m/s"; empty for a count or a flag
    const struct measure_entry *entry; // see measure.h
} scenario_measure;

typedef struct scenario {
    const char *path;
    const char *description;   // may be empty
    ARRAY(const char *) files; // the file and all that it includes
    ARRAY(const char *) tags;
    ARRAY(scenario_param) params;
    uint64_t source_hash; // of what the file and its includes say: encoding, line ends and comments do not change it
    int32_t steps;
    world_settings world;
    ARRAY(const char *) layers;
    const uint64_t *layer_matrix; // MOST_LAYERS rows, or NULL when every pair collides
    ARRAY(scenario_body) bodies;
    ARRAY(scenario_joint) joints;
    ARRAY(struct script_entry) script; // see script.h
    ARRAY(struct expectation) expect;  // see expect.h
    ARRAY(struct expected_law) laws;   // the rest of `expect`; see law.h
    ARRAY(scenario_measure) measures;
    ARRAY(struct probe) probes; // what expectations, measures and conditions read; see probe.h
    key_set keys_read;          // by conditions
    key_log key_presses;        // from `keys`
    golden_settings golden;
    view_settings view;
    capability_set needs;    // of an engine that is to run it
    text_buffer save;        // the file's bytes, if it is a game's save or recording rather than a scenario
    tp_recording *recording; // opened from those bytes, or NULL
    struct scenario_source *source;
} scenario;

typedef struct load_options {
    const char *const *overrides; // each as for --set: "rows=20", "world.substeps=8"
    size_t override_count;
    const char *const *measures; // more entries of `measure`, with or without braces: "body: stone, of: x, over: max"
    size_t measure_count;
    bool header_only;      // stop after the description, tags, params, steps and world
    bool refuse_includes;  // so that nothing but the bytes given is read
    int most_expansions;   // a lower limit on loop iterations and on points; 0 for the usual one
    text_buffer *messages; // takes the problems, which otherwise go to standard error
} load_options;

// Reads a scenario, a saved world or a recording; "-" is standard input. `options` may be NULL. On failure `*out` is
// NULL, and every problem has been reported.
exit_status scenario_load(const char *path, const load_options *options, scenario **out);

// The same for bytes in memory. `path` names them in messages, and includes are found relative to it.
exit_status scenario_parse(const char *path, const void *bytes, size_t size, const load_options *options,
                           scenario **out);

void scenario_free(scenario *scene); // does nothing to NULL

// For a call that an engine refused.
static inline exit_status exit_status_of(tp_status refusal) {
    return refusal == TP_OK ? EXIT_OK : refusal == TP_ERROR_MEMORY ? EXIT_MACHINE : EXIT_INVALID;
}

// By the full name, as it is printed. NO_BODY if there is none.
body_index scenario_find_body(const scenario *scene, const char *name);

// Whether what it does at a step depends on more than the world and the step: it has `when`, spawning or characters.
bool scenario_reacts(const scenario *scene);

// In any letter case.
bool scenario_has_tag(const scenario *scene, const char *tag);

#endif
