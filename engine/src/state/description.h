/* How the state is described: as sections of rows, whose columns hold records, which are made of named fields. */
#ifndef TOPPLE_STATE_DESCRIPTION_H
#define TOPPLE_STATE_DESCRIPTION_H

#include "world/world.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "hashes and saves take values as little-endian bytes");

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

/* A list of these ends with one that has no name. */
typedef struct field {
    const char *name; /* in saves, so it must outlive any renaming of the member */
    uint32_t offset, size;
    field_kind kind;
    const struct field *fields; /* of a RECORD */
    bool unhashed;              /* saved, but it cannot affect a result */
} field;

#define MEMBER(type, member) offsetof(type, member), sizeof(((type *)0)->member)
#define NAMED_FIELD(name, type, member, kind)                                                                          \
    { name, MEMBER(type, member), kind, NULL, false }
#define NAMED_RECORD(name, type, member, fields)                                                                       \
    { name, MEMBER(type, member), RECORD, fields, false }
#define FIELD(type, member, kind) NAMED_FIELD(#member, type, member, kind)
#define INNER(type, member, fields) NAMED_RECORD(#member, type, member, fields)
#define UNHASHED_FIELD(type, member, kind)                                                                             \
    { #member, MEMBER(type, member), kind, NULL, true }

#define FOR_EACH_FIELD(each, fields) for (const field *each = (fields); (each)->name != NULL; (each)++)

/* A table of the world's, or a list. Every offset is within tp_world. */
typedef struct section {
    const char *name;
    /* Each one's offset is that of a pointer to the cells, and its size that of one cell. A name may be empty. */
    const field *columns;
    uint32_t offset, size; /* of the table, or the list */
    bool is_table;
    uint32_t count, capacity; /* offsets; a table's row 0 is counted, though it never changes */
    uint32_t room;            /* unless 0, the offset of a number of rows for which the list must have room */
    uint32_t stamp;           /* unless 0, the offset of a stamp for the whole list */
    tp_status (*reserve)(tp_world *world, size_t more); /* for a list with more than one column */
    bool unhashed;                                      /* saved, but it cannot affect a result */
} section;

/* description.c: all that the world holds once, and all that it holds in rows. The last section has no name. */
extern const field tpi_world_fields[];
extern const section tpi_world_sections[];

#define FOR_EACH_SECTION(each) for (const section *each = tpi_world_sections; (each)->name != NULL; (each)++)

/* row_fields.c */
extern const field tpi_geometry_fields[], tpi_body_fields[], tpi_body_status_fields[], tpi_body_extra_fields[],
    tpi_shape_fields[], tpi_piece_fields[], tpi_piece_hull_fields[], tpi_joint_fields[], tpi_joint_core_fields[],
    tpi_joint_extra_fields[], tpi_pair_link_fields[], tpi_pair_source_fields[], tpi_contact_fields[],
    tpi_dormant_fields[], tpi_order_member_fields[], tpi_command_fields[], tpi_queued_shape_fields[];
/* def_fields.c */
extern const field tpi_settings_fields[], tpi_character_fields[], tpi_limits_fields[], tpi_motor_fields[],
    tpi_spring_fields[], tpi_body_def_fields[], tpi_shape_def_fields[], tpi_geometry_def_fields[],
    tpi_joint_def_fields[], tpi_query_filter_fields[];
/* report_fields.c */
extern const field tpi_contact_event_fields[], tpi_contact_end_fields[], tpi_sensor_event_fields[],
    tpi_joint_break_fields[], tpi_body_event_fields[], tpi_move_event_fields[], tpi_command_result_fields[],
    tpi_move_result_fields[];

/* sections.c */

/* These drop `const`, so that one walk serves both those who read and those who write. */
static inline void *member_at(const tp_world *world, uint32_t offset) {
    return (char *)(uintptr_t)world + offset;
}
char *tpi_column_cells(const tp_world *world, const field *of);

static inline uint32_t *word_at(const tp_world *world, uint32_t offset) {
    return member_at(world, offset);
}

const section *tpi_section_at(uint32_t offset);
#define SECTION_OF(member) tpi_section_at(offsetof(tp_world, member))

/* The first row that is state. */
static inline uint32_t section_start(const section *of) {
    return of->is_table;
}

/* Makes room for `count` rows in all. */
tp_status tpi_section_reserve(tp_world *world, const section *of, uint32_t count);

/* One field that is hashed or saved, in every row of its section. */
typedef struct leaf {
    const field *field;
    char *cells; /* its place in row 0 */
    size_t stride;
    const struct leaf_path *path;
} leaf;

typedef void leaf_visitor(void *context, const leaf *found);

/* A null section means the world's own fields, which have one row. */
void tpi_visit_leaves(const tp_world *world, const section *of, leaf_visitor *visit, void *context);

enum { NAME_CAPACITY = 128 };

/* Such as "bodies.shaped.center". */
void tpi_leaf_name(const leaf *of, char name[NAME_CAPACITY]);
uint32_t tpi_value_size(field_kind kind);
/* Copies `count` values of `size` bytes. */
void tpi_copy_strided(void *to, size_t to_stride, const void *from, size_t from_stride, size_t size, size_t count);

#endif
