#include "invent/sketch.h"

enum { USUAL_STEPS = 180 };

#define KIND_ROW(name) {#name, sketch_##name},
static const struct {
    const char *name;
    sketcher *sketch;
} kinds[KIND_COUNT] = {EACH_KIND(KIND_ROW)};

const char *kind_name(scene_kind kind) {
    return kinds[kind].name;
}

void sketch_kind(sketch *s, scene_kind kind) {
    kinds[kind].sketch(s);
}

static void append_section(text_buffer *out, const char *name, text_buffer *entries) {
    if (entries->length) text_printf(out, "%s:\n%s", name, entries->chars);
    text_free(entries);
}

void invent_scene(scene_kind kind, uint64_t seed, text_buffer *out) {
    sketch s = {.luck = {hash_string(seed, kinds[kind].name)}, .steps = USUAL_STEPS, .gravity = EARTH_GRAVITY};
    sketch_kind(&s, kind);
    text_printf(out, "description: %s%s\nsteps: %d\n", s.title, kind == KIND_edits ? ", under live edits" : "",
                s.steps);
    if (s.gravity != EARTH_GRAVITY || s.is_elastic)
        text_printf(out, "world: {gravity: [0, %g]%s}\n", 0 - s.gravity,
                    s.is_elastic ? ", restitution_threshold: 0" : "");
    if (strstr(text_string(&s.bodies), RIG)) text_append(out, "layers: [main, rig]\n");
    append_section(out, "bodies", &s.bodies);
    append_section(out, "joints", &s.joints);
    append_section(out, "script", &s.script);
    ARRAY_FREE(&s.parts);
}
