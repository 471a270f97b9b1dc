// Every random value is drawn by a key, never from a stream: C leaves the order of arguments to the compiler.
#include "playground.h"

#include <string.h>

enum { MOST_LISTED = 128, USUAL_PROPS = 40 };

uint64_t stir(uint64_t digest, uint64_t value) {
    digest = (digest ^ value) * 0xd6e8feb86659fd93u + 1;
    digest = (digest ^ digest >> 32) * 0xd6e8feb86659fd93u;
    return digest ^ digest >> 32;
}

static uint32_t draw(uint64_t seed, int key, uint32_t count) {
    return count ? (uint32_t)(stir(seed, (uint64_t)key) % count) : 0;
}

static float between(uint64_t seed, int key, float least, float most) {
    return least + (most - least) * (float)draw(seed, key, 1024) / 1024;
}

static tp_vec2 spot(uint64_t seed) {
    return (tp_vec2){between(seed, 1, -10, 10), between(seed, 2, 1, 7)};
}

static tp_vec2 shove(uint64_t seed, float size) {
    return (tp_vec2){between(seed, 3, -size, size), between(seed, 4, -size, size)};
}

// What an edit acts on. Any of it may be null, which makes the edit fail.
typedef struct victim {
    tp_body body;
    tp_shape shape;
    tp_joint joint;
    tp_body_def body_def;
    tp_shape_def shape_def;
    uint32_t props;
} victim;

static victim choose(const tp_world *world, uint64_t seed) {
    tp_body bodies[MOST_LISTED] = {{0}};
    tp_joint joints[MOST_LISTED] = {{0}};
    uint32_t count;
    victim chosen = {.body_def = tp_body_def_default(), .shape_def = tp_shape_def_default()};
    must(tp_world_list_bodies(world, bodies, MOST_LISTED, &count));
    for (uint32_t i = 0; i < count && i < MOST_LISTED; i++) {
        tp_body_def def;
        must(tp_body_get_def(world, bodies[i], &def));
        if (def.tag >= FIRST_PROP) bodies[chosen.props++] = bodies[i];
    }
    chosen.body = bodies[draw(seed, 5, chosen.props)];
    must(tp_world_list_joints(world, joints, MOST_LISTED, &count));
    chosen.joint = joints[draw(seed, 7, count < MOST_LISTED ? count : MOST_LISTED)];
    tp_body_list_shapes(world, chosen.body, &chosen.shape, 1, &count);
    tp_body_get_def(world, chosen.body, &chosen.body_def);
    tp_shape_get_def(world, chosen.shape, &chosen.shape_def);
    return chosen;
}

static tp_status recut_level(tp_world *world, uint64_t seed) {
    uint8_t cells[32] = {0};
    for (int i = 0; i < 32; i++) cells[i] = i >= 24 ? TP_CELL_SOLID : i % 8 < 3 ? (uint8_t)draw(seed, 100 + i, 3) : 0;
    tp_shape tiles;
    tp_shape_def def = tp_shape_def_default();
    tp_geometry_def outline = tp_tiles(cells, 8, 4, 1);
    def.tag = TAG_LEVEL;
    def.inline_geometry = &outline;
    must(tp_world_find_shapes(world, &def.tag, 1, &tiles));
    tp_geometry_def old = {0};
    tp_status status = tp_shape_get_geometry(world, tiles, &old);
    return old.kind == TP_TILES ? tp_shape_replace(world, tiles, &def, TP_EDIT_DEFAULT) : status;
}

static tp_status swap_geometry(tp_world *world, uint64_t seed, tp_shape shape) {
    tp_geometry geometry;
    tp_geometry_def outline = tp_capsule(between(seed, 8, 0.3f, 1), 0.4f);
    must(tp_geometry_create(world, &outline, &geometry));
    tp_status status = tp_shape_set_geometry(world, shape, geometry, TP_EDIT_DEFAULT);
    if (draw(seed, 9, 2)) must(tp_geometry_destroy(world, geometry));
    return status;
}

static tp_status edit_world(tp_world *world, uint64_t seed) {
    uint64_t rows[64];
    tp_settings settings;
    must(tp_world_get_settings(world, &settings));
    must(tp_world_get_layer_matrix(world, rows));
    rows[1] ^= 2;
    settings.gravity.x = between(seed, 8, -1, 1);
    settings.substeps = 3 + (int32_t)draw(seed, 9, 3);
    switch (draw(seed, 10, 4)) {
    case 0: return tp_world_set_settings(world, &settings, TP_EDIT_NO_WAKE);
    case 1: return tp_world_set_layer_matrix(world, rows, TP_EDIT_DEFAULT);
    default: return recut_level(world, seed);
    }
}

// It overrides the contact of the victim with the first of the level's shapes.
static tp_status edit_for_play(tp_world *world, uint64_t seed, victim of) {
    tp_body level;
    tp_shape floor = {0};
    uint32_t count;
    tp_shape_def def;
    must(tp_world_list_bodies(world, &level, 1, &count));
    must(tp_body_list_shapes(world, level, &floor, 1, &(uint32_t){0}));
    if (tp_shape_get_def(world, of.shape, &def) != TP_OK || def.sensor != TP_SENSOR_OFF) return TP_OK;
    tp_explosion blast = {UINT64_MAX, spot(seed), 2, 2, 3};
    def.material.break_impulse = 8;
    of.body_def.use_center_of_mass = true;
    of.body_def.center_of_mass = shove(seed, 0.1f);
    switch (draw(seed, 18, 7)) {
    case 0: return tp_world_explode(world, &blast);
    case 1: return tp_contact_disable(world, of.shape, floor);
    case 2: return tp_contact_set_material(world, of.shape, floor, &def.material, TP_MATERIAL_RESTITUTION);
    case 3: return tp_body_set_name(world, of.body, draw(seed, 19, 2) ? "a name of more than one quad" : "");
    case 4: return tp_shape_set_material(world, of.shape, &def.material);
    case 5: return tp_body_redeclare(world, of.body, &of.body_def, TP_EDIT_DEFAULT);
    default: return count < MOST_LISTED ? tp_body_sleep_island(world, of.body) : TP_OK; // a large pile stays busy
    }
}

static tp_status edit_directly(tp_world *world, uint64_t seed, victim of) {
    tp_edit_flags flags = draw(seed, 11, 4) == 0 ? TP_EDIT_NO_WAKE : TP_EDIT_DEFAULT;
    float scale = between(seed, 12, 0.7f, 1.3f);
    tp_filter filter = {.layer = 1 + draw(seed, 13, 2), .mask = UINT64_MAX, .group = draw(seed, 14, 2)};
    tp_vec2 fast = shove(seed, 90);
    switch (draw(seed, 15, 32)) {
    case 0: return of.props > USUAL_PROPS / 2 ? tp_body_destroy(world, of.body) : TP_OK;
    case 1: return tp_body_set_enabled(world, of.body, !of.body_def.enabled || draw(seed, 16, 2));
    case 2: return tp_body_set_type(world, of.body, draw(seed, 16, 2) ? TP_DYNAMIC : (int)draw(seed, 17, 2), flags);
    case 3: return tp_body_set_scale(world, of.body, (tp_vec2){-scale, scale}, flags);
    case 4: return tp_body_set_pose(world, of.body, spot(seed), scale, flags);
    case 5: return tp_body_apply_impulse_at(world, of.body, shove(seed, 1), of.body_def.position);
    case 6: return tp_body_apply_force(world, of.body, shove(seed, 50));
    case 7: return tp_body_sleep(world, of.body);
    case 8: return tp_body_drop_through(world, of.body);
    case 9: return tp_body_set_velocity(world, of.body, of.body_def.type == TP_DYNAMIC ? fast : shove(seed, 1));
    case 10: return tp_shape_set_filter(world, of.shape, &filter, flags);
    case 11: return swap_geometry(world, seed, of.shape);
    case 12: return tp_body_set_mass(world, of.body, between(seed, 16, 0.1f, 30), flags);
    case 13: return edit_world(world, seed);
    case 14:
    case 15: return edit_for_play(world, seed, of);
    default: return TP_OK;
    }
}

static tp_status spawn_pair(tp_world *world, uint64_t seed, victim of) {
    static const tp_vec2 triangle[] = {{-0.3f, 0}, {0.3f, 0}, {0, 0.5f}};
    tp_body_def body = tp_body_def_default();
    tp_shape_def shape = tp_shape_def_default();
    tp_geometry_def outline = draw(seed, 18, 2) ? tp_polygon(triangle, 3) : tp_circle(between(seed, 19, 0.1f, 0.4f));
    tp_joint_def joint = tp_joint_def_default(draw(seed, 20, 2) ? TP_JOINT_HINGE : TP_JOINT_ROPE);
    body.tag = shape.tag = FIRST_PROP + draw(seed, 21, 1000);
    body.position = spot(seed);
    shape.inline_geometry = &outline;
    shape.material.restitution = between(seed, 22, 0, 0.5f);
    joint.anchor_a = (tp_vec2){0.5f, 0};
    joint.break_force = between(seed, 23, 0, 40);
    tp_command commands[] = {{TP_COMMAND_CREATE_BODY, .body_def = &body, .shape_def = &shape},
                             {TP_COMMAND_CREATE_BODY, .body_def = &body, .shape_def = &shape},
                             {TP_COMMAND_CREATE_JOINT, .joint_def = &joint, .place_a = 1, .place = 2},
                             {TP_COMMAND_SET_VELOCITY, .place = 2, .vector = shove(seed, 5)}};
    return tp_batch_queue(world, commands, of.props < USUAL_PROPS ? 4 : 0);
}

static tp_status edit_by_batch(tp_world *world, uint64_t seed, victim of) {
    tp_geometry_def lump = tp_box(0.3f, 0.5f);
    tp_command command = {.body = of.body, .shape = of.shape, .joint = of.joint, .vector = shove(seed, 2)};
    command.point = of.body_def.position;
    command.scalar = between(seed, 24, -0.2f, 0.2f);
    command.option = 1;
    command.body_def = &of.body_def;
    command.shape_def = &of.shape_def;
    of.body_def.bullet = draw(seed, 25, 2);
    of.shape_def.inline_geometry = &lump;
    of.shape_def.offset = shove(seed, 0.3f);
    of.shape_def.sensor = draw(seed, 26, 4) == 0 ? TP_SENSOR_ON : TP_SENSOR_OFF;
    command.kind = (tp_command_kind)draw(seed, 27, 64); // most of which are no kind at all
    if (command.kind == TP_COMMAND_SET_POSE) command.point = spot(seed);
    if (command.kind >= 9 && command.kind < 13) return spawn_pair(world, seed, of);
    return tp_batch_queue(world, &command, 1);
}

static tp_status drive(tp_world *world, uint64_t seed) {
    tp_body bodies[2];
    tp_world_info info;
    tp_query_filter filter = tp_query_filter_default();
    must(tp_world_find_bodies(world, (uint64_t[]){TAG_WALKER, TAG_LIFT}, 2, bodies));
    must(tp_world_get_info(world, &info));
    float phase = (float)(info.steps % 240) / 120 - 1;
    tp_vec2 stride = {phase < 0 ? 0.1f : -0.1f, -0.05f};
    tp_command commands[] = {{TP_COMMAND_MOVE_TO, .body = bodies[1], .point = {7, 2 + phase * phase}},
                             {TP_COMMAND_MOVE, .body = bodies[0], .vector = stride, .filter = &filter}};
    bool queued = draw(seed, 28, 2);
    if (!queued) tp_body_move(world, bodies[0], stride, NULL, NULL);
    return tp_batch_queue(world, commands, queued ? 2 : 1);
}

uint64_t meddle(tp_world *world, uint64_t seed) {
    uint64_t first = stir(seed, 1), second = stir(seed, 2);
    uint64_t digest = stir(0, (uint64_t)edit_by_batch(world, first, choose(world, first)));
    digest = stir(digest, (uint64_t)edit_directly(world, second, choose(world, second)));
    return stir(digest, (uint64_t)drive(world, seed));
}

static uint64_t stir_party(uint64_t digest, tp_party party) {
    return stir(stir(digest, party.shape.bits), party.body_tag);
}

static uint64_t stir_hit(uint64_t digest, tp_hit hit) {
    float values[] = {hit.point.x, hit.point.y, hit.normal.x, hit.normal.y, hit.distance, hit.fraction};
    uint64_t bits[3];
    memcpy(bits, values, sizeof bits);
    return stir(stir(stir(stir_party(digest, hit.target), bits[0]), bits[1]), bits[2]);
}

uint64_t probe(const tp_world *world, uint64_t seed) {
    enum { ROOM = 8 };
    tp_hit hits[ROOM];
    tp_party found[ROOM];
    uint32_t count;
    tp_vec2 at = spot(seed);
    tp_ray ray = {at, {between(seed, 3, -1, 1), -0.3f}, 50};
    tp_geometry_def box = tp_box(0.5f, 0.3f);
    must(tp_world_cast_shape(world, &box, (tp_pose){at, tp_rotation_from_angle(at.x)}, shove(seed, 9), NULL, hits));
    uint64_t digest = stir_hit(0, hits[0]);
    must(tp_world_cast_ray_all(world, &ray, NULL, hits, ROOM, &count));
    for (uint32_t i = 0; i < count && i < ROOM; i++) digest = stir_hit(digest, hits[i]);
    must(tp_world_overlap_box(world, (tp_bounds){{at.x, -1}, {at.x + 3, at.y}}, NULL, found, ROOM, &count));
    for (uint32_t i = 0; i < count && i < ROOM; i++) digest = stir_party(digest, found[i]);
    return stir(digest, count);
}

uint64_t romp(tp_world *world, uint64_t seed, int steps) {
    uint64_t digest = 0, hash;
    for (int i = 0; i < steps; i++) {
        digest = stir(digest, meddle(world, stir(seed, (uint64_t)i)));
        must(tp_world_step(world, 1.0f / 60));
        must(tp_world_hash(world, &hash));
        digest = stir(stir(digest, hash), probe(world, stir(seed, (uint64_t)i)));
    }
    return digest;
}
