#include "constraint/joint_type.h"

const joint_type *tpi_joint_type_of(tp_joint_type type) {
    static const joint_type *const types[TP_JOINT_TYPE_COUNT] = {
        [TP_JOINT_WELD] = &tpi_weld_joint,         [TP_JOINT_HINGE] = &tpi_hinge_joint,
        [TP_JOINT_SLIDER] = &tpi_slider_joint,     [TP_JOINT_GROOVE] = &tpi_groove_joint,
        [TP_JOINT_DISTANCE] = &tpi_distance_joint, [TP_JOINT_ROPE] = &tpi_rope_joint,
        [TP_JOINT_SPRING] = &tpi_spring_joint,     [TP_JOINT_WHEEL] = &tpi_wheel_joint,
        [TP_JOINT_TARGET] = &tpi_target_joint,
    };
    return types[type];
}
