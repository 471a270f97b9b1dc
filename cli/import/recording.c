// A recording: its world, as a save is imported, and then the game's calls as a script.
#include "backend/replay.h"
#include "import/actions.h"
#include "keys/types.h"
#include "scenario/recorded_game.h"
#include "scenario/saved_world.h"

#include <string.h>

typedef struct transcript {
    tracker scene;
    bool has_begun;
    replay_call call;
    ARRAY(replay_call) batches;   // that wait for the step
    ARRAY(argument_run) commands; // of those, by place
} transcript;

// What a script has no key for, and leaves no trace in the keys of a body.
static const struct lost_call {
    const char *name;
    tp_command_kind kind;
} lost_calls[] = {{"tp_world_set_layer_matrix"},
                  {"tp_body_wake_around", TP_COMMAND_WAKE_AROUND},
                  {"tp_body_sleep_island", TP_COMMAND_SLEEP_ISLAND},
                  {"tp_body_clear_forces", TP_COMMAND_CLEAR_FORCES}};

static bool is_lost(transcript *self, const char *name, tp_command_kind kind) {
    for (size_t i = 0; i < COUNT_OF(lost_calls); i++) {
        if (name ? strcmp(name, lost_calls[i].name) != 0 : kind != lost_calls[i].kind) continue;
        import_leave_out(self->scene.out, "calls that a script has no key for", "%s", lost_calls[i].name);
        return true;
    }
    return false;
}

static void make_call(transcript *self) {
    if (backend_replay_call(self->scene.world, NULL) != TP_OK) import_refuse(self->scene.out, "%s", backend_error());
}

// All that comes before the first action or step is the scenario's start.
static void catch_up(transcript *self) {
    if (!self->has_begun) tracker_begin(&self->scene);
    self->has_begun = true;
    if (self->scene.out->status == EXIT_OK) tracker_update(&self->scene);
}

static void touch_all_named(transcript *self, argument_run given) {
    tp_edit_flags flags = 0;
    read_argument(given, "flags", &flags, sizeof flags);
    self->scene.is_quiet &= (flags & TP_EDIT_NO_WAKE) != 0;
    for (const tp_argument *each = given.items; each < given.items + given.count; each++)
        for (uint32_t i = 0; each->kind > TP_VALUE_GEOMETRY && i < each->value_count; i++)
            tracker_touch(&self->scene, each->kind == TP_VALUE_JOINT, backend_owner_of(self->scene.world, each, i));
}

// ---- Batches

static void keep_batch(transcript *self) {
    const tp_argument *all = self->call.arguments.items;
    for (size_t i = 0; i < self->call.arguments.count; i++) {
        size_t prefix = strcspn(all[i].name, ".") + 1;
        if (string_ends_with(all[i].name, "].kind") && strcmp(all[i].name + prefix, "kind") == 0)
            ARRAY_PUSH(&self->commands, (argument_run){&all[i], 0, prefix});
        if (string_starts_with(all[i].name, "commands[")) ARRAY_LAST(&self->commands).count++;
    }
    ARRAY_PUSH(&self->batches, self->call);
    self->call = (replay_call){0};
}

static void drop_batches(transcript *self) {
    while (self->batches.count) replay_call_free(&self->batches.items[--self->batches.count]);
    self->commands.count = 0;
}

// Its edits are read after the step, by when the bodies have moved on.
static void prepare_for_command(transcript *self, argument_run command) {
    if (action_of_command(command)) return;
    touch_all_named(self, command);
    const char *const subjects[] = {"body", "shape"};
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        body_index body = backend_owner_of(self->scene.world, find_argument(command, subjects[i]), 0);
        if (body == NO_BODY) continue;
        tp_body_def def = backend_get_body(self->scene.world, body);
        tracker_set_start(&self->scene, body, &def);
    }
}

static void note_created_body(transcript *self, argument_run command, tp_body body) {
    tp_body_def def = tp_body_def_default();
    read_argument(command, "body_def.position", &def.position, sizeof def.position);
    read_argument(command, "body_def.angle", &def.angle, sizeof def.angle);
    read_argument(command, "body_def.velocity", &def.velocity, sizeof def.velocity);
    read_argument(command, "body_def.spin", &def.spin, sizeof def.spin);
    read_argument(command, "body_def.asleep", &def.asleep, sizeof def.asleep);
    tracker_set_start(&self->scene, backend_body_of(self->scene.world, body), &def);
}

static void transcribe_batch(transcript *self) {
    tp_batch_results outcome;
    tp_batch_get_results(backend_topple_world(self->scene.world), &outcome);
    if (outcome.count < self->commands.count) return;
    const tp_command_result *results = outcome.results + outcome.count - self->commands.count; // after a save's own
    for (size_t i = 0; i < self->commands.count; i++)
        if (find_argument(self->commands.items[i], "body_def.type"))
            note_created_body(self, self->commands.items[i], results[i].body);
    tracker_update(&self->scene);
    for (size_t i = 0; i < self->commands.count; i++) {
        argument_run command = self->commands.items[i];
        const game_action *action = action_of_command(command);
        uint32_t place = 0;
        tp_command_kind kind = 0;
        read_argument(command, "place", &place, sizeof place);
        read_argument(command, "kind", &kind, sizeof kind);
        if (results[i].status != TP_OK || place > outcome.count || is_lost(self, NULL, kind) || !action) continue;
        add_action(&self->scene, action, command,
                   place ? backend_body_of(self->scene.world, outcome.results[place - 1].body) : NO_BODY);
    }
}

// ---- Calls

static void transcribe_step(transcript *self) {
    float dt = self->call.call.dt;
    if (dt > 0) tracker_update_settings(&self->scene, recognised_dt(dt));
    for (size_t i = 0; i < self->commands.count; i++) prepare_for_command(self, self->commands.items[i]);
    make_call(self);
    if (self->commands.count) transcribe_batch(self);
    drop_batches(self);
    if (dt > 0)
        timeline_end_step(&self->scene.script, self->scene.step++);
    else
        import_leave_out(self->scene.out, "steps of no time", "before step %d", self->scene.step);
}

// A script has no such move, so the body is put where the move ended.
static void transcribe_plain_move(transcript *self, argument_run given) {
    body_index body = backend_owner_of(self->scene.world, find_argument(given, "body"), 0);
    const char *name = tracker_body_name(&self->scene, body);
    make_call(self);
    if (!name) return;
    tp_vec2 end = backend_get_body(self->scene.world, body).position;
    timeline_add(&self->scene.script,
                 json_pack("{s:s, s:{s:o}}", "body", name, "set", "position", write_vector(&vector_type, &end)));
    import_leave_out(self->scene.out, "tp_body_move_and_collide, which becomes a change of position", "%s", name);
}

static void transcribe_edit(transcript *self, const char *name, argument_run given) {
    if (self->call.call.is_load || strcmp(name, "tp_world_clear") == 0) {
        tracker_touch_all(&self->scene, self->call.call.is_load);
        drop_batches(self);
    } else if (self->has_begun && !is_lost(self, name, 0) && strcmp(name, "tp_bulk_set_order") != 0) {
        touch_all_named(self, given);
    }
    make_call(self);
}

static void transcribe_call(transcript *self) {
    const char *name = self->call.call.name;
    argument_run given = {self->call.arguments.items, self->call.arguments.count};
    const game_action *action = action_of_call(name);
    bool is_batch = strcmp(name, "tp_batch_queue") == 0, is_plain_move = strcmp(name, "tp_body_move_and_collide") == 0;
    if (!action && !is_batch && !is_plain_move && !self->call.call.is_step) {
        transcribe_edit(self, name, given);
        return;
    }
    catch_up(self);
    if (self->scene.out->status != EXIT_OK) return;
    if (self->call.call.is_step) {
        transcribe_step(self);
    } else if (is_plain_move) {
        transcribe_plain_move(self, given);
    } else {
        if (action) add_action(&self->scene, action, given, NO_BODY);
        if (is_batch) keep_batch(self);
        make_call(self);
    }
}

static void transcribe(transcript *self, uint64_t steps) {
    importer *out = self->scene.out;
    while (out->status == EXIT_OK && (steps > 0 || !self->has_begun)) {
        backend_read_call(self->scene.world, &self->call);
        steps -= self->call.call.is_step;
        if (self->call.call.name)
            transcribe_call(self);
        else
            catch_up(self);
    }
    json_object_set_new(out->scene, "steps", json_integer(self->scene.step - 1));
}

void import_recording(importer *self, const void *bytes, size_t size) {
    tp_recording *recording;
    tp_recording_info info;
    if (tp_recording_open(bytes, size, NULL, &recording) != TP_OK) {
        import_refuse(self, "%s", tp_last_error());
        return;
    }
    remark_on_recording(self->path, recording);
    tp_recording_get_info(recording, &info);
    transcript game = {{self}};
    if (backend_open_replay(recording, &game.scene.world) != TP_OK) import_refuse(self, "%s", backend_error());
    transcribe(&game, info.steps);
    json_object_set_new(self->scene, "script", timeline_finish(&game.scene.script));
    drop_batches(&game);
    ARRAY_FREE(&game.batches);
    ARRAY_FREE(&game.commands);
    replay_call_free(&game.call);
    tracker_free(&game.scene);
    backend_close(game.scene.world);
    tp_recording_destroy(recording);
}
