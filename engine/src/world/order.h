/* The order of bodies in which the bulk readers fill their rows. */
#ifndef TOPPLE_WORLD_ORDER_H
#define TOPPLE_WORLD_ORDER_H

#include "base/base.h"

typedef struct order_member {
    uint32_t body; /* NONE once it is destroyed */
    uint32_t next; /* 1 + that body's next place, or 0; its record's `bulk_place` is the first */
} order_member;

typedef struct bulk_order {
    ARRAY(order_member) members;
    uint32_t lost;   /* how many of them are destroyed */
    uint32_t stamp;  /* as a table row's */
    bool skips_lost; /* reads pass over them */
    uint8_t padding[7];
} bulk_order;

void tpi_order_clear(tp_world *world);
/* Works out all the rest from the members' bodies, none of which has a `bulk_place` yet. */
void tpi_order_link(tp_world *world);
/* For a body that is being destroyed. */
void tpi_order_lose(tp_world *world, uint32_t body_index);

/* Bodies that were put somewhere, which makes no move event. No result depends on these, so they are not hashed. */
typedef struct teleport_lists {
    index_array recent;  /* since the last step applied its batch, each with PENDING_TELEPORT */
    index_array earlier; /* what `recent` held then, in rising order */
} teleport_lists;

/* teleports.c */
tp_status tpi_teleports_reserve(tp_world *world, size_t more);
void tpi_teleports_add(tp_world *world, uint32_t body_index);
/* Once in each step: the recent ones become the earlier ones. */
void tpi_teleports_age(tp_world *world);
/* After the lists were copied in from a snapshot or a save. */
void tpi_teleports_restore(tp_world *world);

#define FOR_EACH_PLACE(place, world, of)                                                                               \
    for (uint32_t place = (world)->bodies.records[of].bulk_place - 1; (place) != UINT32_MAX;                           \
         (place) = (world)->order.members.items[place].next - 1)

#endif
