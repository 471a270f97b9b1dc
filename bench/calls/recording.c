// What recording adds to a step. Two runs of a scene take turns, step by step, and one of them is recorded.
#include "duel.h"

#include "base/clock.h"
#include "text/number.h"

#include <stdio.h>
#include <time.h>

static const double GOAL = 1.05, INTERRUPTION = 50e-6; // a ratio, and seconds
static const float KEPT_SECONDS = 5;

static bool write_to_file(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

static stage open_run(scenario *scene) {
    stage made = {scene};
    run_options options = run_options_default();
    options.skip_expectations = true;
    insist(run_open(scene, &options, &made.running) == EXIT_OK, "the scene runs");
    made.world = run_world(made.running);
    stage_step(&made);
    return made;
}

// A step of each, which counts unless the machine gave the processor to something else meanwhile.
static bool take_turn(stage *plain, stage *recorded, int turn, duel *stepping) {
    double start = clock_seconds();
    clock_t used = clock();
    double theirs = turn % 2 ? stage_step(plain) : 0, ours = stage_step(recorded);
    if (turn % 2 == 0) theirs = stage_step(plain);
    double spent = (double)(clock() - used) / CLOCKS_PER_SEC;
    if (clock_seconds() - start > spent + INTERRUPTION) return false;
    stepping->ours[turn / stepping->turns] += ours;
    stepping->theirs[turn / stepping->turns] += theirs;
    return true;
}

// With no file, it keeps the last seconds.
static void fight(scenario *scene, const char *name, FILE *file, int shrink) {
    stage plain = open_run(scene), recorded = open_run(scene);
    tp_world *world = backend_topple_world(recorded.world);
    double start = clock_seconds();
    insist_ok(file ? tp_world_record(world, &(tp_sink){write_to_file, file})
                   : tp_world_record_last(world, KEPT_SECONDS));
    double starting = clock_seconds() - start;
    long saved = file ? ftell(file) : 0;
    duel stepping = {.turns = (scene->steps - 1) / DUEL_ROUNDS / shrink};
    for (int round = 0; round < DUEL_ROUNDS; round++) {
        int counted = 0;
        for (int i = 0; i < stepping.turns; i++)
            counted += take_turn(&plain, &recorded, round * stepping.turns + i, &stepping);
        stepping.ours[round] *= stepping.turns / (double)counted;
        stepping.theirs[round] *= stepping.turns / (double)counted;
    }
    insist_ok(tp_world_stop_recording(world));
    insist(backend_hash(plain.world) == backend_hash(recorded.world), "recording changes nothing");
    char *title = string_printf("%s, %s", name, file ? "to a file" : "the last 5 s");
    duel_print(&stepping, title, GOAL);
    printf("    starting takes %.1f ms", 1e3 * starting);
    if (file)
        printf(" and %s, and a step %ld bytes", format_bytes((double)saved).chars,
               (ftell(file) - saved) / ((long)DUEL_ROUNDS * stepping.turns));
    putchar('\n');
    free(title);
    run_close(plain.running);
    run_close(recorded.running);
}

void bench_recording(int shrink) {
    static const char *const names[] = {"small", "bullets", "level", "sleepers"};
    duel_print_heading("A step of bench/game", "recorded", "not");
    for (size_t i = 0; i < (shrink > 1 ? 1 : COUNT_OF(names)); i++) {
        char *path = string_printf(GAME_SCENES "%s.yaml", names[i]);
        scenario *scene = NULL;
        FILE *file = tmpfile();
        insist(file && scenario_load(path, NULL, &scene) == EXIT_OK, "the scene loads");
        fight(scene, names[i], file, shrink);
        fight(scene, names[i], NULL, shrink);
        fclose(file);
        scenario_free(scene);
        free(path);
    }
}
