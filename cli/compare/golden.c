#include "compare/golden.h"

#include "picture/raster.h"

trace *golden_simulate(const scenario *setup, const run_options *running, bool measured) {
    return trace_simulate(
        setup, running,
        (live_options){.every = setup->golden.every, .as_golden = true, .intervals = true, .measured = measured});
}

bool golden_wants_image(const scenario *setup, int32_t step) {
    return index_list_has(setup->golden.images, (uint32_t)step);
}

image golden_paint(const trace_scene *shown, const trace_view *view, tp_bounds focus) {
    camera eye = camera_for_view(view, shown, focus);
    return raster_scene(shown, &eye, &(picture_options){.overlays = OVERLAY_GRID, .tracked_only = true});
}
