#include "scenario/joint.h"

#include "scenario/drive.h"
#include "scenario/placement.h"

#include <math.h>

static const word type_words[] = {JOINT_TYPES(AS_WORD_AND_CONSTANT){"pin", TP_JOINT_HINGE},
                                  {"revolute", TP_JOINT_HINGE},
                                  {"fixed", TP_JOINT_WELD},
                                  {"prismatic", TP_JOINT_SLIDER},
                                  {0}};
static const value_type joint_type_type = {"joint_type", read_word, write_word, .words = type_words};

#define AS_PHRASE(constant, text, needs) [constant] = "a " text " joint",
static const char *const type_phrases[TP_JOINT_TYPE_COUNT] = {JOINT_TYPES(AS_PHRASE)};

// Both are for a whole def, since a reference counts only with its flag.
static bool read_reference_angle(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    tp_joint_def *def = field;
    def->use_reference_angle = true;
    return angle_type.read(in, value, &angle_type, &def->reference_angle);
}

static json_t *write_reference_angle(const value_type *type, const void *field) {
    (void)type;
    const tp_joint_def *def = field;
    return def->use_reference_angle ? any_real.write(&any_real, &def->reference_angle) : NULL;
}

static bool read_reference_translation(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    tp_joint_def *def = field;
    def->use_reference_translation = true;
    return any_real.read(in, value, &any_real, &def->reference_translation);
}

static json_t *write_reference_translation(const value_type *type, const void *field) {
    (void)type;
    const tp_joint_def *def = field;
    return def->use_reference_translation ? any_real.write(&any_real, &def->reference_translation) : NULL;
}

static const value_type reference_angle_type = {"reference_angle", read_reference_angle, write_reference_angle,
                                                .schema = SCHEMA_NUMBER};
static const value_type reference_translation_type = {"reference_translation", read_reference_translation,
                                                      write_reference_translation, .schema = SCHEMA_NUMBER};

#define AT(field) offsetof(scenario_joint, def.field)
static const key edit_keys[] = {
    {"collide", &flag_type, AT(collide), "Its bodies still collide with each other", ANCHORED},
    {"break_force", &positive_real, AT(break_force), "It breaks past this force", ANCHORED | GEAR},
    {"break_torque", &positive_real, AT(break_torque), "It breaks past this torque", PINNED | MOTOR | GEAR},
    {"anchor", &vector_type, AT(anchor), "Both anchors, as one point in the world or the group's frame", ANCHORED},
    {"anchor_a", &vector_type, AT(anchor_a), "In a's frame; with no `a`, a point like `anchor`",
     ANCHORED & ~(GROOVE | TARGET)},
    {"anchor_b", &vector_type, AT(anchor_b), "In b's frame", ANCHORED},
    {"axis", &direction_type, AT(axis), "In a's frame; [1, 0], or [0, 1] for a wheel", SLIDING},
    {"limits", &limits_type, AT(limits), "[lower, upper] of its angle, translation or length; or false",
     HINGE | SLIDING | WOUND},
    {"motor", &motor_type, AT(motor), "Turns a hinge or a wheel, drives a slider, or changes a length; or false",
     HINGE | SLIDING | WOUND},
    {"spring", &spring_type, AT(spring), "Makes it elastic; or false", PINNED | LENGTH | TARGET | MOTOR},
    {"groove", &segment_type, AT(groove), "The ends of b's track, in a's frame", GROOVE},
    {"length", &non_negative_real, AT(length), "Between the anchors, or the most of a rope or a pulley; as it is",
     LENGTH | PULLEY},
    {"target", &vector_type, AT(target), "The point that b's anchor is dragged to", TARGET},
    {"max_force", &non_negative_real, AT(max_force), "The hardest that it drags or drives", TARGET | MOTOR},
    {"max_torque", &non_negative_real, AT(max_torque), "The hardest that it turns", MOTOR},
    {"velocity", &vector_type, AT(velocity), "Of b's anchor over a, in a's frame", MOTOR},
    {"spin", &any_real, AT(spin), "Of b against a", MOTOR},
    {"ratio", &nonzero_real, AT(ratio), "A gear's second travel over its first; how often a pulley's b counts",
     GEAR | PULLEY},
    {"ground_a", &vector_type, AT(groove[0]), "What a hangs from, in the world or the group's frame", PULLEY},
    {"ground_b", &vector_type, AT(groove[1]), "What b hangs from, likewise", PULLEY},
    {"reference_angle", &reference_angle_type, offsetof(scenario_joint, def),
     "b's angle less a's where its own is 0; as they are", PINNED | MOTOR},
    {"reference_translation", &reference_translation_type, offsetof(scenario_joint, def),
     "How far along the axis its translation is 0; as it is", SLIDING},
    {0}};
const value_type joint_edit_type = MAPPING_TYPE("joint_edit", edit_keys);

static const key entry_keys[] = {
    {NULL, &identity_type, 0},
    {"type", &joint_type_type, AT(type), "What it allows"},
    {"a", &name_type, 0, "Its first body; the world", (ANCHORED & ~TARGET) | FILTER},
    {"b", &name_type, 0, "Its second body", ANCHORED | FILTER},
    {"couples", &patterns_type, 0, "The two hinges or sliders that it gears together", GEAR},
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
    if (rest && is_kind(def, WELD | TARGET | MOTOR))
        return refuse(in, rest, "the spring of %s takes no 'target'", in->variant_name);
    if (!rest || !is_kind(def, LENGTH)) return true;
    if (node_get(mapping, "length")) return refuse(in, rest, "give 'length' or the spring's 'target', not both");
    def->length = def->spring.target;
    def->spring.target = 0;
    return def->length >= 0 || refuse(in, rest, "a length cannot be negative");
}

static bool check_values(const reader *in, const node *mapping, const tp_joint_def *def) {
    const float most_ratio = 1e6f;
    if (fabsf(def->ratio) > most_ratio || (is_kind(def, PULLEY) && def->ratio < 0))
        return refuse(in, node_place(mapping, "ratio"), "expected a ratio from %s to 1e6",
                      is_kind(def, PULLEY) ? "0" : "-1e6");
    if (is_kind(def, WOUND) && def->limits.enabled && def->limits.upper < 0)
        return refuse(in, node_place(mapping, "limits"), "a length cannot be negative");
    if (def->spring.enabled && (def->velocity.x != 0 || def->velocity.y != 0 || def->spin != 0))
        return refuse(in, node_place(mapping, "spring"),
                      "a motor joint takes 'spring', or 'velocity' and 'spin', not both");
    return true;
}

bool read_joint_keys(const reader *in, const node *mapping, const value_type *type, scenario_joint *joint) {
    tp_joint_def *def = &joint->def;
    reader typed = *in;
    typed.variant = 1u << def->type;
    typed.variant_name = type_phrases[def->type];
    bool valid = read_keys(&typed, mapping, type, joint);
    if (is_kind(def, HINGE)) warn_of_hinge_degrees(in, mapping);
    valid &= refuse_both(in, mapping, "anchor", "anchor_a") && refuse_both(in, mapping, "anchor", "anchor_b");
    def->use_anchor = node_get(mapping, "anchor") != NULL;
    if (!apply_spring_target(&typed, mapping, def) || !check_values(in, mapping, def)) return false;
    bool needs_spring = def->type == TP_JOINT_SPRING || def->type == TP_JOINT_TARGET;
    return valid && (!needs_spring || def->spring.enabled ||
                     refuse(in, node_place(mapping, "spring"), "%s needs 'spring'", typed.variant_name));
}

static void require_keys(const reader *in, const node *entry, const tp_joint_def *def) {
    static const char *const own[TP_JOINT_TYPE_COUNT][3] = {[TP_JOINT_GROOVE] = {"groove"},
                                                            [TP_JOINT_TARGET] = {"target"},
                                                            [TP_JOINT_GEAR] = {"couples"},
                                                            [TP_JOINT_PULLEY] = {"ground_a", "ground_b"},
                                                            [TP_JOINT_FILTER] = {"a"}};
    if (!is_kind(def, GEAR) && !require_key(in, entry, "b", "a joint")) return;
    for (const char *const *each = own[def->type]; *each; each++)
        require_key(in, entry, *each, type_phrases[def->type]);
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

static const scenario_joint *find_coupled(reader *in, const node *reference, const placement *place, tp_joint *out) {
    joint_index index;
    if (!resolve_joint(in, reference, place->scope, &index)) return NULL;
    const scenario_joint *found = &in->scene->joints.items[index];
    out->bits = index;
    if (is_kind(&found->def, HINGE | 1 << TP_JOINT_SLIDER)) return found->b != NO_BODY ? found : NULL;
    refuse(in, reference, "a gear couples hinges and sliders, and '%s' is %s", found->name,
           type_phrases[found->def.type]);
    return NULL;
}

static bool is_fixed_axle(const scenario *scene, const scenario_joint *joint) {
    return is_kind(&joint->def, HINGE) && (joint->a == NO_BODY || scene->bodies.items[joint->a].def.type == TP_STATIC);
}

static void couple(const reader *in, const node *entry, scene_builder *build, scenario_joint *gear) {
    reader keyed;
    const node *pair = enter_key(in, entry, "couples", &keyed);
    if (!pair || ((pair->kind != NODE_LIST || pair->count != 2) &&
                  !refuse(&keyed, pair, "expected two joints, as [first, second]")))
        return;
    const scenario_joint *first = find_coupled(&keyed, pair->items[0], &build->place, &gear->def.couples[0]),
                         *second = find_coupled(&keyed, pair->items[1], &build->place, &gear->def.couples[1]);
    if (!first || !second) return;
    if (first == second) refuse(&keyed, pair, "a gear cannot couple '%s' to itself", first->name);
    const char *idle = is_kind(&second->def, HINGE) ? "break_force" : "break_torque";
    if (node_get(entry, idle))
        refuse(in, node_place(entry, idle), "a gear that drives %s takes no '%s'", type_phrases[second->def.type],
               idle);
    gear->a = first->b;
    gear->b = second->b;
    gear->life = lifetime_overlap(gear->life, lifetime_overlap(first->life, second->life));
    if (!is_fixed_axle(build->scene, first) || !is_fixed_axle(build->scene, second))
        build->scene->needs |= CAN(CAP_CARRIED_GEARS);
}

// With no `a`, the group's frame stands in for a's.
static void place_in_world(const placement *place, scenario_joint *joint) {
    tp_joint_def *def = &joint->def;
    if (def->use_anchor) def->anchor = place_point(place, def->anchor);
    if (is_kind(def, TARGET)) def->target = place_point(place, def->target);
    for (int end = 0; end < 2 && is_kind(def, PULLEY); end++) def->groove[end] = place_point(place, def->groove[end]);
    if (joint->a != NO_BODY || !is_kind(def, ANCHORED)) return;
    if (def->use_reference_angle) def->reference_angle += (float)place->angle;
    if (is_kind(def, MOTOR)) def->velocity = place_direction(place, def->velocity);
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
    build->has_gears |= type == TP_JOINT_GEAR;
    if ((type == TP_JOINT_GEAR) != build->adds_gears) return;
    scenario_joint joint = {.def = tp_joint_def_default(type), .life = {0, FOREVER}, .entry = entry};
    if (!is_typed && read_keys(in, entry, &joint_entry_type, &joint)) require_key(in, entry, "type", "a joint");
    if (is_typed && read_joint_keys(in, entry, &joint_entry_type, &joint)) require_keys(in, entry, &joint.def);
    attach(in, entry, &build->place, &joint);
    if (type == TP_JOINT_GEAR) couple(in, entry, build, &joint);
    joint.anchored_at_b = is_kind(&joint.def, PINNED) && !gives_anchor(entry);
    place_in_world(&build->place, &joint);
    joint.name = claim_name(in, entry, build->place.scope->group, JOINT_NAME, scene->joints.count);
    ARRAY_PUSH(&scene->joints, joint);
    scene->needs |= needs_of_joint(&joint.def);
    arena_reset(in->scratch);
}
