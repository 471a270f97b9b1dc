#include "report/markup.h"
#include "report/report.h"

#include "file/output.h"
#include "file/path.h"

static void append_totals(text_buffer *xml, const verdict_list *results) {
    double seconds = 0;
    for (size_t i = 0; i < results->count; i++) seconds += results->items[i].seconds;
    size_t errors = verdicts_count(results, VERDICT_ERROR);
    text_printf(xml,
                " name=\"topple check\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\">\n",
                results->count, verdicts_count_failed(results) - errors, errors,
                verdicts_count(results, VERDICT_SKIPPED), seconds);
}

// In the form that GitLab and Jenkins show beside the case.
static void append_attachments(text_buffer *xml, const verdict *result) {
    if (!result->pictures.count) return;
    text_append(xml, "      <system-out>");
    for (size_t i = 0; i < result->pictures.count; i++) {
        const char *path = result->pictures.items[i].paths[PICTURE_DIFFERENCE];
        if (path) markup_append(xml, "[[ATTACHMENT|$]]\n", path);
    }
    text_append(xml, "</system-out>\n");
}

// The name is the whole label, since some readers keep only the first of two cases with one name.
static void append_case(text_buffer *xml, const verdict *result) {
    char *folder = path_folder(result->label);
    markup_append(xml, "    <testcase classname=\"$\" name=\"$\"", folder, result->label);
    free(folder);
    text_printf(xml, " time=\"%.3f\"%s>\n", result->seconds, result->kind == VERDICT_PASSED ? "/" : "");
    if (result->kind == VERDICT_PASSED) return;
    const char *element = result->kind == VERDICT_ERROR ? "error" : "failure";
    if (result->kind == VERDICT_SKIPPED)
        markup_append(xml, "      <skipped message=\"$\"/>\n", result->headline);
    else
        markup_append(xml, "      <$ type=\"$\" message=\"$\">$</$>\n", element, verdict_word(result->kind),
                      result->headline, text_string(&result->explanation), element);
    append_attachments(xml, result);
    text_append(xml, "    </testcase>\n");
}

exit_status report_write_junit(const char *path, const verdict_list *results) {
    text_buffer xml = {0};
    text_append(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    append_totals(&xml, results);
    text_append(&xml, "  <testsuite");
    append_totals(&xml, results);
    for (size_t i = 0; i < results->count; i++) append_case(&xml, &results->items[i]);
    text_append(&xml, "  </testsuite>\n</testsuites>\n");
    exit_status status = output_write_whole(path, xml.chars, xml.length);
    text_free(&xml);
    return status;
}
