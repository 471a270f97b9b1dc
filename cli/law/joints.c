// Joints: they stay closed, at bounded force.
#include "law/check.h"

static const double LASTING_SECONDS = 0.25; // for which a gap must last to be seen as one
static const double LEAST_LEVER = 20;
static const double MEMORY = 0.9; // of a load or a speed, from one step to the next

typedef struct joints_state {
    double closed_at; // when every joint was last closed
    double stride;    // the longest way that a point has lately gone in a step
    double load;      // the most that has lately been asked of the joints
} joints_state;

static joint_index widest_joint(const observer *seen) {
    joint_index found = 0;
    for (joint_index i = 0; i < seen->joint_count; i++)
        if (seen->joints[i].error > seen->joints[found].error) found = i;
    return found;
}

// A blow may open a joint for an instant, by as much as a step's travel.
static void judge_gap(joints_state *self, const observer *seen, law_verdict *verdict) {
    double allowed = seen->visible + seen->gap.allowed;
    self->stride *= MEMORY;
    for (body_index i = 0; i < seen->body_count; i++)
        if (seen->bodies[i].present) self->stride = fmax(self->stride, peak_speed(&seen->bodies[i]) * seen->dt);
    // While what the script opened is closing, the gap may pass from joint to joint and grow by their levers.
    bool is_closing = seen->gap.allowed > seen->visible && seen->time < seen->gap.until;
    if (seen->widest_gap <= allowed || is_closing) {
        self->closed_at = seen->time;
        return;
    }
    const char *name = seen->scene->joints.items[widest_joint(seen)].name;
    if (seen->time - seen->dt - self->closed_at > LASTING_SECONDS)
        accuse(verdict, "open", seen->step, "%s stays open by %s, and %s is allowed", name, BRIEF(seen->widest_gap),
               BRIEF(allowed));
    else if (seen->widest_gap > allowed + self->stride)
        accuse(verdict, "torn", seen->step, "%s opens by %s, and %s is allowed", name, BRIEF(seen->widest_gap),
               BRIEF(allowed + self->stride));
}

// All that pulls on the scene: weights, accelerations, pushes, motors and springs.
static double sum_load(const observer *seen) {
    double load = 0;
    for (const seen_body *body = seen->bodies; body < seen->bodies + seen->body_count; body++) {
        if (!is_dynamic(body)) continue;
        double change = tp_length(tp_sub(body->after.velocity, body->before.velocity)) +
                        fabsf(body->after.spin - body->before.spin) * body->outline.reach;
        double unseen = seen->settings.sleep_speed + seen->gap.allowed / seen->dt * (seen->time < seen->gap.until);
        load += body->after.mass * (tp_length(seen->settings.gravity) * fabsf(body->def.gravity_scale) +
                                    (change + unseen) / seen->dt + peak_speed(body) * body->def.linear_damping);
    }
    for (size_t i = 0; i < seen->actions.count; i++)
        load += tp_length(seen->actions.items[i].action.vector) +
                fabsf(seen->actions.items[i].action.scalar) / seen->visible;
    for (const seen_joint *joint = seen->joints; joint < seen->joints + seen->joint_count; joint++) {
        if (!joint->present) continue;
        if (joint->def.motor.enabled)
            load += joint->def.motor.max_force / fmaxf(seen->visible, seen->bodies[joint->b].outline.reach);
        if (joint->def.spring.enabled || joint->def.type == TP_JOINT_MOTOR)
            load += tp_length(joint->after.force) + fabsf(joint->after.torque) / seen->visible;
    }
    return load;
}

// A line of length L that sags by s multiplies a load by L / 4s. A sag of less than the slop is no sag.
static double greatest_lever(const observer *seen) {
    tp_bounds bounds = NO_BOUNDS;
    for (const seen_joint *joint = seen->joints; joint < seen->joints + seen->joint_count; joint++)
        if (joint->present)
            bounds = plane_enclose(plane_enclose(bounds, joint->after.anchor_a, 0), joint->after.anchor_b, 0);
    return fmax(LEAST_LEVER, tp_length(tp_sub(bounds.max, bounds.min)) / (4 * seen->settings.slop));
}

static void judge_force(joints_state *self, const observer *seen, law_verdict *verdict) {
    self->load = fmax(self->load * MEMORY, sum_load(seen));
    // A misfit of more than the slop, or a crush, has no right answer.
    if (seen->forced || fmaxf(seen->gap.allowed, seen->overlap.allowed) > seen->settings.slop) return;
    double allowed = self->load * greatest_lever(seen);
    for (joint_index i = 0; i < seen->joint_count; i++) {
        const seen_joint *joint = &seen->joints[i];
        double force = tp_length(joint->after.force);
        if (joint->present && !joint->broke && !seen->bodies[joint->b].before.asleep && !(force <= allowed))
            accuse(verdict, "force", seen->step, "%s bears %s, and no lever makes more than %s of the scene's load",
                   seen->scene->joints.items[i].name, BRIEF(force), BRIEF(allowed));
    }
}

static void watch(void *state, const observer *seen, law_verdict *verdict) {
    for (joint_index i = 0; i < seen->joint_count; i++) verdict->tested |= seen->joints[i].present && !seen->forced;
    if (!seen->joint_count) return;
    judge_gap(state, seen, verdict);
    judge_force(state, seen, verdict);
}

const law_check joints_check = {LAW_JOINTS, sizeof(joints_state), .watch = watch};
