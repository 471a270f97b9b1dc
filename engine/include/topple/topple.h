/* Topple, a 2D rigid-body physics engine. This header includes the whole API; base.h states its conventions. */
#ifndef TOPPLE_TOPPLE_H
#define TOPPLE_TOPPLE_H

#include "base.h"
#include "batch.h"
#include "body.h"
#include "bulk.h"
#include "character.h"
#include "contact.h"
#include "events.h"
#include "geometry.h"
#include "inspect.h"
#include "joint.h"
#include "maths.h"
#include "name.h"
#include "prefab.h"
#include "query.h"
#include "record.h"
#include "shape.h"
#include "state.h"
#include "world.h"

#endif
