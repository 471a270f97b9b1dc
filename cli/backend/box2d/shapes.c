// Shapes, and queries.
#include "backend/box2d/adapter.h"

#include "geometry/plane.h"

static b2ShapeId id_of(const peer_world *world, piece_index piece) {
    return b2LoadShapeId(world->ledger.pieces.items[piece].handle.bits);
}

// Events and callbacks are switched on only for the shapes that need them.
static b2ShapeDef shape_def(const peer_world *world, piece_index piece) {
    const tp_shape_def *given = &peer_shape_of(world, piece)->def;
    tp_material material = peer_material_of(world, piece);
    b2ShapeDef def = b2DefaultShapeDef();
    def.userData = (void *)(uintptr_t)piece;
    def.material.friction = material.friction;
    def.material.restitution = material.restitution;
    def.material.tangentSpeed = material.surface_speed;
    def.material.rollingResistance = material.rolling_resistance;
    def.enableHitEvents = given->hit_events;
    def.material.userMaterialId = (uint64_t)material.friction_combine << 32 | (uint64_t)material.restitution_combine;
    def.density = given->sensor ? 0 : given->density;
    def.filter = (b2Filter){given->filter.layer, given->filter.mask, -(int)given->filter.group};
    def.isSensor = given->sensor;
    def.enableCustomFiltering = world->layer_matrix != NULL;
    def.enableSensorEvents = (world->needs & CAN(CAP_SENSORS)) && (def.isSensor || peer_sensors_can_see(world, piece));
    def.enableContactEvents = world->needs & CAN(CAP_CONTACT_EVENTS);
    def.enablePreSolveEvents = peer_is_one_way(world, piece);
    def.invokeContactCreation = world->ledger.has_stepped; // the first step finds every pair anyway
    def.updateBodyMass = false;
    return def;
}

// The points are already a convex hull, which b2ComputeHull would only weld where they are close.
static b2Hull hull_of(const convex_piece *outline) {
    b2Hull hull = {.count = b2MinInt((int)outline->count, B2_MAX_POLYGON_VERTICES)};
    for (int i = 0; i < hull.count; i++) hull.points[i] = to_box2d(outline->points[i]);
    return hull;
}

static b2ShapeId create_shape(b2BodyId body, const b2ShapeDef *def, const convex_piece *outline) {
    b2Hull hull = hull_of(outline);
    b2Vec2 from = hull.points[0], to = hull.points[1];
    if (hull.count == 1) return b2CreateCircleShape(body, def, &(b2Circle){from, outline->radius});
    if (hull.count > 2) {
        b2Polygon polygon = b2MakePolygon(&hull, outline->radius);
        return b2CreatePolygonShape(body, def, &polygon);
    }
    if (outline->one_sided) { // Box2D's are solid from the right
        b2ChainSegment edge = {to_box2d(outline->after), {to, from}, to_box2d(outline->before), B2_NULL_INDEX};
        return b2CreateChainSegmentShape(body, def, &edge);
    }
    if (outline->radius > 0) return b2CreateCapsuleShape(body, def, &(b2Capsule){from, to, outline->radius});
    return b2CreateSegmentShape(body, def, &(b2Segment){from, to});
}

bool box2d_create_piece(peer_world *world, piece_index piece, const convex_piece *outline) {
    b2ShapeDef def = shape_def(world, piece);
    b2ShapeId shape = create_shape(b2LoadBodyId(peer_body_of(world, piece)->handle.bits), &def, outline);
    if (B2_IS_NULL(shape)) return false;
    world->ledger.pieces.items[piece].handle.bits = b2StoreShapeId(shape);
    if (box2d_wants_events(world)) box2d_remember_shape(BOX2D(world), shape, piece);
    return true;
}

void box2d_destroy_piece(peer_world *world, piece_index piece) {
    b2DestroyShape(id_of(world, piece), false);
}

void box2d_tune_piece(peer_world *world, piece_index piece) {
    b2ShapeId id = id_of(world, piece);
    b2ShapeDef def = shape_def(world, piece);
    b2Shape_SetSurfaceMaterial(id, &def.material);
    b2Shape_SetDensity(id, def.density, false);
    b2Shape_SetFilter(id, def.filter);
    b2Shape_EnableSensorEvents(id, def.enableSensorEvents);
    b2Shape_EnableHitEvents(id, def.enableHitEvents);
    b2Shape_EnablePreSolveEvents(id, def.enablePreSolveEvents);
    if (world->needs & (CAN(CAP_ONE_WAY) | CAN(CAP_SURFACE_SPEED))) b2Body_WakeTouching(b2Shape_GetBody(id));
}

typedef struct query {
    peer_world *world;
    bool sensors;
    float length;
    query_hit *nearest;
} query;

static float take_hit(b2ShapeId shape, b2Pos point, b2Vec2 normal, float fraction, void *context) {
    const query *asked = context;
    bool started_inside = normal.x == 0 && normal.y == 0;
    if (started_inside || (!asked->sensors && b2Shape_IsSensor(shape))) return -1;
    *asked->nearest = (query_hit){peer_shape_of(asked->world, box2d_piece(shape))->body, from_box2d(point),
                                  from_box2d(normal), fraction * asked->length};
    return fraction;
}

static bool take_overlap(b2ShapeId shape, void *context) {
    const query *asked = context;
    if (asked->sensors || !b2Shape_IsSensor(shape))
        ARRAY_PUSH(&asked->world->base.found, peer_shape_of(asked->world, box2d_piece(shape))->body);
    return true;
}

static b2ShapeProxy proxy_of(const convex_piece *outline) {
    b2Hull hull = hull_of(outline);
    return b2MakeProxy(hull.points, hull.count, outline->radius);
}

void box2d_cast(peer_world *world, const convex_piece *outline, tp_vec2 from, tp_vec2 motion, query_filter filter,
                query_hit *out) {
    query asked = {world, filter.sensors, tp_length(motion), out};
    b2QueryFilter own = {UINT64_MAX, filter.mask};
    if (outline) {
        b2ShapeProxy proxy = proxy_of(outline);
        b2World_CastShape(BOX2D(world)->id, to_box2d(from), &proxy, to_box2d(motion), own, take_hit, &asked);
    } else {
        b2World_CastRay(BOX2D(world)->id, to_box2d(from), to_box2d(motion), own, take_hit, &asked);
    }
}

void box2d_overlap(peer_world *world, const convex_piece *outline, tp_vec2 position, query_filter filter) {
    b2ShapeProxy proxy = proxy_of(outline);
    b2World_OverlapShape(BOX2D(world)->id, to_box2d(position), &proxy, (b2QueryFilter){UINT64_MAX, filter.mask},
                         take_overlap, &(query){.world = world, .sensors = filter.sensors});
}
