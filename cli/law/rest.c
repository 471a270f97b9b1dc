// Rest: what nothing drives falls asleep, and not before it is in balance, and not overlapping.
#include "law/check.h"

#include "law/settle.h"

// What is out of balance starts to move at once: by a fortieth of the visible in a quarter of a second, which takes
// 0.016 m/s^2. What only rounding topples takes longer than that to start.
static const float FIRST_SHARE = 1.0f / 40;

static bool may_sleep(const observer *seen) {
    for (body_index i = 0; i < seen->body_count; i++)
        if (is_dynamic(&seen->bodies[i]) && !seen->bodies[i].def.can_sleep) return false;
    return seen->settings.sleep && seen->settings.sleep_spin > 0 && seen->settings.sleep_time < STILL_SECONDS / 2.0 &&
           seen->settings.sleep_speed * STILL_SECONDS > seen->visible;
}

static void conclude(hearing *self, law_verdict *verdict) {
    const observer *seen = &self->seen;
    if (!may_sleep(seen) || seen->forced || fmaxf(seen->overlap.allowed, seen->gap.allowed) > seen->visible / 2) return;
    const settling *end = settle(self);
    verdict->tested = end->asleep || end->still;
    if (end->still)
        accuse(verdict, "awake", seen->step, "once nothing drives it, %s goes nowhere for %d s and yet stays awake",
               name_of(seen, end->awake), STILL_SECONDS);
    if (!end->asleep) return;
    if (end->deepest.depth > seen->visible + seen->overlap.allowed)
        accuse(verdict, "overlap", seen->step, "%s falls asleep %s deep in %s", name_of(seen, end->deepest.bodies.a),
               BRIEF(end->deepest.depth), name_of(seen, end->deepest.bodies.b));
    if (end->at_first.distance > FIRST_SHARE * seen->visible && end->in_all.distance > 2 * seen->visible &&
        end->peak_speed > 2 * seen->settings.sleep_speed)
        accuse(verdict, "balance", seen->step, "%s falls asleep out of balance: woken, it moves by %s",
               name_of(seen, end->in_all.body), BRIEF(end->in_all.distance));
}

const law_check rest_check = {LAW_REST, .conclude = conclude};
