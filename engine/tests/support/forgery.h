// Makes saves and tampers with them. It follows docs/determinism.md, and shares no code with the engine.
#ifndef TOPPLE_TESTS_FORGERY_H
#define TOPPLE_TESTS_FORGERY_H

#include <topple/topple.h>

enum { SAVE_FORMAT_AT = 8, SAVE_SIZE_AT = 16, SAVE_HEADER_BYTES = 24, SAVE_CHECKSUM_BYTES = 4 };

typedef struct saved {
    uint8_t *bytes; // the caller frees them
    size_t size;
} saved;

saved save_of(const tp_world *world);
saved copy_of(saved original);
saved read_whole(const char *path); // a zero follows the bytes
uint32_t crc_of(const uint8_t *bytes, size_t size);
// Makes the size and the checksum right again.
void reseal(saved save);

typedef struct save_entry {
    char name[256];
    char type;
    uint8_t *start, *values;
    size_t count, value_size;
} save_entry;

// Moves on to the next entry of a sound save, or from a zeroed one to the first. False past the last.
bool next_entry(saved save, save_entry *entry);
// Ends the program if there is none.
save_entry entry_named(saved save, const char *name);
uint64_t entry_value(save_entry entry, size_t index);
void set_entry_value(save_entry entry, size_t index, uint64_t bits);

#endif
