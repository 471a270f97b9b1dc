#include "scenario/values.h"

#include "text/spelling.h"

#include <errno.h>
#include <string.h>

const value_type step_type = {
    "step", read_integer, write_integer, .schema = SCHEMA_NUMBER, .most = MOST_STEPS, .time_unit = IN_STEPS};
const value_type step_count_type = {"step_count", read_integer,       write_integer,        .schema = SCHEMA_NUMBER,
                                    .least = 1,   .most = MOST_STEPS, .time_unit = IN_STEPS};

static bool is_hex(const char *digits) {
    return *digits && !digits[strspn(digits, "0123456789abcdefABCDEF")];
}

static bool read_color(reader *in, const node *value, const value_type *type, void *field) {
    const char *digits = value->kind == NODE_SCALAR && *value->text == '#' ? value->text + 1 : "";
    const word *named = match_word(value, type->words);
    size_t length = strlen(digits);
    if (!named && !(is_hex(digits) && (length == 3 || length == 6)))
        return refuse_type(in, value, "\"#rrggbb\", \"#rgb\" or a name such as red");
    uint32_t color = named ? (uint32_t)named->value : (uint32_t)strtoul(digits, NULL, 16);
    if (length == 3) color = ((color & 0xf00) << 8 | (color & 0xf0) << 4 | (color & 0xf)) * 0x11;
    *(uint32_t *)field = color;
    return true;
}

static json_t *write_color(const value_type *type, const void *field) {
    (void)type;
    uint32_t color = *(const uint32_t *)field;
    return color == NO_COLOR_GIVEN ? NULL : json_sprintf("#%06x", color);
}

static const word color_names[] = {
    {"black", 0x000000},   {"white", 0xffffff},  {"gray", 0x808080},  {"grey", 0x808080},
    {"red", 0xff0000},     {"green", 0x008000},  {"blue", 0x0000ff},  {"yellow", 0xffff00},
    {"orange", 0xffa500},  {"purple", 0x800080}, {"brown", 0xa52a2a}, {"cyan", 0x00ffff},
    {"magenta", 0xff00ff}, {"pink", 0xffc0cb},   {"teal", 0x008080},  {0}};
const value_type color_type = {"color", read_color, write_color, .schema = SCHEMA_TEXT, .words = color_names};

static bool find_layer(const scenario *scene, const node *value, uint32_t *out) {
    for (*out = 0; value->kind == NODE_SCALAR && *out < scene->layers.count; ++*out)
        if (strcmp(scene->layers.items[*out], value->text) == 0) return true;
    return false;
}

bool read_layer(const reader *in, const node *value, uint32_t *out) {
    if (find_layer(in->scene, value, out)) return true;
    if (value->kind != NODE_SCALAR) return refuse_type(in, value, "the name of a layer");
    suggestion guess = {.typed = value->text};
    for (size_t i = 0; i < in->scene->layers.count; i++) suggestion_offer(&guess, in->scene->layers.items[i]);
    return refuse(in, value, "%s is not in 'layers'%s", describe_node(value).chars, suggestion_phrase(&guess));
}

// A literal keeps all 64 bits, which an expression, being a double, could not.
static bool read_layer_bits(reader *in, const node *value, uint64_t *out) {
    const char *text = value->text;
    bool in_hex = text[0] == '0' && fold_character(text[1]) == 'x' && is_hex(text + 2);
    if (!in_hex && (!*text || text[strspn(text, "0123456789")])) {
        double whole = 0;
        bool valid = read_whole(in, value, 0, 0x1p53, &whole);
        if (valid) *out = (uint64_t)whole;
        return valid;
    }
    errno = 0;
    *out = strtoull(text, NULL, in_hex ? 16 : 10);
    return !errno || refuse(in, value, "%s does not fit in 64 bits", describe_node(value).chars);
}

static bool means_bits(const reader *in, const node *value) {
    uint32_t layer;
    if (value->kind != NODE_SCALAR || find_layer(in->scene, value, &layer)) return false;
    size_t length = scan_identifier(value->text);
    return !length || value->text[length] == '(' || find_variable(in, value->text, length) ||
           map_find(&in->params->by_name, value->text, length);
}

static bool read_layers(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    if (means_bits(in, value)) return read_layer_bits(in, value, field);
    uint64_t bits = 0;
    bool valid = true;
    for (uint32_t i = 0, layer; i < node_length(value); i++) {
        if (read_layer(in, node_item(value, i), &layer))
            bits |= (uint64_t)1 << layer;
        else
            valid = false;
    }
    *(uint64_t *)field = bits;
    return valid;
}

static bool read_own_layers(reader *in, const node *value, const value_type *type, void *field) {
    if (!read_layers(in, value, type, field)) return false;
    if (value->kind == NODE_SCALAR && strcmp(value->text, "0") == 0 && !*(uint64_t *)field)
        warn_of(in, value, "no_layer",
                "a number is a set of bits, so 0 is in no layer and collides with nothing; the first layer is 1");
    return true;
}

static json_t *write_layers(const value_type *type, const void *field) {
    (void)type;
    return json_sprintf("0x%llx", (unsigned long long)*(const uint64_t *)field);
}

const value_type own_layers_type = {"layer_set", read_own_layers, write_layers, .schema = SCHEMA_TEXTS};
const value_type layers_type = {"layer_set", read_layers, write_layers, .schema = SCHEMA_TEXTS};

const value_type name_type = {"name", .schema = SCHEMA_TEXT};
const value_type patterns_type = {"patterns", .schema = SCHEMA_TEXTS};
const value_type loop_type = {"loop", .schema = "{\"type\": \"object\", \"additionalProperties\": " SCHEMA_NUMBERS "}"};

static const key identity_keys[] = {
    {"name", &name_type, 0, "What references call it; `for` appends its values"},
    {"for", &loop_type, 0,
     "Repeats the entry: {i: 10} is 0 to 9, {i: 1..10} includes both ends, and {i: [2, 5]} lists values"},
    {0}};
const value_type identity_type = MAPPING_TYPE("identity", identity_keys);

static const key lifetime_keys[] = {
    {"from", &step_type, offsetof(lifetime, from), "It is created just before this step"},
    {"until", &step_count_type, offsetof(lifetime, until), "It is destroyed just before this step"},
    {0}};
const value_type lifetime_type = MAPPING_TYPE("lifetime", lifetime_keys);
