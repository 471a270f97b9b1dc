// Ragdolls that fall, hang and are hit.
#include "invent/sketch.h"

// Standing, seen from the front, with its feet at the origin. A limb is hinged to its parent at `from`.
static const struct limb {
    const char *name;
    int parent;
    spot from, to;
    double thickness, share, lower, upper; // its share of the mass, and the hinge's limits
} limbs[] = {
    {"torso", THE_WORLD, {0, 1}, {0, 1.4}, 0.3, 0.45},
    {"head", 0, {0, 1.6}, {0, 1.7}, 0.2, 0.08, -0.6, 0.6},
    {"arm", 0, {-0.2, 1.45}, {-0.48, 1.35}, 0.1, 0.03, -1.5, 1},
    {"hand", 2, {-0.48, 1.35}, {-0.78, 1.3}, 0.08, 0.02, -2.2, 0},
    {"arm", 0, {0.2, 1.45}, {0.48, 1.35}, 0.1, 0.03, -1, 1.5},
    {"hand", 4, {0.48, 1.35}, {0.78, 1.3}, 0.08, 0.02, 0, 2.2},
    {"thigh", 0, {-0.1, 0.9}, {-0.14, 0.5}, 0.15, 0.12, -1.2, 0.3},
    {"shin", 6, {-0.14, 0.5}, {-0.16, 0.06}, 0.12, 0.06, 0, 2},
    {"thigh", 0, {0.1, 0.9}, {0.14, 0.5}, 0.15, 0.12, -0.3, 1.2},
    {"shin", 8, {0.14, 0.5}, {0.16, 0.06}, 0.12, 0.06, -2, 0},
};
enum { RIGHT_HAND = 5 };

static spot place(spot feet, double tilt, spot local) {
    return spot_toward(spot_toward(feet, tilt, local.x), tilt + PI / 2, local.y);
}

// Returns the torso, which the other limbs follow in order.
static part_id put_doll(sketch *s, spot feet, double tilt, double speed) {
    double mass = draw_decades(s, 10, 1), stiffness = chance(s, 0.5) ? 0 : mass * draw(s, 0.01, 0.1);
    keys more = keys_of(", velocity: [%g, 0]%s", speed, chance(s, 0.5) ? RIG : "");
    part_id torso = (part_id)s->parts.count;
    for (const struct limb *limb = limbs; limb < limbs + COUNT_OF(limbs); limb++) {
        spot from = place(feet, tilt, limb->from);
        part_id made =
            put_bar(s, limb->name, from, place(feet, tilt, limb->to), limb->thickness, mass * limb->share, more.text);
        keys hinge = keys_of(", limits: [%g, %g]", limb->lower, limb->upper);
        if (stiffness > 0) hinge = keys_of("%s, motor: {speed: 0, max_force: %.3g}", hinge.text, stiffness);
        if (limb->parent != THE_WORLD) put_hinge(s, torso + limb->parent, made, from, hinge.text);
    }
    return torso;
}

static void stairs(sketch *s) {
    s->title = "A ragdoll is thrown down the stairs";
    int count = draw_whole(s, 2, 6);
    for (int i = 0; i < count; i++)
        put_body(s, "stair", (spot){-0.2 * i - 1, 0.25 * (i + 0.5)}, 0, ", box: [%g, 0.25]", 6 - 0.4 * i);
    double tilt = draw(s, -1, 1), speed = draw(s, 0, 8);
    put_doll(s, (spot){-1, 0.25 * count + 0.4}, tilt, speed);
}

static void crushed(sketch *s) {
    s->title = "A crate lands on ragdolls";
    int count = draw_whole(s, 1, 2);
    for (int i = 0; i < count; i++) put_doll(s, (spot){0.9, 1.1 + 2.2 * i}, PI / 2 + draw(s, -0.15, 0.15), 0);
    put_body(s, "crate", (spot){0, 2.2 * count + 0.5}, draw_decades(s, 3, 2), ", box: [1.2, 0.8]");
}

static void hung(sketch *s) {
    s->title = "A ragdoll hangs by one hand, and is hit";
    spot feet = {0, 1.5};
    put_hinge(s, THE_WORLD, put_doll(s, feet, 0, 0) + RIGHT_HAND, place(feet, 0, limbs[RIGHT_HAND].to), "");
    double height = draw(s, 2, 3), speed = draw(s, 5, 30);
    put_body(s, "shot", (spot){-3, height}, draw_decades(s, 0.2, 2), ", circle: 0.15, velocity: [%g, 0]", speed);
}

void sketch_ragdolls(sketch *s) {
    put_floor(s, "");
    SKETCH_ONE_OF(s, stairs, crushed, hung);
}
