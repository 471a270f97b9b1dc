// Convergence: over a short run, the scene's step agrees with one twenty times as fine, and with uneven steps.
#include "law/check.h"

#include "law/twin.h"

static const struct {
    stepping steps;
    double seconds;
    const char *clause, *phrase;
} twins[] = {{STEPS_UNEVEN, 1, "uneven", "with each step cut unevenly in two"},
             {STEPS_FINE, 0.5, "fine", "with steps twenty times as fine"}};

// A blow's force is its impulse over the step, so whether a joint breaks rightly depends on the step.
static bool can_break(const scenario *scene) {
    for (size_t i = 0; i < scene->joints.count; i++)
        if (scene->joints.items[i].def.break_force > 0 || scene->joints.items[i].def.break_torque > 0) return true;
    return false;
}

static void conclude(hearing *self, law_verdict *verdict) {
    verdict->tested = self->seen.sound_steps > 0 && !can_break(self->scene);
    for (size_t i = 0; i < COUNT_OF(twins) && verdict->tested && !verdict->clause; i++) {
        parting found = find_parting(self, (variation){.steps = twins[i].steps}, twins[i].seconds);
        if (found.step && !is_chaotic_by(self, found.step))
            accuse(verdict, twins[i].clause, found.step, "%s, %s is off by %s, and %s is allowed", twins[i].phrase,
                   name_of(&self->seen, found.body), BRIEF(found.distance), BRIEF(found.allowed));
    }
}

const law_check convergence_check = {LAW_CONVERGENCE, .conclude = conclude};
