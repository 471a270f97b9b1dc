#include "world/world.h"

/* An owner is a body's row, or a sensor's row plus this. */
enum { SENSOR_OWNER = 1 << TABLE_INDEX_BITS };
enum { MOST_OWNERS = 4 }; /* of one pair: until a step has reported an edit, it may both touch and hold */

/* Sorting a pair takes about as long as scanning this many. */
enum { SORT_COST = 16 };

pair_view tpi_pair_view(const tp_world *world, uint32_t number) {
    const pair_list *live = &world->pairs;
    if (number < live->count) {
        return (pair_view){&live->links[number], &live->sources[number], &live->contacts[number]};
    }
    const dormant_pair *dormant = &world->dormant.records[number - live->count];
    return (pair_view){&dormant->link, &dormant->source, &dormant->contact};
}

static uint32_t list_owners(const tp_world *world, uint32_t number, uint32_t owners[MOST_OWNERS]) {
    pair_view pair = tpi_pair_view(world, number);
    uint32_t count = 0;
    if (pair.link->flags & PAIR_TOUCHING) {
        owners[count++] = pair.link->body_a;
        owners[count++] = pair.link->body_b;
    }
    if (pair.link->flags & PAIR_A_HOLDS) {
        owners[count++] = SENSOR_OWNER + world->pieces.records[pair.source->piece_a].shape;
    }
    if (pair.link->flags & PAIR_B_HOLDS) {
        owners[count++] = SENSOR_OWNER + world->pieces.records[pair.source->piece_b].shape;
    }
    return count;
}

typedef struct pair_search {
    const tp_world *world;
    uint32_t body, owner;
    pair_visitor *visit;
    void *context;
} pair_search;

static void visit_if_owned(const pair_search *search, uint32_t number) {
    uint32_t owners[MOST_OWNERS];
    for (uint32_t i = list_owners(search->world, number, owners); i-- > 0;) {
        if (owners[i] == search->owner) {
            search->visit(search->context, number);
        }
    }
}

/* Returns how many pairs it looked at. */
static uint32_t scan(const pair_search *search) {
    const pair_list live = search->world->pairs;
    const uint32_t body = search->body;
    for (uint32_t row = 0; row < live.count; row++) {
        if (live.links[row].body_a == body || live.links[row].body_b == body) {
            visit_if_owned(search, row);
        }
    }
    uint32_t scanned = live.count;
    FOR_EACH_DORMANT_NODE (node, search->world, body) {
        visit_if_owned(search, live.count + node / 2);
        scanned++;
    }
    return scanned;
}

static tp_status add_keys(tp_world *world, uint32_t number) {
    uint32_t owners[MOST_OWNERS];
    for (uint32_t i = list_owners(world, number, owners); i-- > 0;) {
        TP_TRY(array_append(&world->memory, &world->pair_index.keys, join_key(owners[i], number)));
    }
    return TP_OK;
}

static tp_status sort_pairs(tp_world *world) {
    key_array *keys = &world->pair_index.keys;
    keys->count = 0;
    for (uint32_t row = 0; row < world->pairs.count; row++) {
        TP_TRY(add_keys(world, row));
    }
    FOR_EACH_ROW (row, &world->dormant) {
        TP_TRY(add_keys(world, world->pairs.count + row));
    }
    TP_TRY(tpi_sort_array(&world->memory, keys, HIGH_BITS));
    return TP_OK;
}

/* Short of memory, the scans go on. */
static void pay_for_scan(const tp_world *world, uint32_t scanned) {
    tp_world *cache = (tp_world *)(uintptr_t)world; /* the index is not part of what `const` promises */
    pair_index *index = &cache->pair_index;
    uint64_t pairs = (uint64_t)world->pairs.count + world->dormant.table.head.alive;
    if (atomic_fetch_add_explicit(&index->scanned, scanned, memory_order_relaxed) <= SORT_COST * pairs) {
        return;
    }
    tpi_spin_lock_acquire(&index->lock);
    if (!atomic_load_explicit(&index->ready, memory_order_relaxed)) {
        atomic_store_explicit(&index->ready, sort_pairs(cache) == TP_OK, memory_order_release);
        atomic_store_explicit(&index->scanned, 0, memory_order_relaxed);
    }
    tpi_spin_lock_release(&index->lock);
}

static void run_search(const pair_search *search) {
    const pair_index *index = &search->world->pair_index;
    if (!atomic_load_explicit(&index->ready, memory_order_acquire)) {
        pay_for_scan(search->world, scan(search));
        return;
    }
    const key_array *keys = &index->keys;
    for (uint32_t i = lower_bound(keys->items, keys->count, join_key(search->owner, 0));
         i < keys->count && key_high(keys->items[i]) == search->owner; i++) {
        search->visit(search->context, key_low(keys->items[i]));
    }
}

void tpi_visit_touching_pairs(const tp_world *world, uint32_t body_index, pair_visitor *visit, void *context) {
    run_search(&(pair_search){world, body_index, body_index, visit, context});
}

void tpi_visit_sensed_pairs(const tp_world *world, uint32_t sensor_shape, pair_visitor *visit, void *context) {
    uint32_t body_index = world->shapes.records[sensor_shape].body;
    run_search(&(pair_search){world, body_index, SENSOR_OWNER + sensor_shape, visit, context});
}

void tpi_pair_index_expire(tp_world *world) {
    world->pair_index.paired.count = 0;
    world->pair_index.handed_over = 0;
    atomic_store_explicit(&world->pair_index.ready, false, memory_order_relaxed);
    atomic_store_explicit(&world->pair_index.scanned, 0, memory_order_relaxed);
}
