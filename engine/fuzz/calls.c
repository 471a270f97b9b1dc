// Reads its input as a run of API calls on a world that has a little of everything. Whatever they are, a refused call
// must change nothing, poses must stay finite, and a save of the result must load and carry on with the same bits.
#include "forgery.h"
#include "playground.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CALLS = 48, KEPT = 64 };

typedef struct player {
    const uint8_t *next, *end;
    tp_world *world;
    tp_body bodies[KEPT]; // stale ones stay
    tp_joint joints[KEPT];
} player;

static uint8_t take_byte(player *from) {
    return from->next < from->end ? *from->next++ : 0;
}

static float take_real(player *from) {
    static const float odd[] = {0,    NAN,   INFINITY, FLT_MAX, -FLT_MAX, FLT_MIN, 1e-20f, 1e-6f,
                                1e3f, -1e3f, 1e6f,     1e9f,    -1e9f,    1e15f,   1e-3f,  -1e-3f};
    uint8_t code = take_byte(from);
    return code < 240 ? (float)((code + 120) % 240 - 120) / 12 : odd[code - 240];
}

static tp_vec2 take_vector(player *from) {
    float x = take_real(from);
    return (tp_vec2){x, take_real(from)};
}

static tp_body take_body(player *from) {
    return from->bodies[take_byte(from) % KEPT];
}

static tp_shape take_shape(player *from) {
    tp_shape first = {0};
    tp_body_list_shapes(from->world, take_body(from), &first, 1, &(uint32_t){0});
    return first;
}

// Lets the input set a few of the floats from `first` to `last`, which lie side by side in a def.
static void take_fields(player *from, float *first, const float *last) {
    for (int count = take_byte(from) % 4; count > 0; count--) {
        size_t place = take_byte(from) % (((uintptr_t)last - (uintptr_t)first) / sizeof(float) + 1);
        float value = take_real(from);
        memcpy((char *)first + place * sizeof value, &value, sizeof value);
    }
}

static tp_geometry_def take_geometry(player *from, tp_vec2 points[6], uint8_t cells[6]) {
    static const uint32_t hole[] = {3};
    uint8_t bits = take_byte(from);
    tp_geometry_def def = {bits % 8, 0, {1, 0.5f}, points, cells, 2u + bits / 8 % 5, 3, 2, bits & 64, bits & 128};
    take_fields(from, &def.radius, &def.size.y);
    if (def.kind == TP_POLYGON && def.loop) def.kind = def.one_sided ? TP_OUTLINE : TP_HULL;
    if (def.kind == TP_OUTLINE && def.point_count == 6) def.holes = hole, def.hole_count = 1;
    for (uint32_t i = 0; def.kind >= TP_SEGMENT && i < 6; i++) points[i] = take_vector(from);
    for (uint32_t i = 0; def.kind == TP_TILES && i < 6; i++) cells[i] = take_byte(from) % 3;
    return def;
}

static tp_status declare_body(player *from) {
    tp_body *body = &from->bodies[take_byte(from) % KEPT];
    tp_body_def def = tp_body_def_default();
    tp_body_get_def(from->world, *body, &def);
    uint8_t bits = take_byte(from);
    def.type = 2 - bits % 3;
    def.bullet = bits & 4, def.fixed_rotation = bits & 8, def.asleep = bits & 16, def.enabled = bits % 7 != 6;
    take_fields(from, &def.position.x, &def.character.snap);
    return bits & 32 ? tp_body_create(from->world, &def, body) : tp_body_redeclare(from->world, *body, &def, bits >> 7);
}

static tp_status declare_shape(player *from) {
    tp_vec2 points[6] = {{0}};
    uint8_t cells[6] = {0}, bits = take_byte(from);
    if (bits >> 4 == 6) {
        tp_cell_edit edit = {bits % 4u, bits / 4u % 2, take_byte(from) % 3u};
        return tp_shape_set_cells(from->world, take_shape(from), &edit, 1, 0);
    }
    tp_geometry_def geometry = take_geometry(from, points, cells);
    tp_shape_def def = tp_shape_def_default();
    def.inline_geometry = &geometry;
    def.sensor = bits % 4 % 3, def.one_way = bits & 4, def.stay_events = bits & 8;
    take_fields(from, &def.offset.x, &def.density);
    take_fields(from, &def.material.friction, &def.material.restitution);
    return bits & 16 ? tp_shape_create(from->world, take_body(from), &def, NULL)
                     : tp_shape_replace(from->world, take_shape(from), &def, bits >> 7);
}

static tp_status declare_joint(player *from) {
    tp_joint *joint = &from->joints[take_byte(from) % KEPT];
    uint8_t bits = take_byte(from);
    tp_joint_def def = tp_joint_def_default(take_byte(from) % TP_JOINT_TYPE_COUNT);
    if (def.type == TP_JOINT_GEAR) {
        def.couples[0] = from->joints[take_byte(from) % KEPT];
        def.couples[1] = from->joints[take_byte(from) % KEPT];
    } else {
        def.a = take_body(from);
        def.b = take_body(from);
    }
    if (bits & 1) tp_joint_get_def(from->world, *joint, &def);
    def.limits.enabled = bits & 2, def.motor.enabled = bits & 4, def.spring.enabled = bits & 8, def.collide = bits & 16;
    take_fields(from, &def.anchor_a.x, &def.limits.upper);
    take_fields(from, &def.motor.speed, &def.motor.max_force);
    take_fields(from, &def.spring.hertz, &def.spring.target);
    if (bits & 32) take_fields(from, &def.ratio, &def.max_torque);
    return bits & 1 ? tp_joint_redeclare(from->world, *joint, &def, 0) : tp_joint_create(from->world, &def, joint);
}

static tp_status change_settings(player *from) {
    tp_settings settings;
    must(tp_world_get_settings(from->world, &settings));
    settings.substeps = 1 + take_byte(from) % 5;
    take_fields(from, &settings.gravity.x, &settings.up.y);
    take_fields(from, &settings.restitution_threshold, &settings.units_per_meter);
    return tp_world_set_settings(from->world, &settings, 0);
}

static tp_status ask(player *from) {
    tp_vec2 points[6] = {{0}}, start = take_vector(from), motion = take_vector(from);
    uint8_t cells[6] = {0};
    tp_geometry_def geometry = take_geometry(from, points, cells);
    tp_hit hit;
    tp_world_cast_ray(from->world, &(tp_ray){start, motion, INFINITY}, NULL, &hit);
    tp_world_cast_shape(from->world, &geometry, (tp_pose){start, {1, 0}}, motion, NULL, &hit);
    tp_world_overlap_shape(from->world, &geometry, (tp_pose){start, {1, 0}}, NULL, NULL, 0, &(uint32_t){0});
    return tp_world_get_debug_geometry(from->world, TP_DEBUG_ALL, &(tp_debug_geometry){0});
}

static tp_status act(player *from) {
    tp_body body = take_body(from);
    tp_vec2 vector = take_vector(from);
    float scalar = take_real(from);
    uint8_t which = take_byte(from);
    tp_command command = {which / 8, .body = body, .vector = vector, .point = vector, .scalar = scalar};
    switch (which % 8) {
    case 0: return tp_body_destroy(from->world, body);
    case 1: return tp_body_set_pose(from->world, body, vector, scalar, which >> 7);
    case 2: return tp_body_apply_impulse_at(from->world, body, vector, (tp_vec2){scalar, 0});
    case 3: return tp_body_move(from->world, body, vector, NULL, NULL);
    case 4: return tp_body_move_to(from->world, body, vector, scalar);
    case 5: return tp_shape_destroy(from->world, take_shape(from));
    case 6: return tp_body_set_velocity(from->world, body, vector);
    default: return tp_batch_queue(from->world, &command, 1);
    }
}

// Fields, blasts, overridden contacts and materials.
static tp_status play(player *from) {
    tp_shape shape = take_shape(from), other = take_shape(from);
    uint8_t which = take_byte(from);
    tp_shape_def def = tp_shape_def_default();
    tp_shape_get_def(from->world, shape, &def);
    def.field.use_gravity = which & 8;
    take_fields(from, &def.field.gravity.x, &def.field.flow.y);
    take_fields(from, &def.material.surface_speed, &def.material.break_impulse);
    tp_explosion blast = {UINT64_MAX, {0, 1}, 3, 3, 5};
    switch (which % 8) {
    case 0: return tp_shape_set_field(from->world, shape, &def.field, which >> 7);
    case 1: def.sensor = TP_SENSOR_ON; return tp_shape_replace(from->world, shape, &def, which >> 7);
    case 2: def.hit_events = which & 8; return tp_shape_replace(from->world, shape, &def, which >> 7);
    case 3: return tp_shape_set_material(from->world, shape, &def.material);
    case 4: return tp_contact_disable(from->world, shape, other);
    case 5: return tp_contact_set_material(from->world, shape, other, &def.material, take_byte(from) % 128u);
    case 6: return tp_contact_reset(from->world, shape, other);
    default: take_fields(from, &blast.position.x, &blast.impulse); return tp_world_explode(from->world, &blast);
    }
}

// It adds the world to itself. A prefab that is refused may change the hash, so this never reports that.
static tp_status add_prefab(player *from) {
    enum { MOST_BODIES = 150 };
    tp_world_info info;
    tp_prefab *prefab;
    tp_prefab_def def = tp_prefab_def_default();
    take_fields(from, &def.position.x, &def.velocity.y);
    must(tp_world_get_info(from->world, &info));
    if (info.bodies > MOST_BODIES) return TP_OK;
    saved save = save_of(from->world);
    must(tp_prefab_create(from->world, save.bytes, save.size, &prefab));
    tp_status status = tp_world_add_prefab(from->world, prefab, &def, NULL, 0, &(uint32_t){0});
    uint32_t before = info.bodies;
    must(tp_world_get_info(from->world, &info));
    if (info.bodies != (status == TP_OK ? 2 * before : before)) abort();
    tp_prefab_destroy(prefab);
    free(save.bytes);
    return TP_OK;
}

static tp_status adjust(player *from) {
    tp_body body = take_body(from);
    tp_joint joint = from->joints[take_byte(from) % KEPT];
    tp_vec2 vector = take_vector(from);
    tp_body_def def = tp_body_def_default();
    tp_body_get_def(from->world, body, &def);
    uint8_t which = take_byte(from);
    switch (which % 16) {
    case 0: return tp_world_shift_origin(from->world, vector);
    case 1: return tp_body_set_damping(from->world, body, vector.x, vector.y);
    case 2: return tp_body_set_gravity_scale(from->world, body, vector.x);
    case 3: return tp_body_apply_angular_impulse(from->world, body, vector.x);
    case 4: return tp_body_clear_forces(from->world, body);
    case 5: return tp_body_wake_around(from->world, body);
    case 6: return tp_body_sleep_island(from->world, body);
    case 7: return tp_body_set_name(from->world, body, &"a name of more than one quad"[which / 16]);
    case 8: return tp_joint_set_name(from->world, joint, which & 16 ? "pin" : "");
    case 9: return tp_joint_set_length(from->world, joint, vector.x);
    case 10: return tp_joint_set_motor(from->world, joint, vector.x, vector.y);
    case 11: return tp_body_list_contact_points(from->world, body, (tp_contact_point[2]){{0}}, 2, &(uint32_t){0});
    case 12: return add_prefab(from);
    case 13: def.lock_x = which & 16, def.lock_y = which & 32; break;
    case 14: def.use_center_of_mass = true, def.center_of_mass = vector; break;
    default:
        def.character.pushes = which & 16, def.character.floating = which & 32;
        take_fields(from, &def.character.push_force, &def.character.mass);
    }
    return tp_body_redeclare(from->world, body, &def, 0);
}

static tp_status step(player *from) {
    uint8_t which = take_byte(from);
    if (which % 8 == 7) return tp_world_prepare(from->world);
    return tp_world_step(from->world, which < 240 ? 1.0f / 60 : take_real(from));
}

static uint64_t hash_of(tp_world *world) {
    uint64_t hash;
    must(tp_world_hash(world, &hash));
    return hash;
}

static void check_outcome(const player *from) {
    tp_world *twin;
    saved save = save_of(from->world);
    must(tp_world_create(NULL, &twin));
    must(tp_world_load(twin, save.bytes, save.size));
    must(tp_world_step(twin, 1.0f / 60));
    must(tp_world_step(from->world, 1.0f / 60));
    if (hash_of(twin) != hash_of(from->world)) abort();
    for (int i = 0; i < KEPT; i++) {
        tp_body_state state = {0};
        tp_body_get_state(twin, from->bodies[i], &state);
        if (!isfinite(state.pose.position.x) || !isfinite(state.pose.position.y) || !isfinite(state.angle)) abort();
    }
    tp_world_destroy(twin);
    free(save.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static tp_status (*const calls[])(player *) = {step, act, declare_body,    declare_shape, declare_joint, step,
                                                   act,  ask, change_settings, play,          adjust};
    player from = {data, data + size};
    must(tp_world_create(NULL, &from.world));
    build_yard(from.world);
    must(tp_world_list_bodies(from.world, from.bodies, KEPT, &(uint32_t){0}));
    must(tp_world_list_joints(from.world, from.joints, KEPT, &(uint32_t){0}));
    for (int i = 0; i < MOST_CALLS && from.next < from.end; i++) {
        uint64_t before = hash_of(from.world);
        tp_status status = calls[take_byte(&from) % (sizeof calls / sizeof *calls)](&from);
        if (status != TP_OK && hash_of(from.world) != before) abort();
    }
    check_outcome(&from);
    tp_world_destroy(from.world);
    return 0;
}
