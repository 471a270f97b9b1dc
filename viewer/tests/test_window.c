// The real program on a real X server, worked by xdotool. CTest runs this under xvfb-run. The window's title and its
// own screenshots tell what it is doing.
#include "fixture.h"

#include "base/clock.h"
#include "file/path.h"
#include "picture/image.h"
#include "ui/theme.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static const double patience = 30; // seconds; only a failure waits that long
static pid_t child;
static long window_id;

static void pause_briefly(void) {
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
}

static void xdotool(const char *arguments) {
    shell_expecting(0, "xdotool %s", arguments);
}

static const char *title(void) {
    return shell("printf %%s \"$(xdotool getwindowname %ld)\"", window_id).out;
}

static void await_title(const char *wanted) {
    double deadline = clock_seconds() + patience;
    while (strcmp(title(), wanted) != 0 && clock_seconds() < deadline) pause_briefly();
    assert_string_equal(title(), wanted);
}

// `settings` are for the environment.
static void launch(const char *settings, const char *arguments) {
    char *command =
        string_printf("exec env %s '%s/topple' view %s >out.txt 2>errors.txt", settings, TOPPLE_BIN_DIR, arguments);
    child = fork();
    if (!child) _exit(execl("/bin/sh", "sh", "-c", command, (char *)NULL));
    free(command);
}

static void launch_and_focus(const char *settings, const char *arguments) {
    launch(settings, arguments);
    window_id = strtol(shell_expecting(0, "timeout 30 xdotool search --sync --name ' - Topple$'").out, NULL, 10);
    shell_expecting(0, "xdotool windowmove %ld 0 0 windowfocus --sync %ld mousemove 2 60", window_id, window_id);
}

static int await_exit(void) {
    int status = 0;
    for (double deadline = clock_seconds() + patience; !waitpid(child, &status, WNOHANG); pause_briefly())
        if (clock_seconds() > deadline) fail_msg("it did not exit");
    child = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static int tear_down(void **slot) {
    if (child && kill(child, SIGKILL) == 0) waitpid(child, NULL, 0);
    child = 0;
    return fixture_tear_down(slot);
}

static void await_file(const char *path) {
    for (double deadline = clock_seconds() + patience; !path_exists(path) && clock_seconds() < deadline;)
        pause_briefly();
}

static image screenshot(const char *path) {
    xdotool("key s");
    await_file(path);
    image shot;
    char *problem = NULL;
    if (image_load(path, &shot, &problem) != EXIT_OK) fail_msg("%s", problem);
    return shot;
}

static bool is_like(rgba seen, rgba wanted) {
    for (int i = 0; i < 3; i++)
        if (abs((int)color_channel(seen, i) - (int)color_channel(wanted, i)) > 6) return false;
    return true;
}

typedef struct patch {
    int pixels;
    tp_vec2 middle;
} patch;

// Takes a screenshot, and finds a colour in it.
static patch find_color(const char *path, rgba wanted) {
    image shot = screenshot(path);
    double count = 0, x_sum = 0, y_sum = 0;
    for (int y = 0; y < shot.height; y++) {
        for (int x = 0; x < shot.width; x++) {
            bool found = is_like(*image_at(&shot, x, y), wanted);
            count += found;
            x_sum += found * x;
            y_sum += found * y;
        }
    }
    image_free(&shot);
    return (patch){(int)count, {(float)(x_sum / count), (float)(y_sum / count)}};
}

static void move_pointer(tp_vec2 to, const char *then) {
    shell_expecting(0, "xdotool mousemove %.0f %.0f %s", to.x, to.y, then);
}

// The fill of a pure green body.
#define GREEN_FILL color_mix(0x00ff00ff, COLOR_BACKGROUND, 88)
static const char green_box[] = "steps: 120\n"
                                "view: {center: [0, 0], height: 10}\n"
                                "world: {gravity: [0, 0], sleep: false}\n"
                                "bodies: [{name: box, box: [2, 2], color: '#00ff00'}]\n";

static void it_plays_in_real_time_and_answers_keys(void **state) {
    (void)state;
    write_file("scene.yaml", green_box);
    double began = clock_seconds();
    launch_and_focus("", "scene.yaml");
    await_title("scene.yaml - step 120 - Topple");
    assert_true(clock_seconds() - began >= 2);
    xdotool("key Left Left Left Right");
    await_title("scene.yaml - step 118 - Topple");
    xdotool("key shift+Left");
    await_title("scene.yaml - step 58 - Topple");
    xdotool("key question");
    assert_int_equal(find_color("scene-58.png", GREEN_FILL).pixels, 0);
    xdotool("key Escape space");
    await_title("scene.yaml - step 120 - Topple");
    xdotool("key q");
    assert_int_equal(await_exit(), 0);
    assert_string_equal(read_file("out.txt"), "scene-58.png\n");
}

// The stage is 666 points high, and shows 10 units.
static void check_pointer(const char *settings, const char *arguments, float scale) {
    write_file("scene.yaml", green_box);
    launch_and_focus(settings, arguments);
    patch box = find_color("scene-10.png", GREEN_FILL);
    assert_near(sqrt(box.pixels), 133 * scale, 5 * scale);
    move_pointer(box.middle, "click 1");
    await_title("scene.yaml - box - step 10 - Topple");
    xdotool("key Escape click 4 mousemove 2 200");
    await_title("scene.yaml - step 10 - Topple");
    patch zoomed = find_color("scene-10-2.png", GREEN_FILL);
    assert_near(sqrt((double)zoomed.pixels / box.pixels), 1.2, 0.02);
    assert_at(zoomed.middle, box.middle, 2);
    move_pointer(tp_mul((tp_vec2){640, 738}, scale), "click 1");
    await_title("scene.yaml - step 60 - Topple");
    move_pointer(box.middle, "mousedown 1 mousemove_relative 90 0");
    await_title("scene.yaml (edited) - Topple");
    xdotool("mouseup 1 key ctrl+c");
    assert_int_equal(await_exit(), 0);
}

static void it_answers_the_pointer(void **state) {
    (void)state;
    check_pointer("", "scene.yaml --at 10", 1);
}

static void it_works_at_high_density(void **state) {
    (void)state;
    check_pointer("GDK_SCALE=2", "scene.yaml --at 10", 2);
}

static void it_works_on_the_software_renderer(void **state) {
    (void)state;
    check_pointer("SDL_RENDER_DRIVER=software", "scene.yaml --at 10", 1);
}

static void it_can_be_resized(void **state) {
    (void)state;
    write_file("scene.yaml", green_box);
    launch_and_focus("", "scene.yaml --at 10");
    shell_expecting(0, "xdotool windowsize --sync %ld 700 530 key Right", window_id);
    await_title("scene.yaml - step 11 - Topple");
    patch box = find_color("scene-11.png", GREEN_FILL);
    assert_near(box.middle.x, 350, 1.5);
    assert_near(sqrt(box.pixels), 80, 5);
}

static void it_reloads_and_shows_a_ghost(void **state) {
    (void)state;
    write_file("scene.yaml", green_box);
    write_trace("golden.trace", "scene.yaml", 10);
    launch_and_focus("", "scene.yaml --against golden.trace --at 5");
    write_file("scene.yaml", "bodies: [");
    await_title("scene.yaml (has problems) - step 5 - Topple");
    char *pushed = string_printf("%sscript: [{at: 44, body: box, impulse: [8, 0]}]\n", green_box);
    write_file("scene.yaml", pushed);
    free(pushed);
    await_title("scene.yaml - step 5 - Topple");
    xdotool("key d");
    await_title("scene.yaml - box - step 50 - Topple");
    assert_true(find_color("scene-50.png", COLOR_GHOST).pixels > 100);
}

static void a_folder_is_searched_and_stepped_through(void **state) {
    (void)state;
    write_file("all/a.yaml", "steps: 0\n");
    write_file("all/b.yaml", "steps: 0\ndescription: A quiet sea\n");
    write_file("all/c.yaml", "steps: 0\n");
    launch_and_focus("", "all");
    xdotool("key Up");
    await_title("c.yaml - step 0 - Topple");
    xdotool("key q u i x BackSpace space s e a Return");
    await_title("b.yaml - step 0 - Topple");
    xdotool("key b Escape Escape Next");
    await_title("c.yaml - step 0 - Topple");
    xdotool("key q");
    assert_int_equal(await_exit(), 0);
}

static void a_drive_is_saved_and_replays(void **state) {
    (void)state;
    write_file("scene.yaml", "steps: 0\nworld: {gravity: [0, 0]}\nbodies: [{name: hero, type: kinematic, circle: 1}]\n"
                             "script: [{when: {key: right}, body: hero, walk: 60}]\n"
                             "measure: [{name: far, body: hero, of: x}]\n");
    launch_and_focus("", "scene.yaml");
    await_title("scene.yaml - step 0 - Topple");
    xdotool("keydown Right");
    await_title("scene.yaml (edited) - Topple");
    xdotool("sleep 0.3 keyup Right key Escape ctrl+s");
    await_file("scene-replay.yaml");
    xdotool("key q");
    assert_int_equal(await_exit(), 0);
    assert_string_equal(read_file("out.txt"), "scene-replay.yaml\n");
    const char *span = strstr(read_file("scene-replay.yaml"), "right: [2"); // a step after the press
    assert_non_null(span);
    double steps_held = strstr(span, "..") ? strtod(strstr(span, "..") + 2, NULL) - 1 : 1;
    assert_near(strtod(strstr(shell_expecting(0, "topple run scene-replay.yaml").out, "far = ") + 6, NULL), steps_held,
                0.01);
}

// The first slider's track runs from 26 to 262 across, at 147 down.
static void a_slider_replays_against_a_ghost_and_a_plot(void **state) {
    (void)state;
    write_file("scene.yaml",
               "steps: 120\nparams: {v: 1}\nview: {center: [0, 0], height: 10}\nworld: {gravity: [0, 0]}\n"
               "bodies: [{name: box, box: [2, 2], velocity: [v, 0], color: '#00ff00'}]\n"
               "measure: [{name: far, body: box, of: x}]\n");
    launch_and_focus("", "scene.yaml --at 60");
    xdotool("key t");
    patch before = find_color("scene-60.png", GREEN_FILL);
    move_pointer((tp_vec2){144, 147}, "mousedown 1 mousemove 262 147 mouseup 1");
    await_title("scene.yaml (edited) - step 60 - Topple");
    patch ghost = find_color("scene-60-2.png", COLOR_GHOST);
    assert_true(ghost.pixels > 100);
    assert_true(find_color("scene-60-3.png", GREEN_FILL).middle.x > before.middle.x + 40);
    xdotool("key v");
    assert_int_equal(find_color("scene-60-4.png", COLOR_VELOCITY).pixels, 0);
    move_pointer((tp_vec2){1100, 148}, "click 1 sleep 0.2");
    assert_true(find_color("scene-60-5.png", COLOR_VELOCITY).pixels > 300);
}

// X's key codes, named for what they type on a US keyboard.
enum { KEY_Q = 24, KEY_A = 38, KEY_S = 39, KEY_SEMICOLON = 47, KEY_X = 53, KEY_C = 54, KEY_CTRL = 37, KEY_SPACE = 65 };

static void launch_with_layout(const char *layout) {
    skip_unless("command -v setxkbmap");
    write_file("scene.yaml", green_box);
    shell_expecting(0, "rm -f *.png; xdotool key shift; setxkbmap %s", layout);
    launch_and_focus("LC_ALL=C.UTF-8", "scene.yaml --at 10");
}

// `decoy` must do nothing.
static void check_layout(const char *layout, int decoy, int screenshot_key, int quit_key) {
    launch_with_layout(layout);
    shell_expecting(0, "xdotool key %d Right", decoy);
    await_title("scene.yaml - step 11 - Topple");
    shell_expecting(0, "xdotool key %d", screenshot_key);
    await_file("scene-11.png");
    shell_expecting(0, "xdotool key %d", quit_key);
    assert_int_equal(await_exit(), 0);
    assert_string_equal(read_file("out.txt"), "scene-11.png\n");
}

static void letters_go_by_their_place_under_a_non_latin_layout(void **state) {
    (void)state;
    check_layout("ru", KEY_SEMICOLON, KEY_S, KEY_Q);
    check_layout("gr", KEY_C, KEY_S, KEY_Q); // its Q types a semicolon
    launch_with_layout("ru");
    shell_expecting(0, "xdotool key %d", KEY_SPACE);
    await_title("scene.yaml - Topple");
    shell_expecting(0, "xdotool keydown %d key %d keyup %d", KEY_CTRL, KEY_C, KEY_CTRL);
    assert_int_equal(await_exit(), 0);
}

static void letters_go_by_what_they_type_under_a_latin_layout(void **state) {
    (void)state;
    check_layout("fr", KEY_Q, KEY_S, KEY_A);
    check_layout("us -variant dvorak", KEY_Q, KEY_SEMICOLON, KEY_X);
}

static int restore_layout(void **slot) {
    shell("setxkbmap us -variant ''");
    return tear_down(slot);
}

static void an_interrupt_ends_it(void **state) {
    (void)state;
    write_file("scene.yaml", green_box);
    write_trace("run.trace", "scene.yaml", 1);
    launch_and_focus("TMPDIR=.", "- --at 7 <run.trace");
    kill(child, SIGINT);
    assert_int_equal(await_exit(), 0);
    assert_null(strstr(shell("ls").out, "stdin"));
}

static void with_no_display_it_points_to_render(void **state) {
    (void)state;
    write_file("scene.yaml", green_box);
    launch("-u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR", "scene.yaml");
    assert_int_equal(await_exit(), EXIT_MACHINE);
    assert_contains(read_file("errors.txt"), "topple render");
}

static void an_invalid_file_is_refused_before_any_window(void **state) {
    (void)state;
    write_file("scene.yaml", "bodies: [{circel: 1}]\n");
    launch("", "scene.yaml");
    assert_int_equal(await_exit(), EXIT_INVALID);
    assert_contains(read_file("errors.txt"), "scene.yaml:1:11");
}

#define WINDOW_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(it_plays_in_real_time_and_answers_keys),
        WINDOW_TEST(it_answers_the_pointer),
        WINDOW_TEST(it_works_at_high_density),
        WINDOW_TEST(it_works_on_the_software_renderer),
        WINDOW_TEST(it_can_be_resized),
        WINDOW_TEST(it_reloads_and_shows_a_ghost),
        WINDOW_TEST(a_folder_is_searched_and_stepped_through),
        WINDOW_TEST(a_drive_is_saved_and_replays),
        WINDOW_TEST(a_slider_replays_against_a_ghost_and_a_plot),
        cmocka_unit_test_setup_teardown(letters_go_by_their_place_under_a_non_latin_layout, fixture_set_up,
                                        restore_layout),
        cmocka_unit_test_setup_teardown(letters_go_by_what_they_type_under_a_latin_layout, fixture_set_up,
                                        restore_layout),
        WINDOW_TEST(an_interrupt_ends_it),
        WINDOW_TEST(with_no_display_it_points_to_render),
        WINDOW_TEST(an_invalid_file_is_refused_before_any_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
