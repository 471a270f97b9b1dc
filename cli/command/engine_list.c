#include "command/engine_list.h"

#include "text/spelling.h"

#include <string.h>

static void add_engine(engine_list *list, const backend *engine) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == engine) return;
    if (list->count < MOST_ENGINES) list->items[list->count++] = engine;
}

engine_list every_engine(void) {
    engine_list list = {0};
    for (size_t i = 0; backend_at(i); i++) add_engine(&list, backend_at(i));
    return list;
}

static const char *add_named(const char *name, engine_list *list) {
    if (words_match(name, "all")) {
        for (size_t i = 0; backend_at(i); i++) add_engine(list, backend_at(i));
        return NULL;
    }
    const backend *engine;
    const char *wanted = option_engine(name, &engine);
    if (!wanted) add_engine(list, engine);
    return wanted;
}

const char *option_engines(const char *text, void *field) {
    char *names = string_copy(text), *rest = NULL, *name = strtok_r(names, ", ", &rest);
    const char *wanted = name ? NULL : "the names of engines";
    for (; name && !wanted; name = strtok_r(NULL, ", ", &rest)) wanted = add_named(name, field);
    free(names);
    return wanted;
}
