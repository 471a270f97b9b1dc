// Bodies.
#ifndef TOPPLE_SCENARIO_BODY_H
#define TOPPLE_SCENARIO_BODY_H

#include "keys/loop.h"
#include "scenario/shape.h"

typedef struct body_draft {
    tp_body_def def;
    uint32_t color;
    shape_draft shape; // its only one, or the defaults of its `shapes`
    lifetime life;
} body_draft;

// The keys of `def` alone; all that `set` takes; and all that an entry of `bodies` takes.
extern const value_type body_def_type, body_edit_type, body_entry_type;

body_draft default_body(void);

entry_visitor add_body; // its context is a scene_builder

#endif
