#include "edit/edit.h"

tp_status tpi_geometry_create(tp_world *world, const tp_geometry_def *def, tp_geometry *out) {
    REQUIRE_GIVEN(out);
    TP_TRY(tpi_outline_check(def));
    blueprint kept;
    TP_TRY(tpi_geometry_draft(world, def, &kept));
    TP_TRY(tpi_geometries_reserve(world, &kept, 0));
    *out = geometry_handle(world, tpi_geometries_insert(world, &kept, false));
    return TP_OK;
}

tp_status tpi_geometry_destroy(tp_world *world, tp_geometry handle) {
    uint32_t index = find_geometry(world, handle);
    if (index == NONE) {
        return tpi_excuse_handle(world, "geometry", handle.bits);
    }
    tpi_geometry_unname(world, index);
    return TP_OK;
}
