// Running out of memory, at every allocation of a scene that uses every feature.
#include "forgery.h"
#include "playground.h"
#include "scene.h"

#include <stdlib.h>

enum { STEPS = 25 };

static long asked, first_refused, last_refused;
static size_t held;

static void *allocate(void *context __attribute__((unused)), size_t bytes, size_t alignment) {
    asked++;
    if (asked >= first_refused && asked <= last_refused) return NULL;
    held += bytes;
    return aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
}

static void release(void *context __attribute__((unused)), void *memory, size_t bytes) {
    held -= bytes;
    free(memory);
}

static void refuse(long first, long last) {
    asked = 0;
    first_refused = first;
    last_refused = last;
}

static tp_world *make_yard(void) {
    tp_world_def def = tp_world_def_default();
    def.allocator = (tp_allocator){allocate, release, NULL};
    tp_world *yard;
    must(tp_world_create(&def, &yard));
    build_yard(yard);
    leave_work_waiting(yard);
    return yard;
}

// It can be queried, saved and stepped, its save is sound, and destroying it gives everything back.
static void check_and_destroy(tp_world *yard) {
    refuse(0, 0);
    saved save = save_of(yard);
    OK(tp_world_load(world, save.bytes, save.size));
    free(save.bytes);
    assert_int_equal(romp(yard, 2, 3), romp(world, 2, 3));
    tp_world_destroy(yard);
    assert_int_equal(held, 0);
}

TEST(a_call_that_runs_out_of_memory_changes_nothing) {
    uint64_t expected = 0, hash;
    for (long n = 0, total = 0; n <= total; n++) {
        refuse(n, n);
        tp_world *yard = make_yard();
        total = n == 0 ? asked : total;
        refuse(0, 0);
        OK(tp_world_hash(yard, n == 0 ? &expected : &hash));
        assert_true(total > 50 && (n == 0 || hash == expected));
        check_and_destroy(yard);
    }
}

static int steps_that_fail(tp_world *yard, bool meddles) {
    int failures = 0;
    for (int i = 0; i < STEPS; i++) {
        if (meddles) meddle(yard, (uint64_t)i);
        tp_status status = tp_world_step(yard, DT);
        assert_true(status == TP_OK || status == TP_ERROR_MEMORY);
        failures += status != TP_OK;
    }
    return failures;
}

static void starve_steps(long refusals) {
    int failures = 0;
    for (long n = 0, total = 0; n <= total; n++) {
        refuse(0, 0);
        tp_world *yard = make_yard();
        refuse(n, n == 0 ? 0 : n + refusals - 1);
        failures += steps_that_fail(yard, refusals == 1);
        total = n == 0 ? asked : total;
        check_and_destroy(yard);
    }
    assert_true(failures > 20);
}

TEST(a_step_that_is_refused_one_allocation_says_so_and_leaves_a_sound_world) {
    starve_steps(1);
}

TEST(so_do_steps_that_are_refused_every_allocation_from_then_on) {
    starve_steps(1000000);
}
