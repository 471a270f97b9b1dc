#include "yaml/node.h"

#include <stdio.h>
#include <string.h>

const char *source_line(const source_file *file, size_t line) {
    return line >= 1 && line <= file->line_count ? file->text + file->lines[line - 1] : "";
}

size_t line_length(const char *line) {
    return strcspn(line, "\r\n");
}

const node *node_get(const node *mapping, const char *word) {
    if (!mapping || mapping->kind != NODE_MAPPING) return NULL;
    for (const node_pair *pair = mapping->pairs; pair < mapping->pairs + mapping->count; pair++)
        if (*pair->word == *word && strcmp(pair->word, word) == 0)
            return pair->value->kind == NODE_EMPTY ? NULL : pair->value;
    return NULL;
}

const node *node_place(const node *mapping, const char *word) {
    const node *value = node_get(mapping, word);
    return value ? value : mapping;
}

node_phrase describe_node(const node *value) {
    enum { MOST_SHOWN = 48 };
    if (value->kind == NODE_EMPTY) return (node_phrase){"nothing"};
    if (value->kind == NODE_MAPPING) return (node_phrase){"a mapping"};
    node_phrase phrase;
    if (value->kind == NODE_LIST) {
        snprintf(phrase.chars, sizeof phrase.chars, "a list of %u", value->count);
        return phrase;
    }
    int shown = 0;
    while (shown < MOST_SHOWN && (unsigned char)value->text[shown] >= ' ') shown++;
    while (shown && (value->text[shown] & 0xc0) == 0x80) shown--;
    snprintf(phrase.chars, sizeof phrase.chars, "'%.*s%s'", shown, value->text, value->text[shown] ? "..." : "");
    return phrase;
}

uint32_t node_length(const node *list) {
    if (!list || list->kind == NODE_EMPTY) return 0;
    return list->kind == NODE_LIST ? list->count : 1;
}

const node *node_item(const node *list, uint32_t index) {
    return list->kind == NODE_LIST ? list->items[index] : list;
}
