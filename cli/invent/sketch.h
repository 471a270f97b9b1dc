// A scene that is being invented, and the strokes that the kinds draw it with. Lengths are metres, and masses
// kilograms.
//
// Draw at most once in an expression (see base/random.h), and use only arithmetic that rounds alike everywhere.
#ifndef TOPPLE_INVENT_SKETCH_H
#define TOPPLE_INVENT_SKETCH_H

#include "base/random.h"
#include "geometry/trigonometry.h"
#include "invent/invent.h"

#include <math.h>

#define EARTH_GRAVITY 9.81
#define RIG ", layer: rig, mask: main" // keys for the parts of a rig, which pass through each other
#define ELASTIC ", friction: 0, restitution: 1"

typedef struct spot {
    double x, y;
} spot;

typedef struct part {
    char name[24];
    spot at;
    double mass; // 0 unless it is dynamic
} part;

typedef int part_id;
enum { THE_WORLD = -1 };

typedef struct sketch {
    random_stream luck;
    const char *title;
    int steps;
    double gravity;  // downward
    bool is_elastic; // even the slowest impact rebounds
    ARRAY(part) parts;
    int joint_count; // they are named joint0, joint1 and so on
    text_buffer bodies, joints, script;
} sketch;

typedef void sketcher(sketch *s);
#define DECLARE_KIND(name) sketcher sketch_##name;
EACH_KIND(DECLARE_KIND)
void sketch_kind(sketch *s, scene_kind kind);

#define SKETCH_ONE_OF(s, ...)                                                                                          \
    do {                                                                                                               \
        static sketcher *const choices[] = {__VA_ARGS__};                                                              \
        choices[draw_whole(s, 0, (int)COUNT_OF(choices) - 1)](s);                                                      \
    } while (0)

// ---- Luck

double draw(sketch *s, double low, double high); // in hundredths, as a designer would type it
int draw_whole(sketch *s, int low, int high);    // both ends included
bool chance(sketch *s, double share);
double draw_sign(sketch *s);

// From `least` up through so many powers of ten, each as likely as the next.
double draw_decades(sketch *s, double least, int decades);

// Keys of a body, each after a comma.
typedef struct keys {
    char text[400];
} keys;

keys keys_of(const char *format, ...) PRINTF_LIKE(1, 2);
keys draw_shape(sketch *s, double radius); // any kind that can be dynamic, within that radius of its origin
keys draw_surface(sketch *s);              // friction and restitution; often the defaults
keys draw_throw(sketch *s, double speed);  // a velocity of up to that on each axis, and a spin

// ---- Strokes. A format gives further keys, each after a comma.

static inline spot spot_toward(spot from, double angle, double distance) {
    return (spot){from.x + distance * portable_cos(angle), from.y + distance * portable_sin(angle)};
}

static inline spot spot_between(spot a, spot b, double share) {
    return (spot){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)};
}

// With no mass it is static, unless the format gives a type. It is named `noun` and its number.
part_id put_body(sketch *s, const char *noun, spot at, double mass, const char *format, ...) PRINTF_LIKE(5, 6);

// A capsule whose caps are centred on the two ends.
part_id put_bar(sketch *s, const char *noun, spot from, spot to, double thickness, double mass, const char *more);

part_id put_floor(sketch *s, const char *more);                                  // its top is at y = 0
part_id put_room(sketch *s, double half_width, double height, const char *more); // a looped chain that stands on y = 0
part_id put_chain(sketch *s, const char *noun, const spot *points, int count, const char *more);

void put_joint(sketch *s, const char *type, part_id a, part_id b, const char *format, ...) PRINTF_LIKE(5, 6);
void put_hinge(sketch *s, part_id a, part_id b, spot at, const char *more);

// Between two points of the world. Neither body may have been turned.
void put_line(sketch *s, const char *type, part_id a, spot on_a, part_id b, spot on_b, const char *more);

void put_script(sketch *s, const char *format, ...) PRINTF_LIKE(2, 3); // the keys of one entry

static inline const char *part_name(const sketch *s, part_id id) {
    return s->parts.items[id].name;
}

#endif
