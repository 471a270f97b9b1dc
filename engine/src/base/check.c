#include "base/check.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error                                                                                                                 \
    "Fast maths would change results and let NaN through. Add -fno-fast-math -ffp-contract=off to the engine's flags."
#endif

static _Thread_local char message[ERROR_CAPACITY];

tp_status tpi_fail(tp_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return status;
}

tp_status tpi_blame(tp_status status, const char *format, ...) {
    if (status == TP_OK) {
        return TP_OK;
    }
    char place[ERROR_CAPACITY];
    char cause[ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    memcpy(cause, message, sizeof cause);
    return tpi_fail(status, "%s: %s", place, cause);
}

const char *tpi_last_error(void) {
    return message;
}

tp_status tpi_check_finite(const char *field, float value) {
    TP_REQUIRE(isfinite(value), "%s must be finite, got %g", field, value);
    return TP_OK;
}

tp_status tpi_check_positive(const char *field, float value) {
    TP_REQUIRE(isfinite(value) && value > 0, "%s must be finite and above 0, got %g", field, value);
    return TP_OK;
}

tp_status tpi_check_not_negative(const char *field, float value) {
    TP_REQUIRE(isfinite(value) && value >= 0, "%s must be finite and not negative, got %g", field, value);
    return TP_OK;
}

tp_status tpi_check_vector(const char *field, tp_vec2 value) {
    TP_REQUIRE(isfinite(value.x) && isfinite(value.y), "%s must be finite, got (%g, %g)", field, value.x, value.y);
    return TP_OK;
}

tp_status tpi_check_range(const char *field, int64_t value, int64_t least, int64_t most) {
    TP_REQUIRE(value >= least && value <= most, "%s must be from %lld to %lld, got %lld", field, (long long)least,
               (long long)most, (long long)value);
    return TP_OK;
}

tp_status tpi_check_reserved(const char *owner, const uint8_t *bytes, size_t count) {
    uint8_t bits = 0;
    for (size_t i = 0; i < count; i++) {
        bits |= bytes[i];
    }
    TP_REQUIRE(bits == 0, "the reserved bytes of %s must be zero; start from its default", owner);
    return TP_OK;
}

tp_status tpi_check_buffer(const void *buffer, uint32_t capacity, const uint32_t *count) {
    REQUIRE_GIVEN(count);
    TP_REQUIRE(buffer != NULL || capacity == 0, "the buffer is null, but its capacity is %u", capacity);
    return TP_OK;
}
