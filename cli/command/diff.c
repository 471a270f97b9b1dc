#include "command/commands.h"
#include "command/outputs.h"
#include "command/view_hint.h"

#include "compare/comparison.h"
#include "compare/pixels.h"
#include "compare/recordings.h"
#include "file/path.h"
#include "report/report.h"
#include "scenario/recorded_game.h"
#include "text/number.h"

#include <math.h>
#include <string.h>
#include <strings.h>

typedef struct diff_options {
    const char *output;
    float tolerance; // NaN: the first trace's
    bool exact;
} diff_options;

// Prints the result. Takes `details`, a JSON object.
static exit_status conclude(const command_line *line, bool passed, const text_buffer *headline,
                            const text_buffer *explanation, json_t *details) {
    const char *const *paths = line->operands.items;
    json_t *object = json_pack("{s:o, s:o, s:b, s:o, s:o}", "expected", json_from_string(paths[0]), "actual",
                               json_from_string(paths[1]), "passed", passed, "message",
                               json_from_string(headline->chars), "difference", details);
    if (line->json) json_print(stdout, json_wrap_results(json_pack("[O]", object)));
    json_decref(object);
    if (!line->json && !line->quiet) {
        char *verdict_line =
            string_printf("%s and %s %s: %s", paths[0], paths[1], passed ? "match" : "differ", headline->chars);
        report_print_plain(stdout, STYLE_PLAIN, verdict_line);
        putchar('\n');
        free(verdict_line);
        report_print_indented(stdout, text_string(explanation));
    }
    return passed ? EXIT_OK : EXIT_FAILED;
}

static void explain_origins(const trace_header *expected, const trace_header *actual, text_buffer *out) {
    int32_t old = trace_simulation_version(expected), new = trace_simulation_version(actual);
    if (old && new &&old != new) describe_versions(old, new, out);
    if (expected->inputs && actual->inputs) {
        edit_list edits = edits_between(expected->inputs, actual->inputs);
        edits_describe(&edits, out);
        edits_free(&edits);
    }
    if (expected->source && actual->source && expected->source != actual->source)
        describe_line(out, "scenario", "the traces come from different scenario files, or the file has changed");
}

static void explain_traces(const command_line *line, const trace *expected, const trace *actual,
                           const trace_difference *found, text_buffer *out) {
    difference_describe(found, out);
    if (!out->length) return;
    if (!isnan(expected->summary.energy + actual->summary.energy))
        summaries_describe(&expected->summary, &actual->summary, out);
    explain_origins(&expected->header, &actual->header, out);
    append_view_hint(out, line->operands.items[1], &(string_list){0}, NULL, line->operands.items[0], found);
}

static exit_status judge_traces(const command_line *line, const diff_options *options, trace *expected, trace *actual) {
    float given = options->tolerance;
    trace_tolerance tolerance = isnan(given) ? expected->header.tolerance : (trace_tolerance){given, given, given};
    trace_difference found = compare_traces(expected, actual, tolerance);
    const trace *broken = expected->status != EXIT_OK ? expected : actual->status != EXIT_OK ? actual : NULL;
    text_buffer headline = {0}, explanation = {0};
    difference_headline(&found, &headline);
    explain_traces(line, expected, actual, &found, &explanation);
    exit_status status = broken ? complain(broken->status, "%s", broken->problem)
                                : conclude(line, difference_passes(&found, options->exact), &headline, &explanation,
                                           json_from_difference(&found));
    text_free(&headline);
    text_free(&explanation);
    difference_free(&found);
    return status;
}

static exit_status diff_traces(const command_line *line, const diff_options *options) {
    if (options->output)
        return complain(EXIT_INVALID, "--output is for images; `topple render B --against A` draws two traces");
    trace *expected = trace_open(line->operands.items[0]), *actual = trace_open(line->operands.items[1]);
    exit_status status = judge_traces(line, options, expected, actual);
    trace_close(expected);
    trace_close(actual);
    return status;
}

static exit_status judge_images(const command_line *line, const diff_options *options, const image *expected,
                                const image *actual) {
    pixel_difference found = pixels_compare(expected, actual);
    text_buffer headline = {0};
    pixels_describe(expected, actual, found, &headline);
    json_t *details = json_pack("{s:b, s:I, s:I}", "sizes_differ", found.sizes_differ, "wrong_pixels",
                                (json_int_t)found.wrong, "faint_pixels", (json_int_t)found.faint);
    exit_status status =
        conclude(line, pixels_match(found) && !(options->exact && found.faint), &headline, &(text_buffer){0}, details);
    text_free(&headline);
    if (!options->output) return status;
    image marked = pixels_show_difference(expected, actual);
    status = worse_status(status, image_save(&marked, options->output));
    image_free(&marked);
    return status;
}

static exit_status diff_images(const command_line *line, const diff_options *options) {
    if (!isnan(options->tolerance)) return complain(EXIT_INVALID, "--tolerance is for traces");
    if (options->output && strcmp(options->output, "-") == 0 && (line->json || !line->quiet))
        return complain(EXIT_INVALID, "--output - needs standard output to itself; give --quiet");
    image expected = {0}, actual = {0};
    char *problem = NULL;
    exit_status status = image_load(line->operands.items[0], &expected, &problem);
    if (status == EXIT_OK) status = image_load(line->operands.items[1], &actual, &problem);
    status = problem ? complain(status, "%s", problem) : judge_images(line, options, &expected, &actual);
    free(problem);
    image_free(&expected);
    image_free(&actual);
    return status;
}

static exit_status diff_recordings(const command_line *line, const diff_options *options) {
    if (options->output || !isnan(options->tolerance))
        return complain(EXIT_INVALID, "recordings are compared exactly, and take no --tolerance or --output");
    recording_difference found;
    exit_status status = compare_recordings(line->operands.items[0], line->operands.items[1], &found);
    if (status == EXIT_OK)
        status = conclude(line, found.matches, &found.headline, &found.explanation, json_incref(found.details));
    recording_difference_free(&found);
    return status;
}

static bool is_image(const char *path) {
    return image_is_in_file(path) || strcasecmp(path_extension(path), ".png") == 0;
}

static exit_status execute(const command_line *line, const void *own) {
    const char *const *paths = line->operands.items;
    if (strcmp(paths[0], "-") == 0 && strcmp(paths[1], "-") == 0)
        return complain(EXIT_INVALID, "only one of the two can be standard input");
    if (is_recording_file(paths[0]) || is_recording_file(paths[1])) return diff_recordings(line, own);
    return is_image(paths[0]) || is_image(paths[1]) ? diff_images(line, own) : diff_traces(line, own);
}

static const char *option_tolerance(const char *text, void *field) {
    return parse_float(text, field) && *(float *)field >= 0 ? NULL : "a number, 0 or more";
}

#define FIELD(name) offsetof(diff_options, name)
static const option options[] = {
    {"exact", NULL, option_flag, FIELD(exact), "Fail on any difference in a hash or a pixel"},
    {"tolerance", "X", option_tolerance, FIELD(tolerance), "For positions, angles and velocities (A's own)"},
    {"output", "FILE", option_text, FIELD(output), "Write a picture of how two images differ", 'o',
     .writes = &png_output},
    {0},
};

const command diff_command = {
    .name = "diff",
    .operands = "A B",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Compare two traces, two recordings, or two PNG images",
    .details =
        "A is what is expected. Traces are compared at the steps that both sample, as `check` does it. Images may\n"
        "differ faintly along edges. Of two recordings, it names the first call or step that differs.\n"
        "The exit status is 1 if they differ.\n",
    .examples = "topple diff before.trace after.trace.gz\n"
                "topple run scenarios/stacks/arch.yaml --trace - | topple diff golden/stacks/arch.trace -\n"
                "topple diff host.recording guest.recording\n"
                "topple diff old.png new.png -o difference.png\n",
    .shared = TAKES_JSON | TAKES_QUIET,
    .options = options,
    .defaults = &(const diff_options){.tolerance = NAN},
    .options_size = sizeof(diff_options),
    .run = execute,
};
