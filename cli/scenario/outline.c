#include "scenario/outline.h"

#include "geometry/trigonometry.h"
#include "keys/loop.h"
#include "scenario/tiles.h"

#include <string.h>

typedef struct point_list {
    ARRAY(tp_vec2) points;
    bool valid;
} point_list;

static const key repeated_point_keys[] = {
    {"for", &loop_type, 0, "Repeats the point"}, {"point", &vector_type, 0, "Each copy's [x, y]"}, {0}};
static const value_type point_type = {"point", .schema = SCHEMA_VECTOR, .keys = repeated_point_keys};

static void add_repeated_point(reader *in, const node *entry, void *context) {
    point_list *list = context;
    tp_vec2 point = {0};
    list->valid &= read_keys(in, entry, &point_type, &point) && require_key(in, entry, "point", "a repeated point");
    ARRAY_PUSH(&list->points, point);
}

static bool read_points(reader *in, const node *value, tp_geometry_def *out) {
    if (value->kind != NODE_LIST) return refuse_type(in, value, "a list of points");
    point_list list = {.valid = true};
    size_t known_problems = in->problems->found.count;
    for (uint32_t i = 0; i < value->count; i++) {
        if (value->items[i]->kind == NODE_MAPPING) {
            repeat_entry(in, value, i, add_repeated_point, &list);
        } else {
            ARRAY_PUSH(&list.points, (tp_vec2){0});
            list.valid &= read_vector(in, value->items[i], &vector_type, &ARRAY_LAST(&list.points));
        }
    }
    out->points = arena_copy(in->scratch, list.points.items, list.points.count, sizeof(tp_vec2));
    out->point_count = (uint32_t)list.points.count;
    ARRAY_FREE(&list.points);
    return list.valid && in->problems->found.count == known_problems;
}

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

static json_t *write_points(const tp_vec2 *points, uint32_t count, const value_type *item, uint32_t stride) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i += stride) json_array_append_new(list, item->write(item, points + i));
    return list;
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
    default: return write_points(def->points, def->point_count, &vector_type, 1);
    }
}

#define GEOMETRY(name, kind, reader, ...)                                                                              \
    &((const geometry_type){{name, read_geometry, write_geometry, __VA_ARGS__}, kind, reader}).type

static const geometry_type ngon_type = {{"ngon", read_geometry, .schema = SCHEMA_VECTOR}, TP_POLYGON, read_ngon};

static const key outline_keys[] = {
    {"circle", GEOMETRY("circle", TP_CIRCLE, read_circle, .schema = SCHEMA_NUMBER), 0, "A circle of this radius"},
    {"box", GEOMETRY("box", TP_BOX, read_size, .schema = SCHEMA_VECTOR), 0, "A box of this full width and height"},
    {"capsule", GEOMETRY("capsule", TP_CAPSULE, read_size, .schema = SCHEMA_VECTOR), 0,
     "A capsule that fills a box of this width and height"},
    {"segment", GEOMETRY("segment", TP_SEGMENT, read_one_segment, .item = &vector_type), 0,
     "A line between two points"},
    {"polygon", GEOMETRY("polygon", TP_POLYGON, read_points, .item = &point_type), 0,
     "A convex polygon of 3 to 64 points, in either winding"},
    {"ngon", &ngon_type.type, 0, "A regular polygon, as [sides, radius], with its first corner on +X"},
    {"chain", GEOMETRY("chain", TP_CHAIN, read_points, .item = &point_type), 0, "Points joined in order"},
    {"edges", GEOMETRY("edges", TP_EDGES, read_edges, .item = &segment_type), 0, "A list of segments"},
    {"tiles", GEOMETRY("tiles", TP_TILES, read_tiles, .keys = tile_keys), 0,
     "A grid, with its lower left corner at the origin"},
    {"radius", &non_negative_real, offsetof(outline_draft, rounding),
     "Rounds a box, capsule, segment or polygon outward"},
    {"loop", &flag_type, offsetof(outline_draft, loop), "Joins a chain's last point to its first"},
    {"one_sided", &flag_type, offsetof(outline_draft, one_sided), "A chain is solid only from its left"},
    {0}};
const value_type outline_type = MAPPING_TYPE("outline", outline_keys);

static bool takes_rounding(const tp_geometry_def *def) {
    return def->kind != TP_CIRCLE && !is_level_geometry(def);
}

static bool forbid(const reader *in, const node *mapping, const char *word_given, const char *takers) {
    const node *value = node_get(mapping, word_given);
    return !value || refuse(in, value, "'%s' is only for %s", word_given, takers);
}

bool finish_outline(const reader *in, const node *mapping, const outline_draft *draft, tp_geometry_def *out) {
    if (!draft->valid) return false;
    *out = draft->def;
    if (takes_rounding(out))
        out->radius = draft->rounding;
    else if (draft->rounding > 0 && !forbid(in, mapping, "radius", "rounding a box, capsule, segment or polygon"))
        return false;
    if (out->kind == TP_CHAIN) {
        out->loop = draft->loop;
        out->one_sided = draft->one_sided;
    } else if (!forbid(in, mapping, "loop", "a chain") || !forbid(in, mapping, "one_sided", "a chain")) {
        return false;
    }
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

static size_t cell_count(const tp_geometry_def *def) {
    return (size_t)def->rows * def->columns;
}

tp_geometry_def copy_geometry(arena *pool, const tp_geometry_def *def) {
    tp_geometry_def copy = *def;
    if (def->points) copy.points = arena_copy(pool, def->points, def->point_count, sizeof *def->points);
    if (def->cells) copy.cells = arena_copy(pool, def->cells, cell_count(def), 1);
    return copy;
}

bool geometries_match(const tp_geometry_def *a, const tp_geometry_def *b) {
    tp_geometry_def borrowed = *a;
    borrowed.points = b->points;
    borrowed.cells = b->cells;
    return memory_matches(&borrowed, b, offsetof(tp_geometry_def, reserved)) &&
           memory_matches(a->points, b->points, a->point_count * sizeof *a->points) &&
           memory_matches(a->cells, b->cells, cell_count(a));
}
