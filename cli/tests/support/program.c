#include "support/program.h"

#include "file/output.h"
#include "file/path.h"

#include <sys/wait.h>
#include <unistd.h>

enum { KILLED_BY_SIGNAL = 128 };

static char *scratch; // holds the working folder, and beside it the output of the last line
static string_list kept_texts;
static json_t *kept_json;

int enter_scratch_folder(void **state) {
    (void)state;
    const char *temporary = getenv("TMPDIR");
    scratch = path_join(temporary && *temporary ? temporary : "/tmp", "topple-test-XXXXXX");
    kept_json = json_array();
    return !mkdtemp(scratch) || chdir(scratch) || path_make_folders("work") || chdir("work");
}

int leave_scratch_folder(void **state) {
    (void)state;
    char *line = string_printf("chmod -R u+rwx '%s' && rm -rf '%s'", scratch, scratch);
    int failed = chdir("/") || system(line);
    free(line);
    free(scratch);
    string_list_free(&kept_texts);
    json_decref(kept_json);
    return failed;
}

static const char *keep(text_buffer *text) {
    ARRAY_PUSH(&kept_texts, text_release(text));
    return ARRAY_LAST(&kept_texts);
}

const char *read_file(const char *path) {
    text_buffer text = {0};
    if (path_read(path, SIZE_MAX, &text)) fail_msg("cannot read %s", path);
    return keep(&text);
}

void write_file(const char *path, const char *text) {
    static const output_kind any_file = {"a file", path_is_file};
    output_claim(path, &any_file);
    assert_int_equal(output_write_whole(path, text, strlen(text)), EXIT_OK);
}

static shell_result run_line(const char *format, va_list values, const char **line) {
    text_buffer given = {0}, whole = {0};
    text_vprintf(&given, format, values);
    *line = keep(&given);
    text_printf(&whole, "export PATH='%s':\"$PATH\" SOURCE='%s'; (%s\n) </dev/null >../out 2>../err", TOPPLE_BIN_DIR,
                TOPPLE_SOURCE_DIR, *line);
    int status = system(keep(&whole));
    return (shell_result){WIFEXITED(status) ? WEXITSTATUS(status) : KILLED_BY_SIGNAL + WTERMSIG(status),
                          read_file("../out"), read_file("../err")};
}

shell_result shell(const char *format, ...) {
    const char *line;
    va_list values;
    va_start(values, format);
    shell_result result = run_line(format, values, &line);
    va_end(values);
    return result;
}

shell_result shell_expecting(int status, const char *format, ...) {
    const char *line;
    va_list values;
    va_start(values, format);
    shell_result result = run_line(format, values, &line);
    va_end(values);
    if (result.status == status) return result;
    fprintf(stderr, "%s%s", result.out, result.err);
    fail_msg("the status is %d, not %d, of: %s", result.status, status, line);
    return result;
}

void skip_unless(const char *line) {
    if (shell("%s", line).status != 0) skip();
}

json_t *parse_json(const char *text) {
    json_error_t error;
    json_t *value = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!value) fail_msg("this is not JSON (%s):\n%s", error.text, text);
    json_array_append_new(kept_json, value);
    return value;
}

json_t *result_field(const char *text, size_t index, const char *field) {
    json_t *value = json_object_get(json_array_get(json_object_get(parse_json(text), "results"), index), field);
    if (!value) fail_msg("result %zu has no '%s' in:\n%s", index, field, text);
    return value;
}

char *next_block(const char **at, const char *language) {
    char *fence = string_printf("```%s\n", language);
    const char *found = strstr(*at, fence);
    *at = found ? found + strlen(fence) : NULL;
    free(fence);
    return found ? string_printf("%.*s", (int)(strstr(*at, "```") - *at), *at) : NULL;
}
