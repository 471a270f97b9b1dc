/* Turns bytes back into calls. Any status but TP_ERROR_MEMORY and TP_ERROR_UNSUPPORTED means damage. */
#ifndef TOPPLE_RECORD_DECODE_H
#define TOPPLE_RECORD_DECODE_H

#include "record/format.h"

typedef struct byte_run {
    const uint8_t *at, *end;
} byte_run;

/* A member or a layout as the recording lists it, with this release's own of the same name. That is null if there is
 * none, which matters only once a call uses it. */
typedef struct listed_member {
    const char *name;
    const field *value;
    const pointer *pointer;
    uint32_t target; /* a pointer's layout, in the recording's list */
} listed_member;

typedef struct listed_layout {
    const char *name;
    const layout *own;
    uint32_t first_member, member_count;
} listed_layout;

typedef struct layout_list {
    ARRAY(listed_layout) layouts;
    ARRAY(listed_member) members;
} layout_list;

/* What a recorded handle stands for in a replay, where the two differ, as they can in another simulation version. */
typedef struct handle_alias {
    uint64_t bits;
    uint32_t reuse;
} handle_alias;

typedef struct handle_aliases {
    ARRAY(handle_alias) of[HANDLE_KIND_COUNT]; /* by the recorded index */
    uint32_t world_id;
} handle_aliases;

/* One call, and the blocks that its arguments point to. */
typedef struct decoded_call {
    const layout *layout;
    _Alignas(uint64_t) char arguments[LARGEST_LAYOUT];
    ARRAY(void *) blocks;
    ARRAY(stored_handle) created[HANDLE_KIND_COUNT];
    uint64_t hash; /* of a step */
} decoded_call;

static inline bool is_step(const decoded_call *call) {
    return call->layout == tpi_layout(LAYOUT_tp_world_step);
}

/* 0 unless it is a step. */
static inline float dt_of(const decoded_call *call) {
    float dt = 0;
    memcpy(&dt, call->arguments + offsetof(struct arguments_tp_world_step, dt), is_step(call) ? sizeof dt : 0);
    return dt;
}

tp_status tpi_decode_layouts(memory *from, byte_run bytes, layout_list *out);
/* Takes a call from the front of `bytes`, and replaces the one in `out`, which starts as zeros. */
tp_status tpi_decode_call(memory *from, const layout_list *listing, const handle_aliases *aliases, byte_run *bytes,
                          decoded_call *out);

typedef struct chunk {
    const uint8_t *contents;
    uint32_t size, skipped;
    chunk_kind kind;
} chunk;

struct tp_recording {
    memory memory;
    layout_list layouts;
    ARRAY(chunk) history; /* the chunks that no rollback took back, of which the first is a save */
    tp_recording_info info;
};

/* describe.c */
void tpi_visit_arguments(const decoded_call *call, void (*visit)(void *context, const tp_argument *argument),
                         void *context);

#endif
