// Workers, task hooks, worlds on different threads, and queries at the same time.
#include "playground.h"
#include "scene.h"

#include <pthread.h>

enum { THREADS = 3, STEPS = 6 };

typedef struct errand {
    pthread_t thread;
    void (*work)(void *argument, uint32_t worker);
    void *argument;
    uint32_t worker;
} errand;

static void *run_errand(void *context) {
    errand *it = context;
    it->work(it->argument, it->worker);
    return NULL;
}

static void on_threads(void *calls, void (*work)(void *, uint32_t), void *argument, uint32_t workers) {
    errand errands[THREADS];
    ++*(int *)calls;
    for (uint32_t i = 0; i < workers; i++) {
        errands[i] = (errand){.work = work, .argument = argument, .worker = i};
        pthread_create(&errands[i].thread, NULL, run_errand, &errands[i]);
    }
    for (uint32_t i = 0; i < workers; i++) pthread_join(errands[i].thread, NULL);
}

static void last_first(void *calls, void (*work)(void *, uint32_t), void *argument, uint32_t workers) {
    ++*(int *)calls;
    while (workers > 0) work(argument, --workers);
}

static uint64_t pile_digest(uint32_t workers, tp_task_hooks tasks) {
    tp_world_def def = tp_world_def_default();
    def.workers = workers;
    def.tasks = tasks;
    def.id = 1;
    renew_world(&def);
    assert_int_equal(info().workers, workers);
    build_pile(world);
    return romp(world, 1, STEPS);
}

TEST(built_in_threads_and_task_hooks_give_the_bits_of_one_thread) {
    int calls = 0;
    uint64_t alone = pile_digest(1, (tp_task_hooks){0});
    assert_int_equal(pile_digest(THREADS, (tp_task_hooks){0}), alone);
    assert_int_equal(pile_digest(THREADS, (tp_task_hooks){on_threads, &calls}), alone);
    assert_int_equal(pile_digest(THREADS, (tp_task_hooks){last_first, &calls}), alone);
    assert_int_equal(calls, 2 * STEPS);
}

static void romp_in_own_world(void *digests, uint32_t worker) {
    tp_world_def def = tp_world_def_default();
    def.id = 1;
    tp_world *own;
    must(tp_world_create(&def, &own));
    build_yard(own);
    ((uint64_t *)digests)[worker] = romp(own, 1, 30);
    tp_world_destroy(own);
}

static void probe_shared_world(void *digests, uint32_t worker) {
    uint64_t *digest = (uint64_t *)digests + worker;
    for (uint64_t i = 0; i < 20; i++) *digest = stir(*digest, probe(world, i));
}

static void assert_all_agree(void (*work)(void *, uint32_t)) {
    uint64_t digests[THREADS + 1] = {0};
    on_threads(&(int){0}, work, digests, THREADS);
    work(digests, THREADS);
    for (int i = 0; i < THREADS; i++) assert_int_equal(digests[i], digests[THREADS]);
}

TEST(worlds_share_no_state) {
    assert_all_agree(romp_in_own_world);
}

TEST(queries_may_run_at_the_same_time_straight_after_a_step) {
    build_yard(world);
    for (int i = 0; i < 10; i++) {
        meddle(world, (uint64_t)i);
        run(1);
        assert_all_agree(probe_shared_world);
    }
}

static void read_every_body(void *digests, uint32_t worker) {
    enum { ROOM = 128 };
    uint64_t *digest = (uint64_t *)digests + worker;
    tp_body bodies[ROOM];
    uint32_t count, touching;
    size_t size;
    must(tp_world_list_bodies(world, bodies, ROOM, &count));
    for (uint32_t i = 0; i < count && i < ROOM; i++) {
        tp_contact contact = {0};
        tp_body_state now;
        must(tp_body_list_contacts(world, bodies[i], &contact, 1, &touching));
        must(tp_body_get_state(world, bodies[i], &now));
        *digest = stir(stir(*digest, touching), (uint64_t)(1e4f * fabsf(contact.point.x + now.center.x)));
        if (i == 10 * worker) must(tp_world_save(world, NULL, 0, &size));
    }
}

TEST(reads_may_run_at_the_same_time_straight_after_edits_of_mass) {
    tp_body bodies[64];
    uint32_t count;
    build_yard(world);
    for (int i = 0; i < 10; i++) {
        run(5);
        OK(tp_world_list_bodies(world, bodies, COUNT_OF(bodies), &count));
        for (uint32_t j = 0; j < count && j < COUNT_OF(bodies); j++) weigh(bodies[j], (float)(1 + i));
        assert_all_agree(read_every_body);
    }
}
