#include "scenario/body.h"

#include "geometry/trigonometry.h"
#include "scenario/field.h"
#include "scenario/placement.h"

#include <math.h>

static const word type_words[] = {{"dynamic", TP_DYNAMIC}, {"static", TP_STATIC}, {"kinematic", TP_KINEMATIC}, {0}};
static const value_type body_type_type = {"body_type", read_word, write_word, .words = type_words};
static const value_type scale_type = {"scale", read_vector, write_vector, .schema = SCHEMA_VECTOR,
                                      .item = &nonzero_real};

static bool read_slope(reader *in, const node *value, const value_type *type, void *field) {
    return read_real(in, value, type, field) &&
           (*(float *)field <= (float)(PI / 2) || refuse(in, value, "this is in radians, and past 90deg"));
}

static const value_type slope_type = {"slope", read_slope, write_real, .schema = SCHEMA_NUMBER};

static const key character_keys[] = {
    {"max_slope", &slope_type, offsetof(tp_character, max_slope), "Steeper ground is a wall; 45deg"},
    {"step_height", &non_negative_real, offsetof(tp_character, step_height), "The tallest ledge that it walks onto"},
    {"snap", &non_negative_real, offsetof(tp_character, snap), "The deepest drop that it follows on the ground"},
    {"pushes", &flag_type, offsetof(tp_character, pushes), "It pushes movable bodies aside"},
    {"push_force", &non_negative_real, offsetof(tp_character, push_force),
     "The most with which it pushes, in N; 0 for no bound"},
    {"weight", &non_negative_real, offsetof(tp_character, weight), "It presses this on what it stands on, in N"},
    {"mass", &non_negative_real, offsetof(tp_character, mass),
     "It shares a blow as this mass would; 0 takes one as a wall does"},
    {"floating", &flag_type, offsetof(tp_character, floating), "Seen from above: it has no ground or ceiling"},
    {0}};
static const value_type character_type = {"character", read_keys, write_keys, true, .keys = character_keys};

static bool read_center(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    tp_body_def *def = field;
    def->use_center_of_mass = true;
    return read_vector(in, value, &vector_type, &def->center_of_mass);
}

static json_t *write_center(const value_type *type, const void *field) {
    (void)type;
    const tp_body_def *def = field;
    return def->use_center_of_mass ? write_vector(&vector_type, &def->center_of_mass) : NULL;
}

static const value_type center_type = {"center_of_mass", read_center, write_center, .schema = SCHEMA_VECTOR};

#define AT(field) offsetof(tp_body_def, field)
static const key def_keys[] = {
    {"type", &body_type_type, AT(type), "What moves it; dynamic"},
    {"position", &vector_type, AT(position), "Of its origin"},
    {"angle", &angle_type, AT(angle), "In counter-clockwise radians, or as 90deg"},
    {"velocity", &vector_type, AT(velocity), "Of its centre of mass"},
    {"spin", &any_real, AT(spin), "In radians a second"},
    {"mass", &positive_real, AT(mass), "In place of the mass that its shapes' densities give"},
    {"inertia", &positive_real, AT(inertia), "About its centre of mass, in place of what its shapes give"},
    {"center_of_mass", &center_type, 0, "In its own frame, in place of what its shapes give; the inertia stays"},
    {"gravity_scale", &any_real, AT(gravity_scale), "Multiplies gravity; 1"},
    {"linear_damping", &non_negative_real, AT(linear_damping), "A step multiplies velocity by 1 - damping * dt"},
    {"angular_damping", &non_negative_real, AT(angular_damping), "A step multiplies spin by 1 - damping * dt"},
    {"fixed_rotation", &flag_type, AT(fixed_rotation), "It never turns"},
    {"lock_x", &flag_type, AT(lock_x), "It has infinite mass along the world's X axis"},
    {"lock_y", &flag_type, AT(lock_y), "It has infinite mass along the world's Y axis"},
    {"bullet", &flag_type, AT(bullet), "Each impact with what moves is taken at its exact time"},
    {"can_sleep", &flag_type, AT(can_sleep), "It may fall asleep; true"},
    {"asleep", &flag_type, AT(asleep), "It is asleep"},
    {"enabled", &flag_type, AT(enabled), "It takes part in the world; true"},
    {"scale", &scale_type, AT(scale), "Stretches its shapes, and mirrors them where negative; [1, 1]"},
    {"character", &character_type, AT(character), "How `move` treats it"},
    {0}};
const value_type body_def_type = MAPPING_TYPE("body_def", def_keys);

static const key edit_keys[] = {
    {NULL, &body_def_type, offsetof(body_draft, def)},
    {"color", &color_type, offsetof(body_draft, color), "For pictures: \"#rrggbb\", in quotes, or a name such as red"},
    {NULL, &shape_type, offsetof(body_draft, shape)},
    {0}};
const value_type body_edit_type = MAPPING_TYPE("body_edit", edit_keys);

static const value_type shapes_type = LIST_TYPE("shapes", &shape_entry_type);
static const key entry_keys[] = {
    {NULL, &identity_type, 0},
    {NULL, &lifetime_type, offsetof(body_draft, life)},
    {NULL, &body_edit_type, 0},
    {"shapes", &shapes_type, 0, "Several shapes, which take the body's shape properties as defaults"},
    {0}};
const value_type body_entry_type = MAPPING_TYPE("body", entry_keys);

body_draft default_body(void) {
    return (body_draft){tp_body_def_default(), NO_COLOR_GIVEN, {.def = tp_shape_def_default()}, {0, FOREVER}};
}

static bool check_fit(const reader *in, const node *mapping, const tp_body_def *body, const tp_geometry_def *geometry) {
    if (is_level_geometry(geometry) && body->type == TP_DYNAMIC)
        return refuse(in, node_place(mapping, "type"),
                      "a chain, edges or tiles cannot be on a dynamic body; make it static or kinematic");
    bool is_round = geometry->radius > 0 || geometry->kind == TP_CAPSULE;
    return !is_round || fabsf(body->scale.x) == fabsf(body->scale.y) ||
           refuse(in, node_place(mapping, "scale"), "a shape with a radius needs a scale of equal magnitudes");
}

typedef struct open_body {
    scene_builder *build;
    const node *entry;
    body_draft draft;
} open_body;

static const tp_geometry_def *keep_geometry(scene_builder *build, const tp_geometry_def *geometry) {
    if (build->geometry && geometries_match(build->geometry, geometry)) return build->geometry;
    arena *pool = &build->scene->source->pool;
    tp_geometry_def copy = copy_geometry(pool, geometry);
    return build->geometry = arena_copy(pool, &copy, 1, sizeof copy);
}

static void add_shape(const reader *in, const node *mapping, shape_draft *shape, const open_body *body) {
    tp_geometry_def geometry;
    if (!finish_outline(in, mapping, &shape->outline, &geometry)) return;
    check_fit(in, body->entry, &body->draft.def, &geometry);
    check_field(in, mapping, &shape->def);
    shape->def.inline_geometry = keep_geometry(body->build, &geometry);
    if (!shape->def.filter.group) shape->def.filter.group = body->build->place.filter_group;
    body->build->scene->needs |= needs_of_shape(&shape->def);
    ARRAY_PUSH(&body->build->shapes, shape->def);
}

static void add_listed_shape(reader *in, const node *entry, void *context) {
    const open_body *body = context;
    shape_draft shape = body->draft.shape;
    apply_material(in, entry, &shape);
    if (read_keys(in, entry, &shape_entry_type, &shape) && !shape.outline.given)
        refuse(in, entry, "a shape needs a geometry key, such as 'box' or 'circle'");
    add_shape(in, entry, &shape, body);
}

static void add_shapes(const reader *in, open_body *body) {
    const node *list = node_get(body->entry, "shapes"), *radius = node_get(body->entry, "radius");
    body->build->shapes.count = 0;
    if (body->draft.shape.outline.given && node_length(list))
        refuse(in, list, "a body has a geometry key or 'shapes', not both");
    else if (body->draft.shape.outline.given)
        add_shape(in, body->entry, &body->draft.shape, body);
    else if (list)
        repeat_entries(in, body->entry, "shapes", add_listed_shape, body);
    else if (radius)
        refuse(in, radius, "'radius' rounds a shape, and there is none; for a circle write 'circle'");
}

static const tp_shape_def *keep_shapes(const scene_builder *build) {
    const scenario *scene = build->scene;
    size_t count = build->shapes.count;
    const scenario_body *previous = scene->bodies.count ? &ARRAY_LAST(&scene->bodies) : NULL;
    if (previous && previous->shape_count == count &&
        memory_matches(previous->shapes, build->shapes.items, count * sizeof(tp_shape_def)))
        return previous->shapes;
    return arena_copy(&scene->source->pool, build->shapes.items, count, sizeof(tp_shape_def));
}

void add_body(reader *in, const node *entry, void *context) {
    scene_builder *build = context;
    scenario *scene = build->scene;
    open_body body = {build, entry, default_body()};
    tp_body_def *def = &body.draft.def;
    apply_material(in, entry, &body.draft.shape);
    read_keys(in, entry, &body_entry_type, &body.draft);
    if (def->type == TP_DYNAMIC && def->fixed_rotation && def->spin != 0)
        refuse(in, node_place(entry, "spin"), "a body with 'fixed_rotation' cannot have a 'spin'");
    if (def->type == TP_DYNAMIC && ((def->lock_x && def->velocity.x != 0) || (def->lock_y && def->velocity.y != 0)))
        refuse(in, node_place(entry, "velocity"), "a body cannot have a 'velocity' along an axis that is locked");
    def->position = place_point(&build->place, def->position);
    def->velocity = place_direction(&build->place, def->velocity);
    def->angle = (float)(def->angle + build->place.angle);
    add_shapes(in, &body);
    scenario_body made = {.name = claim_name(in, entry, build->place.scope->group, BODY_NAME, scene->bodies.count),
                          .def = *def,
                          .shapes = keep_shapes(build),
                          .shape_count = (uint32_t)build->shapes.count,
                          .color = body.draft.color,
                          .life = place_lifetime(in, entry, &build->place, body.draft.life),
                          .can_move = def->type != TP_STATIC,
                          .is_copy = in->variables != NULL,
                          .entry = entry};
    ARRAY_PUSH(&scene->bodies, made);
    scene->needs |= needs_of_body(def);
    arena_reset(in->scratch);
}
