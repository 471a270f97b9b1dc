/* constraint/ owns what contacts and joints are: the records that they keep between steps, the joint types, and the
 * equations of their rows. Its functions are pure, and write no column of the world. */
#ifndef TOPPLE_CONSTRAINT_CONSTRAINT_H
#define TOPPLE_CONSTRAINT_CONSTRAINT_H

#include "constraint/contact_lanes.h"
#include "constraint/coupling.h"
#include "constraint/impact_lanes.h"
#include "constraint/joint_type.h"
#include "constraint/records.h"
#include "constraint/tuning.h"

#endif
