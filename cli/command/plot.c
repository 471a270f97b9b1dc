#include "command/commands.h"

#include "base/terminal.h"
#include "command/jobs.h"
#include "command/outputs.h"
#include "command/picture_options.h"
#include "command/plot_data.h"
#include "file/path.h"

typedef struct plot_options {
    const char *output;
    engine_list engines;
    argument_list only;
    int32_t size[2];
    uint32_t jobs;
    bool time;
} plot_options;

static json_t *line_json(const chart *drawn, const chart_panel *panel, size_t series) {
    json_t *xs = json_array(), *ys = json_array();
    for (size_t i = 0; i < panel->lines[series].count; i++) {
        chart_point point = panel->lines[series].items[i];
        json_array_append_new(xs, drawn->x_labels.count ? json_from_string(drawn->x_labels.items[(size_t)point.x])
                                                        : json_from_number(point.x));
        json_array_append_new(ys, json_from_number(point.y));
    }
    // clang-format off
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o}",
                     "scenario", json_from_string(drawn->title),
                     "measure", json_from_string(panel->name),
                     "unit", json_from_string(panel->unit),
                     "line", json_from_string(drawn->series.items[series]),
                     "against", json_from_string(drawn->x_name),
                     "x", xs,
                     "y", ys);
    // clang-format on
}

static void print_json(const chart *drawn) {
    json_t *lines = json_array();
    for (size_t panel = 0; panel < drawn->panels.count; panel++)
        for (size_t series = 0; series < drawn->series.count; series++)
            json_array_append_new(lines, line_json(drawn, &drawn->panels.items[panel], series));
    json_print(stdout, json_wrap_results(lines));
}

static exit_status save_chart(const command_line *line, const plot_options *options, const chart *drawn) {
    image painted = chart_paint(drawn, options->size[0], options->size[1]);
    exit_status status = image_save(&painted, options->output);
    image_free(&painted);
    if (status == EXIT_OK && !line->quiet && !line->json && strcmp(options->output, "-") != 0)
        terminal_printf(stdout, "%s\n", options->output);
    return status;
}

static exit_status check_usage(const command_line *line, const plot_options *options) {
    const char *output = options->output;
    if (path_is_folder(line->operands.items[0]))
        return complain(EXIT_INVALID, "plot draws one scenario, and %s is a folder", line->operands.items[0]);
    if (!output) return line->json ? EXIT_OK : complain(EXIT_INVALID, "plot needs -o FILE.png, or --json");
    if (strcmp(output, "-") == 0 && line->json)
        return complain(EXIT_INVALID, "-o - and --json both need standard output");
    if (*path_extension(output) && !path_has_extension(output, ".png"))
        return complain(EXIT_INVALID, "plot writes PNG, and %s does not end in .png", output);
    return EXIT_OK;
}

static exit_status execute(const command_line *line, const void *own) {
    const plot_options *options = own;
    selection chosen = {0};
    exit_status status = check_usage(line, options);
    if (status == EXIT_OK) status = select_scenarios(line, NULL, &chosen);
    if (status != EXIT_OK) return status;
    plot_request request = {.chosen = &chosen,
                            .running = line->run,
                            .engines = options->engines.count ? options->engines : (engine_list){{backend_at(0)}, 1},
                            .only = &options->only,
                            .against_time = options->time || !line->sweeps.count,
                            .jobs = options->jobs ? options->jobs : jobs_for_threads(line->run.threads)};
    chart drawn;
    status = plot_gather(&request, &drawn);
    if (status == EXIT_OK && options->output) status = save_chart(line, options, &drawn);
    if (status == EXIT_OK && line->json) print_json(&drawn);
    chart_free(&drawn);
    selection_free(&chosen);
    return status;
}

#define FIELD(name) offsetof(plot_options, name)
static const option options[] = {
    {"output", "FILE", option_text, FIELD(output), "The PNG file to write", 'o', &png_output},
    {"engine", "A,B", option_engines, FIELD(engines), "The engines to draw a line for, or all (topple)"},
    {"only", "NAME", option_repeated, FIELD(only), "Draw just this measure; may be repeated"},
    {"time", NULL, option_flag, FIELD(time), "With --sweep, draw against time, with a line for each value"},
    {"size", "WxH", option_size, FIELD(size), "In pixels (960 wide, and as high as the measures need)"},
    {"jobs", "N", option_threads, FIELD(jobs), "Runs at once (one for each processor)", 'j'},
    {0},
};

const command plot_command = {
    .name = "plot",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Draw a scenario's measures against time, or against a swept value",
    .details =
        "Each measure gets a panel. With --sweep, the first swept name is the horizontal axis, and each value of the\n"
        "others is a line. Expectations do not change the exit status.\n",
    .examples = "topple plot scenarios/stacks/arch.yaml --measure 'of: energy' --engine all -o energy.png\n"
                "topple plot scenarios/stacks/arch.yaml --measure 'of: penetration, over: max' --sweep "
                "world.substeps=1..8 -o depth.png\n",
    .shared =
        TAKES_SET | TAKES_SWEEP | TAKES_MEASURE | TAKES_STEPS | TAKES_THREADS | TAKES_LIMITS | TAKES_JSON | TAKES_QUIET,
    .options = options,
    .options_size = sizeof(plot_options),
    .run = execute,
};
