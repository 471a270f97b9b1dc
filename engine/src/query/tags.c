#include "query/tags.h"

#include <string.h>

enum { WHOLE_WORLD = 1 }; /* a scope */

static memory *scratch_of(const tp_world *world) {
    return (memory *)(uintptr_t)&world->memory;
}

tp_status tpi_tag_table_begin(const tp_world *world, tag_table *wanted, size_t count) {
    *wanted = (tag_table){.bits = highest_bit64(count | 1) + 2};
    return tpi_memory_zeroed(scratch_of(world), &wanted->slots, sizeof(tag_slot) << wanted->bits);
}

void tpi_tag_table_end(const tp_world *world, tag_table *wanted) {
    tpi_memory_release(scratch_of(world), &wanted->slots);
}

tag_slot *tpi_tag_slot(const tag_table *wanted, uint32_t scope, uint64_t tag) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15u;
    uint64_t spread = (tag + scope * golden_ratio) * golden_ratio;
    size_t place = (size_t)((spread ^ spread >> 32) * golden_ratio >> (64 - wanted->bits));
    while (wanted->slots[place].scope != 0 &&
           (wanted->slots[place].scope != scope || wanted->slots[place].tag != tag)) {
        place = (place + 1) & (((size_t)1 << wanted->bits) - 1);
    }
    return &wanted->slots[place];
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

static void find_wanted(const tp_world *world, tagged_kind kind, const tag_table *wanted, uint32_t missing) {
    const table *rows = table_of(world, kind);
    for (uint32_t index = rows->head.oldest; index != NONE && missing > 0; index = rows->rows[index].newer) {
        tag_slot *slot = tpi_tag_slot(wanted, WHOLE_WORLD, tag_of(world, kind, index));
        if (slot->scope != 0 && slot->row == NONE) {
            slot->row = index;
            missing--;
        }
    }
}

tp_status tpi_world_find_tags(const tp_world *world, tagged_kind kind, const uint64_t *tags, uint32_t count,
                              void *handles) {
    TP_REQUIRE((tags != NULL && handles != NULL) || count == 0, "tags and out must not be null when count is %u",
               count);
    tag_table wanted;
    TP_TRY(tpi_tag_table_begin(world, &wanted, count));
    for (uint32_t i = 0; i < count; i++) {
        *tpi_tag_slot(&wanted, WHOLE_WORLD, tags[i]) = (tag_slot){tags[i], WHOLE_WORLD, NONE};
    }
    find_wanted(world, kind, &wanted, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = tpi_tag_slot(&wanted, WHOLE_WORLD, tags[i])->row;
        uint64_t bits = table_handle(table_of(world, kind), row, world->id);
        memcpy((char *)handles + i * sizeof bits, &bits, sizeof bits);
    }
    tpi_tag_table_end(world, &wanted);
    return TP_OK;
}
