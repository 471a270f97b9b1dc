#ifndef TOPPLE_BATCH_COMMAND_H
#define TOPPLE_BATCH_COMMAND_H

#include "batch/batch.h"
#include "edit/edit.h"
#include "query/query.h"

/* command.c */
tp_status tpi_command_apply(tp_world *world, const tag_table *tags, const queued_command *command,
                            tp_command_result *result);
/* The row of the body that a command names, or NONE. */
uint32_t tpi_command_body(const tp_world *world, const queued_command *command);

static inline bool finds_shape_by_tag(const queued_command *command) {
    return command->kind == TP_COMMAND_REPLACE_SHAPE && command->shape.bits == 0;
}

/* shape_tags.c: finds the shapes that replacements name by tag, in one pass over each body for the whole batch. */
enum { TAG_SLOTS_PER_COMMAND = 2 };
/* Once the batch has made and destroyed its shapes. */
void tpi_want_shape_tags(const tp_world *world, const tag_table *tags);
/* The body's oldest shape with a wanted tag, or NONE. */
uint32_t tpi_find_tagged_shape(const tp_world *world, const tag_table *tags, uint32_t body_index, uint64_t tag);
/* After a replacement has given a shape another tag. */
void tpi_note_new_tag(const tp_world *world, const tag_table *tags, uint32_t shape_index);

#endif
