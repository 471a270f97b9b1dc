// Shorthand for building, stepping and reading the suite's `world`. Each fails the test if a call fails.
#ifndef TOPPLE_TESTS_SCENE_H
#define TOPPLE_TESTS_SCENE_H

#include "suite.h"

#define DT (1.0f / 60)
#define G 9.81f
#define PI 3.14159265f
#define V(x, y) ((tp_vec2){x, y})
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define assert_same(a, b) assert_int_equal((a).bits, (b).bits)
#define assert_vector(value, expected_x, expected_y, tolerance)                                                        \
    (assert_near((value).x, expected_x, tolerance), assert_near((value).y, expected_y, tolerance))

// The call must fail, name `field` in its message, and leave the state as it was.
#define FAILS(call, status, field)                                                                                     \
    do {                                                                                                               \
        uint64_t hash_before = world_hash();                                                                           \
        assert_status(call, status);                                                                                   \
        assert_contains(tp_last_error(), field);                                                                       \
        assert_int_equal(world_hash(), hash_before);                                                                   \
    } while (0)
#define REFUSED(call, field) FAILS(call, TP_ERROR_INVALID, field)

// Each reads a def, assigns one field of it, and writes it back.
#define EDIT(type, read, assignment, write)                                                                            \
    do {                                                                                                               \
        type edited = read;                                                                                            \
        edited.assignment;                                                                                             \
        OK(write);                                                                                                     \
    } while (0)
#define EDIT_SETTINGS(assignment) EDIT(tp_settings, settings(), assignment, tp_world_set_settings(world, &edited, 0))
#define EDIT_ONE(kind, handle, assignment, write)                                                                      \
    do {                                                                                                               \
        tp_##kind subject = handle;                                                                                    \
        EDIT(tp_##kind##_def, kind##_def(subject), assignment, write(world, subject, &edited, 0));                     \
    } while (0)
#define EDIT_BODY(handle, assignment) EDIT_ONE(body, handle, assignment, tp_body_redeclare)
#define EDIT_SHAPE(handle, assignment) EDIT_ONE(shape, handle, assignment, tp_shape_replace)
#define EDIT_JOINT(handle, assignment) EDIT_ONE(joint, handle, assignment, tp_joint_redeclare)

tp_body add_bare(tp_body_type type, float x, float y);
tp_shape add_shape(tp_body body, tp_geometry_def geometry);
tp_shape add_shape_at(tp_body body, tp_geometry_def geometry, float x, float y);
tp_body add(tp_body_type type, tp_geometry_def geometry, float x, float y);
tp_body add_crate(float x, float y); // dynamic, 1 by 1, of mass 1
tp_body add_ball(float x, float y);  // dynamic, of radius 0.5
tp_body add_ground(void);            // static, 200 wide, with its top at y = 0
tp_geometry add_geometry(tp_geometry_def geometry);
tp_geometry_def rounded(tp_geometry_def geometry, float radius);
tp_joint_def joint_at(tp_joint_type type, tp_body a, tp_body b, float x, float y);
tp_joint add_joint(tp_joint_def def);

void no_gravity(void);
void launch(tp_body body, float vx, float vy);
void teleport(tp_body body, float x, float y, float angle);
void weigh(tp_body body, float mass);

// The sums of the events' counts over the steps.
typedef struct tally {
    uint32_t begins, stays, ends, sensor_begins, sensor_ends, breaks, sleeps, quarantines;
} tally;
tally run(int steps);
void settle(void); // until every body is asleep

tp_settings settings(void);
tp_world_info info(void);
tp_events events(void);
uint64_t world_hash(void);
tp_body_state state(tp_body body);
tp_vec2 position(tp_body body);
tp_body_def body_def(tp_body body);
tp_shape shape_of(tp_body body); // its first
tp_shape_def shape_def(tp_shape shape);
tp_joint_def joint_def(tp_joint joint);
tp_joint_state joint_state(tp_joint joint);
uint32_t contact_count(tp_body body);
double energy(tp_body body); // kinetic and gravitational
float magnitude(tp_vec2 vector);
float distance(tp_vec2 a, tp_vec2 b);

#endif
