#include "compare/call_text.h"

#include "text/number.h"

#include <inttypes.h>
#include <string.h>

enum { WORLD_ID_BITS = 16 }; // the lowest of a handle

static bool is_handle(const tp_argument *argument) {
    return argument->kind >= TP_VALUE_GEOMETRY;
}

static uint64_t bits_at(const tp_argument *argument, uint32_t index) {
    uint64_t bits = 0;
    memcpy(&bits, (const char *)argument->values + (size_t)index * argument->value_size, argument->value_size);
    return is_handle(argument) ? bits >> WORLD_ID_BITS : bits;
}

uint32_t arguments_part_at(const tp_argument *a, const tp_argument *b) {
    uint32_t shared = a->value_count < b->value_count ? a->value_count : b->value_count;
    for (uint32_t i = 0; i < shared; i++)
        if (bits_at(a, i) != bits_at(b, i)) return i;
    return a->value_count == b->value_count ? UINT32_MAX : shared;
}

static void append_handle(text_buffer *out, const backend_world *world, const tp_argument *argument, uint32_t index) {
    uint32_t owner = backend_owner_of(world, argument, index);
    if (owner == UINT32_MAX) {
        text_printf(out, bits_at(argument, index) ? "the handle 0x%" PRIx64 : "null", bits_at(argument, index));
        return;
    }
    bool is_joint = argument->kind == TP_VALUE_JOINT;
    const char *name = is_joint ? backend_joint_name(world, owner) : backend_body_name(world, owner);
    text_append(out, is_joint ? "joint " : argument->kind == TP_VALUE_SHAPE ? "a shape of " : "");
    if (*name)
        text_append(out, name);
    else
        text_printf(out, "#%u", owner);
}

static void append_value(text_buffer *out, const backend_world *world, const tp_argument *argument, uint32_t index) {
    uint64_t bits = bits_at(argument, index);
    if (is_handle(argument))
        append_handle(out, world, argument, index);
    else if (argument->kind == TP_VALUE_FLOAT)
        text_append(out, format_float(((const float *)argument->values)[index]).chars);
    else if (argument->kind == TP_VALUE_FLAG)
        text_append(out, bits ? "true" : "false");
    else
        text_printf(out, bits > INT32_MAX ? "0x%" PRIx64 : "%" PRIu64, bits);
}

bool argument_is_short(const tp_argument *argument) {
    return argument->value_count <= 4 || argument->kind == TP_VALUE_TEXT;
}

void argument_append(text_buffer *out, const backend_world *world, const tp_argument *argument, uint32_t index) {
    if (argument && argument->kind == TP_VALUE_TEXT) {
        text_printf(out, "'%s'", (const char *)argument->values);
    } else if (!argument || (index >= argument->value_count && !argument_is_short(argument))) {
        text_append(out, "absent");
    } else if (argument->value_count == 1 || !argument_is_short(argument)) {
        append_value(out, world, argument, argument->value_count == 1 ? 0 : index);
    } else {
        for (uint32_t i = 0; i < argument->value_count; i++) {
            text_append(out, i ? ", " : "[");
            append_value(out, world, argument, i);
        }
        text_append_char(out, ']');
    }
}

void call_append(text_buffer *out, const backend_world *world, const replay_call *call) {
    const tp_argument *first = call->arguments.count ? call->arguments.items : NULL;
    text_append(out, call->call.name);
    if (!first || !is_handle(first) || strchr(first->name, '.') || first->value_count != 1) return;
    text_append(out, " of ");
    append_handle(out, world, first, 0);
}
