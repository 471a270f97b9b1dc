/* From calls.h and structs.h: a number for each call and type, and a struct of each call's arguments. */
#ifndef TOPPLE_RECORD_ARGUMENTS_H
#define TOPPLE_RECORD_ARGUMENTS_H

#include "world/world.h"

/* EACH(AS_, call, VALUE(a, b), ONE(c, d)) gives AS_VALUE(a, b) AS_ONE(c, d). */
#define EACH(as, ...)                                                                                                  \
    PICK(__VA_ARGS__, EACH_8, EACH_7, EACH_6, EACH_5, EACH_4, EACH_3, EACH_2, EACH_1, EACH_0, 0)(as, __VA_ARGS__)
#define PICK(call, a, b, c, d, e, f, g, h, picked, ...) picked
#define EACH_0(as, call)
#define EACH_1(as, call, first) as##first
#define EACH_2(as, call, first, ...) as##first EACH_1(as, call, __VA_ARGS__)
#define EACH_3(as, call, first, ...) as##first EACH_2(as, call, __VA_ARGS__)
#define EACH_4(as, call, first, ...) as##first EACH_3(as, call, __VA_ARGS__)
#define EACH_5(as, call, first, ...) as##first EACH_4(as, call, __VA_ARGS__)
#define EACH_6(as, call, first, ...) as##first EACH_5(as, call, __VA_ARGS__)
#define EACH_7(as, call, first, ...) as##first EACH_6(as, call, __VA_ARGS__)
#define EACH_8(as, call, first, ...) as##first EACH_7(as, call, __VA_ARGS__)

/* The call's name, after a prefix. */
#define NAMED(prefix, ...) NAMED_FIRST(prefix, __VA_ARGS__, 0)
#define NAMED_FIRST(prefix, call, ...) prefix##call

typedef enum layout_number {
#define PLAIN(type) LAYOUT_##type,
#define STRUCT PLAIN
#include "record/structs.h"
#undef PLAIN
#undef STRUCT
#define CALL(...) NAMED(LAYOUT_, __VA_ARGS__),
#include "record/calls.h"
#undef CALL
    LAYOUT_COUNT
} layout_number;

#define HELD_VALUE(type, name) type name;
#define HELD_SIZE(name) uint64_t name;
#define HELD_ONE(type, name) const type *name;
#define HELD_MANY(type, name, count) const type *name;
#define HELD_EXACTLY(type, name, number) const type *name;
#define HELD_STRING(name) const char *name;
#define HELD_RESULT(type, name) type *name;
#define HELD_IGNORED(type, name) type name;

#define CALL(...)                                                                                                      \
    struct NAMED(arguments_, __VA_ARGS__) {                                                                            \
        tp_world *world;                                                                                               \
        EACH(HELD_, __VA_ARGS__)                                                                                       \
    };
#include "record/calls.h"
#undef CALL

#endif
