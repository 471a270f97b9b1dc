// Ten times the work should take at most 15 times as long, whatever the call.
#include "workload.h"

#include "base/clock.h"

enum { MANY = 10000, FEW = MANY / 10 };
static const double GOAL = 15;

static double time_workload(const workload *of, uint32_t size) {
    fixture scene = fixture_open(size);
    if (of->build) of->build(&scene);
    double start = clock_seconds();
    of->work(&scene);
    double seconds = clock_seconds() - start;
    fixture_close(&scene);
    return seconds;
}

static void bench_list(const workload *list, const char *title, int shrink) {
    duel_print_heading(title, "10,000", "1,000");
    for (const workload *each = list; each->name; each++) {
        duel sizes = {.turns = 1};
        for (int round = 0; round < DUEL_ROUNDS; round++) {
            sizes.ours[round] = time_workload(each, (uint32_t)(MANY / shrink));
            sizes.theirs[round] = time_workload(each, (uint32_t)(FEW / shrink));
        }
        duel_print(&sizes, each->name, GOAL);
    }
}

void bench_growth(int shrink) {
    bench_list(edit_workloads, "Growth of edits", shrink);
    bench_list(read_workloads, "Growth of reads", shrink);
    bench_list(scenario_workloads, "Growth of scenarios", shrink);
    bench_list(command_workloads, "Growth of commands", shrink);
}

static void check_list(const workload *list) {
    for (const workload *each = list; each->name; each++) {
        if (each->huge == 0) continue;
        puts(each->name); // so that a hang names itself
        fflush(stdout);
        time_workload(each, each->huge);
    }
}

void check_growth(void) {
    check_list(edit_workloads);
    check_list(read_workloads);
    check_list(scenario_workloads);
}
