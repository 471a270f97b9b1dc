#include "def/fields.h"

tp_status tpi_refuse_float(const field *of, const float *values, uint32_t wrong) {
    float value = values[wrong];
    if (of->size > sizeof(float)) {
        vec2 vector = {values[wrong & ~1u], values[wrong | 1]};
        TP_TRY(tpi_check_vector(of->name, vector));
        return tpi_fail(TP_ERROR_INVALID, "%s must be within %g of 0, got (%g, %g)", of->name, of->most, vector.x,
                        vector.y);
    }
    if (of->most < FLT_MAX) {
        return tpi_fail(TP_ERROR_INVALID, "%s must be from %g to %g, got %g", of->name, of->least, of->most, value);
    }
    const char *sign = of->least > 0 ? " and above 0" : of->least == 0 ? " and not negative" : "";
    return tpi_fail(TP_ERROR_INVALID, "%s must be finite%s, got %g", of->name, sign, value);
}
