// A rectangle of the window, in points from its top left corner.
#ifndef TOPPLE_STATE_AREA_H
#define TOPPLE_STATE_AREA_H

#include <topple/base.h>

typedef struct area {
    float x, y, width, height;
} area;

static inline float area_right(area self) {
    return self.x + self.width;
}

static inline float area_bottom(area self) {
    return self.y + self.height;
}

static inline tp_vec2 area_center(area self) {
    return (tp_vec2){self.x + 0.5f * self.width, self.y + 0.5f * self.height};
}

static inline bool area_holds(area self, tp_vec2 point) {
    return point.x >= self.x && point.x < area_right(self) && point.y >= self.y && point.y < area_bottom(self);
}

static inline area area_inset(area self, float across, float down) {
    return (area){self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down};
}

// Each takes a strip off one side of `from`, and returns it.

static inline area area_cut_left(area *from, float width) {
    from->x += width;
    from->width -= width;
    return (area){from->x - width, from->y, width, from->height};
}

static inline area area_cut_right(area *from, float width) {
    from->width -= width;
    return (area){area_right(*from), from->y, width, from->height};
}

static inline area area_cut_top(area *from, float height) {
    from->y += height;
    from->height -= height;
    return (area){from->x, from->y - height, from->width, height};
}

static inline area area_cut_bottom(area *from, float height) {
    from->height -= height;
    return (area){from->x, area_bottom(*from), from->width, height};
}

#endif
