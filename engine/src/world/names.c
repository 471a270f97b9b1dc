#include "world/world.h"

#include <string.h>

const char *tpi_name_text(const tp_world *world, object_name name) {
    return name.text != NONE ? (const char *)&world->heap.quads.items[name.text] : "";
}

void tpi_name_clear(tp_world *world, object_name *name) {
    if (name->text != NONE) {
        tpi_heap_release(&world->heap, name->text, strlen(tpi_name_text(world, *name)) + 1);
        name->text = NONE;
    }
}

tp_status tpi_name_set(tp_world *world, object_name *name, const char *text) {
    size_t size = text[0] != '\0' ? strlen(text) + 1 : 0;
    size_t offset = (uintptr_t)text - (uintptr_t)world->heap.quads.items;
    bool is_in_heap = offset < world->heap.quads.count * sizeof(quad);
    TP_TRY(tpi_heap_reserve(&world->memory, &world->heap, tpi_heap_footprint(quads_for(size))));
    uint32_t run = tpi_heap_insert(&world->heap, is_in_heap ? (char *)world->heap.quads.items + offset : text, size);
    tpi_name_clear(world, name);
    name->text = run;
    return TP_OK;
}

uint32_t tpi_name_find(const tp_world *world, const table *rows, const object_name *names, const char *text) {
    uint32_t index = rows->head.oldest;
    while (index != NONE && (names[index].text == NONE || strcmp(tpi_name_text(world, names[index]), text) != 0)) {
        index = rows->rows[index].newer;
    }
    return index;
}
