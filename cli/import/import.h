// This folder owns turning other files into scenarios: saves, and the levels of Tiled, LDtk and R.U.B.E.
#ifndef TOPPLE_IMPORT_IMPORT_H
#define TOPPLE_IMPORT_IMPORT_H

#include "text/json.h"

typedef struct name_list {
    const char *const *items;
    size_t count;
} name_list;

// Zeroed, they are the defaults.
typedef struct import_options {
    name_list layers, levels, solid, one_way;
    double scale;            // pixels in a metre
    bool refuse_other_files; // so that nothing but the bytes given is read
} import_options;

typedef struct import_result {
    const char *format; // "Tiled"
    text_buffer yaml;   // it has been read back, and is valid
    size_t bodies, joints;
    json_t *left_out; // {"why": ["name", ...]}; no text in it holds a control character
} import_result;

// Each reports its own failure. `path` names the bytes in messages, and other files are found relative to it.
exit_status import_file(const char *path, const import_options *options, import_result *out);
exit_status import_bytes(const char *path, const void *bytes, size_t size, const import_options *options,
                         import_result *out);
void import_result_free(import_result *result);

#endif
