#include "trace/shape_text.h"

#include "geometry/arrays.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// The kinds follow the three plain cells. A cell past these is written as % and two hex digits.
static const char cell_marks[] = ".#-ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

static void write_points(text_buffer *line, const char *word, const tp_vec2 *points, uint32_t first, uint32_t end) {
    text_append(line, word);
    for (uint32_t i = first; i < end; i++) {
        record_write_float(line, points[i].x);
        record_write_float(line, points[i].y);
    }
}

static void write_tiles(text_buffer *line, const tp_geometry_def *grid) {
    for (uint32_t i = 0; i < grid->kind_count; i++) {
        const tp_cell_kind *kind = &grid->kinds[i];
        write_points(line, kind->one_way ? " kind one_way" : " kind", grid->points, kind->first_point,
                     kind->first_point + kind->point_count);
    }
    text_append(line, " rows");
    for (size_t i = 0; i < (size_t)grid->rows * grid->columns; i++) {
        if (i % grid->columns == 0) text_append_char(line, ' ');
        if (grid->cells[i] < sizeof cell_marks - 1)
            text_append_char(line, cell_marks[grid->cells[i]]);
        else
            text_printf(line, "%%%02x", grid->cells[i]);
    }
}

void shape_text_write(text_buffer *line, const form_shape *shape) {
    const tp_geometry_def *geometry = &shape->geometry;
    record_write(line, &record_shape, shape, NULL);
    if (geometry->rows) write_tiles(line, geometry);
    for (uint32_t ring = 0; !geometry->rows && geometry->point_count && ring <= geometry->hole_count; ring++)
        write_points(line, ring ? " hole" : " points", geometry->points, ring ? geometry->holes[ring - 1] : 0,
                     ring < geometry->hole_count ? geometry->holes[ring] : geometry->point_count);
}

typedef struct shape_arrays {
    ARRAY(tp_vec2) points;
    ARRAY(uint32_t) holes;
    ARRAY(tp_cell_kind) kinds;
    ARRAY(uint8_t) cells;
} shape_arrays;

static bool is_at_number(const record_parser *parser) {
    return *parser->word && !isalpha((unsigned char)*parser->word);
}

static void read_points(record_parser *parser, shape_arrays *to) {
    for (tp_vec2 point;
         is_at_number(parser) && record_read_float(parser, &point.x) && record_read_float(parser, &point.y);)
        ARRAY_PUSH(&to->points, point);
}

static void read_kind(record_parser *parser, shape_arrays *to) {
    tp_cell_kind kind = {.first_point = (uint32_t)to->points.count, .one_way = record_accept(parser, "one_way")};
    read_points(parser, to);
    kind.point_count = (uint32_t)to->points.count - kind.first_point;
    ARRAY_PUSH(&to->kinds, kind);
}

static bool read_row(const char *row, shape_arrays *to) {
    while (*row) {
        const char *mark = strchr(cell_marks, *row);
        bool is_escape = *row == '%' && isxdigit((unsigned char)row[1]) && isxdigit((unsigned char)row[2]);
        if (!mark && !is_escape) return false;
        size_t cell = mark ? (size_t)(mark - cell_marks) : strtoul((char[]){row[1], row[2], '\0'}, NULL, 16);
        if (cell >= TP_CELL_KIND + to->kinds.count) return false;
        ARRAY_PUSH(&to->cells, (uint8_t)cell);
        row += mark ? 1 : 3;
    }
    return true;
}

static void read_rows(record_parser *parser, shape_arrays *to, tp_geometry_def *grid) {
    while (*parser->word && !parser->problem) {
        bool is_row = read_row(parser->word, to);
        if (grid->rows++ == 0) grid->columns = (uint32_t)to->cells.count;
        if (is_row && to->cells.count == (size_t)grid->rows * grid->columns)
            record_take(parser);
        else
            record_fail(parser, "a row of '.', '#' and '-' as long as the first");
    }
}

static void read_arrays(record_parser *parser, shape_arrays *to, tp_geometry_def *geometry) {
    if (geometry->kind == TP_TILES) {
        while (!parser->problem && record_accept(parser, "kind")) read_kind(parser, to);
        if (!parser->problem && record_accept(parser, "rows")) read_rows(parser, to, geometry);
    } else if (record_accept(parser, "points")) {
        read_points(parser, to);
        while (!parser->problem && geometry->kind == TP_OUTLINE && record_accept(parser, "hole")) {
            ARRAY_PUSH(&to->holes, (uint32_t)to->points.count);
            read_points(parser, to);
        }
    }
    geometry->points = to->points.items;
    geometry->point_count = (uint32_t)to->points.count;
    geometry->holes = to->holes.items;
    geometry->hole_count = (uint32_t)to->holes.count;
    geometry->kinds = to->kinds.items;
    geometry->kind_count = (uint32_t)to->kinds.count;
    geometry->cells = to->cells.items;
}

static bool has_its_points(const tp_geometry_def *geometry) {
    uint32_t count = geometry->point_count;
    switch (geometry->kind) {
    case TP_SEGMENT: return count == 2;
    case TP_POLYGON:
    case TP_HULL:
    case TP_OUTLINE: return count >= 3;
    case TP_TILES: return true;
    case TP_CHAIN: return count >= 2;
    case TP_EDGES: return count >= 2 && count % 2 == 0;
    default: return count == 0;
    }
}

bool shape_text_read(record_parser *parser, arena *storage, form_shape *shape) {
    *shape = (form_shape){0};
    if (!record_read(parser, &record_shape, shape)) return false;
    shape_arrays arrays = {0};
    read_arrays(parser, &arrays, &shape->geometry);
    if (!has_its_points(&shape->geometry)) record_fail(parser, "as many points as this kind of shape has");
    if (!parser->problem) shape->geometry = copy_geometry(storage, &shape->geometry);
    ARRAY_FREE(&arrays.points);
    ARRAY_FREE(&arrays.holes);
    ARRAY_FREE(&arrays.kinds);
    ARRAY_FREE(&arrays.cells);
    return !parser->problem;
}
