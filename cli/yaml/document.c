// Builds the tree from libyaml's events, which lets nesting and aliases be capped before they cost anything.
#include "yaml/document.h"

#include "base/map.h"
#include "text/spelling.h"
#include "yaml/source_file.h"

#include <string.h>

typedef struct builder {
    document_set *set;
    const source_file *file;
    problem_list *problems;
    yaml_parser_t parser;
    yaml_event_t event; // the latest
    string_map anchors;
    ARRAY(const node *) children; // of every open collection, the innermost last
} builder;

static const node *read_node(builder *build, int depth);

static node place_of_event(const builder *build) {
    yaml_mark_t mark = build->event.start_mark;
    return (node){.file = build->file, .line = (uint32_t)mark.line + 1, .column = (uint32_t)mark.column + 1};
}

PRINTF_LIKE(3, 4) static const node *give_up(builder *build, node where, const char *format, ...) {
    problems_free(build->problems);
    va_list values;
    va_start(values, format);
    problem_vadd(build->problems, &where, NULL, format, values);
    va_end(values);
    build->problems->fatal = true;
    return NULL;
}

static bool advance(builder *build) {
    yaml_event_delete(&build->event);
    if (yaml_parser_parse(&build->parser, &build->event)) {
        build->set->hash = hash_integer(build->set->hash, build->event.type);
        return true;
    }
    text_buffer message = {0};
    node where = explain_syntax_error(&build->parser, build->file, &message);
    give_up(build, where, "%s", message.chars);
    text_free(&message);
    return false;
}

// Its weight stays 0 until it is complete, which is how an alias inside its own anchor is known.
static node *start_node(builder *build, node_kind kind, const yaml_char_t *anchor, const yaml_char_t *tag) {
    node *made = arena_allocate(&build->set->pool, 1, sizeof *made);
    *made = place_of_event(build);
    made->kind = (uint8_t)kind;
    made->id = build->set->node_count++;
    const char *name = (const char *)anchor;
    if (name) map_put(&build->anchors, arena_string(&build->set->pool, name, strlen(name)), made);
    if (tag && !string_starts_with((const char *)tag, "tag:yaml.org,"))
        problem_add(build->problems, made, "YAML reads a leading '!' as a tag, so quote it");
    return made;
}

static const node *read_scalar(builder *build) {
    const char *text = (const char *)build->event.data.scalar.value;
    size_t length = build->event.data.scalar.length;
    bool plain = build->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    bool empty = plain && (!length || strcmp(text, "~") == 0 || words_match(text, "null"));
    node_kind kind = empty ? NODE_EMPTY : NODE_SCALAR;
    node *scalar = start_node(build, kind, build->event.data.scalar.anchor, build->event.data.scalar.tag);
    scalar->text = arena_string(&build->set->pool, text, length);
    scalar->weight = 1;
    scalar->is_block = build->event.data.scalar.style >= YAML_LITERAL_SCALAR_STYLE;
    if (strlen(text) != length) problem_add(build->problems, scalar, "text cannot hold a zero byte");
    build->set->hash = hash_bytes(build->set->hash, text, length);
    return scalar;
}

static const node *read_alias(builder *build, int depth) {
    const char *name = (const char *)build->event.data.alias.anchor;
    const node *target = map_find(&build->anchors, name, strlen(name));
    node here = place_of_event(build);
    if (!target) return give_up(build, here, "this alias has no anchor; if it is a pattern, quote it");
    if (!target->weight) return give_up(build, here, "this alias is inside its own anchor");
    if (depth + target->height > MOST_NESTING)
        return give_up(build, here, "this alias makes nesting deeper than the limit of %d", MOST_NESTING);
    build->set->expansions += target->weight;
    if (build->set->expansions > MOST_EXPANSIONS)
        return give_up(build, here, "aliases expand to more than the limit of %d values", MOST_EXPANSIONS);
    build->set->hash = hash_integer(build->set->hash, target->id);
    return target;
}

static const char *folded(arena *pool, const char *text) {
    const char *at = text;
    while (*at && *at == fold_character(*at)) at++;
    if (!*at) return text;
    char *word = arena_string(pool, text, strlen(text));
    for (char *character = word; *character; character++) *character = fold_character(*character);
    return word;
}

static bool is_merge_key(const node *key) {
    return key->kind == NODE_SCALAR && strcmp(key->text, "<<") == 0;
}

// Returns how many pairs `<<: sources` brings, and copies them to `out` unless that is NULL.
static uint32_t splice(builder *build, const node *sources, node_pair *out) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < node_length(sources); i++) {
        const node *source = node_item(sources, i);
        if (source->kind != NODE_MAPPING) {
            problem_add(build->problems, source, "'<<' merges only mappings");
            continue;
        }
        for (uint32_t j = 0; out && j < source->count; j++) {
            out[count + j] = source->pairs[j];
            out[count + j].merged = true;
        }
        count += source->count;
    }
    return count;
}

static void fill_mapping(builder *build, node *mapping, const node **children, size_t count) {
    size_t room = count / 2;
    for (size_t i = 0; i < count; i += 2)
        if (is_merge_key(children[i])) room += splice(build, children[i + 1], NULL);
    node_pair *pairs = arena_allocate(&build->set->pool, room, sizeof *pairs);
    for (size_t i = 0; i < count; i += 2) {
        const node *key = children[i];
        if (key->kind > NODE_SCALAR) {
            problem_add(build->problems, key, "a key must be text, not %s", describe_node(key).chars);
        } else if (!is_merge_key(key)) {
            const char *word = folded(&build->set->pool, key->text);
            mapping->has_loop |= strcmp(word, "for") == 0;
            pairs[mapping->count++] = (node_pair){key, children[i + 1], word, false};
        }
    }
    for (size_t i = 0; i < count; i += 2)
        if (is_merge_key(children[i])) mapping->count += splice(build, children[i + 1], pairs + mapping->count);
    mapping->pairs = pairs;
}

static void fill_collection(builder *build, node *parent, const node **children, size_t count) {
    parent->weight = parent->height = 1;
    for (size_t i = 0; i < count; i++) {
        const node *child = children[i];
        parent->weight += child->weight;
        parent->entries += child->entries + (parent->kind == NODE_LIST && child->kind == NODE_MAPPING);
        parent->points += child->points + (parent->kind == NODE_LIST && child->kind == NODE_LIST && child->height == 1);
        parent->has_loop |= child->has_loop;
        if (child->height >= parent->height) parent->height = (uint8_t)(child->height + 1);
    }
    if (parent->kind == NODE_MAPPING) {
        fill_mapping(build, parent, children, count);
    } else {
        parent->items = arena_copy(&build->set->pool, children, count, sizeof *children);
        parent->count = (uint32_t)count;
    }
}

static const node *read_collection(builder *build, node *parent, int depth) {
    if (depth > MOST_NESTING) return give_up(build, *parent, "nesting is deeper than the limit of %d", MOST_NESTING);
    size_t first = build->children.count;
    while (advance(build)) {
        if (build->event.type == YAML_SEQUENCE_END_EVENT || build->event.type == YAML_MAPPING_END_EVENT) {
            fill_collection(build, parent, build->children.items + first, build->children.count - first);
            build->children.count = first;
            return parent;
        }
        const node *child = read_node(build, depth);
        if (!child) break;
        ARRAY_PUSH(&build->children, child);
    }
    return NULL;
}

// Reads the node that starts with the latest event, inside `depth` collections.
static const node *read_node(builder *build, int depth) {
    const yaml_event_t *event = &build->event;
    if (event->type == YAML_SCALAR_EVENT) return read_scalar(build);
    if (event->type == YAML_ALIAS_EVENT) return read_alias(build, depth);
    node *parent =
        event->type == YAML_SEQUENCE_START_EVENT
            ? start_node(build, NODE_LIST, event->data.sequence_start.anchor, event->data.sequence_start.tag)
            : start_node(build, NODE_MAPPING, event->data.mapping_start.anchor, event->data.mapping_start.tag);
    return read_collection(build, parent, depth + 1);
}

// An empty document, such as follows a final "---", does not count.
static const node *read_stream(builder *build) {
    node *nothing = start_node(build, NODE_EMPTY, NULL, NULL);
    nothing->text = "";
    nothing->line = nothing->column = 1;
    const node *root = nothing;
    if (!advance(build)) return NULL;
    while (advance(build)) {
        if (build->event.type == YAML_STREAM_END_EVENT) return root;
        node start = place_of_event(build);
        const node *next = advance(build) ? read_node(build, 0) : NULL;
        if (!next || !advance(build)) return NULL;
        if (next->kind == NODE_EMPTY) continue;
        if (root != nothing) return give_up(build, start, "a second document starts here, and a file holds only one");
        root = next;
    }
    return NULL;
}

// Where the text opens one list in a list too many, or 0. Parsing that far would take seconds and a gigabyte.
static size_t find_excess_point(const source_file *file) {
    size_t count = 0;
    char previous = '\0';
    for (size_t at = 0; file->text[at]; at++) {
        char next = file->text[at];
        if (next == '[' && (previous == ',' || previous == '-') && ++count > MOST_EXPANSIONS) return at;
        if (next != ' ' && next != '\n' && next != '\r') previous = next;
    }
    return 0;
}

// libyaml finds the encoding as it starts the stream.
static yaml_encoding_t encoding_of(const void *bytes, size_t size) {
    yaml_parser_t parser;
    yaml_token_t start;
    if (!yaml_parser_initialize(&parser)) memory_exhausted();
    yaml_parser_set_input_string(&parser, bytes, size);
    if (yaml_parser_scan(&parser, &start)) yaml_token_delete(&start);
    yaml_encoding_t found = parser.encoding;
    yaml_parser_delete(&parser);
    return found;
}

const node *document_parse(document_set *set, const char *name, const void *bytes, size_t size,
                           problem_list *problems) {
    if (!size) bytes = "";
    source_file *file = arena_allocate(&set->pool, 1, sizeof *file);
    *file = (source_file){.name = arena_string(&set->pool, name, strlen(name)), .order = set->files.count};
    source_file_fill(file, &set->pool, bytes, size, encoding_of(bytes, size));
    ARRAY_PUSH(&set->files, file);
    builder build = {.set = set, .file = file, .problems = problems};
    size_t excess = find_excess_point(file);
    if (excess)
        return give_up(&build, place_at_offset(file, excess), "this passes the limit of %d points", MOST_EXPANSIONS);

    if (!yaml_parser_initialize(&build.parser)) memory_exhausted();
    yaml_parser_set_input_string(&build.parser, bytes, size);
    ARRAY_RESERVE(&build.children, MOST_NESTING);
    const node *root = read_stream(&build);
    yaml_event_delete(&build.event);
    yaml_parser_delete(&build.parser);
    map_free(&build.anchors);
    ARRAY_FREE(&build.children);
    return root;
}

void document_set_free(document_set *set) {
    for (size_t i = 0; i < set->files.count; i++) free(set->files.items[i]->text);
    ARRAY_FREE(&set->files);
    arena_free(&set->pool);
}
