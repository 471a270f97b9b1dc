// The parts of the reader of R.U.B.E.'s JSON, which describes a world of Box2D 2.3. What is absent is zero or false.
#ifndef TOPPLE_IMPORT_RUBE_H
#define TOPPLE_IMPORT_RUBE_H

#include "import/source.h"

#include <topple/base.h>

// A number, or a string with the bits of a float in hexadecimal.
float rube_number(importer *self, const json_t *object, const char *name, float fallback);

// {"x": ..., "y": ...}, or a bare 0.
tp_vec2 rube_vector(importer *self, const json_t *object, const char *name);

// The shortest that reads back to the same float.
json_t *rube_json_number(float value);
json_t *rube_json_vector(tp_vec2 value);

// Names its custom properties as left out.
void rube_name_properties(importer *self, const json_t *object);

// After the bodies, which are in the file's order.
void rube_add_joints(importer *self, const json_t *world, float rate);

#endif
