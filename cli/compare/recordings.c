#include "compare/recordings.h"

#include "base/map.h"
#include "compare/call_text.h"
#include "compare/difference.h"
#include "compare/worlds.h"
#include "file/path.h"
#include "scenario/recorded_game.h"

#include <string.h>

enum { MOST_ARGUMENTS_SHOWN = 8 };

typedef struct side {
    const char *path;
    text_buffer bytes;
    tp_recording *recording;
    uint32_t simulation;
    backend_world *world;
    replay_call next;
    uint64_t steps, calls; // that it has made: in all, and since the last step
    bool strayed;          // the last call did here what it did not do for the game
    exit_status status;
} side;

static void fail(side *self, tp_status status, const char *cause) {
    if (status != TP_OK && self->status == EXIT_OK)
        self->status = complain(exit_status_of(status), "cannot read %s: %s", self->path, cause);
}

static bool has_ended(const side *self) {
    return self->status != EXIT_OK || !self->next.call.name;
}

static void advance(side *self) {
    replay_effects effects = {0};
    tp_status status = backend_replay_call(self->world, &effects);
    fail(self, status, backend_error());
    self->strayed = effects.differs;
    self->steps += self->next.call.is_step;
    self->calls = self->next.call.is_step ? 0 : self->calls + 1;
    ARRAY_FREE(&effects.edited);
    backend_read_call(self->world, &self->next);
}

static void advance_to_step(side *self) {
    while (!has_ended(self) && !self->next.call.is_step) advance(self);
}

// It stands just after its first save.
static side side_open(const char *path) {
    side self = {path};
    tp_recording_info info;
    int cause = path_read(path, SIZE_MAX, &self.bytes);
    if (cause) self.status = complain(path_failure_status(cause), "cannot read %s: %s", path, strerror(cause));
    tp_status status = cause ? TP_OK : tp_recording_open(self.bytes.chars, self.bytes.length, NULL, &self.recording);
    fail(&self, status, tp_last_error());
    if (self.status != EXIT_OK) return self;
    remark_on_recording(path, self.recording);
    tp_recording_get_info(self.recording, &info);
    self.simulation = info.simulation;
    status = backend_open_replay(self.recording, &self.world);
    fail(&self, status, backend_error());
    if (self.status == EXIT_OK) advance(&self);
    self.calls = 0;
    return self;
}

static void side_close(side *self) {
    replay_call_free(&self->next);
    backend_close(self->world);
    tp_recording_destroy(self->recording);
    text_free(&self->bytes);
}

typedef struct walk {
    side a, b;
    uint64_t first_step; // of `b`, once the two have been lined up
    recording_difference *found;
} walk;

static uint64_t age_of(const side *self) {
    tp_world_info info;
    tp_world_get_info(backend_topple_world(self->world), &info);
    return info.steps;
}

// Steps are numbered as a run of `b` numbers them.
static void conclude(walk *self, const char *kind) {
    bool is_call = strcmp(kind, "call") == 0;
    json_object_update_new(self->found->details,
                           json_pack("{s:s, s:I, s:o}", "kind", kind, "step", (json_int_t)self->b.steps + 1, "call",
                                     is_call ? json_integer((json_int_t)self->b.calls + 1) : json_null()));
    self->found->matches = false;
}

// Two games need not begin to record at once. The earlier is replayed up to where the later begins.
static void line_up(walk *self) {
    side *earlier = age_of(&self->a) < age_of(&self->b) ? &self->a : &self->b;
    side *later = earlier == &self->a ? &self->b : &self->a;
    while (!has_ended(earlier) && age_of(earlier) < age_of(later)) advance(earlier);
    self->first_step = self->b.steps;
    if (age_of(earlier) == age_of(later)) return;
    text_printf(&self->found->headline, "%s ends before %s begins", earlier->path, later->path);
    conclude(self, "apart");
}

// One may have been saved after calls that the other has yet to make.
static bool catches_up(side *behind, side *ahead) {
    backend_snapshot *start = NULL;
    uint64_t calls = behind->calls, wanted = backend_hash(ahead->world);
    if (backend_take_snapshot(behind->world, &start) != TP_OK) memory_exhausted();
    while (backend_hash(behind->world) != wanted && !has_ended(behind) && !behind->next.call.is_step) advance(behind);
    bool has_caught_up = backend_hash(behind->world) == wanted;
    if (!has_caught_up) {
        if (backend_restore_snapshot(behind->world, start) != TP_OK) memory_exhausted();
        behind->calls = calls;
        backend_read_call(behind->world, &behind->next);
    }
    backend_free_snapshot(start);
    return has_caught_up;
}

static void compare_worlds(walk *self) {
    if (catches_up(&self->a, &self->b) || catches_up(&self->b, &self->a)) return;
    text_printf(&self->found->headline, "their saved worlds differ, before step %llu",
                (unsigned long long)self->b.steps + 1);
    worlds_describe(self->a.world, self->b.world, &self->found->explanation);
    conclude(self, "world");
}

static void add_argument(walk *self, json_t *list, const tp_argument *old, const tp_argument *new, uint32_t index) {
    const tp_argument *either = new ? new : old;
    text_buffer name = {0}, was = {0}, now = {0};
    text_append(&name, either->name);
    if (!argument_is_short(either)) text_printf(&name, ", value %u,", index);
    argument_append(&was, self->a.world, old, index);
    argument_append(&now, self->b.world, new, index);
    if (json_array_size(list) < MOST_ARGUMENTS_SHOWN)
        describe_line(&self->found->explanation, "argument", "%s is %s, was %s", name.chars, now.chars, was.chars);
    json_array_append_new(list,
                          json_pack("{s:s, s:I, s:o, s:o}", "name", either->name, "index", (json_int_t)index,
                                    "expected", json_from_string(was.chars), "actual", json_from_string(now.chars)));
    text_free(&name);
    text_free(&was);
    text_free(&now);
}

static void list_arguments_that_differ(walk *self, json_t *list) {
    const replay_call *a = &self->a.next, *b = &self->b.next;
    string_map unmatched = {0};
    for (size_t i = 0; i < a->arguments.count; i++)
        map_put(&unmatched, a->arguments.items[i].name, &a->arguments.items[i]);
    for (const tp_argument *new = b->arguments.items; new < b->arguments.items + b->arguments.count; new ++) {
        const tp_argument *old = map_find(&unmatched, new->name, strlen(new->name));
        uint32_t index = old ? arguments_part_at(old, new) : 0;
        if (index != UINT32_MAX) add_argument(self, list, old, new, index);
        if (old) map_put(&unmatched, old->name, NULL);
    }
    for (const tp_argument *old = a->arguments.items; old < a->arguments.items + a->arguments.count; old++)
        if (map_find(&unmatched, old->name, strlen(old->name))) add_argument(self, list, old, NULL, 0);
    map_free(&unmatched);
}

static bool calls_match(const replay_call *a, const replay_call *b) {
    bool match = strcmp(a->call.name, b->call.name) == 0 && a->arguments.count == b->arguments.count;
    for (size_t i = 0; match && i < a->arguments.count; i++)
        match = strcmp(a->arguments.items[i].name, b->arguments.items[i].name) == 0 &&
                arguments_part_at(&a->arguments.items[i], &b->arguments.items[i]) == UINT32_MAX;
    return match;
}

static void describe_calls(walk *self) {
    recording_difference *found = self->found;
    const char *old = self->a.next.call.name, *new = self->b.next.call.name;
    json_t *arguments = json_array();
    text_printf(&found->headline, "call %llu before step %llu: ", (unsigned long long)self->b.calls + 1,
                (unsigned long long)self->b.steps + 1);
    call_append(&found->headline, self->b.world, &self->b.next);
    if (strcmp(old, new) == 0) {
        list_arguments_that_differ(self, arguments);
    } else {
        text_append(&found->headline, ", was ");
        call_append(&found->headline, self->a.world, &self->a.next);
    }
    if (json_array_size(arguments) > MOST_ARGUMENTS_SHOWN)
        describe_line(&found->explanation, "", "and %zu more", json_array_size(arguments) - MOST_ARGUMENTS_SHOWN);
    json_object_update_new(found->details,
                           json_pack("{s:s, s:s, s:o}", "expected", old, "actual", new, "arguments", arguments));
    conclude(self, "call");
}

static bool hashes_differ(const walk *self) {
    return self->a.simulation == self->b.simulation && self->a.next.call.hash != self->b.next.call.hash;
}

static void note_first_hash(walk *self) {
    json_object_set_new(self->found->details, "first_hash", json_integer((json_int_t)self->b.steps + 1));
}

// With the same calls, the fault is in how one of the games built or ran the engine.
static void describe_step(walk *self) {
    text_printf(&self->found->headline, "step %llu moves things differently, though every call is the same",
                (unsigned long long)self->b.steps + 1);
    conclude(self, "step");
    note_first_hash(self);
    advance(&self->a);
    advance(&self->b);
    if (self->a.simulation != tp_simulation_version()) return;
    const char *sound = !self->a.strayed ? self->a.path : !self->b.strayed ? self->b.path : "neither";
    describe_line(&self->found->explanation, "this machine", "agrees with %s", sound);
}

static void describe_consequence(walk *self) {
    for (;;) {
        advance_to_step(&self->a);
        advance_to_step(&self->b);
        if (has_ended(&self->a) || has_ended(&self->b) || hashes_differ(self)) break;
        advance(&self->a);
        advance(&self->b);
    }
    if (has_ended(&self->a) || has_ended(&self->b)) {
        describe_line(&self->found->explanation, "first hash", "none: every step that both have moves things alike");
    } else {
        describe_line(&self->found->explanation, "first hash", "step %llu", (unsigned long long)self->b.steps + 1);
        note_first_hash(self);
    }
}

static void compare_calls(walk *self) {
    while (self->found->matches && !has_ended(&self->a) && !has_ended(&self->b)) {
        bool is_load = self->b.next.call.is_load;
        if (!calls_match(&self->a.next, &self->b.next)) {
            describe_calls(self);
        } else if (hashes_differ(self)) {
            describe_step(self);
        } else {
            advance(&self->a);
            advance(&self->b);
            if (is_load) compare_worlds(self);
        }
    }
}

static void describe_match(walk *self) {
    uint64_t shared = self->b.steps - self->first_step;
    bool compares_hashes = self->a.simulation == self->b.simulation;
    text_printf(&self->found->headline, "the same calls%s in the %llu steps that both have",
                compares_hashes ? " and motion" : "", (unsigned long long)shared);
    if (!has_ended(&self->a) || !has_ended(&self->b))
        text_printf(&self->found->headline, "; %s goes on", has_ended(&self->a) ? self->b.path : self->a.path);
}

static void compare(walk *self) {
    line_up(self);
    if (self->found->matches) compare_worlds(self);
    compare_calls(self);
    const char *kind = json_string_value(json_object_get(self->found->details, "kind"));
    if (self->found->matches)
        describe_match(self);
    else if (self->a.simulation == self->b.simulation && (strcmp(kind, "call") == 0 || strcmp(kind, "world") == 0))
        describe_consequence(self);
    if (self->a.simulation != self->b.simulation)
        describe_line(&self->found->explanation, "simulation",
                      "they are of versions %u and %u, so their motion is not compared", self->a.simulation,
                      self->b.simulation);
}

exit_status compare_recordings(const char *expected, const char *actual, recording_difference *out) {
    *out = (recording_difference){true, .details = json_pack("{s:n, s:n}", "kind", "first_hash")};
    walk self = {side_open(expected), side_open(actual), .found = out};
    if (self.a.status == EXIT_OK && self.b.status == EXIT_OK) compare(&self);
    exit_status status = worse_status(self.a.status, self.b.status);
    side_close(&self.a);
    side_close(&self.b);
    return status;
}

void recording_difference_free(recording_difference *found) {
    text_free(&found->headline);
    text_free(&found->explanation);
    json_decref(found->details);
}
