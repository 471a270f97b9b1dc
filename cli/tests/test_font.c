// Names beyond ASCII in pictures.
#include "support/program.h"

static void plot(const char *settings, const char *name, const char *path) {
    write_file("a.yaml", "steps: 5\nbodies: [{name: b, circle: 1}]\n");
    shell_expecting(0, "%s topple plot a.yaml --measure 'name: %s, body: b, of: y' -o %s", settings, name, path);
}

static void names_of_one_length_look_different(void **state) {
    (void)state;
    skip_unless("fc-list :lang=ru:scalable=true | grep -q .");
    plot("", "высота", "a.png");
    plot("", "ширина", "b.png");
    shell_expecting(1, "topple diff --exact a.png b.png");
}

static void with_no_fonts_they_are_boxes_and_ascii_is_the_same(void **state) {
    (void)state;
    const char *bare = "FONTCONFIG_FILE=$PWD/none.conf";
    write_file("none.conf", "<fontconfig><cachedir>cache</cachedir></fontconfig>\n");
    plot(bare, "höhe", "a.png");
    plot(bare, "hühe", "b.png");
    plot(bare, "height", "c.png");
    plot("", "height", "d.png");
    shell_expecting(0, "cmp a.png b.png && cmp c.png d.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(names_of_one_length_look_different),
        test_in_folder(with_no_fonts_they_are_boxes_and_ascii_is_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
