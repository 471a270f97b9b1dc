#include "import/view.h"

#include "geometry/piece.h"
#include "geometry/plane.h"
#include "text/number.h"

typedef struct extent {
    tp_pose pose; // of the body in hand
    tp_bounds bounds;
} extent;

static void enclose_piece(const convex_piece *piece, void *context) {
    extent *self = context;
    for (uint32_t i = 0; i < piece->count; i++)
        self->bounds = plane_enclose(self->bounds, tp_to_world(self->pose, piece->points[i]), piece->radius);
}

void import_append_view(const scenario *scene, text_buffer *yaml) {
    const double aspect = 1.6, margin = 1.12; // as a picture has by default
    bool moves = false;
    for (size_t i = 0; i < scene->bodies.count; i++) moves |= scene->bodies.items[i].can_move;
    extent all = {.bounds = NO_BOUNDS};
    for (size_t i = 0; i < scene->bodies.count && moves; i++) {
        const scenario_body *body = &scene->bodies.items[i];
        all.pose = (tp_pose){body->def.position, tp_rotation_from_angle(body->def.angle)};
        for (uint32_t k = 0; k < body->shape_count; k++) {
            const tp_shape_def *shape = &body->shapes[k];
            cut_into_pieces(shape->inline_geometry, &(piece_cutter){shape->offset, shape->rotation, body->def.scale,
                                                                    true, enclose_piece, &all});
        }
    }
    tp_vec2 size = tp_sub(all.bounds.max, all.bounds.min), center = plane_mix(all.bounds.min, all.bounds.max, 0.5f);
    double height = margin * fmax(size.y, (double)size.x / aspect);
    if (!plane_bounds_are_real(all.bounds) || !(height > 0) || height + (double)tp_length(center) > 1e9) return;
    text_printf(yaml, "view: {center: [%s, %s], height: %s}\n", format_rounded(center.x, 6).chars,
                format_rounded(center.y, 6).chars, format_rounded(height, 3).chars);
}
