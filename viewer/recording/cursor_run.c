// Seeking in a simulated run: restore a snapshot, then step forward. Only the last steps are copied into scenes.
#include "recording/cursor.h"

#include "base/clock.h"

static void capture(cursor *self) {
    trace_refresh_picture(self->pass);
    self->before = self->after = &self->pass->scene;
}

// Puts the run at or before `start`, as late as it can. An engine without snapshots begins again.
static void jump(cursor *self, int32_t start, bool must_go_back) {
    const kept_snapshot *nearest = snapshots_find(&self->snapshots, start);
    if (!must_go_back && (!nearest || nearest->step <= self->after->step)) return;
    if (!nearest || self->pass->status != EXIT_OK || run_restore_snapshot(cursor_run(self), nearest->state) != EXIT_OK)
        cursor_restart(self);
    self->trails.added = 0;
}

static bool step_once(cursor *self) {
    run *simulated = cursor_run(self);
    bool is_captured = self->after->step == run_step_number(simulated);
    if (self->keeps_trails && is_captured)
        trails_add(&self->trails, self->after); // before the step, so trails end behind the pose
    snapshots_offer(&self->snapshots, simulated, self->budget);
    double began = backend_seconds(run_world(simulated));
    if (!viewed_run_step(self->source, self->pass)) return false;
    step_times_add(&self->times, run_world(simulated), backend_seconds(run_world(simulated)) - began);
    return true;
}

static void catch_up(cursor *self) {
    if (self->pass->scene.step != run_step_number(cursor_run(self))) capture(self);
}

// The last step keeps the scene that it started from, to blend with.
static void step_and_blend(cursor *self) {
    catch_up(self);
    const trace_scene *started_from = mirror_copy(&self->earlier, self->after);
    if (!step_once(self)) return;
    capture(self);
    self->before = started_from;
}

bool cursor_seek_run(cursor *self, int32_t step, double deadline) {
    bool lacks_trails = self->keeps_trails && !self->trails.added && step > self->first_step;
    if (step == self->after->step && !lacks_trails) return true;
    int32_t start = step - (self->keeps_trails ? TRAIL_STEPS : 1);
    if (start < self->first_step) start = self->first_step;
    jump(self, start, step < self->after->step || (lacks_trails && start < self->after->step));
    if (!cursor_run(self)) return true;
    for (bool in_time = true; in_time; in_time = clock_seconds() < deadline) {
        int32_t now = run_step_number(cursor_run(self));
        if (now >= start) catch_up(self);
        if (now == step - 1) step_and_blend(self);
        if (now >= step - 1 || !step_once(self)) break;
    }
    catch_up(self);
    return self->after->step == step || self->pass->status != EXIT_OK;
}
