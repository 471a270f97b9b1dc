// A sample of `topple fuzz`.
#include "support/program.h"

// A wider search finds faults. docs/accuracy.md gives their rate and their kinds.
static void the_engine_keeps_its_laws_in_every_kind_of_scene(void **state) {
    (void)state;
    shell_expecting(0, "topple fuzz --seed 100 --count 250");
    shell_expecting(0, "topple fuzz --law joints,isolation --count 500");
}

int main(void) {
    const struct CMUnitTest tests[] = {test_in_folder(the_engine_keeps_its_laws_in_every_kind_of_scene)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
