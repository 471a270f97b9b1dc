/* Waking. Sleepers keep no islands: an island is found by flooding through joints and through what touches, which also
 * serves bodies that were created asleep and have no pairs. None of this can fail. */
#ifndef TOPPLE_WORLD_SLEEP_H
#define TOPPLE_WORLD_SLEEP_H

#include "world/stores.h"

/* Each restarts the body's timer, and does nothing to a body that is not dynamic. */
void tpi_wake_alone(tp_world *world, uint32_t index);
void tpi_wake_island(tp_world *world, uint32_t index);
/* Wakes the body's island, and those of the sleepers that touch it or are joined to it. */
void tpi_wake_around_body(tp_world *world, uint32_t index);
/* Wakes the islands of the sleepers that touch the shape or are in its field, and that of its body if it is solid. */
void tpi_wake_around_shape(tp_world *world, uint32_t shape_index);
/* Of a piece that is not dynamic. */
void tpi_wake_around_piece(tp_world *world, uint32_t piece_index);
void tpi_wake_all(tp_world *world);

bool tpi_may_sleep(const tp_world *world, uint32_t index);
/* For a dynamic body that may sleep. */
void tpi_put_to_sleep(tp_world *world, uint32_t index);

#endif
