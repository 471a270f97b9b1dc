#include "scenario/outline.h"

#include "geometry/trigonometry.h"
#include "scenario/kinds.h"
#include "scenario/points.h"
#include "scenario/tiles.h"

static bool read_segments(reader *in, const node *const *segments, uint32_t count, tp_geometry_def *out) {
    tp_vec2 *ends = arena_allocate(in->scratch, count, 2 * sizeof *ends);
    out->points = ends;
    out->point_count = 2 * count;
    bool valid = true;
    for (uint32_t i = 0; i < count; i++) valid &= segment_type.read(in, segments[i], &segment_type, ends + 2 * i);
    return valid;
}

static bool read_one_segment(reader *in, const node *value, tp_geometry_def *out) {
    return read_segments(in, &value, 1, out);
}

static bool read_edges(reader *in, const node *value, tp_geometry_def *out) {
    if (value->kind != NODE_LIST) return refuse_type(in, value, "a list of segments");
    return read_segments(in, value->items, value->count, out);
}

static bool read_circle(reader *in, const node *value, tp_geometry_def *out) {
    return read_real(in, value, &positive_real, &out->radius);
}

static bool read_size(reader *in, const node *value, tp_geometry_def *out) {
    return read_vector(in, value, &size_type, &out->size);
}

static bool read_ngon(reader *in, const node *value, tp_geometry_def *out) {
    double sides = 0;
    float radius = 0;
    if (!expect_list(in, value, 2, "[sides, radius]")) return false;
    bool valid = read_whole(in, value->items[0], 3, TP_MAX_POLYGON_POINTS, &sides);
    if (!read_real(in, value->items[1], &positive_real, &radius) || !valid) return false;
    tp_vec2 *corners = arena_allocate(in->scratch, (size_t)sides, sizeof *corners);
    for (int i = 0; i < (int)sides; i++) {
        double angle = 2 * PI * i / sides;
        corners[i] = (tp_vec2){(float)(radius * portable_cos(angle)), (float)(radius * portable_sin(angle))};
    }
    *out = tp_polygon(corners, (uint32_t)sides);
    return true;
}

typedef struct geometry_type {
    value_type type; // first, so that a pointer to it is a pointer to the whole
    tp_geometry_kind kind;
    bool (*read)(reader *in, const node *value, tp_geometry_def *out);
} geometry_type;

static bool read_geometry(reader *in, const node *value, const value_type *type, void *field) {
    const geometry_type *geometry = (const geometry_type *)type;
    outline_draft *draft = field;
    if (draft->given) return refuse(in, value, "there is a geometry key here already; list several under 'shapes'");
    draft->given = value;
    draft->def = (tp_geometry_def){.kind = geometry->kind};
    return draft->valid = geometry->read(in, value, &draft->def);
}

static json_t *write_geometry(const value_type *type, const void *field) {
    const outline_draft *draft = field;
    const tp_geometry_def *def = &draft->def;
    if (!draft->valid || def->kind != ((const geometry_type *)type)->kind) return NULL;
    switch (def->kind) {
    case TP_CIRCLE: return write_real(&positive_real, &def->radius);
    case TP_BOX:
    case TP_CAPSULE: return write_vector(&size_type, &def->size);
    case TP_EDGES: return write_points(def->points, def->point_count, &segment_type, 2);
    case TP_TILES: return write_tiles(def);
    default: return write_points(def->points, outer_point_count(def), &vector_type, 1);
    }
}

#define GEOMETRY(name, kind, reader, ...)                                                                              \
    &((const geometry_type){{name, read_geometry, write_geometry, __VA_ARGS__}, kind, reader}).type

static const geometry_type ngon_type = {{"ngon", read_geometry, .schema = SCHEMA_VECTOR}, TP_POLYGON, read_ngon};

static bool read_holes_key(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    outline_draft *draft = field;
    draft->holes_given = value;
    draft->is_spoiled |= !read_holes(in, value, &draft->holes);
    return !draft->is_spoiled;
}

static json_t *write_holes_key(const value_type *type, const void *field) {
    (void)type;
    return write_holes(&((const outline_draft *)field)->def);
}

static bool read_edge_materials_key(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    outline_draft *draft = field;
    draft->materials_given = value;
    draft->is_spoiled |= !read_edge_materials(in, value, &draft->materials);
    return !draft->is_spoiled;
}

static json_t *write_edge_materials_key(const value_type *type, const void *field) {
    (void)type;
    return write_edge_materials(&((const outline_draft *)field)->def);
}

static const value_type holes_type = {"holes", read_holes_key, write_holes_key, .item = &points_type};
static const value_type edge_materials_type = {"edge_materials", read_edge_materials_key, write_edge_materials_key,
                                               .item = &edge_material_type};

static const key outline_keys[] = {
    {"circle", GEOMETRY("circle", TP_CIRCLE, read_circle, .schema = SCHEMA_NUMBER), 0, "A circle of this radius"},
    {"box", GEOMETRY("box", TP_BOX, read_size, .schema = SCHEMA_VECTOR), 0, "A box of this full width and height"},
    {"capsule", GEOMETRY("capsule", TP_CAPSULE, read_size, .schema = SCHEMA_VECTOR), 0,
     "A capsule that fills a box of this width and height"},
    {"segment", GEOMETRY("segment", TP_SEGMENT, read_one_segment, .item = &vector_type), 0,
     "A line between two points"},
    {"polygon", GEOMETRY("polygon", TP_POLYGON, read_points, .item = &point_type), 0,
     "A convex polygon of 3 to 64 corners, in either winding"},
    {"hull", GEOMETRY("hull", TP_HULL, read_points, .item = &point_type), 0, "The convex hull of any points"},
    {"outline", GEOMETRY("outline", TP_OUTLINE, read_points, .item = &point_type), 0,
     "Any polygon that does not cross itself, in either winding"},
    {"ngon", &ngon_type.type, 0, "A regular polygon, as [sides, radius], with its first corner on +X"},
    {"chain", GEOMETRY("chain", TP_CHAIN, read_points, .item = &point_type), 0, "Points joined in order"},
    {"edges", GEOMETRY("edges", TP_EDGES, read_edges, .item = &segment_type), 0, "A list of segments"},
    {"tiles", GEOMETRY("tiles", TP_TILES, read_tiles, .keys = tile_keys), 0,
     "A grid, with its lower left corner at the origin"},
    {"radius", &non_negative_real, offsetof(outline_draft, rounding),
     "Rounds a box, capsule, segment, polygon or hull outward"},
    {"loop", &flag_type, offsetof(outline_draft, loop), "Joins a chain's last point to its first"},
    {"one_sided", &flag_type, offsetof(outline_draft, one_sided), "A chain is solid only from its left"},
    {"holes", &holes_type, 0, "An outline's holes, each a list of points"},
    {"edge_materials", &edge_materials_type, 0,
     "For each edge of a chain or edges: a material, its keys, or ~ for the shape's"},
    {0}};
const value_type outline_type = MAPPING_TYPE("geometry", outline_keys);

static bool takes_rounding(const tp_geometry_def *def) {
    return def->kind != TP_CIRCLE && is_convex_geometry(def);
}

static bool forbid(const reader *in, const node *mapping, const char *word_given, const char *takers) {
    const node *value = node_get(mapping, word_given);
    return !value || refuse(in, value, "'%s' is only for %s", word_given, takers);
}

static bool add_holes(const reader *in, const node *mapping, const outline_draft *draft, tp_geometry_def *out) {
    if (out->kind != TP_OUTLINE) return forbid(in, mapping, "holes", "an outline");
    if (draft->holes_given && out->point_count >= 3) join_holes(in->scratch, &draft->holes, out);
    return true;
}

static bool add_edge_materials(const reader *in, const node *mapping, const outline_draft *draft,
                               tp_geometry_def *out) {
    if (out->kind != TP_CHAIN && out->kind != TP_EDGES)
        return forbid(in, mapping, "edge_materials", "a chain or edges");
    const tp_geometry_def *given = &draft->materials;
    if (!draft->materials_given && out->kind_count && out->loop != draft->def.loop)
        return refuse(in, node_place(mapping, "loop"),
                      "this changes the number of edges, so give 'edge_materials' too");
    if (!draft->materials_given || out->point_count < 2) return true;
    out->kinds = given->kinds;
    out->kind_count = given->kind_count;
    out->cells = given->cells;
    return given->columns == geometry_edge_count(out) ||
           refuse(in, draft->materials_given, "there are %u edges, and 'edge_materials' lists %u",
                  geometry_edge_count(out), given->columns);
}

bool finish_outline(const reader *in, const node *mapping, const outline_draft *draft, tp_geometry_def *out) {
    if (!draft->valid || draft->is_spoiled) return false;
    *out = draft->def;
    if (takes_rounding(out))
        out->radius = draft->rounding;
    else if (draft->rounding > 0 && !forbid(in, mapping, "radius", "rounding a box, capsule, segment, polygon or hull"))
        return false;
    if (out->kind == TP_CHAIN) {
        out->loop = draft->loop;
        out->one_sided = draft->one_sided;
    } else if (!forbid(in, mapping, "loop", "a chain") || !forbid(in, mapping, "one_sided", "a chain")) {
        return false;
    }
    if (!add_holes(in, mapping, draft, out) || !add_edge_materials(in, mapping, draft, out)) return false;
    return tp_geometry_validate(out) == TP_OK ||
           refuse(in, draft->given ? draft->given : mapping, "%s", tp_last_error());
}

outline_draft outline_of(const tp_geometry_def *def) {
    return (outline_draft){.valid = true,
                           .def = *def,
                           .rounding = takes_rounding(def) ? def->radius : 0,
                           .loop = def->loop,
                           .one_sided = def->one_sided};
}
