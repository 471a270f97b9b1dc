// Grids that are dug at random, against the plain array of their cells, and through snapshots and saves.
#include "oracle.h"

#include <stdlib.h>

enum { COLUMNS = 12, ROWS = 8, CELLS = COLUMNS * ROWS, SLOPE = TP_CELL_KIND, ICE, CELL_VALUES };

static const tp_vec2 slope[] = {{0, 0}, {1, 0}, {0, 1}};
static const tp_cell_kind kinds[] = {{.point_count = 3}, {.overrides = TP_MATERIAL_FRICTION}};
static uint8_t cells[CELLS];

static uint32_t below(uint32_t limit) {
    return (uint32_t)oracle_between(0, (float)limit - 0.001f);
}

// The body has a shape after the grid, whose pieces must stay after the grid's.
static tp_shape add_level(tp_body_type type) {
    renew_world(NULL);
    memset(cells, (int)below(CELL_VALUES), sizeof cells);
    tp_geometry_def grid = tp_tiles(cells, COLUMNS, ROWS, 1);
    grid.kinds = kinds;
    grid.kind_count = COUNT_OF(kinds);
    grid.points = slope;
    grid.point_count = COUNT_OF(slope);
    tp_body level = add(type, grid, 0, 0);
    add_shape_at(level, tp_box(100, 1), 0, -5);
    for (int i = 0; i < 5; i++)
        add(TP_DYNAMIC, i % 2 ? tp_box(1.5f, 0.4f) : tp_circle(0.3f), 2 + 2 * (float)i, ROWS + 0.3f);
    return shape_of(level);
}

static void dig(tp_shape level) {
    tp_cell_edit edits[4];
    uint32_t count = 1 + below(COUNT_OF(edits));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = below(oracle_chance(0.5f) ? CELLS : COLUMNS);
        cells[place] = (uint8_t)(oracle_chance(0.5f) ? TP_CELL_EMPTY : below(CELL_VALUES));
        edits[i] = (tp_cell_edit){place % COLUMNS, place / COLUMNS, cells[place]};
    }
    OK(tp_shape_set_cells(world, level, edits, count, oracle_chance(0.1f) ? TP_EDIT_NO_WAKE : TP_EDIT_DEFAULT));
}

static bool is_in(tp_shape level, tp_vec2 point) {
    tp_party found[8];
    uint32_t count;
    OK(tp_world_overlap_point(world, point, NULL, found, COUNT_OF(found), &count));
    return count > 0 && found[0].shape.bits == level.bits;
}

static void assert_cells(tp_shape level) {
    tp_geometry_def kept;
    OK(tp_shape_get_geometry(world, level, &kept));
    assert_memory_equal(kept.cells, cells, sizeof cells);
    for (uint32_t place = 0; place < CELLS; place++) {
        uint32_t row = place / COLUMNS;
        float x = (float)(place % COLUMNS), y = (float)(ROWS - 1 - row);
        bool whole = cells[place] == TP_CELL_SOLID || cells[place] == ICE;
        assert_int_equal(is_in(level, V(x + 0.2f, y + 0.2f)), whole || cells[place] == SLOPE);
        assert_int_equal(is_in(level, V(x + 0.8f, y + 0.8f)), whole);
    }
}

static void assert_hits_name_top_cells(tp_shape level) {
    for (uint32_t column = 0; column < COLUMNS; column++) {
        uint32_t top = column, count;
        while (top < CELLS && cells[top] == TP_CELL_EMPTY) top += COLUMNS;
        tp_hit hits[8], *hit = hits;
        OK(tp_world_cast_ray_all(world, &(tp_ray){{(float)column + 0.4f, 50}, {0, -1}, 50}, NULL, hits, 8, &count));
        while (hit < hits + count && hit->target.shape.bits != level.bits) hit++;
        assert_int_equal(hit < hits + count ? hit->part : CELLS + column, top);
    }
}

TEST(queries_see_the_cells_as_they_are) {
    oracle_seed(1);
    for (int round = 0; round < oracle_rounds(12); round++) {
        tp_shape level = add_level(round % 3 ? TP_STATIC : TP_KINEMATIC);
        int touching = 0;
        for (int turn = 0; turn < 40; turn++) {
            dig(level);
            assert_cells(level);
            assert_hits_name_top_cells(level);
            tally seen = run(oracle_chance(0.1f) ? 60 : (int)below(3));
            touching += (int)seen.begins - (int)seen.ends;
            assert_true(touching >= 0);
        }
        tp_body all[8];
        uint32_t count;
        OK(tp_world_list_bodies(world, all, COUNT_OF(all), &count));
        for (uint32_t i = 0; i < count; i++) OK(tp_body_destroy(world, all[i]));
        assert_int_equal(run(1).ends, touching);
    }
}

static uint64_t future(tp_shape level, uint64_t seed) {
    oracle_seed(seed);
    for (int turn = 0; turn < 4; turn++) {
        run((int)below(20));
        dig(level);
    }
    return world_hash();
}

TEST(a_snapshot_and_a_save_bring_back_the_same_future) {
    for (int round = 0; round < oracle_rounds(12); round++) {
        oracle_seed((uint64_t)round);
        tp_shape level = add_level(round % 3 ? TP_STATIC : TP_KINEMATIC);
        tp_snapshot *snapshot;
        OK(tp_snapshot_create(world, &snapshot));
        for (uint64_t turn = 0; turn < 8; turn++) {
            uint64_t seed = 100 * (uint64_t)round + turn, present = world_hash();
            size_t size;
            OK(tp_snapshot_take(snapshot, world));
            OK(tp_world_save(world, NULL, 0, &size));
            void *bytes = malloc(size);
            OK(tp_world_save(world, bytes, size, &size));
            uint64_t wanted = future(level, seed);
            OK(tp_snapshot_restore(snapshot, world));
            assert_int_equal(world_hash(), present);
            assert_int_equal(future(level, seed), wanted);
            OK(tp_world_load(world, bytes, size));
            assert_int_equal(world_hash(), present);
            assert_int_equal(future(level, seed), wanted);
            assert_cells(level);
            free(bytes);
        }
        tp_snapshot_destroy(snapshot);
    }
}
