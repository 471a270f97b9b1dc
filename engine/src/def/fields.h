/* What follows from a def's table. Each def's file inlines these over its own constant table, so the compiler unrolls
 * them into the code that one would have written by hand. */
#ifndef TOPPLE_DEF_FIELDS_H
#define TOPPLE_DEF_FIELDS_H

#include "def/def.h"

#include <string.h>

typedef struct field_table {
    const field *fields;
    size_t count;
} field_table;

#define TABLE_OF(array) ((field_table){array, COUNT_OF(array) - 1})
#define FOLDED ALWAYS_INLINE
#define FOR_EACH_DECLARED(each, table)                                                                                 \
    UNROLL(64)                                                                                                         \
    for (const field *each = (table).fields; (each) != (table).fields + (table).count; (each)++)

/* An object's rows in its own table, and in that of its extras. */
typedef struct object_rows {
    uint32_t own, extra;
} object_rows;

/* fields.c: says which way `values[wrong]` is out of the field's range. */
tp_status tpi_refuse_float(const field *of, const float *values, uint32_t wrong);

/* Any field that is kept is one number of at most 64 bits, or two floats. A copy of a known size is a single move. */
FOLDED uint64_t get_bits(const void *from, uint32_t size) {
    uint64_t bits = 0;
    switch (size) {
    case 1: memcpy(&bits, from, 1); break;
    case 4: memcpy(&bits, from, 4); break;
    default: memcpy(&bits, from, 8);
    }
    return bits;
}

FOLDED void put_bits(void *to, uint32_t size, uint64_t bits) {
    switch (size) {
    case 1: memcpy(to, &bits, 1); break;
    case 4: memcpy(to, &bits, 4); break;
    default: memcpy(to, &bits, 8);
    }
}

FOLDED uint64_t given_bits(const field *of, const void *def) {
    return get_bits((const char *)def + of->offset, of->size);
}

/* `def` starts as zeros. */
FOLDED void fields_default(field_table fields, float units_per_meter, void *def) {
    FOR_EACH_DECLARED (each, fields) {
        if (each->initial[0] == 0 && each->initial[1] == 0) {
            continue;
        }
        float scale = each->per_meter ? units_per_meter : 1;
        vec2 values = {each->initial[0] * scale, each->initial[1] * scale};
        uint64_t bits = each->kind == FLOAT ? get_bits(&values, sizeof values) : (uint64_t)(int64_t)values.x;
        put_bits((char *)def + each->offset, each->size, bits);
    }
}

FOLDED tp_status check_floats(const field *of, const float *values) {
    for (uint32_t i = 0; i < of->size / sizeof(float); i++) {
        if (!(values[i] >= of->least && values[i] <= of->most)) {
            return tpi_refuse_float(of, values, i);
        }
    }
    return TP_OK;
}

FOLDED tp_status check_zeros(const field *of, const uint8_t *bytes) {
    uint8_t bits = 0;
    for (uint32_t i = 0; i < of->size; i++) {
        bits |= bytes[i];
    }
    TP_REQUIRE(bits == 0, "%s must be zero; start from the def's default", of->name);
    return TP_OK;
}

FOLDED tp_status fields_check(field_table fields, const void *def) {
    FOR_EACH_DECLARED (each, fields) {
        const void *value = (const char *)def + each->offset;
        if (each->kind == FLOAT) {
            TP_TRY(check_floats(each, value));
        } else if (each->kind == WORD && each->least < each->most) {
            TP_TRY(tpi_check_range(each->name, *(const int32_t *)value, (int64_t)each->least, (int64_t)each->most));
        } else if (each->reserved) {
            TP_TRY(check_zeros(each, value));
        }
    }
    return TP_OK;
}

FOLDED bool is_kept(const field *of) {
    return of->store.size != 0 && !of->reserved;
}

FOLDED char *kept_at(const tp_world *world, const field_store *store, object_rows rows) {
    char *cells;
    memcpy(&cells, (const char *)world + store->column, sizeof cells);
    return cells + (size_t)(store->is_extra ? rows.extra : rows.own) * store->stride + store->offset;
}

FOLDED uint64_t kept_bits(const tp_world *world, const field_store *store, object_rows rows) {
    uint64_t bits = get_bits(kept_at(world, store, rows), store->size);
    return store->bits != 0 ? ((bits & store->bits) >> lowest_bit(store->bits)) ^ store->inverted : bits;
}

FOLDED void fields_read(const tp_world *world, field_table fields, object_rows rows, void *def) {
    FOR_EACH_DECLARED (each, fields) {
        if (is_kept(each)) {
            put_bits((char *)def + each->offset, each->size, kept_bits(world, &each->store, rows));
        }
    }
}

/* As numbers, so that -0 is no change from 0. */
FOLDED bool are_same_floats(uint64_t a, uint64_t b) {
    vec2 first, second;
    memcpy(&first, &a, sizeof first);
    memcpy(&second, &b, sizeof second);
    return same_vector(first, second);
}

FOLDED uint32_t fields_compare(const tp_world *world, field_table fields, object_rows rows, const void *def) {
    uint32_t changes = 0;
    FOR_EACH_DECLARED (each, fields) {
        if (!is_kept(each)) {
            continue;
        }
        uint64_t kept = kept_bits(world, &each->store, rows);
        uint64_t given = given_bits(each, def);
        if (kept != given && !(each->kind == FLOAT && are_same_floats(kept, given))) {
            changes |= each->changes | (each->store.is_extra && !each->dispensable ? CHANGED_EXTRA : 0);
        }
    }
    return changes;
}

/* It leaves out flags, and extras while the object has none. */
FOLDED void fields_store(tp_world *world, field_table fields, object_rows rows, const void *def) {
    FOR_EACH_DECLARED (each, fields) {
        const field_store *store = &each->store;
        if (is_kept(each) && store->bits == 0 && (!store->is_extra || rows.extra != NONE)) {
            put_bits(kept_at(world, store, rows), store->size, given_bits(each, def));
        }
    }
}

/* `flags`, with those that the def declares set as it says. */
FOLDED uint32_t fields_to_flags(field_table fields, const void *def, uint32_t flags) {
    FOR_EACH_DECLARED (each, fields) {
        uint32_t mask = each->store.bits;
        if (mask != 0) {
            flags = (flags & ~mask) | ((uint32_t)given_bits(each, def) ^ each->store.inverted) << lowest_bit(mask);
        }
    }
    return flags;
}

#endif
