// Carries out the script.
#include "run/state.h"

#include "base/map.h"
#include "scenario/cells.h"

// A character that the script names falls from the start, and not from its first `walk`.
void plan_script(run *self) {
    plan_entries(self, SECTION_SCRIPT);
    for (size_t i = 0; i < self->scene->script.count; i++) {
        const script_entry *entry = &self->scene->script.items[i];
        ARRAY_PUSH(&self->progress.spawned, 0);
        for (uint32_t k = 0; entry->drives && k < entry->subjects.count; k++)
            if (entry->subjects.items[k] < EVENT_A)
                self->progress.bodies.items[entry->subjects.items[k]].is_steered = true;
    }
}

static exit_status refuse_change(run *self, const script_entry *entry, const char *subject, const char *cause) {
    problem_add(&self->script_now.problems, entry->source.mapping, "cannot change '%s' at step %d: %s", subject,
                self->script_now.step, cause);
    return report_evaluation(&self->script_now);
}

static exit_status check_entry(run *self, const script_entry *entry, const char *subject, tp_status status) {
    if (status != TP_ERROR_INVALID)
        return check_engine(self, status, "change '%s' at step %d", subject, self->script_now.step);
    return refuse_change(self, entry, subject, backend_error());
}

static exit_status set_shapes(run *self, const script_entry *entry, body_index body) {
    if (entry->replaces_geometry && backend_shape_count(self->world, body) != 1)
        return refuse_change(self, entry, self->scene->bodies.items[body].name,
                             "a geometry key needs a body with one shape");
    exit_status status = EXIT_OK;
    for (uint32_t i = 0; i < backend_shape_count(self->world, body) && status == EXIT_OK; i++) {
        tp_shape_def def = backend_get_shape(self->world, body, i);
        tp_geometry_def geometry = backend_get_geometry(self->world, body, i);
        if (!script_edit_shape(&self->script_now, entry, &def, &geometry)) return report_evaluation(&self->script_now);
        if (entry->sets_geometry) def.inline_geometry = &geometry;
        status = check_entry(self, entry, self->scene->bodies.items[body].name,
                             backend_set_shape(self->world, body, i, &def, entry->flags));
    }
    return status;
}

// A new type or scale may not suit the old geometry, or a new geometry the old ones, so the body gets two tries.
static exit_status set_body(run *self, const script_entry *entry, body_index body) {
    body_status *known = &self->progress.bodies.items[body];
    tp_body_def def = backend_get_body(self->world, body);
    if (!script_edit_body(&self->script_now, entry, &def, &known->color)) return report_evaluation(&self->script_now);
    known->shape_revision += entry->sets_shapes || node_get(entry->set, "scale");
    bool done = !entry->sets_body || backend_set_body(self->world, body, &def, entry->flags) == TP_OK;
    exit_status status = entry->sets_shapes ? set_shapes(self, entry, body) : EXIT_OK;
    if (done || status != EXIT_OK) return status;
    return check_entry(self, entry, self->scene->bodies.items[body].name,
                       backend_set_body(self->world, body, &def, entry->flags));
}

static exit_status set_cells(run *self, const script_entry *entry, body_index body) {
    cell_edits edits;
    if (!script_read_cells(&self->script_now, entry, self->world, body, &edits))
        return report_evaluation(&self->script_now);
    self->progress.bodies.items[body].shape_revision++;
    return check_entry(self, entry, self->scene->bodies.items[body].name,
                       backend_set_cells(self->world, body, edits.shape, edits.items, edits.count, entry->flags));
}

static tp_status act(backend_world *world, body_index body, const script_actions *actions) {
    tp_status status = TP_OK;
    for (size_t i = 0; i < actions->count && status == TP_OK; i++) {
        body_action action = actions->items[i];
        if (action.kind == ACTION_MOVE_TO) {
            tp_body_state state;
            backend_body_state(world, body, &state);
            if (actions->keeps_position) action.point = state.pose.position;
            if (actions->keeps_angle) action.scalar = state.angle;
        }
        status = backend_act(world, body, &action);
    }
    return status;
}

static exit_status steer(run *self, const script_entry *entry, body_index body, const script_actions *actions) {
    if (backend_get_body(self->world, body).type != TP_KINEMATIC)
        return refuse_change(self, entry, self->scene->bodies.items[body].name,
                             "only a kinematic body can walk or jump");
    character *steered = character_of(self, body);
    if (actions->walks) steered->walk = actions->walk;
    if (actions->jumps) steered->rise = actions->jump;
    return EXIT_OK;
}

// An entry with one fixed subject leaves the stream as its `body` or `joint` key seeds it.
static void seed_subject(run *self, const script_entry *entry, const char *name, event_sides sides) {
    bool runs_once = entry->subjects.count <= 1 && entry->when.trigger == NO_PROBE;
    uint64_t stream = entry->is_random && !runs_once ? hash_string(0, name) : 0;
    if (stream && sides.a != NO_BODY) stream = hash_string(stream, self->scene->bodies.items[sides.a].name);
    if (stream && sides.b != NO_BODY) stream = hash_string(stream, self->scene->bodies.items[sides.b].name);
    self->script_now.subject_stream = stream;
}

static tp_status override_contacts(run *self, const script_entry *entry, body_index body, const contact_change *change,
                                   event_sides sides) {
    tp_status status = TP_OK;
    for (uint32_t i = 0; i < entry->partners.count && status == TP_OK; i++) {
        body_index named = entry->partners.items[i], other = named == EVENT_A   ? sides.a
                                                             : named == EVENT_B ? sides.b
                                                                                : named;
        if (other != body && backend_has_body(self->world, other))
            status = backend_override_contact(self->world, body, other, change);
    }
    return status;
}

static exit_status apply_to_body(run *self, const script_entry *entry, body_index body, const script_actions *actions,
                                 event_sides sides) {
    exit_status status = entry->set ? set_body(self, entry, body) : EXIT_OK;
    if (status == EXIT_OK && entry->sets_cells) status = set_cells(self, entry, body);
    if (status == EXIT_OK)
        status = check_entry(self, entry, self->scene->bodies.items[body].name, act(self->world, body, actions));
    if (status == EXIT_OK)
        status = check_entry(self, entry, self->scene->bodies.items[body].name,
                             override_contacts(self, entry, body, &actions->contact, sides));
    if (status == EXIT_OK && actions->pulls)
        status = check_entry(self, entry, self->scene->bodies.items[body].name,
                             pull_body(self, body, actions->grip, actions->pulled_to));
    if (status == EXIT_OK && entry->drives) status = steer(self, entry, body, actions);
    if (entry->destroys) destroy_body(self, body);
    arena_reset(&self->script_now.scratch);
    return status;
}

static exit_status apply_to_bodies(run *self, const script_entry *entry, index_list bodies, event_sides sides) {
    script_actions actions = {0};
    bool needs_reading = entry->acts;
    exit_status status = EXIT_OK;
    for (uint32_t i = 0; i < bodies.count && status == EXIT_OK; i++) {
        if (!backend_has_body(self->world, bodies.items[i])) continue;
        seed_subject(self, entry, self->scene->bodies.items[bodies.items[i]].name, sides);
        if (needs_reading && !script_read_actions(&self->script_now, entry, &actions))
            return report_evaluation(&self->script_now);
        needs_reading &= entry->is_random;
        status = apply_to_body(self, entry, bodies.items[i], &actions, sides);
    }
    return status;
}

static bool can_spawn(const run *self, body_index body) {
    return !self->progress.bodies.items[body].was_created &&
           self->script_now.step < self->scene->bodies.items[body].life.until;
}

// A scenario declares every body that it will ever have, so a script cannot spawn without end.
static exit_status spawn_next(run *self, const script_entry *entry, firing shot) {
    uint32_t *used = &self->progress.spawned.items[shot.entry];
    while (*used < entry->subjects.count && !can_spawn(self, entry->subjects.items[*used])) ++*used;
    if (*used == entry->subjects.count) {
        problem_add(&self->script_now.problems, entry->source.mapping,
                    "cannot spawn at step %d: this passes the limit of %u, the number of bodies that it names",
                    self->script_now.step, entry->subjects.count);
        return report_evaluation(&self->script_now);
    }
    index_list next = {&entry->subjects.items[*used], 1};
    exit_status status = create_body(self, *next.items);
    return status == EXIT_OK ? apply_to_bodies(self, entry, next, shot.sides) : status;
}

static exit_status set_joint(run *self, const script_entry *entry, joint_index joint) {
    tp_joint_def def = backend_get_joint(self->world, joint);
    if (!script_edit_joint(&self->script_now, entry, &def)) return report_evaluation(&self->script_now);
    return check_entry(self, entry, self->scene->joints.items[joint].name,
                       backend_set_joint(self->world, joint, &def, entry->flags));
}

static exit_status apply_to_joints(run *self, const script_entry *entry, index_list joints, event_sides sides) {
    exit_status status = EXIT_OK;
    for (uint32_t i = 0; i < joints.count && status == EXIT_OK; i++) {
        joint_index joint = joints.items[i];
        seed_subject(self, entry, self->scene->joints.items[joint].name, sides);
        if (entry->set && backend_has_joint(self->world, joint)) status = set_joint(self, entry, joint);
        if (entry->destroys) destroy_joint(self, joint);
    }
    return status;
}

// The run keeps dt, and the engine the rest.
static bool edit_world(run *self, const script_entry *entry, tp_settings *out) {
    run_progress *progress = &self->progress;
    world_settings world = {backend_get_settings(self->world), progress->dt};
    if (!script_edit_world(&self->script_now, entry, &world)) return false;
    if (world.dt != progress->dt) {
        progress->time_then += (self->script_now.step - 1 - progress->dt_since) * progress->dt;
        progress->dt_since = self->script_now.step - 1;
        progress->dt = world.dt;
    }
    *out = world.settings;
    return true;
}

static exit_status apply_to_world(run *self, const script_entry *entry) {
    tp_settings settings;
    script_actions actions = {0};
    if ((entry->set && !edit_world(self, entry, &settings)) ||
        (entry->acts && !script_read_actions(&self->script_now, entry, &actions)))
        return report_evaluation(&self->script_now);
    tp_status status = entry->set ? backend_set_settings(self->world, &settings, entry->flags) : TP_OK;
    if (status == TP_OK && actions.explodes) status = backend_explode(self->world, &actions.blast);
    if (status == TP_OK && actions.shifts) status = backend_shift_origin(self->world, actions.origin);
    return check_entry(self, entry, "world", status);
}

static exit_status apply_entry(run *self, firing shot) {
    const script_entry *entry = &self->scene->script.items[shot.entry];
    if (entry->spawns) return spawn_next(self, entry, shot);
    index_list subjects = subjects_to_visit(self, entry->subjects, entry->subject == SCRIPT_JOINT, shot.sides, true);
    if (entry->subject == SCRIPT_BODY) return apply_to_bodies(self, entry, subjects, shot.sides);
    if (entry->subject == SCRIPT_JOINT) return apply_to_joints(self, entry, subjects, shot.sides);
    seed_subject(self, entry, "world", shot.sides);
    return apply_to_world(self, entry);
}

static exit_status visit_firings(run *self, exit_status (*visit)(run *, firing)) {
    const firing_list *due = &self->progress.next_script;
    self->progress.script_place = due->count ? self->scene->script.items[due->items->entry].source.mapping : NULL;
    exit_status status = EXIT_OK;
    for (size_t i = 0; i < due->count && status == EXIT_OK; i++) status = visit(self, due->items[i]);
    return status;
}

exit_status apply_script(run *self) {
    return visit_firings(self, apply_entry);
}

static bool recall_body(run *self, const script_entry *entry, body_index body) {
    body_status *known = &self->progress.bodies.items[body];
    if (self->scene->bodies.items[body].life.from > self->script_now.step) return true;
    known->shape_revision += (uint32_t)entry->sets_shapes + entry->sets_cells;
    return !node_get(entry->set, "color") ||
           script_edit_body(&self->script_now, entry, &(tp_body_def){0}, &known->color);
}

static void recall_joint(run *self, const script_entry *entry, joint_index joint) {
    joint_status *known = &self->progress.joints.items[joint];
    if (self->scene->joints.items[joint].life.from > self->script_now.step) return;
    known->destroyed |= entry->destroys;
}

static exit_status recall_entry(run *self, firing shot) {
    const script_entry *entry = &self->scene->script.items[shot.entry];
    bool valid = entry->subject != SCRIPT_WORLD || !entry->set || edit_world(self, entry, &(tp_settings){0});
    for (uint32_t i = 0; valid && (entry->set || entry->sets_cells || entry->destroys) && i < entry->subjects.count;
         i++) {
        if (entry->subject == SCRIPT_JOINT)
            recall_joint(self, entry, entry->subjects.items[i]);
        else
            valid = recall_body(self, entry, entry->subjects.items[i]);
    }
    arena_reset(&self->script_now.scratch);
    return valid ? EXIT_OK : report_evaluation(&self->script_now);
}

exit_status recall_script(run *self) {
    exit_status status = EXIT_OK;
    for (int32_t step = 1; step <= self->progress.step && status == EXIT_OK; step++) {
        evaluation_start_step(&self->script_now, step);
        status = find_firings(self, SECTION_SCRIPT, step, &self->progress.next_script);
        if (status == EXIT_OK) status = visit_firings(self, recall_entry);
    }
    return status;
}
