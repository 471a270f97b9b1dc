// The C half of index.html: a scene, a joint that follows the pointer, and outlines for the page to draw.
#include <emscripten.h>
#include <topple/topple.h>

// What the page calls. Lengths are in metres.
EMSCRIPTEN_KEEPALIVE bool start(void);
EMSCRIPTEN_KEEPALIVE void step(float dt);
EMSCRIPTEN_KEEPALIVE void draw(void);
EMSCRIPTEN_KEEPALIVE bool grab(float x, float y);
EMSCRIPTEN_KEEPALIVE void drag(float x, float y);
EMSCRIPTEN_KEEPALIVE void release(void);

// What it gives in return.
// clang-format off
EM_JS(void, draw_piece, (const tp_vec2 *points, uint32_t count, float radius, uint32_t kind), {
    Module.drawPiece(HEAPF32.subarray(points / 4, points / 4 + 2 * count), radius, kind);
})
// clang-format on

enum { LEVEL, CRATE, LINK, BALL }; // tags, by which the page picks colours

static tp_world *world;
static tp_joint hand;

static tp_body add(uint64_t kind, float x, float y, tp_geometry_def geometry) {
    tp_body_def def = tp_body_def_default();
    def.type = kind == LEVEL ? TP_STATIC : TP_DYNAMIC;
    def.position = (tp_vec2){x, y};
    def.tag = kind;
    tp_shape_def shape = tp_shape_def_default();
    shape.inline_geometry = &geometry;
    tp_body body = {0};
    if (tp_body_create(world, &def, &body) == TP_OK) tp_shape_create(world, body, &shape, NULL);
    return body;
}

static void add_chain(tp_vec2 top, int links) {
    tp_joint_def hinge = tp_joint_def_default(TP_JOINT_HINGE);
    hinge.use_anchor = true;
    for (int i = 0; i < links; i++) {
        hinge.anchor = (tp_vec2){top.x, top.y - 0.6f * (float)i};
        hinge.a = hinge.b;
        hinge.b = add(LINK, top.x, hinge.anchor.y - 0.3f, tp_capsule(0.25f, 0.8f));
        tp_joint_create(world, &hinge, NULL);
    }
}

bool start(void) {
    enum { ROWS = 7 };
    if (tp_world_create(NULL, &world) != TP_OK) return false;
    for (int side = -1; side <= 1; side += 2) {
        add(LEVEL, 0, 5 + 5.5f * (float)side, tp_box(22, 1));
        add(LEVEL, 10.5f * (float)side, 5, tp_box(1, 12));
    }
    for (int row = 0; row < ROWS; row++)
        for (int i = 0; i < ROWS - row; i++)
            add(CRATE, 1 + (float)i + 0.5f * (float)row, 0.45f + 0.9f * (float)row, tp_box(0.9f, 0.9f));
    add_chain((tp_vec2){-3, 9.5f}, 10);
    add(BALL, -7, 4, tp_circle(0.8f));
    return true;
}

void step(float dt) {
    tp_world_step(world, dt);
}

void draw(void) {
    tp_debug_geometry seen;
    if (tp_world_get_debug_geometry(world, TP_DEBUG_SHAPES, &seen) != TP_OK) return;
    for (const tp_debug_shape *piece = seen.shapes; piece < seen.shapes + seen.shape_count; piece++) {
        tp_body_state body;
        if (tp_body_get_state(world, piece->body, &body) != TP_OK) continue;
        draw_piece(seen.points + piece->first_point, piece->point_count, piece->radius, (uint32_t)body.tag);
    }
}

bool grab(float x, float y) {
    tp_party under;
    uint32_t count;
    release();
    if (tp_world_overlap_point(world, (tp_vec2){x, y}, NULL, &under, 1, &count) != TP_OK) return false;
    if (count == 0 || under.body_tag == LEVEL) return false;
    tp_joint_def def = tp_joint_def_default(TP_JOINT_TARGET);
    def.b = under.body;
    def.anchor = def.target = (tp_vec2){x, y};
    def.use_anchor = true;
    def.max_force = 500;
    return tp_joint_create(world, &def, &hand) == TP_OK;
}

void drag(float x, float y) {
    if (tp_joint_is_alive(world, hand)) tp_joint_set_target(world, hand, (tp_vec2){x, y});
}

void release(void) {
    tp_joint_destroy(world, hand);
}
