// No output destroys a file that is not an earlier one of its kind.
#include "support/program.h"

#define RELEASE "\"$SOURCE\"/cli/tests/release"

static void copy_scenario(void) {
    shell_expecting(0, "mkdir scenarios && cp " RELEASE "/drop.yaml scenarios/a.yaml");
}

static void assert_refused(const char *line, const char *kept, const char *cause) {
    shell_result done = shell_expecting(2, "cp %s .before && %s", kept, line);
    assert_contains(done.err, cause);
    shell_expecting(0, "cmp %s .before", kept);
}

static const char *const writers[] = {
    "run scenarios/a.yaml --csv",        "run scenarios/a.yaml --trace",  "run scenarios/a.yaml --save",
    "run scenarios/a.yaml --perfetto",   "render scenarios/a.yaml -o",    "check scenarios/a.yaml --junit",
    "bench scenarios/a.yaml --perfetto", "bench scenarios/a.yaml --save", "diff -q x.png y.png -o",
};

static void no_writer_replaces_a_scenario_a_golden_or_a_stranger(void **state) {
    (void)state;
    copy_scenario();
    shell_expecting(0, "topple accept && cp golden/a.20.png x.png && cp x.png y.png && cp scenarios/a.yaml b.yaml &&"
                       "ln -s scenarios/a.yaml link.csv && echo '{\"steps\": 1}' > c.json && echo mine > notes.txt");
    static const char *const kept[] = {"scenarios/a.yaml", "b.yaml",         "c.json",         "link.csv",
                                       "notes.txt",        "golden/a.trace", "golden/a.20.png"};
    for (size_t i = 0; i < COUNT_OF(writers) * COUNT_OF(kept); i++) {
        char *line = string_printf("topple %s %s", writers[i / COUNT_OF(kept)], kept[i % COUNT_OF(kept)]);
        assert_refused(line, kept[i % COUNT_OF(kept)], "will not");
        free(line);
    }
    assert_refused("topple check --junit scenarios/*.yaml", "scenarios/a.yaml", "not a JUnit file");
    assert_refused("topple run scenarios/a.yaml --csv new/../b.yaml", "b.yaml", "not a CSV file");
}

static void an_input_is_kept_even_from_an_output_of_its_kind(void **state) {
    (void)state;
    shell_expecting(0, "cp " RELEASE "/drop.png a.png && cp a.png b.png && cp " RELEASE "/half.save .");
    assert_refused("topple diff a.png b.png -o ./b.png", "b.png", "an input");
    assert_refused("topple run half.save --save half.save", "half.save", "an input");
    assert_refused("topple run - --save half.save < half.save", "half.save", "an input");
}

static void earlier_outputs_are_replaced_under_any_name(void **state) {
    (void)state;
    copy_scenario();
    shell_expecting(0, "topple accept && cp golden/a.20.png x.png && cp x.png y.png");
    for (size_t i = 0; i < COUNT_OF(writers); i++)
        if (!string_starts_with(writers[i], "render")) // which goes by the extension
            shell_expecting(0, ": > out && topple %s out && topple %s out", writers[i], writers[i]);
    shell_expecting(0, "for i in 1 2; do topple run scenarios/a.yaml --trace golden/mine.trace.gz &&"
                       "topple render scenarios/a.yaml -o golden/a.2024.png || exit; done");
}

static void the_first_releases_outputs_are_replaced(void **state) {
    (void)state;
    shell_expecting(0, "cp " RELEASE "/* . && chmod u+w * &&"
                       "topple run drop.yaml --csv states --trace trace --perfetto perfetto"
                       "  --resume half.save --save half.save &&"
                       "topple render drop.yaml && topple render drop.yaml -o drop.png &&"
                       "topple check drop.yaml --no-golden --junit junit --report . &&"
                       "topple bench drop.yaml --repeats 2 --save baseline");
}

static void names_that_the_program_chooses_replace_only_its_own_files(void **state) {
    (void)state;
    copy_scenario();
    write_file("docs/index.html", "<!DOCTYPE html>\n<title>My manual</title>\n");
    assert_refused("topple check --report docs", "docs/index.html", "not a report");
    // One red pixel, with no chunk but those that every PNG file has.
    shell_expecting(
        0, "echo iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC |"
           "base64 -d > a.png && topple diff a.png a.png && mkdir frames topple-failures &&"
           "cp a.png frames/000000.png && cp a.png topple-failures/a.20.actual.png && topple accept");
    assert_refused("topple render scenarios/a.yaml", "a.png", "not a picture from");
    assert_refused("topple render scenarios/a.yaml --frames frames", "frames/000000.png", "not a picture from");
    assert_refused("topple check --set x=1", "topple-failures/a.20.actual.png", "not a picture from");
    shell_expecting(0, "topple check && test \"$(ls topple-failures)\" = a.20.actual.png");
    shell_expecting(
        0, "rm a.png; for i in 1 2; do topple render scenarios/a.yaml --center 0,0 --height 0.1 || exit; done");
}

static void an_open_stream_is_appended_to(void **state) {
    (void)state;
    copy_scenario();
    static const char *const ways[] = {"/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/7 7>> log", "log >> log"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        shell_expecting(0, "echo earlier > log && topple run scenarios/a.yaml --csv %s", ways[i]);
        assert_contains(read_file("log"), "earlier\nstep,time,");
        assert_null(strstr(read_file("log"), "PASS"));
    }
    shell_expecting(0, "topple run scenarios/a.yaml --csv /dev/null --trace /dev/null > /dev/null");
}

static void two_outputs_cannot_share_a_file(void **state) {
    (void)state;
    copy_scenario();
    assert_contains(shell_expecting(2, "topple run scenarios/a.yaml --csv o --trace o --save o").err, "two outputs");
    shell_expecting(2, "ln -s o link && topple run scenarios/a.yaml --csv link --save new/../o");
    shell_expecting(2, "topple check --junit o/index.html --report o");
    shell_expecting(2, "topple run scenarios/a.yaml --csv - --trace /dev/stdout > log");
    shell_expecting(0, "test ! -e o");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(no_writer_replaces_a_scenario_a_golden_or_a_stranger),
        test_in_folder(an_input_is_kept_even_from_an_output_of_its_kind),
        test_in_folder(earlier_outputs_are_replaced_under_any_name),
        test_in_folder(the_first_releases_outputs_are_replaced),
        test_in_folder(names_that_the_program_chooses_replace_only_its_own_files),
        test_in_folder(an_open_stream_is_appended_to),
        test_in_folder(two_outputs_cannot_share_a_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
