#include "run/origin.h"

#include "base/map.h"
#include "file/path.h"
#include "geometry/plane.h"
#include "scenario/script.h"
#include "scenario/world.h"

#include <stdio.h>
#include <zlib.h>

// ---- The note. It is the last entry of the save, in the format that docs/determinism.md gives.

#define NOTE_NAME "note.scenario.01"
enum { SIZE_OFFSET = 16, FILE_NAME_BYTES = 256 };

typedef struct origin_note {
    uint8_t name_length;
    char type;
    uint16_t width;
    uint32_t rows;
    char name[sizeof NOTE_NAME - 1];
    uint64_t source, start; // digests of the scenario's files, and of its bodies as they are created
    char file_name[FILE_NAME_BYTES];
} origin_note;
_Static_assert(sizeof(origin_note) == 40 + FILE_NAME_BYTES, "an entry has no padding");

// Saves keep this, so what it covers must never change.
static uint64_t digest_of_start(const scenario *scene) {
    uint64_t digest = 0;
    for (size_t i = 0; i < scene->bodies.count; i++) {
        const scenario_body *body = &scene->bodies.items[i];
        const tp_body_def *def = &body->def;
        float motion[] = {def->position.x, def->position.y, def->angle, def->velocity.x, def->velocity.y, def->spin};
        digest = hash_bytes(hash_string(digest, body->name), motion, sizeof motion);
    }
    return digest;
}

static origin_note note_of(const scenario *scene) {
    origin_note note = {sizeof note.name,
                        'B',
                        1,
                        sizeof note - offsetof(origin_note, source),
                        .source = scene->source_hash,
                        .start = digest_of_start(scene)};
    memcpy(note.name, NOTE_NAME, sizeof note.name);
    snprintf(note.file_name, sizeof note.file_name, "%s", path_name(scene->path));
    return note;
}

void origin_stamp(const scenario *scene, text_buffer *save) {
    origin_note note = note_of(scene);
    uint32_t checksum;
    uint64_t size = save->length + sizeof note;
    text_truncate(save, save->length - sizeof checksum);
    text_append_bytes(save, &note, sizeof note);
    memcpy(save->chars + SIZE_OFFSET, &size, sizeof size);
    checksum = (uint32_t)crc32_z(0, (const Bytef *)save->chars, save->length);
    text_append_bytes(save, &checksum, sizeof checksum);
}

// A file that was edited keeps its name, and one that was renamed keeps its digest.
static void compare_note(const scenario *scene, const text_buffer *save, text_buffer *cause) {
    origin_note own = note_of(scene), found;
    size_t from_end = sizeof found + sizeof(uint32_t);
    if (save->length < from_end) return;
    memcpy(&found, save->chars + save->length - from_end, sizeof found);
    found.file_name[sizeof found.file_name - 1] = '\0';
    if (!memory_matches(&found, &own, offsetof(origin_note, source))) return;
    if (found.source != own.source && strcmp(found.file_name, own.file_name) != 0)
        text_printf(cause, "it was saved from %s", found.file_name);
    else if (found.start != own.start)
        text_append(cause,
                    "its bodies had other names, places or speeds at the start; were the file or --set changed?");
}

// ---- What the world holds, where the script cannot have changed it

typedef struct script_reach {
    bool *bodies; // for each, whether some `set` names it
    bool any_body;
} script_reach;

static script_reach reach_of_script(const scenario *scene) {
    script_reach reach = {memory_zeroed(scene->bodies.count, sizeof(bool))};
    for (size_t i = 0; i < scene->script.count; i++) {
        const script_entry *entry = &scene->script.items[i];
        if (entry->subject != SCRIPT_BODY || !entry->set) continue;
        for (uint32_t k = 0; k < entry->subjects.count; k++) {
            body_index body = entry->subjects.items[k];
            *(body >= EVENT_A ? &reach.any_body : &reach.bodies[body]) = true;
        }
    }
    return reach;
}

static bool is_alive_at(lifetime life, int32_t step) {
    return life.from <= step && step < life.until;
}

// These return what differs, or NULL.
static const char *compare_shape(const tp_shape_def *wanted, const backend_world *world, body_index body, uint32_t i) {
    tp_shape_def found = backend_get_shape(world, body, i);
    tp_geometry_def geometry = backend_get_geometry(world, body, i);
    const tp_geometry_def *own = wanted->inline_geometry;
    if (geometry.kind != own->kind || geometry.radius != own->radius || !plane_equal(geometry.size, own->size) ||
        !plane_equal(found.offset, wanted->offset))
        return "another shape";
    if (found.material.friction != wanted->material.friction ||
        found.material.restitution != wanted->material.restitution || found.density != wanted->density)
        return "another material";
    return NULL;
}

// Releases give different random() values to bodies with no name, so their numbers prove nothing.
static const char *compare_body(const scenario_body *wanted, const backend_world *world, body_index body) {
    tp_body_def found = backend_get_body(world, body);
    if (found.type != wanted->def.type) return "another type";
    if (*wanted->name == '#') return NULL;
    if (!wanted->can_move && !plane_equal(found.position, wanted->def.position)) return "another position";
    if (found.mass != wanted->def.mass) return "another mass";
    const char *difference = NULL;
    for (uint32_t i = 0; i < wanted->shape_count && !difference; i++)
        difference = compare_shape(&wanted->shapes[i], world, body, i);
    return difference;
}

static void compare_bodies(const scenario *scene, const backend_world *world, int32_t step, const script_reach *reach,
                           text_buffer *cause) {
    for (body_index i = 0; i < scene->bodies.count && !cause->length; i++) {
        const scenario_body *body = &scene->bodies.items[i];
        bool alive = is_alive_at(body->life, step), edited = reach->any_body || reach->bodies[i];
        if (!backend_has_body(world, i)) {
            if (alive && !scene->script.count) text_printf(cause, "it lacks the body %s", body->name);
            continue;
        }
        const char *difference = !alive                                               ? "another lifetime"
                                 : backend_shape_count(world, i) != body->shape_count ? "another number of shapes"
                                 : edited                                             ? NULL
                                                                                      : compare_body(body, world, i);
        if (difference) text_printf(cause, "the body %s has %s there", body->name, difference);
    }
}

static void compare_joints(const scenario *scene, const backend_world *world, int32_t step, text_buffer *cause) {
    for (joint_index i = 0; i < scene->joints.count && !cause->length; i++) {
        const scenario_joint *joint = &scene->joints.items[i];
        if (!backend_has_joint(world, i)) continue;
        body_index a, b;
        backend_joint_bodies(world, i, &a, &b);
        if (!is_alive_at(joint->life, step) || a != joint->a || b != joint->b ||
            backend_get_joint(world, i).type != joint->def.type)
            text_printf(cause, "the joint %s has another type, lifetime or body there", joint->name);
    }
}

// A setting that the scenario leaves to its default is the save's, which may be from another release.
static bool is_fixed_by_scenario(const scenario *scene, const char *setting, int32_t step) {
    for (size_t i = 0; i < scene->script.count; i++) {
        const script_entry *entry = &scene->script.items[i];
        if (entry->subject == SCRIPT_WORLD && entry->when.first <= step && node_get(entry->set, setting)) return false;
    }
    for (size_t i = 0; i < scene->source->worlds.count; i++)
        if (node_get(scene->source->worlds.items[i], setting)) return true;
    return strcmp(setting, "gravity") == 0;
}

static void compare_settings(const scenario *scene, const backend_world *world, int32_t step, text_buffer *cause) {
    world_settings saved = {backend_get_settings(world), scene->world.dt};
    json_t *differing = write_changed_keys(&world_type, &scene->world, &saved), *value;
    const char *setting;
    json_object_foreach(differing, setting, value) {
        if (!cause->length && is_fixed_by_scenario(scene, setting, step))
            text_printf(cause, "it has another %s; to change that from here on, `set` it in the script", setting);
    }
    json_decref(differing);
}

void origin_describe_mismatch(const scenario *scene, const text_buffer *save, const backend_world *world, int32_t step,
                              text_buffer *cause) {
    compare_note(scene, save, cause);
    if (cause->length) return;
    script_reach reach = reach_of_script(scene);
    if (backend_body_limit(world) > scene->bodies.count || backend_joint_limit(world) > scene->joints.count)
        text_append(cause, "it has more bodies or joints");
    else
        compare_settings(scene, world, step, cause);
    compare_bodies(scene, world, step, &reach, cause);
    compare_joints(scene, world, step, cause);
    free(reach.bodies);
}
