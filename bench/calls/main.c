#include "duel.h"

#include <stdio.h>
#include <string.h>

enum { SMALL_SHRINK = 20 };

static const struct benchmark {
    const char *name;
    void (*run)(int shrink);
} benchmarks[] = {{"churn", bench_churn},   {"queries", bench_queries},    {"snapshots", bench_snapshots},
                  {"bulk", bench_bulk},     {"geometry", bench_geometry},  {"characters", bench_characters},
                  {"growth", bench_growth}, {"recording", bench_recording}};

static exit_status print_usage(FILE *stream, exit_status status) {
    fputs("usage: topple-bench-calls [--small] [churn] [queries] [snapshots] [bulk] [geometry] [characters] [growth] "
          "[recording]\n"
          "       topple-bench-calls --huge\n\n"
          "Times the library calls that a scenario cannot; all of them, if none is named.\n"
          "--small runs on tiny scenes, to check that the benchmarks work. Its times mean nothing.\n"
          "--huge times nothing. It runs some calls at sizes at which quadratic work would not end.\n",
          stream);
    return status;
}

int main(int argc, char **argv) {
    bool chosen[COUNT_OF(benchmarks)] = {false}, any = false, small = false;
    if (argc == 2 && strcmp(argv[1], "--huge") == 0) {
        check_growth();
        return EXIT_OK;
    }
    for (int i = 1; i < argc; i++) {
        size_t which = 0;
        while (which < COUNT_OF(benchmarks) && strcmp(argv[i], benchmarks[which].name) != 0) which++;
        if (which < COUNT_OF(benchmarks))
            any = chosen[which] = true;
        else if (strcmp(argv[i], "--small") == 0)
            small = true;
        else
            return (int)(strcmp(argv[i], "--help") == 0 ? print_usage(stdout, EXIT_OK)
                                                        : print_usage(stderr, EXIT_INVALID));
    }
    for (size_t i = 0; i < COUNT_OF(benchmarks); i++)
        if (chosen[i] || !any) benchmarks[i].run(small ? SMALL_SHRINK : 1);
    return EXIT_OK;
}
