#include "trace/shape_text.h"

#include <string.h>

static const char cell_marks[] = {[TP_CELL_EMPTY] = '.', [TP_CELL_SOLID] = '#', [TP_CELL_ONE_WAY] = '-', '\0'};

void shape_text_write(text_buffer *line, const form_shape *shape) {
    const tp_geometry_def *geometry = &shape->geometry;
    record_write(line, &record_shape, shape, NULL);
    if (geometry->point_count) text_append(line, " points");
    for (uint32_t i = 0; i < geometry->point_count; i++) {
        record_write_float(line, geometry->points[i].x);
        record_write_float(line, geometry->points[i].y);
    }
    if (geometry->rows) text_append(line, " rows");
    for (size_t i = 0; i < (size_t)geometry->rows * geometry->columns; i++) {
        if (i % geometry->columns == 0) text_append_char(line, ' ');
        text_append_char(line, cell_marks[geometry->cells[i]]);
    }
}

static void read_points(record_parser *parser, arena *storage, tp_geometry_def *geometry) {
    ARRAY(tp_vec2) points = {0};
    for (tp_vec2 point; *parser->word && record_read_float(parser, &point.x) && record_read_float(parser, &point.y);)
        ARRAY_PUSH(&points, point);
    geometry->points = arena_copy(storage, points.items, points.count, sizeof *points.items);
    geometry->point_count = (uint32_t)points.count;
    ARRAY_FREE(&points);
}

static void read_rows(record_parser *parser, arena *storage, tp_geometry_def *geometry) {
    ARRAY(uint8_t) cells = {0};
    size_t columns = strlen(parser->word);
    for (; columns && strspn(parser->word, cell_marks) == columns && !parser->word[columns]; geometry->rows++)
        for (const char *mark = record_take(parser); *mark; mark++)
            ARRAY_PUSH(&cells, (uint8_t)(strchr(cell_marks, *mark) - cell_marks));
    if (*parser->word) record_fail(parser, "a row of '.', '#' and '-' as long as the first");
    geometry->cells = arena_copy(storage, cells.items, cells.count, sizeof *cells.items);
    geometry->columns = (uint32_t)columns;
    ARRAY_FREE(&cells);
}

static bool has_its_points(const tp_geometry_def *geometry) {
    uint32_t count = geometry->point_count;
    switch (geometry->kind) {
    case TP_SEGMENT: return count == 2;
    case TP_POLYGON: return count >= 3 && count <= TP_MAX_POLYGON_POINTS;
    case TP_CHAIN: return count >= 2;
    case TP_EDGES: return count >= 2 && count % 2 == 0;
    default: return count == 0;
    }
}

bool shape_text_read(record_parser *parser, arena *storage, form_shape *shape) {
    *shape = (form_shape){0};
    if (!record_read(parser, &record_shape, shape)) return false;
    if (record_accept(parser, "points")) read_points(parser, storage, &shape->geometry);
    if (!parser->problem && record_accept(parser, "rows")) read_rows(parser, storage, &shape->geometry);
    if (!has_its_points(&shape->geometry)) record_fail(parser, "as many points as this kind of shape has");
    return !parser->problem;
}
