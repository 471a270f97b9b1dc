// A slider for each param of a scenario, and for the world's main settings. One that is moved acts as a --set.
#ifndef TOPPLE_STATE_SLIDERS_H
#define TOPPLE_STATE_SLIDERS_H

#include "scenario/scenario.h"

typedef enum slider_form { SLIDER_NUMBER, SLIDER_DEGREES, SLIDER_RATE, SLIDER_FLAG, SLIDER_X, SLIDER_Y } slider_form;

typedef struct slider {
    char *target; // as --set names it; the two sliders of a vector share one, and are neighbours
    const char *title;
    slider_form form;
    bool is_param, is_whole, is_moved;
    double value;
    double written; // by the file and --set
    double earlier; // in the ghost, or NaN
    double low, high;
} slider;

typedef ARRAY(slider) slider_list; // the params first

// Makes the list that of `setup`, which was loaded with its overrides, and moved ones stay so. Either scenario
// is NULL for a trace.
void sliders_follow(slider_list *list, const scenario *setup, const scenario *ghost);

// Lets go of each that an edit to the file has removed, or given another value. `written` has no slider's override.
void sliders_yield(slider_list *list, const scenario *written);

void sliders_add_overrides(const slider_list *list, string_list *overrides);
bool sliders_are_moved(const slider_list *list);
void sliders_free(slider_list *list);

// Between values and places on the track, from 0 to 1. The values are round numbers.
double slider_value_at(const slider *self, double share);
double slider_share(const slider *self, double value);

// Gives a slider that stands at an end of its range more room there, if it has no natural limit.
void slider_widen(slider *self);

#endif
