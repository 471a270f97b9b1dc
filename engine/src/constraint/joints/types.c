#include "constraint/joint_type.h"

/* clang-format off */
#define JOINT_TYPES(X) \
    X(TP_JOINT_WELD, tpi_weld_joint) \
    X(TP_JOINT_HINGE, tpi_hinge_joint) \
    X(TP_JOINT_SLIDER, tpi_slider_joint) \
    X(TP_JOINT_GROOVE, tpi_groove_joint) \
    X(TP_JOINT_DISTANCE, tpi_distance_joint) \
    X(TP_JOINT_ROPE, tpi_rope_joint) \
    X(TP_JOINT_SPRING, tpi_spring_joint) \
    X(TP_JOINT_WHEEL, tpi_wheel_joint) \
    X(TP_JOINT_TARGET, tpi_target_joint) \
    X(TP_JOINT_MOTOR, tpi_motor_joint) \
    X(TP_JOINT_GEAR, tpi_gear_joint) \
    X(TP_JOINT_PULLEY, tpi_pulley_joint) \
    X(TP_JOINT_FILTER, tpi_filter_joint)
/* clang-format on */

#define DECLARE_TYPE(constant, name) extern const joint_type name;
#define LIST_TYPE(constant, name) [constant] = &(name),

JOINT_TYPES(DECLARE_TYPE)

const joint_type *tpi_joint_type_of(tp_joint_type type) {
    static const joint_type *const types[TP_JOINT_TYPE_COUNT] = {JOINT_TYPES(LIST_TYPE)};
    return types[type];
}
