#include "scenario/script.h"

#include "scenario/edit.h"

enum { WORLD = 1 << SCRIPT_WORLD, BODY = 1 << SCRIPT_BODY, JOINT = 1 << SCRIPT_JOINT };
enum { DO_NOTHING = -1, DO_DESTROY = -2 }; // beside the action_kinds

typedef struct script_draft {
    tp_vec2 impulse, force, point, move, position;
    float angular_impulse, torque, angle;
    int32_t verb;
    bool wake;
} script_draft;

static const word verb_words[] = {{"wake", ACTION_WAKE},
                                  {"sleep", ACTION_SLEEP},
                                  {"destroy", DO_DESTROY},
                                  {"drop_through", ACTION_DROP_THROUGH},
                                  {0}};
static const value_type verb_type = {"verb", read_word, .words = verb_words};

#define AT(field) offsetof(script_draft, field)
static const key pose_keys[] = {{"position", &vector_type, AT(position), "Where it goes; where it is"},
                                {"angle", &any_real, AT(angle), "The angle that it turns to; the one that it has"},
                                {0}};
static const value_type pose_type = MAPPING_TYPE("pose", pose_keys);

static const key action_keys[] = {
    {"impulse", &vector_type, AT(impulse), "Changes momentum at once", BODY},
    {"force", &vector_type, AT(force), "Acts through the step", BODY},
    {"angular_impulse", &any_real, AT(angular_impulse), "Changes angular momentum at once", BODY},
    {"torque", &any_real, AT(torque), "Acts through the step", BODY},
    {"move_to", &pose_type, 0, "A kinematic body reaches this pose at the end of the step", BODY},
    {"move", &vector_type, AT(move), "A kinematic body collides and slides this far", BODY},
    {"do", &verb_type, AT(verb), "What to do; a joint can only be destroyed", BODY | JOINT},
    {0}};
static const value_type actions_type = MAPPING_TYPE("actions", action_keys);

static const key entry_keys[] = {
    {"at", &span_type, 0, "It runs just before this step, or each of a range such as 1..60 or 30.."},
    {"every", &span_type, 0, "Thins the range to one step in this many"},
    {NULL, &identity_type, 0},
    {"body", &patterns_type, 0, "The bodies that it acts on"},
    {"joint", &patterns_type, 0, "The joints that it acts on"},
    {NULL, &actions_type, 0},
    {"point", &vector_type, AT(point), "Where in the world `impulse` and `force` act; the centre of mass", BODY},
    {"set", &edit_type, 0, "New values for keys of the body or joint, or with neither, of `world`"},
    {"wake", &flag_type, AT(wake), "False keeps `set` from disturbing any sleeper"},
    {"note", &name_type, 0, "For the reader"},
    {0}};
static const value_type entry_type = MAPPING_TYPE("script_entry", entry_keys);
const value_type script_type = LIST_TYPE("script", &entry_type);

static bool read_draft(reader *in, const script_entry *entry, script_draft *draft) {
    static const char *const phrases[] = {"an entry with no 'body'", "a body", "a joint"};
    reader typed = *in;
    typed.variant = 1u << entry->subject;
    typed.variant_name = phrases[entry->subject];
    *draft = (script_draft){.verb = DO_NOTHING, .wake = true};
    return read_keys(&typed, entry->source.mapping, &entry_type, draft);
}

static void add_action(script_actions *out, const node *mapping, const char *word_given, body_action action) {
    if (node_get(mapping, word_given)) out->items[out->count++] = action;
}

bool script_read_actions(evaluation *now, const script_entry *entry, script_actions *out) {
    reader in = reader_at(now, &entry->source);
    const node *given = entry->source.mapping, *pose = node_get(given, "move_to");
    script_draft draft;
    if (!read_draft(&in, entry, &draft)) return false;
    *out = (script_actions){.keeps_position = !node_get(pose, "position"), .keeps_angle = !node_get(pose, "angle")};
    bool at_point = node_get(given, "point") != NULL;
    action_kind impulse = at_point ? ACTION_IMPULSE_AT : ACTION_IMPULSE,
                force = at_point ? ACTION_FORCE_AT : ACTION_FORCE;
    add_action(out, given, "impulse", (body_action){impulse, draft.impulse, draft.point, 0});
    add_action(out, given, "force", (body_action){force, draft.force, draft.point, 0});
    add_action(out, given, "angular_impulse", (body_action){ACTION_ANGULAR_IMPULSE, .scalar = draft.angular_impulse});
    add_action(out, given, "torque", (body_action){ACTION_TORQUE, .scalar = draft.torque});
    add_action(out, given, "move_to", (body_action){ACTION_MOVE_TO, .point = draft.position, .scalar = draft.angle});
    if (draft.verb >= 0) add_action(out, given, "do", (body_action){.kind = (action_kind)draft.verb});
    add_action(out, given, "move", (body_action){ACTION_MOVE, .vector = draft.move});
    return true;
}

static void check_entry(const reader *in, const script_entry *entry, const script_draft *draft) {
    const node *given = entry->source.mapping, *point = node_get(given, "point"), *wake = node_get(given, "wake");
    if (!node_get(given, "every")) require_key(in, given, "at", "a script entry");
    if (point && !node_get(given, "impulse") && !node_get(given, "force"))
        refuse(in, point, "'point' goes with 'impulse' or 'force'");
    else if (wake && !entry->set)
        refuse(in, wake, "'wake' goes with 'set'; to wake a body, write 'do: wake'");
    else if (!entry->set && !entry->acts)
        refuse(in, given, "this entry does nothing; give it 'set', 'do' or an action such as 'impulse'");
    else if (entry->subject == SCRIPT_JOINT && draft->verb >= 0)
        refuse(in, node_get(given, "do"), "all that can be done to a joint is 'destroy'");
}

static void find_subjects(const reader *in, script_entry *entry) {
    const node *given = entry->source.mapping;
    refuse_both(in, given, "body", "joint");
    entry->subject = node_get(given, "body") ? SCRIPT_BODY : node_get(given, "joint") ? SCRIPT_JOINT : SCRIPT_WORLD;
    bool of_joints = entry->subject == SCRIPT_JOINT;
    resolve_key(in, given, of_joints ? "joint" : "body", of_joints ? JOINT_NAME : BODY_NAME, &entry->subjects);
}

void add_script_entry(reader *in, const node *mapping, void *context) {
    scenario *scene = context;
    script_entry entry = {.source = keep_entry(in, mapping), .when = {1, MOST_STEPS}, .set = node_get(mapping, "set")};
    read_span(in, mapping, 1, &entry.when);
    find_subjects(in, &entry);
    in->timed = true;
    in->step = entry.when.first;
    entry.acts = gives_any_key(mapping, &actions_type);
    script_draft draft;
    if (read_draft(in, &entry, &draft)) check_entry(in, &entry, &draft);
    entry.destroys = draft.verb == DO_DESTROY;
    entry.flags = draft.wake ? TP_EDIT_DEFAULT : TP_EDIT_NO_WAKE;
    if (entry.set) prepare_edit(in, scene, &entry);
    if (!draft.wake) scene->needs |= CAN(CAP_QUIET_EDITS);
    if (draft.verb == ACTION_DROP_THROUGH) scene->needs |= CAN(CAP_DROP_THROUGH);
    if (node_get(mapping, "move")) scene->needs |= CAN(CAP_CHARACTERS);
    ARRAY_PUSH(&scene->script, entry);
    arena_reset(in->scratch);
}
