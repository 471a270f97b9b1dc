#include "trace/record.h"

#include "text/number.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char blanks[] = " \t", hex_digits[] = "0123456789abcdefABCDEF";

char *record_take(record_parser *parser) {
    char *taken = parser->word;
    parser->word = parser->rest + strspn(parser->rest, blanks);
    parser->rest = parser->word + strcspn(parser->word, blanks);
    if (*parser->rest) *parser->rest++ = '\0';
    return taken;
}

record_parser record_begin(char *line, name_set *names) {
    record_parser parser = {.rest = line, .names = names};
    record_take(&parser);
    return parser;
}

bool record_accept(record_parser *parser, const char *word) {
    return strcasecmp(parser->word, word) == 0 && record_take(parser);
}

bool record_fail(record_parser *parser, const char *expected) {
    if (parser->problem) return false;
    for (char *at = parser->word; *at; at++)
        if ((unsigned char)*at < ' ') *at = '?';
    parser->problem = *parser->word ? string_printf("expected %s, found \"%.40s\"", expected, parser->word)
                                    : string_printf("expected %s, but the line ends", expected);
    return false;
}

static bool take_if_valid(record_parser *parser, bool valid, const char *expected) {
    return valid ? record_take(parser) != NULL : record_fail(parser, expected);
}

static void unescape(char *name) {
    char *to = name;
    for (const char *from = name; *from; from++) {
        char digits[3] = {0};
        if (*from == '%' && from[1]) memcpy(digits, from + 1, 2);
        char byte = (char)(strspn(digits, hex_digits) == 2 ? strtol(digits, NULL, 16) : 0);
        if (byte) from += 2;
        *to++ = (char)(byte ? byte : *from);
    }
    *to = '\0';
}

static known_name *look_up(record_parser *parser) {
    unescape(parser->word);
    return name_set_entry(parser->names, parser->word);
}

bool record_read_name(record_parser *parser, const char **name) {
    *name = look_up(parser)->text;
    return take_if_valid(parser, **name, "a name");
}

static bool read_body(record_parser *parser, body_index *body) {
    *body = look_up(parser)->body;
    return take_if_valid(parser, *body != NAME_UNUSED, "a body that an earlier line declares");
}

bool record_read_float(record_parser *parser, float *value) {
    if (parse_float(parser->word, value)) return record_take(parser);
    return record_fail(parser, strchr(parser->word, ',') ? "a number with a decimal point, not a comma" : "a number");
}

static bool read_integer(record_parser *parser, int32_t most, int32_t *value) {
    double number;
    if (parse_double(parser->word, &number) && number >= 0 && number <= most && number == (int32_t)number) {
        *value = (int32_t)number;
        return record_take(parser);
    }
    char expected[48];
    snprintf(expected, sizeof expected, "a whole number from 0 to %ld", (long)most);
    return record_fail(parser, expected);
}

static bool read_choice(record_parser *parser, const char *const *choices, int32_t *value) {
    for (*value = 0; choices[*value]; ++*value)
        if (record_accept(parser, choices[*value])) return true;
    text_buffer expected = {0};
    for (size_t i = 0; choices[i]; i++) text_printf(&expected, "%s%s", i ? ", " : "one of ", choices[i]);
    record_fail(parser, expected.chars);
    text_free(&expected);
    return false;
}

static uint64_t read_hex(record_parser *parser, size_t digits, const char *expected) {
    uint64_t value = strtoull(parser->word, NULL, 16);
    take_if_valid(parser, strspn(parser->word, hex_digits) == digits && !parser->word[digits], expected);
    return value;
}

static void read_value(record_parser *parser, const trace_field *field, void *value) {
    switch (field->kind) {
    case TRACE_FLAG: *(bool *)value = true; break;
    case TRACE_FLOAT: record_read_float(parser, value); break;
    case TRACE_INTEGER: read_integer(parser, field->most, value); break;
    case TRACE_CHOICE: read_choice(parser, field->choices, value); break;
    case TRACE_COLOR: *(uint32_t *)value = (uint32_t)read_hex(parser, 8, "a colour of 8 hex digits"); break;
    case TRACE_HASH: *(uint64_t *)value = read_hex(parser, 16, "a hash of 16 hex digits"); break;
    case TRACE_NAME: record_read_name(parser, value); break;
    case TRACE_BODY: read_body(parser, value); break;
    }
}

static void read_field(record_parser *parser, const trace_field *field, char *record) {
    for (size_t i = 0; i < (size_t)field->count && !parser->problem; i++)
        read_value(parser, field, record + field->offset + i * trace_field_size(field));
}

static const trace_field *accept_optional(record_parser *parser, const trace_field *field) {
    for (; field->count; field++)
        if (record_accept(parser, field->word)) return field;
    return NULL;
}

bool record_read(record_parser *parser, const trace_record *record, void *value) {
    const trace_field *optional = record->fields, *given;
    for (; optional->count && !optional->word; optional++) read_field(parser, optional, value);
    while (!parser->problem && (given = accept_optional(parser, optional))) read_field(parser, given, value);
    return !parser->problem;
}
