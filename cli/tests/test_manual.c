// The references and the help, against the program.
#include "command/commands.h"
#include "scenario/schema.h"
#include "support/program.h"
#include "support/scene.h"

#define README_PAGE TOPPLE_SOURCE_DIR "/README.md"
#define PAGE(name) TOPPLE_SOURCE_DIR "/docs/" name ".md"
#define WORKFLOW "# .github/workflows/"

static void the_examples_of_scenarios_pass(void **state) {
    (void)state;
    const char *pages[] = {README_PAGE,    PAGE("scenarios"),  PAGE("concepts"), PAGE("recipes"), PAGE("geometry"),
                           PAGE("joints"), PAGE("characters"), PAGE("gameplay"), PAGE("impacts")};
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        int examples = 0;
        const char *at = read_file(pages[i]);
        for (char *yaml; (yaml = next_block(&at, "yaml")); examples++) {
            if (!strstr(yaml, WORKFLOW)) assert_passes(yaml);
            free(yaml);
        }
        assert_true(examples > 0);
    }
}

static void the_readmes_program_is_the_tested_example(void **state) {
    (void)state;
    const char *at = read_file(README_PAGE);
    char *shown = next_block(&at, "c");
    assert_string_equal(shown, read_file(TOPPLE_SOURCE_DIR "/engine/examples/hello.c"));
    free(shown);
}

static void the_tutorial_can_be_followed(void **state) {
    (void)state;
    const char *at = read_file(PAGE("tutorial"));
    char *block = next_block(&at, "yaml");
    write_file("scenarios/swing.yaml", block);
    for (free(block); (block = next_block(&at, "sh")); free(block)) shell_expecting(0, "set -e\n%s", block);
    assert_contains(read_file("report/index.html"), "1 of 1 failed");
}

static void the_recipes_c_is_from_the_tested_examples(void **state) {
    (void)state;
    const char *examples[] = {"platformer", "rollback"}, *at = read_file(PAGE("recipes"));
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        char *block = next_block(&at, "c");
        assert_non_null(block);
        write_file("shown.c", block);
        free(block);
        assert_contains(shell_expecting(0, "sed 's/^ *//' \"$SOURCE/engine/examples/%s.c\"", examples[i]).out,
                        shell_expecting(0, "sed 's/^ *//' shown.c").out);
    }
    assert_null(next_block(&at, "c"));
}

static void the_recipes_job_passes_until_a_scenario_changes(void **state) {
    (void)state;
    const char *page = read_file(PAGE("recipes")), *at = page;
    char *scenario = next_block(&at, "yaml"), *accepting = next_block(&at, "sh");
    write_file("scenarios/platformer.yaml", scenario);
    shell_expecting(0, "set -e\n%s", accepting);
    free(scenario);
    free(accepting);
    const char *job = strstr(strstr(page, WORKFLOW), "topple check");
    int length = (int)strcspn(job, "\n");
    shell_expecting(0, "%.*s", length, job);
    shell_expecting(0,
                    "sed 's/jump: 12/jump: 12.5/' scenarios/platformer.yaml > new && mv new scenarios/platformer.yaml");
    shell_expecting(1, "%.*s", length, job);
    assert_contains(read_file("results.xml"), "<failure");
    assert_contains(read_file("report/index.html"), "1 of 1 failed");
}

static void the_readme_lists_every_page(void **state) {
    (void)state;
    const char *unlisted =
        "cd \"$SOURCE\" && for page in docs/*.md; do grep -qF \"($page)\" README.md || echo $page; done";
    assert_string_equal(shell_expecting(0, "%s", unlisted).out, "");
}

static int count_if_missing(const char *page, const char *word) {
    char *quoted = string_printf("`%s`", word);
    bool missing = !strstr(page, quoted);
    if (missing) print_error("%s is not documented\n", quoted);
    free(quoted);
    return missing;
}

static int count_undocumented(const char *page, json_t *schema) {
    int missing = 0;
    const char *key;
    size_t index;
    json_t *value;
    json_object_foreach(json_object_get(schema, "properties"), key, value) missing += count_if_missing(page, key);
    json_array_foreach(json_object_get(schema, "enum"), index, value) {
        if (json_is_string(value)) missing += count_if_missing(page, json_string_value(value));
    }
    json_object_foreach(schema, key, value) missing += count_undocumented(page, value);
    json_array_foreach(schema, index, value) missing += count_undocumented(page, value);
    return missing;
}

static void every_key_and_word_is_documented(void **state) {
    (void)state;
    json_t *schema = scenario_schema();
    assert_int_equal(count_undocumented(read_file(PAGE("scenarios")), schema), 0);
    json_decref(schema);
}

static void the_schema_accepts_every_scenario_and_no_misspelling(void **state) {
    (void)state;
    skip_unless("/usr/bin/python3 -c 'import jsonschema, yaml'");
    write_file("check.py", "import json, sys, jsonschema, yaml\n"
                           "schema = json.load(open('schema.json'))\n"
                           "jsonschema.Draft7Validator.check_schema(schema)\n"
                           "validator = jsonschema.Draft7Validator(schema)\n"
                           "for path in sys.stdin.read().splitlines():\n"
                           "    validator.validate(yaml.safe_load(open(path, encoding='utf-8')))\n");
    shell_expecting(0, "topple schema > schema.json && topple list \"$SOURCE/scenarios\" \"$SOURCE/bench\" > paths &&"
                       "/usr/bin/python3 check.py < paths");
    assert_contains(
        shell_expecting(1, "echo \"$SOURCE/cli/tests/input/refused/unknown_key.yaml\" | /usr/bin/python3 check.py").err,
        "'restitusion'");
}

static void the_page_of_commands_is_current(void **state) {
    (void)state;
    shell_expecting(0, "topple help --markdown | diff \"$SOURCE/docs/command.md\" - || ! echo 'Run ./dev docs.'");
}

// Options are read before --help is seen, so that tries them without doing anything.
static void check_example(const char *line) {
    for (const char *call = line; (call = strstr(call, "topple ")); call++)
        if (!strstr(line, "{}") && (call == line || call[-1] == ' '))
            shell_expecting(0, "%.*s --help", (int)strcspn(call, "|&>#"), call);
    for (const char *path = line; (path = strstr(path, " scenarios/")); path++)
        shell_expecting(0, "test -e %.*s", (int)strcspn(path + 1, " "), path + 1);
}

static void every_command_has_examples_that_it_accepts(void **state) {
    (void)state;
    shell_expecting(0, "ln -s \"$SOURCE/scenarios\" .");
    for (const command *const *each = every_command; *each; each++) {
        assert_contains(shell_expecting(0, "topple %s --help", (*each)->name).out, "\nExamples:\n");
        for (const char *at = (*each)->examples; *at; at = strchr(at, '\n') + 1) {
            char *line = string_printf("%.*s", (int)strcspn(at, "\n"), at);
            check_example(line);
            free(line);
        }
    }
}

static void the_examples_that_need_no_other_files_run(void **state) {
    (void)state;
    const command *runnable[] = {&run_command, &validate_command, &list_command, &schema_command, &completion_command};
    shell_expecting(0, "ln -s \"$SOURCE/scenarios\" .");
    for (size_t i = 0; i < COUNT_OF(runnable); i++) shell_expecting(0, "set -e\n%s", runnable[i]->examples);
}

static void the_man_page_is_valid(void **state) {
    (void)state;
    skip_unless("command -v groff");
    shell_result shown = shell_expecting(0, "topple help --man | groff -man -ww -Tascii -P-cbou");
    assert_string_equal(shown.err, "");
    assert_contains(shown.out, "--max-memory SIZE");
}

static void bash_completes_commands_and_options(void **state) {
    (void)state;
    write_file("try.bash", "eval \"$(topple completion bash)\"\n"
                           "COMP_WORDS=(topple \"$@\") COMP_CWORD=$#\n"
                           "_topple; echo \"${COMPREPLY[@]}\"\n");
    assert_string_equal(shell_expecting(0, "bash try.bash va").out, "validate\n");
    assert_string_equal(shell_expecting(0, "bash try.bash run a.yaml --res").out, "--resume\n");
    assert_string_equal(shell_expecting(0, "bash try.bash list --res").out, "\n");
}

static void the_include_check_finds_a_wrong_turn(void **state) {
    (void)state;
    write_file("engine/src/world/a.c", "#include \"base/base.h\"\n#include <math.h>\n");
    shell_expecting(0, "\"$SOURCE/tools/check-includes\" .");
    write_file("engine/src/base/b.h", "#include \"world/world.h\"\n");
    write_file("cli/text/c.c", "\n#include \"run/run.h\"\n#include \"solver/rows.h\"\n");
    assert_string_equal(shell_expecting(1, "\"$SOURCE/tools/check-includes\" .").out,
                        "engine/src/base/b.h:1: base may not include world/world.h\n"
                        "cli/text/c.c:2: text may not include run/run.h\n"
                        "cli/text/c.c:3: text may not include solver/rows.h\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(the_examples_of_scenarios_pass),
        test_in_folder(the_readmes_program_is_the_tested_example),
        test_in_folder(the_tutorial_can_be_followed),
        test_in_folder(the_recipes_c_is_from_the_tested_examples),
        test_in_folder(the_recipes_job_passes_until_a_scenario_changes),
        test_in_folder(the_readme_lists_every_page),
        test_in_folder(every_key_and_word_is_documented),
        test_in_folder(the_schema_accepts_every_scenario_and_no_misspelling),
        test_in_folder(the_page_of_commands_is_current),
        test_in_folder(every_command_has_examples_that_it_accepts),
        test_in_folder(the_examples_that_need_no_other_files_run),
        test_in_folder(the_man_page_is_valid),
        test_in_folder(bash_completes_commands_and_options),
        test_in_folder(the_include_check_finds_a_wrong_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
