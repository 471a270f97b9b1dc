// Users' text stays text in terminals, CI logs, CSV and Markdown.
#include "support/program.h"
#include "text/escape.h"

static void assert_inert(const char *printed) {
    assert_null(strpbrk(printed, "\033\r\a"));
    assert_null(strstr(printed, "\xc2\x9b"));
    assert_null(strstr(printed, "##["));
    for (const char *line = printed; line; line = strchr(line, '\n')) {
        line += strspn(line, "\n\t ");
        if (string_starts_with(line, "::")) fail_msg("a CI command in:\n%s", printed);
    }
}

#define HOSTILE "\\e[2J\\a\\r\\x9b1m ##[error]x\\n::error::x"

static void no_command_passes_on_an_escape_sequence_or_a_ci_command(void **state) {
    (void)state;
    write_file("scenarios/\033[2J\n::error::a.yaml", "description: \"" HOSTILE "\"\n"
                                                     "tags: [\"" HOSTILE "\"]\n"
                                                     "steps: 2\n"
                                                     "bodies: [{name: '::error::##[error]', circle: 1}]\n"
                                                     "expect: [{body: '*', y: 5, note: \"" HOSTILE "\"}]\n");
    write_file("bad.yaml", "\"" HOSTILE "\": 1\n::error::: 2 # \xc2\x85\n");
    static const char *const lines[] = {
        "run scenarios",
        "run scenarios/* --profile",
        "check",
        "check --junit - --no-golden",

        "run scenarios --json",
        "list --long",
        "compare",
        "accept",
        "bench scenarios --repeats 1 --profile",
        "bench scenarios --repeats 1 --markdown",
        "render scenarios/*",
        "validate scenarios --expand",
        "plot scenarios/* -o a.png",
        "validate bad.yaml",
        "check bad.yaml",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const char *printed = shell("topple %s 2>&1", lines[i]).out;
        assert_contains(printed, "error");
        assert_inert(printed);
    }
}

static void assert_escapes(void (*append)(text_buffer *, const char *), const char *text, const char *expected) {
    text_buffer out = {0};
    append(&out, text);
    assert_string_equal(text_string(&out), expected);
    text_free(&out);
}

static void each_format_has_its_own_escapes(void **state) {
    (void)state;
    assert_escapes(text_append_plain, "caf\xc3\xa9\r\n\033[1m\xc2\x9b\n", "caf\xc3\xa9 \\x1b[1m\\x9b");
    assert_escapes(text_append_csv_cell, "-1.5", "-1.5");
    assert_escapes(text_append_csv_cell, "-1+2", "'-1+2");
    assert_escapes(text_append_csv_cell, " @a", "' @a");
    assert_escapes(text_append_csv_cell, "=\"a\",b", "\"'=\"\"a\"\",b\"");
    assert_escapes(text_append_markdown, "big_pile|_a_ <b>\n[c]", "big_pile\\|\\_a\\_ \\<b\\> \\[c\\]");
}

static void names_reach_csv_and_markdown_as_text(void **state) {
    (void)state;
    write_file("=a|b.yaml", "params: {n: 1}\nsteps: 2\nbodies: [{name: =1+1, circle: 1}]\n");
    assert_contains(shell_expecting(0, "topple run =* --csv - --trace t").out, "\n0,0,'=1+1,");
    assert_contains(shell_expecting(0, "topple run t --csv -").out, "\n0,0,'=1+1,");
    assert_contains(shell_expecting(0, "topple run =* --sweep n=-1,-1+2 --csv -").out,
                    "\n'=a|b.yaml,-1,1\n'=a|b.yaml,'-1+2,1\n");
    assert_contains(shell_expecting(0, "topple bench =* --repeats 1 --markdown").out, "| =a\\|b.yaml |");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(no_command_passes_on_an_escape_sequence_or_a_ci_command),
        cmocka_unit_test(each_format_has_its_own_escapes),
        test_in_folder(names_reach_csv_and_markdown_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
