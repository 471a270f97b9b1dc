#include "scenario/script.h"

#include "scenario/cells.h"
#include "scenario/edit.h"
#include "scenario/reach.h"

enum { WORLD = 1 << SCRIPT_WORLD, BODY = 1 << SCRIPT_BODY, JOINT = 1 << SCRIPT_JOINT };
enum { DO_NOTHING = -1, DO_DESTROY = -2, DO_SPAWN = -3 }; // beside the action_kinds

typedef struct script_draft {
    tp_vec2 impulse, force, point, move, position, grip, pulled_to;
    float angular_impulse, torque, angle, walk, jump;
    tp_explosion blast;
    tp_vec2 origin;
    contact_change contact;
    int32_t verb;
    bool wake;
} script_draft;

static const word verb_words[] = {{"wake", ACTION_WAKE},
                                  {"sleep", ACTION_SLEEP},
                                  {"spawn", DO_SPAWN},
                                  {"destroy", DO_DESTROY},
                                  {"drop_through", ACTION_DROP_THROUGH},
                                  {0}};
static const value_type verb_type = {"verb", read_word, .words = verb_words};

#define AT(field) offsetof(script_draft, field)
static const key pose_keys[] = {{"position", &vector_type, AT(position), "Where it goes; where it is"},
                                {"angle", &angle_type, AT(angle), "The angle that it turns to; the one that it has"},
                                {0}};
static const value_type pose_type = MAPPING_TYPE("pose", pose_keys);

static const key pull_keys[] = {{"to", &vector_type, AT(pulled_to), "The point of the world that it is pulled towards"},
                                {"grip", &vector_type, AT(grip), "Where it is held, in its own frame; its origin"},
                                {0}};
static const value_type pull_type = MAPPING_TYPE("pull", pull_keys);

static const key action_keys[] = {
    {"impulse", &vector_type, AT(impulse), "Changes momentum at once", BODY},
    {"force", &vector_type, AT(force), "Acts through the step", BODY},
    {"angular_impulse", &any_real, AT(angular_impulse), "Changes angular momentum at once", BODY},
    {"torque", &any_real, AT(torque), "Acts through the step", BODY},
    {"move_to", &pose_type, 0, "A kinematic body reaches this pose at the end of the step", BODY},
    {"move", &vector_type, AT(move), "A kinematic body collides and slides this far", BODY},
    {"pull", &pull_type, 0, "Drags a dynamic body, as the pointer does in the viewer", BODY},
    {"walk", &any_real, AT(walk), "A character walks at this speed, to the right, and falls under gravity", BODY},
    {"jump", &any_real, AT(jump), "A character starts to rise at this speed", BODY},
    {"contact", &contact_type, AT(contact), "Changes its contact with other bodies, until they have met and parted",
     BODY},
    {"explode", &explosion_type, AT(blast), "Pushes each shape in reach away, by its width", WORLD},
    {"shift_origin", &vector_type, AT(origin), "This point becomes the origin, and all positions count from it", WORLD},
    {"do", &verb_type, AT(verb), "What to do; a joint can only be destroyed", BODY | JOINT},
    {0}};
static const value_type actions_type = MAPPING_TYPE("actions", action_keys);

static const key entry_keys[] = {
    {"at", &steps_type, 0, "It runs just before this step, or each of a range or list, such as 1..60, 30.. or 1.5s"},
    {"every", &number_type, 0, "Thins the range to one step in this many"},
    {NULL, &conditions_type, 0},
    {NULL, &identity_type, 0},
    {"body", &patterns_type, 0, "The bodies that it acts on"},
    {"joint", &patterns_type, 0, "The joints that it acts on"},
    {NULL, &actions_type, 0},
    {"point", &vector_type, AT(point), "Where in the world `impulse` and `force` act; the centre of mass", BODY},
    {"set", &edit_type, 0, "New values for keys of the body or joint, or with neither, of `world`"},
    {"cells", &cells_type, 0, "Changes single cells of the body's tiles", BODY},
    {"wake", &flag_type, AT(wake), "False keeps `set` and `cells` from disturbing any sleeper"},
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
    *out = (script_actions){.keeps_position = !node_get(pose, "position"),
                            .keeps_angle = !node_get(pose, "angle"),
                            .walks = node_get(given, "walk") != NULL,
                            .jumps = node_get(given, "jump") != NULL,
                            .walk = draft.walk,
                            .jump = draft.jump,
                            .pulls = node_get(given, "pull") != NULL,
                            .grip = draft.grip,
                            .pulled_to = draft.pulled_to,
                            .explodes = node_get(given, "explode") != NULL,
                            .shifts = node_get(given, "shift_origin") != NULL,
                            .blast = draft.blast,
                            .origin = draft.origin,
                            .contact = draft.contact};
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
    if (!node_get(given, "at") && !node_get(given, "every") && !node_get(given, "when"))
        refuse(in, given, "a script entry needs 'at' or 'when'");
    if (node_get(given, "pull")) require_key(in, node_get(given, "pull"), "to", "a pull");
    if (point && !node_get(given, "impulse") && !node_get(given, "force"))
        refuse(in, point, "'point' goes with 'impulse' or 'force'");
    else if (wake && !entry->set && !entry->sets_cells)
        refuse(in, wake, "'wake' goes with 'set' or 'cells'; to wake a body, write 'do: wake'");
    else if (!entry->set && !entry->sets_cells && !entry->acts)
        refuse(in, given, "this entry does nothing; give it 'set', 'do' or an action such as 'impulse'");
    else if (entry->subject == SCRIPT_JOINT && draft->verb != DO_NOTHING && draft->verb != DO_DESTROY)
        refuse(in, node_get(given, "do"), "all that can be done to a joint is 'destroy'");
}

static void find_subjects(const reader *in, script_entry *entry) {
    const node *given = entry->source.mapping;
    refuse_both(in, given, "body", "joint");
    entry->subject = node_get(given, "body") ? SCRIPT_BODY : node_get(given, "joint") ? SCRIPT_JOINT : SCRIPT_WORLD;
    if (entry->subject == SCRIPT_JOINT)
        resolve_key(in, given, "joint", JOINT_NAME, &entry->subjects);
    else
        resolve_bodies(in, given, "body", entry->when.trigger != NO_PROBE, &entry->subjects);
    reader keyed;
    const node *contact = enter_key(in, given, "contact", &keyed);
    if (contact && contact->kind == NODE_MAPPING)
        resolve_bodies(&keyed, contact, "with", entry->when.trigger != NO_PROBE, &entry->partners);
}

static void mark_for_spawning(const reader *in, scenario *scene, const script_entry *entry) {
    for (const uint32_t *body = entry->subjects.items; body < entry->subjects.items + entry->subjects.count; body++) {
        if (*body >= EVENT_A || scene->save.length)
            refuse(in, node_get(entry->source.mapping, "body"), "'do: spawn' needs bodies that this file declares");
        else if (scene->bodies.items[*body].life.from)
            refuse(in, node_get(entry->source.mapping, "body"), "'%s' has 'from', so the script cannot spawn it",
                   scene->bodies.items[*body].name);
        else
            scene->bodies.items[*body].awaits_spawn = true;
    }
}

void check_spawned_bodies(const reader *in) {
    const scenario_body *bodies = in->scene->bodies.items;
    for (size_t i = 0; i < in->scene->joints.count; i++) {
        const scenario_joint *joint = &in->scene->joints.items[i];
        body_index end = joint->a != NO_BODY && bodies[joint->a].awaits_spawn ? joint->a : joint->b;
        if (end != NO_BODY && bodies[end].awaits_spawn && joint->entry)
            refuse(in, joint->entry, "a joint cannot hold '%s', which the script spawns", bodies[end].name);
    }
}

static capability_set needs_of(const script_entry *entry, const script_draft *draft) {
    capability_set needs = draft->wake ? 0 : CAN(CAP_QUIET_EDITS);
    if (draft->verb == ACTION_DROP_THROUGH) needs |= CAN(CAP_DROP_THROUGH);
    if (entry->partners.count) needs |= CAN(CAP_CONTACT_OVERRIDES);
    if (draft->contact.material.rolling_resistance > 0) needs |= CAN(CAP_ROLLING_RESISTANCE);
    if (node_get(entry->source.mapping, "explode")) needs |= CAN(CAP_EXPLOSIONS);
    if (node_get(entry->source.mapping, "shift_origin")) needs |= CAN(CAP_ORIGIN_SHIFTS);
    return entry->drives || node_get(entry->source.mapping, "move") ? needs | CAN(CAP_CHARACTERS) : needs;
}

// To a golden or a picture, even a static body then moves.
static void note_shift(scenario *scene) {
    for (size_t i = 0; !scene->source->all_can_move && i < scene->bodies.count; i++)
        scene->bodies.items[i].can_move = true;
    scene->source->all_can_move = true;
}

void add_script_entry(reader *in, const node *mapping, void *context) {
    scenario *scene = context;
    script_entry entry = {.source = keep_entry(in, mapping), .set = node_get(mapping, "set")};
    schedule_rules rules = {SECTION_SCRIPT, (uint32_t)scene->script.count, {1, MOST_STEPS, 1}, 1};
    entry.when = read_schedule(in, scene, mapping, rules);
    find_subjects(in, &entry);
    in->timed = true;
    in->step = entry.when.first;
    entry.acts = gives_any_key(mapping, &actions_type);
    entry.drives = node_get(mapping, "walk") || node_get(mapping, "jump");
    entry.sets_cells = entry.subject == SCRIPT_BODY && node_get(mapping, "cells");
    uint64_t draws_before = in->budget->used.random;
    script_draft draft;
    if (read_draft(in, &entry, &draft)) check_entry(in, &entry, &draft);
    entry.spawns = draft.verb == DO_SPAWN && entry.subject == SCRIPT_BODY;
    entry.destroys = draft.verb == DO_DESTROY;
    entry.flags = draft.wake ? TP_EDIT_DEFAULT : TP_EDIT_NO_WAKE;
    if (entry.spawns) mark_for_spawning(in, scene, &entry);
    if (node_get(mapping, "shift_origin")) note_shift(scene);
    if (entry.set) prepare_edit(in, scene, &entry);
    if (entry.sets_cells) prepare_cells(in, scene, &entry);
    entry.is_random = in->budget->used.random > draws_before;
    scene->needs |= needs_of(&entry, &draft);
    ARRAY_PUSH(&scene->script, entry);
    arena_reset(in->scratch);
}
