#include "recording/curve.h"

#include "geometry/plane.h"
#include "run/reading.h"
#include "trace/live.h"

static void read_motion(const body_motion *motion, double *values) {
    values[Q_X] = motion->position.x;
    values[Q_Y] = motion->position.y;
    values[Q_VX] = motion->velocity.x;
    values[Q_VY] = motion->velocity.y;
    values[Q_SPIN] = motion->spin;
    values[Q_SPEED] = tp_length(motion->velocity);
    values[Q_ANGLE] = motion->angle;
    values[Q_ASLEEP] = motion->asleep;
}

static void clear(double *values) {
    for (quantity which = 0; which < QUANTITY_COUNT; which++) values[which] = NAN;
}

bool curve_is_recorded(curve_kind kind, int of) {
    double values[QUANTITY_COUNT];
    clear(values);
    if (kind == CURVE_BODY) read_motion(&(body_motion){0}, values);
    return of == Q_EXISTS || !isnan(values[of]);
}

// NULL unless it exists.
static const char *live_name(const trace_scene *shown, curve_kind kind, uint32_t index) {
    if (kind == CURVE_BODY)
        return index < shown->bodies.count && shown->bodies.items[index].form ? shown->bodies.items[index].name : NULL;
    return index < shown->joints.count && shown->joints.items[index].exists ? shown->joints.items[index].name : NULL;
}

static bool find_subject(const curve *self, const trace_scene *shown, uint32_t *index) {
    const char *hinted = live_name(shown, self->kind, *index);
    if (hinted && strcmp(hinted, self->name) == 0) return true;
    const body_list *live = self->kind == CURVE_BODY ? &shown->live_bodies : &shown->live_joints;
    for (size_t i = 0; i < live->count; i++) {
        *index = live->items[i];
        const char *name = live_name(shown, self->kind, *index);
        if (name && strcmp(name, self->name) == 0) return true;
    }
    return false;
}

static size_t find_measure(const curve *self, const scenario *setup) {
    size_t place = 0;
    while (place < setup->measures.count && strcmp(setup->measures.items[place].name, self->name) != 0) place++;
    return place;
}

static void read_subject(const curve *self, const run *simulated, const trace_scene *shown, uint32_t index,
                         double *values) {
    if (self->kind == CURVE_JOINT) {
        if (simulated) read_joint_quantities(simulated, index, values);
    } else if (simulated) {
        read_body_quantities(simulated, index, NO_BODY, values);
    } else if (!shown->bodies.items[index].untracked) {
        read_motion(&shown->bodies.items[index].motion, values);
    }
}

double curve_read(const curve *self, const trace *pass, const trace_scene *shown, uint32_t *hint) {
    const run *simulated = trace_run(pass);
    if (simulated && pass->status != EXIT_OK) return NAN; // the world is part of the way through a step
    double values[QUANTITY_COUNT];
    clear(values);
    if (self->kind == CURVE_MEASURE)
        return simulated ? run_measure_now(simulated, find_measure(self, run_scenario(simulated))) : (double)NAN;
    if (self->kind == CURVE_WORLD) {
        if (simulated) read_world_quantities(simulated, QUANTITY_BIT(self->of), values);
        return values[self->of];
    }
    bool exists = find_subject(self, shown, hint);
    values[Q_EXISTS] = exists;
    if (exists) read_subject(self, simulated, shown, *hint, values);
    return values[self->of];
}

const char *curve_unit(const curve *self, const scenario *setup) {
    if (!setup) return "";
    if (self->kind != CURVE_MEASURE)
        return quantity_unit((quantity)self->of, setup->world.settings.units_per_meter == 1);
    size_t place = find_measure(self, setup);
    return place < setup->measures.count ? setup->measures.items[place].unit : "";
}

size_t curve_find(const curve_list *list, const curve *wanted) {
    for (size_t i = 0; i < list->count; i++) {
        const curve *each = &list->items[i];
        if (each->kind == wanted->kind && each->of == wanted->of && strcmp(each->name, wanted->name) == 0) return i;
    }
    return list->count;
}
