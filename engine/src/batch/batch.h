/* batch/ owns the queued commands. It writes the world's queue and outcome, and changes the rest only through the same
 * functions of edit/ and character/ as the public calls do. */
#ifndef TOPPLE_BATCH_BATCH_H
#define TOPPLE_BATCH_BATCH_H

#include "world/world.h"

bool tpi_is_command_kind(tp_command_kind kind);
tp_status tpi_batch_queue_commands(tp_world *world, const tp_command *commands, uint32_t count);
/* The first phase of a step. Short of memory for the results, it leaves the commands queued. */
tp_status tpi_batch_apply(tp_world *world);

#endif
