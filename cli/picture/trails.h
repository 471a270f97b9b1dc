// Where bodies have lately been.
#ifndef TOPPLE_PICTURE_TRAILS_H
#define TOPPLE_PICTURE_TRAILS_H

#include "picture/list.h"

enum { TRAIL_POINTS = 48 };

typedef struct trail_point {
    body_index body;
    tp_vec2 position;
} trail_point;

// Empty when zeroed.
typedef struct body_trails {
    struct {
        ARRAY(trail_point) positions; // of the bodies that existed, in order
    } moments[TRAIL_POINTS];          // a ring
    size_t added;
    int32_t last_step;
} body_trails;

// Takes every scene that is shown, and keeps the samples that it wants. A step back starts the trails afresh.
void trails_add(body_trails *trails, const trace_scene *shown);
void trails_draw(draw_list *list, const body_trails *trails, const trace_scene *shown);
void trails_free(body_trails *trails);

#endif
