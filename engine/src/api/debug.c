#include "debug/debug.h"

#include "api/api.h"

tp_status tp_world_get_debug_geometry(tp_world *world, uint32_t what, tp_debug_geometry *out) {
    ENTER(world);
    REQUIRE_GIVEN(out);
    return tpi_world_debug_geometry(world, what, out);
}
