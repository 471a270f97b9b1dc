#include "trace/names.h"

#include <string.h>

known_name *name_set_entry(name_set *names, const char *text) {
    size_t length = strlen(text);
    known_name *entry = map_find(&names->entries, text, length);
    if (entry) return entry;
    entry = arena_allocate(&names->storage, 1, sizeof *entry);
    *entry = (known_name){arena_string(&names->storage, text, length), NAME_UNUSED, NAME_UNUSED};
    map_put(&names->entries, entry->text, entry);
    return entry;
}

void name_set_free(name_set *names) {
    map_free(&names->entries);
    arena_free(&names->storage);
}
