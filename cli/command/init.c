#include "command/commands.h"

#include "base/terminal.h"
#include "file/output.h"
#include "file/path.h"

#include <string.h>

static const char bounce[] =
    "# `topple run` steps a scenario and tests its `expect`, and `topple view` plays it.\n"
    "description: A ball bounces to a quarter of the height that it fell from, and comes to rest\n"
    "steps: 240\n"
    "bodies:\n"
    "  - {name: floor, type: static, position: [0, -0.5], box: [12, 1]}\n"
    "  - {name: ball, position: [-2, 4.5], velocity: [1, 0], circle: 0.5, restitution: 0.5}\n"
    "expect:\n"
    "  - {at: 60..120, over: max, body: ball, y: 1.5 +- 0.15, note: it keeps half its speed}\n"
    "  - {body: ball, y: 0.5 +- 0.01, note: it ends up rolling along the floor}\n"
    "golden: {images: [80, 240]}\n"
    "view: {center: [0, 2], height: 7}\n";

static const char pyramid[] = "# Try `topple run scenarios/pyramid.yaml --sweep rows=5,10,20`.\n"
                              "description: A pyramid of crates stands still and falls asleep\n"
                              "params: {rows: 6}\n"
                              "steps: 180\n"
                              "bodies:\n"
                              "  - {name: floor, type: static, position: [0, -0.5], box: [rows + 6, 1]}\n"
                              "  - name: crate\n"
                              "    for: {row: rows, col: rows - row}\n"
                              "    position: [col + (row - rows + 1)/2, row + 0.5]\n"
                              "    box: [1, 1]\n"
                              "expect:\n"
                              "  - {at: 1..180, body: crate.*, moved: ..0.05}\n"
                              "  - {body: crate.*, asleep: true}\n";

static const char chain[] =
    "description: A chain swings from a nail without stretching, and a kick keeps it going\n"
    "params: {links: 8}\n"
    "steps: 180\n"
    "bodies:\n"
    "  - {name: link, for: {i: links}, position: [0.5*i + 0.25, 0], capsule: [0.6, 0.14]}\n"
    "joints:\n"
    "  - {name: nail, type: hinge, b: link.0, anchor: [0, 0]}\n"
    "  - {name: pin, for: {i: 1..links - 1}, type: hinge, a: link.(i-1), b: link.i, anchor: [0.5*i, 0]}\n"
    "script:\n"
    "  - {at: 150, body: link.(links-1), impulse: [0.2, 0]}\n"
    "expect:\n"
    "  - {at: 1..180, joint: pin.*, error: ..0.01}\n"
    "view: {center: [0, -1.8], height: 6}\n";

static const struct {
    const char *name, *text;
} starters[] = {{"bounce.yaml", bounce}, {"chain.yaml", chain}, {"pyramid.yaml", pyramid}};

static exit_status write_starter(const char *folder, size_t index, bool quiet) {
    char *path = path_join(folder, starters[index].name);
    bool kept = path_exists(path);
    exit_status status = kept ? EXIT_OK : output_write_whole(path, starters[index].text, strlen(starters[index].text));
    if (status == EXIT_OK && !quiet)
        terminal_printf(stdout, kept ? "kept   %s, which was already there\n" : "wrote  %s\n", path);
    free(path);
    return status;
}

static exit_status execute(const command_line *line, const void *own) {
    (void)own;
    const char *project = line->operands.count ? line->operands.items[0] : ".";
    if (!*project) return complain(EXIT_INVALID, "init needs the name of a folder");
    char *folder = path_join(project, "scenarios");
    exit_status status = EXIT_OK;
    for (size_t i = 0; i < COUNT_OF(starters) && status == EXIT_OK; i++) status = write_starter(folder, i, line->quiet);
    free(folder);
    if (status != EXIT_OK || line->quiet) return status;
    terminal_printf(stdout,
                    "\nNext%s%s:\n"
                    "  topple view scenarios/bounce.yaml   watch one\n"
                    "  topple accept                       record their goldens in golden/, to commit\n"
                    "  topple check                        test them against those, here and in CI\n",
                    line->operands.count ? ", in " : "", line->operands.count ? project : "");
    return EXIT_OK;
}

const command init_command = {
    .name = "init",
    .operands = "[DIR]",
    .most_operands = 1,
    .summary = "Start a scenarios/ folder in your own project",
    .details = "It writes three small scenarios to DIR/scenarios, or here, and never replaces a file.\n",
    .examples = "topple init && topple accept && topple check\n",
    .shared = TAKES_QUIET,
    .run = execute,
};
