#include "scenario/recorded_game.h"

#include "backend/replay.h"
#include "file/path.h"
#include "scenario/saved_world.h"

#include <string.h>

bool is_recording(const char *path, const void *bytes, size_t size) {
    size_t length = strlen(TP_RECORDING_MAGIC);
    return path_has_extension(path, RECORDING_EXTENSION) ||
           (size >= length && memory_matches(bytes, TP_RECORDING_MAGIC, length));
}

bool is_recording_file(const char *path) {
    return path_has_extension(path, RECORDING_EXTENSION) ||
           (path_is_file(path) && path_contents_start_with(path, TP_RECORDING_MAGIC));
}

void remark_on_recording(const char *path, const tp_recording *recording) {
    tp_recording_info info;
    tp_recording_get_info(recording, &info);
    if (info.is_cut) complain(EXIT_OK, "%s is cut short after step %llu", path, (unsigned long long)info.steps);
    if (info.simulation != tp_simulation_version())
        complain(EXIT_OK, "%s is from simulation version %u, and this is %u, so its calls may move things differently",
                 path, info.simulation, tp_simulation_version());
}

static tp_status list_all_contents(scenario *scene, backend_world *world, content_names *names) {
    replay_effects effects = {0};
    tp_status status = TP_OK;
    for (int32_t step = 1; step <= scene->steps && status == TP_OK; step++) {
        status = backend_replay_to_step(world, &effects);
        list_new_contents(scene, world, names);
        if (status == TP_OK) status = backend_replay_call(world, &effects);
        list_new_contents(scene, world, names); // those of a batch
        while (effects.edited.count) scene->bodies.items[effects.edited.items[--effects.edited.count]].can_move = true;
    }
    for (size_t i = 0; effects.loaded && i < scene->bodies.count; i++) scene->bodies.items[i].can_move = true;
    ARRAY_FREE(&effects.edited);
    return status;
}

static tp_status read_calls(scenario *scene, bool header_only) {
    backend_world *world = NULL;
    content_names names = {0};
    tp_status status = backend_open_replay(scene->recording, &world);
    if (status == TP_OK) status = backend_replay_to_step(world, NULL);
    if (status == TP_OK) {
        scene->world = (world_settings){backend_get_settings(world), recognised_dt(backend_next_call(world).dt)};
        list_new_contents(scene, world, &names);
    }
    if (status == TP_OK && !header_only) status = list_all_contents(scene, world, &names);
    content_names_free(&names);
    backend_close(world);
    return status;
}

tp_status read_recorded_game(scenario *scene, const void *bytes, size_t size, bool header_only, const char **cause) {
    tp_recording_info info;
    text_append_bytes(&scene->save, bytes, size);
    tp_status status = tp_recording_open(scene->save.chars, size, NULL, &scene->recording);
    *cause = tp_last_error();
    if (status != TP_OK) return status;
    tp_recording_get_info(scene->recording, &info);
    *cause = "it has more steps than a run can";
    if (info.steps > MOST_STEPS) return TP_ERROR_INVALID;
    scene->steps = (int32_t)info.steps;
    scene->needs = CAN(CAP_SAVES);
    scene->source_hash = hash_bytes(0, bytes, size);
    if (!header_only) remark_on_recording(scene->path, scene->recording);
    status = read_calls(scene, header_only);
    *cause = backend_error();
    return status;
}
