#include "import/source.h"

#include "file/claim.h"
#include "file/path.h"
#include "scenario/files.h"
#include "text/number.h"
#include "text/spelling.h"

#include <errno.h>
#include <math.h>

enum { MOST_BYTES = 4 * LARGEST_FILE }; // of all the files together

// The library that R.U.B.E.'s games save with writes comments, as in `"type" : 2 //dynamic`.
static void blank_comments(char *text, size_t size) {
    for (size_t at = 0; at < size; at++) {
        if (text[at] == '"') {
            for (at++; at < size && text[at] != '"'; at++) at += text[at] == '\\';
        } else if (text[at] == '/' && at + 1 < size && text[at + 1] == '/') {
            for (; at < size && text[at] != '\n' && text[at] != '\r'; at++) text[at] = ' ';
        }
    }
}

static json_t *from_json(importer *self, const char *subject, const char *bytes, size_t size) {
    char *text = memory_copy(bytes, size, 1);
    blank_comments(text, size);
    json_error_t error;
    json_t *root = json_loadb(text, size, JSON_DECODE_INT_AS_REAL, &error);
    free(text);
    if (root) return root;
    const char *quotation = strstr(error.text, " near '");
    import_refuse(self, "%s is not valid JSON at line %d, column %d: %.*s", subject, error.line, error.column,
                  (int)(quotation ? (size_t)(quotation - error.text) : strlen(error.text)), error.text);
    return NULL;
}

static json_t *from_any(importer *self, const char *subject, const char *bytes, size_t size) {
    size_t mark = size >= 3 && memory_matches(bytes, "\xef\xbb\xbf", 3) ? 3 : 0;
    size_t start = size >= 2 && (uint8_t)bytes[0] >= 0xfe && (uint8_t)bytes[1] >= 0xfe ? 2 : mark;
    // The zeros are those of UTF-16, which XML may be in.
    while (start < size && strchr(" \t\r\n", bytes[start])) start++;
    if (start < size && bytes[start] == '<') return source_from_xml(self, subject, bytes, size);
    if (start == size)
        import_refuse(self, "%s is empty", subject);
    else if (bytes[start] != '{' && bytes[start] != '/')
        import_refuse(self, "%s is not a save, or a file from Tiled, LDtk or R.U.B.E.", subject);
    else if (memchr(bytes, 0, size < 4 ? size : 4))
        import_refuse(self, "%s is JSON that is not in UTF-8; save it as that", subject);
    else
        return from_json(self, subject, bytes + mark, size - mark);
    return NULL;
}

level_file source_parse(importer *self, const char *path, const char *bytes, size_t size) {
    json_t *root = from_any(self, path == self->path ? "it" : path, bytes, size);
    if (!root) return (level_file){path};
    char *resolved = path_resolve(path);
    json_object_set_new_nocheck(self->files, resolved, root);
    free(resolved);
    return (level_file){path, root};
}

static level_file read_named(importer *self, const char *path, const char *noun) {
    text_buffer bytes = {0};
    level_file file = {path};
    // A pipe or a device might never end.
    int cause = path_exists(path) && !path_is_file(path) ? EINVAL : path_read(path, LARGEST_FILE, &bytes);
    self->bytes += bytes.length;
    output_protect_input(path);
    if (cause)
        import_refuse(self, "cannot read the %s %s: %s", noun, path,
                      cause == EINVAL  ? "it is not an ordinary file"
                      : cause == EFBIG ? "it is larger than the limit of 64 MiB"
                                       : strerror(cause));
    else if (self->bytes > MOST_BYTES)
        import_refuse(self, "with %s, its files pass the limit of 256 MiB", path);
    else
        file = source_parse(self, path, text_string(&bytes), bytes.length);
    text_free(&bytes);
    return file;
}

level_file source_open(importer *self, const char *from, const char *relative, const char *noun) {
    if (self->options->refuse_other_files) import_refuse(self, "other files cannot be read here");
    if (self->status != EXIT_OK) return (level_file){from};
    char *folder = path_folder(from), *name = string_copy(relative);
    for (char *at = name; (at = strchr(at, '\\'));) *at = '/'; // as on Windows
    char *joined = path_join(folder, strcmp(name, "-") == 0 ? "./-" : name), *resolved = path_resolve(joined);
    level_file file = {arena_string(&self->pool, joined, strlen(joined)), json_object_get(self->files, resolved)};
    free(folder);
    free(name);
    free(joined);
    free(resolved);
    return file.root ? file : read_named(self, file.path, noun);
}

// ---- Fields

double number_in(importer *self, const json_t *value, const char *key, double fallback) {
    if (!value || json_is_null(value)) return fallback;
    double number = json_number_value(value);
    if (!json_is_number(value) && !(json_is_string(value) && parse_double(json_string_value(value), &number)))
        import_refuse(self, "'%s' is not a number", key);
    else if (!(fabs(number) <= 1e10))
        import_refuse(self, "'%s' is %g, which is past the limit of 1e10", key, number);
    else
        return number;
    return fallback;
}

double number_at(importer *self, const json_t *object, const char *key, double fallback) {
    return number_in(self, json_object_get(object, key), key, fallback);
}

int64_t whole_at(importer *self, const json_t *object, const char *key, int64_t fallback) {
    double number = number_at(self, object, key, (double)fallback);
    if (number == floor(number)) return (int64_t)number;
    import_refuse(self, "'%s' is %g, and not a whole number", key, number);
    return fallback;
}

double size_at(importer *self, const json_t *object, const char *key) {
    double size = number_at(self, object, key, 0);
    if (size >= 0.001) return size;
    import_refuse(self, "'%s' must be given, and above 0", key);
    return 1;
}

json_t *list_at(importer *self, const json_t *object, const char *key) {
    json_t *list = json_object_get(object, key);
    if (list && !json_is_null(list) && !json_is_array(list)) import_refuse(self, "'%s' is not a list", key);
    return json_is_array(list) ? list : NULL;
}

const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

bool flag_in(const json_t *value, bool fallback) {
    const char *text = json_string_value(value);
    if (text && (words_match(text, "true") || words_match(text, "yes") || strcmp(text, "1") == 0)) return true;
    if (text && (words_match(text, "false") || words_match(text, "no") || strcmp(text, "0") == 0)) return false;
    return json_is_boolean(value)  ? json_is_true(value)
           : json_is_number(value) ? json_number_value(value) != 0
                                   : fallback;
}

bool flag_at(const json_t *object, const char *key, bool fallback) {
    return flag_in(json_object_get(object, key), fallback);
}
