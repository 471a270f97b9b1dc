#include "record/decode.h"

#define ENDS_EARLY "it ends in the middle of a value"

static size_t left_in(const byte_run *bytes) {
    return (size_t)(bytes->end - bytes->at);
}

static tp_status take_number(byte_run *bytes, uint32_t *out) {
    *out = 0;
    for (uint32_t shift = 0; shift < 32; shift += 7) {
        TP_REQUIRE(bytes->at < bytes->end, ENDS_EARLY);
        uint32_t byte = *bytes->at++;
        *out |= (byte & 0x7f) << shift;
        if (byte < 0x80) {
            return TP_OK;
        }
    }
    return tpi_fail(TP_ERROR_INVALID, "a number is too long");
}

static tp_status take_bytes(byte_run *bytes, void *out, size_t size) {
    TP_REQUIRE(size <= left_in(bytes), ENDS_EARLY);
    memcpy(out, bytes->at, size);
    bytes->at += size;
    return TP_OK;
}

/* Every item takes a byte at least, so a forged count cannot claim much memory. */
static tp_status take_count(byte_run *bytes, uint32_t *out) {
    TP_TRY(take_number(bytes, out));
    TP_REQUIRE(*out > 0 && *out <= left_in(bytes), "an array cannot have %u items", *out);
    return TP_OK;
}

static tp_status take_handle(byte_run *bytes, stored_handle *out) {
    TP_TRY(take_number(bytes, &out->row));
    TP_TRY(take_number(bytes, &out->reuse));
    TP_REQUIRE(out->row >> (TABLE_INDEX_BITS + 1) == 0 && out->reuse >> TABLE_GENERATION_BITS == 0,
               "a handle is out of range");
    return TP_OK;
}

static tp_status take_name(byte_run *bytes, const char **out) {
    *out = (const char *)bytes->at;
    for (; bytes->at < bytes->end && *bytes->at != 0; bytes->at++) {
        TP_REQUIRE(*bytes->at > ' ' && *bytes->at <= '~', "a name is not plain text");
    }
    TP_REQUIRE(bytes->at < bytes->end, ENDS_EARLY);
    bytes->at++;
    return TP_OK;
}

static const layout *find_layout(const char *name) {
    for (layout_number number = 0; number < LAYOUT_COUNT; number++) {
        if (strcmp(tpi_layout(number)->name, name) == 0) {
            return tpi_layout(number);
        }
    }
    return NULL;
}

static listed_member find_member(const layout *owner, uint32_t letter, const char *name, uint32_t size) {
    listed_member found = {name, .target = size};
    FOR_EACH_VALUE (each, owner) {
        if (letter == letter_of(each) && size == each->size && strcmp(each->name, name) == 0) {
            found.value = each;
        }
    }
    FOR_EACH_POINTER (each, owner) {
        if (letter == POINTER_LETTER && each->result_size == 0 && strcmp(each->name, name) == 0) {
            found.pointer = each;
        }
    }
    return found;
}

static tp_status take_members(memory *from, byte_run *bytes, listed_layout *owner, layout_list *out) {
    for (;; owner->member_count++) {
        uint32_t letter;
        uint32_t size;
        const char *name;
        TP_TRY(take_number(bytes, &letter));
        if (letter == 0) {
            return TP_OK;
        }
        TP_TRY(take_name(bytes, &name));
        TP_TRY(take_number(bytes, &size));
        listed_member member = owner->own != NULL ? find_member(owner->own, letter, name, size) : (listed_member){name};
        TP_TRY(array_append(from, &out->members, member));
    }
}

tp_status tpi_decode_layouts(memory *from, byte_run bytes, layout_list *out) {
    while (bytes.at < bytes.end) {
        listed_layout listed = {.first_member = out->members.count};
        TP_TRY(take_name(&bytes, &listed.name));
        listed.own = find_layout(listed.name);
        TP_TRY(take_members(from, &bytes, &listed, out));
        TP_TRY(array_append(from, &out->layouts, listed));
    }
    return TP_OK;
}

typedef struct decoder {
    memory *memory;
    const layout_list *listing;
    const handle_aliases *aliases;
    byte_run *bytes;
    decoded_call *call;
} decoder;

static uint64_t live_handle(const handle_aliases *aliases, handle_kind kind, stored_handle handle) {
    uint32_t index = handle.row / 2;
    handle_alias alias = index < aliases->of[kind].count ? aliases->of[kind].items[index] : (handle_alias){0};
    bool has_alias = alias.bits != 0 && alias.reuse == handle.reuse && handle.row % 2 == 0;
    return has_alias ? alias.bits : unstore_handle(handle, aliases->world_id);
}

static tp_status take_values(const decoder *in, const field *of, char *into, size_t size) {
    for (size_t done = 0; of->kind == HANDLE && done < size; done += sizeof(uint64_t)) {
        stored_handle handle;
        TP_TRY(take_handle(in->bytes, &handle));
        memcpy(into + done, &(uint64_t){live_handle(in->aliases, of->handles, handle)}, sizeof(uint64_t));
    }
    TP_TRY(of->kind == HANDLE ? TP_OK : take_bytes(in->bytes, into, size));
    for (size_t i = 0; of->kind == FLAG && i < size; i++) {
        TP_REQUIRE((uint8_t)into[i] <= 1, "the flag %s must be 0 or 1", of->name);
    }
    return TP_OK;
}

/* Makes a pointer of `owner` point to new zeros. */
static tp_status point_at_block(const decoder *in, const pointer *of, char *owner, uint64_t size, char **out) {
    TP_REQUIRE(size < INT32_MAX, "%s is too long", of->name);
    TP_TRY(array_reserve_more(in->memory, &in->call->blocks, 1));
    TP_TRY(tpi_memory_zeroed(in->memory, out, (size_t)size));
    array_push(&in->call->blocks, *out);
    memcpy(owner + of->offset, out, sizeof *out);
    return TP_OK;
}

static tp_status refuse_as_later(const char *owner, const char *member) {
    return tpi_fail(TP_ERROR_UNSUPPORTED, "the recording is from a later release: %s has no %s%s%s", TP_VERSION_STRING,
                    owner, member != NULL ? "." : "", member != NULL ? member : "");
}

static tp_status take_struct(const decoder *in, const listed_layout *of, char *into);

/* NOLINTNEXTLINE(misc-no-recursion): it follows this release's own types, of which none points to itself */
static tp_status take_array(const decoder *in, const listed_member *member, char *owner) {
    const layout *own = tpi_layout(member->pointer->to);
    const listed_layout *listed =
        &in->listing->layouts.items[member->target < in->listing->layouts.count ? member->target : 0];
    TP_REQUIRE(listed->own == own, "%s must point to a %s", member->name, own->name);
    uint32_t count;
    char *items;
    TP_TRY(take_count(in->bytes, &count));
    TP_REQUIRE(is_string(member->pointer) || count == length_of(member->pointer, owner), "%s cannot have %u items",
               member->name, count);
    TP_TRY(point_at_block(in, member->pointer, owner, (uint64_t)count * own->size + 1, &items)); /* a string ends */
    if (is_plain(own)) {
        return take_values(in, own->fields, items, (size_t)count * own->size);
    }
    for (size_t i = 0; i < count; i++) {
        TP_TRY(take_struct(in, listed, items + i * own->size));
    }
    return TP_OK;
}

/* No value may come after a pointer, so none can change the length of an array that has been read. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static tp_status take_struct(const decoder *in, const listed_layout *of, char *into) {
    bool has_pointed = false;
    for (;;) {
        uint32_t number;
        TP_TRY(take_number(in->bytes, &number));
        if (number == 0) {
            return TP_OK;
        }
        TP_REQUIRE(number <= of->member_count, "%s has no member %u", of->name, number);
        const listed_member *member = &in->listing->members.items[of->first_member + number - 1];
        if (member->value != NULL) {
            TP_REQUIRE(!has_pointed, "%s comes after a pointer", member->name);
            TP_TRY(take_values(in, member->value, into + member->value->offset, member->value->size));
        } else {
            TP_TRY(member->pointer != NULL ? take_array(in, member, into) : refuse_as_later(of->name, member->name));
            has_pointed = true;
        }
    }
}

static tp_status take_created(const decoder *in) {
    for (;;) {
        uint32_t kind;
        uint32_t count;
        TP_TRY(take_number(in->bytes, &kind));
        if (kind-- == 0) {
            return TP_OK;
        }
        TP_REQUIRE(kind < HANDLE_KIND_COUNT, "there is no kind of object %u", kind + 1);
        TP_TRY(take_count(in->bytes, &count));
        TP_TRY(array_resize(in->memory, &in->call->created[kind], count));
        for (uint32_t i = 0; i < count; i++) {
            TP_TRY(take_handle(in->bytes, &in->call->created[kind].items[i]));
        }
    }
}

static void clear_call(memory *from, decoded_call *call) {
    while (call->blocks.count > 0) {
        tpi_memory_release(from, &call->blocks.items[--call->blocks.count]);
    }
    for (handle_kind kind = 0; kind < HANDLE_KIND_COUNT; kind++) {
        call->created[kind].count = 0;
    }
    call->hash = 0;
}

tp_status tpi_decode_call(memory *from, const layout_list *listing, const handle_aliases *aliases, byte_run *bytes,
                          decoded_call *out) {
    decoder in = {from, listing, aliases, bytes, out};
    uint32_t number;
    clear_call(from, out);
    TP_TRY(take_number(bytes, &number));
    TP_REQUIRE(number < listing->layouts.count, "there is no call %u", number);
    const listed_layout *listed = &listing->layouts.items[number];
    out->layout = listed->own;
    if (out->layout == NULL) {
        return refuse_as_later(listed->name, NULL);
    }
    TP_REQUIRE(out->layout->call != NULL, "%s is no call", listed->name);
    memset(out->arguments, 0, out->layout->size);
    TP_TRY(take_struct(&in, listed, out->arguments));
    FOR_EACH_POINTER (each, out->layout) {
        char *result;
        TP_TRY(each->result_size != 0 ? point_at_block(&in, each, out->arguments, each->result_size, &result) : TP_OK);
    }
    TP_TRY(take_created(&in));
    return is_step(out) ? take_bytes(bytes, &out->hash, sizeof out->hash) : TP_OK;
}
