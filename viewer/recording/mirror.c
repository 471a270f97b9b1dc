#include "recording/mirror.h"

static void copy_all_but_slots(trace_scene *to, const trace_scene *from) {
    to->step = from->step;
    to->hash = from->hash;
    to->sampled = from->sampled;
    to->focus = from->focus;
    ARRAY_ASSIGN(&to->live_bodies, &from->live_bodies);
    ARRAY_ASSIGN(&to->live_joints, &from->live_joints);
    ARRAY_ASSIGN(&to->events, &from->events);
}

packed_scene scene_pack(const trace_scene *from) {
    packed_scene made = {0};
    trace_scene *to = &made.live;
    copy_all_but_slots(to, from);
    ARRAY_RESERVE(&to->bodies, from->live_bodies.count);
    ARRAY_RESERVE(&to->joints, from->live_joints.count);
    for (size_t i = 0; i < from->live_bodies.count; i++) {
        ARRAY_PUSH(&to->bodies, *scene_live_body(from, i));
        form_hold(ARRAY_LAST(&to->bodies).form);
    }
    for (size_t i = 0; i < from->live_joints.count; i++) ARRAY_PUSH(&to->joints, *scene_live_joint(from, i));
    return made;
}

uint64_t packed_bytes(const packed_scene *self) {
    const trace_scene *live = &self->live;
    return sizeof *self + live->bodies.capacity * (sizeof(scene_body) + sizeof(uint32_t)) +
           live->joints.capacity * (sizeof(scene_joint) + sizeof(uint32_t)) +
           live->events.capacity * sizeof(scene_event);
}

void packed_free(packed_scene *self) {
    scene_free(&self->live);
}

static void add_slots(trace_scene *to, const trace_scene *source) {
    for (size_t i = to->bodies.count; i < source->bodies.count; i++)
        ARRAY_PUSH(&to->bodies, (scene_body){.name = source->bodies.items[i].name, .rotation = {1, 0}});
    for (size_t i = to->joints.count; i < source->joints.count; i++)
        ARRAY_PUSH(&to->joints, (scene_joint){.name = source->joints.items[i].name});
}

// `*place` moves along the rising list, so ask for rising indices.
static bool is_listed(const body_list *list, size_t *place, uint32_t index) {
    while (*place < list->count && list->items[*place] < index) ++*place;
    return *place < list->count && list->items[*place] == index;
}

static void drop_the_gone(trace_scene *to, const trace_scene *from) {
    const uint32_t *bodies = to->live_bodies.items, *joints = to->live_joints.items;
    for (size_t i = 0, place = 0; i < to->live_bodies.count; i++)
        if (!is_listed(&from->live_bodies, &place, bodies[i])) to->bodies.items[bodies[i]].form = NULL;
    for (size_t i = 0, place = 0; i < to->live_joints.count; i++)
        if (!is_listed(&from->live_joints, &place, joints[i])) to->joints.items[joints[i]].exists = false;
}

static trace_scene *fill(trace_scene *to, const trace_scene *from, bool is_packed) {
    drop_the_gone(to, from);
    copy_all_but_slots(to, from);
    const uint32_t *bodies = from->live_bodies.items, *joints = from->live_joints.items;
    for (size_t i = 0; i < from->live_bodies.count; i++)
        to->bodies.items[bodies[i]] = from->bodies.items[is_packed ? i : bodies[i]];
    for (size_t i = 0; i < from->live_joints.count; i++)
        to->joints.items[joints[i]] = from->joints.items[is_packed ? i : joints[i]];
    return to;
}

trace_scene *mirror_copy(scene_mirror *self, const trace_scene *from) {
    add_slots(&self->scene, from);
    return fill(&self->scene, from, false);
}

trace_scene *mirror_unpack(scene_mirror *self, const packed_scene *from, const trace_scene *latest) {
    add_slots(&self->scene, latest);
    return fill(&self->scene, &from->live, true);
}

void mirror_free(scene_mirror *self) {
    self->scene.bodies.count = 0; // it holds no forms
    scene_free(&self->scene);
}
