// Callbacks and events.
#include "backend/box2d/adapter.h"

#include <math.h>

// Metres. A body that is deeper than this in a one-way shape is on its way through.
static const float ONE_WAY_DEPTH = 0.05f;

// A material's id holds its two modes, friction's in the upper half.
static float mix_friction(float a, uint64_t id_a, float b, uint64_t id_b) {
    return peer_mix_friction(a, (tp_combine)(id_a >> 32), b, (tp_combine)(id_b >> 32));
}

static float mix_restitution(float a, uint64_t id_a, float b, uint64_t id_b) {
    return peer_mix_restitution(a, (tp_combine)(uint32_t)id_a, b, (tp_combine)(uint32_t)id_b);
}

static bool layers_meet(b2ShapeId a, b2ShapeId b, void *world) {
    return peer_layers_meet(world, box2d_piece(a), box2d_piece(b));
}

static bool one_way_blocks(b2ShapeId a, b2ShapeId b, b2Pos point, b2Vec2 normal, void *world) {
    (void)point;
    return !peer_passes(world, box2d_piece(a), box2d_piece(b), from_box2d(normal));
}

static void open_one_way(b2ShapeId a, b2ShapeId b, b2Manifold *manifold, void *world) {
    float deepest = 0;
    for (int i = 0; i < manifold->pointCount; i++) deepest = fmaxf(deepest, -manifold->points[i].separation);
    if (deepest > ONE_WAY_DEPTH * b2GetLengthUnitsPerMeter() ||
        !one_way_blocks(a, b, b2Vec2_zero, manifold->normal, world))
        manifold->pointCount = 0;
}

void box2d_install_callbacks(box2d_world *self) {
    peer_world *world = &self->peer;
    if (world->layer_matrix) b2World_SetCustomFilterCallback(self->id, layers_meet, world);
    if (world->needs & CAN(CAP_ONE_WAY)) b2World_SetPreSolveCallback(self->id, open_one_way, one_way_blocks, world);
    if (!(world->needs & CAN(CAP_COMBINE_MODES))) return;
    b2World_SetFrictionCallback(self->id, mix_friction);
    b2World_SetRestitutionCallback(self->id, mix_restitution);
}

void box2d_remember_shape(box2d_world *self, b2ShapeId shape, piece_index piece) {
    size_t slot = (size_t)shape.index1;
    ARRAY_REACH(&self->latest_uses, slot);
    ARRAY_PUSH(&self->slot_uses, (slot_use){self->latest_uses.items[slot], piece, shape.generation});
    self->latest_uses.items[slot] = (uint32_t)self->slot_uses.count;
}

static piece_index piece_of_shape(const box2d_world *self, b2ShapeId shape) {
    const slot_use *use = &self->slot_uses.items[self->latest_uses.items[shape.index1] - 1];
    while (use->generation != shape.generation && use->earlier) use = &self->slot_uses.items[use->earlier - 1];
    return use->piece;
}

static backend_event *report(box2d_world *self, event_kind kind, b2ShapeId a, b2ShapeId b) {
    return peer_report(&self->peer, kind, piece_of_shape(self, a), piece_of_shape(self, b));
}

static void report_blow(box2d_world *self, event_kind kind, b2ShapeId a, b2ShapeId b, b2ContactId contact) {
    backend_event *event = report(self, kind, a, b);
    if (!b2Contact_IsValid(contact)) return;
    b2Manifold manifold = b2Contact_GetData(contact).manifold;
    b2Vec2 center = b2Body_GetWorldCenter(b2Shape_GetBody(a));
    event->normal = from_box2d(manifold.normal);
    event->point = from_box2d(b2Add(center, manifold.points[0].anchorA));
    for (int i = 0; i < manifold.pointCount; i++) event->impulse += manifold.points[i].totalNormalImpulse;
}

void box2d_collect_events(peer_world *world) {
    box2d_world *self = BOX2D(world);
    if (!box2d_wants_events(world)) return;
    b2ContactEvents contacts = b2World_GetContactEvents(self->id);
    for (int i = 0; i < contacts.beginCount; i++) {
        const b2ContactBeginTouchEvent *begin = &contacts.beginEvents[i];
        report_blow(self, EVENT_CONTACT_BEGIN, begin->shapeIdA, begin->shapeIdB, begin->contactId);
    }
    for (int i = 0; i < contacts.hitCount; i++) {
        const b2ContactHitEvent *hit = &contacts.hitEvents[i];
        report_blow(self, EVENT_CONTACT_HIT, hit->shapeIdA, hit->shapeIdB, hit->contactId);
    }
    for (int i = 0; i < contacts.endCount; i++)
        report(self, EVENT_CONTACT_END, contacts.endEvents[i].shapeIdA, contacts.endEvents[i].shapeIdB);
    b2SensorEvents sensed = b2World_GetSensorEvents(self->id);
    for (int i = 0; i < sensed.beginCount; i++)
        report(self, EVENT_SENSOR_BEGIN, sensed.beginEvents[i].sensorShapeId, sensed.beginEvents[i].visitorShapeId);
    for (int i = 0; i < sensed.endCount; i++)
        report(self, EVENT_SENSOR_END, sensed.endEvents[i].sensorShapeId, sensed.endEvents[i].visitorShapeId);
}
