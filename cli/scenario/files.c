#include "scenario/files.h"

#include "file/path.h"
#include "scenario/sections.h"
#include "text/spelling.h"

#include <errno.h>
#include <string.h>

typedef struct gathering {
    const reader *in;
    root_list *roots;
    string_map seen; // by real path
    exit_status status;
} gathering;

static void add_root(gathering *all, const node *root, int depth);

static bool is_first_visit(gathering *all, const char *path) {
    char *real = realpath(path, NULL);
    bool first = !real || !map_find(&all->seen, real, strlen(real));
    if (first && real) map_put(&all->seen, arena_string(all->in->scratch, real, strlen(real)), all);
    free(real);
    return first;
}

// A later format may have other keys, and is refused for its version.
static bool is_scenario(const reader *in, const node *item, const node *root) {
    if (root->kind != NODE_MAPPING)
        return refuse(in, item, "%s is not a scenario, which is a mapping with keys such as 'bodies'",
                      root->file->name);
    suggestion guess;
    const node_pair *unknown = node_get(root, "topple") ? NULL : find_unknown_key(root, &scenario_type, &guess);
    return !unknown || refuse(in, item, "%s is not a scenario, since the key on its line %u is unknown%s",
                              root->file->name, unknown->key->line, suggestion_phrase(&guess));
}

// Messages go into reports that others read, so none quotes a file until it is known to be a scenario.
static void add_included(gathering *all, const reader *in, const node *item, const char *path, const text_buffer *bytes,
                         int depth) {
    document_set *documents = &in->scene->source->documents;
    const node *root = document_parse(documents, path, bytes->chars, bytes->length, in->problems);
    if (root && root->kind == NODE_EMPTY) return;
    if (root && is_scenario(in, item, root)) {
        add_root(all, root, depth);
    } else {
        ARRAY_LAST(&documents->files)->is_private = true;
        all->status = EXIT_INVALID;
    }
}

static void read_include(gathering *all, const reader *in, const node *item, const char *path, int depth) {
    text_buffer bytes = {0};
    int cause = depth > DEEPEST_INCLUDE ? 0 : path_read(strcmp(path, "-") == 0 ? "./-" : path, LARGEST_FILE, &bytes);
    if (depth > DEEPEST_INCLUDE)
        refuse(in, item, "includes nest deeper than the limit of %d", DEEPEST_INCLUDE);
    else if (cause == EFBIG)
        refuse(in, item, "%s is larger than the limit of 64 MiB", path);
    else if (cause)
        refuse(in, item, "cannot read %s: %s", path, strerror(cause));
    else
        add_included(all, in, item, path, &bytes, depth);
    // All that uses the missing file would be reported too, and would hide the cause.
    if (cause || depth > DEEPEST_INCLUDE) all->status = cause ? path_failure_status(cause) : EXIT_INVALID;
    text_free(&bytes);
}

static void add_includes(gathering *all, const node *root, int depth) {
    reader keyed;
    const node *list = enter_key(all->in, root, "include", &keyed);
    if (list && !all->in->budget->may_include) {
        refuse(&keyed, list, "other files cannot be read here");
        return;
    }
    char *folder = path_folder(root->file->name);
    for (uint32_t i = 0; i < node_length(list) && !all->in->problems->fatal; i++) {
        const char *relative = NULL;
        if (!read_text(&keyed, node_item(list, i), &relative)) continue;
        char *path = path_join(folder, relative);
        if (is_first_visit(all, path)) read_include(all, &keyed, node_item(list, i), path, depth + 1);
        free(path);
    }
    free(folder);
}

// A later format may mean anything, so nothing else is said about it.
static bool has_known_format(const reader *in, const node *root) {
    const node *given = node_get(root, "topple");
    if (!given || (given->kind == NODE_SCALAR && (strcmp(given->text, "1") == 0 || strcmp(given->text, "1.0") == 0)))
        return true;
    refuse(in, given, "this release reads format version %d, and the file says %s", SCENARIO_FORMAT,
           describe_node(given).chars);
    in->problems->fatal = true;
    return false;
}

static void add_root(gathering *all, const node *root, int depth) {
    const reader *in = all->in;
    if (root->kind != NODE_MAPPING) {
        refuse(in, root, "a scenario is a mapping with keys such as 'bodies', and this file holds %s",
               describe_node(root).chars);
    } else if (has_known_format(in, root)) {
        add_includes(all, root, depth);
        ARRAY_PUSH(all->roots, root);
    }
}

exit_status gather_files(const reader *in, const char *path, const void *bytes, size_t size, root_list *roots) {
    gathering all = {.in = in, .roots = roots};
    is_first_visit(&all, path);
    const node *root = document_parse(&in->scene->source->documents, path, bytes, size, in->problems);
    if (root) add_root(&all, root, 0);
    map_free(&all.seen);
    return all.status;
}

static bool defines_param(const root_list *roots, const char *wanted, suggestion *guess) {
    for (size_t i = 0; i < roots->count; i++) {
        const node *params = node_get(roots->items[i], "params");
        for (uint32_t j = 0; params && params->kind == NODE_MAPPING && j < params->count; j++) {
            if (strcmp(params->pairs[j].key->text, wanted) == 0) return true;
            if (j < MOST_SUGGESTIONS) suggestion_offer(guess, params->pairs[j].key->text);
        }
    }
    return false;
}

void gather_override(const reader *in, const char *setting, root_list *roots) {
    size_t length = strcspn(setting, "=");
    const char *target = arena_string(in->scratch, setting, length),
               *value = setting + length + (setting[length] == '=');
    suggestion guess = {.typed = target};
    bool of_world = string_starts_with(target, "world."), of_param = defines_param(roots, target, &guess);
    const char *prefix = of_world ? "world:\n  " : of_param ? "params:\n  " : "";
    char *text = string_printf("%s%s: %s", prefix, of_world ? target + strlen("world.") : target, value);
    const node *root = document_parse(&in->scene->source->documents, "--set", text, strlen(text), in->problems);
    free(text);
    if (!root) return;
    if (root->kind == NODE_MAPPING && root->count == 1 && (of_world || of_param || strcmp(target, "seed") == 0))
        ARRAY_PUSH(roots, root);
    else
        refuse(in, root, "the scenario has no param '%.60s'%s", target,
               guess.nearest ? suggestion_phrase(&guess) : "; a setting of the world is written world.KEY");
}

void gather_measure(const reader *in, const char *entry, root_list *roots) {
    bool has_braces = entry[strspn(entry, " ")] == '{';
    char *text = string_printf("measure: [%s%s%s]", has_braces ? "" : "{", entry, has_braces ? "" : "}");
    const node *root = document_parse(&in->scene->source->documents, "--measure", text, strlen(text), in->problems);
    free(text);
    if (root && root->kind == NODE_MAPPING && root->count == 1)
        ARRAY_PUSH(roots, root);
    else if (root)
        refuse(in, root, "expected one measure, such as 'body: ball, of: y, over: max'");
}
