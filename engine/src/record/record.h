/* record/ owns recordings: taking down a world's calls, and making them again. It writes no column, and changes a
 * world only through the public calls. Each call here that has a public one of the same name does what that does. */
#ifndef TOPPLE_RECORD_RECORD_H
#define TOPPLE_RECORD_RECORD_H

#include "record/arguments.h"

/* recorder.c. The world is being recorded. */

/* Makes the public call, as if the world were not being recorded, and records it unless it fails. */
tp_status tpi_record_call(tp_world *world, layout_number call, const void *arguments);
/* After a change that no call describes: records the whole world. */
void tpi_record_state(tp_world *world);
/* After a snapshot has been taken, and after one has been restored. */
void tpi_record_take(tp_world *world, tp_snapshot *snapshot);
void tpi_record_restore(tp_world *world, const tp_snapshot *snapshot);

/* The world may be in any state. */
tp_status tpi_world_record(tp_world *world, tp_sink sink);
tp_status tpi_world_record_last(tp_world *world, float seconds);
tp_status tpi_world_write_recording(tp_world *world, tp_sink sink);
tp_status tpi_world_stop_recording(tp_world *world);
/* Ends a recording, if there is one, and writes nothing more. */
void tpi_world_drop_recording(tp_world *world);

/* recording.c */
tp_status tpi_recording_open(const uint8_t *bytes, size_t size, tp_allocator hooks, tp_recording **out);
void tpi_recording_destroy(tp_recording *recording);
tp_recording_info tpi_recording_info(const tp_recording *recording);

/* replay.c */
tp_status tpi_replay_create(const tp_recording *recording, tp_replay **out);
void tpi_replay_destroy(tp_replay *replay);
tp_status tpi_replay_copy(tp_replay *replay, const tp_replay *other);
tp_status tpi_replay_call(tp_replay *replay, tp_world *world, tp_replay_result *out);
tp_status tpi_replay_step(tp_replay *replay, tp_world *world, tp_replay_result *out);
tp_status tpi_replay_peek(tp_replay *replay, void (*visit)(void *context, const tp_argument *argument), void *context,
                          tp_call *out);

#endif
