// What an engine declares, and what a piece of a scenario needs. A scenario needs the union over all that it creates,
// does and tests; it runs on an engine only if nothing is missing.
#ifndef TOPPLE_BACKEND_CAPABILITY_H
#define TOPPLE_BACKEND_CAPABILITY_H

#include <topple/topple.h>

typedef enum capability {
    // Found by the needs_of_* functions.
    CAP_BULLETS,
    CAP_STATIC_VELOCITY,
    CAP_LARGE_POLYGONS, // more than 8 points
    CAP_ONE_SIDED_CHAINS,
    CAP_ONE_WAY,
    CAP_SENSORS,
    CAP_SENSORS_SEE_ALL,
    CAP_COMBINE_MODES,
    CAP_SURFACE_SPEED,
    CAP_WIDE_LAYERS, // past the 32nd
    CAP_SOFT_WELDS,
    CAP_SLIDER_MOTORS,
    CAP_ELASTIC_ROPES,
    CAP_TARGET_JOINTS,
    CAP_WIDE_HINGE_LIMITS, // near half a turn, or past it
    CAP_ITERATIONS,        // this and the next seven: the setting is not at its default
    CAP_RELAX_ITERATIONS,
    CAP_CONTACT_TUNING, // contact_hertz, contact_damping, push_speed
    CAP_SLOP,
    CAP_MAX_SPEED,
    CAP_MAX_SPIN,
    CAP_SLEEP_TIME,
    CAP_SLEEP_SPIN,
    // Added by whoever makes the call.
    CAP_LAYER_MATRIX,
    CAP_CHARACTERS,     // ACTION_MOVE, and `grounded`
    CAP_DROP_THROUGH,   // ACTION_DROP_THROUGH
    CAP_QUIET_EDITS,    // TP_EDIT_NO_WAKE
    CAP_CONTACT_EVENTS, // peers report contacts only when backend_options.needs has this
    CAP_JOINT_ANGLES,   // likewise, they count a joint's whole turns only when asked to
    CAP_RAYS,
    CAP_CASTS,
    CAP_OVERLAPS,
    CAP_SNAPSHOTS,
    CAP_SAVES,
    CAP_THREADS,
    CAP_SIMD, // a choice of instruction set
    CAP_PHASES,
    CAP_TIMELINE,
    CAP_DEBUG_GEOMETRY,
    CAP_COUNTERS, // every one of tp_counter, with its meaning
    CAPABILITY_COUNT
} capability;

typedef uint64_t capability_set;
#define CAN(capability) ((capability_set)1 << (capability))
#define EVERY_CAPABILITY (CAN(CAPABILITY_COUNT) - 1)

const char *capability_name(capability which); // in snake_case
char *capability_names(capability_set set);    // "bullets, one_way"; to be freed

// Give these every def that the scenario creates, and every def as a `set` leaves it.
capability_set needs_of_settings(const tp_settings *settings);
capability_set needs_of_body(const tp_body_def *body);
capability_set needs_of_geometry(const tp_geometry_def *geometry); // a query's, too
capability_set needs_of_shape(const tp_shape_def *shape);          // its inline geometry included
capability_set needs_of_joint(const tp_joint_def *joint);

#endif
