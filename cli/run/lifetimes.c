// Creates and destroys bodies and joints as `from` and `until` say.
#include "run/state.h"

#include <math.h>

static void plan_life(agenda *plan, uint32_t index, lifetime life) {
    if (life.until <= life.from) return;
    agenda_add(plan, index, (step_span){life.from, life.from, 1});
    if (life.until != FOREVER) agenda_add(plan, index, (step_span){life.until, life.until, 1});
}

void plan_lifetimes(run *self) {
    const scenario *scene = self->scene;
    for (body_index i = 0; i < scene->bodies.count; i++) plan_life(&self->body_changes, i, scene->bodies.items[i].life);
    for (joint_index i = 0; i < scene->joints.count; i++)
        plan_life(&self->joint_changes, i, scene->joints.items[i].life);
}

// Near zero a float's last place is too small to be felt, so the nudge is never less than it is at one metre.
static float nudged(float coordinate, float meter) {
    float size = fmaxf(fabsf(coordinate), meter);
    return coordinate + (nextafterf(size, INFINITY) - size);
}

static exit_status create_body(run *self, body_index index) {
    const scenario_body *body = &self->scene->bodies.items[index];
    tp_body_def def = body->def;
    float meter = self->scene->world.settings.units_per_meter;
    if (self->options.nudged && def.type == TP_DYNAMIC)
        def.position = (tp_vec2){nudged(def.position.x, meter), nudged(def.position.y, meter)};
    tp_status status = backend_add_body(self->world, index, &def, body->shapes, body->shape_count);
    return check_engine(self, status, "create the body '%s'", body->name);
}

// It is passed over if the script has destroyed one of its bodies.
static exit_status create_joint(run *self, joint_index index) {
    const scenario_joint *joint = &self->scene->joints.items[index];
    if (!backend_has_body(self->world, joint->b) || (joint->a != NO_BODY && !backend_has_body(self->world, joint->a)))
        return EXIT_OK;
    tp_joint_def def = joint->def;
    if (joint->anchored_at_b) {
        def.use_anchor = true;
        def.anchor = backend_get_body(self->world, joint->b).position;
    }
    tp_status status = backend_add_joint(self->world, index, &def, joint->a, joint->b);
    return check_engine(self, status, "create the joint '%s'", joint->name);
}

// What is due is at one end of its lifetime, so if it exists it is at its last.
exit_status apply_lifetimes(run *self, int32_t step) {
    const scenario *scene = self->scene;
    index_list bodies = agenda_due(&self->body_changes, step), joints = agenda_due(&self->joint_changes, step);
    for (uint32_t i = 0; i < joints.count; i++)
        if (backend_has_joint(self->world, joints.items[i])) backend_remove_joint(self->world, joints.items[i]);
    for (uint32_t i = 0; i < bodies.count; i++)
        if (backend_has_body(self->world, bodies.items[i])) backend_remove_body(self->world, bodies.items[i]);
    exit_status status = EXIT_OK;
    for (uint32_t i = 0; i < bodies.count && status == EXIT_OK; i++)
        if (scene->bodies.items[bodies.items[i]].life.from == step) status = create_body(self, bodies.items[i]);
    for (uint32_t i = 0; i < joints.count && status == EXIT_OK; i++)
        if (scene->joints.items[joints.items[i]].life.from == step) status = create_joint(self, joints.items[i]);
    return status;
}
