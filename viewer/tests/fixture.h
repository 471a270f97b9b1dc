// A viewer with no window, in a folder of its own, driven as a user would drive it.
#ifndef TOPPLE_TESTS_FIXTURE_H
#define TOPPLE_TESTS_FIXTURE_H

#include "geometry/plane.h"
#include "support/program.h"
#include "ui/screen.h"

typedef struct fixture {
    viewer state;
    canvas frame;
    playback_options options; // for the next fixture_open
    bool is_open;
} fixture;

// A ball dropped from a height of 10 under a gravity of 10, a crate of mass 4 at rest, and a pendulum of mass 2.
extern const char yard[];

int fixture_set_up(void **slot);
int fixture_tear_down(void **slot);
#define FIXTURE_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)

// Records a run of the scenario file, with a sample every `every` steps.
void write_trace(const char *path, const char *scenario_path, int32_t every);

// `ghost` may be NULL. The viewer is left paused at the start, with its lookahead done.
void fixture_open_file(fixture *self, const char *path, const char *ghost);
void fixture_open(fixture *self, const char *scenario_text); // as scene.yaml

// One frame, with all the time that it wants.
void fixture_frame(fixture *self, double elapsed);
void fixture_wait(fixture *self, double seconds); // at 60 frames a second

// Each of these is followed by a frame that takes no time.
void fixture_key(fixture *self, const char *key);
void fixture_seek(fixture *self, int32_t step);
void fixture_move(fixture *self, tp_vec2 to);
void fixture_press(fixture *self, tp_vec2 at);
void fixture_release(fixture *self);
void fixture_click(fixture *self, tp_vec2 at);
void fixture_scroll(fixture *self, tp_vec2 at, float notches);

uint64_t fixture_hash(const fixture *self); // of the step that is shown
const scene_body *fixture_body(const fixture *self, const char *name);
tp_vec2 fixture_body_point(const fixture *self, const char *name); // in the window
area fixture_spot(const fixture *self, spot_kind kind, uint32_t what);
area fixture_item(const fixture *self, spot_kind kind, size_t item);

// Saves the edits, and requires that the file ends with the same bits as the run in the window. Returns its text.
const char *fixture_check_replay(fixture *self);

// Every piece of text in the window, each followed by '|'. It lasts until the next call.
const char *fixture_text(const fixture *self);
tp_vec2 fixture_text_point(const fixture *self, const char *text);

// The number in the piece of text that is on the same line as `label`, to its right.
double fixture_figure(const fixture *self, const char *label);

#define assert_at(point, wanted, tolerance) assert_near(tp_length(tp_sub(point, wanted)), 0, tolerance)

#endif
