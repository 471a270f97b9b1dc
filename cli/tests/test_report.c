// What `check` writes for CI: JSON, JUnit XML and the HTML page.
#include "support/program.h"

#include <unistd.h>

#define ODD_NAME "<img src=x onerror=\"document='&amp;'\">]]>"

// One scenario that passes, one that diverges, and one that is invalid.
static void start_failing_project(void) {
    write_file("scenarios/calm.yaml", "steps: 5\nbodies: [{circle: 1}]\n");
    write_file("scenarios/a&b/<odd>\x01\xff.yaml", "params: {speed: 1}\nsteps: 30\nbodies:\n- name: |-\n    " ODD_NAME
                                                   "\n  circle: 1\n  velocity: [speed, 0]\n");
    shell_expecting(0, "topple accept");
    write_file("scenarios/wrong.yaml", "params: {speed: 1}\nbodys: []\n");
}

static json_t *member(json_t *object, const char *first, const char *second) {
    return json_object_get(json_object_get(object, first), second);
}

static void json_has_the_verdict_and_the_difference(void **state) {
    (void)state;
    start_failing_project();
    const char *printed = shell_expecting(2, "topple check --set speed=2 --json").out;
    assert_string_equal(json_string_value(result_field(printed, 0, "verdict")), "diverged");
    json_t *golden = result_field(printed, 0, "golden"), *first = member(golden, "difference", "first_error");
    assert_string_equal(json_string_value(json_object_get(first, "body")), ODD_NAME);
    assert_string_equal(json_string_value(json_object_get(first, "quantity")), "vx");
    assert_near(json_number_value(json_object_get(first, "actual")), 2, 0);
    double gained =
        json_number_value(member(golden, "new", "energy")) - json_number_value(member(golden, "old", "energy"));
    assert_near(gained, M_PI * (2 * 2 - 1) / 2, 1e-3);
    assert_true(json_is_true(result_field(printed, 1, "passed")));
    assert_contains(json_string_value(result_field(printed, 2, "message")), "wrong.yaml:2:1");
}

static const char *in_junit(const char *path) {
    return shell_expecting(0, "xmllint --xpath 'string(%s)' results.xml", path).out;
}

static void junit_is_well_formed_and_keeps_names_as_text(void **state) {
    (void)state;
    skip_unless("command -v xmllint");
    start_failing_project();
    shell_expecting(2, "topple check --set speed=2 --junit results.xml");
    assert_contains(in_junit("concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors)"), "311");
    assert_contains(in_junit("//failure/@message"), ODD_NAME);
    assert_contains(in_junit("//failure/../@name"), "a&b/<odd>??.yaml");
    assert_contains(in_junit("//error"), "did you mean");
    shell_expecting(1, "topple check scenarios/a* --sweep speed=1,2 --junit - >results.xml");
    assert_contains(in_junit("count(//testcase[@name != preceding-sibling::*/@name])"), "1");
}

static void the_page_stands_alone_and_keeps_names_as_text(void **state) {
    (void)state;
    start_failing_project();
    shell_expecting(2, "topple check --set speed=2 --report report");
    const char *page = read_file("report/index.html");
    assert_contains(page, "2 of 3 failed");
    assert_contains(page, "&#60;img src=x");
    assert_null(strstr(page, "<img src=x"));
    assert_string_equal(shell("grep -Eo '(src|href)=\"[^#]....' report/index.html | sort -u").out,
                        "href=\"data:\nsrc=\"data:\n");
    assert_contains(shell("grep -o '<svg' report/index.html | wc -l").out, "3");
}

static void a_browser_shows_the_pictures_and_moves_the_slider(void **state) {
    (void)state;
    skip_unless("command -v chromium");
    start_failing_project();
    shell_expecting(2, "topple check --set speed=2 --report report");
    write_file("probe.html", "<script>onload = () => {\n"
                             "  const handle = document.querySelector('.slider input');\n"
                             "  handle.value = 20;\n"
                             "  handle.dispatchEvent(new Event('input', {bubbles: true}));\n"
                             "  document.title = [...document.images].map(image => image.naturalWidth) + ' ' +\n"
                             "    getComputedStyle(document.images[1]).clipPath;\n"
                             "}</script>\n");
    const char *shown =
        shell_expecting(
            0,
            "cat report/index.html probe.html >page.html && HOME=$PWD chromium --headless %s --disable-gpu "
            "--disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync "
            "--user-data-dir=profile --dump-dom page.html",
            geteuid() == 0 ? "--no-sandbox" : "")
            .out;
    // Three pictures each of the furthest difference, the first, and the golden image.
    assert_contains(shown, "<title>640,640,640,640,640,640,640,640,640 inset(0px 0px 0px 20%)</title>");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(json_has_the_verdict_and_the_difference),
        test_in_folder(junit_is_well_formed_and_keeps_names_as_text),
        test_in_folder(the_page_stands_alone_and_keeps_names_as_text),
        test_in_folder(a_browser_shows_the_pictures_and_moves_the_slider),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
