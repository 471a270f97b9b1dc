#include "trace/record.h"

#include "base/terminal.h"
#include "text/number.h"
#include "trace/lines.h"

#include <inttypes.h>
#include <string.h>

// A space, a control character, a byte of what is not UTF-8, and the escape character itself become %XX.
void record_write_name(text_buffer *line, const char *name) {
    text_append_char(line, ' ');
    bool is_text = string_is_utf8(name);
    for (const char *control_end = name; *name; name++) {
        if (name >= control_end) control_end = name + terminal_control_length(name);
        unsigned char byte = (unsigned char)*name;
        if (byte <= ' ' || byte == '%' || name < control_end || (byte > 0x7f && !is_text))
            text_printf(line, "%%%02X", byte);
        else
            text_append_char(line, *name);
    }
}

void record_write_float(text_buffer *line, float value) {
    text_append_char(line, ' ');
    text_append(line, format_float(value).chars);
}

static void write_value(text_buffer *line, const trace_field *field, const void *value, const trace_scene *shown) {
    const int32_t *integer = value;
    switch (field->kind) {
    case TRACE_FLAG: break;
    case TRACE_FLOAT: record_write_float(line, *(const float *)value); break;
    case TRACE_INTEGER: text_printf(line, " %" PRId32, *integer); break;
    case TRACE_CHOICE: text_printf(line, " %s", field->choices[*integer]); break;
    case TRACE_COLOR: text_printf(line, " %08" PRIx32, *(const uint32_t *)value); break;
    case TRACE_HASH: text_printf(line, " %016" PRIx64, *(const uint64_t *)value); break;
    case TRACE_NAME: record_write_name(line, *(const char *const *)value); break;
    case TRACE_BODY: record_write_name(line, shown->bodies.items[*(const body_index *)value].name); break;
    }
}

void record_write(text_buffer *line, const trace_record *record, const void *value, const trace_scene *shown) {
    text_append(line, record->word);
    for (const trace_field *field = record->fields; field->count; field++) {
        const char *member = (const char *)value + field->offset;
        size_t size = trace_field_size(field), count = (size_t)field->count;
        if (field->word && memcmp(member, (const char *)record->defaults + field->offset, size * count) == 0) continue;
        if (field->word) text_printf(line, " %s", field->word);
        for (size_t i = 0; i < count; i++) write_value(line, field, member + i * size, shown);
    }
}
