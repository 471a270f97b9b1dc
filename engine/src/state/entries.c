/* Takes a save apart, without knowing what its entries mean. */
#include "state/format.h"

#include <string.h>

enum { MOST_ENTRIES = 4096 }; /* far more than there are fields; it bounds the searches */

/* An entry whose name starts with this belongs to the program that wrote the save, and is skipped. */
#define NOTE_PREFIX "note."

#define REFUSE_UNLESS(condition, ...) TP_TRY((condition) ? TP_OK : tpi_fail(TP_ERROR_CORRUPT, __VA_ARGS__))

static tp_status check_envelope(const uint8_t *bytes, size_t size) {
    save_header header;
    uint32_t checksum;
    REFUSE_UNLESS(size >= sizeof header + CHECKSUM_BYTES, "%zu bytes are too few for a save", size);
    memcpy(&header, bytes, sizeof header);
    memcpy(&checksum, bytes + size - CHECKSUM_BYTES, CHECKSUM_BYTES);
    REFUSE_UNLESS(memcmp(header.magic, TP_SAVE_MAGIC, sizeof header.magic) == 0,
                  "this is not a save: it does not begin with " TP_SAVE_MAGIC);
    REFUSE_UNLESS(header.size == size, "the save is %s: it should have %llu bytes, and has %zu",
                  header.size > size ? "truncated" : "too long", (unsigned long long)header.size, size);
    REFUSE_UNLESS(checksum == tpi_checksum_of(bytes, size - CHECKSUM_BYTES),
                  "the save is damaged: its checksum is wrong");
    REFUSE_UNLESS(header.format != 0, "the save is damaged: its format is 0");
    if (header.format > SAVE_FORMAT) {
        return tpi_fail(TP_ERROR_UNSUPPORTED,
                        "the save is from a later release: its format is %u, and %s reads up to %d", header.format,
                        TP_VERSION_STRING, SAVE_FORMAT);
    }
    return TP_OK;
}

static uint64_t size_of_type(char type) {
    return type == 'Q' ? 8 : type == 'I' || type == 'f' ? 4 : type == 'B' || type == '?';
}

tp_status tpi_entries_read(memory *from, const uint8_t *bytes, size_t size, entry_array *out) {
    TP_TRY(check_envelope(bytes, size));
    for (size_t at = sizeof(save_header), end = size - CHECKSUM_BYTES; at < end;) {
        entry_header header = {0};
        memcpy(&header, bytes + at, end - at >= sizeof header ? sizeof header : 0);
        uint64_t values = size_of_type(header.type) * header.width * header.rows;
        uint64_t length = sizeof header + header.name_length + values;
        REFUSE_UNLESS(values > 0 && length <= end - at && out->count < MOST_ENTRIES,
                      "the save is damaged: the entry at byte %zu is malformed", at);
        const uint8_t *name = bytes + at + sizeof header;
        if (header.name_length < strlen(NOTE_PREFIX) || memcmp(name, NOTE_PREFIX, strlen(NOTE_PREFIX)) != 0) {
            TP_TRY(array_append(from, out, (entry){header, (const char *)name, name + header.name_length, false}));
        }
        at += length;
    }
    return TP_OK;
}

entry *tpi_entries_find(const entry_array *entries, const char *name) {
    size_t length = strlen(name);
    for (uint32_t i = 0; i < entries->count; i++) {
        entry *each = &entries->items[i];
        if (each->header.name_length == length && memcmp(each->name, name, length) == 0) {
            return each;
        }
    }
    return NULL;
}
