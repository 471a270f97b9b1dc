// What follows the run: all that drives the scene is stopped, it comes to rest in thick air, and then it is woken.
#ifndef TOPPLE_LAW_SETTLE_H
#define TOPPLE_LAW_SETTLE_H

#include "base/random.h"
#include "law/hearing.h"

enum { STILL_SECONDS = 3 }; // for which a scene that stays awake must not move, to count as still

// Does that the first time that it is asked. The world is left awake, and cannot sleep.
const settling *settle(hearing *self);

// Steps on, with no script.
movement movement_over(hearing *self, double seconds);

// Gives a dynamic body a random push and twist, each of which changes its speed by at most `speed`.
tp_status jostle(backend_world *world, body_index body, float speed, float reach, random_stream *luck);

#endif
