/* world/ owns the state of a world and its invariants. It writes every column, but only to create, remove, wake or
 * re-file something. Nothing here checks input: that is for edit/. */
#ifndef TOPPLE_WORLD_WORLD_H
#define TOPPLE_WORLD_WORLD_H

#include "world/body_lanes.h"
#include "world/handles.h"
#include "world/kinematics.h"
#include "world/limits.h"
#include "world/pressing.h"
#include "world/sleep.h"
#include "world/step_context.h"
#include "world/stores.h"

#endif
