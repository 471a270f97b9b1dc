// The lines of a trace. Each kind is declared once, as a table of fields that drives both writing and reading.
#ifndef TOPPLE_TRACE_RECORD_H
#define TOPPLE_TRACE_RECORD_H

#include "text/text.h"
#include "trace/names.h"
#include "trace/trace.h"

typedef enum trace_field_kind {
    TRACE_FLAG,    // bool: the word alone
    TRACE_FLOAT,   // float
    TRACE_INTEGER, // int32_t, from 0 to `most`
    TRACE_CHOICE,  // int32_t, an index into `choices`
    TRACE_COLOR,   // uint32_t, in hex
    TRACE_HASH,    // uint64_t, in hex
    TRACE_NAME,    // const char *
    TRACE_BODY,    // body_index, written as that body's name
} trace_field_kind;

// A field with a word is optional, and is written only when it differs from the record's default. The fields without
// one come first, and are always there.
typedef struct trace_field {
    const char *word;
    trace_field_kind kind;
    size_t offset;
    int count; // of values side by side
    int32_t most;
    const char *const *choices;
} trace_field;

// Of one value.
static inline size_t trace_field_size(const trace_field *field) {
    switch (field->kind) {
    case TRACE_FLAG: return sizeof(bool);
    case TRACE_HASH: return sizeof(uint64_t);
    case TRACE_NAME: return sizeof(const char *);
    default: return sizeof(int32_t);
    }
}

typedef struct trace_record {
    const char *word;
    const trace_field *fields; // up to one whose `count` is 0
    const void *defaults;
} trace_record;

// The lines that no other struct matches.
typedef struct body_line {
    const char *name;
    tp_body_type type;
    uint32_t color;
    tp_vec2 scale;
} body_line;

typedef struct motion_line {
    body_index body;
    body_motion motion;
} motion_line;

typedef struct detour_line {
    body_index body;
    body_detour detour;
} detour_line;

extern const trace_record record_scenario, record_timing, record_precision, record_view; // trace_header
extern const trace_record record_step, record_image;                                     // trace_scene
extern const trace_record record_body;                                                   // body_line
extern const trace_record record_shape;  // form_shape; its points or rows of cells follow its fields
extern const trace_record record_motion; // motion_line
extern const trace_record record_detour; // detour_line
extern const trace_record record_input;  // input_entry; its keys and values follow its fields
extern const trace_record record_joint;  // scene_joint
extern const trace_record record_end;    // trace_summary

extern const trace_record *const header_records[]; // up to a NULL

#define TRACE_MAGIC "topple-trace"

// Appends the record's word and its fields, with no line end. `shown` has the names of bodies.
void record_write(text_buffer *line, const trace_record *record, const void *value, const trace_scene *shown);

// Each appends a space first.
void record_write_name(text_buffer *line, const char *name);
void record_write_float(text_buffer *line, float value);

// The words of one line, which it cuts up in place.
typedef struct record_parser {
    char *word; // the next one; "" at the end of the line
    char *rest;
    name_set *names;
    char *problem; // the first, to be freed; or NULL
} record_parser;

record_parser record_begin(char *line, name_set *names);
bool record_accept(record_parser *parser, const char *word); // takes the next word if it is this one, in any case
char *record_take(record_parser *parser);
bool record_fail(record_parser *parser, const char *expected); // returns false

// These return false once the parser has a problem. record_read stops at the first word that is not one of its own,
// and leaves the fields that the line does not give as they were.
bool record_read(record_parser *parser, const trace_record *record, void *value);
bool record_read_name(record_parser *parser, const char **name);
bool record_read_float(record_parser *parser, float *value);

#endif
