#include "report/html_style.h"
#include "report/markup.h"
#include "report/plot.h"
#include "report/report.h"

#include "file/output.h"
#include "text/number.h"

static const char *class_of(verdict_kind kind) {
    return kind < VERDICT_SKIPPED ? "failed" : verdict_word(kind);
}

static void append_head(text_buffer *html, const verdict_list *results, double seconds) {
    size_t failed = verdicts_count_failed(results);
    char *title = string_printf("%zu of %zu %s", failed ? failed : verdicts_count(results, VERDICT_PASSED),
                                results->count, failed ? "failed" : "passed");
    text_printf(html,
                "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
                "<meta name=\"viewport\" content=\"width=device-width\"><link rel=\"icon\" href=\"data:,\">\n"
                "<title>topple check: %s</title>\n<style>\n%s</style>\n<script>%s</script></head><body>\n"
                "<h1>topple check: <span class=\"%s\">%s</span></h1>\n<p>Topple " TOPPLE_VERSION ", %.1f s</p>\n",
                title, html_style, html_script, failed ? "failed" : "passed", title, seconds);
    free(title);
}

static void append_navigation(text_buffer *html, const verdict_list *results) {
    text_append(html, "<nav>");
    for (verdict_kind kind = 0; kind < VERDICT_KINDS; kind++) {
        size_t count = verdicts_count(results, kind);
        if (count)
            text_printf(html, "<a class=\"%s\" href=\"#%s\">%zu %s</a>", class_of(kind),
                        kind < VERDICT_SKIPPED ? verdict_word(kind) : "all", count, verdict_title(kind));
    }
    text_append(html, "</nav>\n");
}

static void append_image(text_buffer *html, const picture_set *set, int role) {
    text_printf(html, "<img alt=\"%s\" src=\"data:image/png;base64,", picture_role_words[role]);
    markup_append_base64(html, &set->png[role]);
    text_append(html, "\">");
}

static void append_pictures(text_buffer *html, const picture_set *set) {
    text_append(html, "<div class=\"row\"><figure><div class=\"slider\">");
    append_image(html, set, PICTURE_EXPECTED);
    append_image(html, set, PICTURE_ACTUAL);
    text_printf(html,
                "<input type=\"range\" aria-label=\"Golden on the left, run on the right\"></div>"
                "<figcaption>Step %d: the golden on the left, the run on the right. Drag the "
                "line.</figcaption></figure>\n<figure>",
                set->step);
    append_image(html, set, PICTURE_DIFFERENCE);
    text_printf(html, "<figcaption>%s</figcaption></figure></div>\n",
                set->moment == MOMENT_GOLDEN_IMAGE ? "The pixels that differ from the golden image"
                : set->moment == MOMENT_FIRST
                    ? "The run where it first differs, with the <i class=\"expected\">golden</i> over it"
                    : "The run at its furthest, with the <i class=\"expected\">golden</i> over it");
}

static void append_failure(text_buffer *html, const verdict *result, size_t number) {
    text_printf(html, "<article id=\"case-%zu\">", number);
    markup_append(html, "<h3>$</h3><p>$</p><pre>$</pre>\n", result->label, result->headline,
                  text_string(&result->explanation));
    for (size_t i = result->pictures.count; i-- > 0;) append_pictures(html, &result->pictures.items[i]);
    if (result->plot.count) {
        text_append(html, "<div class=\"row\">");
        plots_append(html, result);
        text_append(html, "</div>");
    }
    text_append(html, "</article>\n");
}

static void append_failures(text_buffer *html, const verdict_list *results, verdict_kind kind) {
    size_t count = verdicts_count(results, kind);
    if (count) text_printf(html, "<h2 id=\"%s\">%zu %s</h2>\n", verdict_word(kind), count, verdict_title(kind));
    for (size_t i = 0; i < results->count; i++)
        if (results->items[i].kind == kind) append_failure(html, &results->items[i], i);
}

static void append_row(text_buffer *html, const verdict *result, size_t number) {
    markup_append(html, "<tr><td>$</td><td class=\"$\">", result->label, class_of(result->kind));
    if (verdict_failed(result))
        text_printf(html, "<a href=\"#case-%zu\">%s</a>", number, verdict_title(result->kind));
    else
        markup_append(html, result->headline ? "$: $" : "$", verdict_title(result->kind), result->headline);
    bool has_horizon = result->compared && result->old.horizon != NO_STEP;
    text_printf(html, "</td><td>%zu</td><td>%d</td><td>%s</td><td>%.4f</td><td>%.3f</td></tr>\n", result->bodies,
                result->steps, has_horizon ? format_double(result->old.horizon).chars : "", verdict_ms_per_step(result),
                result->seconds);
}

static void append_table(text_buffer *html, const verdict_list *results) {
    text_append(html, "<h2 id=\"all\">Every scenario</h2>\n<table><tr><th>Scenario</th><th>Result</th><th>Bodies</th>"
                      "<th>Steps</th><th>Horizon</th><th>Engine, ms a step</th><th>Whole check, s</th></tr>\n");
    for (size_t i = 0; i < results->count; i++) append_row(html, &results->items[i], i);
    text_append(html, "</table>\n");
}

exit_status report_write_html(const char *path, const verdict_list *results, double seconds) {
    text_buffer html = {0};
    append_head(&html, results, seconds);
    append_navigation(&html, results);
    for (verdict_kind kind = 0; kind < VERDICT_SKIPPED; kind++) append_failures(&html, results, kind);
    append_table(&html, results);
    text_append(&html, "</body></html>\n");
    exit_status status = output_write_whole(path, html.chars, html.length);
    text_free(&html);
    return status;
}
