/* The commands that wait for the next step, and what the last step made of its own. Nothing here holds a pointer of
 * the caller's, so all of it is state like any other. */
#ifndef TOPPLE_WORLD_BATCH_H
#define TOPPLE_WORLD_BATCH_H

#include "base/base.h"

/* The kind of a command that was found to be bad as it was queued. */
enum { COMMAND_REFUSED = 0 };

/* A tp_command. Each def is 1 + an index into the queue's array of them, or NONE. */
typedef struct queued_command {
    tp_command_kind kind;
    tp_edit_flags flags;
    tp_body body;
    tp_shape shape;
    tp_joint joint;
    uint64_t tag;
    uint32_t place, place_a;
    vec2 vector, point;
    float scalar;
    int32_t option;
    uint32_t body_def, shape_def, joint_def, filter;
    tp_shape other;
    uint32_t name; /* 1 + where it begins in the queue's `cells`, or NONE */
    uint32_t padding;
} queued_command;

/* Its pointers are null. */
typedef struct queued_shape {
    tp_shape_def def;
    tp_geometry_def outline;
    /* Where the outline's points begin in the queue's `points`, and its other arrays in `cells`. A grid has these the
     * other way round. */
    uint32_t first, second;
    bool is_inline;
    uint8_t padding[7];
} queued_shape;

static inline uint32_t first_queued_point(const queued_shape *of) {
    return of->outline.kind == TP_TILES ? of->second : of->first;
}
static inline uint32_t first_queued_byte(const queued_shape *of) {
    return of->outline.kind == TP_TILES ? of->first : of->second;
}

typedef struct batch_queue {
    ARRAY(queued_command) commands;
    ARRAY(tp_body_def) bodies;
    ARRAY(queued_shape) shapes;
    ARRAY(tp_joint_def) joints;
    ARRAY(tp_query_filter) filters;
    ARRAY(vec2) points;
    byte_array cells;
    char refusal[ERROR_CAPACITY]; /* why the first refused command was */
} batch_queue;

typedef struct batch_outcome {
    ARRAY(tp_command_result) results;
    ARRAY(tp_move_result) moves;
    index_array placed; /* the bodies that it teleported or moved by hand, in rising order */
    uint32_t failure_count;
    uint32_t first_failure; /* its place */
    char first_error[ERROR_CAPACITY];
} batch_outcome;

/* Drops all that was queued since `earlier` was copied from the queue. */
void tpi_queue_rewind(batch_queue *queue, const batch_queue *earlier);
void tpi_queue_clear(batch_queue *queue);
void tpi_outcome_clear(batch_outcome *outcome);

#endif
