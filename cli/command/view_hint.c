#include "command/view_hint.h"

#include <string.h>

// Quoted, where a shell would not take it as it is.
static void append_argument(text_buffer *out, const char *option, const char *value) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./,:";
    const char *quote = value[strspn(value, plain)] ? "'" : "";
    text_printf(out, " %s%s%s", option, *option ? " " : "", quote);
    for (; *value; value++) {
        if (*value == '\'') text_append(out, "'\\'");
        text_append_char(out, *value);
    }
    text_append(out, quote);
}

void append_view_hint(text_buffer *out, const char *path, const string_list *overrides, const char *engine,
                      const char *against, const trace_difference *found) {
    int32_t step = found->first.step != NO_STEP ? found->first.step : difference_step(found);
    if (step == NO_STEP) step = found->first_hash;
    if (step == NO_STEP) return;
    text_append(out, "view          topple view");
    append_argument(out, "", path);
    for (size_t i = 0; i < overrides->count; i++) append_argument(out, "--set", overrides->items[i]);
    if (engine) append_argument(out, "--engine", engine);
    append_argument(out, "--against", against);
    text_printf(out, " --at %d\n", step < found->actual_steps.last ? step : found->actual_steps.last);
}
