// Any text either gives a range with no NaN in it, or is refused with a message.
#include "expression/expression.h"
#include "text/text.h"

#include <math.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static bool one_letter(void *context, const char *name, size_t length, double *out) {
    (void)context;
    *out = *name - 'i';
    return length == 1;
}

static double a_half(void *context) {
    (void)context;
    return 0.5;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = memory_zeroed(size + 1, 1);
    memcpy(text, bytes, size);
    range value;
    expression_error error = {0};
    bool valid = evaluate_expression(text, &(expression_scope){one_letter, a_half, NULL, a_half}, &value, &error);
    if (valid == (*error.message != '\0')) abort();
    if (valid && (isnan(value.low) || isnan(value.high))) abort();
    if (valid && value.form != RANGE_SPAN && !(isfinite(value.low) && isfinite(value.high) && value.low <= value.high))
        abort();
    free(text);
    return 0;
}
