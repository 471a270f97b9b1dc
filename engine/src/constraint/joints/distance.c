/* C = |d| - length, and C' = dot(d', d) / |d|. With a spring, the force is -stiffness C - damping C' instead. */
#include "constraint/joint_type.h"

const joint_type tpi_distance_joint = {.complete = tpi_complete_length, .describe = tpi_describe_rod};
