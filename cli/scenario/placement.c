#include "scenario/placement.h"

#include "geometry/trigonometry.h"

static tp_vec2 turn_and_shift(const placement *place, tp_vec2 local, double x, double y) {
    return (tp_vec2){(float)(place->cos * local.x - place->sin * local.y + x),
                     (float)(place->sin * local.x + place->cos * local.y + y)};
}

tp_vec2 place_point(const placement *place, tp_vec2 point) {
    return turn_and_shift(place, point, place->x, place->y);
}

tp_vec2 place_direction(const placement *place, tp_vec2 direction) {
    return turn_and_shift(place, direction, 0, 0);
}

placement place_inside(const placement *outer, tp_vec2 position, float angle) {
    placement inner = *outer;
    inner.x += outer->cos * position.x - outer->sin * position.y;
    inner.y += outer->sin * position.x + outer->cos * position.y;
    inner.angle += angle;
    inner.cos = portable_cos(inner.angle);
    inner.sin = portable_sin(inner.angle);
    return inner;
}

lifetime lifetime_overlap(lifetime a, lifetime b) {
    return (lifetime){a.from > b.from ? a.from : b.from, a.until < b.until ? a.until : b.until};
}

lifetime place_lifetime(const reader *in, const node *entry, const placement *place, lifetime own) {
    if (own.until <= own.from)
        refuse(in, node_place(entry, "until"), "'until' (%d) must come after 'from' (%d)", own.until, own.from);
    return lifetime_overlap(own, place->life);
}
