#include "joint/joint_type.h"

const joint_type *joint_type_of(tp_joint_type type) {
    static const joint_type *const types[TP_JOINT_TYPE_COUNT] = {
        [TP_JOINT_WELD] = &weld_joint,     [TP_JOINT_HINGE] = &hinge_joint,       [TP_JOINT_SLIDER] = &slider_joint,
        [TP_JOINT_GROOVE] = &groove_joint, [TP_JOINT_DISTANCE] = &distance_joint, [TP_JOINT_ROPE] = &rope_joint,
        [TP_JOINT_SPRING] = &spring_joint, [TP_JOINT_WHEEL] = &wheel_joint,       [TP_JOINT_TARGET] = &target_joint,
    };
    return types[type];
}
