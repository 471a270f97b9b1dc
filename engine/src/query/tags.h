/* Finding objects by their tags. The wanted tags go into a hash table, and one pass over the objects fills it in. */
#ifndef TOPPLE_QUERY_TAGS_H
#define TOPPLE_QUERY_TAGS_H

#include "world/world.h"

typedef struct tag_slot {
    uint64_t tag;
    uint32_t scope; /* the caller's own, such as a body; 0 in an empty slot */
    uint32_t row;
} tag_slot;

/* Open addressing, at most half full. */
typedef struct tag_table {
    tag_slot *slots;
    uint32_t bits;
} tag_table;

/* An empty table with room for `count` tags. Any thread may do this. */
tp_status tpi_tag_table_begin(const tp_world *world, tag_table *wanted, size_t count);
void tpi_tag_table_end(const tp_world *world, tag_table *wanted);
/* The slot that holds the tag, or else the empty one where it belongs. */
tag_slot *tpi_tag_slot(const tag_table *wanted, uint32_t scope, uint64_t tag);

typedef enum tagged_kind { TAGGED_BODIES, TAGGED_SHAPES, TAGGED_JOINTS } tagged_kind;

/* As the public calls. `handles` is an array of that kind's. */
tp_status tpi_world_find_tags(const tp_world *world, tagged_kind kind, const uint64_t *tags, uint32_t count,
                              void *handles);

#endif
