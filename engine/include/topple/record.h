/* Recording a game, and replaying it bit for bit.
 *
 * A recording holds a save, every later call that changed the world, and a hash of each step's motion. Restoring a
 * snapshot takes back what was recorded since it was taken, so a game with rollback records its final history. */
#ifndef TOPPLE_RECORD_H
#define TOPPLE_RECORD_H

#include "world.h"

TP_BEGIN_C

/* The first 8 bytes of every recording. */
#define TP_RECORDING_MAGIC "TOPPLERC"

/* Where a recording goes. `write` returns whether it took all the bytes. It is called on the caller's thread, and must
 * not use the world. */
typedef struct tp_sink {
    bool (*write)(void *context, const void *bytes, size_t size);
    void *context;
} tp_sink;

/* Writes the world as it stands, and from then on each step as it ends, with the calls before it. A recording that
 * fails later on ends there, and never fails a call of the game's. INVALID: a world that is being recorded. SINK.
 * MEMORY. */
TP_API tp_status tp_world_record(tp_world *world, const tp_sink *sink);
/* Keeps the last `seconds` of simulated time in memory instead, and at most twice that. INVALID: `seconds` that are not
 * above 0; a world that is being recorded. MEMORY. */
TP_API tp_status tp_world_record_last(tp_world *world, float seconds);
/* Writes what tp_world_record_last has kept, and goes on keeping. INVALID: a world that keeps nothing. SINK. MEMORY,
 * also if that has ended the recording. */
TP_API tp_status tp_world_write_recording(tp_world *world, const tp_sink *sink);
/* Ends either kind, and writes the calls since the last step. tp_world_destroy ends them too, and writes nothing. It
 * does nothing to a world that is not being recorded. SINK or MEMORY, if that had ended the recording early. */
TP_API tp_status tp_world_stop_recording(tp_world *world);

/* A recording that has been opened. It never changes, so any threads may share it. */
typedef struct tp_recording tp_recording;

typedef struct tp_recording_info {
    uint64_t steps, calls; /* steps and saves count as calls too */
    double seconds;
    uint32_t simulation; /* the tp_simulation_version that made it */
    bool is_cut;         /* it ends part of the way through a step, which is left out */
    uint8_t reserved[35];
} tp_recording_info;

/* The bytes must outlive the recording. One that was cut short opens up to its last whole step. A null `allocator` is
 * the C library's. CORRUPT: bytes that are damaged, are no recording, or end within the first save. UNSUPPORTED: a
 * later format, or a call or a field of a later release. MEMORY. */
TP_API tp_status tp_recording_open(const void *bytes, size_t size, const tp_allocator *allocator, tp_recording **out);
/* After its replays have been destroyed. Does nothing to null. */
TP_API void tp_recording_destroy(tp_recording *recording);
TP_API tp_status tp_recording_get_info(const tp_recording *recording, tp_recording_info *out);

/* A place in a recording. Its first call loads the save, so any world will do; give it the same one from then on. */
typedef struct tp_replay tp_replay;

/* MEMORY. */
TP_API tp_status tp_replay_create(const tp_recording *recording, tp_replay **out);
/* Does nothing to null. */
TP_API void tp_replay_destroy(tp_replay *replay);
/* Puts `replay` where `other` is. With a snapshot of the world, that is how to seek. INVALID: replays of two
 * recordings. MEMORY. */
TP_API tp_status tp_replay_copy(tp_replay *replay, const tp_replay *other);

typedef struct tp_replay_result {
    /* What the last call created, oldest first; a load creates all that it holds. They last until the next call. */
    const tp_body *bodies;
    const tp_joint *joints;
    uint32_t body_count, joint_count;
    bool stepped; /* false too at the end of the recording */
    /* A call was refused, or the step's hash is not the recorded one. It is never set for a recording of another
     * simulation version, whose calls are replayed as well as they can be and whose hashes are not compared. */
    bool differs;
    uint8_t reserved[30];
} tp_replay_result;

/* Makes the next call. CORRUPT or UNSUPPORTED: a save that tp_world_load refuses. MEMORY. */
TP_API tp_status tp_replay_call(tp_replay *replay, tp_world *world, tp_replay_result *out);
/* Makes every call up to and including the next step, and fails as they do. */
TP_API tp_status tp_replay_step(tp_replay *replay, tp_world *world, tp_replay_result *out);

typedef int32_t tp_value_kind;
enum {
    TP_VALUE_FLAG = 0,  /* bool */
    TP_VALUE_BYTE = 1,  /* uint8_t */
    TP_VALUE_WORD = 2,  /* 32 bits, signed or not */
    TP_VALUE_LONG = 3,  /* 64 bits */
    TP_VALUE_FLOAT = 4, /* a tp_vec2 is two */
    TP_VALUE_TEXT = 5,  /* char, of which the last is 0 */
    TP_VALUE_GEOMETRY = 16,
    TP_VALUE_BODY = 17,
    TP_VALUE_SHAPE = 18,
    TP_VALUE_JOINT = 19,
};

/* One field of a call's arguments. Handles are those of the world that is being replayed into. */
typedef struct tp_argument {
    const char *name; /* as C would reach it, with dots for arrows: "def.material.friction", "commands[2].body" */
    const void *values;
    uint32_t value_count, value_size;
    tp_value_kind kind;
    uint8_t reserved[12];
} tp_argument;

typedef struct tp_call {
    const char *name; /* "tp_body_create"; null at the end of the recording. A save is a call of "tp_world_load" */
    uint64_t hash;    /* as it was recorded, for a step */
    float dt;         /* s; of a step */
    bool is_step, is_load;
    uint8_t reserved[26];
} tp_call;

/* Tells what the next call is, without making it. Unless `visit` is null, it is given each field of the arguments,
 * which lasts until it returns. MEMORY. */
TP_API tp_status tp_replay_peek(tp_replay *replay, void (*visit)(void *context, const tp_argument *argument),
                                void *context, tp_call *out);

TP_END_C

#endif
