#include "invent/sketch.h"

#include <stdio.h>

// Shapes that are drawn to touch or to meet at a joint still do, to a micrometre.
static double tidy(double length) {
    return round(length * 1e6) / 1e6 + 0.0;
}

double draw(sketch *s, double low, double high) {
    return round(100 * random_between(&s->luck, low, high)) / 100 + 0.0;
}

int draw_whole(sketch *s, int low, int high) {
    return low + (int)random_between(&s->luck, 0, high - low + 1);
}

bool chance(sketch *s, double share) {
    return random_between(&s->luck, 0, 1) < share;
}

double draw_sign(sketch *s) {
    return chance(s, 0.5) ? 1 : -1;
}

double draw_decades(sketch *s, double least, int decades) {
    static const double steps[] = {1, 1.5, 2, 3, 5, 7};
    int place = draw_whole(s, 0, decades * (int)COUNT_OF(steps));
    for (; place >= (int)COUNT_OF(steps); place -= (int)COUNT_OF(steps)) least *= 10;
    return least * steps[place];
}

keys keys_of(const char *format, ...) {
    keys made;
    va_list values;
    va_start(values, format);
    vsnprintf(made.text, sizeof made.text, format, values);
    va_end(values);
    return made;
}

// Its corners lie on an ellipse, so it is convex.
static keys draw_stone(sketch *s, double radius) {
    int corners = draw_whole(s, 3, 7);
    double flatness = draw(s, 0.5, 1);
    keys made = keys_of(", polygon: [");
    for (int i = 0; i < corners; i++) {
        spot corner = spot_toward((spot){0, 0}, 2 * PI * (i + draw(s, -0.25, 0.25)) / corners, radius);
        made = keys_of("%s%s[%.3f, %.3f]", made.text, i ? ", " : "", corner.x, flatness * corner.y);
    }
    return keys_of("%s]", made.text);
}

keys draw_shape(sketch *s, double radius) {
    double slimness = draw(s, 0.15, 1), r = radius;
    switch (draw_whole(s, 0, 7)) {
    case 0: return keys_of(", circle: %.3g", r * (0.5 + slimness / 2));
    case 1: return keys_of(", capsule: [%.3g, %.3g]", 1.98 * r, r * slimness);
    case 2: return keys_of(", box: [%.3g, %.3g], radius: %.3g", 1.1 * r, r * slimness, 0.15 * r);
    case 3:
        return keys_of(", shapes: [{box: [%.3g, %.3g]}, {box: [%.3g, %.3g], offset: [%.3g, 0]}]", 1.5 * r, 0.3 * r,
                       0.4 * r, r, 0.6 * r);
    case 4:
    case 5: return draw_stone(s, r);
    default: return keys_of(", box: [%.3g, %.3g]", 1.4 * r, 1.4 * r * slimness);
    }
}

keys draw_surface(sketch *s) {
    keys made = {""};
    if (chance(s, 0.4)) made = keys_of(", friction: %g", draw(s, 0.05, 1));
    if (chance(s, 0.2)) made = keys_of("%s, restitution: %g", made.text, draw(s, 0.1, 0.8));
    return made;
}

keys draw_throw(sketch *s, double speed) {
    double x = draw(s, -speed, speed), y = draw(s, -speed, speed), spin = draw(s, -5, 5);
    return keys_of(", velocity: [%g, %g], spin: %g", x, y, spin);
}

part_id put_body(sketch *s, const char *noun, spot at, double mass, const char *format, ...) {
    part made = {.at = at, .mass = mass};
    snprintf(made.name, sizeof made.name, "%s%zu", noun, s->parts.count);
    ARRAY_PUSH(&s->parts, made);
    text_buffer more = {0};
    va_list values;
    va_start(values, format);
    text_vprintf(&more, format, values);
    va_end(values);
    text_printf(&s->bodies, "  - {name: %s", made.name);
    if (mass > 0)
        text_printf(&s->bodies, ", mass: %g", mass);
    else if (!strstr(text_string(&more), "type: "))
        text_append(&s->bodies, ", type: static");
    text_printf(&s->bodies, ", position: [%.9g, %.9g]%s}\n", tidy(at.x), tidy(at.y), text_string(&more));
    text_free(&more);
    return (part_id)s->parts.count - 1;
}

// The shape is turned and the body is not, so that anchors are plain offsets.
part_id put_bar(sketch *s, const char *noun, spot from, spot to, double thickness, double mass, const char *more) {
    double x = tidy((to.x - from.x) / 2), y = tidy((to.y - from.y) / 2);
    return put_body(s, noun, spot_between(from, to, 0.5), mass, ", segment: [[%g, %g], [%g, %g]], radius: %g%s", 0 - x,
                    0 - y, x, y, thickness / 2, more);
}

part_id put_floor(sketch *s, const char *more) {
    return put_body(s, "floor", (spot){0, -0.5}, 0, ", box: [200, 1]%s", more);
}

part_id put_chain(sketch *s, const char *noun, const spot *points, int count, const char *more) {
    text_buffer list = {0};
    for (int i = 0; i < count; i++)
        text_printf(&list, "%s[%.9g, %.9g]", i ? ", " : "", tidy(points[i].x), tidy(points[i].y));
    part_id made = put_body(s, noun, (spot){0, 0}, 0, "%s, chain: [%s]", more, list.chars);
    text_free(&list);
    return made;
}

part_id put_room(sketch *s, double half_width, double height, const char *more) {
    spot corners[] = {{-half_width, 0}, {half_width, 0}, {half_width, height}, {-half_width, height}};
    return put_chain(s, "room", corners, COUNT_OF(corners), keys_of(", loop: true%s", more).text);
}

void put_joint(sketch *s, const char *type, part_id a, part_id b, const char *format, ...) {
    text_printf(&s->joints, "  - {name: joint%d, type: %s", s->joint_count++, type);
    if (a != THE_WORLD) text_printf(&s->joints, ", a: %s", part_name(s, a));
    text_printf(&s->joints, ", b: %s", part_name(s, b));
    va_list values;
    va_start(values, format);
    text_vprintf(&s->joints, format, values);
    va_end(values);
    text_append(&s->joints, "}\n");
}

void put_hinge(sketch *s, part_id a, part_id b, spot at, const char *more) {
    put_joint(s, "hinge", a, b, ", anchor: [%.9g, %.9g]%s", tidy(at.x), tidy(at.y), more);
}

void put_line(sketch *s, const char *type, part_id a, spot on_a, part_id b, spot on_b, const char *more) {
    spot from = a == THE_WORLD ? (spot){0, 0} : s->parts.items[a].at, to = s->parts.items[b].at;
    put_joint(s, type, a, b, ", anchor_a: [%.9g, %.9g], anchor_b: [%.9g, %.9g]%s", tidy(on_a.x - from.x),
              tidy(on_a.y - from.y), tidy(on_b.x - to.x), tidy(on_b.y - to.y), more);
}

void put_script(sketch *s, const char *format, ...) {
    text_append(&s->script, "  - {");
    va_list values;
    va_start(values, format);
    text_vprintf(&s->script, format, values);
    va_end(values);
    text_append(&s->script, "}\n");
}
