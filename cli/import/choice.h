// What the options pick, and what a level's own words say where they pick nothing.
#ifndef TOPPLE_IMPORT_CHOICE_H
#define TOPPLE_IMPORT_CHOICE_H

#include "import/importer.h"

typedef enum choice { CHOICE_LEVEL, CHOICE_LAYER, CHOICE_SOLID, CHOICE_ONE_WAY, CHOICE_COUNT } choice;

bool choice_is_given(const importer *self, choice which);

// Whether the option names it. Ask of every name that the option could pick, since the rest are refused in the end.
bool choice_picks(importer *self, choice which, const char *name);

// Refuses an option's value that picked nothing.
void choice_check(importer *self);

typedef enum meaning {
    MEANS_COLLISION, // it is there only to be collided with
    MEANS_GROUND,
    MEANS_ONE_WAY,
    MEANS_SCENERY,
    MEANS_MARKER,
    MEANS_OPEN, // a place that can be entered, such as water
    MEANING_COUNT,
} meaning;

// Whether a word of the name has that meaning. Words end at what is no letter, and where a capital follows a small one.
bool name_means(const char *name, meaning wanted);

#endif
