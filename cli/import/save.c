// A save, through the tables of keys, so that each key that a scenario gains is carried too.
#include "import/save.h"

#include "import/marks.h"
#include "plain/plain.h"
#include "scenario/expand.h"
#include "scenario/joint.h"
#include "scenario/shape.h"

#include <math.h>

static const char TAGS[] = "tags, which only the game can read";

// A kind's tag is its character in a scenario, and anything at all in a game.
static const tp_cell_kind *marked_kinds(importer *self, const char *owner, const tp_geometry_def *grid) {
    bool is_taken[128] = {['#'] = true, ['-'] = true, ['.'] = true}, are_marks = true;
    for (uint32_t i = 0; i < grid->kind_count && are_marks; i++) {
        uint32_t tag = grid->kinds[i].tag;
        are_marks = tag > ' ' && tag <= '~' && !is_taken[tag];
        if (are_marks) is_taken[tag] = true;
    }
    if (are_marks) return grid->kinds;
    tp_cell_kind *kinds = arena_copy(&self->pool, grid->kinds, grid->kind_count, sizeof *kinds);
    for (uint32_t i = 0; i < grid->kind_count; i++) {
        if (kinds[i].tag) import_leave_out(self, TAGS, "%s", owner);
        kinds[i].tag = spare_mark(i);
    }
    return kinds;
}

static tp_shape_def writable_shape(importer *self, const char *owner, tp_shape_def shape) {
    tp_geometry_def geometry = *shape.inline_geometry;
    if (geometry.kind == TP_TILES) geometry.kinds = marked_kinds(self, owner, &geometry);
    shape.inline_geometry = arena_copy(&self->pool, &geometry, 1, sizeof geometry);
    uint32_t group = shape.filter.group;
    if (group) {
        // Any number serves, as long as equal ones stay equal.
        const char *given = import_text(self, "%u", group);
        if (!json_object_get(self->filter_groups, given))
            json_object_set_new(self->filter_groups, given,
                                json_integer((json_int_t)json_object_size(self->filter_groups) + 1));
        shape.filter.group = NUMBERED_GROUP + (uint32_t)json_integer_value(json_object_get(self->filter_groups, given));
    }
    if (shape.tag) import_leave_out(self, TAGS, "%s", owner);
    if (shape.stay_events) import_leave_out(self, "stay_events, which scenarios do not report", "%s", owner);
    return shape;
}

json_t *import_body_entry(importer *self, const scenario_body *body) {
    scenario_body copy = *body;
    tp_shape_def *shapes = memory_copy(body->shapes, body->shape_count, sizeof *shapes);
    for (uint32_t i = 0; i < body->shape_count; i++) shapes[i] = writable_shape(self, body->name, shapes[i]);
    copy.shapes = shapes;
    json_t *entry = expand_body(&copy);
    free(shapes);
    return entry;
}

json_t *import_joint_entry(const scenario *scene, const scenario_joint *joint) {
    json_t *entry = plain_joint(scene, joint);
    for (const key *row = joint_edit_type.keys; row->type; row++)
        if (row->name && row->variants && !(row->variants >> joint->def.type & 1)) json_object_del(entry, row->name);
    return entry;
}

// ---- The whole world

static const char *own_name(importer *self, json_t *taken, const char *name, const char *noun, size_t index) {
    bool has_none = strcmp(name, import_text(self, "#%zu", index)) == 0;
    return import_dotted_name(self, taken, has_none ? import_text(self, "%s%zu", noun, index) : name);
}

json_t *import_live_body(importer *self, const backend_world *world, body_index index, scenario_body body,
                         uint64_t *layers) {
    body.shape_count = backend_shape_count(world, index);
    tp_shape_def *shapes = memory_zeroed(body.shape_count, sizeof *shapes);
    tp_geometry_def *geometries = memory_zeroed(body.shape_count, sizeof *geometries);
    for (uint32_t i = 0; i < body.shape_count; i++) {
        shapes[i] = backend_get_shape(world, index, i);
        geometries[i] = backend_get_geometry(world, index, i);
        shapes[i].inline_geometry = &geometries[i];
        if (layers) *layers |= shapes[i].filter.layer;
    }
    body.shapes = shapes;
    json_t *entry = import_body_entry(self, &body);
    free(shapes);
    free(geometries);
    return entry;
}

// A save has no names for its layers, and only the matrix needs them.
static void add_layer_matrix(importer *self, tp_world *world, uint64_t used) {
    uint64_t rows[MOST_LAYERS], shared = UINT64_MAX;
    tp_world_get_layer_matrix(world, rows);
    int count = 1;
    for (int i = 0; i < MOST_LAYERS; i++) {
        shared &= rows[i];
        if (used >> i & 1 || (rows[i] && ~rows[i] && rows[i] != rows[MOST_LAYERS - 1])) count = i + 1;
    }
    if (shared == UINT64_MAX) return;
    json_t *layers = json_object_get(self->scene, "layers"), *collide = json_object_get(self->scene, "collide");
    for (int i = 0; i < count; i++) json_array_append_new(layers, json_sprintf("layer%d", i));
    for (size_t i = 0; i < (size_t)count; i++) {
        json_t *partners = json_array();
        for (size_t j = 0; j < (size_t)count; j++)
            if (rows[i] >> j & 1) json_array_append(partners, json_array_get(layers, j));
        json_object_set_new(collide, json_string_value(json_array_get(layers, i)), partners);
    }
}

typedef struct save_entry {
    const uint8_t *values;
    size_t rows;
} save_entry;

// The first entry whose name starts so, in the format of docs/determinism.md. The engine has checked the framing.
static save_entry find_entry(const text_buffer *save, const char *start) {
    enum { HEADER_BYTES = 24, CHECKSUM_BYTES = 4 };
    struct {
        uint8_t name_length;
        char type;
        uint16_t width;
        uint32_t rows;
    } header;
    for (size_t at = HEADER_BYTES; at + sizeof header + CHECKSUM_BYTES <= save->length;) {
        memcpy(&header, save->chars + at, sizeof header);
        const char *name = save->chars + at + sizeof header;
        if (header.name_length >= strlen(start) && memory_matches(name, start, strlen(start)))
            return (save_entry){(const uint8_t *)name + header.name_length, header.rows};
        size_t value_size = header.type == 'Q' ? 8 : header.type == 'I' || header.type == 'f' ? 4 : 1;
        at += sizeof header + header.name_length + value_size * header.width * header.rows;
    }
    return (save_entry){0};
}

// No call reads these back.
static void name_unfinished_work(importer *self, const text_buffer *save) {
    static const char why[] = "what was waiting for the next step";
    enum { FORCE_IS_SPENT = 1 << 9, HAS_TARGET = 1 << 10 }; // as saves have them
    save_entry commands = find_entry(save, "queue.commands"), loads = find_entry(save, "bodies.load"),
               flags = find_entry(save, "bodies.flags");
    if (commands.rows) import_leave_out(self, why, "queued commands (%zu)", commands.rows);
    for (size_t i = 0; i < loads.rows && i < flags.rows; i++) {
        float load[4]; // a force, a torque and the gravity scale
        uint32_t bits;
        memcpy(load, loads.values + i * sizeof load, sizeof load);
        memcpy(&bits, flags.values + i * sizeof bits, sizeof bits);
        if (!(bits & FORCE_IS_SPENT) && (load[0] != 0 || load[1] != 0 || load[2] != 0))
            import_leave_out(self, why, "forces and torques");
        if (bits & HAS_TARGET) import_leave_out(self, why, "moves by move_to");
    }
}

// Limits and springs count from where the joint was created, and the scenario will create it where it is now.
static void recount_travel(tp_world *world, tp_joint handle, tp_joint_def *def) {
    bool slides = def->type == TP_JOINT_SLIDER || def->type == TP_JOINT_WHEEL;
    tp_joint fresh;
    if ((!slides && def->type != TP_JOINT_HINGE) || tp_joint_create(world, def, &fresh) != TP_OK) return;
    tp_joint_state old, now;
    tp_joint_get_state(world, handle, &old);
    tp_joint_get_state(world, fresh, &now);
    tp_joint_destroy(world, fresh);
    float shift = slides ? now.translation - old.translation : now.angle - old.angle;
    if (fabsf(shift) < 1e-6f) return;
    def->limits.lower += shift;
    def->limits.upper += shift;
    def->spring.target += shift;
}

static void add_joints(importer *self, scenario *scene, tp_world *world, bool tags_are_numbers) {
    uint32_t count = (uint32_t)scene->joints.count;
    tp_joint *handles = arena_allocate(&self->pool, count, sizeof *handles);
    tp_world_list_joints(world, handles, count, &count);
    for (joint_index i = 0; i < count; i++) {
        scenario_joint *joint = &scene->joints.items[i];
        joint->name = own_name(self, self->joint_names, joint->name, "joint", i);
        if (joint->def.tag && !tags_are_numbers) import_leave_out(self, TAGS, "%s", joint->name);
        recount_travel(world, handles[i], &joint->def);
        json_array_append_new(self->joints, import_joint_entry(scene, joint));
    }
}

static void add_world(importer *self, scenario *scene, backend_world *world) {
    bool tags_are_numbers = find_entry(&scene->save, "note.scenario").values != NULL;
    uint64_t layers = 0;
    for (body_index i = 0; i < scene->bodies.count; i++) {
        scenario_body *body = &scene->bodies.items[i];
        body->name = own_name(self, self->body_names, body->name, "body", i);
        if (body->def.tag && !tags_are_numbers) import_leave_out(self, TAGS, "%s", body->name);
        json_array_append_new(self->bodies, import_live_body(self, world, i, *body, &layers));
    }
    add_joints(self, scene, backend_topple_world(world), tags_are_numbers);
    json_object_set_new(self->scene, "world", plain_world(&scene->world));
    add_layer_matrix(self, backend_topple_world(world), layers);
    name_unfinished_work(self, &scene->save);
    size_t overrides = find_entry(&scene->save, "overrides").rows;
    if (overrides)
        import_leave_out(self, "contacts that the game switched off or gave a material", "%zu in all", overrides);
}

void import_save(importer *self, const void *bytes, size_t size) {
    scenario *scene = NULL;
    backend_world *world = NULL;
    self->status = scenario_parse(self->path, bytes, size, NULL, &scene);
    if (self->status != EXIT_OK) return;
    tp_status status = backend_open(backend_at(0), &(backend_options){.settings = tp_settings_default(1)}, &world);
    if (status == TP_OK) status = backend_load(world, bytes, size, SAVED_BY_GAME);
    if (status == TP_OK)
        add_world(self, scene, world);
    else
        self->status = complain(exit_status_of(status), "cannot import %s: %s", self->path, backend_error());
    backend_close(world);
    scenario_free(scene);
}
