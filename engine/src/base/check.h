/* Failures, their messages, and the checks of single values. */
#ifndef TOPPLE_BASE_CHECK_H
#define TOPPLE_BASE_CHECK_H

#include "base/compiler.h"

#include <topple/topple.h>

enum { ERROR_CAPACITY = 256 };

/* Records this thread's error message and returns `status`. */
RARELY_CALLED LIKE_PRINTF(2) tp_status tpi_fail(tp_status status, const char *format, ...);
/* Unless `status` is TP_OK, puts a place and a colon before the message. Returns `status`. */
LIKE_PRINTF(2) tp_status tpi_blame(tp_status status, const char *format, ...);
const char *tpi_last_error(void);

#define TP_REQUIRE(condition, ...)                                                                                     \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            return tpi_fail(TP_ERROR_INVALID, __VA_ARGS__);                                                            \
        }                                                                                                              \
    } while (0)

#define TP_TRY(call)                                                                                                   \
    do {                                                                                                               \
        tp_status tried = (call);                                                                                      \
        if (tried != TP_OK) {                                                                                          \
            return tried;                                                                                              \
        }                                                                                                              \
    } while (0)

#define REQUIRE_GIVEN(pointer) TP_REQUIRE((pointer) != NULL, "%s must not be null", #pointer)
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Each refuses NaN and infinity too, and names `field` and its value. */
tp_status tpi_check_finite(const char *field, float value);
tp_status tpi_check_positive(const char *field, float value);
tp_status tpi_check_not_negative(const char *field, float value);
tp_status tpi_check_vector(const char *field, tp_vec2 value);
tp_status tpi_check_range(const char *field, int64_t value, int64_t least, int64_t most);
/* A later release may give these bytes a meaning, so this one insists on zeros. */
tp_status tpi_check_reserved(const char *owner, const uint8_t *bytes, size_t count);
/* A buffer for a call that lists things. */
tp_status tpi_check_buffer(const void *buffer, uint32_t capacity, const uint32_t *count);

#endif
