// The camera of an imported level.
#ifndef TOPPLE_IMPORT_VIEW_H
#define TOPPLE_IMPORT_VIEW_H

#include "scenario/scenario.h"

// A picture closes in on what can move. So if anything can, this appends a `view` of the whole level.
void import_append_view(const scenario *scene, text_buffer *yaml);

#endif
