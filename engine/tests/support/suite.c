#include "suite.h"

enum { MOST_TESTS = 128 };

tp_world *world;
static struct CMUnitTest tests[MOST_TESTS];
static size_t test_count;

void renew_world(const tp_world_def *def) {
    tp_world_destroy(world);
    world = NULL;
    OK(tp_world_create(def, &world));
}

void check_status(tp_status status, tp_status expected, const char *call, const char *file, int line) {
    if (status == expected) return;
    print_error("%s gave %s, not %s: %s\n", call, tp_status_name(status), tp_status_name(expected), tp_last_error());
    _fail(file, line);
}

static int begin_test(void **unused __attribute__((unused))) {
    return tp_world_create(NULL, &world);
}

static int end_test(void **unused __attribute__((unused))) {
    tp_world_destroy(world);
    world = NULL;
    return 0;
}

void enlist_test(const char *name, CMUnitTestFunction run) {
    assert_true(test_count < MOST_TESTS);
    tests[test_count++] = (struct CMUnitTest){name, run, begin_test, end_test, NULL};
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    return _cmocka_run_group_tests(argv[0], tests, test_count, NULL, NULL) != 0;
}
