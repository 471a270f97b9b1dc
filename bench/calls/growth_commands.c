// Whole commands, over sweeps, files and short-lived bodies. Making and removing their files is on the clock too.
#include "workload.h"

#include "command/commands.h"
#include "file/output.h"
#include "file/path.h"

#include <unistd.h>

static const char one_ball[] = "params: {n: 1}\nsteps: 1\nbodies: [{name: b, position: [n, 0], circle: 1}]\n"
                               "measure: [{body: b, of: x}]\nexpect: [{bodies: 1}]\ngolden: {images: []}\n";
static const char spawner[] = "params: {n: 1}\nsteps: n + 5\n"
                              "bodies: [{name: b, for: {i: n}, from: i + 1, until: i + 6, position: [i % 9, 0], "
                              "circle: 0.4}]\n";

static void write_text(const char *path, const char *text) {
    insist(output_write_whole(path, text, strlen(text)) == EXIT_OK, "a file can be written");
}

// Makes a temporary folder the working one. Returns the one before, for leave_folder.
static char *enter_folder(const char *scenario_text) {
    char *before = path_resolve("."), folder[] = "/tmp/topple-growth-XXXXXX";
    insist(mkdtemp(folder) && chdir(folder) == 0, "there is a temporary folder");
    write_text("scenarios/a.yaml", scenario_text);
    return before;
}

static void leave_folder(char *before) {
    char *folder = path_resolve(".");
    string_list files = {0};
    path_list_files(".", "", &files);
    for (size_t i = 0; i < files.count; i++) remove(files.items[i]);
    remove("scenarios");
    remove("golden");
    insist(chdir(before) == 0 && remove(folder) == 0, "the temporary folder is removed");
    string_list_free(&files);
    free(folder);
    free(before);
}

// Takes `words`, which are separated by spaces.
static void execute(const command *chosen, char *words) {
    ARRAY(char *) arguments = {0};
    char *rest = NULL;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        ARRAY_PUSH(&arguments, word);
    ARRAY_PUSH(&arguments, NULL);
    insist(command_execute(chosen, "topple", arguments.items) == EXIT_OK, "the command succeeds");
    ARRAY_FREE(&arguments);
    free(words);
}

// As links, which need not be flushed to the disk.
static void make_copies(const char *stem, const char *extension, uint32_t count) {
    char *original = string_printf("%s%s", stem, extension);
    for (uint32_t i = 1; i < count; i++) {
        char *copy = string_printf("%s%u%s", stem, i, extension);
        insist(link(original, copy) == 0, "a file can be linked");
        free(copy);
    }
    free(original);
}

static void check_a_sweep(fixture *scene) {
    char *before = enter_folder(one_ball);
    execute(&check_command, string_printf("-q -j1 --no-golden --junit out.xml --sweep n=1..%u", scene->size));
    leave_folder(before);
}

static void tabulate_a_sweep(fixture *scene) {
    char *before = enter_folder(one_ball);
    execute(&run_command, string_printf("scenarios -q -j1 --csv out.csv --sweep n=1..%u", scene->size));
    leave_folder(before);
}

static void check_many_files(fixture *scene) {
    char *before = enter_folder(one_ball);
    execute(&accept_command, string_copy("-q"));
    make_copies("scenarios/a", ".yaml", scene->size);
    make_copies("golden/a", ".trace", scene->size);
    execute(&check_command, string_copy("-q -j1"));
    leave_folder(before);
}

static void prune_many_goldens(fixture *scene) {
    char *before = enter_folder(one_ball);
    execute(&accept_command, string_copy("-q"));
    make_copies("golden/a", ".trace", scene->size);
    execute(&accept_command, string_copy("-q --prune"));
    insist(!path_exists("golden/a1.trace"), "the goldens are pruned");
    leave_folder(before);
}

static void record_short_lives(fixture *scene) {
    char *before = enter_folder(spawner);
    execute(&run_command, string_printf("scenarios -q --csv out.csv --trace out.trace --set n=%u", scene->size));
    execute(&run_command, string_copy("out.trace --csv out.csv"));
    leave_folder(before);
}

const workload command_workloads[] = {{"check --sweep", NULL, check_a_sweep},
                                      {"run --sweep --csv", NULL, tabulate_a_sweep},
                                      {"check, of many files", NULL, check_many_files},
                                      {"accept --prune", NULL, prune_many_goldens},
                                      {"--csv, --trace and export of short-lived bodies", NULL, record_short_lives},
                                      {0}};
