/* The words of a def's table. A file defines DEF as its struct, and gives each member one line, in order:
 *
 *     DECLARE(name, KIND, range, default, where it is kept, what an edit of it changes),
 *
 * All but the first two may be left out, though a FLOAT needs a range. */
#ifndef TOPPLE_DEF_DECLARE_H
#define TOPPLE_DEF_DECLARE_H

#include "def/fields.h"

#define DECLARE(member, ...)                                                                                           \
    { #member, MEMBER(DEF, member), __VA_ARGS__, .handles = HANDLES_OF(((DEF *)0)->member) }
/* Bytes that must be zero. */
#define RESERVED IGNORED, .reserved = true

/* What each value may be. */
#define FROM_TO(low, high) .least = (low), .most = (high)
#define FINITE FROM_TO(-FLT_MAX, FLT_MAX)
#define NOT_NEGATIVE FROM_TO(0, FLT_MAX)
#define POSITIVE FROM_TO(FLT_TRUE_MIN, FLT_MAX)
#define COORDINATE FROM_TO(-LARGEST_LENGTH, LARGEST_LENGTH)

/* One value, or a vector's two. Without this the default is zero. -1 gives a LONG all of its bits. */
#define DEFAULT(...) .initial = {__VA_ARGS__}
/* A default that is multiplied by units_per_meter. */
#define DEFAULT_METERS(...) DEFAULT(__VA_ARGS__), .per_meter = true

#define CELL_OF(column) TYPE_OF(*((tp_world *)0)->column)
#define STORE(name, column) name, offsetof(tp_world, column), sizeof(CELL_OF(column))

/* A member of the object's row of a column, such as IN(bodies.records, scale). */
#define IN(column, member) .store = {STORE(#member, column), MEMBER(CELL_OF(column), member)}
/* The whole cell. */
#define AS(column) .store = {STORE("", column), 0, sizeof(CELL_OF(column))}
/* For what few objects set. An object gets a row of extras once such a field differs from row 0, which the others
 * share; a DISPENSABLE one is dropped instead. */
#define IN_EXTRA(column, member) .store = {STORE(#member, column), MEMBER(CELL_OF(column), member), .is_extra = true}
#define DISPENSABLE .dispensable = true
/* Bits of a body's flags. */
#define IN_FLAGS(mask) .store = {STORE("", bodies.statuses), MEMBER(body_status, flags), mask}
#define IN_FLAGS_AS_NOT(mask) .store = {STORE("", bodies.statuses), MEMBER(body_status, flags), mask, true}

/* CHANGED_* bits. */
#define CHANGES(bits) .changes = (bits)

#endif
