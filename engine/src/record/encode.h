/* Turns calls into bytes. */
#ifndef TOPPLE_RECORD_ENCODE_H
#define TOPPLE_RECORD_ENCODE_H

#include "record/format.h"

typedef struct encoder {
    memory *memory;
    byte_array bytes;
    uint32_t world_id;
    key_array created;
    checksum_table checksums;
} encoder;

/* Each appends to `bytes`, and may leave a part there if it runs out of memory. */

/* The header and the layouts. */
tp_status tpi_encode_start(encoder *out);
/* A chunk begins at the count of `bytes`, and its header is filled in when it ends. */
tp_status tpi_begin_chunk(encoder *out);
void tpi_end_chunk(encoder *out, uint32_t start, chunk_kind kind, uint32_t skipped);
tp_status tpi_encode_save(encoder *out, const tp_world *world);
/* A call is its arguments, and once it has been made, its outcome. */
tp_status tpi_encode_arguments(encoder *out, layout_number call, const void *arguments);
tp_status tpi_encode_outcome(encoder *out, layout_number call, const tp_world *world, creation_counts before);

#endif
