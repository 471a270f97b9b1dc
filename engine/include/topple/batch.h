/* The command batch: a whole frame's edits in one call, applied by the next step. */
#ifndef TOPPLE_BATCH_H
#define TOPPLE_BATCH_H

#include "body.h"
#include "character.h"
#include "joint.h"
#include "shape.h"

TP_BEGIN_C

/* A step applies the kinds up to TP_COMMAND_REPLACE_SHAPE in this order, then the rest as they were queued. Each kind
 * reads the fields named beside it, and does what the call of the same name does. */
typedef int32_t tp_command_kind;
enum {
    TP_COMMAND_DESTROY_JOINT = 1,         /* joint */
    TP_COMMAND_DESTROY_SHAPE = 2,         /* shape */
    TP_COMMAND_DESTROY_BODY = 3,          /* body */
    TP_COMMAND_CREATE_BODY = 4,           /* body_def, and shape_def unless it is null */
    TP_COMMAND_CREATE_SHAPE = 5,          /* body, shape_def */
    TP_COMMAND_CREATE_JOINT = 6,          /* joint_def; place_a and place stand in for its a and b, or couples */
    TP_COMMAND_REDECLARE_BODY = 7,        /* body, body_def, flags */
    TP_COMMAND_REPLACE_SHAPE = 8,         /* shape (when null, the body's oldest shape with `tag`), shape_def, flags */
    TP_COMMAND_FORCE = 32,                /* body, vector */
    TP_COMMAND_FORCE_AT = 33,             /* body, vector, point */
    TP_COMMAND_IMPULSE = 34,              /* body, vector */
    TP_COMMAND_IMPULSE_AT = 35,           /* body, vector, point */
    TP_COMMAND_TORQUE = 36,               /* body, scalar */
    TP_COMMAND_ANGULAR_IMPULSE = 37,      /* body, scalar */
    TP_COMMAND_SET_VELOCITY = 38,         /* body, vector */
    TP_COMMAND_SET_SPIN = 39,             /* body, scalar */
    TP_COMMAND_SET_POSE = 40,             /* body, point, scalar (the angle), flags */
    TP_COMMAND_SET_TYPE = 41,             /* body, option (a tp_body_type), flags */
    TP_COMMAND_SET_AWAKE = 42,            /* body, option (0 or 1) */
    TP_COMMAND_SET_ENABLED = 43,          /* body, option (0 or 1) */
    TP_COMMAND_MOVE = 44,                 /* body, vector, and filter unless it is null */
    TP_COMMAND_MOVE_TO = 45,              /* body, point, scalar (the angle) */
    TP_COMMAND_DROP_THROUGH = 46,         /* body */
    TP_COMMAND_SET_MOTOR = 47,            /* joint, vector (x is the speed, y the largest force) */
    TP_COMMAND_SET_JOINT_TARGET = 48,     /* joint, point */
    TP_COMMAND_SET_CELL = 49,             /* shape, vector (x is the column, y the row), option (the cell), flags */
    TP_COMMAND_SET_JOINT_LENGTH = 50,     /* joint, scalar */
    TP_COMMAND_REDECLARE_JOINT = 51,      /* joint, joint_def, flags */
    TP_COMMAND_EXPLODE = 64,              /* point, vector (the radius and the falloff), scalar, tag (the mask) */
    TP_COMMAND_SHIFT_ORIGIN = 65,         /* point; the commands after it count from the new origin */
    TP_COMMAND_DISABLE_CONTACT = 66,      /* shape, other */
    TP_COMMAND_SET_CONTACT_MATERIAL = 67, /* shape, other, the material of shape_def, option (the fields) */
    TP_COMMAND_RESET_CONTACT = 68,        /* shape, other */
    TP_COMMAND_SET_NAME = 69,             /* name; joint, or the one that `place` created, or else body */
    TP_COMMAND_SET_FIELD = 70,            /* shape, the field of shape_def, flags */
    TP_COMMAND_SET_DAMPING = 71,          /* body, vector (x is linear, y angular) */
    TP_COMMAND_SET_GRAVITY_SCALE = 72,    /* body, scalar */
    TP_COMMAND_WAKE_AROUND = 73,          /* body */
    TP_COMMAND_CLEAR_FORCES = 74,         /* body */
    TP_COMMAND_SLEEP_ISLAND = 75,         /* body */
};

/* Start from all zeros. A command's place is its index among those queued since the last step. */
typedef struct tp_command {
    tp_command_kind kind;
    tp_edit_flags flags;
    tp_body body;
    tp_shape shape;
    tp_joint joint;
    uint64_t tag;
    uint32_t place;   /* unless 0, stands in for `body`: 1 + the place of the command that creates it */
    uint32_t place_a; /* likewise for a new joint's `a` */
    tp_vec2 vector, point;
    float scalar;
    int32_t option;
    const tp_body_def *body_def;
    const tp_shape_def *shape_def;
    const tp_joint_def *joint_def;
    const tp_query_filter *filter;
    tp_shape other;
    const char *name;
    uint8_t reserved[16 - sizeof(void *)];
} tp_command;

/* Copies the commands, and all that they point to. Their units are those of the calls that they stand for. A bad
 * command does not fail this call: it fails by itself when it is applied, with the status that its call would give.
 * MEMORY queues none of them. */
TP_API tp_status tp_batch_queue(tp_world *world, const tp_command *commands, uint32_t count);

typedef struct tp_command_result {
    tp_body body; /* what the command created; null where it failed */
    tp_shape shape;
    tp_joint joint;
    tp_status status;
    uint32_t move; /* for TP_COMMAND_MOVE, its index in `moves` */
    uint8_t reserved[16];
} tp_command_result;

/* What the last step made of its batch. The arrays last until the world is next stepped, cleared or restored. */
typedef struct tp_batch_results {
    const tp_command_result *results; /* by place */
    const tp_move_result *moves;
    const char *first_error; /* the place and the cause of the first failure; empty when there was none */
    uint32_t count, move_count, failure_count;
    uint8_t reserved[28];
} tp_batch_results;

/* Empty until a step has applied a batch, and after a step that had none. */
TP_API tp_status tp_batch_get_results(const tp_world *world, tp_batch_results *out);

TP_END_C

#endif
