// Replaying a game's recording into a world of Topple's. Bodies and joints are numbered in the order of their creation.
#ifndef TOPPLE_BACKEND_REPLAY_H
#define TOPPLE_BACKEND_REPLAY_H

#include "backend/backend.h"
#include "base/arena.h"
#include "base/memory.h"

// The world is empty, and the recording outlives it. Snapshots of the world include its place in the recording.
tp_status backend_begin_replay(backend_world *world, const tp_recording *recording);

// The same in a new world with the default options.
tp_status backend_open_replay(const tp_recording *recording, backend_world **out);

// Goes on in `fresh`, which has loaded a save of `world`.
void backend_move_replay(backend_world *world, backend_world *fresh);

// What the calls have done, over as many of them as the caller likes. It is empty when zeroed.
typedef struct replay_effects {
    bool differs;             // as in tp_replay_result
    bool loaded;              // any body may have been edited
    ARRAY(body_index) edited; // bodies that a call may have given other shapes, another type or another place
} replay_effects;

// Its name is NULL at the end of the recording.
tp_call backend_next_call(backend_world *world);
tp_status backend_replay_call(backend_world *world, replay_effects *effects); // `effects` may be NULL

// Makes the calls that come before the next step, or that are left at the end.
tp_status backend_replay_to_step(backend_world *world, replay_effects *effects);

// A call with its arguments, which last until it is read into again. It is empty when zeroed.
typedef struct replay_call {
    tp_call call;
    ARRAY(tp_argument) arguments;
    arena pool;
} replay_call;

void backend_read_call(backend_world *world, replay_call *out);
void replay_call_free(replay_call *call);

// The number of the body or joint that the handle names or belongs to; UINT32_MAX if there is none that is alive.
uint32_t backend_owner_of(const backend_world *world, const tp_argument *argument, uint32_t index);

#endif
