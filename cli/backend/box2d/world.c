#include "backend/box2d/adapter.h"

#include <box2d/constants.h>
#include <stdio.h>

// Box2D asks for a size that is rounded up to its alignment, and gives back the size before rounding.
static size_t block_alignment = 1;

static size_t rounded(size_t bytes) {
    return (bytes + block_alignment - 1) / block_alignment * block_alignment;
}

static void *allocate(size_t bytes, int alignment) {
    if (block_alignment == 1) block_alignment = (size_t)alignment;
    void *block = meter_allocate(peer_meter(), rounded(bytes), (size_t)alignment);
    if (!block) memory_exhausted();
    return block;
}

static void release(void *block, size_t bytes) {
    meter_release(peer_meter(), block, rounded(bytes));
}

static void log_to_standard_error(const char *message) {
    fprintf(stderr, "box2d: %s\n", message);
}

static void enter(peer_world *world) {
    float units = world->ledger.settings.units_per_meter;
    if (b2GetLengthUnitsPerMeter() != units) b2SetLengthUnitsPerMeter(units);
}

static tp_status open_world(peer_world *world, uint32_t threads) {
    box2d_world *self = BOX2D(world);
    b2SetAllocator(allocate, release);
    b2SetLogFcn(log_to_standard_error);
    b2WorldDef def = b2DefaultWorldDef();
    def.workerCount = (int)threads;
    self->id = b2CreateWorld(&def);
    if (B2_IS_NULL(self->id)) return backend_fail(TP_ERROR_MEMORY, "box2d holds at most %d worlds", B2_MAX_WORLDS);
    box2d_install_callbacks(self);
    b2BodyDef ground = b2DefaultBodyDef();
    self->ground = b2CreateBody(self->id, &ground);
    return TP_OK;
}

static void close_world(peer_world *world) {
    box2d_world *self = BOX2D(world);
    if (B2_IS_NON_NULL(self->id)) b2DestroyWorld(self->id);
    ARRAY_FREE(&self->latest_uses);
    ARRAY_FREE(&self->slot_uses);
}

// A setting that the scenario leaves alone stays at Box2D's own default.
static float chosen(float setting, float topple_default, float box2d_default) {
    return setting != topple_default ? setting : box2d_default;
}

static void configure(peer_world *world, const tp_settings *old) {
    b2WorldId id = BOX2D(world)->id;
    const tp_settings *given = &world->ledger.settings;
    tp_settings usual = tp_settings_default(given->units_per_meter);
    b2WorldDef own = b2DefaultWorldDef();
    b2World_SetGravity(id, to_box2d(given->gravity));
    b2World_EnableSleeping(id, given->sleep);
    b2World_EnableContinuous(id, given->continuous);
    b2World_SetRestitutionThreshold(id, given->restitution_threshold);
    b2World_SetHitEventThreshold(id, given->hit_speed);
    b2World_SetMaximumLinearSpeed(id, chosen(given->max_speed, usual.max_speed, own.maximumLinearSpeed));
    b2World_SetContactTuning(id, chosen(given->contact_hertz, usual.contact_hertz, own.contactHertz),
                             chosen(given->contact_damping, usual.contact_damping, own.contactDampingRatio),
                             chosen(given->push_speed, usual.push_speed, own.contactSpeed));
    if (!old || old->sleep_speed == given->sleep_speed) return;
    const body_list *live = peer_live_bodies(world);
    for (size_t i = 0; i < live->count; i++) {
        const peer_body *body = &world->ledger.bodies.items[live->items[i]];
        b2Body_SetSleepThreshold(b2LoadBodyId(body->handle.bits), given->sleep_speed);
    }
}

static void step(peer_world *world, float dt) {
    b2World_Step(BOX2D(world)->id, dt, world->ledger.settings.substeps);
}

static void explode(peer_world *world, const tp_explosion *blast) {
    b2ExplosionDef def = b2DefaultExplosionDef();
    def.maskBits = blast->mask;
    def.position = to_box2d(blast->position);
    def.radius = blast->radius;
    def.falloff = blast->falloff;
    def.impulsePerLength = blast->impulse;
    b2World_Explode(BOX2D(world)->id, &def);
}

static uint64_t hash(peer_world *world) {
    return b2World_GetStateHash(BOX2D(world)->id);
}

static void write_image(peer_world *world, text_buffer *image) {
    int size = b2World_Snapshot(BOX2D(world)->id, NULL, 0);
    image->length = image->capacity = (size_t)size;
    image->chars = memory_resize(image->chars, image->length, 1);
    b2World_Snapshot(BOX2D(world)->id, (uint8_t *)image->chars, size);
}

static bool read_image(peer_world *world, const text_buffer *image) {
    return b2World_Restore(BOX2D(world)->id, (const uint8_t *)image->chars, (int)image->length);
}

static const char *version(void) {
    static _Thread_local char text[40];
    b2Version linked = b2GetVersion();
    snprintf(text, sizeof text, "%d.%d.%d", linked.major, linked.minor, linked.revision);
    return text;
}

static const peer_engine engine = {
    .world_size = sizeof(box2d_world),
    .enter = enter,
    .open = open_world,
    .close = close_world,
    .configure = configure,
    .step = step,
    .collect_events = box2d_collect_events,
    .create_body = box2d_create_body,
    .destroy_body = box2d_destroy_body,
    .tune_body = box2d_tune_body,
    .update_mass = box2d_update_mass,
    .set_pose = box2d_set_pose,
    .set_velocity = box2d_set_velocity,
    .act = box2d_act,
    .read_body = box2d_read_body,
    .create_piece = box2d_create_piece,
    .destroy_piece = box2d_destroy_piece,
    .tune_piece = box2d_tune_piece,
    .cast = box2d_cast,
    .overlap = box2d_overlap,
    .create_joint = box2d_create_joint,
    .destroy_joint = box2d_destroy_joint,
    .tune_joint = box2d_tune_joint,
    .read_reaction = box2d_read_reaction,
    .explode = explode,
    .hash = hash,
    .write_image = write_image,
    .read_image = read_image,
    .counters = box2d_counters,
    .profile = box2d_profile,
};

const backend box2d_backend = {
    .name = "box2d",
    .version = version,
    .capabilities = CAN(CAP_BULLETS) | CAN(CAP_ONE_SIDED_CHAINS) | CAN(CAP_OUTLINES) | CAN(CAP_CELL_KINDS) |
                    CAN(CAP_CELL_EDITS) | CAN(CAP_ONE_WAY) | CAN(CAP_SENSORS) | CAN(CAP_COMBINE_MODES) |
                    CAN(CAP_SURFACE_SPEED) | CAN(CAP_ROLLING_RESISTANCE) | CAN(CAP_EXPLOSIONS) | CAN(CAP_HIT_EVENTS) |
                    CAN(CAP_WIDE_LAYERS) | CAN(CAP_SOFT_WELDS) | CAN(CAP_SLIDER_MOTORS) | CAN(CAP_ELASTIC_ROPES) |
                    CAN(CAP_TARGET_JOINTS) | CAN(CAP_MOTOR_JOINTS) | CAN(CAP_WINCHES) | CAN(CAP_AXIS_LOCKS) |
                    CAN(CAP_CONTACT_TUNING) | CAN(CAP_MAX_SPEED) | CAN(CAP_LAYER_MATRIX) | CAN(CAP_CONTACT_EVENTS) |
                    CAN(CAP_JOINT_ANGLES) | CAN(CAP_RAYS) | CAN(CAP_CASTS) | CAN(CAP_OVERLAPS) | CAN(CAP_SNAPSHOTS) |
                    CAN(CAP_THREADS) | CAN(CAP_PHASES),
    .max_threads = B2_MAX_WORKERS,
    .calls = &peer_calls,
    .peer = &engine,
};
