// Running the `topple` program as a user does: from a shell, in a folder of the test's own.
#ifndef TOPPLE_TESTS_SUPPORT_PROGRAM_H
#define TOPPLE_TESTS_SUPPORT_PROGRAM_H

#include "assertions.h"
#include "text/json.h"
#include "text/text.h"

// The set-up makes an empty folder the working one, and the tear-down removes it.
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);
#define test_in_folder(test) cmocka_unit_test_setup_teardown(test, enter_scratch_folder, leave_scratch_folder)

typedef struct shell_result {
    int status; // 128 and the number of a signal that ended it
    const char *out, *err;
} shell_result;

// Runs a line of sh, with `topple` on its PATH and the repository in $SOURCE. All that these functions return lasts
// until the tear-down.
shell_result shell(const char *format, ...) PRINTF_LIKE(1, 2);

// The same, and fails the test, showing the output, unless the status is as wanted.
shell_result shell_expecting(int status, const char *format, ...) PRINTF_LIKE(2, 3);

// Skips the test unless the line succeeds, as in "command -v xmllint".
void skip_unless(const char *line);

void write_file(const char *path, const char *text); // makes its folders
const char *read_file(const char *path);
json_t *parse_json(const char *text);

// The next fenced block of that language at or after `*at`, which moves on; or NULL. The caller frees it.
char *next_block(const char **at, const char *language);

// A field of one of the `results` that --json printed.
json_t *result_field(const char *text, size_t index, const char *field);

#endif
