#include "edit/edit.h"

tp_status geometry_create(tp_world *world, const tp_geometry_def *def, tp_geometry *out) {
    REQUIRE_GIVEN(out);
    TP_TRY(outline_check(def));
    tp_geometry_def kept = *def;
    TP_TRY(geometries_reserve(world, &kept, 0));
    *out = geometry_handle(world, geometries_insert(world, &kept, false));
    return TP_OK;
}

tp_status geometry_destroy(tp_world *world, tp_geometry handle) {
    uint32_t index = find_geometry(world, handle);
    if (index == NONE) {
        return excuse_handle(world, "geometry", handle.bits);
    }
    geometry_unname(world, index);
    return TP_OK;
}
