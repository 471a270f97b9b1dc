// Creating and destroying ten times the bodies should take about ten times as long, in any order.
#include "duel.h"

#include "base/clock.h"

enum { MANY = 200000, FEW = MANY / 10, ROW = 500 };
static const double GOAL = 13;

typedef enum order { OLDEST_FIRST, NEWEST_FIRST, SHUFFLED, ORDERS } order;

static void create_all(tp_world *world, tp_body_type type, tp_body *bodies, uint32_t count) {
    tp_geometry_def box = tp_box(1, 1);
    tp_shape_def shape = tp_shape_def_default();
    shape.inline_geometry = &box;
    tp_body_def def = tp_body_def_default();
    def.type = type;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / ROW;
        def.position = (tp_vec2){(float)(i % ROW), 2 * (float)row}; // each touches its neighbours in the row
        insist_ok(tp_body_create(world, &def, &bodies[i]));
        insist_ok(tp_shape_create(world, bodies[i], &shape, NULL));
    }
}

static void arrange(tp_body *bodies, uint32_t count, order wanted) {
    uint64_t random = 1;
    for (uint32_t i = 0; i < (wanted == SHUFFLED ? count : wanted == NEWEST_FIRST ? count / 2 : 0); i++) {
        uint32_t other = wanted == SHUFFLED ? (uint32_t)((double)next_random(&random) * (i + 1)) : count - 1 - i;
        tp_body held = bodies[i];
        bodies[i] = bodies[other];
        bodies[other] = held;
    }
}

// Each half ends in a step, so that work which the engine puts off is paid for.
static void time_cycle(tp_body_type type, uint32_t count, order wanted, double *creating, double *destroying) {
    tp_world *world;
    insist_ok(tp_world_create(NULL, &world));
    tp_body *bodies = memory_zeroed(count, sizeof *bodies);
    double start = clock_seconds();
    create_all(world, type, bodies, count);
    insist_ok(tp_world_step(world, 1.0f / 60));
    *creating = clock_seconds() - start;
    arrange(bodies, count, wanted);
    start = clock_seconds();
    for (uint32_t i = 0; i < count; i++) insist_ok(tp_body_destroy(world, bodies[i]));
    insist_ok(tp_world_step(world, 1.0f / 60));
    *destroying = clock_seconds() - start;
    tp_world_info info;
    insist_ok(tp_world_get_info(world, &info));
    insist(info.bodies == 0 && info.shapes == 0, "every body is gone");
    tp_world_destroy(world);
    free(bodies);
}

static void bench_type(tp_body_type type, const char *title, int shrink) {
    static const char *const names[ORDERS] = {"destroy, oldest first, and step", "destroy, newest first, and step",
                                              "destroy, shuffled, and step"};
    duel_print_heading(title, "200,000", "20,000");
    for (order wanted = 0; wanted < ORDERS; wanted++) {
        duel creating = {.turns = 1}, destroying = {.turns = 1};
        for (int round = 0; round < DUEL_ROUNDS; round++) {
            time_cycle(type, (uint32_t)(MANY / shrink), wanted, &creating.ours[round], &destroying.ours[round]);
            time_cycle(type, (uint32_t)(FEW / shrink), wanted, &creating.theirs[round], &destroying.theirs[round]);
        }
        if (wanted == 0) duel_print(&creating, "create, and step", GOAL);
        duel_print(&destroying, names[wanted], GOAL);
    }
}

void bench_churn(int shrink) {
    bench_type(TP_DYNAMIC, "Dynamic boxes in touching rows", shrink);
    bench_type(TP_STATIC, "Static boxes in touching rows", shrink);
}
