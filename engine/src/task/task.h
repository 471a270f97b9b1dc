/* task/ owns threads, every call to the operating system, and the containers that parallel passes fill. It knows
 * nothing of the world. */
#ifndef TOPPLE_TASK_TASK_H
#define TOPPLE_TASK_TASK_H

#include "task/keys.h"
#include "task/marks.h"
#include "task/partition.h"
#include "task/pool.h"
#include "task/system.h"

#endif
