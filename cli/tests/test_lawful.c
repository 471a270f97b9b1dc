// A sample of `topple fuzz`, for the laws and kinds that the engine keeps.
#include "support/program.h"

static const struct {
    const char *laws, *kinds;
    int count;
} kept[] = {
    {"symmetry", "heaps,mechanisms,vehicles,ragdolls,characters", 100},
    {"energy", "stacks,heaps,mechanisms,vehicles,platforms,characters", 120},
    {"isolation", "stacks,heaps,mechanisms,vehicles,ropes,ragdolls", 120},
    {"rest", "fast,platforms,characters", 60},
    {"joints", "mechanisms,vehicles,ropes,fast", 120},
    {"continuity", "stacks,mechanisms,ropes,ragdolls,fast,levels", 90},
    {"solid,convergence", "characters", 40},
};

static void the_engine_keeps_its_laws(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        shell_expecting(0, "topple fuzz --law %s --kind %s --count %d", kept[i].laws, kept[i].kinds, kept[i].count);
}

int main(void) {
    const struct CMUnitTest tests[] = {test_in_folder(the_engine_keeps_its_laws)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
