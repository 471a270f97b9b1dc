#include "trace/lines.h"
#include "trace/shape_text.h"

#include "file/path.h"
#include "text/number.h"

#include <math.h>
#include <string.h>

enum { LONGEST_LINE = 64 << 20, LONGEST_FIRST_LINE = 256 };

typedef struct reader {
    trace base;
    char *path;
    line_reader lines;
    record_parser parser; // of the line that is next to be understood
    name_set names;
    scenario_inputs inputs;
    bool started;

    // The body whose shapes are being read. It gets its form at the first line that is not a shape.
    body_index unfinished_body;
    tp_vec2 scale;
    ARRAY(form_shape) shapes;
    arena shape_storage;
} reader;

static bool fail(reader *self, exit_status status, const char *problem) {
    if (!self->lines.number) return trace_fail(&self->base, status, "%s: %s", self->path, problem);
    return trace_fail(&self->base, status, "%s:%ld: %s", self->path, self->lines.number, problem);
}

// Moves to the next line that is not blank. Nothing is read after a failure.
static bool find_line(reader *self) {
    while (self->base.status == EXIT_OK && lines_next(&self->lines)) {
        if (!self->lines.line.length) continue;
        self->parser = record_begin(self->lines.line.chars, &self->names);
        if (*self->parser.word) return true;
    }
    return self->lines.status != EXIT_OK && fail(self, self->lines.status, self->lines.problem);
}

static bool finish_line(reader *self) {
    if (*self->parser.word) record_fail(&self->parser, "the end of the line");
    return !self->parser.problem || fail(self, EXIT_INVALID, self->parser.problem);
}

static bool next_line(reader *self) {
    return finish_line(self) &&
           (find_line(self) || fail(self, EXIT_INVALID, "the trace is cut short: it has no \"end\" line"));
}

// Whether the line is of this kind. If it is wrong, next_line says so.
static bool take_record(reader *self, const trace_record *record, void *value) {
    if (!record_accept(&self->parser, record->word)) return false;
    record_read(&self->parser, record, value);
    return true;
}

static bool read_version(reader *self) {
    if (!find_line(self) || !record_accept(&self->parser, TRACE_MAGIC))
        return fail(self, EXIT_INVALID, "not a trace: it does not begin with \"" TRACE_MAGIC "\"");
    double version;
    if (!parse_double(self->parser.word, &version) || !(version >= 1))
        record_fail(&self->parser, "a format version");
    else
        self->base.header.format = (int32_t)fmin(ceil(version), INT32_MAX);
    self->base.header.has_intervals = self->base.header.format > PLAIN_TRACE_FORMAT;
    if (self->base.header.format > TRACE_FORMAT)
        return fail(self, EXIT_INVALID, "the trace is in a later format than this release reads; upgrade topple");
    record_take(&self->parser);
    self->lines.longest = LONGEST_LINE;
    return true;
}

static bool take_input(reader *self) {
    input_entry entry;
    if (!take_record(self, &record_input, &entry)) return false;
    if (self->parser.problem) return true;
    inputs_add_entry(&self->inputs, entry.kind, entry.name);
    for (const char *key, *text;
         *self->parser.word && record_read_name(&self->parser, &key) && record_read_name(&self->parser, &text);)
        inputs_add_value(&self->inputs, key, text);
    self->base.header.inputs = &self->inputs;
    return true;
}

static bool take_header_line(reader *self) {
    if (take_input(self)) return true;
    for (const trace_record *const *record = header_records; *record; record++)
        if (take_record(self, *record, &self->base.header)) return true;
    return false;
}

static void finish_body(reader *self) {
    if (self->unfinished_body == NO_BODY) return;
    scene_body_set_form(&self->base.scene.bodies.items[self->unfinished_body],
                        form_create(self->shapes.items, self->shapes.count, self->scale));
    self->unfinished_body = NO_BODY;
    self->shapes.count = 0;
    arena_free(&self->shape_storage);
}

static void read_body(reader *self) {
    trace_scene *shown = &self->base.scene;
    body_line line = *(const body_line *)record_body.defaults;
    if (!record_read(&self->parser, &record_body, &line)) return;
    known_name *name = name_set_entry(&self->names, line.name);
    if (name->body == NAME_UNUSED) {
        name->body = (uint32_t)shown->bodies.count;
        scene_add_body(shown, line.name);
    }
    if (!shown->bodies.items[name->body].form) ARRAY_PUSH(&shown->live_bodies, name->body);
    shown->bodies.items[name->body].type = line.type;
    shown->bodies.items[name->body].color = line.color;
    self->unfinished_body = name->body;
    self->scale = line.scale;
}

static void read_shape(reader *self) {
    form_shape shape;
    if (shape_text_read(&self->parser, &self->shape_storage, &shape)) ARRAY_PUSH(&self->shapes, shape);
}

static void read_motion(reader *self) {
    motion_line line = {0};
    if (record_read(&self->parser, &record_motion, &line))
        scene_body_set_motion(&self->base.scene.bodies.items[line.body], &line.motion);
}

static void read_detour(reader *self) {
    detour_line line = {0};
    if (record_read(&self->parser, &record_detour, &line))
        self->base.scene.bodies.items[line.body].detour = line.detour;
}

static void read_joint(reader *self) {
    trace_scene *shown = &self->base.scene;
    scene_joint joint = *(const scene_joint *)record_joint.defaults;
    if (!record_read(&self->parser, &record_joint, &joint)) return;
    known_name *name = name_set_entry(&self->names, joint.name);
    if (name->joint == NAME_UNUSED) {
        name->joint = (uint32_t)shown->joints.count;
        ARRAY_PUSH(&shown->joints, (scene_joint){0});
    }
    if (!shown->joints.items[name->joint].exists) ARRAY_PUSH(&shown->live_joints, name->joint);
    shown->joints.items[name->joint] = joint;
}

static void read_removal(reader *self) {
    bool is_joint = record_accept(&self->parser, record_joint.word);
    if (!is_joint && !record_accept(&self->parser, record_body.word)) record_fail(&self->parser, "body or joint");
    const char *text;
    if (!record_read_name(&self->parser, &text)) return;
    const known_name *name = name_set_entry(&self->names, text);
    if (is_joint && name->joint != NAME_UNUSED) self->base.scene.joints.items[name->joint].exists = false;
    if (!is_joint && name->body != NAME_UNUSED) scene_body_set_form(&self->base.scene.bodies.items[name->body], NULL);
}

static bool take_event(reader *self) {
    scene_event event = {0};
    while (scene_event_words[event.kind] && !record_accept(&self->parser, scene_event_words[event.kind])) event.kind++;
    if (!scene_event_words[event.kind]) return false;
    record_read_name(&self->parser, &event.a);
    if (parties_of_event(event.kind) != ONE_JOINT && event.kind < EVENT_KIND_COUNT)
        record_read_name(&self->parser, &event.b);
    scene_add_event(&self->base.scene, event);
    return true;
}

static bool take_sample_line(reader *self) {
    static const struct {
        const char *word;
        void (*read)(reader *self);
    } lines[] = {{"at", read_motion},
                 {"detour", read_detour},
                 {"body", read_body},
                 {"joint", read_joint},
                 {"remove", read_removal}};
    if (self->unfinished_body != NO_BODY && record_accept(&self->parser, record_shape.word)) {
        read_shape(self);
        return true;
    }
    finish_body(self);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (!record_accept(&self->parser, lines[i].word)) continue;
        lines[i].read(self);
        return true;
    }
    return take_record(self, &record_image, &self->base.scene);
}

static bool read_step_line(reader *self) {
    trace_scene *shown = &self->base.scene;
    int64_t due = (int64_t)shown->step + 1;
    shown->sampled = false;
    shown->focus = (tp_bounds){0};
    shown->events.count = shown->changes.count = 0;
    if (!take_record(self, &record_step, shown)) record_fail(&self->parser, "a line of a trace");
    if (!finish_line(self)) return false;
    if (self->started && shown->step != due) return fail(self, EXIT_INVALID, "this step does not follow the last one");
    if (!self->started && !shown->sampled) return fail(self, EXIT_INVALID, "the first step must be a sample");
    self->started = true;
    return true;
}

static int by_index(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

// A sample's declarations were appended to the list, and its removals are still in it.
static void update_live_list(const trace_scene *shown, body_list *list, bool of_joints) {
    size_t rising = 1, kept = 0;
    while (rising < list->count && list->items[rising - 1] < list->items[rising]) rising++;
    if (rising < list->count) ARRAY_SORT(list, by_index);
    for (size_t i = 0; i < list->count; i++) {
        uint32_t index = list->items[i];
        bool exists = of_joints ? shown->joints.items[index].exists : shown->bodies.items[index].form != NULL;
        if (exists && (!kept || list->items[kept - 1] != index)) list->items[kept++] = index;
    }
    list->count = kept;
}

static bool read_step(trace *base) {
    reader *self = (reader *)base;
    if (self->started && take_record(self, &record_end, &base->summary)) {
        if (finish_line(self) && !base->scene.sampled) fail(self, EXIT_INVALID, "the last step must be a sample");
        return find_line(self) && fail(self, EXIT_INVALID, "there is more after the \"end\" line");
    }
    if (!read_step_line(self)) return false;
    if (base->scene.sampled) scene_clear_detours(&base->scene);
    while (next_line(self) && ((base->scene.sampled && take_sample_line(self)) || take_event(self))) continue;
    scene_sort_events(&base->scene);
    if (base->scene.sampled) {
        update_live_list(&base->scene, &base->scene.live_bodies, false);
        update_live_list(&base->scene, &base->scene.live_joints, true);
    }
    return base->status == EXIT_OK;
}

static void release(trace *base) {
    reader *self = (reader *)base;
    lines_close(&self->lines);
    name_set_free(&self->names);
    inputs_free(&self->inputs);
    arena_free(&self->shape_storage);
    ARRAY_FREE(&self->shapes);
    free(self->parser.problem);
    free(self->path);
    free(self);
}

static reader *open_reader(const char *path) {
    reader *self = memory_zeroed(1, sizeof *self);
    self->base = (trace){
        .header = default_trace_header, .summary = default_trace_summary, .advance = read_step, .release = release};
    self->path = string_copy(path);
    self->unfinished_body = NO_BODY;
    lines_open(&self->lines, path, LONGEST_FIRST_LINE);
    return self;
}

trace *trace_open(const char *path) {
    reader *self = open_reader(path);
    if (read_version(self))
        while (next_line(self) && take_header_line(self)) continue;
    float dt = self->base.header.dt;
    if (!(isfinite(dt) && dt >= 0))
        fail(self, EXIT_INVALID, "the lines before this give no valid \"steps N dt SECONDS\"");
    return &self->base;
}

bool trace_is_in_file(const char *path) {
    if (strcmp(path, "-") != 0 && !path_is_file(path)) return false; // looking into a pipe would use it up
    reader *self = open_reader(path);
    bool found = find_line(self) && record_accept(&self->parser, TRACE_MAGIC);
    trace_close(&self->base);
    return found;
}
