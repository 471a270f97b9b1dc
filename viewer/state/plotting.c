// Choosing what is plotted.
#include "state/viewer.h"

#include "scenario/quantity.h"

// A body's `distance` needs a second body.
static void offer_quantities(const viewer *self, curve_kind kind, const char *name, curve_list *out) {
    static const probe_subject subjects[] = {
        [CURVE_BODY] = PROBE_BODY, [CURVE_JOINT] = PROBE_JOINT, [CURVE_WORLD] = PROBE_WORLD};
    for (quantity which = 0; which < QUANTITY_COUNT; which++)
        if (quantity_applies(which, subjects[kind]) && which != Q_DISTANCE &&
            (self->recording->source.file.setup || curve_is_recorded(kind, which)))
            ARRAY_PUSH(out, (curve){kind, name, (int)which});
}

curve_list viewer_curve_choices(const viewer *self) {
    curve_list choices = {0};
    const scenario *setup = self->recording->source.file.setup;
    if (self->selected.name)
        offer_quantities(self, self->selected.which.kind == SUBJECT_BODY ? CURVE_BODY : CURVE_JOINT,
                         self->selected.name, &choices);
    for (size_t i = 0; setup && i < setup->measures.count; i++)
        ARRAY_PUSH(&choices, (curve){CURVE_MEASURE, setup->measures.items[i].name});
    offer_quantities(self, CURVE_WORLD, "", &choices);
    return choices;
}

static void remove_curve(curve_list *list, size_t place) {
    list->count--;
    memmove(list->items + place, list->items + place + 1, (list->count - place) * sizeof *list->items);
}

static void replot(viewer *self) {
    recording_restart_lookahead(self->recording);
    view_camera_refit(&self->view, viewer_clear_stage(self));
}

void viewer_unplot(viewer *self, size_t place) {
    if (place >= self->curves.count) return;
    remove_curve(&self->curves, place);
    replot(self);
}

// Past MOST_CURVES, the oldest gives way.
static void toggle(viewer *self, curve chosen) {
    curve_list *list = &self->curves;
    size_t place = curve_find(list, &chosen);
    if (place < list->count) {
        remove_curve(list, place);
        return;
    }
    if (list->count == MOST_CURVES) remove_curve(list, 0);
    chosen.name = arena_string(&self->curve_names, chosen.name, strlen(chosen.name));
    ARRAY_PUSH(list, chosen);
}

void viewer_toggle_curve(viewer *self, size_t place) {
    curve_list choices = viewer_curve_choices(self);
    if (place < choices.count) toggle(self, choices.items[place]);
    ARRAY_FREE(&choices);
    replot(self);
}

void viewer_forget_curves(viewer *self) {
    arena_free(&self->curve_names);
    ARRAY_FREE(&self->curves);
}
