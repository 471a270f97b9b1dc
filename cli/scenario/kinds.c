#include "scenario/kinds.h"

#include "geometry/arrays.h"
#include "scenario/points.h"
#include "scenario/shape.h"

#include <string.h>

static const uint8_t plain_marks[TP_CELL_KIND] = {
    [TP_CELL_EMPTY] = '.', [TP_CELL_SOLID] = '#', [TP_CELL_ONE_WAY] = '-'};

uint32_t take_mark(const char **text) {
    uint32_t mark = (uint8_t) * (*text)++;
    for (int shift = 8; shift < 32 && ((uint8_t) * *text & 0xc0) == 0x80; shift += 8)
        mark |= (uint32_t)(uint8_t) * (*text)++ << shift;
    return mark;
}

bool read_mark(const reader *in, const node *value, uint32_t *out) {
    const char *text = value->kind == NODE_SCALAR ? value->text : "";
    if ((uint8_t)*text > ' ') *out = take_mark(&text);
    return (value->kind == NODE_SCALAR && *value->text && !*text) ||
           refuse_type(in, value, "one character that is not a space, in quotes");
}

mark_text text_of_mark(uint32_t mark) {
    return (mark_text){{(char)mark, (char)(mark >> 8), (char)(mark >> 16), (char)(mark >> 24)}};
}

uint32_t mark_of_cell(const tp_geometry_def *grid, uint8_t cell) {
    return cell < TP_CELL_KIND ? plain_marks[cell] : kind_of_cell(grid, cell)->tag;
}

bool find_mark(const tp_geometry_def *grid, uint32_t mark, uint8_t *cell) {
    for (uint32_t each = 0; each < TP_CELL_KIND + grid->kind_count; each++) {
        if (mark_of_cell(grid, (uint8_t)each) != mark) continue;
        *cell = (uint8_t)each;
        return true;
    }
    return false;
}

typedef struct kind_draft {
    shape_draft shape;
    tp_geometry_def polygon;
} kind_draft;

#define AT(field) offsetof(kind_draft, field)
static const key edge_keys[] = {{"material", &name_type, 0, "Properties from `materials`, which its own override"},
                                {NULL, &surface_type, AT(shape.def.material)},
                                {0}};
const value_type edge_material_type = {"edge_material", .schema = SCHEMA_EITHER(SCHEMA_TEXT, "{\"type\": \"null\"}"),
                                       .keys = edge_keys};

static const key kind_keys[] = {{"polygon", &points_type, AT(polygon),
                                 "Convex, within the cell from [0, 0] at its lower left to [1, 1]; the whole cell"},
                                {"one_way", &flag_type, AT(shape.def.one_way), "Solid only from the world's `up`"},
                                {NULL, &edge_material_type, 0},
                                {0}};
static const value_type kind_type = MAPPING_TYPE("tile_kind", kind_keys);

// No key can set a field to these bytes, so they show which were left to the shape.
static const uint8_t unset[sizeof(float)] = {0xff, 0xff, 0xff, 0xff};

static kind_draft blank_kind(void) {
    kind_draft draft = {0};
    for (const key *row = surface_type.keys; row->type; row++)
        memcpy((char *)&draft.shape.def.material + row->offset, unset, sizeof unset);
    return draft;
}

static tp_cell_kind finish_kind(const kind_draft *draft) {
    tp_cell_kind kind = {0};
    for (const key *row = surface_type.keys; row->type; row++) {
        const char *value = (const char *)&draft->shape.def.material + row->offset;
        if (memory_matches(value, unset, sizeof unset)) continue;
        memcpy((char *)&kind.material + row->offset, value, sizeof unset);
        kind.overrides |= 1u << (row - surface_type.keys);
    }
    return kind;
}

static json_t *write_material(const tp_cell_kind *kind) {
    json_t *object = json_object();
    for (const key *row = surface_type.keys; row->type; row++)
        if (kind->overrides >> (row - surface_type.keys) & 1)
            json_object_set_new(object, row->name,
                                row->type->write(row->type, (const char *)&kind->material + row->offset));
    return object;
}

static bool read_draft(reader *in, const node *value, const value_type *type, kind_draft *draft) {
    return value->kind == NODE_EMPTY || (apply_material(in, value, &draft->shape) && read_keys(in, value, type, draft));
}

static bool check_polygon(const reader *in, const node *where, tp_geometry_def polygon) {
    for (const tp_vec2 *point = polygon.points; point < polygon.points + polygon.point_count; point++)
        if (!(point->x >= 0 && point->x <= 1 && point->y >= 0 && point->y <= 1))
            return refuse(in, where, "[%g, %g] is outside the cell, which is from [0, 0] to [1, 1] whatever its size",
                          (double)point->x, (double)point->y);
    polygon.kind = TP_POLYGON;
    return tp_geometry_validate(&polygon) == TP_OK || refuse(in, where, "%s", tp_last_error());
}

typedef struct kind_list {
    ARRAY(tp_cell_kind) kinds;
    ARRAY(tp_vec2) points;
} kind_list;

static bool append_kind(const reader *in, const node *where, kind_list *list, tp_cell_kind kind) {
    if (list->kinds.count == TP_MAX_CELL_KINDS)
        return refuse(in, where, "there may be at most %d kinds", TP_MAX_CELL_KINDS);
    ARRAY_PUSH(&list->kinds, kind);
    return true;
}

static void keep_kinds(const reader *in, kind_list *list, tp_geometry_def *out) {
    out->kind_count = (uint32_t)list->kinds.count;
    out->kinds = arena_copy(in->scratch, list->kinds.items, list->kinds.count, sizeof *out->kinds);
    out->point_count = (uint32_t)list->points.count;
    out->points = arena_copy(in->scratch, list->points.items, list->points.count, sizeof *out->points);
    ARRAY_FREE(&list->kinds);
    ARRAY_FREE(&list->points);
}

static bool add_tile_kind(reader *in, const node_pair *pair, kind_list *list) {
    uint32_t mark = 0;
    uint8_t cell;
    if (!read_mark(in, pair->key, &mark)) return false;
    if (find_mark(&(tp_geometry_def){.kinds = list->kinds.items, .kind_count = (uint32_t)list->kinds.count}, mark,
                  &cell))
        return (pair->merged && cell >= TP_CELL_KIND) ||
               refuse(in, pair->key, "%s has a meaning already; choose another character",
                      describe_node(pair->key).chars);
    kind_draft draft = blank_kind();
    const node *polygon = node_get(pair->value, "polygon");
    if (!read_draft(in, pair->value, &kind_type, &draft) || (polygon && !check_polygon(in, polygon, draft.polygon)))
        return false;
    tp_cell_kind kind = finish_kind(&draft);
    kind.tag = mark;
    kind.one_way = draft.shape.def.one_way;
    kind.first_point = (uint32_t)list->points.count;
    kind.point_count = draft.polygon.point_count;
    for (uint32_t i = 0; i < kind.point_count; i++) ARRAY_PUSH(&list->points, draft.polygon.points[i]);
    return append_kind(in, pair->key, list, kind);
}

static bool read_tile_kinds(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    if (value->kind != NODE_MAPPING) return refuse_type(in, value, "a mapping from characters to kinds");
    kind_list list = {0};
    bool valid = true;
    for (uint32_t i = 0; i < value->count; i++) valid &= add_tile_kind(in, &value->pairs[i], &list);
    keep_kinds(in, &list, field);
    return valid;
}

static json_t *write_tile_kinds(const value_type *type, const void *field) {
    (void)type;
    const tp_geometry_def *grid = field;
    json_t *kinds = grid->kind_count ? json_object() : NULL;
    for (uint32_t i = 0; i < grid->kind_count; i++) {
        const tp_cell_kind *kind = &grid->kinds[i];
        json_t *object = write_material(kind);
        if (kind->point_count)
            json_object_set_new(object, "polygon",
                                write_points(grid->points + kind->first_point, kind->point_count, &vector_type, 1));
        if (kind->one_way) json_object_set_new(object, "one_way", json_true());
        json_object_set_new(kinds, text_of_mark(kind->tag).chars, object);
    }
    return kinds;
}

const value_type tile_kinds_type = {"tile_kinds", read_tile_kinds, write_tile_kinds, true, .named_item = &kind_type};

// Edges that are made alike share a kind.
static bool read_edge(reader *in, const node *value, kind_list *list, uint8_t *cell) {
    kind_draft draft = blank_kind();
    if (value->kind == NODE_SCALAR ? !apply_named_material(in, value, &draft.shape)
                                   : !read_draft(in, value, &edge_material_type, &draft))
        return false;
    tp_cell_kind kind = finish_kind(&draft);
    size_t place = 0;
    while (place < list->kinds.count && !memory_matches(&list->kinds.items[place], &kind, sizeof kind)) place++;
    *cell = kind.overrides ? (uint8_t)(TP_CELL_KIND + place) : TP_CELL_SOLID;
    return !kind.overrides || place < list->kinds.count || append_kind(in, value, list, kind);
}

bool read_edge_materials(reader *in, const node *value, tp_geometry_def *out) {
    if (value->kind != NODE_LIST) return refuse_type(in, value, "a list with a material, or ~, for each edge");
    kind_list list = {0};
    uint8_t *cells = arena_allocate(in->scratch, value->count, 1);
    bool valid = true;
    for (uint32_t i = 0; i < value->count && valid; i++) valid = read_edge(in, value->items[i], &list, &cells[i]);
    *out = (tp_geometry_def){.cells = cells, .columns = value->count};
    keep_kinds(in, &list, out);
    return valid;
}

json_t *write_edge_materials(const tp_geometry_def *def) {
    if (def->kind == TP_TILES || !def->kind_count) return NULL;
    json_t *list = json_array();
    for (uint32_t i = 0; i < geometry_edge_count(def); i++) {
        const tp_cell_kind *kind = kind_of_cell(def, def->cells[i]);
        json_array_append_new(list, kind ? write_material(kind) : json_object());
    }
    return list;
}
