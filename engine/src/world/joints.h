/* Joints, and the list of those that the step solves. */
#ifndef TOPPLE_WORLD_JOINTS_H
#define TOPPLE_WORLD_JOINTS_H

#include "base/base.h"
#include "constraint/constraint.h"
#include "world/names.h"

typedef struct joint_record {
    uint64_t tag;
    uint32_t extra;  /* NONE for a plain hinge */
    uint32_t place;  /* 1 + its place among the live joints, or 0 */
    uint32_t serial; /* rises in the order of creation */
    uint8_t type;
    bool collide;
    uint8_t padding[2];
} joint_record;

typedef struct joint_table {
    table table;
    joint_record *records;
    joint_core *cores;
    joint_spring *springs;
    object_name *names;
    list_node (*nodes)[2]; /* in each body's list; the world keeps none */
} joint_table;

/* Row 0 holds a plain hinge's. */
typedef struct joint_extra {
    joint_settings settings;
    joint_loads loads;
} joint_extra;

typedef struct joint_extra_table {
    table table;
    joint_extra *records;
} joint_extra_table;

static inline bool can_break(const joint_settings *settings) {
    return settings->break_force > 0 || settings->break_torque > 0;
}

/* It has a brake or a damper, and nothing drives or breaks it, as in a ragdoll. */
static inline bool is_limp(const joint_settings *of) {
    bool braked = of->motor.enabled && of->motor.max_force > 0;
    bool damped = of->spring.enabled && (of->spring.hertz > 0 ? of->spring.damping_ratio : of->spring.damping) > 0;
    return (braked || damped) && !(braked && of->motor.speed != 0) && !can_break(of);
}

tp_status tpi_joints_init(tp_world *world);
/* Room for one more joint, and one more extra. */
tp_status tpi_joints_reserve(tp_world *world);
uint32_t tpi_joints_insert(tp_world *world, joint_record record, joint_core core);
void tpi_joints_remove(tp_world *world, uint32_t index);
/* Gives the joint a blank extra if it has none. The caller keeps `breakable_count` right. */
joint_settings *tpi_joint_edit_settings(tp_world *world, uint32_t index);
/* A joint is live when both of its bodies are enabled and one of them is awake. */
bool tpi_joint_should_be_live(const tp_world *world, uint32_t index);
void tpi_joint_update_liveness(tp_world *world, uint32_t index);
/* Has the next step look again at the pairs between the joint's bodies. */
void tpi_joint_refresh_pairs(tp_world *world, uint32_t index);
/* Whether a joint between the two stops them from colliding. */
bool tpi_bodies_are_exempt(const tp_world *world, uint32_t a, uint32_t b);
joint_plan tpi_joint_plan_of(const tp_world *world, uint32_t index);

#endif
