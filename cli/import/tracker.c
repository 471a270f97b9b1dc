#include "import/tracker.h"

#include "backend/replay.h"
#include "import/changes.h"
#include "plain/plain.h"
#include "scenario/body.h"
#include "scenario/world.h"

static const char *const motion_keys[] = {"position", "angle", "velocity", "spin", "asleep"};

static tracked *tracked_at(tracked_list *list, uint32_t number) {
    return &list->all.items[number];
}

static const char *name_of(const tracked *thing) {
    return json_string_value(json_object_get(thing->entry, "name"));
}

const char *tracker_body_name(const tracker *self, body_index body) {
    return body < self->bodies.all.count ? name_of(&self->bodies.all.items[body]) : NULL;
}

static void touch(tracked_list *list, uint32_t number) {
    if (number >= list->all.count || tracked_at(list, number)->is_dirty) return;
    tracked_at(list, number)->is_dirty = true;
    ARRAY_PUSH(&list->dirty, number);
}

static void notice_the_new(tracker *self) {
    while (self->bodies.all.count < backend_body_limit(self->world)) {
        ARRAY_PUSH(&self->bodies.all, (tracked){0});
        ARRAY_PUSH(&self->names.bodies, (scenario_body){""});
        touch(&self->bodies, (uint32_t)self->bodies.all.count - 1);
    }
    while (self->joints.all.count < backend_joint_limit(self->world)) {
        ARRAY_PUSH(&self->joints.all, (tracked){0});
        ARRAY_PUSH(&self->names.joints, (scenario_joint){""});
        touch(&self->joints, (uint32_t)self->joints.all.count - 1);
    }
}

void tracker_touch(tracker *self, bool is_joint, uint32_t number) {
    touch(is_joint ? &self->joints : &self->bodies, number);
}

void tracker_touch_all(tracker *self, bool replaced) {
    tracked_list *lists[] = {&self->bodies, &self->joints};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (uint32_t number = 0; number < lists[i]->all.count; number++) {
            touch(lists[i], number);
            tracked_at(lists[i], number)->is_replaced |= replaced;
        }
    }
}

void tracker_set_start(tracker *self, body_index body, const tp_body_def *motion) {
    notice_the_new(self);
    if (body >= self->bodies.all.count || tracked_at(&self->bodies, body)->start) return;
    tp_body_def usual = tp_body_def_default();
    tracked_at(&self->bodies, body)->start = write_changed_keys(&body_def_type, motion, &usual);
    touch(&self->bodies, body);
}

// ---- Entries

static json_t *present_body(tracker *self, body_index body, const char *name) {
    scenario_body present = {name, backend_get_body(self->world, body), .color = NO_COLOR_GIVEN, .life = {0, FOREVER}};
    return import_live_body(self->out, self->world, body, present, NULL);
}

static json_t *present_joint(tracker *self, joint_index joint, const char *name) {
    scenario_joint present = {name, backend_get_joint(self->world, joint), .life = {0, FOREVER}};
    backend_joint_bodies(self->world, joint, &present.a, &present.b);
    return import_joint_entry(&self->names, &present);
}

static json_t *lasting_keys(json_t *entry) {
    json_t *keys = json_copy(entry);
    json_object_del(keys, "name");
    for (size_t i = 0; i < COUNT_OF(motion_keys); i++) json_object_del(keys, motion_keys[i]);
    return keys;
}

static void know(tracked *thing, json_t *entry) {
    json_decref(thing->known);
    thing->known = lasting_keys(entry);
}

static void take_motion(json_t *entry, json_t *from) {
    for (size_t i = 0; i < COUNT_OF(motion_keys); i++)
        if (json_object_set(entry, motion_keys[i], json_object_get(from, motion_keys[i])))
            json_object_del(entry, motion_keys[i]);
}

// An entry that would begin and end in one step is written over instead.
static bool is_unborn(const tracker *self, const tracked *thing) {
    return thing->entry && thing->from == self->step;
}

static const char *fresh_name(tracker *self, const tracked *thing, bool is_joint, uint32_t number) {
    if (is_unborn(self, thing)) return import_text(self->out, "%s", name_of(thing));
    const char *given = is_joint ? backend_joint_name(self->world, number) : backend_body_name(self->world, number);
    if (!*given) given = import_text(self->out, "%s%u", is_joint ? "joint" : "body", number);
    return import_dotted_name(self->out, is_joint ? self->out->joint_names : self->out->body_names, given);
}

// Takes `entry`, which begins where any earlier one for the same thing ends.
static void declare(tracker *self, tracked *thing, json_t *list, json_t *entry) {
    know(thing, entry);
    json_t *whole = json_pack("{s:O, s:i}", "name", json_object_get(entry, "name"), "from", self->step);
    json_object_update_new(whole, entry);
    if (is_unborn(self, thing)) {
        take_motion(whole, thing->entry);
        json_object_clear(thing->entry);
        json_object_update_new(thing->entry, whole);
        return;
    }
    if (thing->entry) {
        json_object_set_new(thing->entry, "until", json_integer(self->step));
        import_leave_out(self->out, "edits that no script can make, for which a new entry takes over", "%s",
                         name_of(thing));
    }
    if (thing->start) take_motion(whole, thing->start);
    json_array_append_new(list, whole);
    thing->entry = whole;
    thing->from = self->step;
}

static void add_to_script(tracker *self, const char *subject, const tracked *thing, json_t *keys) {
    json_t *entry = json_pack("{s:s}", subject, name_of(thing));
    json_object_update_new(entry, keys);
    timeline_add(&self->script, entry);
}

// False if it needs a new entry.
static bool edit(tracker *self, const char *subject, tracked *thing, json_t *present,
                 json_t *(*changes)(json_t *, json_t *)) {
    json_t *keys = lasting_keys(present), *changed = thing->is_replaced ? NULL : changes(thing->known, keys);
    bool is_edited = changed != NULL;
    if (json_object_size(changed) && self->is_quiet) json_object_set_new(changed, "wake", json_false());
    if (json_object_size(changed)) add_to_script(self, subject, thing, json_incref(changed));
    know(thing, present);
    json_decref(changed);
    json_decref(keys);
    json_decref(present);
    return is_edited;
}

static void destroy(tracker *self, const char *subject, tracked *thing) {
    if (thing->entry) add_to_script(self, subject, thing, json_pack("{s:s}", "do", "destroy"));
    thing->entry = NULL;
}

static void touch_joints_of(tracker *self, body_index body) {
    for (joint_index joint = 0; joint < self->joints.all.count; joint++) {
        body_index a = NO_BODY, b = NO_BODY;
        if (backend_has_joint(self->world, joint)) backend_joint_bodies(self->world, joint, &a, &b);
        if (a == body || b == body) touch(&self->joints, joint);
    }
}

static void update_body(tracker *self, body_index body, tracked *thing) {
    if (!backend_has_body(self->world, body)) {
        destroy(self, "body", thing);
    } else if (!thing->entry || !edit(self, "body", thing, present_body(self, body, name_of(thing)), body_changes)) {
        if (thing->entry && !thing->is_replaced) touch_joints_of(self, body);
        const char *name = self->names.bodies.items[body].name = fresh_name(self, thing, false, body);
        declare(self, thing, self->out->bodies, present_body(self, body, name));
    }
}

static void update_joint(tracker *self, joint_index joint, tracked *thing) {
    if (!backend_has_joint(self->world, joint)) {
        destroy(self, "joint", thing);
    } else if (!thing->entry ||
               !edit(self, "joint", thing, present_joint(self, joint, name_of(thing)), joint_changes)) {
        const char *name = self->names.joints.items[joint].name = fresh_name(self, thing, true, joint);
        declare(self, thing, self->out->joints, present_joint(self, joint, name));
    }
}

static void update_all(tracker *self, tracked_list *list, void (*update)(tracker *, uint32_t, tracked *)) {
    for (size_t i = 0; i < list->dirty.count; i++) {
        tracked *thing = tracked_at(list, list->dirty.items[i]);
        update(self, list->dirty.items[i], thing);
        json_decref(thing->start);
        *thing = (tracked){thing->entry, thing->known, .from = thing->from};
    }
    list->dirty.count = 0;
}

void tracker_update(tracker *self) {
    notice_the_new(self);
    update_all(self, &self->bodies, update_body);
    update_all(self, &self->joints, update_joint);
    self->is_quiet = true;
}

// ---- The world

void tracker_update_settings(tracker *self, double dt) {
    world_settings present = {backend_get_settings(self->world), dt};
    if (memory_matches(&present.settings, &self->settings.settings, sizeof present.settings) && dt == self->settings.dt)
        return;
    json_t *set = write_changed_keys(&world_type, &present, &self->settings), *exact = plain_world(&present);
    if (dt != self->settings.dt && json_object_set(set, "dt", json_object_get(exact, "dt")))
        json_object_set_new(set, "dt", json_sprintf("1/%.0f", 1 / DEFAULT_DT));
    if (self->step == 1) {
        json_object_set(self->out->scene, "world", exact);
    } else if (json_object_size(set)) {
        timeline_add(&self->script, json_pack("{s:O}", "set", set));
    }
    json_decref(set);
    json_decref(exact);
    self->settings = present;
}

// The save lists what is alive, in the order of creation.
static void adopt_entries(tracker *self) {
    tp_world *world = backend_topple_world(self->world);
    uint32_t bodies = (uint32_t)json_array_size(self->out->bodies),
             joints = (uint32_t)json_array_size(self->out->joints);
    tp_body *body_handles = arena_allocate(&self->out->pool, bodies, sizeof *body_handles);
    tp_joint *joint_handles = arena_allocate(&self->out->pool, joints, sizeof *joint_handles);
    tp_world_list_bodies(world, body_handles, bodies, &bodies);
    tp_world_list_joints(world, joint_handles, joints, &joints);
    for (uint32_t i = 0; i < bodies; i++) {
        body_index body = backend_body_of(self->world, body_handles[i]);
        tracked *thing = tracked_at(&self->bodies, body);
        thing->entry = json_array_get(self->out->bodies, i);
        self->names.bodies.items[body].name = name_of(thing);
        know(thing, thing->entry);
    }
    for (uint32_t i = 0; i < joints; i++) {
        joint_index joint =
            backend_owner_of(self->world, &(tp_argument){.values = joint_handles, .kind = TP_VALUE_JOINT}, i);
        json_t *present = present_joint(self, joint, "");
        tracked_at(&self->joints, joint)->entry = json_array_get(self->out->joints, i);
        self->names.joints.items[joint].name = name_of(tracked_at(&self->joints, joint));
        know(tracked_at(&self->joints, joint), present);
        json_decref(present);
    }
}

void tracker_begin(tracker *self) {
    void *save = NULL;
    size_t size = 0;
    if (backend_save(self->world, &save, &size) != TP_OK) memory_exhausted();
    import_save(self->out, save, size);
    free(save);
    self->step = 1;
    if (self->out->status != EXIT_OK) return;
    notice_the_new(self);
    adopt_entries(self);
}

void tracker_free(tracker *self) {
    tracked_list *lists[] = {&self->bodies, &self->joints};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (uint32_t number = 0; number < lists[i]->all.count; number++) {
            json_decref(tracked_at(lists[i], number)->known);
            json_decref(tracked_at(lists[i], number)->start);
        }
        ARRAY_FREE(&lists[i]->all);
        ARRAY_FREE(&lists[i]->dirty);
    }
    ARRAY_FREE(&self->names.bodies);
    ARRAY_FREE(&self->names.joints);
}
