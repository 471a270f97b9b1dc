/* base/ owns what every other folder builds on: errors, allocation, tables, sorting, deterministic maths and lanes.
 * It knows nothing of the world. */
#ifndef TOPPLE_BASE_BASE_H
#define TOPPLE_BASE_BASE_H

#include "base/check.h"
#include "base/float_mode.h"
#include "base/heap.h"
#include "base/lanes_maths.h"
#include "base/list.h"
#include "base/simd.h"
#include "base/sort.h"

#endif
