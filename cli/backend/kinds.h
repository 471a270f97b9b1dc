// The harness's lists of capabilities, joint types and kinds of event. Their words are those of scenarios, traces and
// messages, so a word that has been released never changes.
#ifndef TOPPLE_BACKEND_KINDS_H
#define TOPPLE_BACKEND_KINDS_H

// clang-format off

// X(constant, word)
#define CAPABILITIES(X) \
    /* Found by the needs_of_* functions. */ \
    X(CAP_BULLETS, "bullets") \
    X(CAP_STATIC_VELOCITY, "static_velocity") \
    X(CAP_LARGE_POLYGONS, "large_polygons") /* more than 8 points */ \
    X(CAP_ONE_SIDED_CHAINS, "one_sided_chains") \
    X(CAP_OUTLINES, "outlines") \
    X(CAP_CELL_KINDS, "cell_kinds") /* of tiles, and of edges */ \
    X(CAP_ONE_WAY, "one_way") \
    X(CAP_SENSORS, "sensors") \
    X(CAP_SENSORS_SEE_ALL, "sensors_see_all") \
    X(CAP_COMBINE_MODES, "combine_modes") \
    X(CAP_SURFACE_SPEED, "surface_speed") \
    X(CAP_ROLLING_RESISTANCE, "rolling_resistance") \
    X(CAP_BREAKING_SHAPES, "breaking_shapes") \
    X(CAP_HIT_EVENTS, "hit_events") \
    X(CAP_FIELDS, "fields") \
    X(CAP_WIDE_LAYERS, "wide_layers") /* past the 32nd */ \
    X(CAP_SOFT_WELDS, "soft_welds") \
    X(CAP_SLIDER_MOTORS, "slider_motors") \
    X(CAP_ELASTIC_ROPES, "elastic_ropes") \
    X(CAP_TARGET_JOINTS, "target_joints") \
    X(CAP_MOTOR_JOINTS, "motor_joints") /* with a velocity or a spring; friction needs none */ \
    X(CAP_GEARS, "gears") \
    X(CAP_CARRIED_GEARS, "carried_gears") /* on a slider, or on a hinge that moves; the scenario finds this */ \
    X(CAP_PULLEYS, "pulleys") \
    X(CAP_WINCHES, "winches") /* a motor on a rope or a distance joint */ \
    X(CAP_AXIS_LOCKS, "axis_locks") \
    X(CAP_WIDE_HINGE_LIMITS, "wide_hinge_limits") /* near half a turn, or past it */ \
    X(CAP_ITERATIONS, "iterations") /* this and the next seven: the setting is not at its default */ \
    X(CAP_RELAX_ITERATIONS, "relax_iterations") \
    X(CAP_CONTACT_TUNING, "contact_tuning") /* contact_hertz, contact_damping, push_speed */ \
    X(CAP_SLOP, "slop") \
    X(CAP_MAX_SPEED, "max_speed") \
    X(CAP_MAX_SPIN, "max_spin") \
    X(CAP_SLEEP_TIME, "sleep_time") \
    X(CAP_SLEEP_SPIN, "sleep_spin") \
    /* Added by whoever makes the call. */ \
    X(CAP_LAYER_MATRIX, "layer_matrix") \
    X(CAP_CHARACTERS, "characters") /* ACTION_MOVE, `grounded`, `crushed` and `step_velocity` */ \
    X(CAP_DROP_THROUGH, "drop_through") /* ACTION_DROP_THROUGH */ \
    X(CAP_CELL_EDITS, "cell_edits") /* backend_set_cells */ \
    X(CAP_EXPLOSIONS, "explosions") /* backend_explode */ \
    X(CAP_ORIGIN_SHIFTS, "origin_shifts") /* backend_shift_origin */ \
    X(CAP_CONTACT_OVERRIDES, "contact_overrides") /* backend_override_contact */ \
    X(CAP_QUIET_EDITS, "quiet_edits") /* TP_EDIT_NO_WAKE */ \
    X(CAP_CONTACT_EVENTS, "contact_events") /* peers report contacts only when backend_options.needs has this */ \
    X(CAP_JOINT_ANGLES, "joint_angles") /* likewise, they count a joint's whole turns only when asked to */ \
    X(CAP_RAYS, "rays") \
    X(CAP_CASTS, "casts") \
    X(CAP_OVERLAPS, "overlaps") \
    X(CAP_SNAPSHOTS, "snapshots") \
    X(CAP_SAVES, "saves") \
    X(CAP_THREADS, "threads") \
    X(CAP_SIMD, "simd") /* a choice of instruction set */ \
    X(CAP_PHASES, "phases") \
    X(CAP_TIMELINE, "timeline") \
    X(CAP_DEBUG_GEOMETRY, "debug_geometry") \
    X(CAP_COUNTERS, "counters") /* every one of tp_counter, with its meaning */

// X(constant, word, the capabilities that every joint of the type needs)
#define JOINT_TYPES(X) \
    X(TP_JOINT_WELD, "weld", 0) \
    X(TP_JOINT_HINGE, "hinge", 0) \
    X(TP_JOINT_SLIDER, "slider", 0) \
    X(TP_JOINT_GROOVE, "groove", 0) \
    X(TP_JOINT_DISTANCE, "distance", 0) \
    X(TP_JOINT_ROPE, "rope", 0) \
    X(TP_JOINT_SPRING, "spring", 0) \
    X(TP_JOINT_WHEEL, "wheel", 0) \
    X(TP_JOINT_TARGET, "target", CAN(CAP_TARGET_JOINTS)) \
    X(TP_JOINT_MOTOR, "motor", 0) \
    X(TP_JOINT_GEAR, "gear", CAN(CAP_GEARS)) \
    X(TP_JOINT_PULLEY, "pulley", CAN(CAP_PULLEYS)) \
    X(TP_JOINT_FILTER, "filter", 0)

// X(constant, word, its event_parties, the capabilities that listening for it needs)
#define EVENT_KINDS(X) \
    X(EVENT_CONTACT_BEGIN, "contact_begin", BODIES_IN_ANY_ORDER, CAN(CAP_CONTACT_EVENTS)) \
    X(EVENT_CONTACT_END, "contact_end", BODIES_IN_ANY_ORDER, CAN(CAP_CONTACT_EVENTS)) \
    X(EVENT_SENSOR_BEGIN, "sensor_begin", BODIES_IN_ORDER, 0) \
    X(EVENT_SENSOR_END, "sensor_end", BODIES_IN_ORDER, 0) \
    X(EVENT_JOINT_BREAK, "joint_break", ONE_JOINT, 0) \
    X(EVENT_CONTACT_HIT, "contact_hit", BODIES_IN_ANY_ORDER, 0) \
    X(EVENT_SHAPE_BREAK, "shape_break", BODIES_IN_ORDER, 0)

// clang-format on

// What to make of each row.
#define AS_CONSTANT(constant, ...) constant,
#define AS_WORD(constant, text, ...) [constant] = (text),
#define AS_WORD_AND_CONSTANT(constant, text, ...) {text, constant},

#endif
