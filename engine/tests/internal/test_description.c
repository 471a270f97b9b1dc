// Holds state/description.c to the structs that it describes. It is the one test that sees inside the engine.
#include "state/description.h" // before cmocka, whose `fail` is a macro

#include "assertions.h"
#include "forgery.h"
#include "playground.h"

#include <stdlib.h>

typedef struct coverage {
    const char *name;
    uint8_t counts[sizeof(tp_world)]; // of the fields that hold each byte
} coverage;

static void cover(coverage *of, size_t offset, size_t size) {
    for (size_t i = offset; i < offset + size; i++) of->counts[i]++;
}

static void assert_covered_once(const coverage *of, size_t first, size_t end) {
    for (size_t i = first; i < end; i++)
        if (of->counts[i] != 1)
            fail_msg("byte %zu of %s is in %d fields of the description in engine/src/state. Give each member one line "
                     "there, and make any padding a member.",
                     i, of->name, of->counts[i]);
}

static void check_field(const field *of, const char *owner) {
    char name[NAME_CAPACITY];
    snprintf(name, sizeof name, "%s.%s", owner, of->name);
    if (of->kind < RECORD) assert_int_equal(of->size % tpi_value_size(of->kind), 0);
    if (of->kind != RECORD) return;
    coverage record = {name};
    FOR_EACH_FIELD (each, of->fields) {
        cover(&record, each->offset, each->size);
        check_field(each, name);
    }
    assert_covered_once(&record, 0, of->size);
}

static void every_byte_of_the_state_is_described_once(void **unused) {
    (void)unused;
    coverage world = {"tp_world"};
    FOR_EACH_FIELD (each, tpi_world_fields) {
        cover(&world, each->offset, each->size);
        check_field(each, "world");
    }
    FOR_EACH_SECTION (of) {
        FOR_EACH_FIELD (each, of->columns) {
            cover(&world, each->offset, sizeof(void *));
            check_field(each, of->name);
        }
        if (of->is_table) { // its own bookkeeping, between its rows and its head
            cover(&world, of->offset + sizeof(void *), offsetof(table, head) - sizeof(void *));
        } else {
            cover(&world, of->count, 2 * sizeof(uint32_t));
        }
    }
    assert_covered_once(&world, offsetof(tp_world, settings), offsetof(tp_world, measures));
}

static void assert_same_field(const field *of, const char *a, const char *b, const char *owner, uint32_t row) {
    if (of->kind == RECORD) {
        FOR_EACH_FIELD (each, of->fields) assert_same_field(each, a + each->offset, b + each->offset, owner, row);
    } else if (of->kind != IGNORED && memcmp(a, b, of->size) != 0) {
        fail_msg("%s of %s %u differs after a load", of->name, owner, row);
    }
}

static void assert_same_state(const tp_world *a, const tp_world *b) {
    FOR_EACH_FIELD (each, tpi_world_fields)
        assert_same_field(each, member_at(a, each->offset), member_at(b, each->offset), "world", 0);
    FOR_EACH_SECTION (of) {
        FOR_EACH_FIELD (each, of->columns) {
            for (uint32_t row = 0; row < *word_at(a, of->count); row++)
                assert_same_field(each, tpi_column_cells(a, each) + row * each->size,
                                  tpi_column_cells(b, each) + row * each->size, of->name, row);
        }
    }
}

static void assert_loads_alike(const tp_world *world) {
    tp_world *loaded;
    saved save = save_of(world);
    must(tp_world_create(NULL, &loaded));
    must(tp_world_load(loaded, save.bytes, save.size));
    assert_same_state(world, loaded);
    tp_world_destroy(loaded);
    free(save.bytes);
}

// This covers each table's row 0 too, which is not saved because nothing may write it.
static void a_load_works_out_every_rebuilt_field(void **unused) {
    (void)unused;
    tp_world *world;
    must(tp_world_create(NULL, &world));
    build_yard(world);
    for (uint64_t step = 0; step < 400; step++) {
        meddle(world, step + 5000);
        assert_loads_alike(world);
        must(tp_world_step(world, 1.0f / 60));
        assert_loads_alike(world);
    }
    tp_world_destroy(world);
}

static void rollback_survives_the_end_of_the_clock(void **unused) {
    (void)unused;
    tp_world *world;
    tp_snapshot *snapshot;
    must(tp_world_create(NULL, &world));
    must(tp_snapshot_create(world, &snapshot));
    build_yard(world);
    world->heap.clock = UINT32_MAX - 15;
    for (uint64_t turn = 0; turn < 4; turn++) {
        must(tp_snapshot_take(snapshot, world));
        uint64_t future = romp(world, turn, 10);
        must(tp_snapshot_restore(snapshot, world));
        assert_int_equal(romp(world, turn, 10), future);
    }
    assert_true(world->heap.clock < 100);
    tp_snapshot_destroy(snapshot);
    tp_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_byte_of_the_state_is_described_once),
                                       cmocka_unit_test(a_load_works_out_every_rebuilt_field),
                                       cmocka_unit_test(rollback_survives_the_end_of_the_clock)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
