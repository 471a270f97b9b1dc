/* Lists a call's arguments field by field, for programs that compare or print them. */
#include "record/decode.h"

#include <stdio.h>

typedef struct describer {
    void (*visit)(void *context, const tp_argument *argument);
    void *context;
    char name[256];
} describer;

static void visit_values(describer *out, const field *of, bool is_text, const char *values, size_t size) {
    static const tp_value_kind kinds[RECORD] = {
        [FLAG] = TP_VALUE_FLAG,   [BYTE] = TP_VALUE_BYTE,       [WORD] = TP_VALUE_WORD,      [LONG] = TP_VALUE_LONG,
        [FLOAT] = TP_VALUE_FLOAT, [ANY_FLOAT] = TP_VALUE_FLOAT, [HANDLE] = TP_VALUE_GEOMETRY};
    static const uint8_t sizes[RECORD] = {
        [FLAG] = 1, [BYTE] = 1, [WORD] = 4, [LONG] = 8, [FLOAT] = 4, [ANY_FLOAT] = 4, [HANDLE] = 8};
    tp_value_kind kind = is_text ? TP_VALUE_TEXT : kinds[of->kind] + (of->kind == HANDLE ? (int32_t)of->handles : 0);
    out->visit(out->context,
               &(tp_argument){out->name, values, (uint32_t)(size / sizes[of->kind]), sizes[of->kind], kind});
}

/* Each writes after the first `length` characters of the name, and gives the new length. */
static size_t add_member(describer *out, size_t length, const char *member) {
    snprintf(out->name + length, sizeof out->name - length, "%s%s", length > 0 ? "." : "", member);
    return strlen(out->name);
}

static size_t add_index(describer *out, size_t length, size_t index) {
    snprintf(out->name + length, sizeof out->name - length, "[%zu]", index);
    return strlen(out->name);
}

/* NOLINTNEXTLINE(misc-no-recursion): no type points to itself */
static void visit_struct(describer *out, size_t length, const layout *of, const char *given) {
    FOR_EACH_VALUE (each, of) {
        add_member(out, length, each->name);
        visit_values(out, each, false, given + each->offset, each->size);
    }
    FOR_EACH_POINTER (each, of) {
        const char *items = each->result_size == 0 ? target_of(each, given) : NULL;
        const layout *item = tpi_layout(each->to);
        size_t count = items != NULL ? (size_t)length_of(each, given) : 0;
        size_t named = add_member(out, length, each->name);
        if (is_plain(item) && count > 0) {
            visit_values(out, item->fields, is_string(each), items, count * item->size);
        }
        for (size_t i = 0; !is_plain(item) && i < count; i++) {
            visit_struct(out, each->length == 1 ? named : add_index(out, named, i), item, items + i * item->size);
        }
    }
}

void tpi_visit_arguments(const decoded_call *call, void (*visit)(void *context, const tp_argument *argument),
                         void *context) {
    visit_struct(&(describer){visit, context}, 0, call->layout, call->arguments);
}
