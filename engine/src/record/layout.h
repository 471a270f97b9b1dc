/* How a call's arguments, and all that they point to, are described. */
#ifndef TOPPLE_RECORD_LAYOUT_H
#define TOPPLE_RECORD_LAYOUT_H

#include "def/def.h"
#include "record/arguments.h"

#include <string.h>

/* A member that points to an array. A list of these ends with one that has no name. */
typedef struct pointer {
    const char *name;
    uint32_t offset;
    layout_number to;
    /* The array's length is one of these: a fixed one, the member at an offset, or what a function makes of the struct.
     * A string needs none. */
    uint32_t length, length_at;
    uint64_t (*length_of)(const void *owner);
    uint32_t result_size; /* unless 0, the call only writes this many bytes there, and none are recorded */
} pointer;

enum { LARGEST_LAYOUT = 512, MOST_MEMBERS = 127 };

/* A call's arguments, a struct, or a plain value, whose one field has an empty name. Its members are its fields that
 * hold values, and then its pointers. */
typedef struct layout {
    const char *name;
    uint32_t size;
    const field *fields;
    const pointer *pointers;
    /* Unless it is null, this clears in a copy whatever the engine would not read, since that may point anywhere. */
    void (*narrow)(void *copy);
    tp_status (*call)(const void *arguments); /* null unless it is a call's */
} layout;

const layout *tpi_layout(layout_number number);

#define PLAIN(type)
#define STRUCT(type) extern const layout tpi_layout_##type;
#include "record/structs.h"
#undef PLAIN
#undef STRUCT

/* clang-format off */
#define KIND_OF(value)                                                                                                 \
    _Generic(value, bool: FLAG, char: BYTE, uint8_t: BYTE, int32_t: WORD, uint32_t: WORD, uint64_t: LONG,              \
             float: FLOAT, tp_vec2: FLOAT, tp_rotation: FLOAT, tp_pose: FLOAT, tp_bounds: FLOAT,                       \
             HANDLE_KINDS(AS_HANDLE) double: LONG)
#define AS_HANDLE(type, rows) type: HANDLE,

/* A member that holds a value, of the kind that its type has. */
#define VALUE_IN(type, member) FIELD(type, member, KIND_OF(((type *)0)->member))
#define POINTER_IN(type, member, target, ...) {#member, offsetof(type, member), LAYOUT_##target, __VA_ARGS__}
/* clang-format on */

static inline bool is_plain(const layout *of) {
    return of->fields->name != NULL && of->fields->name[0] == '\0';
}

#define FOR_EACH_VALUE(each, of)                                                                                       \
    FOR_EACH_FIELD (each, (of)->fields)                                                                                \
        if ((each)->kind < RECORD)
#define FOR_EACH_POINTER(each, of)                                                                                     \
    for (const pointer *each = (of)->pointers; (each) != NULL && (each)->name != NULL; (each)++)

static inline const char *target_of(const pointer *of, const void *owner) {
    const char *target;
    memcpy(&target, (const char *)owner + of->offset, sizeof target);
    return target;
}

static inline bool is_string(const pointer *of) {
    return of->to == LAYOUT_char;
}

/* Of an array that is not null. */
static inline uint64_t length_of(const pointer *of, const void *owner) {
    if (is_string(of)) {
        return strlen(target_of(of, owner)) + 1;
    }
    uint32_t length = of->length;
    if (length == 0 && of->length_of == NULL) {
        memcpy(&length, (const char *)owner + of->length_at, sizeof length);
    }
    return of->length_of != NULL ? of->length_of(owner) : length;
}

#endif
