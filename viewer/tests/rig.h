// A viewer with no window, in a folder of its own, driven as a user would drive it.
#ifndef TOPPLE_TESTS_RIG_H
#define TOPPLE_TESTS_RIG_H

#include "geometry/plane.h"
#include "support/program.h"
#include "ui/screen.h"

typedef struct rig {
    viewer state;
    canvas frame;
    film_options options; // for the next rig_open
    bool is_open;
} rig;

// A ball dropped from a height of 10 under a gravity of 10, a crate of mass 4 at rest, and a pendulum of mass 2.
extern const char yard[];

int rig_set_up(void **slot);
int rig_tear_down(void **slot);
#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)

// Records a run of the scenario file, with a sample every `every` steps.
void write_trace(const char *path, const char *scenario_path, int32_t every);

// `ghost` may be NULL. The viewer is left paused at the start, with its survey done.
void rig_open_file(rig *self, const char *path, const char *ghost);
void rig_open(rig *self, const char *scenario_text); // as scene.yaml

// One frame, with all the time that it wants.
void rig_frame(rig *self, double elapsed);
void rig_wait(rig *self, double seconds); // at 60 frames a second

// Each of these is followed by a frame that takes no time.
void rig_key(rig *self, const char *key);
void rig_seek(rig *self, int32_t step);
void rig_move(rig *self, tp_vec2 to);
void rig_press(rig *self, tp_vec2 at);
void rig_release(rig *self);
void rig_click(rig *self, tp_vec2 at);
void rig_scroll(rig *self, tp_vec2 at, float notches);

uint64_t rig_hash(const rig *self); // of the step that is shown
const scene_body *rig_body(const rig *self, const char *name);
tp_vec2 rig_body_point(const rig *self, const char *name); // in the window
area rig_spot(const rig *self, spot_kind kind, uint32_t what);

// Every piece of text in the window, each followed by '|'. It lasts until the next call.
const char *rig_text(const rig *self);
tp_vec2 rig_text_point(const rig *self, const char *text);

// The number in the piece of text that is on the same line as `label`, to its right.
double rig_figure(const rig *self, const char *label);

#define assert_at(point, wanted, tolerance) assert_near(plane_length(plane_subtract(point, wanted)), 0, tolerance)

#endif
