#include "api/api.h"

const char *tp_last_error(void) {
    return tpi_last_error();
}
const char *tp_version(void) {
    return TP_VERSION_STRING;
}
uint32_t tp_simulation_version(void) {
    return TP_SIMULATION_VERSION;
}

const char *tp_status_name(tp_status status) {
    static const char *const names[] = {"ok", "invalid", "stale", "memory", "unsupported", "corrupt", "sink"};
    return status >= 0 && (size_t)status < COUNT_OF(names) ? names[status] : "unknown";
}

tp_rotation tp_rotation_from_angle(float angle) {
    USE_STANDARD_FLOAT_MODE();
    return tpi_rotation_of(angle);
}

float tp_rotation_angle(tp_rotation rotation) {
    USE_STANDARD_FLOAT_MODE();
    return tpi_angle_of(rotation);
}

bool tp_simd_is_available(tp_simd simd) {
    return tpi_simd_is_available(simd);
}
const char *tp_simd_name(tp_simd simd) {
    return tpi_simd_name(simd);
}
