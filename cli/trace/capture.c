#include "trace/capture.h"

#include "geometry/plane.h"

static bool is_wanted(const scene_capture *capture, const scenario *setup, body_index body) {
    return !capture->only_golden_bodies || index_list_has(setup->golden.bodies, body);
}

static void capture_event(const scene_capture *capture, const scenario *setup, backend_event event,
                          trace_scene *shown) {
    scene_event named = {.kind = event.kind};
    if (parties_of_event(event.kind) == ONE_JOINT) {
        if (event.joint >= setup->joints.count) return; // it broke just before a game saved
        const scenario_joint *joint = &setup->joints.items[event.joint];
        named.a = joint->name;
        event.a = joint->a;
        event.b = joint->b;
    } else {
        if (event.a >= setup->bodies.count || event.b >= setup->bodies.count) return; // gone before a game saved
        named.a = setup->bodies.items[event.a].name;
        named.b = setup->bodies.items[event.b].name;
    }
    if (is_wanted(capture, setup, event.a) || is_wanted(capture, setup, event.b)) scene_add_event(shown, named);
}

void capture_step(const scene_capture *capture, const run *watched, trace_scene *shown) {
    shown->step = run_step_number(watched);
    shown->hash = backend_hash(run_world(watched));
    shown->sampled = false;
    shown->focus = (tp_bounds){0};
    shown->events.count = 0;
    size_t count;
    const backend_event *events = backend_events(run_world(watched), &count);
    for (size_t i = 0; i < count; i++) capture_event(capture, run_scenario(watched), events[i], shown);
    scene_sort_events(shown);
}

// The copies that a `for` makes share one form, until the script edits them.
static body_form *form_of(const scene_capture *capture, const run *watched, const trace_scene *shown, body_index body) {
    const scenario_body *given = &run_scenario(watched)->bodies.items[body];
    tp_vec2 scale = backend_get_body(run_world(watched), body).scale;
    body_form *previous = body ? shown->bodies.items[body - 1].form : NULL;
    bool alike = previous && given->shapes && given->shapes == given[-1].shapes && !capture->revisions.items[body] &&
                 !capture->revisions.items[body - 1] && previous->scale.x == scale.x && previous->scale.y == scale.y;
    return alike ? form_hold(previous) : form_of_body(run_world(watched), body, scale);
}

static void capture_body(scene_capture *capture, const run *watched, trace_scene *shown, body_index index) {
    scene_body *body = &shown->bodies.items[index];
    uint32_t revision = run_shape_revision(watched, index), color = run_body_color(watched, index);
    bool edited = revision != capture->revisions.items[index];
    capture->revisions.items[index] = revision;
    if (edited || !body->form) scene_body_set_form(body, form_of(capture, watched, shown, index));
    tp_body_state state;
    backend_body_state(run_world(watched), index, &state);
    body_motion motion = {.quantities = {state.pose.position.x, state.pose.position.y, state.angle, state.velocity.x,
                                         state.velocity.y, state.spin},
                          .asleep = state.asleep,
                          .disabled = !state.enabled};
    if (capture->is_raw) {
        body->motion = motion;
        body->rotation = state.pose.rotation;
    } else {
        motion = trace_round(motion, capture->decimals);
        scene_body_set_motion(body, &motion);
    }
    body->type = state.type;
    body->color = color == NO_COLOR_GIVEN ? 0 : color << 8 | 0xff;
}

static void capture_joint(const backend_world *world, joint_index index, scene_joint *joint) {
    *joint = (scene_joint){.name = joint->name, .exists = true};
    tp_joint_def def = backend_get_joint(world, index);
    backend_joint_bodies(world, index, &joint->a, &joint->b);
    joint->type = def.type;
    joint->anchors[0] = def.type == TP_JOINT_TARGET ? def.target : def.anchor_a;
    joint->anchors[1] = def.anchor_b;
    if (def.type == TP_JOINT_TARGET) joint->a = NO_BODY;
    for (size_t i = 0; def.type == TP_JOINT_GEAR && i < COUNT_OF(def.couples); i++)
        joint->anchors[i] = backend_get_joint(world, (joint_index)def.couples[i].bits).anchor_b;
    if (def.type == TP_JOINT_PULLEY) memcpy(joint->ground, def.groove, sizeof joint->ground);
    if (def.type == TP_JOINT_GROOVE) {
        joint->anchors[0] = joint->track[0] = def.groove[0];
        joint->track[1] = def.groove[1];
    }
    if ((def.type == TP_JOINT_SLIDER || def.type == TP_JOINT_WHEEL) && def.limits.enabled) {
        joint->track[0] = plane_along(def.anchor_a, plane_unit(def.axis), def.limits.lower);
        joint->track[1] = plane_along(def.anchor_a, plane_unit(def.axis), def.limits.upper);
    }
}

static void add_everything(scene_capture *capture, const scenario *setup, trace_scene *shown) {
    for (body_index i = (body_index)shown->bodies.count; i < setup->bodies.count; i++) {
        const scenario_body *body = &setup->bodies.items[i];
        scene_add_body(shown, body->name)->untracked = body->can_move && !is_wanted(capture, setup, i);
        ARRAY_PUSH(&capture->revisions, 0);
    }
    for (size_t i = shown->joints.count; i < setup->joints.count; i++)
        ARRAY_PUSH(&shown->joints, (scene_joint){.name = setup->joints.items[i].name});
}

static void drop_the_destroyed(const backend_world *world, trace_scene *shown) {
    for (size_t i = 0; i < shown->live_bodies.count; i++) {
        body_index body = shown->live_bodies.items[i];
        if (!backend_has_body(world, body)) scene_body_set_form(&shown->bodies.items[body], NULL);
    }
    for (size_t i = 0; i < shown->live_joints.count; i++)
        shown->joints.items[shown->live_joints.items[i]].exists = false;
}

void capture_sample(scene_capture *capture, const run *watched, trace_scene *shown) {
    add_everything(capture, run_scenario(watched), shown);
    drop_the_destroyed(run_world(watched), shown);
    index_list bodies = run_bodies(watched), joints = run_joints(watched);
    ARRAY_ASSIGN(&shown->live_bodies, &bodies);
    shown->live_joints.count = 0;
    for (uint32_t i = 0; i < bodies.count; i++) capture_body(capture, watched, shown, bodies.items[i]);
    for (uint32_t i = 0; i < joints.count; i++) {
        if (!backend_has_joint(run_world(watched), joints.items[i])) continue;
        ARRAY_PUSH(&shown->live_joints, joints.items[i]);
        capture_joint(run_world(watched), joints.items[i], &shown->joints.items[joints.items[i]]);
    }
    shown->sampled = true;
}

void capture_free(scene_capture *capture) {
    ARRAY_FREE(&capture->revisions);
}
