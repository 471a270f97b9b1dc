// This folder owns text: strings, numbers, spelling and JSON.
// This header is the growing string.
#ifndef TOPPLE_TEXT_TEXT_H
#define TOPPLE_TEXT_TEXT_H

#include "base/memory.h"
#include "base/status.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

// Empty when zeroed. Once anything has been appended, `chars` ends in a zero byte.
typedef struct text_buffer {
    char *chars;
    size_t length, capacity;
} text_buffer;

void text_append(text_buffer *text, const char *string);
void text_append_bytes(text_buffer *text, const void *bytes, size_t count);
void text_append_char(text_buffer *text, char character);
void text_printf(text_buffer *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(text_buffer *text, const char *format, va_list values) PRINTF_LIKE(2, 0);
void text_truncate(text_buffer *text, size_t length);
const char *text_string(const text_buffer *text); // never NULL
char *text_release(text_buffer *text);            // hands the string over, to be freed; never NULL
void text_free(text_buffer *text);

// A new string, to be freed.
char *string_printf(const char *format, ...) PRINTF_LIKE(1, 2);
bool string_starts_with(const char *string, const char *prefix);
bool string_ends_with(const char *string, const char *suffix);
size_t string_characters(const char *string); // of UTF-8

// Strings that the list owns.
typedef ARRAY(char *) string_list;
void string_list_sort(string_list *list);
void string_list_free(string_list *list);

#endif
