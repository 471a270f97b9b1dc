#include "backend/box2d/adapter.h"

enum { TOP = -1, SOLVE = 2, CONSTRAINTS = 5 }; // places in the table

static const struct phase {
    const char *name;
    int32_t parent;
    size_t offset;
} phases[] = {
    {"pairs", TOP, offsetof(b2Profile, pairs)},
    {"collide", TOP, offsetof(b2Profile, collide)},
    [SOLVE] = {"solve", TOP, offsetof(b2Profile, solve)},
    {"sensors", TOP, offsetof(b2Profile, sensors)},
    {"setup", SOLVE, offsetof(b2Profile, solverSetup)},
    [CONSTRAINTS] = {"constraints", SOLVE, offsetof(b2Profile, constraints)},
    {"prepare", CONSTRAINTS, offsetof(b2Profile, prepareConstraints)},
    {"integrate_velocities", CONSTRAINTS, offsetof(b2Profile, integrateVelocities)},
    {"warm_start", CONSTRAINTS, offsetof(b2Profile, warmStart)},
    {"solve_impulses", CONSTRAINTS, offsetof(b2Profile, solveImpulses)},
    {"integrate_positions", CONSTRAINTS, offsetof(b2Profile, integratePositions)},
    {"relax_impulses", CONSTRAINTS, offsetof(b2Profile, relaxImpulses)},
    {"restitution", CONSTRAINTS, offsetof(b2Profile, applyRestitution)},
    {"store_impulses", CONSTRAINTS, offsetof(b2Profile, storeImpulses)},
    {"transforms", SOLVE, offsetof(b2Profile, transforms)},
    {"refit", SOLVE, offsetof(b2Profile, refit)},
    {"bullets", SOLVE, offsetof(b2Profile, bullets)},
    {"sleep", SOLVE, offsetof(b2Profile, sleepIslands)},
};
_Static_assert(COUNT_OF(phases) <= BOX2D_MOST_PHASES, "a world has room for every phase");

tp_profile box2d_profile(peer_world *world) {
    box2d_world *self = BOX2D(world);
    b2Profile own = b2World_GetProfile(self->id);
    for (size_t i = 0; i < COUNT_OF(phases); i++) {
        float milliseconds = *(const float *)((const char *)&own + phases[i].offset);
        self->phases[i] = (tp_phase_time){
            .name = phases[i].name, .nanoseconds = (uint64_t)(milliseconds * 1e6f), .parent = phases[i].parent};
    }
    return (tp_profile){.phases = self->phases, .phase_count = COUNT_OF(phases)};
}

size_t box2d_counters(peer_world *world, work_counter out[MAX_WORK_COUNTERS]) {
    b2Counters own = b2World_GetCounters(BOX2D(world)->id);
    const work_counter counters[] = {
        {"moving_bodies", (uint64_t)b2World_GetAwakeBodyCount(BOX2D(world)->id)},
        {"pairs", (uint64_t)own.awakeContactCount},
        {"manifolds", (uint64_t)b2MaxInt(0, own.awakeContactCount - own.recycledContactCount)},
        {"joints", (uint64_t)own.jointCount},
        {"islands", (uint64_t)own.islandCount},
    };
    memcpy(out, counters, sizeof counters);
    return COUNT_OF(counters);
}
