#include "scenario/points.h"

#include "keys/loop.h"

#include <string.h>

typedef struct point_list {
    ARRAY(tp_vec2) points;
    bool valid;
} point_list;

static const key repeated_point_keys[] = {
    {"for", &loop_type, 0, "Repeats the point"}, {"point", &vector_type, 0, "Each copy's [x, y]"}, {0}};
const value_type point_type = {"point", .schema = SCHEMA_VECTOR, .keys = repeated_point_keys};

static void add_repeated_point(reader *in, const node *entry, void *context) {
    point_list *list = context;
    tp_vec2 point = {0};
    list->valid &= read_keys(in, entry, &point_type, &point) && require_key(in, entry, "point", "a repeated point");
    ARRAY_PUSH(&list->points, point);
}

bool read_points(reader *in, const node *value, tp_geometry_def *out) {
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

json_t *write_points(const tp_vec2 *points, uint32_t count, const value_type *item, uint32_t stride) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i += stride) json_array_append_new(list, item->write(item, points + i));
    return list;
}

static bool read_points_key(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    return read_points(in, value, field);
}

const value_type points_type = {"points", read_points_key, .item = &point_type};

static bool is_point(const node *value) {
    return value->kind == NODE_LIST && value->count && value->items[0]->kind == NODE_SCALAR;
}

static bool read_hole(reader *in, const node *value, tp_geometry_def *out) {
    if (is_point(value))
        return refuse(in, value, "this is a point, and each hole is a list of them; add a pair of brackets");
    return read_points(in, value, out) &&
           (out->point_count >= 3 || refuse(in, value, "a hole needs 3 points or more, and has %u", out->point_count));
}

bool read_holes(reader *in, const node *value, tp_geometry_def *holes) {
    if (value->kind != NODE_LIST) return refuse_type(in, value, "a list of lists of points");
    uint32_t *starts = arena_allocate(in->scratch, value->count, sizeof *starts);
    ARRAY(tp_vec2) points = {0};
    bool valid = true;
    for (uint32_t i = 0; i < value->count && valid; i++) {
        tp_geometry_def hole = {0};
        valid = read_hole(in, value->items[i], &hole);
        starts[i] = (uint32_t)points.count;
        for (uint32_t k = 0; k < hole.point_count; k++) ARRAY_PUSH(&points, hole.points[k]);
    }
    *holes = (tp_geometry_def){.points = arena_copy(in->scratch, points.items, points.count, sizeof(tp_vec2)),
                               .point_count = (uint32_t)points.count,
                               .holes = starts,
                               .hole_count = value->count};
    ARRAY_FREE(&points);
    return valid;
}

void join_holes(arena *pool, const tp_geometry_def *holes, tp_geometry_def *outline) {
    uint32_t outer = outer_point_count(outline);
    tp_vec2 *points = arena_allocate(pool, (size_t)outer + holes->point_count, sizeof *points);
    uint32_t *starts = arena_allocate(pool, holes->hole_count, sizeof *starts);
    memcpy(points, outline->points, outer * sizeof *points);
    memcpy(points + outer, holes->points, holes->point_count * sizeof *points);
    for (uint32_t i = 0; i < holes->hole_count; i++) starts[i] = outer + holes->holes[i];
    *outline = tp_outline(points, outer + holes->point_count);
    outline->holes = starts;
    outline->hole_count = holes->hole_count;
}

json_t *write_holes(const tp_geometry_def *outline) {
    json_t *list = outline->hole_count ? json_array() : NULL;
    for (uint32_t i = 0; i < outline->hole_count; i++) {
        uint32_t first = outline->holes[i],
                 end = i + 1 < outline->hole_count ? outline->holes[i + 1] : outline->point_count;
        json_array_append_new(list, write_points(outline->points + first, end - first, &vector_type, 1));
    }
    return list;
}
