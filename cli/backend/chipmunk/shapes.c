// Shapes, and queries.
#include "backend/chipmunk/adapter.h"

static cpShape *new_shape(cpBody *body, const convex_piece *outline) {
    cpVect points[TP_MAX_POLYGON_POINTS] = {0};
    for (uint32_t i = 0; i < outline->count; i++) points[i] = to_chipmunk(outline->points[i]);
    if (outline->count == 1) return cpCircleShapeNew(body, outline->radius, points[0]);
    if (outline->count > 2) return cpPolyShapeNewRaw(body, (int)outline->count, points, outline->radius);
    cpShape *segment = cpSegmentShapeNew(body, points[0], points[1], outline->radius);
    if (outline->chained)
        cpSegmentShapeSetNeighbors(segment, to_chipmunk(outline->before), to_chipmunk(outline->after));
    return segment;
}

bool chipmunk_create_piece(peer_world *world, piece_index piece, const convex_piece *outline) {
    const peer_body *body = peer_body_of(world, piece);
    cpShape *shape = world->ledger.pieces.items[piece].handle.pointer = new_shape(body->handle.pointer, outline);
    cpShapeSetUserData(shape, (void *)(uintptr_t)piece);
    chipmunk_tune_piece(world, piece);
    if (body->def.enabled) cpSpaceAddShape(CHIPMUNK(world)->space, shape);
    return true;
}

void chipmunk_destroy_piece(peer_world *world, piece_index piece) {
    cpShape *shape = world->ledger.pieces.items[piece].handle.pointer;
    if (cpShapeGetSpace(shape)) cpSpaceRemoveShape(cpShapeGetSpace(shape), shape);
    cpShapeFree(shape);
    world->ledger.pieces.items[piece].handle.pointer = NULL;
}

void chipmunk_tune_piece(peer_world *world, piece_index piece) {
    cpShape *shape = world->ledger.pieces.items[piece].handle.pointer;
    const tp_shape_def *def = &peer_shape_of(world, piece)->def;
    tp_material material = peer_material_of(world, piece);
    cpShapeSetFriction(shape, sqrtf(material.friction)); // Chipmunk multiplies the two
    cpShapeSetElasticity(shape, material.restitution);
    cpShapeSetSensor(shape, def->sensor != TP_SENSOR_OFF);
    cpShapeSetFilter(shape,
                     cpShapeFilterNew(def->filter.group, (cpBitmask)def->filter.layer, (cpBitmask)def->filter.mask));
    cpShapeSetCollisionType(shape, chipmunk_needs_callbacks(world, piece) ? SPECIAL_SHAPE : PLAIN_SHAPE);
    cpBody *body = cpShapeGetBody(shape);
    if (cpShapeGetSpace(shape) && cpBodyGetType(body) == CP_BODY_TYPE_STATIC) cpBodyActivateStatic(body, shape);
}

typedef struct query {
    peer_world *world;
    bool sensors;
    cpFloat length;
    query_hit *nearest;
} query;

static void take_hit(cpShape *shape, cpVect point, cpVect normal, cpFloat fraction, void *context) {
    const query *asked = context;
    float distance = (float)(fraction * asked->length);
    if (fraction == 0 || (!asked->sensors && cpShapeGetSensor(shape))) return; // 0: it started inside
    if (asked->nearest->body != NO_BODY && asked->nearest->distance <= distance) return;
    *asked->nearest = (query_hit){peer_shape_of(asked->world, chipmunk_piece(shape))->body, from_chipmunk(point),
                                  from_chipmunk(normal), distance};
}

static void take_overlap(cpShape *shape, cpContactPointSet *points, void *context) {
    (void)points;
    const query *asked = context;
    if (asked->sensors || !cpShapeGetSensor(shape))
        ARRAY_PUSH(&asked->world->base.found, peer_shape_of(asked->world, chipmunk_piece(shape))->body);
}

static cpShapeFilter filter_of(query_filter filter) {
    return cpShapeFilterNew(CP_NO_GROUP, CP_ALL_CATEGORIES, (cpBitmask)filter.mask);
}

void chipmunk_cast(peer_world *world, const convex_piece *outline, tp_vec2 from, tp_vec2 motion, query_filter filter,
                   query_hit *out) {
    (void)outline;
    cpVect start = to_chipmunk(from), travel = to_chipmunk(motion);
    cpSpaceSegmentQuery(CHIPMUNK(world)->space, start, cpvadd(start, travel), 0, filter_of(filter), take_hit,
                        &(query){world, filter.sensors, cpvlength(travel), out});
}

void chipmunk_overlap(peer_world *world, const convex_piece *outline, tp_vec2 position, query_filter filter) {
    cpBody *holder = cpBodyNewKinematic();
    cpBodySetPosition(holder, to_chipmunk(position));
    cpShape *probe = new_shape(holder, outline);
    cpShapeSetFilter(probe, filter_of(filter));
    cpSpaceShapeQuery(CHIPMUNK(world)->space, probe, take_overlap, &(query){.world = world, .sensors = filter.sensors});
    cpShapeFree(probe);
    cpBodyFree(holder);
}
