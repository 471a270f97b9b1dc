#include "api/api.h"
#include "step/step.h"

const char *tp_counter_name(tp_counter counter) {
    return tpi_counter_name(counter);
}

uint64_t tp_world_counter(const tp_world *world, tp_counter counter) {
    return world != NULL && tpi_counter_name(counter) != NULL ? tpi_step_counter(world, counter) : 0;
}

tp_status tp_world_get_profile(const tp_world *world, tp_profile *out) {
    ENTER(world);
    REQUIRE_GIVEN(out);
    *out = tpi_step_profile(world);
    return TP_OK;
}

tp_status tp_world_set_profile_detail(tp_world *world, bool detail) {
    ENTER(world);
    return tpi_step_set_profile_detail(world, detail);
}
