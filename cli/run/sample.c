#include "run/state.h"

#include "run/reading.h"

#include <math.h>

#define EVERY_QUANTITY (QUANTITY_BIT(QUANTITY_COUNT) - 1)

static sample start_sample(const run *self, uint32_t subject, quantity_set available) {
    sample made = {subject, available};
    made.values[Q_STEP] = self->progress.step;
    made.values[Q_TIME] = run_time(self);
    return made;
}

// The engine disables a body that blew up, and what it then reports means nothing.
static void spoil(sample *found) {
    for (quantity which = 0; which < QUANTITY_COUNT; which++)
        if (which != Q_EXISTS && which != Q_BODIES && which != Q_STEP && which != Q_TIME) found->values[which] = NAN;
}

static bool blew_up(const run *self, body_index body) {
    return body != NO_BODY && self->progress.bodies.items[body].blew_up;
}

static sample sample_body(const sampler *from, body_index body) {
    const run *self = from->owner;
    body_index given = from->probe->relative_to;
    body_index other = given == EVENT_A ? from->sides.a : given == EVENT_B ? from->sides.b : given;
    sample found = start_sample(self, body, QUANTITY_BIT(Q_EXISTS));
    bool exists = backend_has_body(self->world, body);
    found.values[Q_EXISTS] = exists;
    if (!exists || (other != NO_BODY && !backend_has_body(self->world, other))) return found;
    found.available = EVERY_QUANTITY;
    read_body_quantities(self, body, other, found.values);
    if (blew_up(self, body) || blew_up(self, other)) spoil(&found);
    return found;
}

static sample sample_joint(const sampler *from, joint_index joint) {
    const run *self = from->owner;
    const scenario_joint *declared = &self->scene->joints.items[joint];
    sample found = start_sample(self, joint, QUANTITY_BIT(Q_EXISTS));
    if (!backend_has_joint(self->world, joint)) {
        if (from->probe->quantities & ~QUANTITY_BIT(Q_EXISTS) && joint_has_broken(self, joint))
            found.fault = BROKEN_JOINT;
        return found;
    }
    found.available = EVERY_QUANTITY;
    found.values[Q_EXISTS] = 1;
    read_joint_quantities(self, joint, found.values);
    if (blew_up(self, declared->a) || blew_up(self, declared->b)) spoil(&found);
    return found;
}

static void sample_subjects(sampler *from) {
    bool of_joints = from->probe->subject == PROBE_JOINT,
         live_only = !(from->probe->quantities & QUANTITY_BIT(Q_EXISTS));
    index_list subjects = subjects_to_visit(from->owner, from->probe->subjects, of_joints, from->sides, live_only);
    for (uint32_t i = 0; i < subjects.count; i++) {
        sample found = of_joints ? sample_joint(from, subjects.items[i]) : sample_body(from, subjects.items[i]);
        from->take(from, &found);
    }
}

static void sample_world(sampler *from) {
    sample found = start_sample(from->owner, NO_BODY, EVERY_QUANTITY);
    read_world_quantities(from->owner, from->probe->quantities, found.values);
    if (from->owner->progress.blow_ups.count) spoil(&found);
    from->take(from, &found);
}

static sample sample_event(const sampler *from, const event_match *match) {
    sample found = start_sample(from->owner, match->sides.a, EVERY_QUANTITY & ~QUANTITY_BIT(Q_COUNT));
    found.values[Q_IMPULSE] = match->impulse;
    return found;
}

static void sample_count(sampler *from, quantity_set available, double count) {
    sample found = start_sample(from->owner, NO_BODY, available);
    found.values[Q_COUNT] = count;
    from->take(from, &found);
}

static void sample_events(sampler *from) {
    size_t count;
    const event_match *matches = event_matches_of(&from->owner->events, from->number, &count);
    for (size_t i = 0; i < count; i++) {
        sample found = sample_event(from, &matches[i]);
        from->take(from, &found);
    }
    sample_count(from, QUANTITY_BIT(Q_COUNT), (double)count);
}

static void sample_counter(sampler *from) {
    work_counter counters[MAX_WORK_COUNTERS];
    backend_counters(from->owner->world, counters);
    sample_count(from, EVERY_QUANTITY, (double)counters[from->probe->counter].value);
}

static tp_status sample_hit(sampler *from) {
    const query_values *query = &from->wanted.query;
    backend_world *world = from->owner->world;
    query_hit hit;
    tp_status status =
        from->probe->subject == PROBE_RAY
            ? backend_ray(world, query->from, query->to, query->filter, &hit)
            : backend_cast(world, &query->geometry, query->angle, query->from, query->to, query->filter, &hit);
    if (status != TP_OK) return status;
    index_list wanted = from->probe->subjects;
    bool as_wanted = wanted.count ? index_list_has(wanted, hit.body) : hit.body == NO_BODY;
    sample found = start_sample(from->owner, hit.body, EVERY_QUANTITY);
    if (from->probe->tests_hits && !as_wanted) found.fault = UNWANTED_HIT;
    read_hit_quantities(&hit, found.values);
    from->take(from, &found);
    return TP_OK;
}

static void sample_strays(sampler *from, index_list these, index_list not_these, int fault) {
    for (uint32_t i = 0; i < these.count; i++)
        if (!index_list_has(not_these, these.items[i])) from->take(from, &(sample){these.items[i], .fault = fault});
}

static tp_status sample_overlap(sampler *from) {
    const query_values *query = &from->wanted.query;
    const body_index *bodies;
    size_t count;
    tp_status status = backend_overlap(from->owner->world, &query->geometry, query->from, query->angle, query->filter,
                                       &bodies, &count);
    if (status != TP_OK) return status;
    index_list found = {bodies, (uint32_t)count};
    if (from->probe->tests_hits) {
        sample_strays(from, found, from->probe->subjects, UNWANTED_HIT);
        sample_strays(from, from->probe->subjects, found, MISSING_HIT);
    }
    sample_count(from, EVERY_QUANTITY, (double)count);
    return TP_OK;
}

exit_status start_sampler(sampler *from) {
    run *self = from->owner;
    from->probe = &self->scene->probes.items[from->number];
    evaluation *now = from->probe->section == SECTION_SCRIPT ? &self->script_now : &self->now;
    arena_reset(&now->scratch);
    return probe_values_at(now, from->probe, &from->wanted) ? EXIT_OK : report_evaluation(now);
}

exit_status sample_probe(sampler *from) {
    exit_status started = start_sampler(from);
    if (started != EXIT_OK) return started;
    tp_status status = TP_OK;
    switch (from->probe->subject) {
    case PROBE_WORLD: sample_world(from); break;
    case PROBE_BODY:
    case PROBE_JOINT: sample_subjects(from); break;
    case PROBE_EVENT: sample_events(from); break;
    case PROBE_COUNTER: sample_counter(from); break;
    case PROBE_OVERLAP: status = sample_overlap(from); break;
    default: status = sample_hit(from); break;
    }
    return check_engine(from->owner, status, "make the query of line %u", from->probe->source.mapping->line);
}

finding finding_of(const sampler *from, const sample *found, int about) {
    finding made = {.step = from->owner->progress.step, .subject = found->subject, .about = about};
    if (about < QUANTITY_COUNT) {
        made.value = found->values[about];
        made.wanted = from->wanted.ranges[about];
    }
    return made;
}

bool sample_is_tested(const sampler *from, const sample *found) {
    return found->fault || from->probe->tests_hits || found->available & from->probe->quantities;
}

bool find_miss(const sampler *from, const sample *found, finding *out) {
    int about = found->fault ? found->fault : -1;
    quantity_set tested = found->available & from->probe->quantities;
    for (int which = 0; about < 0 && tested >> which; which++)
        if (tested & QUANTITY_BIT(which) && !is_within(found->values[which], from->wanted.ranges[which])) about = which;
    if (about >= 0) *out = finding_of(from, found, about);
    return about >= 0;
}

bool event_holds(const sampler *from, const event_match *match) {
    sample found = sample_event(from, match);
    return !find_miss(from, &found, &(finding){0});
}
