#include "import/importer.h"

#include "base/terminal.h"

// The bytes of a character that would end a line or a comment of YAML, or that YAML forbids; or 0.
static size_t unsafe_length(const char *text) {
    static const char *const marks[] = {"\n",           "\t",           "\xe2\x80\xa8", "\xe2\x80\xa9",
                                        "\xef\xbb\xbf", "\xef\xbf\xbe", "\xef\xbf\xbf"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (*text == *marks[i] && string_starts_with(text, marks[i])) return strlen(marks[i]);
    return terminal_control_length(text);
}

static const char *safe_text(importer *self, const char *format, va_list values) PRINTF_LIKE(2, 0);
static const char *safe_text(importer *self, const char *format, va_list values) {
    enum { LONGEST = 900 }; // bytes; a file may repeat one long name many times
    text_buffer text = {0};
    text_vprintf(&text, format, values);
    size_t length = text.length < LONGEST ? text.length : LONGEST;
    while (length && (text.chars[length] & 0xc0) == 0x80) length--;
    text_truncate(&text, length);
    json_t *valid = json_from_string(text_string(&text));
    text_truncate(&text, 0);
    for (const char *at = json_string_value(valid); *at;) {
        size_t unsafe = unsafe_length(at);
        text_append_char(&text, (char)(unsafe ? ' ' : *at));
        at += unsafe ? unsafe : 1;
    }
    const char *kept = arena_string(&self->pool, text_string(&text), text.length);
    json_decref(valid);
    text_free(&text);
    return kept;
}

const char *import_text(importer *self, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const char *text = safe_text(self, format, values);
    va_end(values);
    return text;
}

bool import_refuse(importer *self, const char *format, ...) {
    if (self->status != EXIT_OK) return false;
    va_list values;
    va_start(values, format);
    self->status = complain(EXIT_INVALID, "cannot import %s: %s%s%s", self->path, self->place ? self->place : "",
                            self->place ? ": " : "", safe_text(self, format, values));
    va_end(values);
    return false;
}

void import_leave_out(importer *self, const char *why, const char *format, ...) {
    va_list values;
    va_start(values, format);
    if (!json_object_get(self->left_out, why)) json_object_set_new(self->left_out, why, json_object());
    json_object_set_new(json_object_get(self->left_out, why), safe_text(self, format, values), json_true());
    va_end(values);
}

bool import_spend_points(importer *self, size_t count) {
    enum { MOST_POINTS = 2000000 };
    self->points += count;
    return self->points <= MOST_POINTS || import_refuse(self, "its shapes pass the limit of 2 million points");
}
