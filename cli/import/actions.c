#include "import/actions.h"

#include "backend/replay.h"
#include "keys/types.h"
#include "scenario/layers.h"

#include <string.h>

typedef struct action_key {
    const char *key;
    const char *of_call, *of_command; // the argument that gives it
    int part;                         // unless 0, 1 more than the one value of the command's that it is
} action_key;

struct game_action {
    const char *call;
    tp_command_kind kind;
    const char *within; // the key that holds the others, or NULL
    action_key keys[5];
    const char *verb; // for `do`
};

// clang-format off
static const game_action actions[] = {
    {"tp_body_apply_force", TP_COMMAND_FORCE, NULL, {{"force", "force", "vector"}}},
    {"tp_body_apply_force_at", TP_COMMAND_FORCE_AT, NULL, {{"force", "force", "vector"}, {"point", "point", "point"}}},
    {"tp_body_apply_impulse", TP_COMMAND_IMPULSE, NULL, {{"impulse", "impulse", "vector"}}},
    {"tp_body_apply_impulse_at", TP_COMMAND_IMPULSE_AT, NULL,
     {{"impulse", "impulse", "vector"}, {"point", "point", "point"}}},
    {"tp_body_apply_torque", TP_COMMAND_TORQUE, NULL, {{"torque", "torque", "scalar"}}},
    {"tp_body_apply_angular_impulse", TP_COMMAND_ANGULAR_IMPULSE, NULL, {{"angular_impulse", "impulse", "scalar"}}},
    {"tp_body_set_velocity", TP_COMMAND_SET_VELOCITY, "set", {{"velocity", "velocity", "vector"}}},
    {"tp_body_set_spin", TP_COMMAND_SET_SPIN, "set", {{"spin", "spin", "scalar"}}},
    {"tp_body_set_pose", TP_COMMAND_SET_POSE, "set", {{"position", "position", "point"}, {"angle", "angle", "scalar"}}},
    {"tp_body_move_to", TP_COMMAND_MOVE_TO, "move_to",
     {{"position", "position", "point"}, {"angle", "angle", "scalar"}}},
    {"tp_body_move", TP_COMMAND_MOVE, NULL, {{"move", "motion", "vector"}}},
    {"tp_body_wake", TP_COMMAND_SET_AWAKE, .verb = "wake"},
    {"tp_body_sleep", .verb = "sleep"},
    {"tp_body_drop_through", TP_COMMAND_DROP_THROUGH, .verb = "drop_through"},
    {"tp_contact_disable", TP_COMMAND_DISABLE_CONTACT, "contact"},
    {"tp_contact_set_material", TP_COMMAND_SET_CONTACT_MATERIAL, "contact"},
    {"tp_contact_reset", TP_COMMAND_RESET_CONTACT, "contact"},
    {"tp_world_shift_origin", TP_COMMAND_SHIFT_ORIGIN, NULL, {{"shift_origin", "origin", "point"}}},
    {"tp_world_explode", TP_COMMAND_EXPLODE, "explode",
     {{"position", "def.position", "point"}, {"radius", "def.radius", "vector", 1},
      {"falloff", "def.falloff", "vector", 2}, {"impulse", "def.impulse", "scalar"}, {"mask", "def.mask", "tag"}}},
};
// clang-format on

const tp_argument *find_argument(argument_run given, const char *name) {
    for (size_t i = 0; i < given.count; i++)
        if (strcmp(given.items[i].name + given.skipped, name) == 0) return &given.items[i];
    return NULL;
}

void read_argument(argument_run given, const char *name, void *out, size_t size) {
    const tp_argument *found = find_argument(given, name);
    if (found && (size_t)found->value_count * found->value_size == size) memcpy(out, found->values, size);
}

const game_action *action_of_call(const char *name) {
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        if (strcmp(actions[i].call, name) == 0) return &actions[i];
    return NULL;
}

const game_action *action_of_command(argument_run given) {
    int32_t kind = 0, option = 0;
    read_argument(given, "kind", &kind, sizeof kind);
    read_argument(given, "option", &option, sizeof option);
    if (kind == TP_COMMAND_SET_AWAKE && !option) return action_of_call("tp_body_sleep");
    for (size_t i = 0; kind && i < COUNT_OF(actions); i++)
        if (actions[i].kind == kind) return &actions[i];
    return NULL;
}

static json_t *value_of(const action_key *wanted, argument_run given) {
    bool is_command = given.skipped > 0;
    const tp_argument *found = find_argument(given, is_command ? wanted->of_command : wanted->of_call);
    if (!found) return NULL;
    if (found->kind == TP_VALUE_LONG) return layers_type.write(&layers_type, found->values);
    if (is_command && wanted->part) return write_real(&any_real, (const float *)found->values + wanted->part - 1);
    return found->value_count == 2 ? write_vector(&vector_type, found->values) : write_real(&any_real, found->values);
}

static bool has_own_filter(argument_run given) {
    tp_query_filter usual = tp_query_filter_default(), filter = usual;
    read_argument(given, "filter.mask", &filter.mask, sizeof filter.mask);
    read_argument(given, "filter.layer", &filter.layer, sizeof filter.layer);
    read_argument(given, "filter.ignore", &filter.ignore, sizeof filter.ignore);
    return !memory_matches(&filter, &usual, sizeof filter);
}

static void add_overridden_fields(json_t *contact, argument_run given) {
    static const struct {
        tp_material_fields bit;
        const char *name;
    } fields[] = {{TP_MATERIAL_FRICTION, "friction"},
                  {TP_MATERIAL_RESTITUTION, "restitution"},
                  {TP_MATERIAL_SURFACE_SPEED, "surface_speed"},
                  {TP_MATERIAL_ROLLING_RESISTANCE, "rolling_resistance"}};
    tp_material_fields named = 0;
    read_argument(given, given.skipped ? "option" : "fields", &named, sizeof named);
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        char *path = string_printf("%smaterial.%s", given.skipped ? "shape_def." : "", fields[i].name);
        const tp_argument *value = named & fields[i].bit ? find_argument(given, path) : NULL;
        if (value) json_object_set_new(contact, fields[i].name, write_real(&any_real, value->values));
        free(path);
    }
}

// A call names two shapes, and a script two bodies.
static void add_override(tracker *self, tp_command_kind kind, argument_run given) {
    body_index a = backend_owner_of(self->world, find_argument(given, given.skipped ? "shape" : "a"), 0);
    body_index b = backend_owner_of(self->world, find_argument(given, given.skipped ? "other" : "b"), 0);
    const char *first = tracker_body_name(self, a), *second = tracker_body_name(self, b);
    if (!first || !second) return;
    if (backend_shape_count(self->world, a) > 1 || backend_shape_count(self->world, b) > 1)
        import_leave_out(self->out, "overrides of one shape's contact, which now reach the whole body", "%s with %s",
                         first, second);
    json_t *contact = json_pack("{s:s}", "with", second);
    if (kind == TP_COMMAND_DISABLE_CONTACT) json_object_set_new(contact, "enabled", json_false());
    if (kind == TP_COMMAND_SET_CONTACT_MATERIAL) add_overridden_fields(contact, given);
    timeline_add(&self->script, json_pack("{s:s, s:o}", "body", first, "contact", contact));
}

void add_action(tracker *self, const game_action *action, argument_run given, body_index subject) {
    if (string_starts_with(action->call, "tp_contact_")) {
        add_override(self, action->kind, given);
        return;
    }
    bool has_subject = !string_starts_with(action->call, "tp_world_");
    if (has_subject && subject == NO_BODY) subject = backend_owner_of(self->world, find_argument(given, "body"), 0);
    const char *name = has_subject ? tracker_body_name(self, subject) : NULL;
    if (has_subject && !name) return;
    json_t *entry = json_pack("{s:s*, s:s*}", "body", name, "do", action->verb), *keys = entry;
    if (action->within) json_object_set_new(entry, action->within, keys = json_object());
    for (size_t i = 0; i < COUNT_OF(action->keys) && action->keys[i].key; i++)
        json_object_set_new(keys, action->keys[i].key, value_of(&action->keys[i], given));
    tp_edit_flags flags = 0;
    read_argument(given, "flags", &flags, sizeof flags);
    if (action->kind == TP_COMMAND_SET_POSE && flags & TP_EDIT_NO_WAKE)
        json_object_set_new(entry, "wake", json_false());
    if (has_own_filter(given)) import_leave_out(self->out, "the filters of moves", "%s", name);
    timeline_add(&self->script, entry);
}
