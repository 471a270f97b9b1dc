#include "state/sliders.h"

#include "scenario/source.h"
#include "scenario/world.h"
#include "text/number.h"

#include <math.h>

enum { NOTCHES = 100, DIGITS = 9 };

// A range of 0 to 0 follows from the value.
static const struct setting {
    const char *word, *title;
    slider_form form;
    double low, high;
} settings[] = {{"gravity", "Gravity x", SLIDER_X},
                {"gravity", "Gravity y", SLIDER_Y},
                {"dt", "Steps a second", SLIDER_RATE, 10, 240},
                {"substeps", "Substeps", SLIDER_NUMBER, 1, 32},
                {"restitution_threshold", "Restitution threshold", SLIDER_NUMBER},
                {"push_speed", "Push speed", SLIDER_NUMBER},
                {"continuous", "Continuous", SLIDER_FLAG, 0, 1},
                {"sleep", "Sleep", SLIDER_FLAG, 0, 1}};

// The least of 1, 2 and 5 times a power of ten that is not below `size`.
static double round_up(double size) {
    double power = pow(10, floor(log10(size))), factor = size / power - 1e-9;
    return power * (factor <= 1 ? 1 : factor <= 2 ? 2 : factor <= 5 ? 5 : 10);
}

static double tidy(double value) {
    parse_double(format_rounded(value, DIGITS).chars, &value);
    return value;
}

// From 0 to at least twice the value, since most numbers mean nothing with the other sign.
static void choose_range(slider *self) {
    double reach = self->form == SLIDER_DEGREES ? 90 * fmax(1, ceil(fabs(self->value) / 60))
                                                : round_up(self->value != 0 ? 2 * fabs(self->value) : 1);
    self->low = self->value > 0 ? 0 : -reach;
    self->high = self->value < 0 ? 0 : reach;
}

static slider slider_of_param(const param *source) {
    const node *given = source->definition;
    bool in_degrees = given && given->kind == NODE_SCALAR && string_ends_with(given->text, "deg");
    slider made = {string_copy(source->name), .form = in_degrees ? SLIDER_DEGREES : SLIDER_NUMBER, .is_param = true,
                   .value = in_degrees ? tidy(source->value * 180 / M_PI) : source->value};
    made.title = made.target;
    choose_range(&made);
    return made;
}

static slider slider_of_setting(const struct setting *row, const json_t *world) {
    const json_t *given = json_object_get(world, row->word);
    slider made = {string_printf("world.%s", row->word), row->title, row->form, .is_whole = row->high > 0};
    made.value = row->form == SLIDER_FLAG ? json_is_true(given) : json_number_value(given);
    if (row->form == SLIDER_RATE) made.value = tidy(1 / made.value);
    if (json_is_array(given)) {
        double x = json_number_value(json_array_get(given, 0)), y = json_number_value(json_array_get(given, 1));
        made.value = row->form == SLIDER_X ? x : y;
        made.high = round_up(hypot(x, y) > 0 ? 2 * hypot(x, y) : 20);
        made.low = -made.high;
    } else if (made.is_whole) {
        made.low = fmin(row->low, made.value);
        made.high = fmax(row->high, made.value);
    } else {
        choose_range(&made);
        made.low = 0;
    }
    return made;
}

static slider_list sliders_of(const scenario *setup) {
    slider_list list = {0};
    if (!setup) return list;
    const param_table *params = &setup->source->params;
    for (size_t i = 0; i < params->in_order.count; i++) ARRAY_PUSH(&list, slider_of_param(params->in_order.items[i]));
    json_t *world = write_keys(&world_type, &setup->world);
    for (size_t i = 0; i < COUNT_OF(settings); i++) ARRAY_PUSH(&list, slider_of_setting(&settings[i], world));
    json_decref(world);
    for (size_t i = 0; i < list.count; i++) list.items[i].written = list.items[i].value;
    return list;
}

static const slider *find_like(const slider_list *list, const slider *wanted) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].form == wanted->form && strcmp(list->items[i].target, wanted->target) == 0)
            return &list->items[i];
    return NULL;
}

void sliders_follow(slider_list *list, const scenario *setup, const scenario *ghost) {
    slider_list fresh = sliders_of(setup), of_ghost = sliders_of(ghost);
    bool any_moved = sliders_are_moved(list);
    for (size_t i = 0; i < fresh.count; i++) {
        slider *each = &fresh.items[i];
        const slider *was = find_like(list, each), *twin = find_like(&of_ghost, each);
        each->earlier = twin ? twin->value : (double)NAN;
        if (!was) continue;
        if (any_moved) each->written = was->written;
        each->is_moved = was->is_moved;
        each->is_whole = was->is_whole;
        if (each->value < was->low || each->value > was->high) continue;
        each->low = was->low;
        each->high = was->high;
    }
    sliders_free(&of_ghost);
    sliders_free(list);
    *list = fresh;
}

void sliders_yield(slider_list *list, const scenario *written) {
    slider_list fresh = sliders_of(written);
    for (size_t i = 0; i < list->count; i++) {
        slider *each = &list->items[i];
        const slider *now = find_like(&fresh, each);
        if (now && now->value == each->written) continue;
        each->is_moved = false;
        if (now) each->value = each->written = now->value;
    }
    sliders_free(&fresh);
}

static char *override_of(const slider *self) {
    number_text value = format_double(self->value);
    const slider *x = self->form == SLIDER_Y ? self - 1 : self;
    switch (self->form) {
    case SLIDER_NUMBER: return string_printf("%s=%s", self->target, value.chars);
    case SLIDER_DEGREES: return string_printf("%s=%sdeg", self->target, value.chars);
    case SLIDER_RATE: return string_printf("%s=1/%s", self->target, value.chars);
    case SLIDER_FLAG: return string_printf("%s=%s", self->target, self->value != 0 ? "true" : "false");
    default:
        return string_printf("%s=[%s, %s]", self->target, format_double(x[0].value).chars,
                             format_double(x[1].value).chars);
    }
}

void sliders_add_overrides(const slider_list *list, string_list *overrides) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].is_moved) ARRAY_PUSH(overrides, override_of(&list->items[i]));
}

bool sliders_are_moved(const slider_list *list) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].is_moved) return true;
    return false;
}

void sliders_free(slider_list *list) {
    for (size_t i = 0; i < list->count; i++) free(list->items[i].target);
    ARRAY_FREE(list);
}

double slider_value_at(const slider *self, double share) {
    double span = self->high - self->low, notch = round_up(span / NOTCHES);
    if (self->is_whole) notch = self->is_param ? fmax(notch, 1) : 1;
    double value = notch * round((self->low + share * span) / notch) + 0.0; // the sum turns -0 into 0
    return fmax(self->low, fmin(tidy(value), self->high));
}

double slider_share(const slider *self, double value) {
    return fmax(0, fmin((value - self->low) / (self->high - self->low), 1));
}

void slider_widen(slider *self) {
    if (self->is_whole && !self->is_param) return;
    if (self->value >= self->high) self->high *= 2;
    if (self->value <= self->low) self->low *= 2;
}
