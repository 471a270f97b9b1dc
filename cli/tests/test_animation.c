// `render -o` by extension. Pillow is the independent reader of what it writes.
#include "support/program.h"

static const char scene[] = "steps: 60\nview: {center: [0, 0], height: 12, size: [160, 120]}\n"
                            "bodies:\n"
                            "  - {name: ball, position: [0, 4], circle: 1}\n"
                            "  - {name: late, position: [4, 0], box: [2, 2], color: '#00ff00', from: 50}\n";

// Prints the number of frames, their total time in ms, and the worst difference of a channel from any --frames.
static const char reader[] = "import os, sys\n"
                             "from PIL import Image, ImageChops, ImageSequence\n"
                             "film, count, time, worst = Image.open(sys.argv[1]), 0, 0, 0\n"
                             "assert film.info['loop'] == 0\n"
                             "for frame in ImageSequence.Iterator(film):\n"
                             "    still = 'frames/%06d.png' % (2 * count)\n"
                             "    if os.path.exists(still):\n"
                             "        apart = ImageChops.difference(frame.convert('RGB'), Image.open(still))\n"
                             "        worst = max(worst, *(high for _, high in apart.getextrema()))\n"
                             "    assert frame.info['duration'] >= 20\n"
                             "    count, time = count + 1, time + frame.info['duration']\n"
                             "print(count, time, worst)\n";

static void check_film(const char *arguments, long frames, double milliseconds, long worst) {
    char *rest;
    const char *said =
        shell_expecting(0, "topple render -q %s -o a.GIF && /usr/bin/python3 read.py a.GIF", arguments).out;
    assert_int_equal(strtol(said, &rest, 10), frames);
    assert_near(strtod(rest, &rest), milliseconds, 10);
    assert_in_range(strtol(rest, NULL, 10), 0, worst);
}

static void a_gif_shows_the_run_in_real_time(void **state) {
    (void)state;
    skip_unless("/usr/bin/python3 -c 'import PIL'");
    write_file("a.yaml", scene);
    write_file("read.py", reader);
    shell_expecting(0,
                    "topple run a.yaml --trace a.trace --every 10 && topple render a.yaml --frames frames --every 2");
    check_film("a.yaml", 31, 1033, 6);
    shell_expecting(0, "rm -r frames");
    check_film("a.yaml --every 6", 11, 1100, 0);
    check_film("a.yaml --set world.dt=0.01", 31, 620, 0);
    check_film("a.yaml --against a.trace", 7, 1167, 0);
    check_film("- <a.trace", 7, 1167, 0);
    check_film("a.yaml --steps 0 --size 1x1", 1, 20, 0);
}

static void any_other_extension_is_refused(void **state) {
    (void)state;
    write_file("a.yaml", scene);
    const char *names[] = {"a.jpg", "a", "a.gif.bak"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_contains(shell_expecting(2, "topple render a.yaml -o %s", names[i]).err, "end it in .png, or in .gif");
    assert_contains(shell_expecting(2, "topple render a.yaml -o a.gif --at 3").err, "--at");
    assert_string_equal(shell("ls").out, "a.yaml\n");
    shell_expecting(0, "topple render a.yaml -o /dev/null && topple render a.yaml -o /dev/fd/3 3>b.png &&"
                       "topple render a.yaml -o a.PNG && cmp a.PNG b.png");
}

static void a_failure_leaves_the_old_film(void **state) {
    (void)state;
    write_file("a.yaml", scene);
    write_file("a.gif", "old");
    shell_expecting(2, "topple render a.yaml -o a.gif --follow nobody");
    shell_expecting(2, "topple run a.yaml --trace a.trace && head -c 2000 a.trace >b.trace &&"
                       "topple render b.trace -o a.gif");
    shell_expecting(3, "ulimit -f 1; topple render a.yaml -o a.gif");
    assert_string_equal(read_file("a.gif"), "old");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_gif_shows_the_run_in_real_time),
        test_in_folder(any_other_extension_is_refused),
        test_in_folder(a_failure_leaves_the_old_film),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
