#include "command/picture_options.h"

#include "picture/picture.h"
#include "text/number.h"
#include "text/spelling.h"

#include <math.h>
#include <string.h>

static overlay_set overlays_named(const char *word) {
    for (int bit = 0; bit < OVERLAY_COUNT; bit++)
        if (words_match(word, overlay_name(bit))) return 1u << bit;
    return words_match(word, "all") ? (1u << OVERLAY_COUNT) - 1 : 0;
}

const char *option_overlays(const char *text, void *field) {
    char *words = string_copy(text), *rest = NULL;
    bool known = true;
    for (char *word = strtok_r(words, ", ", &rest); word && known; word = strtok_r(NULL, ", ", &rest)) {
        known = overlays_named(word) != 0;
        *(overlay_set *)field |= overlays_named(word);
    }
    free(words);
    return known ? NULL : "some of " OVERLAY_NAMES_TEXT ", or all";
}

static bool read_pair(const char *text, const char *separators, float pair[2]) {
    char *first = string_copy(text), *second = strpbrk(first, separators);
    if (second) *second++ = '\0';
    bool read = second && parse_float(first, &pair[0]) && parse_float(second, &pair[1]);
    free(first);
    return read && isfinite(pair[0]) && isfinite(pair[1]);
}

const char *option_size(const char *text, void *field) {
    float sides[2];
    bool valid = read_pair(text, "xX,", sides);
    for (int i = 0; i < 2 && valid; i++) {
        valid = sides[i] >= 1 && sides[i] <= LARGEST_IMAGE_SIDE && sides[i] == floorf(sides[i]);
        if (valid) ((int32_t *)field)[i] = (int32_t)sides[i];
    }
    return valid ? NULL : "a size such as 1280x720, of at most 8192 a side";
}

const char *option_point(const char *text, void *field) {
    float point[2];
    if (!read_pair(text, ",", point)) return "a point such as 1.5,-2";
    *(tp_vec2 *)field = (tp_vec2){point[0], point[1]};
    return NULL;
}

const char *option_length(const char *text, void *field) {
    float *length = field;
    return parse_float(text, length) && *length > 0 && isfinite(*length) ? NULL : "a number above 0";
}
