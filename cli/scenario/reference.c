// References and patterns: "link.(i-1)", "doll.*.head", "crate.*".
#include "scenario/values.h"

#include "text/number.h"
#include "text/spelling.h"

#include <string.h>

// A part of a pattern, with its expression evaluated.
typedef struct part {
    const char *text;
    const char *fallback; // the value of a param of that name, for when nothing is so named
    struct part *next;
} part;

typedef struct search {
    name_tree *tree;
    name_kind kind;
    ARRAY(uint32_t) found;
    size_t visited;
    const name_node *stuck_at; // the last name that had no child of the name `wanted`
    const char *wanted;
} search;

static const char *scratch_number(const reader *in, double whole) {
    number_text text = format_integer(whole > -1e18 && whole < 1e18 ? (long long)whole : INT64_MAX);
    return arena_string(in->scratch, text.chars, strlen(text.chars));
}

static size_t part_length(const char *text) {
    size_t length = 0;
    for (int depth = 0; text[length] && (depth > 0 || text[length] != '.'); length++)
        depth += (text[length] == '(') - (text[length] == ')');
    return length;
}

static bool evaluate_part(reader *in, const node *pattern, part *piece) {
    size_t length = strlen(piece->text);
    const variable *local = find_variable(in, piece->text, length);
    const param *global = map_find(&in->params->by_name, piece->text, length);
    range value = {0};
    if (local) {
        in->budget->used.variables++;
        piece->text = scratch_number(in, (double)local->label);
    } else if (*piece->text == '(') {
        if (!read_range_in(in, pattern, piece->text, &value)) return false;
        if (value.form != RANGE_SINGLE) return refuse_type(in, pattern, "a number in the brackets");
        if (!make_whole(in, pattern, &value.low)) return false;
        piece->text = scratch_number(in, value.low);
    } else if (global) {
        number_text number = format_double(global->value);
        piece->fallback = arena_string(in->scratch, number.chars, strlen(number.chars));
    }
    return true;
}

static part *split_pattern(reader *in, const node *pattern) {
    part *first = NULL, **link = &first;
    for (const char *at = pattern->text;; at++) {
        size_t length = part_length(at);
        part *piece = *link = arena_allocate(in->scratch, 1, sizeof *piece);
        piece->text = arena_string(in->scratch, at, length);
        if (piece != first && !evaluate_part(in, pattern, piece)) return NULL;
        link = &piece->next;
        at += length;
        if (!*at) return first;
    }
}

static void collect(search *query, const name_node *place) {
    if (place->owners[query->kind]) ARRAY_PUSH(&query->found, place->owners[query->kind] - 1);
}

static void collect_below(search *query, const name_node *parent) {
    for (const name_node *child = parent->first_child; child; child = child->next_sibling) {
        query->visited++;
        collect(query, child);
        collect_below(query, child);
    }
}

static const name_node *follow(search *query, const name_node *parent, const part *piece) {
    const name_node *child = name_child(query->tree, parent, piece->text, strlen(piece->text));
    if (!child && piece->fallback) child = name_child(query->tree, parent, piece->fallback, strlen(piece->fallback));
    if (!child) {
        query->stuck_at = parent;
        query->wanted = piece->text;
    }
    return child;
}

static void match(search *query, const name_node *place, const part *rest) {
    if (!place) return;
    query->visited++;
    if (!rest)
        collect(query, place);
    else if (strcmp(rest->text, "*") != 0)
        match(query, follow(query, place, rest), rest->next);
    else if (!rest->next)
        collect_below(query, place);
    else
        for (const name_node *child = place->first_child; child; child = child->next_sibling)
            match(query, child, rest->next);
}

static body_index event_side_of(const node *pattern) {
    if (pattern->kind != NODE_SCALAR) return NO_BODY;
    return strcmp(pattern->text, "event.a") == 0 ? EVENT_A : strcmp(pattern->text, "event.b") == 0 ? EVENT_B : NO_BODY;
}

static void offer_children(suggestion *guess, const name_node *parent) {
    const name_node *child = parent->first_child;
    for (size_t count = 0; child && count < MOST_SUGGESTIONS; child = child->next_sibling, count++)
        suggestion_offer(guess, child->full + (parent->full ? strlen(parent->full) + 1 : 0));
}

static bool refuse_unmatched(const reader *in, const node *pattern, const name_scope *scope, const search *query) {
    if (problem_is_known(in->problems, pattern)) return false;
    const char *kind = query->kind == BODY_NAME ? "body" : "joint";
    node_phrase typed = describe_node(pattern);
    if (event_side_of(pattern) != NO_BODY)
        return refuse(in, pattern,
                      "%s is known only in 'body' and 'relative_to', after a 'when' with an event and no 'count'",
                      typed.chars);
    if (!query->stuck_at && !strchr(pattern->text, '*'))
        return refuse(in, pattern, "no %s is named %s; add '.*' for the copies of a loop or group", kind, typed.chars);
    if (!query->stuck_at) return refuse(in, pattern, "no %s matches %s", kind, typed.chars);
    suggestion guess = {.typed = query->wanted};
    offer_children(&guess, query->stuck_at);
    if (query->stuck_at->full)
        return refuse(in, pattern, "no %s matches %s, since '%s' has no '%.40s'%s", kind, typed.chars,
                      query->stuck_at->full, query->wanted, suggestion_phrase(&guess));
    for (; scope; scope = scope->outer) offer_children(&guess, scope->group);
    return refuse(in, pattern, "no %s matches %s%s", kind, typed.chars, suggestion_phrase(&guess));
}

// "#7" is how a body with no name is printed, in a group too.
static bool find_by_number(const reader *in, const node *pattern, search *query) {
    body_index body = *pattern->text == '#' ? scenario_find_body(in->scene, pattern->text) : NO_BODY;
    if (query->kind != BODY_NAME || body == NO_BODY || strcmp(in->scene->bodies.items[body].name, pattern->text) != 0)
        return false;
    ARRAY_PUSH(&query->found, body);
    return true;
}

static bool search_scopes(reader *in, const node *pattern, const name_scope *scope, search *query) {
    if (pattern->kind != NODE_SCALAR) return refuse_type(in, pattern, "a name");
    const part *parts = split_pattern(in, pattern);
    if (!parts) return false;
    size_t before = query->found.count;
    query->visited = 0;
    query->stuck_at = NULL;
    name_scope root = {.group = &query->tree->root};
    for (const name_scope *each = scope ? scope : &root; each && query->found.count == before; each = each->outer)
        match(query, each->group, parts);
    if (!spend(in, pattern, &in->budget->matches, (double)query->visited)) return false;
    return query->found.count > before || find_by_number(in, pattern, query) ||
           refuse_unmatched(in, pattern, scope, query);
}

static int compare_indices(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

bool index_list_has(index_list list, uint32_t index) {
    return list.count && bsearch(&index, list.items, list.count, sizeof index, compare_indices);
}

uint32_t sort_indices(uint32_t *indices, size_t count) {
    size_t in_order = 1;
    while (in_order < count && indices[in_order - 1] <= indices[in_order]) in_order++;
    if (in_order < count) qsort(indices, count, sizeof *indices, compare_indices);
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!kept || indices[i] != indices[kept - 1]) indices[kept++] = indices[i];
    return kept;
}

index_list keep_indices(const reader *in, uint32_t *indices, size_t count) {
    uint32_t kept = sort_indices(indices, count);
    return (index_list){arena_copy(&in->scene->source->pool, indices, kept, sizeof *indices), kept};
}

static bool resolve_patterns(reader *in, const node *patterns, name_kind kind, bool has_event, index_list *out) {
    search query = {.tree = &in->scene->source->names, .kind = kind};
    bool resolved = true;
    for (uint32_t i = 0; i < node_length(patterns); i++) {
        const node *pattern = node_item(patterns, i);
        if (has_event && event_side_of(pattern) != NO_BODY)
            ARRAY_PUSH(&query.found, event_side_of(pattern));
        else
            resolved &= search_scopes(in, pattern, NULL, &query);
    }
    *out = keep_indices(in, query.found.items, query.found.count);
    ARRAY_FREE(&query.found);
    return resolved;
}

static bool resolve(const reader *in, const node *mapping, const char *word_given, name_kind kind, bool has_event,
                    index_list *out) {
    reader keyed;
    const node *patterns = enter_key(in, mapping, word_given, &keyed);
    if (!patterns) return true;
    if (!node_length(patterns)) return refuse(&keyed, patterns, "an empty list matches nothing");
    name_tree *tree = &in->scene->source->names;
    recent_match *recent = &tree->recent[patterns->id % COUNT_OF(tree->recent)];
    const char *loop = in->variables ? in->variables->name : NULL;
    if (loop && recent->patterns == patterns && recent->loop == loop && recent->kind == kind) {
        *out = recent->found;
        return true;
    }
    usage_counts before = in->budget->used;
    if (!resolve_patterns(&keyed, patterns, kind, has_event, out)) return false;
    if (in->budget->used.variables == before.variables && in->budget->used.random == before.random)
        *recent = (recent_match){patterns, loop, kind, *out};
    return true;
}

bool resolve_key(const reader *in, const node *mapping, const char *word_given, name_kind kind, index_list *out) {
    return resolve(in, mapping, word_given, kind, false, out);
}

bool resolve_bodies(const reader *in, const node *mapping, const char *word_given, bool has_event, index_list *out) {
    return resolve(in, mapping, word_given, BODY_NAME, has_event, out);
}

static bool resolve_one(reader *in, const node *reference, const name_scope *scope, name_kind kind, uint32_t *out) {
    search query = {.tree = &in->scene->source->names, .kind = kind};
    bool resolved = search_scopes(in, reference, scope, &query);
    if (resolved && query.found.count > 1)
        resolved = refuse(in, reference, "expected one %s, and this matches %zu", kind == BODY_NAME ? "body" : "joint",
                          query.found.count);
    if (resolved) *out = query.found.items[0];
    ARRAY_FREE(&query.found);
    return resolved;
}

bool resolve_body(reader *in, const node *reference, const name_scope *scope, body_index *out) {
    return resolve_one(in, reference, scope, BODY_NAME, out);
}

bool resolve_joint(reader *in, const node *reference, const name_scope *scope, joint_index *out) {
    return resolve_one(in, reference, scope, JOINT_NAME, out);
}
