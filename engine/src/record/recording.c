/* Opens a recording: checks every chunk, follows the rollbacks, and reads each call once to prove it sound. */
#include "record/decode.h"
#include "record/record.h"

typedef struct opening {
    tp_recording *made;
    const uint8_t *bytes;
    size_t size;
    checksum_table checksums;
} opening;

#define CUT_TOO_EARLY "the recording is cut short before the end of its first save"

/* Turns the failure of a check into the caller's. */
static tp_status blame_damage(tp_status status, size_t place) {
    return status == TP_ERROR_INVALID ? tpi_blame(TP_ERROR_CORRUPT, "the recording is damaged at byte %zu", place)
                                      : status;
}

static tp_status read_header(opening *in) {
    recording_header header;
    size_t given = in->size < sizeof header.magic ? in->size : sizeof header.magic;
    if (given > 0 && memcmp(in->bytes, TP_RECORDING_MAGIC, given) != 0) {
        return tpi_fail(TP_ERROR_CORRUPT, "this is not a recording: it does not begin with " TP_RECORDING_MAGIC);
    }
    if (in->size < sizeof header) {
        return tpi_fail(TP_ERROR_CORRUPT, CUT_TOO_EARLY);
    }
    memcpy(&header, in->bytes, sizeof header);
    TP_REQUIRE(header.checksum == tpi_checksum_by(&in->checksums, &header, offsetof(recording_header, checksum)),
               "its header's checksum is wrong");
    TP_REQUIRE(header.format != 0, "its format is 0");
    if (header.format > RECORDING_FORMAT) {
        return tpi_fail(TP_ERROR_UNSUPPORTED,
                        "the recording is from a later release: its format is %u, and %s reads up to %d", header.format,
                        TP_VERSION_STRING, RECORDING_FORMAT);
    }
    in->made->info.simulation = header.simulation;
    return TP_OK;
}

/* A chunk that the end of the bytes cuts off has no contents. */
static tp_status read_chunk(const opening *in, size_t at, chunk *out) {
    chunk_header header;
    *out = (chunk){0};
    if (in->size - at < sizeof header) {
        return TP_OK;
    }
    memcpy(&header, in->bytes + at, sizeof header);
    TP_REQUIRE(header.checksum == tpi_checksum_by(&in->checksums, &header, offsetof(chunk_header, checksum)),
               "the checksum of a chunk's header is wrong");
    if (in->size - at - sizeof header < header.size) {
        return TP_OK;
    }
    *out = (chunk){in->bytes + at + sizeof header, header.size, header.skipped, header.kind};
    TP_REQUIRE(header.contents_checksum == tpi_checksum_by(&in->checksums, out->contents, out->size),
               "the checksum of a chunk's contents is wrong");
    return TP_OK;
}

static tp_status add_chunk(tp_recording *made, chunk next) {
    if (made->layouts.layouts.count == 0) {
        TP_REQUIRE(next.kind == CHUNK_LAYOUTS && next.size > 0, "it must begin with its layouts");
        return tpi_decode_layouts(&made->memory, (byte_run){next.contents, next.contents + next.size}, &made->layouts);
    }
    uint32_t earlier = made->history.count;
    TP_REQUIRE(next.kind == CHUNK_SAVE || (next.kind == CHUNK_CALLS && earlier > 0), "a chunk is of the wrong kind");
    TP_REQUIRE(next.skipped < earlier || next.skipped == 0, "a rollback goes back past the first save");
    return array_append(&made->memory, &made->history, next);
}

static tp_status read_chunks(opening *in) {
    size_t at = sizeof(recording_header);
    while (at < in->size && !in->made->info.is_cut) {
        chunk next;
        TP_TRY(blame_damage(read_chunk(in, at, &next), at));
        in->made->info.is_cut = next.contents == NULL;
        TP_TRY(next.contents != NULL ? blame_damage(add_chunk(in->made, next), at) : TP_OK);
        at += sizeof(chunk_header) + next.size;
    }
    return in->made->history.count > 0 ? TP_OK : tpi_fail(TP_ERROR_CORRUPT, CUT_TOO_EARLY);
}

/* Keeps only the chunks that the last one descends from. */
static void follow_rollbacks(tp_recording *made) {
    chunk *chunks = made->history.items;
    uint32_t first = made->history.count;
    for (uint32_t left = made->history.count; left > 0; left -= 1 + chunks[first].skipped) {
        chunks[--first] = chunks[left - 1];
    }
    made->history.count -= first;
    memmove(chunks, chunks + first, made->history.count * sizeof *chunks);
}

static tp_status count_calls(tp_recording *made, byte_run bytes, decoded_call *call) {
    while (bytes.at < bytes.end) {
        TP_TRY(tpi_decode_call(&made->memory, &made->layouts, &(handle_aliases){.world_id = 1}, &bytes, call));
        made->info.calls++;
        TP_TRY(tpi_check_not_negative("dt", dt_of(call)));
        made->info.steps += is_step(call);
        made->info.seconds += (double)dt_of(call);
    }
    return TP_OK;
}

static tp_status read_recording(opening *in) {
    tp_recording *made = in->made;
    tpi_checksum_prepare(&in->checksums);
    TP_TRY(blame_damage(read_header(in), 0));
    TP_TRY(read_chunks(in));
    follow_rollbacks(made);
    decoded_call call = {0};
    for (uint32_t i = 0; i < made->history.count; i++) {
        chunk each = made->history.items[i];
        made->info.calls += each.kind == CHUNK_SAVE;
        byte_run calls = {each.contents, each.contents + (each.kind == CHUNK_CALLS ? each.size : 0)};
        TP_TRY(blame_damage(count_calls(made, calls, &call), (size_t)(each.contents - in->bytes)));
    }
    return TP_OK;
}

tp_status tpi_recording_open(const uint8_t *bytes, size_t size, tp_allocator hooks, tp_recording **out) {
    opening in = {tpi_memory_create_owner(hooks, sizeof(tp_recording)), bytes, size};
    if (in.made == NULL) {
        return TP_ERROR_MEMORY;
    }
    tp_status status = read_recording(&in);
    if (status != TP_OK) {
        tpi_recording_destroy(in.made);
        return status;
    }
    *out = in.made;
    return TP_OK;
}

void tpi_recording_destroy(tp_recording *recording) {
    tpi_memory_destroy_owner(&recording->memory);
}

tp_recording_info tpi_recording_info(const tp_recording *recording) {
    return recording->info;
}
