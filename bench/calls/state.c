// Rollback against a step, and bulk reads against memcpy.
#include "duel.h"

#include "base/clock.h"

#include <string.h>

enum { TURNS = 20, POSES = 100000, POSE_FLOATS = 4, VELOCITY_FLOATS = 3 };
static const double BULK_GOAL = 3;

static const char level[] =
    "params: {size: 1}\n"
    "bodies:\n"
    "  - {type: static, for: {x: size, y: 100}, position: [x + 0.5, -y - 0.5], box: [1, 1]}\n"
    "  - {for: {k: size}, position: [0.9*k + 0.5, 0.4], velocity: [2, 0], spin: -5, circle: 0.4, can_sleep: false}\n";

// A turn is a frame of rollback: take, step ahead, go back, and step again.
void bench_snapshots(int shrink) {
    stage game = stage_open(level, 1000 / shrink, "topple");
    tp_world *world = backend_topple_world(game.world);
    tp_snapshot *snapshot;
    insist_ok(tp_snapshot_create(world, &snapshot));
    stage_step(&game);
    insist_ok(tp_snapshot_take(snapshot, world));
    duel taking = {.turns = TURNS}, restoring = {.turns = TURNS};
    for (int turn = 0; turn < DUEL_ROUNDS * TURNS; turn++) {
        int round = turn / TURNS;
        double start = clock_seconds();
        insist_ok(tp_snapshot_take(snapshot, world));
        taking.ours[round] += clock_seconds() - start;
        taking.theirs[round] += stage_step(&game);
        uint64_t ahead = turn % TURNS ? 0 : backend_hash(game.world);
        start = clock_seconds();
        insist_ok(tp_snapshot_restore(snapshot, world));
        restoring.ours[round] += clock_seconds() - start;
        restoring.theirs[round] += stage_step(&game);
        insist(!ahead || backend_hash(game.world) == ahead, "a replayed step gives the same bits");
    }
    duel_print_heading("1,000 awake bodies on 100,000 static tiles", "the call", "a step");
    duel_print(&taking, "take a snapshot", 1);
    duel_print(&restoring, "restore it", 1);
    tp_snapshot_destroy(snapshot);
    stage_close(&game);
}

static const char cloud[] = "params: {size: 1}\n"
                            "bodies: [{for: {x: size/100, y: 100}, position: [2*x, 2*y], spin: 1, circle: 0.4}]\n";

static tp_status read_blended(const tp_world *world, float *rows, size_t length) {
    return tp_bulk_read_blended_poses(world, 0.5f, rows, length);
}

static const struct reader {
    const char *name;
    tp_status (*read)(const tp_world *world, float *rows, size_t length);
    size_t floats;
    bool has_goal;
} readers[] = {{"read poses", tp_bulk_read_poses, POSE_FLOATS, true},
               {"read blended poses", read_blended, POSE_FLOATS, false},
               {"read velocities", tp_bulk_read_velocities, VELOCITY_FLOATS, false}};

static void fight_memcpy(const tp_world *world, const struct reader *reader, size_t count) {
    size_t length = count * reader->floats;
    float *rows = memory_zeroed(length, sizeof *rows), *copy = memory_zeroed(length, sizeof *copy);
    void *(*volatile copy_bytes)(void *, const void *, size_t) = memcpy; // so that the compiler keeps every copy
    duel reading = {.turns = TURNS};
    for (int turn = -1; turn < DUEL_ROUNDS * TURNS; turn++) { // the first only touches the buffers
        double start = clock_seconds();
        insist_ok(reader->read(world, rows, length));
        double middle = clock_seconds();
        copy_bytes(copy, rows, length * sizeof *rows);
        if (turn < 0) continue;
        reading.theirs[turn / TURNS] += clock_seconds() - middle;
        reading.ours[turn / TURNS] += middle - start;
    }
    insist(copy[length - 1] > 0, "the last body has turned");
    duel_print(&reading, reader->name, reader->has_goal ? BULK_GOAL : 0);
    free(rows);
    free(copy);
}

void bench_bulk(int shrink) {
    uint32_t count = (uint32_t)(POSES / shrink);
    stage game = stage_open(cloud, (int)count, "topple");
    tp_world *world = backend_topple_world(game.world);
    tp_body *bodies = memory_zeroed(count, sizeof *bodies);
    insist_ok(tp_world_list_bodies(world, bodies, count, &count));
    insist_ok(tp_bulk_set_order(world, bodies, count));
    stage_step(&game);
    duel_print_heading("100,000 moving bodies", "the call", "memcpy");
    for (size_t i = 0; i < COUNT_OF(readers); i++) fight_memcpy(world, &readers[i], count);
    free(bodies);
    stage_close(&game);
}
