/* The layout of each call, from its line in calls.h, and the table of all layouts. */
#include "record/layout.h"

#define FIELD_VALUE(type, name) VALUE_IN(arguments, name),
#define FIELD_SIZE(name) FIELD_VALUE(uint64_t, name)
#define FIELD_ONE(type, name)
#define FIELD_MANY(type, name, count)
#define FIELD_EXACTLY(type, name, number)
#define FIELD_STRING(name)
#define FIELD_RESULT(type, name)
#define FIELD_IGNORED(type, name)

#define POINTER_VALUE(type, name)
#define POINTER_SIZE(name)
#define POINTER_ONE(type, name) POINTER_IN(arguments, name, type, .length = 1),
#define POINTER_MANY(type, name, count) POINTER_IN(arguments, name, type, .length_at = offsetof(arguments, count)),
#define POINTER_EXACTLY(type, name, number) POINTER_IN(arguments, name, type, .length = (number)),
#define POINTER_STRING(name) POINTER_IN(arguments, name, char, .length = 0),
#define POINTER_RESULT(type, name) POINTER_IN(arguments, name, uint8_t, .result_size = sizeof(type)),
#define POINTER_IGNORED(type, name)

#define PASS_VALUE(type, name) , given->name
#define PASS_SIZE(name) , capped_size(given->name)
#define PASS_ONE PASS_VALUE
#define PASS_MANY(type, name, count) , given->name
#define PASS_EXACTLY PASS_MANY
#define PASS_STRING(name) , given->name
#define PASS_RESULT PASS_VALUE
#define PASS_IGNORED PASS_VALUE

#define DESCRIBE_CALL(name, ...)                                                                                       \
    static tp_status call_##name(const void *arguments) {                                                              \
        const struct arguments_##name *given = arguments;                                                              \
        return name(given->world EACH(PASS_, __VA_ARGS__));                                                            \
    }                                                                                                                  \
    static const layout *layout_of_##name(void) {                                                                      \
        typedef struct arguments_##name arguments;                                                                     \
        static const field fields[] = {EACH(FIELD_, __VA_ARGS__){0}};                                                  \
        static const pointer pointers[] = {EACH(POINTER_, __VA_ARGS__){0}};                                            \
        static const layout made = {#name, sizeof(arguments), fields, pointers, .call = call_##name};                  \
        return &made;                                                                                                  \
    }
#define DESCRIBE_NAMED(name, ...) DESCRIBE_CALL(name, __VA_ARGS__)
#define CALL(...) DESCRIBE_NAMED(NAMED(, __VA_ARGS__), __VA_ARGS__)
#include "record/calls.h"
#undef CALL

#define PLAIN(type)                                                                                                    \
    static const field fields_of_##type[] = {                                                                          \
        {"", 0, sizeof(type), KIND_OF(*(type *)0), .handles = HANDLES_OF(*(type *)0)}, {0}};                           \
    static const layout layout_##type = {#type, sizeof(type), fields_of_##type};
#define STRUCT(type)
#include "record/structs.h"
#undef PLAIN
#undef STRUCT

static const layout *const types[] = {
#define PLAIN(type) &layout_##type,
#define STRUCT(type) &tpi_layout_##type,
#include "record/structs.h"
};

static const layout *(*const calls[])(void) = {
#define CALL(...) NAMED(layout_of_, __VA_ARGS__),
#include "record/calls.h"
};

const layout *tpi_layout(layout_number number) {
    return number < COUNT_OF(types) ? types[number] : calls[number - COUNT_OF(types)]();
}
