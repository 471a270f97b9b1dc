// The text of a file, which messages quote. For this folder alone.
#ifndef TOPPLE_YAML_SOURCE_FILE_H
#define TOPPLE_YAML_SOURCE_FILE_H

#include "base/arena.h"
#include "yaml/node.h"

#include <yaml.h>

// Gives the file its text and lines. `encoding` is what libyaml found.
void source_file_fill(source_file *file, arena *pool, const void *bytes, size_t size, yaml_encoding_t encoding);

// A node that holds only the line and column of a byte of the file's text.
node place_at_offset(const source_file *file, size_t offset);

#endif
