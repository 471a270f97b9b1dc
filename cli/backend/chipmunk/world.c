#include "backend/chipmunk/adapter.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

// A build with its checks on, such as Debian's, says so on standard output as it makes its first space.
static void make_space_quietly(chipmunk_world *self) {
    flockfile(stdout);
    fflush(stdout);
    int kept = dup(STDOUT_FILENO), sink = open("/dev/null", O_WRONLY);
    if (kept >= 0 && sink >= 0) dup2(sink, STDOUT_FILENO);
    self->space = self->hasty ? cpHastySpaceNew() : cpSpaceNew();
    fflush(stdout);
    if (kept >= 0) dup2(kept, STDOUT_FILENO);
    close(kept);
    close(sink);
    funlockfile(stdout);
}

static tp_status open_world(peer_world *world, uint32_t threads) {
    chipmunk_world *self = CHIPMUNK(world);
    self->hasty = threads > 1;
    make_space_quietly(self);
    if (self->hasty) cpHastySpaceSetThreads(self->space, threads);
    chipmunk_install_callbacks(self);
    return TP_OK;
}

// Not by cpSpaceEachBody, which misses sleepers when waking shortens the list that it walks.
static void wake_all(peer_world *world) {
    if (CHIPMUNK(world)->space->sleepingComponents->num == 0) return;
    const body_list *live = peer_live_bodies(world);
    for (size_t i = 0; i < live->count; i++) {
        cpBody *body = world->ledger.bodies.items[live->items[i]].handle.pointer;
        if (cpBodyIsSleeping(body)) cpBodyActivate(body);
    }
}

static void close_world(peer_world *world) {
    chipmunk_world *self = CHIPMUNK(world);
    wake_all(world); // or the contacts of sleepers would leak
    (self->hasty ? cpHastySpaceFree : cpSpaceFree)(self->space);
    chipmunk_free_joints(world);
    for (size_t i = 0; i < world->ledger.pieces.count; i++) cpShapeFree(world->ledger.pieces.items[i].handle.pointer);
    for (size_t i = 0; i < world->ledger.bodies.count; i++) cpBodyFree(world->ledger.bodies.items[i].handle.pointer);
    ARRAY_FREE(&self->forces);
    ARRAY_FREE(&self->overrides);
}

// Chipmunk's own slop of 0.1 is meant for pixels, so it always takes the scenario's.
static void configure(peer_world *world, const tp_settings *old) {
    (void)old;
    cpSpace *space = CHIPMUNK(world)->space;
    const tp_settings *given = &world->ledger.settings;
    if (!cpveql(cpSpaceGetGravity(space), to_chipmunk(given->gravity)) || !given->sleep) {
        wake_all(world);
        cpSpaceSetGravity(space, to_chipmunk(given->gravity));
    }
    cpSpaceSetCollisionSlop(space, given->slop);
    cpSpaceSetIdleSpeedThreshold(space, given->sleep_speed);
    cpSpaceSetSleepTimeThreshold(space, given->sleep ? given->sleep_time : INFINITY);
    if (needs_of_settings(given) & CAN(CAP_ITERATIONS)) cpSpaceSetIterations(space, given->iterations);
}

static void renew_forces(chipmunk_world *self) {
    for (size_t i = 0; i < self->forces.count; i++) {
        const held_force *held = &self->forces.items[i];
        cpBody *body = self->peer.ledger.bodies.items[held->body].handle.pointer;
        if (!body) continue;
        cpBodySetForce(body, cpvadd(cpBodyGetForce(body), held->force));
        cpBodySetTorque(body, cpBodyGetTorque(body) + held->torque);
    }
}

static void step(peer_world *world, float dt) {
    chipmunk_world *self = CHIPMUNK(world);
    int32_t substeps = world->ledger.settings.substeps;
    for (int32_t i = 0; i < substeps && dt > 0; i++) {
        renew_forces(self);
        (self->hasty ? cpHastySpaceStep : cpSpaceStep)(self->space, (cpFloat)dt / substeps);
    }
    self->forces.count = 0;
}

static const char *version(void) {
    return cpVersionString;
}

static const peer_engine engine = {
    .world_size = sizeof(chipmunk_world),
    .open = open_world,
    .close = close_world,
    .configure = configure,
    .step = step,
    .create_body = chipmunk_create_body,
    .destroy_body = chipmunk_destroy_body,
    .tune_body = chipmunk_tune_body,
    .update_mass = chipmunk_update_mass,
    .set_pose = chipmunk_set_pose,
    .set_velocity = chipmunk_set_velocity,
    .act = chipmunk_act,
    .read_body = chipmunk_read_body,
    .create_piece = chipmunk_create_piece,
    .destroy_piece = chipmunk_destroy_piece,
    .tune_piece = chipmunk_tune_piece,
    .override_contact = chipmunk_override_contact,
    .cast = chipmunk_cast,
    .overlap = chipmunk_overlap,
    .create_joint = chipmunk_create_joint,
    .destroy_joint = chipmunk_destroy_joint,
    .tune_joint = chipmunk_tune_joint,
    .read_reaction = chipmunk_read_reaction,
};

const backend chipmunk_backend = {
    .name = "chipmunk",
    .version = version,
    .capabilities = CAN(CAP_STATIC_VELOCITY) | CAN(CAP_LARGE_POLYGONS) | CAN(CAP_OUTLINES) | CAN(CAP_CELL_KINDS) |
                    CAN(CAP_CELL_EDITS) | CAN(CAP_ONE_WAY) | CAN(CAP_SENSORS) | CAN(CAP_COMBINE_MODES) |
                    CAN(CAP_SURFACE_SPEED) | CAN(CAP_WIDE_HINGE_LIMITS) | CAN(CAP_GEARS) | CAN(CAP_ITERATIONS) |
                    CAN(CAP_SLOP) | CAN(CAP_SLEEP_TIME) | CAN(CAP_LAYER_MATRIX) | CAN(CAP_DROP_THROUGH) |
                    CAN(CAP_CONTACT_EVENTS) | CAN(CAP_JOINT_ANGLES) | CAN(CAP_CONTACT_OVERRIDES) | CAN(CAP_RAYS) |
                    CAN(CAP_OVERLAPS) | CAN(CAP_THREADS),
    .max_threads = 2,
    .calls = &peer_calls,
    .peer = &engine,
};
