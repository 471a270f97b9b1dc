#include "command/commands.h"

#include "base/terminal.h"
#include "command/outputs.h"
#include "file/output.h"
#include "import/import.h"
#include "text/number.h"

typedef struct import_arguments {
    const char *output;
    argument_list layers, levels, solid, one_way;
    double scale;
} import_arguments;

enum { NAMES_SHOWN = 8, COMMENT_WIDTH = 110 };

// The file's comment has every name, and the terminal the first few of each kind.
static void append_left_out(text_buffer *out, json_t *left_out, const char *margin, size_t most) {
    const char *why;
    json_t *names;
    json_object_foreach(left_out, why, names) {
        size_t count = json_array_size(names), line = out->length;
        text_printf(out, "%s  %s:", margin, why);
        for (size_t i = 0; i < count && i < most; i++) {
            const char *name = json_string_value(json_array_get(names, i));
            if (out->length - line + strlen(name) > COMMENT_WIDTH) {
                line = out->length + 1;
                text_printf(out, "\n%s   ", margin);
            }
            text_printf(out, " %s%s", name, i + 1 < count ? "," : "");
        }
        if (count > most) text_printf(out, " and %zu more", count - most);
        text_append_char(out, '\n');
    }
}

static void print_summary(FILE *stream, const char *path, const char *output, const import_result *result) {
    text_buffer text = {0};
    text_printf(&text, "%s gives %zu %s and %zu joint%s", path, result->bodies, result->bodies == 1 ? "body" : "bodies",
                result->joints, result->joints == 1 ? "" : "s");
    if (strcmp(output, "-") != 0) text_printf(&text, ", in %s", output);
    text_append(&text, json_object_size(result->left_out) ? "\nNot carried over:\n" : "\n");
    append_left_out(&text, result->left_out, "", NAMES_SHOWN);
    terminal_write(stream, text.chars);
    text_free(&text);
}

static void print_json(const char *path, const char *output, const import_result *result) {
    json_t *list = json_pack("[{s:o, s:s, s:o, s:I, s:I, s:O}]", "file", json_from_string(path), "from", result->format,
                             "output", json_from_string(output), "bodies", (json_int_t)result->bodies, "joints",
                             (json_int_t)result->joints, "left_out", result->left_out);
    json_print(stdout, json_wrap_results(list));
}

static exit_status write_scenario(const char *output, const import_result *result) {
    text_buffer text = {0};
    text_append(&text, WRITTEN_SCENARIO_MARK " import, which may write it again. Build on it with `include`.\n");
    if (json_object_size(result->left_out)) text_append(&text, "# Not carried over:\n");
    append_left_out(&text, result->left_out, "# ", SIZE_MAX);
    text_append_bytes(&text, result->yaml.chars, result->yaml.length);
    exit_status status = output_write_whole(output, text.chars, text.length);
    text_free(&text);
    return status;
}

static name_list names_of(argument_list given) {
    return (name_list){given.items, given.count};
}

static exit_status import(const command_line *line, const void *given) {
    const import_arguments *arguments = given;
    const char *path = line->operands.items[0], *output = arguments->output;
    bool is_piped = strcmp(output, "-") == 0;
    if (line->json && is_piped)
        return complain(EXIT_INVALID, "--json takes standard output, so give the scenario a file with --output");
    import_options options = {names_of(arguments->layers), names_of(arguments->levels), names_of(arguments->solid),
                              names_of(arguments->one_way), arguments->scale};
    import_result result;
    exit_status status = import_file(path, &options, &result);
    // Only now are all the inputs known, tilesets and templates too.
    if (status == EXIT_OK) status = output_claim(output, &scenario_output);
    if (status == EXIT_OK) status = write_scenario(output, &result);
    if (status == EXIT_OK && line->json) print_json(path, output, &result);
    if (status == EXIT_OK && !line->json && !line->quiet)
        print_summary(is_piped ? stderr : stdout, path, output, &result);
    import_result_free(&result);
    return status;
}

static const char *option_scale(const char *text, void *field) {
    double *scale = field;
    return parse_double(text, scale) && *scale >= 0.001 && *scale <= 1e6 ? NULL
                                                                         : "a number of pixels from 0.001 to 1000000";
}

#define AT(field) offsetof(import_arguments, field)
static const option options[] = {
    {"output", "FILE", option_text, AT(output), "where to write the scenario (standard output)", 'o'},
    {"layer", "NAME", option_repeated, AT(layers), "take only these layers"},
    {"level", "NAME", option_repeated, AT(levels), "take these levels of an LDtk project, or '*' for all (the first)"},
    {"solid", "VALUE", option_repeated, AT(solid),
     "make only these solid: tiles' or values' numbers, classes, names or layers"},
    {"one-way", "VALUE", option_repeated, AT(one_way), "make these solid from above alone"},
    {"scale", "PIXELS", option_scale, AT(scale), "the pixels in a metre (a tile's height)"},
    {0}};

const command import_command = {
    .name = "import",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Turn a save, a recording, or a level from Tiled, LDtk or R.U.B.E., into a scenario",
    .details =
        "The scenario runs as it is, and another can `include` it. What could not be carried over is named, there\n"
        "and on the terminal. --layer, --level, --solid and --one-way may be repeated, and take lists with commas\n"
        "and patterns with '*'.\n",
    .examples = "topple import cave.tmx -o _cave.yaml\n"
                "topple import world.ldtk --level Cellar --solid dirt,stone -o _cellar.yaml\n"
                "topple import crash.save -o crash.yaml\n",
    .shared = TAKES_JSON | TAKES_QUIET,
    .options = options,
    .defaults = &(const import_arguments){.output = "-"},
    .options_size = sizeof(import_arguments),
    .run = import,
};
