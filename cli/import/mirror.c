#include "import/mirror.h"

#include "backend/replay.h"
#include "import/changes.h"
#include "plain/plain.h"
#include "scenario/body.h"
#include "scenario/world.h"

static const char *const motion_keys[] = {"position", "angle", "velocity", "spin", "asleep"};

static image_of *image_at(image_list *list, uint32_t number) {
    return &list->all.items[number];
}

static const char *name_of(const image_of *image) {
    return json_string_value(json_object_get(image->entry, "name"));
}

const char *mirror_body_name(const mirror *self, body_index body) {
    return body < self->bodies.all.count ? name_of(&self->bodies.all.items[body]) : NULL;
}

static void touch(image_list *list, uint32_t number) {
    if (number >= list->all.count || image_at(list, number)->is_dirty) return;
    image_at(list, number)->is_dirty = true;
    ARRAY_PUSH(&list->dirty, number);
}

static void notice_the_new(mirror *self) {
    while (self->bodies.all.count < backend_body_limit(self->world)) {
        ARRAY_PUSH(&self->bodies.all, (image_of){0});
        ARRAY_PUSH(&self->names.bodies, (scenario_body){""});
        touch(&self->bodies, (uint32_t)self->bodies.all.count - 1);
    }
    while (self->joints.all.count < backend_joint_limit(self->world)) {
        ARRAY_PUSH(&self->joints.all, (image_of){0});
        ARRAY_PUSH(&self->names.joints, (scenario_joint){""});
        touch(&self->joints, (uint32_t)self->joints.all.count - 1);
    }
}

void mirror_touch(mirror *self, bool is_joint, uint32_t number) {
    touch(is_joint ? &self->joints : &self->bodies, number);
}

void mirror_touch_all(mirror *self, bool replaced) {
    image_list *lists[] = {&self->bodies, &self->joints};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (uint32_t number = 0; number < lists[i]->all.count; number++) {
            touch(lists[i], number);
            image_at(lists[i], number)->is_replaced |= replaced;
        }
    }
}

void mirror_set_start(mirror *self, body_index body, const tp_body_def *motion) {
    notice_the_new(self);
    if (body >= self->bodies.all.count || image_at(&self->bodies, body)->start) return;
    tp_body_def usual = tp_body_def_default();
    image_at(&self->bodies, body)->start = write_changed_keys(&body_def_type, motion, &usual);
    touch(&self->bodies, body);
}

// ---- Entries

static json_t *present_body(mirror *self, body_index body, const char *name) {
    scenario_body present = {name, backend_get_body(self->world, body), .color = NO_COLOR_GIVEN, .life = {0, FOREVER}};
    return import_live_body(self->out, self->world, body, present, NULL);
}

static json_t *present_joint(mirror *self, joint_index joint, const char *name) {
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

static void know(image_of *image, json_t *entry) {
    json_decref(image->known);
    image->known = lasting_keys(entry);
}

static void take_motion(json_t *entry, json_t *from) {
    for (size_t i = 0; i < COUNT_OF(motion_keys); i++)
        if (json_object_set(entry, motion_keys[i], json_object_get(from, motion_keys[i])))
            json_object_del(entry, motion_keys[i]);
}

// An entry that would begin and end in one step is written over instead.
static bool is_unborn(const mirror *self, const image_of *image) {
    return image->entry && image->from == self->step;
}

static const char *fresh_name(mirror *self, const image_of *image, bool is_joint, uint32_t number) {
    if (is_unborn(self, image)) return import_text(self->out, "%s", name_of(image));
    const char *given = is_joint ? backend_joint_name(self->world, number) : backend_body_name(self->world, number);
    if (!*given) given = import_text(self->out, "%s%u", is_joint ? "joint" : "body", number);
    return import_dotted_name(self->out, is_joint ? self->out->joint_names : self->out->body_names, given);
}

// Takes `entry`, which begins where any earlier one for the same thing ends.
static void declare(mirror *self, image_of *image, json_t *list, json_t *entry) {
    know(image, entry);
    json_t *whole = json_pack("{s:O, s:i}", "name", json_object_get(entry, "name"), "from", self->step);
    json_object_update_new(whole, entry);
    if (is_unborn(self, image)) {
        take_motion(whole, image->entry);
        json_object_clear(image->entry);
        json_object_update_new(image->entry, whole);
        return;
    }
    if (image->entry) {
        json_object_set_new(image->entry, "until", json_integer(self->step));
        import_leave_out(self->out, "edits that no script can make, for which a new entry takes over", "%s",
                         name_of(image));
    }
    if (image->start) take_motion(whole, image->start);
    json_array_append_new(list, whole);
    image->entry = whole;
    image->from = self->step;
}

static void add_to_script(mirror *self, const char *subject, const image_of *image, json_t *keys) {
    json_t *entry = json_pack("{s:s}", subject, name_of(image));
    json_object_update_new(entry, keys);
    timeline_add(&self->script, entry);
}

// False if it needs a new entry.
static bool edit(mirror *self, const char *subject, image_of *image, json_t *present,
                 json_t *(*changes)(json_t *, json_t *)) {
    json_t *keys = lasting_keys(present), *changed = image->is_replaced ? NULL : changes(image->known, keys);
    bool is_edited = changed != NULL;
    if (json_object_size(changed) && self->is_quiet) json_object_set_new(changed, "wake", json_false());
    if (json_object_size(changed)) add_to_script(self, subject, image, json_incref(changed));
    know(image, present);
    json_decref(changed);
    json_decref(keys);
    json_decref(present);
    return is_edited;
}

static void destroy(mirror *self, const char *subject, image_of *image) {
    if (image->entry) add_to_script(self, subject, image, json_pack("{s:s}", "do", "destroy"));
    image->entry = NULL;
}

static void touch_joints_of(mirror *self, body_index body) {
    for (joint_index joint = 0; joint < self->joints.all.count; joint++) {
        body_index a = NO_BODY, b = NO_BODY;
        if (backend_has_joint(self->world, joint)) backend_joint_bodies(self->world, joint, &a, &b);
        if (a == body || b == body) touch(&self->joints, joint);
    }
}

static void update_body(mirror *self, body_index body, image_of *image) {
    if (!backend_has_body(self->world, body)) {
        destroy(self, "body", image);
    } else if (!image->entry || !edit(self, "body", image, present_body(self, body, name_of(image)), body_changes)) {
        if (image->entry && !image->is_replaced) touch_joints_of(self, body);
        const char *name = self->names.bodies.items[body].name = fresh_name(self, image, false, body);
        declare(self, image, self->out->bodies, present_body(self, body, name));
    }
}

static void update_joint(mirror *self, joint_index joint, image_of *image) {
    if (!backend_has_joint(self->world, joint)) {
        destroy(self, "joint", image);
    } else if (!image->entry ||
               !edit(self, "joint", image, present_joint(self, joint, name_of(image)), joint_changes)) {
        const char *name = self->names.joints.items[joint].name = fresh_name(self, image, true, joint);
        declare(self, image, self->out->joints, present_joint(self, joint, name));
    }
}

static void update_all(mirror *self, image_list *list, void (*update)(mirror *, uint32_t, image_of *)) {
    for (size_t i = 0; i < list->dirty.count; i++) {
        image_of *image = image_at(list, list->dirty.items[i]);
        update(self, list->dirty.items[i], image);
        json_decref(image->start);
        *image = (image_of){image->entry, image->known, .from = image->from};
    }
    list->dirty.count = 0;
}

void mirror_update(mirror *self) {
    notice_the_new(self);
    update_all(self, &self->bodies, update_body);
    update_all(self, &self->joints, update_joint);
    self->is_quiet = true;
}

// ---- The world

void mirror_update_settings(mirror *self, double dt) {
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
static void adopt_entries(mirror *self) {
    tp_world *world = backend_topple_world(self->world);
    uint32_t bodies = (uint32_t)json_array_size(self->out->bodies),
             joints = (uint32_t)json_array_size(self->out->joints);
    tp_body *body_handles = arena_allocate(&self->out->pool, bodies, sizeof *body_handles);
    tp_joint *joint_handles = arena_allocate(&self->out->pool, joints, sizeof *joint_handles);
    tp_world_list_bodies(world, body_handles, bodies, &bodies);
    tp_world_list_joints(world, joint_handles, joints, &joints);
    for (uint32_t i = 0; i < bodies; i++) {
        body_index body = backend_body_of(self->world, body_handles[i]);
        image_of *image = image_at(&self->bodies, body);
        image->entry = json_array_get(self->out->bodies, i);
        self->names.bodies.items[body].name = name_of(image);
        know(image, image->entry);
    }
    for (uint32_t i = 0; i < joints; i++) {
        joint_index joint =
            backend_owner_of(self->world, &(tp_argument){.values = joint_handles, .kind = TP_VALUE_JOINT}, i);
        json_t *present = present_joint(self, joint, "");
        image_at(&self->joints, joint)->entry = json_array_get(self->out->joints, i);
        self->names.joints.items[joint].name = name_of(image_at(&self->joints, joint));
        know(image_at(&self->joints, joint), present);
        json_decref(present);
    }
}

void mirror_begin(mirror *self) {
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

void mirror_free(mirror *self) {
    image_list *lists[] = {&self->bodies, &self->joints};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (uint32_t number = 0; number < lists[i]->all.count; number++) {
            json_decref(image_at(lists[i], number)->known);
            json_decref(image_at(lists[i], number)->start);
        }
        ARRAY_FREE(&lists[i]->all);
        ARRAY_FREE(&lists[i]->dirty);
    }
    ARRAY_FREE(&self->names.bodies);
    ARRAY_FREE(&self->names.joints);
}
