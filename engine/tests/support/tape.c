#include "tape.h"

#include <stdlib.h>
#include <string.h>

static bool append(void *context, const void *bytes, size_t size) {
    saved *tape = context;
    uint8_t *grown = realloc(tape->bytes, tape->size + size);
    if (grown == NULL) return false;
    memcpy(grown + tape->size, bytes, size);
    *tape = (saved){grown, tape->size + size};
    return true;
}

tp_sink sink_into(saved *tape) {
    return (tp_sink){append, tape};
}

size_t chunk_end(saved tape, size_t start) {
    uint32_t size;
    memcpy(&size, tape.bytes + start + 4, sizeof size);
    return start + CHUNK_HEADER_BYTES + (size < tape.size ? size : tape.size);
}

static void put_checksum(uint8_t *at, const uint8_t *bytes, size_t size) {
    memcpy(at, &(uint32_t){crc_of(bytes, size)}, sizeof(uint32_t));
}

void reseal_tape(saved tape) {
    if (tape.size < TAPE_HEADER_BYTES) return;
    put_checksum(tape.bytes + 16, tape.bytes, 16);
    for (size_t at = TAPE_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= tape.size; at = chunk_end(tape, at)) {
        saved contents = {tape.bytes + at + CHUNK_HEADER_BYTES, chunk_end(tape, at) - at - CHUNK_HEADER_BYTES};
        bool is_whole = chunk_end(tape, at) <= tape.size;
        if (is_whole && tape.bytes[at] == 'S' && contents.size >= SAVE_HEADER_BYTES + SAVE_CHECKSUM_BYTES)
            reseal(contents);
        if (is_whole) put_checksum(tape.bytes + at + 12, contents.bytes, contents.size);
        put_checksum(tape.bytes + at + 16, tape.bytes + at, 16);
    }
}
