#include "scenario/edit.h"

#include "scenario/joint.h"
#include "scenario/world.h"

// Only for the schema: the subject decides which of them is read.
static const key edit_keys[] = {{NULL, &body_edit_type, 0}, {NULL, &joint_edit_type, 0}, {NULL, &world_type, 0}, {0}};
const value_type edit_type = {"set", .keys = edit_keys};

static reader enter_set(const reader *in, const script_entry *entry) {
    reader keyed;
    enter_key(in, entry->source.mapping, "set", &keyed);
    return keyed;
}

static reader enter_set_at(evaluation *now, const script_entry *entry) {
    reader in = reader_at(now, &entry->source);
    return enter_set(&in, entry);
}

static bool edit_body(reader *in, const node *set, tp_body_def *def, uint32_t *color) {
    body_draft draft = {.def = *def, .color = *color};
    bool valid = read_keys(in, set, &body_edit_type, &draft);
    *def = draft.def;
    *color = draft.color;
    return valid;
}

static bool edit_shape(reader *in, const script_entry *entry, tp_shape_def *def, tp_geometry_def *geometry) {
    const node *set = entry->set;
    body_draft draft = {.shape.def = *def};
    outline_draft *outline = &draft.shape.outline;
    *outline = outline_of(geometry);
    if (!apply_material(in, set, &draft.shape) || !read_keys(in, set, &body_edit_type, &draft)) return false;
    *def = draft.shape.def;
    return !entry->sets_geometry || finish_outline(in, set, outline, geometry);
}

static bool edit_joint(const reader *in, const node *set, tp_joint_def *def) {
    scenario_joint joint = {.def = *def};
    bool valid = read_joint_keys(in, set, &joint_edit_type, &joint);
    *def = joint.def;
    return valid;
}

bool script_edit_body(evaluation *now, const script_entry *entry, tp_body_def *def, uint32_t *color) {
    reader in = enter_set_at(now, entry);
    return edit_body(&in, entry->set, def, color);
}

bool script_edit_shape(evaluation *now, const script_entry *entry, tp_shape_def *def, tp_geometry_def *geometry) {
    reader in = enter_set_at(now, entry);
    if (entry->sets_geometry) *geometry = copy_geometry(in.scratch, geometry);
    return edit_shape(&in, entry, def, geometry);
}

bool script_edit_joint(evaluation *now, const script_entry *entry, tp_joint_def *def) {
    reader in = enter_set_at(now, entry);
    return edit_joint(&in, entry->set, def);
}

bool script_edit_world(evaluation *now, const script_entry *entry, world_settings *world) {
    reader in = enter_set_at(now, entry);
    return read_keys(&in, entry->set, &world_type, world);
}

static void try_on_body(reader *in, scenario *scene, const script_entry *entry, const scenario_body *body) {
    tp_body_def def = body->def;
    edit_body(in, entry->set, &def, &(uint32_t){0});
    scene->needs |= needs_of_body(&def);
    for (uint32_t i = 0; i < body->shape_count && entry->sets_shapes; i++) {
        tp_shape_def shape = body->shapes[i];
        tp_geometry_def geometry = *shape.inline_geometry;
        if (!edit_shape(in, entry, &shape, &geometry)) return;
        shape.inline_geometry = &geometry;
        scene->needs |= needs_of_shape(&shape);
    }
}

static bool is_alike(const scenario_body *a, const scenario_body *b) {
    return a && a->shapes == b->shapes && a->def.type == b->def.type;
}

// The body is not known until the event happens, so a plain box stands in for it.
static void prepare_event_edit(reader *in, scenario *scene, const script_entry *entry, body_index side, bool moves) {
    tp_geometry_def box = {.kind = TP_BOX, .size = {1, 1}};
    tp_shape_def shape = tp_shape_def_default();
    shape.inline_geometry = &box;
    try_on_body(in, scene, entry, &(scenario_body){.def = tp_body_def_default(), .shapes = &shape, .shape_count = 1});
    const probe *event = &scene->probes.items[entry->when.trigger];
    index_list named = side == EVENT_A ? event->subjects : event->partners;
    bool may_be_any = !named.count || parties_of_event(event->event) == ONE_JOINT;
    if (!moves || scene->source->all_can_move) return;
    scene->source->all_can_move = may_be_any;
    size_t count = may_be_any ? scene->bodies.count : named.count;
    for (size_t i = 0; i < count; i++) scene->bodies.items[may_be_any ? i : named.items[i]].can_move = true;
}

static void prepare_body_edit(reader *in, scenario *scene, script_entry *entry) {
    const node *set = entry->set;
    body_draft draft = default_body();
    if (!apply_material(in, set, &draft.shape) || !read_keys(in, set, &body_edit_type, &draft)) return;
    const outline_draft *outline = &draft.shape.outline;
    entry->sets_body = gives_any_key(set, &body_def_type);
    entry->sets_shapes = gives_any_key(set, &shape_type);
    entry->sets_geometry = gives_any_key(set, &outline_type) || outline->rounding > 0;
    entry->replaces_geometry = outline->given != NULL;
    bool moves = node_get(set, "type") || node_get(set, "position") || node_get(set, "angle");
    const scenario_body *tried = NULL;
    for (uint32_t i = 0; i < entry->subjects.count; i++) {
        if (entry->subjects.items[i] >= EVENT_A) {
            prepare_event_edit(in, scene, entry, entry->subjects.items[i], moves);
            continue;
        }
        scenario_body *body = &scene->bodies.items[entry->subjects.items[i]];
        body->can_move |= moves;
        if (outline->given && body->shape_count != 1)
            refuse(in, outline->given, "a geometry key replaces a body's only shape, and '%s' has %u", body->name,
                   body->shape_count);
        if (!is_alike(tried, body)) try_on_body(in, scene, entry, tried = body);
    }
}

static void prepare_joint_edit(const reader *in, scenario *scene, const script_entry *entry) {
    for (uint32_t i = 0; i < entry->subjects.count; i++) {
        tp_joint_def def = scene->joints.items[entry->subjects.items[i]].def;
        edit_joint(in, entry->set, &def);
        scene->needs |= needs_of_joint(&def);
    }
}

void prepare_edit(const reader *in, scenario *scene, script_entry *entry) {
    reader keyed = enter_set(in, entry);
    world_settings world = scene->world;
    if (entry->subject == SCRIPT_BODY)
        prepare_body_edit(&keyed, scene, entry);
    else if (entry->subject == SCRIPT_JOINT)
        prepare_joint_edit(&keyed, scene, entry);
    else if (read_keys(&keyed, entry->set, &world_type, &world))
        scene->needs |= needs_of_settings(&world.settings);
}
