#include "import/timeline.h"

typedef struct timed_entry {
    json_t *entry;
    int32_t first, last;
    size_t before, after;
} timed_entry;

void timeline_add(timeline *self, json_t *entry) {
    ARRAY_PUSH(&self->present, entry);
}

static void put_before(timeline *self, size_t moved, size_t later) {
    timed_entry *all = self->entries.items;
    all[moved].after = later;
    all[moved].before = all[later].before;
    all[all[later].before].after = moved;
    all[later].before = moved;
}

// A step's entries must stay in their order. So one goes on from the step before only if it came after the last that
// did, and new ones go just before the next that does.
void timeline_end_step(timeline *self, int32_t step) {
    if (!self->entries.count) ARRAY_PUSH(&self->entries, (timed_entry){0});
    json_t *seen = json_object();
    json_int_t reached = -1;
    size_t unplaced = self->entries.count;
    for (size_t i = 0; i < self->present.count; i++) {
        char *text = json_dumps(self->present.items[i], JSON_COMPACT);
        json_int_t place = -1, number = (json_int_t)self->entries.count, earlier = 0;
        json_unpack(json_object_get(self->previous, text), "[II]", &place, &earlier);
        if (place > reached) {
            reached = place;
            number = earlier;
            self->entries.items[number].last = step;
            while (unplaced < self->entries.count) put_before(self, unplaced++, (size_t)number);
            json_decref(self->present.items[i]);
        } else {
            ARRAY_PUSH(&self->entries, (timed_entry){self->present.items[i], step, step});
        }
        json_object_set_new(seen, text, json_pack("[II]", (json_int_t)i, number));
        free(text);
    }
    while (unplaced < self->entries.count) put_before(self, unplaced++, 0);
    json_decref(self->previous);
    self->previous = seen;
    self->present.count = 0;
}

json_t *timeline_finish(timeline *self) {
    json_t *script = json_array();
    const timed_entry *all = self->entries.items;
    for (size_t i = self->entries.count ? all->after : 0; i != 0; i = all[i].after) {
        json_t *at = all[i].first == all[i].last ? json_integer(all[i].first)
                                                 : json_sprintf("%d..%d", all[i].first, all[i].last);
        json_t *entry = json_pack("{s:o}", "at", at);
        json_object_update_new(entry, all[i].entry);
        json_array_append_new(script, entry);
    }
    for (size_t i = 0; i < self->present.count; i++) json_decref(self->present.items[i]);
    json_decref(self->previous);
    ARRAY_FREE(&self->entries);
    ARRAY_FREE(&self->present);
    return script;
}
