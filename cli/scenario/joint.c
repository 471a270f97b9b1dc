#include "scenario/joint.h"

#include "scenario/drive.h"
#include "scenario/placement.h"

#include <float.h>

enum {
    WELD = 1 << TP_JOINT_WELD,
    HINGE = 1 << TP_JOINT_HINGE,
    SLIDING = 1 << TP_JOINT_SLIDER | 1 << TP_JOINT_WHEEL,
    GROOVE = 1 << TP_JOINT_GROOVE,
    LENGTH = 1 << TP_JOINT_DISTANCE | 1 << TP_JOINT_ROPE | 1 << TP_JOINT_SPRING,
    TARGET = 1 << TP_JOINT_TARGET,
    PINNED = WELD | HINGE | SLIDING,
};

static const word type_words[] = {JOINT_TYPES(AS_WORD_AND_CONSTANT){"pin", TP_JOINT_HINGE},
                                  {"revolute", TP_JOINT_HINGE},
                                  {"fixed", TP_JOINT_WELD},
                                  {"prismatic", TP_JOINT_SLIDER},
                                  {0}};
static const value_type joint_type_type = {"joint_type", read_word, write_word, .words = type_words};

#define AS_PHRASE(constant, text, needs) [constant] = "a " text " joint",
static const char *const type_phrases[TP_JOINT_TYPE_COUNT] = {JOINT_TYPES(AS_PHRASE)};

#define AT(field) offsetof(scenario_joint, def.field)
static const key edit_keys[] = {
    {"collide", &flag_type, AT(collide), "Its bodies still collide with each other"},
    {"break_force", &positive_real, AT(break_force), "It breaks past this force"},
    {"break_torque", &positive_real, AT(break_torque), "It breaks past this torque", PINNED},
    {"anchor", &vector_type, AT(anchor), "Both anchors, as one point in the world or the group's frame"},
    {"anchor_a", &vector_type, AT(anchor_a), "In a's frame; with no `a`, a point like `anchor`", PINNED | LENGTH},
    {"anchor_b", &vector_type, AT(anchor_b), "In b's frame"},
    {"axis", &direction_type, AT(axis), "In a's frame; [1, 0], or [0, 1] for a wheel", SLIDING},
    {"limits", &limits_type, AT(limits), "[lower, upper], from the pose at creation; or false", HINGE | SLIDING},
    {"motor", &motor_type, AT(motor), "Turns a hinge or a wheel, or drives a slider; or false", HINGE | SLIDING},
    {"spring", &spring_type, AT(spring), "Makes it elastic; or false", PINNED | LENGTH | TARGET},
    {"groove", &segment_type, AT(groove), "The ends of b's track, in a's frame", GROOVE},
    {"length", &non_negative_real, AT(length), "Between the anchors, or for a rope the most; the present distance",
     LENGTH},
    {"target", &vector_type, AT(target), "The point that b's anchor is dragged to", TARGET},
    {"max_force", &non_negative_real, AT(max_force), "The hardest that it drags", TARGET},
    {0}};
const value_type joint_edit_type = MAPPING_TYPE("joint_edit", edit_keys);

static const key entry_keys[] = {{NULL, &identity_type, 0},
                                 {"type", &joint_type_type, AT(type), "What it allows"},
                                 {"a", &name_type, 0, "Its first body; the world", PINNED | GROOVE | LENGTH},
                                 {"b", &name_type, 0, "Its second body"},
                                 {NULL, &lifetime_type, offsetof(scenario_joint, life)},
                                 {NULL, &joint_edit_type, 0},
                                 {0}};
const value_type joint_entry_type = MAPPING_TYPE("joint", entry_keys);

static bool is_kind(const tp_joint_def *def, unsigned kinds) {
    return 1u << def->type & kinds;
}

static void warn_of_hinge_degrees(const reader *in, const node *mapping) {
    const node *limits = node_get(mapping, "limits"), *target = node_get(node_get(mapping, "spring"), "target");
    if (node_length(limits) == 2 && !warn_of_degrees(in, limits->items[0])) warn_of_degrees(in, limits->items[1]);
    if (target) warn_of_degrees(in, target);
}

// Where the joint has a length, that is what its spring rests at.
static bool apply_spring_target(const reader *in, const node *mapping, tp_joint_def *def) {
    const node *rest = node_get(node_get(mapping, "spring"), "target");
    if (rest && is_kind(def, WELD | TARGET))
        return refuse(in, rest, "the spring of %s takes no 'target'", in->variant_name);
    if (!rest || !is_kind(def, LENGTH)) return true;
    if (node_get(mapping, "length")) return refuse(in, rest, "give 'length' or the spring's 'target', not both");
    def->length = def->spring.target;
    def->spring.target = 0;
    return def->length >= 0 || refuse(in, rest, "a length cannot be negative");
}

bool read_joint_keys(const reader *in, const node *mapping, const value_type *type, scenario_joint *joint) {
    tp_joint_def *def = &joint->def;
    reader typed = *in;
    typed.variant = 1u << def->type;
    typed.variant_name = type_phrases[def->type];
    if (node_get(mapping, "motor") && !joint->has_motor) def->motor.max_force = FLT_MAX;
    joint->has_motor |= node_get(mapping, "motor") != NULL;
    bool valid = read_keys(&typed, mapping, type, joint);
    if (is_kind(def, HINGE)) warn_of_hinge_degrees(in, mapping);
    valid &= refuse_both(in, mapping, "anchor", "anchor_a") && refuse_both(in, mapping, "anchor", "anchor_b");
    def->use_anchor = node_get(mapping, "anchor") != NULL;
    if (!apply_spring_target(&typed, mapping, def)) return false;
    bool needs_spring = def->type == TP_JOINT_SPRING || def->type == TP_JOINT_TARGET;
    return valid && (!needs_spring || def->spring.enabled ||
                     refuse(in, node_place(mapping, "spring"), "%s needs 'spring'", typed.variant_name));
}

static void require_keys(const reader *in, const node *entry, const tp_joint_def *def) {
    const char *own = is_kind(def, GROOVE) ? "groove" : is_kind(def, TARGET) ? "target" : NULL;
    if (require_key(in, entry, "b", "a joint") && own) require_key(in, entry, own, type_phrases[def->type]);
}

static body_index find_end(const reader *in, const node *entry, const char *end, const placement *place) {
    reader keyed;
    body_index body = NO_BODY;
    const node *reference = enter_key(in, entry, end, &keyed);
    if (reference) resolve_body(&keyed, reference, place->scope, &body);
    return body;
}

static void attach(const reader *in, const node *entry, const placement *place, scenario_joint *joint) {
    joint->a = find_end(in, entry, "a", place);
    joint->b = find_end(in, entry, "b", place);
    joint->life = place_lifetime(in, entry, place, joint->life);
    const scenario_body *bodies = in->scene->bodies.items;
    if (joint->a != NO_BODY) joint->life = lifetime_overlap(joint->life, bodies[joint->a].life);
    if (joint->b != NO_BODY) joint->life = lifetime_overlap(joint->life, bodies[joint->b].life);
    if (joint->a == joint->b && joint->a != NO_BODY)
        refuse(in, node_place(entry, "b"), "a joint cannot join '%s' to itself", bodies[joint->b].name);
}

// With no `a`, the group's frame stands in for a's.
static void place_in_world(const placement *place, scenario_joint *joint) {
    tp_joint_def *def = &joint->def;
    if (def->use_anchor) def->anchor = place_point(place, def->anchor);
    if (is_kind(def, TARGET)) def->target = place_point(place, def->target);
    if (joint->a != NO_BODY) return;
    if (!def->use_anchor && !joint->anchored_at_b) def->anchor_a = place_point(place, def->anchor_a);
    if (is_kind(def, SLIDING)) def->axis = place_direction(place, def->axis);
    for (int end = 0; end < 2 && is_kind(def, GROOVE); end++) def->groove[end] = place_point(place, def->groove[end]);
}

static bool gives_anchor(const node *entry) {
    return node_get(entry, "anchor") || node_get(entry, "anchor_a") || node_get(entry, "anchor_b");
}

void add_joint(reader *in, const node *entry, void *context) {
    scene_builder *build = context;
    scenario *scene = build->scene;
    tp_joint_type type = TP_JOINT_WELD;
    bool is_typed = read_key_early(in, entry, "type", &joint_type_type, &type) && node_get(entry, "type");
    scenario_joint joint = {.def = tp_joint_def_default(type), .life = {0, FOREVER}, .entry = entry};
    if (!is_typed && read_keys(in, entry, &joint_entry_type, &joint)) require_key(in, entry, "type", "a joint");
    if (is_typed && read_joint_keys(in, entry, &joint_entry_type, &joint)) require_keys(in, entry, &joint.def);
    attach(in, entry, &build->place, &joint);
    joint.anchored_at_b = is_kind(&joint.def, PINNED) && !gives_anchor(entry);
    place_in_world(&build->place, &joint);
    joint.name = claim_name(in, entry, build->place.scope->group, JOINT_NAME, scene->joints.count);
    ARRAY_PUSH(&scene->joints, joint);
    scene->needs |= needs_of_joint(&joint.def);
    arena_reset(in->scratch);
}
