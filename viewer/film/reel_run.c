// Winding simulated footage: back to a snapshot, then forward by stepping. Only the last steps are copied into scenes.
#include "film/reel.h"

#include "base/clock.h"

static void capture(reel *self) {
    trace_refresh_picture(self->pass);
    self->before = self->after = &self->pass->scene;
}

// Puts the run at or before `start`, as late as it can. An engine without snapshots begins again.
static void jump(reel *self, int32_t start, bool must_go_back) {
    const kept_snapshot *nearest = snapshots_find(&self->snapshots, start);
    if (!must_go_back && (!nearest || nearest->step <= self->after->step)) return;
    if (!nearest || self->pass->status != EXIT_OK || run_restore_snapshot(reel_run(self), nearest->state) != EXIT_OK)
        reel_restart(self);
    self->trails.added = 0;
}

static bool step_once(reel *self) {
    run *simulated = reel_run(self);
    bool is_captured = self->after->step == run_step_number(simulated);
    if (self->keeps_trails && is_captured) trails_add(&self->trails, self->after); // so they never run ahead of a blend
    snapshots_offer(&self->snapshots, simulated, self->budget);
    double began = backend_seconds(run_world(simulated));
    if (!take_step(self->source, self->pass)) return false;
    step_times_add(&self->times, run_world(simulated), backend_seconds(run_world(simulated)) - began);
    return true;
}

static void catch_up(reel *self) {
    if (self->pass->scene.step != run_step_number(reel_run(self))) capture(self);
}

// The last step keeps the scene that it started from, to blend with.
static void step_and_blend(reel *self) {
    catch_up(self);
    scene_copy(&self->previous, self->after);
    if (!step_once(self)) return;
    capture(self);
    self->before = &self->previous;
}

bool reel_wind_run(reel *self, int32_t step, double deadline) {
    bool lacks_trails = self->keeps_trails && !self->trails.added && step > self->first_step;
    if (step == self->after->step && !lacks_trails) return true;
    int32_t start = step - (self->keeps_trails ? TRAIL_STEPS : 1);
    if (start < self->first_step) start = self->first_step;
    jump(self, start, step < self->after->step || (lacks_trails && start < self->after->step));
    if (!reel_run(self)) return true;
    for (bool in_time = true; in_time; in_time = clock_seconds() < deadline) {
        int32_t now = run_step_number(reel_run(self));
        if (now >= start) catch_up(self);
        if (now == step - 1) step_and_blend(self);
        if (now >= step - 1 || !step_once(self)) break;
    }
    catch_up(self);
    return self->after->step == step || self->pass->status != EXIT_OK;
}
