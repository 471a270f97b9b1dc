#include "text/text.h"

#include <stdio.h>
#include <string.h>

// Makes room for `count` more bytes and the final zero, and returns where they go.
static char *room_for(text_buffer *text, size_t count) {
    text->chars = array_with_room(text->chars, &text->capacity, text->length + count + 1, 1);
    return text->chars + text->length;
}

void text_append_bytes(text_buffer *text, const void *bytes, size_t count) {
    char *end = room_for(text, count);
    if (count) memcpy(end, bytes, count);
    end[count] = '\0';
    text->length += count;
}

void text_append(text_buffer *text, const char *string) {
    text_append_bytes(text, string, strlen(string));
}

void text_append_char(text_buffer *text, char character) {
    text_append_bytes(text, &character, 1);
}

void text_vprintf(text_buffer *text, const char *format, va_list values) {
    va_list again;
    va_copy(again, values);
    char *end = room_for(text, 0);
    size_t room = text->capacity - text->length;
    int printed = vsnprintf(end, room, format, values);
    size_t count = printed > 0 ? (size_t)printed : 0;
    if (count >= room) vsnprintf(room_for(text, count), count + 1, format, again);
    text->length += count;
    va_end(again);
}

void text_printf(text_buffer *text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    text_vprintf(text, format, values);
    va_end(values);
}

void text_truncate(text_buffer *text, size_t length) {
    if (length >= text->length) return;
    text->length = length;
    text->chars[length] = '\0';
}

const char *text_string(const text_buffer *text) {
    return text->chars ? text->chars : "";
}

char *text_release(text_buffer *text) {
    char *string = text->chars ? text->chars : string_copy("");
    *text = (text_buffer){0};
    return string;
}

void text_free(text_buffer *text) {
    free(text->chars);
    *text = (text_buffer){0};
}

char *string_printf(const char *format, ...) {
    text_buffer text = {0};
    va_list values;
    va_start(values, format);
    text_vprintf(&text, format, values);
    va_end(values);
    return text_release(&text);
}

bool string_starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool string_ends_with(const char *string, const char *suffix) {
    size_t length = strlen(string), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(string + length - suffix_length, suffix) == 0;
}

size_t string_characters(const char *string) {
    size_t count = 0;
    for (; *string; string++) count += ((unsigned char)*string & 0xc0) != 0x80;
    return count;
}

static int compare_strings(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void string_list_sort(string_list *list) {
    ARRAY_SORT(list, compare_strings);
}

void string_list_free(string_list *list) {
    for (size_t i = 0; i < list->count; i++) free(list->items[i]);
    ARRAY_FREE(list);
}
