/* What a surface is made of. */
#ifndef TOPPLE_MATERIAL_H
#define TOPPLE_MATERIAL_H

#include "base.h"

TP_BEGIN_C

/* A named mode beats the default, and of two named modes the later one here wins. */
typedef int32_t tp_combine;
enum {
    TP_COMBINE_DEFAULT = 0, /* geometric for friction, max for restitution */
    TP_COMBINE_AVERAGE = 1,
    TP_COMBINE_GEOMETRIC = 2,
    TP_COMBINE_MIN = 3,
    TP_COMBINE_MULTIPLY = 4,
    TP_COMBINE_MAX = 5,
};

typedef struct tp_material {
    float friction;    /* 0.6; Coulomb's coefficient */
    float restitution; /* the speed of a rebound over that of the impact */
    tp_combine friction_combine, restitution_combine;
    float surface_speed; /* m/s; clockwise round the shape is positive */
    /* The torque against rolling is at most this, times the radius, times the normal force. Of two shapes, the larger
     * coefficient and the larger radius count. A radius is a circle's or a rounding, so a sharp box has none. */
    float rolling_resistance;
    /* N s; 0 never breaks. A blow that needs more passes only this much, and destroys the whole shape. */
    float break_impulse;
    uint8_t reserved[4];
} tp_material;

/* Names fields of a tp_material. `break_impulse` is always the whole shape's, so it has no bit. */
typedef uint32_t tp_material_fields;
enum {
    TP_MATERIAL_FRICTION = 1 << 0,
    TP_MATERIAL_RESTITUTION = 1 << 1,
    TP_MATERIAL_FRICTION_COMBINE = 1 << 2,
    TP_MATERIAL_RESTITUTION_COMBINE = 1 << 3,
    TP_MATERIAL_SURFACE_SPEED = 1 << 4,
    TP_MATERIAL_ROLLING_RESISTANCE = 1 << 5,
};

TP_END_C

#endif
