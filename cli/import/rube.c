// R.U.B.E.'s worlds, bodies and fixtures.
#include "import/rube.h"

#include "geometry/plane.h"
#include "import/save.h"
#include "keys/types.h"
#include "plain/plain.h"

#include <float.h>

// ---- Values

static float float_in(importer *self, const json_t *value, const char *name, float fallback) {
    const char *digits = json_string_value(value);
    if (!value || json_is_null(value)) return fallback;
    float number = (float)fmax(fmin(json_number_value(value), FLT_MAX), -FLT_MAX);
    if (digits && strlen(digits) == 8 && strspn(digits, "0123456789abcdefABCDEF") == 8) {
        uint32_t bits = (uint32_t)strtoul(digits, NULL, 16);
        memcpy(&number, &bits, sizeof number);
    } else if (!json_is_number(value)) {
        import_refuse(self, "'%s' is not a number, or 8 hexadecimal digits", name);
    }
    // The largest float stands for no limit, and no key is written for that.
    if (!isnan(number)) return fmaxf(fminf(number, 1e30f), -1e30f);
    import_refuse(self, "'%s' is not a number, but NaN", name);
    return fallback;
}

float rube_number(importer *self, const json_t *object, const char *name, float fallback) {
    return float_in(self, json_object_get(object, name), name, fallback);
}

tp_vec2 rube_vector(importer *self, const json_t *object, const char *name) {
    const json_t *value = json_object_get(object, name);
    if (!json_is_object(value) && float_in(self, json_is_array(value) ? json_true() : value, name, 0) != 0)
        import_refuse(self, "'%s' is not a vector, which has an x and a y, or is 0", name);
    return (tp_vec2){float_in(self, json_object_get(value, "x"), name, 0),
                     float_in(self, json_object_get(value, "y"), name, 0)};
}

json_t *rube_json_number(float value) {
    return write_real(&any_real, &value);
}

json_t *rube_json_vector(tp_vec2 value) {
    return write_vector(&vector_type, &value);
}

void rube_name_properties(importer *self, const json_t *object) {
    FOR_EACH_ITEM(self, property, list_at(self, object, "customProperties"))
    import_leave_out(self, "custom properties", "%s", text_at(property, "name"));
}

// ---- Fixtures

typedef struct body_builder {
    importer *in;
    scenario_body body;
    ARRAY(tp_shape_def) shapes;
} body_builder;

static bool try_shape(body_builder *self, tp_shape_def shape, tp_geometry_def geometry) {
    if (tp_geometry_validate(&geometry) != TP_OK || !import_spend_points(self->in, 8 + geometry.point_count))
        return false;
    shape.inline_geometry = arena_copy(&self->in->pool, &geometry, 1, sizeof geometry);
    ARRAY_PUSH(&self->shapes, shape);
    return true;
}

static tp_geometry_def read_vertices(importer *in, const json_t *shape) {
    const json_t *vertices = json_object_get(shape, "vertices");
    json_t *xs = list_at(in, vertices, "x"), *ys = list_at(in, vertices, "y");
    if (json_array_size(xs) != json_array_size(ys)) import_refuse(in, "its vertices have more x than y, or fewer");
    tp_vec2 *points = arena_allocate(&in->pool, json_array_size(xs), sizeof *points);
    FOR_EACH_ITEM(in, x, xs)
    points[x_index] = (tp_vec2){float_in(in, x, "x", 0), float_in(in, json_array_get(ys, x_index), "y", 0)};
    return tp_polygon(points, (uint32_t)json_array_size(xs));
}

// Box2D takes the hull of a polygon's points, and once wrote an edge as a polygon of two.
static bool add_polygon(body_builder *self, tp_shape_def shape, tp_geometry_def polygon) {
    if (polygon.point_count == 2) return try_shape(self, shape, tp_segment(polygon.points));
    return try_shape(self, shape, polygon) || try_shape(self, shape, tp_hull(polygon.points, polygon.point_count));
}

static bool add_chain(body_builder *self, tp_shape_def shape, tp_geometry_def chain, bool is_loop) {
    uint32_t count = chain.point_count;
    if (count > 3 && plane_equal(chain.points[0], chain.points[count - 1])) is_loop = true, count--;
    chain = tp_chain(chain.points, count);
    chain.loop = is_loop && count > 2;
    if (self->body.def.type != TP_DYNAMIC) return try_shape(self, shape, chain);
    bool added = false;
    for (uint32_t i = 0; i + !chain.loop < count; i++) {
        tp_vec2 ends[] = {chain.points[i], chain.points[(i + 1) % count]};
        added |= try_shape(self, shape, tp_segment(arena_copy(&self->in->pool, ends, 1, sizeof ends)));
    }
    return added;
}

static bool add_geometry(body_builder *self, tp_shape_def shape, const json_t *fixture) {
    importer *in = self->in;
    const json_t *given;
    if ((given = json_object_get(fixture, "circle"))) {
        shape.offset = rube_vector(in, given, "center");
        return try_shape(self, shape, tp_circle(rube_number(in, given, "radius", 0)));
    }
    if ((given = json_object_get(fixture, "edge"))) {
        tp_vec2 ends[] = {rube_vector(in, given, "vertex1"), rube_vector(in, given, "vertex2")};
        return try_shape(self, shape, tp_segment(arena_copy(&in->pool, ends, 1, sizeof ends)));
    }
    if ((given = json_object_get(fixture, "polygon"))) return add_polygon(self, shape, read_vertices(in, given));
    if ((given = json_object_get(fixture, "loop"))) return add_chain(self, shape, read_vertices(in, given), true);
    given = json_object_get(fixture, "chain");
    return given && add_chain(self, shape, read_vertices(in, given), false);
}

// The editor calls what has no name of its own "fixture7".
static bool is_given_name(const char *name, const char *noun) {
    const char *rest = string_starts_with(name, noun) ? name + strlen(noun) : name;
    return rest[strspn(rest, "0123456789")] != '\0';
}

static void add_fixture(body_builder *self, const json_t *fixture, size_t index) {
    enum { EVERY_BIT = 0xffff };
    importer *in = self->in;
    tp_shape_def shape = tp_shape_def_default();
    shape.density = rube_number(in, fixture, "density", 0);
    shape.material.friction = rube_number(in, fixture, "friction", 0);
    shape.material.restitution = rube_number(in, fixture, "restitution", 0);
    if (shape.density < 0 || shape.material.friction < 0 || shape.material.restitution < 0)
        import_refuse(in, "fixture %zu has a negative density, friction or restitution", index);
    shape.sensor = flag_at(fixture, "sensor", false) ? TP_SENSOR_ON : TP_SENSOR_OFF;
    shape.filter.layer = (uint16_t)whole_at(in, fixture, "filter-categoryBits", 1);
    uint16_t mask = (uint16_t)whole_at(in, fixture, "filter-maskBits", EVERY_BIT);
    if (mask != EVERY_BIT) shape.filter.mask = mask;
    int64_t group = whole_at(in, fixture, "filter-groupIndex", 0);
    if (group < 0) shape.filter.group = (uint32_t)-group;
    if (group > 0 && (mask != EVERY_BIT || !shape.filter.layer))
        import_leave_out(in, "positive groups, which collide whatever their masks say, on", "%s", self->body.name);
    if (!add_geometry(self, shape, fixture))
        import_leave_out(in, "fixtures with no size, or no known shape", "%zu of %s", index, self->body.name);
    if (is_given_name(text_at(fixture, "name"), "fixture"))
        import_leave_out(in, "the names of fixtures", "%s", text_at(fixture, "name"));
    rube_name_properties(in, fixture);
}

// ---- Bodies

static tp_body_def read_body(importer *in, const json_t *given) {
    tp_body_def def = tp_body_def_default();
    int64_t type = whole_at(in, given, "type", 0);
    if (type < 0 || type > 2) import_refuse(in, "its type is %lld, and not 0, 1 or 2", (long long)type);
    def.type = type == 2 ? TP_DYNAMIC : type == 1 ? TP_KINEMATIC : TP_STATIC;
    def.position = rube_vector(in, given, "position");
    def.angle = rube_number(in, given, "angle", 0);
    def.linear_damping = rube_number(in, given, "linearDamping", 0);
    def.angular_damping = rube_number(in, given, "angularDamping", 0);
    if (def.linear_damping < 0 || def.angular_damping < 0) import_refuse(in, "its damping is negative");
    def.gravity_scale = rube_number(in, given, "gravityScale", 1);
    def.can_sleep = flag_at(given, "allowSleep", true);
    def.asleep = def.type == TP_DYNAMIC && def.can_sleep && !flag_at(given, "awake", false);
    def.fixed_rotation = flag_at(given, "fixedRotation", false);
    def.bullet = flag_at(given, "bullet", false);
    def.enabled = flag_at(given, "active", true);
    // Here a static body with a velocity would be a belt.
    if (def.type == TP_STATIC) return def;
    def.velocity = rube_vector(in, given, "linearVelocity");
    def.spin = rube_number(in, given, "angularVelocity", 0);
    return def;
}

static bool has_mass_of_its_own(const body_builder *self) {
    for (size_t i = 0; i < self->shapes.count; i++)
        if (self->shapes.items[i].density > 0 && self->shapes.items[i].inline_geometry->kind != TP_SEGMENT) return true;
    return false;
}

// Box2D's inertia is about the origin. A body with none does not turn, and one with no mass has 1 kg.
static void read_mass(body_builder *self, const json_t *given) {
    importer *in = self->in;
    tp_body_def *def = &self->body.def;
    float mass = rube_number(in, given, "massData-mass", 0);
    if (mass > 0 || !has_mass_of_its_own(self)) {
        tp_vec2 center = rube_vector(in, given, "massData-center");
        def->mass = mass > 0 ? mass : 1;
        def->use_center_of_mass = true;
        def->center_of_mass = center;
        double shift = (double)def->mass * ((double)center.x * (double)center.x + (double)center.y * (double)center.y);
        def->inertia = (float)fmax((double)rube_number(in, given, "massData-I", 0) - shift, 0);
        def->fixed_rotation |= def->inertia == 0;
    }
    if (def->fixed_rotation && def->spin != 0)
        import_leave_out(in, "the spin of bodies that cannot turn", "%s", self->body.name);
    if (def->fixed_rotation) def->spin = def->inertia = 0;
}

static void add_body(importer *in, const json_t *given, size_t index) {
    const char *wanted = *text_at(given, "name") ? text_at(given, "name") : import_text(in, "body%zu", index);
    body_builder self = {
        in, {import_name(in, in->body_names, NULL, wanted), .color = NO_COLOR_GIVEN, .life = {0, FOREVER}}};
    in->place = import_text(in, "body '%s'", self.body.name);
    self.body.def = read_body(in, given);
    FOR_EACH_ITEM(in, fixture, list_at(in, given, "fixture")) add_fixture(&self, fixture, fixture_index);
    if (self.body.def.type == TP_DYNAMIC) read_mass(&self, given);
    self.body.shapes = self.shapes.items;
    self.body.shape_count = (uint32_t)self.shapes.count;
    if (in->status == EXIT_OK) json_array_append_new(in->bodies, import_body_entry(in, &self.body));
    rube_name_properties(in, given);
    import_spend_points(in, 8);
    ARRAY_FREE(&self.shapes);
}

// ---- The world

// As far as the last that was given a name.
static void add_layers(importer *self, const json_t *root) {
    enum { BITS = 16 };
    json_t *names = list_at(self, json_object_get(root, "collisionbitplanes"), "names"), *taken = json_object();
    size_t count = 0;
    for (size_t i = 0; i < BITS && json_is_string(json_array_get(names, i)); i++)
        if (is_given_name(json_string_value(json_array_get(names, i)), "bitplane")) count = i + 1;
    for (size_t i = 0; i < count; i++) {
        const char *name = json_string_value(json_array_get(names, i));
        // A mask would be read as the layer that is spelled as it is.
        name = string_starts_with(name, "0x") ? import_text(self, "_%s", name) : name;
        json_array_append_new(json_object_get(self->scene, "layers"),
                              json_string(import_name(self, taken, NULL, name)));
    }
    json_decref(taken);
}

void import_rube(importer *self, json_t *root) {
    static const char *const tuning[] = {"velocityIterations", "positionIterations", "warmStarting", "subStepping",
                                         "autoClearForces"};
    float rate = rube_number(self, root, "stepsPerSecond", 0);
    rate = rate > 0 ? rate : 60;
    world_settings world = {tp_settings_default(1), 1 / (double)rate};
    world.settings.gravity = rube_vector(self, root, "gravity");
    world.settings.sleep = flag_at(root, "allowSleep", false);
    world.settings.continuous = flag_at(root, "continuousPhysics", false);
    json_object_set_new(self->scene, "world", plain_world(&world));
    add_layers(self, root);
    for (size_t i = 0; i < COUNT_OF(tuning); i++)
        if (json_object_get(root, tuning[i])) import_leave_out(self, "settings of Box2D's solver", "%s", tuning[i]);
    FOR_EACH_ITEM(self, image, list_at(self, root, "image"))
    import_leave_out(self, "images", "%s", text_at(image, *text_at(image, "file") ? "file" : "name"));
    rube_name_properties(self, root);
    FOR_EACH_ITEM(self, given, list_at(self, root, "body")) add_body(self, given, given_index);
    rube_add_joints(self, root, rate);
}
