/* The bytes of a save, which docs/determinism.md describes: a header, an entry for each field, and a checksum. */
#ifndef TOPPLE_STATE_FORMAT_H
#define TOPPLE_STATE_FORMAT_H

#include "state/description.h"

enum {
    SAVE_FORMAT = 2, /* raised by a release that adds, drops or reinterprets a field */
    CHECKSUM_BYTES = 4,
};

typedef struct save_header {
    char magic[8];
    uint32_t format, simulation;
    uint64_t size; /* of the whole save */
} save_header;

/* The name follows, and then `rows` times `width` values. */
typedef struct entry_header {
    uint8_t name_length;
    char type;
    uint16_t width;
    uint32_t rows;
} entry_header;

/* The two entries that are no fields have a byte to a row. The first is each geometry's packed arrays in turn. The
 * second is the name of each body and then of each joint, each with a zero after it; it is left out if all are empty.
 */
#define GEOMETRY_DATA "geometry_data"
#define NAME_DATA "name_data"

/* With no rows and no name. The letters are those of Python's struct module. */
static inline entry_header entry_for(const field *of) {
    static const char letters[RECORD] = {
        [FLAG] = '?', [BYTE] = 'B', [WORD] = 'I', [LONG] = 'Q', [HANDLE] = 'Q', [FLOAT] = 'f', [ANY_FLOAT] = 'f'};
    return (entry_header){.type = letters[of->kind], .width = (uint16_t)(of->size / tpi_value_size(of->kind))};
}

/* checksum.c: with a table of its own. */
uint32_t tpi_checksum_of(const uint8_t *bytes, size_t size);

/* entries.c */
typedef struct entry {
    entry_header header;
    const char *name; /* not terminated */
    const uint8_t *values;
    bool taken;
} entry;

typedef ARRAY(entry) entry_array;

/* Checks the header, the checksum and the framing, and lists the entries. */
tp_status tpi_entries_read(memory *from, const uint8_t *bytes, size_t size, entry_array *out);
/* Null if there is none of that name. */
entry *tpi_entries_find(const entry_array *entries, const char *name);

#endif
