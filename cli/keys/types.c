#include "keys/types.h"

#include "text/number.h"
#include "text/spelling.h"

#include <float.h>
#include <math.h>

bool read_real(reader *in, const node *value, const value_type *type, void *field) {
    double number = 0;
    if (!read_number(in, value, &number)) return false;
    const char *fault = NULL;
    if (fabs(number) > FLT_MAX)
        fault = "is too large for a float";
    else if (type->least == 0 && (type->nonzero ? (float)number <= 0 : number < 0))
        fault = type->nonzero ? "is not above 0" : "is negative";
    else if (type->nonzero && (float)number == 0)
        fault = "is not allowed";
    if (fault) return refuse(in, value, "%s %s", format_rounded(number, 9).chars, fault);
    *(float *)field = (float)number;
    return true;
}

// The double that prints as briefly as the float does.
static json_t *json_from_float(float value) {
    double brief = 0;
    parse_double(format_float(value).chars, &brief);
    return fabs(brief) < 1e9 && brief == floor(brief) ? json_integer((json_int_t)brief) : json_from_number(brief);
}

json_t *write_real(const value_type *type, const void *field) {
    float value = *(const float *)field;
    bool means_absent = value < type->least || (type->nonzero && value == 0) || value == FLT_MAX;
    return means_absent ? NULL : json_from_float(value);
}

#define REAL_TYPE(...)                                                                                                 \
    { .read = read_real, .write = write_real, .schema = SCHEMA_NUMBER, __VA_ARGS__ }
const value_type any_real = REAL_TYPE(.name = "number", .least = -INFINITY);
const value_type nonzero_real = REAL_TYPE(.name = "nonzero_number", .least = -INFINITY, .nonzero = true);
const value_type non_negative_real = REAL_TYPE(.name = "non_negative_number");
const value_type seconds_type = REAL_TYPE(.name = "non_negative_number", .time_unit = IN_SECONDS);
const value_type positive_real = REAL_TYPE(.name = "positive_number", .nonzero = true);

bool warn_of_degrees(const reader *in, const node *value) {
    long long whole;
    if (value->kind != NODE_SCALAR || !parse_integer(value->text, &whole) || (whole >= -6 && whole <= 6)) return false;
    warn_of(in, value, "degrees", "%lld is in radians, and more than a full turn; for degrees write %llddeg", whole,
            whole);
    return true;
}

static bool read_angle(reader *in, const node *value, const value_type *type, void *field) {
    warn_of_degrees(in, value);
    return read_real(in, value, type, field);
}

const value_type angle_type = {"number", read_angle, write_real, .schema = SCHEMA_NUMBER, .least = -INFINITY};

bool read_integer(reader *in, const node *value, const value_type *type, void *field) {
    double whole = 0;
    if (!read_whole(in, value, type->least, type->most, &whole)) return false;
    *(int32_t *)field = (int32_t)whole;
    return true;
}

json_t *write_integer(const value_type *type, const void *field) {
    int32_t value = *(const int32_t *)field;
    return value < type->least || value > type->most ? NULL : json_integer(value);
}

const word *match_word(const node *value, const word *words) {
    for (const word *each = words; value->kind == NODE_SCALAR && each->text; each++)
        if (words_match(value->text, each->text)) return each;
    return NULL;
}

bool read_word(reader *in, const node *value, const value_type *type, void *field) {
    const word *match = match_word(value, type->words);
    if (match) *(int32_t *)field = match->value;
    if (match || problem_is_known(in->problems, value)) return match != NULL;
    suggestion guess = {.typed = value->kind == NODE_SCALAR ? value->text : ""};
    text_buffer choices = {0};
    for (const word *each = type->words; each->text; each++) {
        suggestion_offer(&guess, each->text);
        text_printf(&choices, "%s%s", each == type->words ? "" : each[1].text ? ", " : " or ", each->text);
    }
    refuse(in, value, "expected %s, got %s%s", choices.chars, describe_node(value).chars, suggestion_phrase(&guess));
    text_free(&choices);
    return false;
}

bool read_word_key(const reader *in, const node *mapping, const char *word_wanted, const word *words, int32_t *out) {
    return read_key_early(in, mapping, word_wanted, &(value_type){.read = read_word, .words = words}, out);
}

json_t *write_word(const value_type *type, const void *field) {
    for (const word *each = type->words; each->text; each++)
        if (each->value == *(const int32_t *)field) return json_string(each->text);
    return NULL;
}

bool match_flag(const node *value, bool *out) {
    static const word words[] = {{"true", 1}, {"false", 0}, {"yes", 1}, {"no", 0}, {"on", 1}, {"off", 0}, {0}};
    const word *match = match_word(value, words);
    if (match) *out = match->value;
    return match != NULL;
}

static bool read_flag(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    return match_flag(value, field) || refuse_type(in, value, "true or false");
}

static json_t *write_flag(const value_type *type, const void *field) {
    (void)type;
    return json_boolean(*(const bool *)field);
}

const value_type flag_type = {"flag", read_flag, write_flag, .schema = SCHEMA_FLAG};

bool read_vector(reader *in, const node *value, const value_type *type, void *field) {
    tp_vec2 read = {0};
    if (!expect_list(in, value, 2, "two numbers, as in [1, 2]")) return false;
    bool valid = read_real(in, value->items[0], type->item, &read.x);
    valid &= read_real(in, value->items[1], type->item, &read.y);
    if (!valid) return false;
    if (type->nonzero && read.x == 0 && read.y == 0) return refuse(in, value, "a direction cannot be zero");
    *(tp_vec2 *)field = read;
    return true;
}

json_t *write_vector(const value_type *type, const void *field) {
    const tp_vec2 *vector = field;
    if (type->nonzero && vector->x == 0 && vector->y == 0) return NULL;
    return json_pack("[o, o]", json_from_float(vector->x), json_from_float(vector->y));
}

const value_type vector_type = {"vector", read_vector, write_vector, .schema = SCHEMA_VECTOR, .item = &any_real};
const value_type size_type = {"size", read_vector, write_vector, .schema = SCHEMA_VECTOR, .item = &positive_real};
const value_type direction_type = {"direction",       read_vector,    write_vector, .schema = SCHEMA_VECTOR,
                                   .item = &any_real, .nonzero = true};

static bool read_segment(reader *in, const node *value, const value_type *type, void *field) {
    tp_vec2 *ends = field;
    if (!expect_list(in, value, 2, "two points, as in [[0, 0], [1, 0]]")) return false;
    bool valid = read_vector(in, value->items[0], type->item, &ends[0]);
    valid &= read_vector(in, value->items[1], type->item, &ends[1]);
    return valid && (ends[0].x != ends[1].x || ends[0].y != ends[1].y || refuse(in, value, "its length is zero"));
}

static json_t *write_segment(const value_type *type, const void *field) {
    const tp_vec2 *ends = field;
    if (ends[0].x == ends[1].x && ends[0].y == ends[1].y) return NULL;
    return json_pack("[o, o]", write_vector(type->item, &ends[0]), write_vector(type->item, &ends[1]));
}

const value_type segment_type = {"two_points", read_segment, write_segment, .schema = SCHEMA_PAIR(SCHEMA_VECTOR),
                                 .item = &vector_type};

static bool read_string(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    return read_text(in, value, field);
}

const value_type text_type = {"text", read_string, .is_section = true, .schema = SCHEMA_TEXT};

const value_type number_type = {"number", .schema = SCHEMA_NUMBER};
const value_type unread_flag_type = {"flag", .schema = SCHEMA_FLAG};
