// Isolation: bodies that never come near a scene change none of its bits.
#include "law/check.h"

#include "law/twin.h"

static const double SECONDS = 2;
static const float CLEARANCE_METERS = 500;

// A floor, a heavy block on a few crates, a chain and a bullet. They are made before the scene, so that they take the
// first slots, and some go at once and some later, so that they leave holes.
enum { FLOOR, FIRST_CRATE, BLOCK = FIRST_CRATE + 4, FIRST_LINK, BULLET = FIRST_LINK + 3, BYSTANDERS };
enum { LEAVING_STEP = 7 };

typedef struct bystanders {
    hearing *owner;
    tp_pose site; // with gravity along its -Y
    float meter;
    int32_t step;
} bystanders;

static body_index number_of(const bystanders *self, int bystander) {
    return self->owner->seen.body_count + (body_index)bystander;
}

static tp_vec2 place(const bystanders *self, float x, float y) {
    return tp_to_world(self->site, (tp_vec2){x * self->meter, y * self->meter});
}

static void add_box(bystanders *self, backend_world *world, int bystander, tp_vec2 position, tp_vec2 size, float mass) {
    tp_vec2 corners[] = {{-size.x, -size.y}, {size.x, -size.y}, size, {-size.x, size.y}};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        corners[i] = tp_rotate(self->site.rotation, tp_mul(corners[i], self->meter / 2));
    tp_geometry_def box = tp_polygon(corners, COUNT_OF(corners));
    tp_shape_def shape = tp_shape_def_default();
    shape.inline_geometry = &box;
    tp_body_def def = tp_body_def_default();
    def.type = bystander == FLOOR ? TP_STATIC : TP_DYNAMIC;
    def.position = place(self, position.x, position.y);
    def.mass = mass;
    if (bystander == BULLET) def.velocity = tp_rotate(self->site.rotation, (tp_vec2){40 * self->meter, 0});
    hearing_require(self->owner, backend_add_body(world, number_of(self, bystander), &def, &shape, 1));
}

static void arrive(void *context, backend_world *world) {
    bystanders *self = context;
    add_box(self, world, FLOOR, (tp_vec2){0, -0.5f}, (tp_vec2){40, 1}, 0);
    for (int i = 0; i < BLOCK - FIRST_CRATE; i++)
        add_box(self, world, FIRST_CRATE + i, (tp_vec2){0, (float)i + 0.5f}, (tp_vec2){1, 1}, 1);
    add_box(self, world, BLOCK, (tp_vec2){0, BLOCK - FIRST_CRATE + 0.5f}, (tp_vec2){1, 1}, 500);
    add_box(self, world, BULLET, (tp_vec2){-15, 1.5f}, (tp_vec2){0.2f, 0.2f}, 1);
    for (int i = 0; i < BULLET - FIRST_LINK; i++)
        add_box(self, world, FIRST_LINK + i, (tp_vec2){(float)i + 8.5f, 6}, (tp_vec2){1, 0.1f}, 1);
    for (int i = 0; i < BULLET - FIRST_LINK && self->owner->status == EXIT_OK; i++) {
        tp_joint_def hinge = tp_joint_def_default(TP_JOINT_HINGE);
        hinge.use_anchor = true;
        hinge.anchor = place(self, (float)i + 8, 6);
        body_index link = number_of(self, FIRST_LINK + i);
        joint_index joint = self->owner->seen.joint_count + (joint_index)i;
        hearing_require(self->owner, backend_add_joint(world, joint, &hinge, i ? link - 1 : NO_BODY, link));
    }
    if (self->owner->status == EXIT_OK) backend_remove_body(world, number_of(self, FIRST_CRATE + 1));
}

static void leave(void *context, backend_world *world, float dt) {
    (void)dt;
    bystanders *self = context;
    if (++self->step == LEAVING_STEP) backend_remove_body(world, number_of(self, BULLET - 1));
}

// Off to one side of all that the scene does, so that neither falls on the other.
static tp_pose find_site(hearing *self, float meter) {
    const track *path = reference_track(self);
    float extent = 0;
    for (int32_t step = 0; step <= path->steps; step++)
        for (body_index i = 0; i < self->seen.body_count; i++)
            extent =
                fmaxf(extent, tp_length(track_state(self, path, step, i)->center) + self->seen.bodies[i].outline.reach);
    tp_vec2 side = tp_left_of(plane_unit(self->scene->world.settings.gravity));
    if (plane_equal(side, (tp_vec2){0})) side.x = 1;
    return (tp_pose){tp_mul(side, extent + CLEARANCE_METERS * meter), {side.x, side.y}};
}

static bool same_bits(const tp_body_state *a, const tp_body_state *b) {
    return memory_matches(&a->pose, &b->pose, sizeof a->pose) && a->asleep == b->asleep &&
           memory_matches(&a->velocity, &b->velocity, sizeof a->velocity) &&
           memory_matches(&a->spin, &b->spin, sizeof a->spin);
}

static void conclude(hearing *self, law_verdict *verdict) {
    float meter = self->seen.settings.units_per_meter;
    bystanders crowd = {self, find_site(self, meter), meter};
    // A scene that has flown so far leaves no room in a float for the bystanders' shapes.
    if (!(tp_length(crowd.site.position) < 20 * CLEARANCE_METERS * meter)) return;
    track twin = record_twin(self, (variation){.hooks = {&crowd, .opened = arrive, .before_step = leave}}, SECONDS);
    verdict->tested = twin.steps > 0;
    for (int32_t step = 1; step <= twin.steps && !verdict->clause; step++)
        for (body_index i = 0; i < self->seen.body_count; i++)
            if (!same_bits(track_state(self, &self->reference, step, i), track_state(self, &twin, step, i)))
                accuse(verdict, "bits", step, "%d bodies, 500 m away, change the bits of %s", BYSTANDERS,
                       name_of(&self->seen, i));
    free(twin.states);
}

const law_check isolation_check = {LAW_ISOLATION, .conclude = conclude};
