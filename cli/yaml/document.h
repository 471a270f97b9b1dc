// From the bytes of YAML files to trees of nodes.
#ifndef TOPPLE_YAML_DOCUMENT_H
#define TOPPLE_YAML_DOCUMENT_H

#include "base/arena.h"
#include "yaml/problem.h"

#include <yaml.h>

// The files of one scenario. Empty when zeroed.
typedef struct document_set {
    arena pool; // holds the nodes
    ARRAY(source_file *) files;
    uint32_t node_count;
    uint64_t expansions; // nodes that aliases stand for
    uint64_t hash;       // of the content, whatever its layout
} document_set;

// Adds a file to the set, and gives its root, which is an empty node for an empty file. NULL after a fatal problem,
// which is then the only one. No message holds any of the file's text.
const node *document_parse(document_set *set, const char *name, const void *bytes, size_t size, problem_list *problems);
void document_set_free(document_set *set);

// Says what libyaml refused, in terms of what the writer probably meant, and where.
node explain_syntax_error(const yaml_parser_t *parser, const source_file *file, text_buffer *out);

#endif
