/* The bytes of a recording, which docs/recordings.md describes: a header, and then chunks. */
#ifndef TOPPLE_RECORD_FORMAT_H
#define TOPPLE_RECORD_FORMAT_H

#include "record/layout.h"
#include "state/state.h"

/* Raised only by a release that changes the framing or the meaning of a name. A new call or field needs no new one. */
enum { RECORDING_FORMAT = 1 };

typedef struct recording_header {
    char magic[8];
    uint32_t format, simulation;
    uint32_t checksum; /* of the rest */
} recording_header;

typedef enum chunk_kind {
    CHUNK_LAYOUTS = 'L', /* the first, and only that */
    CHUNK_SAVE = 'S',
    CHUNK_CALLS = 'C', /* a step can only be the last */
} chunk_kind;

/* It has a checksum of its own, or a damaged size would pass for a file that was cut short. */
typedef struct chunk_header {
    uint32_t kind, size;
    uint32_t skipped; /* how many of the chunks just before it a rollback has taken back */
    uint32_t contents_checksum, checksum;
} chunk_header;

/* The letter that stands for a member's type. Those of numbers are as in Python's struct module. */
enum { POINTER_LETTER = '*', HANDLE_LETTER = 'h' };
static inline uint8_t letter_of(const field *of) {
    static const uint8_t letters[RECORD] = {[FLAG] = '?',
                                            [BYTE] = 'B',
                                            [WORD] = 'I',
                                            [LONG] = 'Q',
                                            [FLOAT] = 'f',
                                            [ANY_FLOAT] = 'f',
                                            [HANDLE] = HANDLE_LETTER};
    return letters[of->kind];
}

/* A handle without its world's id, which differs between equal runs. Zero is null. */
typedef struct stored_handle {
    uint32_t row;   /* twice the index, plus 1 for a handle of another world */
    uint32_t reuse; /* how often the row had been reused */
} stored_handle;

static inline stored_handle store_handle(uint64_t bits, uint32_t world_id) {
    uint32_t index = (uint32_t)(bits >> (64 - TABLE_INDEX_BITS));
    bool is_foreign = bits != 0 && ((bits & UINT16_MAX) != world_id || index == NONE);
    return (stored_handle){2 * index + is_foreign, (uint32_t)(bits >> 16) & ((1u << TABLE_GENERATION_BITS) - 1)};
}

static inline uint64_t unstore_handle(stored_handle handle, uint32_t world_id) {
    uint32_t id = handle.row % 2 ? world_id % UINT16_MAX + 1 : world_id;
    return handle.row == 0 ? 0 : handle_bits(handle.row / 2, 2 * handle.reuse + 1, id);
}

/* outcome.c: what a call leaves behind, alike for the recorder and a replay. */

/* How many objects of each kind the world has ever created. */
typedef struct creation_counts {
    uint32_t of[HANDLE_KIND_COUNT];
} creation_counts;

#define AS_CREATED(type, rows) world->rows.table.inserted,
static inline creation_counts count_creations(const tp_world *world) {
    return (creation_counts){{HANDLE_KINDS(AS_CREATED)}};
}

const table *tpi_table_of(const tp_world *world, handle_kind kind);
/* Replaces `out` with the handles among the `count` newest rows of a kind, oldest first. */
tp_status tpi_list_newest(const tp_world *world, handle_kind kind, uint32_t count, memory *from, key_array *out);
/* Of what the last step moved. It takes a small part of the time of the world's own hash. */
uint64_t tpi_hash_motion(const tp_world *world);

#endif
