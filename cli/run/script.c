// Carries out the script.
#include "run/state.h"

#include "scenario/script.h"

void plan_script(run *self) {
    for (uint32_t i = 0; i < self->scene->script.count; i++)
        agenda_add(&self->script, i, self->scene->script.items[i].when);
}

static exit_status check_entry(run *self, const script_entry *entry, const char *subject, tp_status status) {
    if (status != TP_ERROR_INVALID)
        return check_engine(self, status, "change '%s' at step %d", subject, self->now.step);
    problem_add(&self->now.problems, entry->source.mapping, "cannot change '%s' at step %d: %s", subject,
                self->now.step, backend_error());
    return report_evaluation(self);
}

static exit_status set_shapes(run *self, const script_entry *entry, body_index body) {
    exit_status status = EXIT_OK;
    for (uint32_t i = 0; i < backend_shape_count(self->world, body) && status == EXIT_OK; i++) {
        tp_shape_def def = backend_get_shape(self->world, body, i);
        tp_geometry_def geometry = backend_get_geometry(self->world, body, i);
        if (!script_edit_shape(&self->now, entry, &def, &geometry)) return report_evaluation(self);
        if (entry->sets_geometry) def.inline_geometry = &geometry;
        status = check_entry(self, entry, self->scene->bodies.items[body].name,
                             backend_set_shape(self->world, body, i, &def, entry->flags));
    }
    return status;
}

// A new type or scale may not suit the old geometry, or a new geometry the old ones, so the body gets two tries.
static exit_status set_body(run *self, const script_entry *entry, body_index body) {
    body_looks *looks = &self->progress.looks.items[body];
    tp_body_def def = backend_get_body(self->world, body);
    if (!script_edit_body(&self->now, entry, &def, &looks->color)) return report_evaluation(self);
    looks->shape_revision += entry->sets_shapes || node_get(entry->set, "scale");
    bool done = !entry->sets_body || backend_set_body(self->world, body, &def, entry->flags) == TP_OK;
    exit_status status = entry->sets_shapes ? set_shapes(self, entry, body) : EXIT_OK;
    if (done || status != EXIT_OK) return status;
    return check_entry(self, entry, self->scene->bodies.items[body].name,
                       backend_set_body(self->world, body, &def, entry->flags));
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

static exit_status apply_to_bodies(run *self, const script_entry *entry) {
    script_actions actions = {0};
    if (entry->acts && !script_read_actions(&self->now, entry, &actions)) return report_evaluation(self);
    exit_status status = EXIT_OK;
    for (uint32_t i = 0; i < entry->subjects.count && status == EXIT_OK; i++) {
        body_index body = entry->subjects.items[i];
        if (!backend_has_body(self->world, body)) continue;
        if (entry->set) status = set_body(self, entry, body);
        if (status == EXIT_OK)
            status = check_entry(self, entry, self->scene->bodies.items[body].name, act(self->world, body, &actions));
        if (entry->destroys) backend_remove_body(self->world, body);
        arena_reset(&self->now.scratch);
    }
    return status;
}

static exit_status set_joint(run *self, const script_entry *entry, joint_index joint) {
    tp_joint_def def = backend_get_joint(self->world, joint);
    if (!script_edit_joint(&self->now, entry, &def)) return report_evaluation(self);
    return check_entry(self, entry, self->scene->joints.items[joint].name,
                       backend_set_joint(self->world, joint, &def, entry->flags));
}

static exit_status apply_to_joints(run *self, const script_entry *entry) {
    exit_status status = EXIT_OK;
    for (uint32_t i = 0; i < entry->subjects.count && status == EXIT_OK; i++) {
        joint_index joint = entry->subjects.items[i];
        if (!backend_has_joint(self->world, joint)) continue;
        if (entry->set) status = set_joint(self, entry, joint);
        if (entry->destroys) backend_remove_joint(self->world, joint);
    }
    return status;
}

// The run keeps dt, and the engine the rest.
static bool edit_world(run *self, const script_entry *entry, tp_settings *out) {
    run_progress *progress = &self->progress;
    world_settings world = {backend_get_settings(self->world), progress->dt};
    if (!script_edit_world(&self->now, entry, &world)) return false;
    if (world.dt != progress->dt) {
        progress->time_then += (self->now.step - 1 - progress->dt_since) * progress->dt;
        progress->dt_since = self->now.step - 1;
        progress->dt = world.dt;
    }
    *out = world.settings;
    return true;
}

static exit_status apply_entry(run *self, const script_entry *entry) {
    if (entry->subject == SCRIPT_BODY) return apply_to_bodies(self, entry);
    if (entry->subject == SCRIPT_JOINT) return apply_to_joints(self, entry);
    tp_settings settings;
    if (!edit_world(self, entry, &settings)) return report_evaluation(self);
    return check_entry(self, entry, "world", backend_set_settings(self->world, &settings, entry->flags));
}

static exit_status visit_entries(run *self, int32_t step, exit_status (*visit)(run *, const script_entry *)) {
    const script_entry *entries = self->scene->script.items;
    index_list due = agenda_due(&self->script, step);
    self->now.step = step;
    self->progress.script_place = due.count ? entries[*due.items].source.mapping : NULL;
    exit_status status = EXIT_OK;
    for (uint32_t i = 0; i < due.count && status == EXIT_OK; i++) status = visit(self, &entries[due.items[i]]);
    return status;
}

exit_status apply_script(run *self, int32_t step) {
    return visit_entries(self, step, apply_entry);
}

static exit_status recall_entry(run *self, const script_entry *entry) {
    bool valid = entry->subject != SCRIPT_WORLD || edit_world(self, entry, &(tp_settings){0});
    for (uint32_t i = 0; valid && node_get(entry->set, "color") && i < entry->subjects.count; i++) {
        body_index body = entry->subjects.items[i];
        if (self->scene->bodies.items[body].life.from <= self->now.step)
            valid = script_edit_body(&self->now, entry, &(tp_body_def){0}, &self->progress.looks.items[body].color);
    }
    for (uint32_t i = 0; entry->sets_shapes && i < entry->subjects.count; i++)
        self->progress.looks.items[entry->subjects.items[i]].shape_revision++;
    arena_reset(&self->now.scratch);
    return valid ? EXIT_OK : report_evaluation(self);
}

exit_status recall_script(run *self) {
    exit_status status = EXIT_OK;
    for (int32_t step = 1; step <= self->progress.step && status == EXIT_OK; step++)
        status = visit_entries(self, step, recall_entry);
    return status;
}
