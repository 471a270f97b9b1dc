// Loading and running scenarios that are written in a test.
#ifndef TOPPLE_TESTS_SUPPORT_SCENE_H
#define TOPPLE_TESTS_SUPPORT_SCENE_H

#include "assertions.h"
#include "run/run.h"

// Each fails the test if the text is invalid. What they return lasts until the next call of either.
const scenario *load_scene(const char *yaml);
run *open_scene(const char *yaml, int32_t steps); // or SCENARIO_STEPS

const scenario_body *body_named(const scenario *scene, const char *full_name);

// What is wrong with a text, which must be invalid. It lasts until the next call.
const char *problems_of(const char *yaml);

// Runs a text to its end, and gives its failures as they are printed: "" if it passes. It lasts until the next call.
const char *failures_of(const char *yaml);
#define assert_passes(yaml) assert_string_equal(failures_of(yaml), "")

#endif
