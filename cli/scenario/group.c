#include "scenario/group.h"

#include "scenario/body.h"
#include "scenario/joint.h"
#include "scenario/placement.h"

typedef struct group_draft {
    tp_vec2 position;
    float angle;
    bool collide;
    lifetime life;
} group_draft;

static const key group_keys[] = {
    {NULL, &identity_type, 0},
    {"position", &vector_type, offsetof(group_draft, position), "The origin of its frame"},
    {"angle", &angle_type, offsetof(group_draft, angle), "Turns its frame, and the velocities in it"},
    {"collide", &flag_type, offsetof(group_draft, collide), "False lets each copy's bodies pass through each other"},
    {NULL, &lifetime_type, offsetof(group_draft, life)},
    {NULL, &contents_type, 0},
    {0}};
static const value_type group_type = MAPPING_TYPE("group", group_keys);

static const value_type bodies_type = LIST_TYPE("bodies", &body_entry_type);
static const value_type joints_type = LIST_TYPE("joints", &joint_entry_type);
static const value_type groups_type = LIST_TYPE("groups", &group_type);

static const key contents_keys[] = {{"bodies", &bodies_type, 0, "The bodies"},
                                    {"joints", &joints_type, 0, "The joints"},
                                    {"groups", &groups_type, 0, "Bodies and joints in a frame of their own"},
                                    {0}};
const value_type contents_type = MAPPING_TYPE("contents", contents_keys);

static entry_visitor add_group;

static void add_contents(const reader *in, const node *owner, scene_builder *build) {
    if (node_get(owner, "joints")) ARRAY_PUSH(&build->waiting, (waiting_joints){keep_entry(in, owner), build->place});
    repeat_entries(in, owner, "bodies", add_body, build);
    repeat_entries(in, owner, "groups", add_group, build);
}

// A single group with no name adds nothing to the names in it.
static const name_scope *scope_of(const reader *in, const node *entry, const scene_builder *build) {
    const name_scope *outer = build->place.scope;
    if (!node_get(entry, "name") && !node_get(entry, "for")) return outer;
    name_scope inner = {name_of_entry(in, entry, outer->group, build->group_count), outer};
    return arena_copy(&build->scene->source->pool, &inner, 1, sizeof inner);
}

static void add_group(reader *in, const node *entry, void *context) {
    scene_builder *build = context;
    group_draft group = {.collide = true, .life = {0, FOREVER}};
    read_keys(in, entry, &group_type, &group);
    placement outer = build->place;
    build->place = place_inside(&outer, group.position, group.angle);
    build->place.life = place_lifetime(in, entry, &outer, group.life);
    build->place.scope = scope_of(in, entry, build);
    build->group_count++;
    if (!group.collide && !outer.filter_group) build->place.filter_group = build->group_count;
    add_contents(in, entry, build);
    build->place = outer;
}

static void add_waiting_joints(const reader *in, scene_builder *build) {
    for (size_t i = 0; i < build->waiting.count; i++) {
        const waiting_joints *next = &build->waiting.items[i];
        reader resumed = *in;
        resumed.variables = next->owner.variables;
        resumed.stream = next->owner.stream;
        resumed.identity = next->owner.identity;
        build->place = next->place;
        repeat_entries(&resumed, next->owner.mapping, "joints", add_joint, build);
    }
}

void build_contents(const reader *in, scenario *scene, const node *const *roots, size_t root_count) {
    name_scope everything = {.group = &scene->source->names.root};
    scene_builder build = {.scene = scene, .place = {.cos = 1, .life = {0, FOREVER}, .scope = &everything}};
    for (size_t i = 0; i < root_count; i++) add_contents(in, roots[i], &build);
    add_waiting_joints(in, &build);
    build.adds_gears = true;
    if (build.has_gears) add_waiting_joints(in, &build);
    ARRAY_FREE(&build.shapes);
    ARRAY_FREE(&build.waiting);
}
