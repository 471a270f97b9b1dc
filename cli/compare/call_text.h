// A recorded call, in words.
#ifndef TOPPLE_COMPARE_CALL_TEXT_H
#define TOPPLE_COMPARE_CALL_TEXT_H

#include "backend/replay.h"
#include "text/text.h"

// Its name and what it acts on, before it is made: "tp_shape_create of #3".
void call_append(text_buffer *out, const backend_world *world, const replay_call *call);

// A short argument whole, and of a long array the value at `index`. NULL is "absent".
void argument_append(text_buffer *out, const backend_world *world, const tp_argument *argument, uint32_t index);
bool argument_is_short(const tp_argument *argument);

// The index of the first value that differs, or UINT32_MAX. The ids of the worlds do not count.
uint32_t arguments_part_at(const tp_argument *a, const tp_argument *b);

#endif
