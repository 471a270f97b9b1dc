/* The names of bodies and joints. */
#ifndef TOPPLE_WORLD_NAMES_H
#define TOPPLE_WORLD_NAMES_H

#include "base/base.h"

typedef struct object_name {
    uint32_t text; /* a run of the heap, terminated; NONE for no name */
} object_name;

/* It lasts until the heap next grows. */
const char *tpi_name_text(const tp_world *world, object_name name);
/* `text` may be in the heap. The caller touches the row that holds the name. */
tp_status tpi_name_set(tp_world *world, object_name *name, const char *text);
void tpi_name_clear(tp_world *world, object_name *name);
/* The oldest live row of a table whose column of names has this one, or NONE. */
uint32_t tpi_name_find(const tp_world *world, const table *rows, const object_name *names, const char *text);

#endif
