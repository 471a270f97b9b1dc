/* batch/ owns the queued commands. It writes the world's queue and outcome, and changes the rest only through the same
 * functions of edit/ and character/ as the public calls do. */
#ifndef TOPPLE_BATCH_BATCH_H
#define TOPPLE_BATCH_BATCH_H

#include "world/world.h"

bool tpi_is_command_kind(tp_command_kind kind);
/* Nulls the pointers that its kind does not read. One that queueing would refuse becomes all zeros, which is refused.
 */
void tpi_command_narrow(tp_command *command);
tp_status tpi_batch_queue_commands(tp_world *world, const tp_command *commands, uint32_t count);
/* The first phase of a step. Short of memory for the results, it leaves the commands queued. */
tp_status tpi_batch_apply(tp_world *world);

#endif
