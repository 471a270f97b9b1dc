// Any other kind, under the edits that a game makes while it runs.
#include "invent/sketch.h"

typedef void editor(sketch *s, int at, const part *subject);

static void kick(sketch *s, int at, const part *subject) {
    double x = subject->mass * draw(s, -6, 6), y = subject->mass * draw(s, -2, 6);
    if (chance(s, 0.5))
        put_script(s, "at: %d, body: %s, impulse: [%g, %g]", at, subject->name, x, y);
    else
        put_script(s, "at: %d..%d, body: %s, force: [%g, %g]", at, at + 20, subject->name, 3 * x, 3 * y);
}

static void reweigh(sketch *s, int at, const part *subject) {
    put_script(s, "at: %d, body: %s, set: {mass: %g}", at, subject->name, subject->mass * draw_decades(s, 0.1, 2));
}

static void resurface(sketch *s, int at, const part *subject) {
    put_script(s, "at: %d, body: %s, set: {friction: %g}", at, subject->name, draw(s, 0, 1));
}

static void resize(sketch *s, int at, const part *subject) {
    double scale = draw(s, 0.6, 1.3);
    put_script(s, "at: %d, body: %s, set: {scale: [%g, %g]}", at, subject->name, scale, scale);
}

static void destroy(sketch *s, int at, const part *subject) {
    if (s->joint_count && chance(s, 0.5))
        put_script(s, "at: %d, joint: joint%d, do: destroy", at, draw_whole(s, 0, s->joint_count - 1));
    else
        put_script(s, "at: %d, body: %s, do: destroy", at, subject->name);
}

// To above where it began.
static void teleport(sketch *s, int at, const part *subject) {
    put_script(s, "at: %d, body: %s, set: {position: [%.2f, %.2f]}", at, subject->name, subject->at.x,
               subject->at.y + draw(s, 0.2, 2));
}

static void freeze(sketch *s, int at, const part *subject) {
    put_script(s, "at: %d, body: %s, set: {type: static, velocity: [0, 0], spin: 0}", at, subject->name);
    put_script(s, "at: %d, body: %s, set: {type: dynamic}", at + draw_whole(s, 5, 25), subject->name);
}

static void tilt_gravity(sketch *s, int at, const part *subject) {
    (void)subject;
    double across = draw(s, -4, 4), down = draw(s, 3, 15);
    put_script(s, "at: %d, set: {gravity: [%g, %g]}", at, across, -down);
}

// A stall, a pause by a tiny time scale, or the remainders of a game that catches up with its clock.
static void upset_frames(sketch *s, int at, const part *subject) {
    (void)subject;
    int choice = draw_whole(s, 0, 2), last = choice == 2 ? at + 24 : at;
    double dt = choice ? draw_decades(s, 0.00001, 2) : draw(s, 0.05, 0.5);
    put_script(s, "at: %d..%d, every: 2, set: {dt: %g}", at, last, dt);
    put_script(s, "at: %d..%d, every: 2, set: {dt: 1/60}", at + 1, last + 1);
}

void sketch_edits(sketch *s) {
    static editor *const editors[] = {kick,     kick,   reweigh,      resurface,    resize,      destroy,
                                      teleport, freeze, tilt_gravity, upset_frames, upset_frames};
    sketch_kind(s, (scene_kind)draw_whole(s, 0, KIND_edits - 1));
    for (int left = draw_whole(s, 1, 4), tries = 0; left && tries < 40; tries++) {
        part subject = s->parts.items[draw_whole(s, 0, (int)s->parts.count - 1)];
        if (subject.mass == 0) continue;
        int at = draw_whole(s, 2, s->steps - 30);
        editors[draw_whole(s, 0, COUNT_OF(editors) - 1)](s, at, &subject);
        left--;
    }
}
