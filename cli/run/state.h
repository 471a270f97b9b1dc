// What a run is made of, and the parts of a step. For this folder alone.
#ifndef TOPPLE_RUN_STATE_H
#define TOPPLE_RUN_STATE_H

#include "run/agenda.h"
#include "run/events.h"
#include "run/sample.h"
#include "scenario/expect.h"

// What the run knows of a body or a joint, and the engine does not.
typedef struct body_status {
    uint32_t color, shape_revision;
    uint32_t character; // one more than its place in run_progress.characters, or 0
    bool is_steered;    // a `walk` or a `jump` names it
    bool was_created, blew_up;
} body_status;

typedef struct joint_status {
    bool destroyed; // by the script
} joint_status;

// A kinematic body that the script steers with `walk` and `jump`. Speeds are across and along the world's `up`.
typedef struct character {
    body_index body;
    float walk; // for the next step alone
    float skid; // what is left of the blows that it has taken
    double rise;
} character;

// Numbers in rising order, once it has been tidied.
typedef struct live_list {
    ARRAY(uint32_t) numbers;
    bool is_stale;
} live_list;

typedef struct condition_state {
    double event_count; // since the run began
    bool has_fired;     // its entry has, if it is that entry's first condition
} condition_state;

// One time that an entry applies in a step.
typedef struct firing {
    uint32_t entry;
    event_sides sides;
} firing;
typedef ARRAY(firing) firing_list;

// How an expectation has fared so far.
typedef struct tally {
    uint64_t tests, failures;
    finding first_failure; // with `ever`, the nearest miss
    double total;          // of a `count` that adds up
    size_t first_extreme;  // with `over`, it has one in run_progress.extremes for each of its quantities
    bool was_due, has_held;
} tally;

typedef struct statistics_so_far {
    double count, sum, least, most;
} statistics_so_far;

typedef struct measure_state {
    statistics_so_far all, latest; // of every value, and of those at `latest_step`
    int32_t latest_step;
} measure_state;

// All of a run that changes, apart from the world, so it is what a snapshot copies.
typedef struct run_progress {
    int32_t step;
    double dt;
    int32_t dt_since; // the step after which dt took its value
    double time_then;
    const node *script_place;
    ARRAY(body_status) bodies;
    ARRAY(joint_status) joints;
    live_list live_bodies, live_joints;
    ARRAY(character) characters;
    ARRAY(condition_state) conditions; // by probe
    firing_list next_script;           // chosen after a step, while its events are at hand
    ARRAY(uint32_t) spawned;           // by script entry: how many of its subjects are used up
    ARRAY(tally) tallies;
    ARRAY(finding) extremes;
    ARRAY(measure_state) measures;
    struct {
        uint32_t count;
        body_index first;
        int32_t step; // of the first
    } blow_ups;
    int32_t first_difference; // the first step that did not do what a recording says, or 0
} run_progress;

// clang-format off
#define PROGRESS_ARRAYS(X) \
    X(bodies) X(joints) X(live_bodies.numbers) X(live_joints.numbers) X(characters) X(conditions) X(next_script) \
    X(spawned) X(tallies) X(extremes) X(measures)
// clang-format on

struct run {
    const scenario *scene;
    run_options options;
    backend_world *world;
    int32_t first_step, last_step; // the first is 0 unless it resumed
    double deadline;
    run_progress progress;
    agenda body_changes, joint_changes, entries[SECTION_COUNT];
    event_index events;
    evaluation now, script_now; // apart, so that expectations never change what the script's random() gives
    ARRAY(uint32_t) due, subjects;
    firing_list firings;
    bool has_verdicts, checks_hashes;
    law_verdict verdicts[LAW_COUNT];
    ARRAY(run_failure) failures;
    string_list failure_texts;
    text_buffer place;
};

// An empty world, as the run's options ask.
exit_status open_world(const run *self, backend_world **out);

// Reports a call that the engine refused while doing what the format describes. EXIT_OK for TP_OK.
exit_status check_engine(const run *self, tp_status status, const char *format, ...) PRINTF_LIKE(3, 4);

// Reports why an entry could not be read at this step.
exit_status report_evaluation(evaluation *now);

// Builds the scene as it is at step 0, in an empty world.
exit_status build_world(run *self);

// Reads all that is due after a step, and chooses what the script does before the next.
exit_status observe_step(run *self);

// lifetimes.c
void plan_lifetimes(run *self);
exit_status apply_lifetimes(run *self, int32_t step);
exit_status create_body(run *self, body_index index);
void destroy_body(run *self, body_index body);
void destroy_joint(run *self, joint_index joint); // which need not exist
bool joint_has_broken(const run *self, joint_index joint);
void tidy_live_lists(run *self);
void list_loaded_world(run *self); // starts the live lists again, from a world that was loaded
// Adds what a recording has created from these numbers on, and drops what it has destroyed.
void list_new_in_world(run *self, body_index first_body, joint_index first_joint);

// The subjects worth a visit, with the event's sides filled in. It may leave out any that neither exist nor have
// broken, if `live_only`. They last until the next call.
index_list subjects_to_visit(run *self, index_list named, bool of_joints, event_sides sides, bool live_only);

// blow_up.c
void note_blow_ups(run *self);                       // those that the engine reports for the last step
void note_if_not_finite(run *self, body_index body); // for an engine that reports none

// conditions.c. An entry that only an event can set off costs nothing in the steps without one.
void plan_entries(run *self, entry_section part);
exit_status find_firings(run *self, entry_section part, int32_t step, firing_list *out);
void count_events(run *self);

// script.c
void plan_script(run *self);
exit_status apply_script(run *self);
exit_status recall_script(run *self); // gives a resumed run what the script had changed outside the world

// pull.c
tp_status pull_body(run *self, body_index held, tp_vec2 own_grip, tp_vec2 target);
exit_status apply_hand(run *self, int32_t step);

// character.c
character *character_of(run *self, body_index body); // makes it one if it was not
exit_status move_characters(run *self);

// expect.c and measures.c
void plan_expectations(run *self);
exit_status test_expectations(run *self);
void plan_measures(run *self);
exit_status take_measures(run *self);

// replay.c
exit_status start_replay(run *self);
exit_status replay_step(run *self, int32_t step);

// rewind.c
exit_status resume_from(run *self, const char *path);
void progress_free(run_progress *progress);

#endif
