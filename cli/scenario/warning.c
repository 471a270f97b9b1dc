#include "scenario/warning.h"

static const word kind_words[] = {
    {"overlap", 1 << 0},   {"misfit", 1 << 1},     {"degrees", 1 << 2},  {"never_runs", 1 << 3},
    {"no_effect", 1 << 4}, {"empty_loop", 1 << 5}, {"no_layer", 1 << 6}, {0}};
static const value_type kind_type = {"warning", read_word, .words = kind_words};

static bool read_allowed(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    const scenario *scene = field;
    bool valid = true;
    for (uint32_t i = 0; i < node_length(value); i++) {
        int32_t bit = 0;
        valid &= read_word(in, node_item(value, i), &kind_type, &bit);
        scene->source->allowed_warnings |= (uint32_t)bit;
    }
    return valid;
}

const value_type allow_type = {"texts", read_allowed, .is_section = true, .schema = SCHEMA_TEXTS};

bool is_warning_allowed(const scenario *scene, const char *kind) {
    const word *match = match_word(&(node){.kind = NODE_SCALAR, .text = kind}, kind_words);
    return match && scene->source->allowed_warnings & (uint32_t)match->value;
}
