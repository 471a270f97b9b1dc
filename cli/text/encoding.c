#include "text/encoding.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

enum { BYTE_ORDER_MARK = 0xfeff, HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, LAST_CODE_POINT = 0x10ffff };

typedef struct encoding {
    size_t width; // of a code unit, in bytes
    bool big_endian;
} encoding;

static uint32_t unit_at(const unsigned char *bytes, encoding form) {
    uint32_t unit = 0;
    for (size_t i = 0; i < form.width; i++) unit = unit << 8 | bytes[form.big_endian ? i : form.width - 1 - i];
    return unit;
}

static encoding detect(const unsigned char *bytes, size_t size) {
    static const encoding wide[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < COUNT_OF(wide); i++) {
        uint32_t first = size >= wide[i].width ? unit_at(bytes, wide[i]) : 0;
        if (first == BYTE_ORDER_MARK || (first > 0 && first < 0x80)) return wide[i];
    }
    return (encoding){.width = 1};
}

static void append_utf8(text_buffer *out, uint32_t code) {
    static const uint32_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    text_append_char(out, (char)(leads[trailing] | code >> 6 * trailing));
    while (trailing--) text_append_char(out, (char)(0x80 | (code >> 6 * trailing & 0x3f)));
}

static bool is_surrogate(uint32_t unit, uint32_t kind) {
    return unit >> 10 == kind >> 10;
}

static uint32_t join_surrogates(uint32_t high, uint32_t low) {
    return 0x10000 + ((high - HIGH_SURROGATE) << 10) + (low - LOW_SURROGATE);
}

static bool append_wide(const unsigned char *bytes, size_t size, encoding form, text_buffer *out) {
    for (size_t at = 0; at + form.width <= size; at += form.width) {
        uint32_t code = unit_at(bytes + at, form);
        if (is_surrogate(code, HIGH_SURROGATE) && form.width == 2 && at + 4 <= size) {
            at += 2;
            uint32_t low = unit_at(bytes + at, form);
            if (!is_surrogate(low, LOW_SURROGATE)) return false;
            code = join_surrogates(code, low);
        }
        if (is_surrogate(code, HIGH_SURROGATE) || is_surrogate(code, LOW_SURROGATE) || code > LAST_CODE_POINT)
            return false;
        append_utf8(out, code);
    }
    return size % form.width == 0;
}

static void tidy(text_buffer *text, size_t start) {
    char *chars = text->chars;
    size_t kept = start;
    for (size_t at = start + (string_starts_with(chars + start, "\xef\xbb\xbf") ? 3 : 0); at < text->length; at++) {
        if (chars[at] != '\r')
            chars[kept++] = chars[at];
        else if (chars[at + 1] != '\n')
            chars[kept++] = '\n';
    }
    text_truncate(text, kept);
}

bool decode_text(const void *bytes, size_t size, text_buffer *out) {
    encoding form = detect(bytes, size);
    size_t start = out->length;
    text_append_bytes(out, bytes, form.width == 1 ? size : 0);
    bool whole = form.width == 1 || append_wide(bytes, size, form, out);
    tidy(out, start);
    return whole;
}

// 0 unless `text` starts with a \u escape.
static uint32_t escaped_unit(const char *text) {
    char digits[5] = {0};
    if (!string_starts_with(text, "\\u")) return 0;
    for (size_t i = 0; i < 4 && isxdigit((unsigned char)text[2 + i]); i++) digits[i] = text[2 + i];
    return (uint32_t)strtoul(digits, NULL, 16);
}

void decode_surrogate_escapes(text_buffer *text) {
    enum { ESCAPE_LENGTH = 6 };
    if (!strstr(text_string(text), "\\u")) return;
    text_buffer out = {0};
    for (const char *at = text->chars, *end = at + text->length; at < end;) {
        uint32_t high = escaped_unit(at),
                 low = is_surrogate(high, HIGH_SURROGATE) ? escaped_unit(at + ESCAPE_LENGTH) : 0;
        size_t taken = at[0] == '\\' && at[1] == '\\' ? 2 : 1;
        if (is_surrogate(low, LOW_SURROGATE)) {
            append_utf8(&out, join_surrogates(high, low));
            taken = 2 * ESCAPE_LENGTH;
        } else {
            text_append_bytes(&out, at, taken);
        }
        at += taken;
    }
    text_free(text);
    *text = out;
}
