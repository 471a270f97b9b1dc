// Digging should cost the same in a grid of any size, and an outline in proportion to its points.
#include "workload.h"

#include "base/clock.h"
#include "geometry/trigonometry.h"

#include <math.h>

enum { DIGS = 200, SMALL_SIDE = 100, LARGE_SIDE = 1000, FEW_POINTS = 1000, MANY_POINTS = 10000 };

typedef enum dig_part { DIG, STEP, SNAPSHOT, HASH, DIG_PARTS } dig_part;

static tp_shape add_static(fixture *scene, const tp_geometry_def *geometry) {
    tp_shape_def def = tp_shape_def_default();
    def.inline_geometry = geometry;
    tp_shape shape;
    insist_ok(tp_shape_create(scene->world, fixture_add_body(scene, TP_STATIC, (tp_vec2){0, 0}), &def, &shape));
    return shape;
}

static tp_shape add_grid(fixture *scene, uint32_t side, float solid_share) {
    uint64_t luck = 1;
    uint8_t *cells = memory_zeroed(side, side);
    for (uint32_t i = 0; i < side * side; i++) cells[i] = next_random(&luck) < solid_share;
    tp_geometry_def grid = tp_tiles(cells, side, side, 1);
    tp_shape shape = add_static(scene, &grid);
    free(cells);
    return shape;
}

static void lap(double *since, double *total) {
    double now = clock_seconds();
    *total += now - *since;
    *since = now;
}

// A tunnel that wanders down from the middle of the top, as a player's would. The first dig is timed too.
static void time_digs(uint32_t side, float solid_share, double seconds[DIG_PARTS]) {
    fixture scene = fixture_open(1);
    tp_shape level = add_grid(&scene, side, solid_share);
    tp_snapshot *snapshot;
    uint64_t luck = 2, hash;
    insist_ok(tp_world_prepare(scene.world));
    fixture_step(&scene);
    insist_ok(tp_snapshot_create(scene.world, &snapshot));
    insist_ok(tp_snapshot_take(snapshot, scene.world));
    insist_ok(tp_world_hash(scene.world, &hash));
    tp_cell_edit edit = {side / 2, 0, TP_CELL_EMPTY};
    double since = clock_seconds();
    for (int i = 0; i < DIGS; i++) {
        insist_ok(tp_shape_set_cells(scene.world, level, &edit, 1, TP_EDIT_DEFAULT));
        lap(&since, &seconds[DIG]);
        fixture_step(&scene);
        lap(&since, &seconds[STEP]);
        insist_ok(tp_snapshot_take(snapshot, scene.world));
        lap(&since, &seconds[SNAPSHOT]);
        insist_ok(tp_world_hash(scene.world, &hash));
        lap(&since, &seconds[HASH]);
        bool down = next_random(&luck) < 0.4f;
        edit = (tp_cell_edit){(edit.column + !down) % side, (edit.row + down) % side, TP_CELL_EMPTY};
    }
    tp_snapshot_destroy(snapshot);
    fixture_close(&scene);
}

static void bench_digging(const char *title, float solid_share, int shrink) {
    static const char *const names[] = {"dig one cell", "the step after it", "the snapshot after it",
                                        "the hash after it"};
    duel duels[DIG_PARTS];
    for (int round = 0; round < DUEL_ROUNDS; round++) {
        double large[DIG_PARTS] = {0}, small[DIG_PARTS] = {0};
        time_digs((uint32_t)(LARGE_SIDE / shrink), solid_share, large);
        time_digs((uint32_t)(SMALL_SIDE / shrink), solid_share, small);
        for (int part = 0; part < DIG_PARTS; part++) {
            duels[part].ours[round] = large[part];
            duels[part].theirs[round] = small[part];
            duels[part].turns = DIGS;
        }
    }
    duel_print_heading(title, "1,000,000", "10,000");
    for (int part = 0; part < DIG_PARTS; part++) duel_print(&duels[part], names[part], part <= STEP ? 1.5 : 0);
}

// Point `i` of `count`.
typedef tp_vec2 tracer(uint32_t i, uint32_t count, uint64_t *luck);

static tp_vec2 polar(double turns, double radius) {
    return (tp_vec2){(float)(radius * cos(2 * PI * turns)), (float)(radius * sin(2 * PI * turns))};
}

static tp_vec2 trace_terrain(uint32_t i, uint32_t count, uint64_t *luck) {
    if (i >= count - 2) return (tp_vec2){i == count - 2 ? (float)(count - 3) : 0, -30};
    return (tp_vec2){(float)i, 10 * sinf((float)i / 20) + next_random(luck)};
}

static tp_vec2 trace_gear(uint32_t i, uint32_t count, uint64_t *luck) {
    (void)luck;
    return polar((double)i / count, count / 10.0 + (i & 2));
}

static tp_vec2 trace_star(uint32_t i, uint32_t count, uint64_t *luck) {
    return polar((double)i / count, 10 + 90 * next_random(luck));
}

static tp_vec2 trace_spiral(uint32_t i, uint32_t count, uint64_t *luck) {
    (void)luck;
    double turns = (i < count / 2 ? i : count - 1 - i) / 50.0;
    return polar(turns, 2 + turns + (i < count / 2 ? 0 : 0.5));
}

static double time_outline(tracer *trace, uint32_t count) {
    uint64_t luck = 3;
    tp_vec2 *points = memory_zeroed(count, sizeof *points);
    for (uint32_t i = 0; i < count; i++) points[i] = trace(i, count, &luck);
    tp_geometry_def outline = tp_outline(points, count);
    fixture scene = fixture_open(1);
    double start = clock_seconds();
    add_static(&scene, &outline);
    double seconds = clock_seconds() - start;
    fixture_close(&scene);
    free(points);
    return seconds;
}

static void bench_outline(const char *name, tracer *trace, int shrink) {
    duel sizes = {.turns = 1};
    for (int round = 0; round < DUEL_ROUNDS; round++) {
        sizes.ours[round] = time_outline(trace, (uint32_t)(MANY_POINTS / shrink));
        sizes.theirs[round] = time_outline(trace, (uint32_t)(FEW_POINTS / shrink));
    }
    duel_print(&sizes, name, 15);
}

void bench_geometry(int shrink) {
    bench_digging("Digging in solid rock, by cells", 1, shrink);
    bench_digging("Digging in rubble, by cells", 0.7f, shrink);
    duel_print_heading("Making an outline, by points", "10,000", "1,000");
    bench_outline("terrain", trace_terrain, shrink);
    bench_outline("a gear", trace_gear, shrink);
    bench_outline("a star with random spikes", trace_star, shrink);
    bench_outline("a spiral", trace_spiral, shrink);
}
