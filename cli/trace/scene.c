#include "trace/scene.h"

#include "base/map.h"
#include "geometry/plane.h"

#include <string.h>

const char *const body_quantity_words[] = {"x", "y", "angle", "vx", "vy", "spin", NULL};
const char *const scene_event_words[] = {EVENT_KINDS(AS_WORD) "enter", "leave", "reshape", NULL};

static uint32_t family_of(const char *name) {
    uint64_t hash = 0;
    for (; *name; name++)
        if (*name != '.' && (*name < '0' || *name > '9')) hash = hash_integer(hash, (unsigned char)*name);
    return (uint32_t)hash;
}

scene_body *scene_add_body(trace_scene *shown, const char *name) {
    ARRAY_PUSH(&shown->bodies, (scene_body){.name = name, .rotation = {1, 0}, .family = family_of(name)});
    return &ARRAY_LAST(&shown->bodies);
}

body_index scene_find_body(const trace_scene *shown, const char *name) {
    for (size_t i = 0; i < shown->live_bodies.count; i++)
        if (strcmp(scene_live_body(shown, i)->name, name) == 0) return shown->live_bodies.items[i];
    for (size_t i = 0; i < shown->bodies.count; i++)
        if (strcmp(shown->bodies.items[i].name, name) == 0) return (body_index)i;
    return NO_BODY;
}

void scene_body_set_form(scene_body *body, body_form *form) {
    form_release(body->form);
    body->form = form;
    body->revision++;
}

void scene_body_set_motion(scene_body *body, const body_motion *motion) {
    if (motion->angle != body->motion.angle)
        body->rotation = tp_rotation_from_angle(isfinite(motion->angle) ? motion->angle : 0);
    body->motion = *motion;
}

void scene_clear_detours(trace_scene *shown) {
    for (size_t i = 0; i < shown->live_bodies.count; i++)
        shown->bodies.items[shown->live_bodies.items[i]].detour = (body_detour){0};
}

tp_pose scene_frame(const trace_scene *shown, body_index body) {
    return body == NO_BODY ? (tp_pose){.rotation = {1, 0}} : scene_body_pose(&shown->bodies.items[body]);
}

void scene_add_event(trace_scene *shown, scene_event event) {
    bool is_contact = parties_of_event(event.kind) == BODIES_IN_ANY_ORDER;
    if (is_contact && strcmp(event.a, event.b) > 0) event = (scene_event){event.kind, event.b, event.a};
    event_list *list = event.kind < EVENT_KIND_COUNT ? &shown->events : &shown->changes;
    ARRAY_PUSH(list, event);
}

int scene_event_order(const scene_event *first, const scene_event *second) {
    if (first->kind != second->kind) return first->kind < second->kind ? -1 : 1;
    int order = strcmp(first->a, second->a);
    return order || !first->b ? order : strcmp(first->b, second->b);
}

static int by_event_order(const void *first, const void *second) {
    return scene_event_order(first, second);
}

void scene_sort_events(trace_scene *shown) {
    ARRAY_SORT(&shown->events, by_event_order);
    ARRAY_SORT(&shown->changes, by_event_order);
}

static void release_forms(trace_scene *shown) {
    for (size_t i = 0; i < shown->bodies.count; i++) form_release(shown->bodies.items[i].form);
}

void scene_copy(trace_scene *to, const trace_scene *from) {
    for (size_t i = 0; i < from->bodies.count; i++) form_hold(from->bodies.items[i].form);
    release_forms(to);
    to->step = from->step;
    to->hash = from->hash;
    to->sampled = from->sampled;
    to->focus = from->focus;
    ARRAY_ASSIGN(&to->bodies, &from->bodies);
    ARRAY_ASSIGN(&to->joints, &from->joints);
    ARRAY_ASSIGN(&to->live_bodies, &from->live_bodies);
    ARRAY_ASSIGN(&to->live_joints, &from->live_joints);
    ARRAY_ASSIGN(&to->events, &from->events);
    ARRAY_ASSIGN(&to->changes, &from->changes);
}

void scene_free(trace_scene *shown) {
    release_forms(shown);
    ARRAY_FREE(&shown->bodies);
    ARRAY_FREE(&shown->joints);
    ARRAY_FREE(&shown->live_bodies);
    ARRAY_FREE(&shown->live_joints);
    ARRAY_FREE(&shown->events);
    ARRAY_FREE(&shown->changes);
    *shown = (trace_scene){0};
}
