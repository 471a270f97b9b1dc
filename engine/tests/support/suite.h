// A test program is a file of TEST blocks. Each runs in a fresh default `world`; an argument picks some by a pattern.
#ifndef TOPPLE_TESTS_SUITE_H
#define TOPPLE_TESTS_SUITE_H

#include "assertions.h"

#include <topple/topple.h>

extern tp_world *world;

// Destroys `world` and makes another. A null def means the defaults.
void renew_world(const tp_world_def *def);
void enlist_test(const char *name, CMUnitTestFunction run);
void check_status(tp_status status, tp_status expected, const char *call, const char *file, int line);

#define TEST(name)                                                                                                     \
    static void name(void **unused);                                                                                   \
    __attribute__((constructor)) static void enlist_##name(void) {                                                     \
        enlist_test(#name, name);                                                                                      \
    }                                                                                                                  \
    static void name(void **unused __attribute__((unused)))

#define assert_status(call, expected) check_status(call, expected, #call, __FILE__, __LINE__)
#define OK(call) assert_status(call, TP_OK)

#endif
