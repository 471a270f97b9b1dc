// Importing a level as a user does, and asking what the scenario then holds.
#ifndef TOPPLE_TESTS_SUPPORT_IMPORTED_H
#define TOPPLE_TESTS_SUPPORT_IMPORTED_H

#include "support/program.h"

#define LEVELS "\"$SOURCE\"/cli/tests/levels/"

// Writes _level.yaml, and returns what was printed.
static inline const char *imported(const char *arguments) {
    return shell_expecting(0, "topple import %s -o _level.yaml", arguments).out;
}

// Runs a scenario that includes it.
static inline void assert_level_passes(const char *rest) {
    char *text = string_printf("include: _level.yaml\n%s", rest);
    write_file("check.yaml", text);
    free(text);
    shell_expecting(0, "topple run check.yaml");
}

// What is at a point is exactly this solid body, or nothing for "".
static inline void assert_solid_at(double x, double y, const char *body) {
    char *text = string_printf("steps: 1\nexpect:\n  - {at: 0, overlap: {circle: 0.001, position: [%g, %g]}, %s%s}\n",
                               x, y, *body ? "hits: " : "count: 0", body);
    assert_level_passes(text);
    free(text);
}

static inline void assert_import_refused(const char *arguments, const char *cause) {
    assert_contains(shell_expecting(2, "topple import %s -o refused.yaml", arguments).err, cause);
    shell_expecting(0, "! ls -A | grep refused");
}

#endif
