/* A section's hash is the sum of its rows' hashes, so a row that changes is replaced in the sum by itself. */
#include "state/changes.h"
#include "state/state.h"

#include <string.h>

typedef struct section_hash {
    key_array rows; /* kept only for a table */
    uint64_t sum;
} section_hash;

typedef struct hash_cache {
    moment hashed;
    section_hash sections[];
} hash_cache;

/* Rows are hashed side by side, a field at a time, so that the description is read once for many. */
enum { BUNDLE_ROWS = 64 };

typedef struct bundle {
    uint32_t count, world_id;
    uint32_t rows[BUNDLE_ROWS];
    uint64_t hashes[BUNDLE_ROWS];
} bundle;

/* One to one in each argument, so a single changed value always shows. */
static inline uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

static inline uint64_t read_bytes(const char *at, size_t size) {
    uint64_t value = 0;
    memcpy(&value, at, size);
    return value;
}

static uint64_t plain_float(uint64_t bits) {
    return (bits & INT32_MAX) > 0x7f800000 ? 0x7fc00000 : bits;
}

/* Leaves out what may differ between equal runs: the sign and payload of a NaN, and the id in a handle. */
static inline uint64_t plain_value(uint64_t value, field_kind kind, uint32_t world_id) {
    bool holds_nan = ((value & 0x7fffffff7fffffffu) + 0x007fffff007fffffu) & 0x8000000080000000u;
    if (kind == ANY_FLOAT && holds_nan) {
        return plain_float(value >> 32) << 32 | plain_float(value & UINT32_MAX);
    }
    return kind == HANDLE && value != 0 ? value >> 16 << 16 | ((value & UINT16_MAX) != world_id) : value;
}

static inline void hash_values(bundle *rows, const leaf *of, size_t offset, size_t size) {
    const char *cells = of->cells + offset;
    size_t stride = of->stride;
    field_kind kind = of->field->kind;
    for (uint32_t i = 0, count = rows->count, id = rows->world_id; i < count; i++) {
        rows->hashes[i] = mix(rows->hashes[i], plain_value(read_bytes(cells + rows->rows[i] * stride, size), kind, id));
    }
}

static void hash_leaf(void *context, const leaf *found) {
    size_t size = found->field->unhashed ? 0 : found->field->size;
    size_t offset = 0;
    for (; offset + 8 <= size; offset += 8) {
        hash_values(context, found, offset, 8);
    }
    for (; offset + 4 <= size; offset += 4) {
        hash_values(context, found, offset, 4);
    }
    for (; offset < size; offset++) {
        hash_values(context, found, offset, 1);
    }
}

static uint64_t hash_geometry_data(const tp_world *world, uint32_t index, uint64_t hash) {
    const geometry_record *of = &world->geometries.records[index];
    if (of->kind == TP_TILES) {
        return mix(hash, of->digest);
    }
    const char *data = (const char *)&world->heap.quads.items[of->data];
    for (size_t offset = 0, size = tpi_geometry_bytes(of); offset < size; offset += 8) {
        hash = mix(hash, read_bytes(data + offset, 8)); /* a run ends in zeros */
    }
    return hash;
}

static void hash_bundle(const tp_world *world, const section *of, bundle *rows, section_hash *into) {
    tpi_visit_leaves(world, of, hash_leaf, rows);
    for (uint32_t i = 0; i < rows->count; i++) {
        uint32_t index = rows->rows[i];
        bool has_data = of->offset == offsetof(tp_world, geometries);
        uint64_t hash = mix(has_data ? hash_geometry_data(world, index, rows->hashes[i]) : rows->hashes[i], index);
        into->sum += hash;
        if (of->is_table) {
            into->sum -= into->rows.items[index];
            into->rows.items[index] = hash;
        }
    }
    rows->count = 0;
}

static void resize_row_hashes(section_hash *table_hash, uint32_t count) {
    while (table_hash->rows.count > count) {
        table_hash->sum -= table_hash->rows.items[--table_hash->rows.count];
    }
    while (table_hash->rows.count < count) {
        array_push(&table_hash->rows, 0);
    }
}

static void hash_section(const tp_world *world, const section *of, uint32_t above, section_hash *into) {
    uint32_t count = *word_at(world, of->count);
    bundle rows;
    rows.count = 0;
    rows.world_id = world->id;
    if (of->is_table) {
        resize_row_hashes(into, count);
    } else if (count == 0 || tpi_changed_run(world, of, above, (row_run){0, count}).end > 0) {
        into->sum = 0;
    }
    FOR_EACH_CHANGED_RUN (run, world, of, above, count) {
        for (uint32_t index = run.first; index < run.end; index++) {
            rows.rows[rows.count] = index;
            rows.hashes[rows.count++] = mix(1, index);
            if (rows.count == BUNDLE_ROWS) {
                hash_bundle(world, of, &rows, into);
            }
        }
    }
    if (rows.count > 0) {
        hash_bundle(world, of, &rows, into);
    }
}

static tp_status reserve_cache(tp_world *world) {
    hash_cache **cache = &world->changes.hashes;
    if (*cache == NULL) {
        size_t size = sizeof(hash_cache);
        FOR_EACH_SECTION (each) {
            size += sizeof(section_hash);
        }
        TP_TRY(tpi_memory_grow(&world->memory, cache, size, 0));
        memset(*cache, 0, size);
    }
    FOR_EACH_SECTION (each) {
        key_array *rows = &(*cache)->sections[each - tpi_world_sections].rows;
        TP_TRY(array_reserve(&world->memory, rows, each->is_table ? *word_at(world, each->count) : 0));
    }
    return TP_OK;
}

tp_status tpi_world_hash(tp_world *world, uint64_t *out) {
    TP_TRY(reserve_cache(world));
    hash_cache *cache = world->changes.hashes;
    moment now = tpi_close_moment(world);
    bundle whole = {.count = 1, .world_id = world->id, .hashes = {1}};
    tpi_visit_leaves(world, NULL, hash_leaf, &whole);
    FOR_EACH_SECTION (each) {
        section_hash *kept = &cache->sections[each - tpi_world_sections];
        if (!each->unhashed) {
            hash_section(world, each, changed_above(cache->hashed, now), kept);
            whole.hashes[0] = mix(whole.hashes[0], kept->sum);
        }
    }
    cache->hashed = now;
    *out = whole.hashes[0];
    return TP_OK;
}
