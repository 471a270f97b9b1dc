#include "scenario/sections.h"

#include "scenario/cells.h"
#include "scenario/expect.h"
#include "scenario/group.h"
#include "scenario/keyboard.h"
#include "scenario/layers.h"
#include "scenario/measure.h"
#include "scenario/params.h"
#include "scenario/presentation.h"
#include "scenario/warning.h"
#include "scenario/world.h"

enum { DEFAULT_STEPS = 600 };

static bool read_tags(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    scenario *scene = field;
    for (uint32_t i = 0; i < node_length(value); i++) {
        const char *tag = NULL;
        if (read_text(in, node_item(value, i), &tag)) ARRAY_PUSH(&scene->tags, tag);
    }
    return true;
}

static const value_type tags_type = {"texts", read_tags, .is_section = true, .schema = SCHEMA_TEXTS};
static const value_type texts_type = {"texts", .is_section = true, .schema = SCHEMA_TEXTS};

static const key scenario_keys[] = {
    {"topple", &number_type, 0, "The format's version; 1"},
    {"$schema", &name_type, 0, "For editors, where the output of `topple schema` is"},
    {"description", &text_type, offsetof(scenario, description), "What the scenario shows"},
    {"tags", &tags_type, 0, "Words for --tag to select by"},
    {"params", &params_type, 0, "Named numbers, which --set overrides"},
    {"include", &texts_type, 0, "Files to read first, relative to this one"},
    {"steps", &step_type, offsetof(scenario, steps), "How many steps to run; 600"},
    {"seed", &number_type, 0, "Seeds random(); 0"},
    {"world", &world_type, offsetof(scenario, world), "The settings"},
    {"materials", &materials_type, 0, "Named sets of shape properties"},
    {"layers", &texts_type, 0, "Up to 64 names, in bit order"},
    {"collide", &collide_type, 0, "For each layer, those that it collides with; no other pair does"},
    {NULL, &contents_type, 0},
    {"script", &script_type, 0, "What happens"},
    {"keys", &key_presses_type, 0, "For each key of the keyboard, the steps in which it is down"},
    {"expect", &expect_type, 0, "What must be true"},
    {"measure", &measure_type, 0, "Numbers for `run` to report"},
    {"allow", &allow_type, 0, "Kinds of warning that are not shown, such as overlap"},
    {"golden", &golden_type, 0, "What `accept` records; or false"},
    {"view", &view_type, 0, "What pictures show"},
    {0}};
const value_type scenario_type = MAPPING_TYPE("scenario", scenario_keys);

void read_header(const reader *in, scenario *scene, const root_list *roots) {
    scene->description = "";
    if (!scene->recording) scene->steps = DEFAULT_STEPS;
    read_params(in, scene, roots->items, roots->count);
    if (!scene->save.length) scene->world = default_world(in, roots->items, roots->count);
    reader top = *in;
    for (size_t i = 0; i < roots->count; i++) read_keys(&top, roots->items[i], &scenario_type, scene);
    for (size_t i = 0; i < roots->count; i++) ARRAY_PUSH(&scene->source->worlds, node_get(roots->items[i], "world"));
    scene->needs |= needs_of_settings(&scene->world.settings);
}

void read_scene(const reader *in, scenario *scene, const root_list *roots) {
    for (size_t i = 0; i < roots->count; i++)
        if (!loops_fit_budget(in, roots->items[i])) return;
    read_layer_sections(in, scene, roots->items, roots->count);
    for (size_t i = 0; i < roots->count; i++) read_materials(in, roots->items[i]);
    build_contents(in, scene, roots->items, roots->count);
    for (size_t i = 0; i < roots->count; i++) {
        repeat_entries(in, roots->items[i], "script", add_script_entry, scene);
        repeat_entries(in, roots->items[i], "expect", add_expectation, scene);
        repeat_entries(in, roots->items[i], "measure", add_measure, scene);
    }
    check_spawned_bodies(in);
    check_cell_edits(in);
    read_key_presses(in, scene, roots);
    read_presentation(in, scene, roots->items, roots->count);
}
