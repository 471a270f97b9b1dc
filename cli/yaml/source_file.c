#include "yaml/source_file.h"

#include "text/text.h"

#include <iconv.h>

static const char UTF8_MARK[] = "\xef\xbb\xbf";

// It stops at any damage, which libyaml reports.
static char *text_of_utf16(const void *bytes, size_t size) {
    size_t room = size / 2 * 3;
    char *text = memory_zeroed(room + 1, 1), *from = (char *)(uintptr_t)bytes, *to = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) return text;
    iconv(converter, &from, &size, &to, &room);
    iconv_close(converter);
    return text;
}

static char *text_of_utf8(const char *bytes, size_t size) {
    size_t mark = strlen(UTF8_MARK), skipped = size >= mark && memory_matches(bytes, UTF8_MARK, mark) ? mark : 0;
    text_buffer text = {0};
    if (size) text_append_bytes(&text, bytes + skipped, size - skipped);
    return text_release(&text);
}

void source_file_fill(source_file *file, arena *pool, const void *bytes, size_t size, yaml_encoding_t encoding) {
    bool is_utf16 = encoding == YAML_UTF16LE_ENCODING || encoding == YAML_UTF16BE_ENCODING;
    file->text = is_utf16 ? text_of_utf16(bytes, size) : text_of_utf8(bytes, size);
    ARRAY(uint32_t) lines = {0};
    for (const char *at = file->text;; at += string_starts_with(at, "\r\n") ? 2 : 1) {
        ARRAY_PUSH(&lines, (uint32_t)(at - file->text));
        at += line_length(at);
        if (!*at) break;
    }
    file->lines = arena_copy(pool, lines.items, lines.count, sizeof *lines.items);
    file->line_count = (uint32_t)lines.count;
    ARRAY_FREE(&lines);
}

node place_at_offset(const source_file *file, size_t offset) {
    node place = {.file = file, .line = 1, .column = 1};
    while (place.line < file->line_count && file->lines[place.line] <= offset) place.line++;
    for (size_t at = file->lines[place.line - 1]; at < offset && file->text[at]; at++)
        place.column += (file->text[at] & 0xc0) != 0x80;
    return place;
}
