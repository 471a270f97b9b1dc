#include "scenario/saved_world.h"

#include "scenario/source.h"
#include "scenario/world.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

bool is_saved_world(const void *bytes, size_t size) {
    return size >= strlen(TP_SAVE_MAGIC) && memory_matches(bytes, TP_SAVE_MAGIC, strlen(TP_SAVE_MAGIC));
}

// What has no name goes by its number, and a name that is taken gets the number after it. A game's name may hold
// control characters, which would break the lines that it is printed in.
static const char *unique_name(scenario *scene, string_map *taken, const char *given, uint32_t index) {
    text_buffer name = {0};
    for (const char *each = given; *each; each++) text_append_char(&name, iscntrl((unsigned char)*each) ? ' ' : *each);
    while (!name.length || map_find(taken, name.chars, name.length)) text_printf(&name, "#%u", index);
    char *kept = arena_string(&scene->source->pool, name.chars, name.length);
    map_put(taken, kept, kept);
    text_free(&name);
    return kept;
}

void list_new_contents(scenario *scene, const backend_world *world, content_names *taken) {
    for (body_index i = (body_index)scene->bodies.count; i < backend_body_limit(world); i++) {
        scenario_body body = {unique_name(scene, &taken->bodies, backend_body_name(world, i), i),
                              .color = NO_COLOR_GIVEN, .life = {0, FOREVER}};
        body.def = backend_has_body(world, i) ? backend_get_body(world, i) : tp_body_def_default();
        body.can_move = body.def.type != TP_STATIC;
        adopt_name(scene, body.name, BODY_NAME, i);
        ARRAY_PUSH(&scene->bodies, body);
    }
    for (joint_index i = (joint_index)scene->joints.count; i < backend_joint_limit(world); i++) {
        scenario_joint joint = {unique_name(scene, &taken->joints, backend_joint_name(world, i), i), .a = NO_BODY,
                                .life = {0, FOREVER}};
        if (backend_has_joint(world, i)) {
            joint.def = backend_get_joint(world, i);
            backend_joint_bodies(world, i, &joint.a, &joint.b);
        }
        adopt_name(scene, joint.name, JOINT_NAME, i);
        ARRAY_PUSH(&scene->joints, joint);
    }
}

void content_names_free(content_names *taken) {
    map_free(&taken->bodies);
    map_free(&taken->joints);
}

double recognised_dt(float dt) {
    if (!(dt > 0)) return DEFAULT_DT;
    double period = 1 / round(1 / (double)dt);
    return (float)period == dt ? period : (double)dt;
}

tp_status read_saved_world(scenario *scene, const void *bytes, size_t size) {
    backend_world *world = NULL;
    tp_status status = backend_open(backend_at(0), &(backend_options){.settings = tp_settings_default(1)}, &world);
    if (status == TP_OK) status = backend_load(world, bytes, size, SAVED_BY_GAME);
    if (status == TP_OK) {
        text_append_bytes(&scene->save, bytes, size);
        tp_world_info info;
        content_names taken = {0};
        tp_world_get_info(backend_topple_world(world), &info);
        scene->world = (world_settings){backend_get_settings(world), recognised_dt(info.last_dt)};
        scene->needs = CAN(CAP_SAVES);
        scene->source_hash = hash_bytes(0, bytes, size);
        list_new_contents(scene, world, &taken);
        content_names_free(&taken);
    }
    backend_close(world);
    return status;
}
