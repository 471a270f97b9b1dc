/* Finds objects by their tags: the wanted tags go into a hash table, and one pass over the objects fills it in. */
#include "query/bulk.h"

#include <string.h>

typedef struct wanted_tag {
    uint64_t tag;
    uint32_t row; /* of the oldest object that has it */
    bool in_use;
} wanted_tag;

/* Open addressing, at most half full. */
typedef struct wanted_tags {
    wanted_tag *slots;
    uint32_t bits;
} wanted_tags;

static wanted_tag *slot_for(wanted_tags wanted, uint64_t tag) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15u;
    uint64_t spread = tag * golden_ratio;
    size_t slot = (size_t)((spread ^ spread >> 32) * golden_ratio >> (64 - wanted.bits));
    while (wanted.slots[slot].in_use && wanted.slots[slot].tag != tag) {
        slot = (slot + 1) & (((size_t)1 << wanted.bits) - 1);
    }
    return &wanted.slots[slot];
}

static uint64_t tag_of(const tp_world *world, tagged_kind kind, uint32_t index) {
    return kind == TAGGED_BODIES   ? world->bodies.tags[index]
           : kind == TAGGED_SHAPES ? world->shapes.records[index].tag
                                   : world->joints.records[index].tag;
}

static const table *table_of(const tp_world *world, tagged_kind kind) {
    return kind == TAGGED_BODIES   ? &world->bodies.table
           : kind == TAGGED_SHAPES ? &world->shapes.table
                                   : &world->joints.table;
}

static void find_wanted(const tp_world *world, tagged_kind kind, wanted_tags wanted, uint32_t missing) {
    const table *rows = table_of(world, kind);
    for (uint32_t index = rows->head.oldest; index != NONE && missing > 0; index = rows->rows[index].newer) {
        wanted_tag *slot = slot_for(wanted, tag_of(world, kind, index));
        if (slot->in_use && slot->row == NONE) {
            slot->row = index;
            missing--;
        }
    }
}

tp_status tpi_world_find_tags(const tp_world *world, tagged_kind kind, const uint64_t *tags, uint32_t count,
                              void *handles) {
    TP_REQUIRE((tags != NULL && handles != NULL) || count == 0, "tags and out must not be null when count is %u",
               count);
    memory *scratch = (memory *)(uintptr_t)&world->memory; /* any thread may allocate */
    wanted_tags wanted = {.bits = 65 - (uint32_t)__builtin_clzll(count | 1)};
    TP_TRY(tpi_memory_grow(scratch, &wanted.slots, sizeof(wanted_tag) << wanted.bits, 0));
    memset(wanted.slots, 0, sizeof(wanted_tag) << wanted.bits);
    for (uint32_t i = 0; i < count; i++) {
        *slot_for(wanted, tags[i]) = (wanted_tag){.tag = tags[i], .in_use = true};
    }
    find_wanted(world, kind, wanted, count);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t bits = table_handle(table_of(world, kind), slot_for(wanted, tags[i])->row, world->id);
        memcpy((char *)handles + i * sizeof bits, &bits, sizeof bits);
    }
    tpi_memory_release(scratch, &wanted.slots);
    return TP_OK;
}
