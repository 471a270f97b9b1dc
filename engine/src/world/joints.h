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
    bool has_strong_motor; /* a plain hinge's idle motor has a max_force of FLT_MAX, and not of 0 */
    uint8_t padding[1];
} joint_record;

typedef struct joint_table {
    table table;
    joint_record *records;
    joint_core *cores;
    joint_spring *springs;
    object_name *names;
    list_node (*nodes)[2]; /* in each body's list, of which the world keeps none; a gear's are in its joints' */
} joint_table;

/* Row 0 holds a plain hinge's. */
typedef struct joint_extra {
    joint_settings settings;
    joint_loads loads;
    float travels[LEG_COUNT]; /* of a gear's joints as of the last step; they serve only to count whole turns */
    uint32_t first_gear;      /* a node of the gears that couple this joint */
} joint_extra;

typedef struct joint_extra_table {
    table table;
    joint_extra *records;
} joint_extra_table;

static inline bool can_break(const joint_settings *settings) {
    return settings->break_force > 0 || settings->break_torque > 0;
}

/* It has a motor or a damper, which hides what a soft joint loses, and nothing breaks it: as in a ragdoll or a walker.
 */
static inline bool is_muscled(const joint_settings *of) {
    bool damped = of->spring.enabled && (of->spring.hertz > 0 ? of->spring.damping_ratio : of->spring.damping) > 0;
    return (damped || (of->motor.enabled && of->motor.max_force > 0)) && !can_break(of);
}

tp_status tpi_joints_init(tp_world *world);
/* Room for one more joint, and for extras for it and the two that it may couple. */
tp_status tpi_joints_reserve(tp_world *world);
/* A gear is left for tpi_gear_link. */
uint32_t tpi_joints_insert(tp_world *world, joint_record record, joint_core core);
/* With the gears that couple it. */
void tpi_joints_remove(tp_world *world, uint32_t index);
/* Gives the joint a plain hinge's extra if it has none. The caller keeps `breakable_count` right. */
joint_settings *tpi_joint_edit_settings(tp_world *world, uint32_t index);
/* A joint is live when all of its bodies are enabled and one of them is awake. A filter never is. */
bool tpi_joint_should_be_live(const tp_world *world, uint32_t index);
void tpi_joint_update_liveness(tp_world *world, uint32_t index);
/* Has the next step look again at the pairs between the joint's bodies. */
void tpi_joint_refresh_pairs(tp_world *world, uint32_t index);
/* Whether a joint between the two stops them from colliding. */
bool tpi_bodies_are_exempt(const tp_world *world, uint32_t a, uint32_t b);
void tpi_plan_joint(const tp_world *world, uint32_t index, joint_plan *out);
/* The arguments of a bulk call with `floats` for each joint. A handle may be of a destroyed joint, but of no other
 * world. */
tp_status tpi_check_joint_rows(const tp_world *world, const tp_joint *joints, uint32_t count, const float *rows,
                               size_t length, size_t floats);

/* couplings.c */
/* Enters a gear in the lists of the joints that it couples. Those have extras. */
void tpi_gear_link(tp_world *world, uint32_t index);
void tpi_gear_unlink(tp_world *world, uint32_t index);
/* A gear's `body_a` and `body_b` stand for its two joints in islands: each is a body of one that moves, if any does. */
uint32_t tpi_gear_end(const tp_world *world, uint32_t index, uint32_t side);
/* Has a gear count its joints' travels from where they are. */
void tpi_gear_restart(tp_world *world, uint32_t index);
void tpi_coupling_bodies(const tp_world *world, uint32_t index, uint32_t bodies[COUPLING_ENDS]);
/* As its bodies stand. Their masses are settled. */
coupling tpi_coupling_of(const tp_world *world, uint32_t index);
/* Takes a turn of the body at one node out of the counts of whole turns, of the joint and of its gears. */
void tpi_joint_unturn(tp_world *world, uint32_t node, float turn);
/* At the end of a solve. */
void tpi_keep_travels(tp_world *world, uint32_t index, const coupling *moved);

#endif
