#include "state/layout.h"

#include <math.h>

static const float header_height = 42, transport_height = 92, error_curve_height = 62;
static const float panel_width = 264, panel_margin = 12, browser_width = 300;
static const float plot_height = 76, most_plots_share = 0.5f;

window_layout layout_window(tp_vec2 size, window_parts shown) {
    window_layout layout = {.whole = {0, 0, size.x, size.y}};
    layout.stage = layout.whole;
    layout.header = area_cut_top(&layout.stage, header_height);
    layout.transport = area_cut_bottom(&layout.stage, transport_height + (shown.error_curve ? error_curve_height : 0));
    float plots = fminf((float)shown.plots * plot_height, most_plots_share * fmaxf(layout.stage.height, 0));
    layout.plots = area_cut_bottom(&layout.stage, plots);
    layout.browser = area_cut_left(&layout.stage, shown.browser ? browser_width : 0);
    area inner = area_inset(layout.stage, panel_margin, panel_margin);
    layout.sliders = area_cut_left(&inner, shown.sliders ? panel_width : 0);
    area_cut_left(&inner, shown.sliders ? panel_margin : 0);
    layout.profiler = area_cut_left(&inner, panel_width);
    layout.inspector = area_cut_right(&inner, panel_width);
    return layout;
}
