// Symmetry: a scene that is mirrored, turned with its gravity, moved, scaled or created backwards does the same.
#include "law/check.h"

#include "law/twin.h"

static const double SECONDS = 1;

enum { MIRRORED = 1, TURNED = 2, MOVED = 4, SCALED = 8, REVERSED = 16, ALL_AT_ONCE = 31 };

typedef struct symmetry {
    unsigned changes;
    const char *clause, *phrase;
} symmetry;

static const symmetry symmetries[] = {
    {MIRRORED, "mirror", "mirrored"},
    {TURNED, "turn", "turned by 1 rad with its gravity"},
    {MOVED, "move", "moved by [120, -70] m"},
    {SCALED, "scale", "at 32 units to each of its own"},
    {REVERSED, "order", "created in the opposite order"},
    {ALL_AT_ONCE, "all", "mirrored, turned, moved, scaled and created in the opposite order"},
};

static parting try_changes(hearing *self, unsigned changes) {
    if (self->scene->needs & CAN(CAP_AXIS_LOCKS)) changes &= ~(unsigned)TURNED; // a lock does not turn with the scene
    float scale = changes & SCALED ? 32 : 1;
    float meters = changes & MOVED ? scale * self->seen.settings.units_per_meter : 0;
    similarity map =
        similarity_of(changes & MIRRORED, scale, changes & TURNED ? 1.0f : 0.0f, (tp_vec2){120 * meters, -70 * meters});
    return find_parting(self, (variation){.map = &map, .reversed = changes & REVERSED}, SECONDS);
}

// One twin has every change. Only if it strays is each tried alone, to name the cause.
static void conclude(hearing *self, law_verdict *verdict) {
    verdict->tested = self->seen.sound_steps > 0;
    parting found = try_changes(self, ALL_AT_ONCE);
    if (!found.step || is_chaotic_by(self, found.step)) return;
    const symmetry *cause = symmetries;
    for (; cause->changes != ALL_AT_ONCE; cause++) {
        parting alone = try_changes(self, cause->changes);
        if (!alone.step || (alone.step > found.step && is_chaotic_by(self, alone.step))) continue;
        found = alone;
        break;
    }
    accuse(verdict, cause->clause, found.step, "with the scene %s, %s is off by %s, and %s is allowed", cause->phrase,
           name_of(&self->seen, found.body), BRIEF(found.distance), BRIEF(found.allowed));
}

const law_check symmetry_check = {LAW_SYMMETRY, .conclude = conclude};
