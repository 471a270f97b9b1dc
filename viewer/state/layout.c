#include "state/layout.h"

static const float header_height = 42, transport_height = 92, error_curve_height = 62;
static const float panel_width = 264, panel_margin = 12;

window_layout layout_window(tp_vec2 size, bool has_error_curve) {
    window_layout layout = {.whole = {0, 0, size.x, size.y}};
    layout.stage = layout.whole;
    layout.header = area_cut_top(&layout.stage, header_height);
    layout.transport = area_cut_bottom(&layout.stage, transport_height + (has_error_curve ? error_curve_height : 0));
    area inner = area_inset(layout.stage, panel_margin, panel_margin);
    layout.profiler = area_cut_left(&inner, panel_width);
    layout.inspector = area_cut_right(&inner, panel_width);
    return layout;
}
