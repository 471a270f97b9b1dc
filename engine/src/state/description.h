/* How the state is described: as sections of rows, whose columns hold records, which are made of named fields. */
#ifndef TOPPLE_STATE_DESCRIPTION_H
#define TOPPLE_STATE_DESCRIPTION_H

#include "def/def.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "hashes and saves take values as little-endian bytes");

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
    tpi_shape_fields[], tpi_piece_fields[], tpi_piece_hull_fields[], tpi_piece_source_fields[], tpi_joint_fields[],
    tpi_joint_core_fields[], tpi_joint_spring_fields[], tpi_joint_extra_fields[], tpi_pair_link_fields[],
    tpi_pair_source_fields[], tpi_contact_fields[], tpi_dormant_fields[], tpi_order_member_fields[],
    tpi_command_fields[], tpi_queued_shape_fields[], tpi_query_filter_fields[];
/* report_fields.c, which also has those that EVENT_KINDS names */
extern const field tpi_command_result_fields[], tpi_move_result_fields[];

/* sections.c */

/* These drop `const`, so that one walk serves both those who read and those who write. */
static inline void *member_at(const tp_world *world, uint32_t offset) {
    return (char *)(uintptr_t)world + offset;
}
char *tpi_column_cells(const tp_world *world, const field *of);

enum { MOST_FIELDS = 48 }; /* of one record */

/* The column, with the fields that its def declares merged into its own, in the order of their offsets. */
field tpi_whole_column(const field *of, field room[MOST_FIELDS]);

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
