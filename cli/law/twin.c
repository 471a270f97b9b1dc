#include "law/twin.h"

#include "law/settle.h"

static const double REFERENCE_SECONDS = 2;
static const float PATH_SHARE = 0.05f; // of the way that a body has come, by which it may be off
static const float BLOW_SHARE = 0.5f;  // of the hardest blow that it took, by which its velocity may be off

// A jostled run starts with speeds that are off by up to a fifth of the sleep speed, and each later change of a
// velocity is off by up to 3%: about what rounding an impact to a step costs. It is chaos if that uses a third of the
// allowance, at most 2 steps later than the twin used all of it.
enum { JOSTLED_RUNS = 12, CHAOS_MARGIN_STEPS = 2 };
static const float FIRST_JOSTLE = 0.2f, LATER_JOSTLE = 0.03f, CHAOTIC_SHARE = 1.0f / 3;

static void read_states(const hearing *self, const backend_world *world, tp_body_state *states) {
    for (body_index i = 0; i < self->seen.body_count; i++)
        if (backend_has_body(world, i)) backend_body_state(world, i, &states[i]);
}

// `old` is NULL at the start.
static void jostle_all(hearing *self, backend_world *world, const tp_body_state *now, const tp_body_state *old,
                       random_stream *luck) {
    for (body_index i = 0; i < self->seen.body_count; i++) {
        if (!now[i].enabled) continue;
        tp_vec2 change = old ? tp_sub(now[i].velocity, old[i].velocity) : (tp_vec2){0};
        float speed = old && old[i].enabled ? LATER_JOSTLE * tp_length(change)
                                            : FIRST_JOSTLE * self->seen.settings.sleep_speed +
                                                  LATER_JOSTLE / 3 * tp_length(now[i].velocity);
        if (speed > 0) hearing_require(self, jostle(world, i, speed, self->seen.bodies[i].outline.reach, luck));
    }
}

// Whether an impact near the threshold rebounds depends on where in a step it falls.
static void jostle_threshold(hearing *self, backend_world *world, random_stream *luck) {
    tp_settings settings = backend_get_settings(world);
    settings.restitution_threshold *= (float)random_between(luck, 0.75, 1.25);
    hearing_require(self, backend_set_settings(world, &settings, TP_EDIT_DEFAULT));
}

// `luck` is NULL unless the run is to be jostled.
static track record(hearing *self, variation varied, int32_t steps, random_stream *luck) {
    size_t bodies = self->seen.body_count;
    track path = {memory_zeroed(((size_t)steps + 1) * bodies, sizeof *path.states), steps};
    proxy twin = proxy_for(self->options.engine, varied);
    run_options options = self->options;
    options.engine = &twin.engine;
    run *opened = NULL;
    if (self->status == EXIT_OK) self->status = run_open(self->scene, &options, &opened);
    if (opened && luck) jostle_threshold(self, run_world(opened), luck);
    for (int32_t step = 0; self->status == EXIT_OK; step++) {
        tp_body_state *now = path.states + (size_t)step * bodies;
        read_states(self, run_world(opened), now);
        if (step == steps) break;
        if (luck) jostle_all(self, run_world(opened), now, step ? now - bodies : NULL, luck);
        if (self->status == EXIT_OK) self->status = run_step(opened);
    }
    run_close(opened);
    return path;
}

static int32_t lesser(int32_t a, int32_t b) {
    return a < b ? a : b;
}

const track *reference_track(hearing *self) {
    if (!self->reference.states)
        self->reference =
            record(self, (variation){0}, lesser(self->seen.step, steps_in(self, REFERENCE_SECONDS)), NULL);
    return &self->reference;
}

track record_twin(hearing *self, variation varied, double seconds) {
    return record(self, varied, lesser(reference_track(self)->steps, steps_in(self, seconds)), NULL);
}

// How far the body's fastest point went in the step, even if it turned more than half round.
static float stride_of(const hearing *self, const track *path, int32_t step, body_index body) {
    const tp_body_state *old = track_state(self, path, step - 1, body), *now = track_state(self, path, step, body);
    float reach = self->seen.bodies[body].outline.reach,
          by_speed = point_speed(now, reach) * (float)self->scene->world.dt;
    return old->enabled ? fmaxf(by_speed, distance_between(old, now, reach)) : by_speed;
}

// Looks no further than `first`, a parting that is known.
static void follow_body(const hearing *self, const track *twin, body_index body, float share, parting *first) {
    const observer *seen = &self->seen;
    float longest_stride = 0, way = 0;
    for (int32_t step = 1; step <= twin->steps && (!first->step || step < first->step); step++) {
        const tp_body_state *a = track_state(self, &self->reference, step, body);
        const tp_body_state *b = track_state(self, twin, step, body);
        if (!a->enabled || !b->enabled) continue;
        float stride = stride_of(self, &self->reference, step, body);
        longest_stride = fmaxf(longest_stride, stride);
        way += stride;
        float unseen_drift = seen->settings.sleep_speed * (float)(step * self->scene->world.dt);
        float late = fmaxf(longest_stride, fminf(stride_of(self, twin, step, body), seen->visible * 10));
        float allowed = seen->visible + unseen_drift + late + PATH_SHARE * way;
        float distance = distance_between(a, b, seen->bodies[body].outline.reach);
        if (!(distance <= share * allowed)) *first = (parting){step, body, distance, allowed};
    }
}

static parting compare(const hearing *self, const track *twin, float share) {
    parting first = {0};
    for (body_index i = 0; i < self->seen.body_count && self->status == EXIT_OK; i++)
        follow_body(self, twin, i, share, &first);
    return first;
}

// Mechanics does not say which of two impacts within a step comes first. A square that lands flat stops dead, and one
// that lands a hair off flat hits twice and leaves at a third of its speed.
static bool follows_from_a_blow(const hearing *self, const track *twin, parting found) {
    float blow = 0;
    for (int32_t step = 1; step <= found.step; step++) {
        const tp_body_state *old = track_state(self, &self->reference, step - 1, found.body);
        const tp_body_state *now = track_state(self, &self->reference, step, found.body);
        if (old->enabled && now->enabled) blow = fmaxf(blow, tp_length(tp_sub(now->velocity, old->velocity)));
    }
    tp_vec2 apart = tp_sub(track_state(self, twin, found.step, found.body)->velocity,
                           track_state(self, &self->reference, found.step, found.body)->velocity);
    return blow * self->scene->world.dt > self->seen.visible && tp_length(apart) < BLOW_SHARE * blow;
}

parting find_parting(hearing *self, variation varied, double seconds) {
    int32_t steps = lesser(lesser(reference_track(self)->steps, self->seen.sound_steps), steps_in(self, seconds));
    track twin = record(self, varied, steps, NULL);
    parting found = compare(self, &twin, 1);
    if (found.step && follows_from_a_blow(self, &twin, found)) found.step = 0;
    free(twin.states);
    return found;
}

bool is_chaotic_by(hearing *self, int32_t step) {
    int32_t steps = lesser(step + CHAOS_MARGIN_STEPS, reference_track(self)->steps);
    bool has_parted = false;
    for (uint64_t seed = 0; seed < JOSTLED_RUNS && !has_parted; seed++) {
        track jostled = record(self, (variation){0}, steps, &(random_stream){seed});
        has_parted = compare(self, &jostled, CHAOTIC_SHARE).step > 0;
        free(jostled.states);
    }
    return has_parted;
}
