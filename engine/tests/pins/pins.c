// Prints the digests that hashes.txt pins. It needs only libc, so it runs wherever the engine does.
#include "forgery.h"
#include "game.h"
#include "playground.h"
#include "tape.h"

#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: pins [--once | --all] [SAVE...]  print digests of the built-in scenes, or the saves, stepped and edited\n"
    "       pins --keep NAME                 write NAME.save, and what it holds as NAME.txt\n"
    "Unless --once, each run is repeated with each instruction set, taking turns at 1, 2 and 5 threads and at rolling\n"
    "back and reloading; --all tries every thread count with each. A repeat that differs is an error.\n";

enum { CHECKPOINTS = 4, SAVE_STEPS = 20, STEPS_UNDONE = 2 };
static const float DT = 1.0f / 60;

typedef struct scene {
    const char *name;
    void (*build)(tp_world *world); // null where `name` is the path of a save
    int steps;
} scene;

static const scene scenes[] = {
    {"yard", build_yard, 400}, {"pile", build_pile, 12}, {"rigs", build_rigs, 40}, {"rain", build_rain, 40}};

typedef struct manner {
    tp_simd simd;
    uint32_t workers;
    bool interrupted;
} manner;

typedef struct digests {
    uint64_t at[CHECKPOINTS];
} digests;

static void insist(bool condition, const char *path) {
    if (condition) return;
    perror(path);
    exit(2);
}

static tp_world *open_world(manner how) {
    tp_world_def def = tp_world_def_default();
    def.simd = how.simd;
    def.workers = how.workers;
    def.id = 1;
    tp_world *world;
    must(tp_world_create(&def, &world));
    return world;
}

static void load(tp_world *world, saved save) {
    must(tp_world_load(world, save.bytes, save.size));
    free(save.bytes);
}

// Runs ahead with other edits and rolls back, then moves to a new world.
static tp_world *interrupt(tp_world *world, manner how) {
    tp_snapshot *snapshot;
    must(tp_snapshot_create(world, &snapshot));
    must(tp_snapshot_take(snapshot, world));
    for (uint64_t i = 0; i < STEPS_UNDONE; i++) {
        meddle(world, ~i);
        must(tp_world_step(world, DT));
    }
    must(tp_snapshot_restore(snapshot, world));
    tp_snapshot_destroy(snapshot);
    saved save = save_of(world);
    tp_world_destroy(world);
    world = open_world(how);
    load(world, save);
    return world;
}

static digests play(scene what, manner how) {
    tp_world *world = open_world(how);
    what.build ? what.build(world) : load(world, read_whole(what.name));
    digests found = {{0}};
    uint64_t digest = 0, hash;
    for (int step = 0; step < what.steps; step++) {
        digest = stir(digest, meddle(world, (uint64_t)step));
        if (how.interrupted && step % (what.steps / CHECKPOINTS) == 1) world = interrupt(world, how);
        must(tp_world_step(world, DT));
        must(tp_world_hash(world, &hash));
        digest = stir(stir(digest, hash), probe(world, (uint64_t)step));
        found.at[step * CHECKPOINTS / what.steps] = digest;
    }
    tp_world_destroy(world);
    return found;
}

static bool repeats(scene what, manner how, digests first) {
    digests again = play(what, how);
    for (int i = 0; i < CHECKPOINTS; i++) {
        if (again.at[i] == first.at[i]) continue;
        fprintf(stderr, "%s differs by step %d with %s on %u threads%s\n", what.name,
                (i + 1) * what.steps / CHECKPOINTS, tp_simd_name(how.simd), how.workers,
                how.interrupted ? ", after a rollback and a reload" : "");
        return false;
    }
    return true;
}

typedef enum effort { ONCE, EACH, ALL } effort;

static bool pin(scene what, effort asked) {
    static const uint32_t workers[] = {1, 2, 5};
    digests first = play(what, (manner){TP_SIMD_AUTO, 1, false});
    for (int i = 0; i < CHECKPOINTS; i++)
        printf("%s %d %016llx\n", what.name, (i + 1) * what.steps / CHECKPOINTS, (unsigned long long)first.at[i]);
    bool same = true;
    uint32_t turn = 0;
    for (tp_simd simd = TP_SIMD_SCALAR; asked != ONCE && simd < TP_SIMD_COUNT; simd++) {
        if (!tp_simd_is_available(simd)) continue;
        for (uint32_t i = 0; i < 3; i++)
            if (asked == ALL || i == turn % 3) same &= repeats(what, (manner){simd, workers[i], turn % 2 == 0}, first);
        turn++;
    }
    return same;
}

static bool holds_a_little_of_everything(const tp_world *world) {
    tp_events events;
    tp_batch_results batch;
    must(tp_world_get_events(world, &events));
    must(tp_batch_get_results(world, &batch));
    return events.contact_begin_count && events.contact_stay_count && events.contact_end_count && batch.move_count;
}

// The yard in mid-collision, with sleepers, a body just destroyed and commands waiting.
static void keep(const char *name) {
    tp_world *world = open_world((manner){TP_SIMD_AUTO, 1, false});
    build_yard(world);
    for (uint64_t step = 0; step < 60 || !holds_a_little_of_everything(world); step++) {
        meddle(world, step);
        must(tp_world_step(world, DT));
    }
    leave_work_waiting(world);
    char path[FILENAME_MAX];
    saved save = save_of(world);
    snprintf(path, sizeof path, "%s.save", name);
    FILE *file = fopen(path, "wb");
    insist(file && fwrite(save.bytes, 1, save.size, file) == save.size && fclose(file) == 0, path);
    snprintf(path, sizeof path, "%s.txt", name);
    insist((file = fopen(path, "w")), path);
    write_account(world, file);
    insist(fclose(file) == 0, path);
    free(save.bytes);
    tp_world_destroy(world);
}

// A recording has the same bytes on every machine, and replays there to the same world.
static bool pin_recording(void) {
    enum { STEPS = 40 };
    saved tape = {0};
    tp_sink sink = sink_into(&tape);
    tp_world *world = open_world((manner){TP_SIMD_AUTO, 1, false});
    uint64_t played, replayed;
    must(tp_world_record(world, &sink));
    build_yard(world);
    romp(world, 1, STEPS);
    must(tp_world_hash(world, &played));
    must(tp_world_stop_recording(world));
    printf("recording %d %016llx\n", STEPS, (unsigned long long)stir(tape.size, crc_of(tape.bytes, tape.size)));
    tp_recording *recording;
    tp_replay *replay;
    tp_replay_result result = {.stepped = true};
    must(tp_recording_open(tape.bytes, tape.size, NULL, &recording));
    must(tp_replay_create(recording, &replay));
    while (result.stepped && !result.differs) must(tp_replay_step(replay, world, &result));
    must(tp_world_hash(world, &replayed));
    tp_replay_destroy(replay);
    tp_recording_destroy(recording);
    tp_world_destroy(world);
    free(tape.bytes);
    if (replayed != played || result.differs) fputs("the recording replays differently\n", stderr);
    return replayed == played && !result.differs;
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "--keep") == 0) return keep(argv[2]), 0;
    effort asked = argc < 2 ? EACH : strcmp(argv[1], "--all") == 0 ? ALL : strcmp(argv[1], "--once") == 0 ? ONCE : EACH;
    int first = asked == EACH ? 1 : 2;
    bool same = true;
    if (first < argc && argv[first][0] == '-') return fputs(usage, stderr), 2;
    for (int i = first; i < argc; i++) same &= pin((scene){argv[i], NULL, SAVE_STEPS}, asked);
    for (size_t i = 0; first == argc && i < sizeof scenes / sizeof *scenes; i++) same &= pin(scenes[i], asked);
    if (first == argc) play_game();
    if (first == argc) same &= pin_recording();
    return !same;
}
