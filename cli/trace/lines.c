#include "trace/lines.h"

#include "file/path.h"
#include "text/json.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool fail(line_reader *lines, exit_status status, const char *problem) {
    if (lines->status != EXIT_OK) return false;
    lines->status = status;
    lines->problem = problem;
    return false;
}

static int next_byte(line_reader *lines) {
    int byte = gzgetc(lines->file), cause = Z_OK;
    if (byte < 0) gzerror(lines->file, &cause);
    if (cause == Z_ERRNO) fail(lines, path_failure_status(errno), strerror(errno));
    if (cause != Z_OK) fail(lines, EXIT_INVALID, "the gzip data is damaged or cut short");
    return byte;
}

// By the byte order mark, or else by the zero byte that UTF-16 gives an ASCII letter.
static void detect_encoding(line_reader *lines) {
    int first = next_byte(lines), second = next_byte(lines);
    if ((first == 0xff && second == 0xfe) || (first > 0 && second == 0)) lines->encoding = LINES_UTF16_LITTLE;
    if ((first == 0xfe && second == 0xff) || (first == 0 && second > 0)) lines->encoding = LINES_UTF16_BIG;
    if (second >= 0) gzungetc(second, lines->file);
    if (first >= 0) gzungetc(first, lines->file);
}

void lines_open(line_reader *lines, const char *path, size_t longest) {
    *lines = (line_reader){.longest = longest};
    lines->file = strcmp(path, "-") == 0 ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path, "rb");
    if (lines->file)
        detect_encoding(lines);
    else
        fail(lines, path_failure_status(errno), strerror(errno));
}

// A byte of UTF-8, or a 16-bit unit of UTF-16. Negative at the end.
static long next_unit(line_reader *lines) {
    long first = next_byte(lines);
    if (lines->encoding == LINES_UTF8 || first < 0) return first;
    long second = next_byte(lines);
    if (second < 0) return second;
    return lines->encoding == LINES_UTF16_BIG ? first << 8 | second : second << 8 | first;
}

static void append_unit(line_reader *lines, long code) {
    int trailing = 0;
    if (lines->encoding != LINES_UTF8) {
        if (code >= 0xd800 && code < 0xdc00) code = 0x10000 + ((code & 0x3ff) << 10) + (next_unit(lines) & 0x3ff);
        trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    }
    static const long leads[] = {0, 0xc0, 0xe0, 0xf0};
    text_append_char(&lines->line, (char)(leads[trailing] | code >> 6 * trailing));
    while (trailing--) text_append_char(&lines->line, (char)(0x80 | (code >> 6 * trailing & 0x3f)));
}

bool string_is_utf8(const char *string) {
    while (*string && (unsigned char)*string < 0x80) string++;
    json_t *checked = *string ? json_string(string) : json_null(); // Jansson takes nothing else
    json_decref(checked);
    return checked != NULL;
}

bool lines_next(line_reader *lines) {
    if (lines->status != EXIT_OK) return false;
    text_truncate(&lines->line, 0);
    long unit = next_unit(lines);
    if (unit == '\n' && lines->after_return) unit = next_unit(lines);
    if (unit < 0) return false;
    for (lines->number++; unit >= 0 && unit != '\n' && unit != '\r'; unit = next_unit(lines)) {
        if (unit == 0) return fail(lines, EXIT_INVALID, "a zero byte: this is not text in UTF-8 or UTF-16");
        if (lines->line.length >= lines->longest) return fail(lines, EXIT_INVALID, "the line is too long");
        append_unit(lines, unit);
        if (lines->line.length == 3 && strcmp(lines->line.chars, "\xef\xbb\xbf") == 0) text_truncate(&lines->line, 0);
    }
    lines->after_return = unit == '\r';
    if (!string_is_utf8(text_string(&lines->line))) fail(lines, EXIT_INVALID, "this is not text in UTF-8 or UTF-16");
    return lines->status == EXIT_OK;
}

void lines_close(line_reader *lines) {
    if (lines->file) gzclose(lines->file);
    text_free(&lines->line);
}
