#include "record/encode.h"

/* A handle is two numbers, which take at most as many bytes as it does itself. */
enum { LONGEST_NUMBER = 5 };

static inline tp_status make_room(encoder *out, uint64_t more) {
    uint64_t needed = out->bytes.count + more;
    if (needed <= out->bytes.capacity) {
        return TP_OK;
    }
    return needed < INT32_MAX ? array_reserve(out->memory, &out->bytes, (size_t)needed + out->bytes.count / 2)
                              : tpi_fail(TP_ERROR_MEMORY, "a recording cannot hold 2 GiB in memory at once");
}

/* These need room, and give the place after what they wrote. */

static inline uint8_t *put_number(uint8_t *at, uint32_t number) {
    for (; number >= 0x80; number >>= 7) {
        *at++ = (uint8_t)(number | 0x80);
    }
    *at++ = (uint8_t)number;
    return at;
}

static inline uint8_t *put_bytes(uint8_t *at, const void *bytes, size_t size) {
    switch (size) { /* a copy of a known size is a single move */
    case 4: memcpy(at, bytes, 4); break;
    case 8: memcpy(at, bytes, 8); break;
    default: memcpy(at, bytes, size);
    }
    return at + size;
}

static uint8_t *put_name(uint8_t *at, const char *name) {
    return put_bytes(at, name, strlen(name) + 1);
}

static inline uint8_t *put_values(const encoder *out, uint8_t *at, field_kind kind, const char *values, size_t size) {
    if (kind != HANDLE) {
        return put_bytes(at, values, size);
    }
    for (size_t done = 0; done < size; done += sizeof(uint64_t)) {
        uint64_t bits;
        memcpy(&bits, values + done, sizeof bits);
        stored_handle handle = store_handle(bits, out->world_id);
        at = put_number(put_number(at, handle.row), handle.reuse);
    }
    return at;
}

static inline uint8_t *end_of(const encoder *out) {
    return out->bytes.items + out->bytes.count;
}

static inline void end_at(encoder *out, const uint8_t *at) {
    out->bytes.count = (uint32_t)(at - out->bytes.items);
}

static inline tp_status append_number(encoder *out, uint32_t number) {
    TP_TRY(make_room(out, LONGEST_NUMBER));
    end_at(out, put_number(end_of(out), number));
    return TP_OK;
}

static inline bool is_all_zeros(const char *bytes, uint32_t size) {
    uint64_t bits = 0;
    switch (size) {
    case 4: memcpy(&bits, bytes, 4); break;
    case 8: memcpy(&bits, bytes, 8); break;
    default:
        for (uint32_t i = 0; i < size; i++) {
            bits |= (uint8_t)bytes[i];
        }
    }
    return bits == 0;
}

static tp_status encode_struct(encoder *out, const layout *of, const char *given);

/* NOLINTNEXTLINE(misc-no-recursion): no type points to itself */
static tp_status encode_array(encoder *out, const layout *of, const char *items, uint64_t count) {
    TP_TRY(make_room(out, LONGEST_NUMBER + count * (is_plain(of) ? of->size : 1)));
    end_at(out, put_number(end_of(out), (uint32_t)count));
    if (is_plain(of)) {
        end_at(out, put_values(out, end_of(out), of->fields->kind, items, (size_t)count * of->size));
        return TP_OK;
    }
    for (size_t i = 0; i < count; i++) {
        TP_TRY(encode_struct(out, of, items + i * of->size));
    }
    return TP_OK;
}

/* Each member that is not zero, after its number from 1, and then a 0. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static tp_status encode_struct(encoder *out, const layout *of, const char *given) {
    _Alignas(uint64_t) char copy[LARGEST_LAYOUT];
    if (of->narrow != NULL) {
        of->narrow(memcpy(copy, given, of->size));
        given = copy;
    }
    TP_TRY(make_room(out, 2 * of->size));
    uint8_t *at = end_of(out);
    uint8_t member = 0;
    FOR_EACH_VALUE (each, of) {
        member++;
        if (!is_all_zeros(given + each->offset, each->size)) {
            *at = member;
            at = put_values(out, at + 1, each->kind, given + each->offset, each->size);
        }
    }
    end_at(out, at);
    FOR_EACH_POINTER (each, of) {
        member = (uint8_t)(member + (each->result_size == 0));
        const char *target = each->result_size == 0 ? target_of(each, given) : NULL;
        uint64_t count = target != NULL ? length_of(each, given) : 0;
        if (count > 0) {
            TP_TRY(append_number(out, member));
            TP_TRY(encode_array(out, tpi_layout(each->to), target, count));
        }
    }
    return append_number(out, 0);
}

tp_status tpi_encode_arguments(encoder *out, layout_number call, const void *arguments) {
    TP_TRY(append_number(out, call));
    return encode_struct(out, tpi_layout(call), arguments);
}

tp_status tpi_encode_outcome(encoder *out, layout_number call, const tp_world *world, creation_counts before) {
    creation_counts after = count_creations(world);
    for (handle_kind kind = 0; kind < HANDLE_KIND_COUNT; kind++) {
        if (after.of[kind] != before.of[kind]) {
            TP_TRY(tpi_list_newest(world, kind, after.of[kind] - before.of[kind], out->memory, &out->created));
            if (out->created.count > 0) {
                TP_TRY(append_number(out, 1 + kind));
                TP_TRY(encode_array(out, tpi_layout(LAYOUT_tp_body), (char *)out->created.items, out->created.count));
            }
        }
    }
    TP_TRY(make_room(out, 1 + sizeof(uint64_t)));
    array_push(&out->bytes, 0);
    if (call == LAYOUT_tp_world_step) {
        end_at(out, put_bytes(end_of(out), &(uint64_t){tpi_hash_motion(world)}, sizeof(uint64_t)));
    }
    return TP_OK;
}

tp_status tpi_begin_chunk(encoder *out) {
    TP_TRY(make_room(out, sizeof(chunk_header)));
    out->bytes.count += sizeof(chunk_header);
    return TP_OK;
}

void tpi_end_chunk(encoder *out, uint32_t start, chunk_kind kind, uint32_t skipped) {
    uint8_t *at = out->bytes.items + start;
    chunk_header header = {kind, out->bytes.count - start - (uint32_t)sizeof header, skipped};
    header.contents_checksum = tpi_checksum_by(&out->checksums, at + sizeof header, header.size);
    header.checksum = tpi_checksum_by(&out->checksums, &header, offsetof(chunk_header, checksum));
    memcpy(at, &header, sizeof header);
}

tp_status tpi_encode_save(encoder *out, const tp_world *world) {
    size_t size;
    TP_TRY(tpi_world_save(world, NULL, 0, &size));
    TP_TRY(make_room(out, size));
    TP_TRY(tpi_world_save(world, end_of(out), size, &size));
    out->bytes.count += (uint32_t)size;
    return TP_OK;
}

/* `size` is a value's bytes, or the number of a pointer's layout. */
static tp_status encode_member(encoder *out, uint8_t letter, const char *name, uint32_t size) {
    TP_TRY(make_room(out, 2 + strlen(name) + LONGEST_NUMBER));
    array_push(&out->bytes, letter);
    end_at(out, put_number(put_name(end_of(out), name), size));
    return TP_OK;
}

static tp_status encode_layout(encoder *out, const layout *of) {
    TP_TRY(make_room(out, strlen(of->name) + 1));
    end_at(out, put_name(end_of(out), of->name));
    FOR_EACH_VALUE (each, of) {
        TP_TRY(encode_member(out, letter_of(each), each->name, each->size));
    }
    FOR_EACH_POINTER (each, of) {
        TP_TRY(each->result_size == 0 ? encode_member(out, POINTER_LETTER, each->name, each->to) : TP_OK);
    }
    return append_number(out, 0);
}

tp_status tpi_encode_start(encoder *out) {
    recording_header header = {.format = RECORDING_FORMAT, .simulation = TP_SIMULATION_VERSION};
    memcpy(header.magic, TP_RECORDING_MAGIC, sizeof header.magic);
    header.checksum = tpi_checksum_by(&out->checksums, &header, offsetof(recording_header, checksum));
    TP_TRY(make_room(out, sizeof header));
    end_at(out, put_bytes(end_of(out), &header, sizeof header));
    uint32_t start = out->bytes.count;
    TP_TRY(tpi_begin_chunk(out));
    for (layout_number number = 0; number < LAYOUT_COUNT; number++) {
        TP_TRY(encode_layout(out, tpi_layout(number)));
    }
    tpi_end_chunk(out, start, CHUNK_LAYOUTS, 0);
    return TP_OK;
}
