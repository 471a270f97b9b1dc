#include "report/junit.h"

#include "file/output.h"
#include "file/path.h"
#include "report/markup.h"

#include <string.h>

// Jenkins reads dots as a hierarchy of packages, so the folder "scenarios/v1.2" is "scenarios.v1_2".
static char *class_name(const char *file) {
    char *folder = path_folder(file + (*file == '/'));
    for (char *at = folder; *at; at++) *at = (char)(*at == '.' ? '_' : *at == '/' ? '.' : *at);
    if (strchr(file + 1, '/')) return folder;
    free(folder);
    return string_copy("topple");
}

// In the form that GitLab and Jenkins show beside the case.
static void append_attachments(text_buffer *xml, const string_list *paths) {
    if (!paths || !paths->count) return;
    text_append(xml, "      <system-out>");
    for (size_t i = 0; i < paths->count; i++) markup_append(xml, "[[ATTACHMENT|$]]\n", paths->items[i]);
    text_append(xml, "</system-out>\n");
}

static void append_cause(text_buffer *xml, const junit_case *added) {
    const char *element = added->outcome == JUNIT_ERROR ? "error" : "failure";
    if (added->outcome == JUNIT_SKIPPED)
        markup_append(xml, "      <skipped message=\"$\"/>\n", added->message);
    else
        markup_append(xml, "      <$ type=\"$\" message=\"$\">$</$>\n", element, added->type, added->message,
                      added->details, element);
}

void junit_add(junit_suite *suite, const junit_case *added) {
    text_buffer *xml = &suite->cases;
    suite->counts[added->outcome]++;
    suite->seconds += added->seconds;
    char *file = path_from_here(added->path), *group = class_name(file);
    markup_append(xml, "    <testcase classname=\"$\" name=\"$\" file=\"$\"", group, added->name, file);
    free(group);
    free(file);
    text_printf(xml, " time=\"%.3f\"%s>\n", added->seconds, added->outcome == JUNIT_PASSED ? "/" : "");
    if (added->outcome == JUNIT_PASSED) return;
    append_cause(xml, added);
    append_attachments(xml, added->attachments);
    text_append(xml, "    </testcase>\n");
}

static void append_totals(text_buffer *xml, const junit_suite *suite, const char *name) {
    const size_t *counts = suite->counts;
    size_t tests = 0;
    for (int outcome = 0; outcome < JUNIT_OUTCOMES; outcome++) tests += counts[outcome];
    text_printf(xml, " name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\">\n",
                name, tests, counts[JUNIT_FAILURE], counts[JUNIT_ERROR], counts[JUNIT_SKIPPED], suite->seconds);
}

exit_status junit_write(junit_suite *suite, const char *name, const char *path) {
    text_buffer xml = {0};
    text_append(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    append_totals(&xml, suite, name);
    text_append(&xml, "  <testsuite");
    append_totals(&xml, suite, name);
    text_append(&xml, text_string(&suite->cases));
    text_append(&xml, "  </testsuite>\n</testsuites>\n");
    exit_status status = output_write_whole(path, xml.chars, xml.length);
    text_free(&xml);
    text_free(&suite->cases);
    return status;
}
