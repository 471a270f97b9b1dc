#include "invent/vary.h"

#include "invent/sketch.h"
#include "plain/plain.h"
#include "text/number.h"

static double number_or(const json_t *object, const char *key, double usual) {
    const json_t *value = json_object_get(object, key);
    return value ? json_number_value(value) : usual;
}

static json_t *brief_number(double value) {
    return json_string(format_rounded(value, 4).chars);
}

// Of its only shape, or of each of its `shapes`.
static void scale_property(json_t *body, const char *key, double usual, double factor) {
    json_t *shapes = json_object_get(body, "shapes");
    for (size_t i = 0; i < (shapes ? json_array_size(shapes) : 1); i++) {
        json_t *shape = shapes ? json_array_get(shapes, i) : body;
        json_object_set_new(shape, key, brief_number(factor * number_or(shape, key, usual)));
    }
}

static void reweigh(json_t *body, double factor) {
    if (!json_object_get(body, "mass")) scale_property(body, "density", 1, factor);
    const char *const overrides[] = {"mass", "inertia"};
    for (size_t i = 0; i < COUNT_OF(overrides); i++)
        if (json_object_get(body, overrides[i]))
            json_object_set_new(body, overrides[i], brief_number(factor * number_or(body, overrides[i], 0)));
}

static void nudge(sketch *s, json_t *body, double meter) {
    const json_t *old = json_object_get(body, "velocity");
    double x = json_number_value(json_array_get(old, 0)), y = json_number_value(json_array_get(old, 1));
    double factor = draw(s, 0.5, 2), across = meter * draw(s, -1, 1), up = meter * draw(s, -1, 1);
    json_object_set_new(body, "velocity",
                        json_pack("[o, o]", brief_number(factor * x + across), brief_number(factor * y + up)));
}

// Some variations touch a body or two, and some touch nearly all.
static void vary_bodies(json_t *plain, uint64_t seed) {
    sketch s = {.luck = {seed}};
    json_t *bodies = json_object_get(plain, "bodies"), *body;
    double meter = number_or(json_object_get(plain, "world"), "units_per_meter", 1);
    double share = fmax(draw_decades(&s, 0.01, 2), 1 / (double)json_array_size(bodies));
    size_t index;
    json_array_foreach(bodies, index, body) {
        if (chance(&s, share))
            scale_property(body, "friction", tp_shape_def_default().material.friction, draw(&s, 0.2, 2));
        if (json_object_get(body, "type")) continue;
        if (chance(&s, share)) reweigh(body, draw_decades(&s, 0.03, 3));
        if (chance(&s, share) && !json_object_get(body, "asleep")) nudge(&s, body, meter);
    }
}

void vary_scene(const json_t *plain, uint64_t seed, text_buffer *out) {
    json_t *varied = json_deep_copy(plain);
    json_object_del(varied, "expect");
    if (seed) vary_bodies(varied, seed);
    plain_write(varied, out);
    json_decref(varied);
}
