// Tells the format from the contents, and turns what its reader built into checked YAML.
#include "import/importer.h"

#include "file/path.h"
#include "import/choice.h"
#include "import/source.h"
#include "import/view.h"
#include "plain/plain.h"
#include "scenario/files.h"
#include "scenario/recorded_game.h"
#include "scenario/saved_world.h"

#include <errno.h>

static void refuse_level_options(importer *self, const char *noun) {
    const import_options *given = self->options;
    if (given->layers.count || given->levels.count || given->solid.count || given->one_way.count || given->scale > 0)
        import_refuse(self, "--layer, --level, --solid, --one-way and --scale are for Tiled and LDtk, and this is %s",
                      noun);
}

static const char *read_level(importer *self, json_t *root) {
    const char *type = text_at(root, "type");
    if (strcmp(type, "map") == 0 || (json_object_get(root, "tilewidth") && json_object_get(root, "layers"))) {
        import_tiled(self, root);
        return "Tiled";
    }
    if (json_object_get(root, "levels") || json_object_get(root, "worlds") || json_object_get(root, "layerInstances")) {
        import_ldtk(self, root);
        return "LDtk";
    }
    if (json_object_get(root, "gravity") || json_is_array(json_object_get(root, "body"))) {
        refuse_level_options(self, "from R.U.B.E.");
        import_rube(self, root);
        return "R.U.B.E.";
    }
    if (strcmp(type, "tileset") == 0 || strcmp(type, "template") == 0 || strcmp(type, "world") == 0)
        import_refuse(self, "it is a Tiled %s; import a map that %s", type, *type == 'w' ? "it lists" : "uses it");
    else if (json_object_get(root, "metaworld"))
        import_refuse(self, "it is R.U.B.E.'s own document; export it there as JSON");
    else
        import_refuse(self, "it is not a Tiled map, an LDtk project or level, or R.U.B.E.'s JSON");
    return NULL;
}

// Returns the format's name.
static const char *read_any(importer *self, const void *bytes, size_t size) {
    if (is_saved_world(bytes, size)) {
        refuse_level_options(self, "a save");
        if (self->status == EXIT_OK) import_save(self, bytes, size);
        return "save";
    }
    if (is_recording(self->path, bytes, size)) {
        refuse_level_options(self, "a recording");
        if (self->status == EXIT_OK) import_recording(self, bytes, size);
        return "recording";
    }
    json_t *root = source_parse(self, self->path, bytes, size).root;
    return root ? read_level(self, root) : NULL;
}

static json_t *sets_as_lists(json_t *sets) {
    json_t *lists = json_object(), *set, *member;
    const char *why, *name;
    json_object_foreach(sets, why, set) {
        json_t *list = json_array();
        json_object_foreach(set, name, member) json_array_append_new(list, json_string(name));
        json_object_set_new(lists, why, list);
    }
    return lists;
}

static void check_by_loading(importer *self, text_buffer *yaml) {
    if (yaml->length > LARGEST_FILE) {
        import_refuse(self, "the scenario would be larger than the limit of 64 MiB");
        return;
    }
    text_buffer problems = {0};
    scenario *scene;
    if (scenario_parse("its scenario", yaml->chars, yaml->length, &(load_options){.messages = &problems}, &scene) !=
        EXIT_OK)
        import_refuse(self, "%.*s", (int)strcspn(text_string(&problems), "\n"), text_string(&problems));
    if (scene && json_object_size(self->files)) import_append_view(scene, yaml);
    scenario_free(scene);
    text_free(&problems);
}

static importer importer_open(const char *path, const import_options *options) {
    importer self = {options,
                     path,
                     .body_names = json_object(),
                     .joint_names = json_object(),
                     .left_out = json_object(),
                     .filter_groups = json_object(),
                     .offered = json_object(),
                     .files = json_object()};
    self.scene = json_pack("{s:s, s:{}, s:{}, s:[], s:{}, s:[], s:[], s:[]}", "description",
                           import_text(&self, "Imported from %s", path_name(path)), "world", "materials", "layers",
                           "collide", "bodies", "joints", "groups");
    self.bodies = json_object_get(self.scene, "bodies");
    self.joints = json_object_get(self.scene, "joints");
    return self;
}

static void importer_close(importer *self) {
    json_t *owned[] = {self->scene,         self->body_names, self->joint_names, self->left_out,
                       self->filter_groups, self->offered,    self->files};
    for (size_t i = 0; i < COUNT_OF(owned); i++) json_decref(owned[i]);
    arena_free(&self->pool);
}

exit_status import_bytes(const char *path, const void *bytes, size_t size, const import_options *options,
                         import_result *out) {
    importer self = importer_open(path, options);
    *out = (import_result){read_any(&self, bytes, size)};
    self.place = NULL;
    choice_check(&self);
    if (self.status == EXIT_OK) {
        out->bodies = json_array_size(self.bodies);
        out->joints = json_array_size(self.joints);
        import_nest_names(&self);
        plain_write_whole(self.scene, &out->yaml);
        out->left_out = sets_as_lists(self.left_out);
        check_by_loading(&self, &out->yaml);
    }
    importer_close(&self);
    return self.status;
}

exit_status import_file(const char *path, const import_options *options, import_result *out) {
    text_buffer bytes = {0};
    *out = (import_result){0};
    int cause = path_read(path, LARGEST_FILE, &bytes);
    if (cause == EFBIG && path_is_file(path) &&
        (path_contents_start_with(path, TP_SAVE_MAGIC) || is_recording_file(path)))
        cause = path_read(path, SIZE_MAX, &bytes);
    exit_status status = cause ? complain(path_failure_status(cause), "cannot import %s: %s", path,
                                          cause == EFBIG ? "it is larger than the limit of 64 MiB" : strerror(cause))
                               : import_bytes(path, text_string(&bytes), bytes.length, options, out);
    text_free(&bytes);
    return status;
}

void import_result_free(import_result *result) {
    text_free(&result->yaml);
    json_decref(result->left_out);
}
