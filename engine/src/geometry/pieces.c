/* A geometry's pieces, for a caller with no world. */
#include "geometry/outline.h"

typedef struct listener {
    piece_visitor *visit;
    void *context;
    bool is_level;
} listener;

/* The edges of level geometry are kept backwards. */
static void report_piece(void *context, const fragment *cut) {
    const listener *to = context;
    vec2 points[TP_MAX_POLYGON_POINTS];
    for (uint32_t i = 0; i < cut->hull.count; i++) {
        points[i] = cut->hull.corners[to->is_level && cut->hull.count == 2 ? 1 - i : i].point;
    }
    to->visit(to->context,
              &(tp_piece){points, cut->hull.count, cut->hull.radius, cut->source.first, cut->source.inner_faces});
}

tp_status tpi_geometry_cut(const tp_geometry_def *def, piece_visitor *visit, void *context) {
    TP_TRY(tpi_outline_check(def));
    memory *scratch = NULL;
    if (def->kind == TP_OUTLINE) {
        scratch = tpi_memory_create_owner((tp_allocator){0}, sizeof *scratch);
        TP_TRY(scratch != NULL ? TP_OK : TP_ERROR_MEMORY);
    }
    blueprint plan;
    tp_status status = tpi_blueprint_of(scratch, def, &(part_array){0}, &plan);
    if (status == TP_OK && visit != NULL) {
        tpi_outline_visit(&plan, IN_PLACE, report_piece, &(listener){visit, context, is_level_geometry(def->kind)});
    }
    if (scratch != NULL) {
        tpi_memory_destroy_owner(scratch);
    }
    return status;
}
