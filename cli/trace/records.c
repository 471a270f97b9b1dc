// Formats 1 and 2. A released word keeps its meaning for ever; docs/traces.md describes each.
#include "trace/record.h"

static const char *const body_types[] = {"static", "kinematic", "dynamic", NULL};
static const char *const geometry_kinds[] = {"circle", "box",   "capsule", "segment", "polygon", "chain",
                                             "edges",  "tiles", "hull",    "outline", NULL};
static const char *const joint_types[TP_JOINT_TYPE_COUNT + 1] = {JOINT_TYPES(AS_WORD)};
static const char *const input_kinds[] = {"world", "body", "shape", "joint", "script", "params", NULL};

#define FIELD(word, kind, member, count)                                                                               \
    { word, kind, offsetof(RECORD_TYPE, member), count, INT32_MAX, NULL }
#define LIMITED(word, member, count, most)                                                                             \
    { word, TRACE_INTEGER, offsetof(RECORD_TYPE, member), count, most, NULL }
#define CHOICE(member, choices)                                                                                        \
    { NULL, TRACE_CHOICE, offsetof(RECORD_TYPE, member), 1, 0, choices }
#define RECORD(name, word, defaults, ...)                                                                              \
    static const trace_field name##_fields[] = {__VA_ARGS__, {0}};                                                     \
    const trace_record record_##name = {word, name##_fields, defaults}

static const trace_scene default_scene;
static const body_line default_body = {.scale = {1, 1}};
static const form_shape default_shape;
static const motion_line default_motion;
static const detour_line default_detour;
static const scene_joint default_joint = {.a = NO_BODY, .b = NO_BODY, .exists = true};

// clang-format off
#define RECORD_TYPE trace_header
RECORD(scenario, "scenario", &default_trace_header,
       FIELD("name", TRACE_NAME, scenario, 1),
       FIELD("source", TRACE_HASH, source, 1),
       FIELD("engine", TRACE_NAME, engine, 1),
       FIELD("simulation", TRACE_INTEGER, simulation, 1));
RECORD(timing, "steps", &default_trace_header,
       FIELD(NULL, TRACE_INTEGER, steps, 1),
       FIELD("dt", TRACE_FLOAT, dt, 1),
       FIELD("every", TRACE_INTEGER, every, 1),
       FIELD("partial", TRACE_FLAG, partial, 1));
RECORD(precision, "tolerance", &default_trace_header,
       FIELD(NULL, TRACE_FLOAT, tolerance, 3),
       LIMITED("decimals", decimals, 1, TRACE_MOST_DECIMALS));
RECORD(view, "view", &default_trace_header,
       FIELD("center", TRACE_FLOAT, view.center, 2),
       FIELD("height", TRACE_FLOAT, view.height, 1),
       FIELD("follow", TRACE_NAME, view.follow, 1),
       LIMITED("size", view.size, 2, LARGEST_IMAGE_SIDE),
       FIELD("y_down", TRACE_FLAG, view.y_down, 1));
#undef RECORD_TYPE

#define RECORD_TYPE trace_scene
RECORD(step, "step", &default_scene,
       FIELD(NULL, TRACE_INTEGER, step, 1),
       FIELD(NULL, TRACE_HASH, hash, 1),
       FIELD("sample", TRACE_FLAG, sampled, 1));
RECORD(image, "image", &default_scene,
       FIELD(NULL, TRACE_FLOAT, focus, 4));
#undef RECORD_TYPE

#define RECORD_TYPE body_line
RECORD(body, "body", &default_body,
       FIELD(NULL, TRACE_NAME, name, 1),
       CHOICE(type, body_types),
       FIELD("color", TRACE_COLOR, color, 1),
       FIELD("scale", TRACE_FLOAT, scale, 2));
#undef RECORD_TYPE

#define RECORD_TYPE form_shape
RECORD(shape, "shape", &default_shape,
       CHOICE(geometry.kind, geometry_kinds),
       FIELD("size", TRACE_FLOAT, geometry.size, 2),
       FIELD("radius", TRACE_FLOAT, geometry.radius, 1),
       FIELD("offset", TRACE_FLOAT, offset, 2),
       FIELD("rotation", TRACE_FLOAT, rotation, 1),
       FIELD("loop", TRACE_FLAG, geometry.loop, 1),
       FIELD("one_sided", TRACE_FLAG, geometry.one_sided, 1),
       FIELD("sensor", TRACE_FLAG, sensor, 1),
       FIELD("one_way", TRACE_FLAG, one_way, 1),
       FIELD("normal", TRACE_FLOAT, normal, 2),
       FIELD("gravity", TRACE_FLOAT, field.gravity, 2),
       FIELD("attraction", TRACE_FLOAT, field.attraction, 1),
       FIELD("density", TRACE_FLOAT, field.density, 1),
       FIELD("flow", TRACE_FLOAT, field.flow, 2));
#undef RECORD_TYPE

#define RECORD_TYPE motion_line
RECORD(motion, "at", &default_motion,
       FIELD(NULL, TRACE_BODY, body, 1),
       FIELD(NULL, TRACE_FLOAT, motion.quantities, BODY_QUANTITIES),
       FIELD("asleep", TRACE_FLAG, motion.asleep, 1),
       FIELD("disabled", TRACE_FLAG, motion.disabled, 1));
#undef RECORD_TYPE

#define RECORD_TYPE detour_line
RECORD(detour, "detour", &default_detour,
       FIELD(NULL, TRACE_BODY, body, 1),
       FIELD("x", TRACE_FLOAT, detour.beyond[BODY_X], 2),
       FIELD("y", TRACE_FLOAT, detour.beyond[BODY_Y], 2),
       FIELD("angle", TRACE_FLOAT, detour.beyond[BODY_ANGLE], 2));
#undef RECORD_TYPE

#define RECORD_TYPE input_entry
RECORD(input, "input", NULL,
       CHOICE(kind, input_kinds),
       FIELD(NULL, TRACE_NAME, name, 1));
#undef RECORD_TYPE

#define RECORD_TYPE scene_joint
RECORD(joint, "joint", &default_joint,
       FIELD(NULL, TRACE_NAME, name, 1),
       CHOICE(type, joint_types),
       FIELD(NULL, TRACE_BODY, b, 1),
       FIELD("on", TRACE_BODY, a, 1),
       FIELD("anchors", TRACE_FLOAT, anchors, 4),
       FIELD("track", TRACE_FLOAT, track, 4),
       FIELD("ground", TRACE_FLOAT, ground, 4));
#undef RECORD_TYPE

#define RECORD_TYPE trace_summary
RECORD(end, "end", &default_trace_summary,
       FIELD("penetration", TRACE_FLOAT, penetration, 1),
       FIELD("joint_error", TRACE_FLOAT, joint_error, 1),
       FIELD("energy", TRACE_FLOAT, energy, 1),
       FIELD("asleep", TRACE_INTEGER, asleep, 1),
       FIELD("horizon", TRACE_INTEGER, horizon, 1),
       FIELD("set_by", TRACE_NAME, horizon_body, 1));
#undef RECORD_TYPE
// clang-format on

const trace_record *const header_records[] = {&record_scenario, &record_timing, &record_precision, &record_view, NULL};
