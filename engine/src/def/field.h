/* How a struct is described, member by member: a def here, and every other record of the state in state/. */
#ifndef TOPPLE_DEF_FIELD_H
#define TOPPLE_DEF_FIELD_H

#include "world/world.h"

typedef enum field_kind {
    /* These are hashed and saved. A field holds one value of its kind, or several in a row. */
    FLAG,
    BYTE,
    WORD, /* 32 bits */
    LONG, /* 64 bits */
    HANDLE,
    FLOAT,     /* a load refuses NaN and infinity */
    ANY_FLOAT, /* a world can hold them here, at least until its next step */
    /* These are not. */
    RECORD,  /* its own fields decide */
    REBUILT, /* follows from the rest, so a load works it out; a snapshot copies it */
    IGNORED, /* padding, or not state */
} field_kind;

/* Each type of handle, and its table in the world. Recordings number them in this order, and so does tp_value_kind. */
#define HANDLE_KINDS(X) X(tp_geometry, geometries) X(tp_body, bodies) X(tp_shape, shapes) X(tp_joint, joints)
#define AS_HANDLE_KIND(type, rows) HANDLES_##type,
typedef enum handle_kind { HANDLE_KINDS(AS_HANDLE_KIND) HANDLE_KIND_COUNT } handle_kind;
/* clang-format off */
#define AS_HANDLE_CASE(type, rows) type: HANDLES_##type, type *: HANDLES_##type,
#define HANDLES_OF(value) _Generic(value, HANDLE_KINDS(AS_HANDLE_CASE) default: 0)
/* clang-format on */

/* Where the world keeps a def's field: a member of the cells of one column. It is zero for a field that is not kept. */
typedef struct field_store {
    const char *name;        /* in saves, as a field's is */
    uint32_t column, stride; /* the offset in tp_world of the pointer to the cells, and the size of one */
    uint32_t offset, size;   /* within a cell; a WORD may be kept in one byte */
    uint32_t bits;           /* unless 0, the member is a word of flags, and these hold the value */
    bool inverted;           /* the flag is set for false */
    bool is_extra;           /* the column is in the object's table of extras */
} field_store;

/* A list of these ends with one that has no name. */
typedef struct field {
    const char *name; /* in saves, so it must outlive any renaming of the member */
    uint32_t offset, size;
    field_kind kind;
    const struct field *fields; /* of a RECORD */
    bool unhashed;              /* saved, but it cannot affect a result */
    const struct field *def;    /* of a column of RECORDs: the def whose table declares the rest of its fields */
    handle_kind handles;        /* of a HANDLE; it follows from the member's type */
    /* The rest are for a def's fields, and are set by the macros of declare.h. */
    bool reserved, per_meter, dispensable;
    float least, most;
    float initial[2];
    uint32_t changes;
    field_store store;
} field;

#define MEMBER(type, member) offsetof(type, member), sizeof(((type *)0)->member)
#define NAMED_FIELD(name, type, member, kind)                                                                          \
    { name, MEMBER(type, member), kind, NULL, false, .handles = HANDLES_OF(((type *)0)->member) }
#define NAMED_RECORD(name, type, member, fields)                                                                       \
    { name, MEMBER(type, member), RECORD, fields, false }
#define FIELD(type, member, kind) NAMED_FIELD(#member, type, member, kind)
#define INNER(type, member, fields) NAMED_RECORD(#member, type, member, fields)
#define UNHASHED_FIELD(type, member, kind)                                                                             \
    { #member, MEMBER(type, member), kind, NULL, true }

#define FOR_EACH_FIELD(each, fields) for (const field *each = (fields); (each)->name != NULL; (each)++)

#endif
