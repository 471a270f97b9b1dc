/* Walks the description. */
#include "state/description.h"

#include <string.h>

typedef struct leaf_path {
    const char *name;
    const struct leaf_path *outer;
} leaf_path;

char *tpi_column_cells(const tp_world *world, const field *of) {
    char *cells;
    memcpy(&cells, member_at(world, of->offset), sizeof cells);
    return cells;
}

const section *tpi_section_at(uint32_t offset) {
    const section *found = tpi_world_sections;
    while (found->offset != offset) {
        found++;
    }
    return found;
}

tp_status tpi_section_reserve(tp_world *world, const section *of, uint32_t count) {
    uint32_t *capacity = word_at(world, of->capacity);
    uint32_t held = *word_at(world, of->count);
    if (count <= *capacity) {
        return TP_OK;
    }
    if (of->is_table) {
        return tpi_table_grow(&world->memory, member_at(world, of->offset), count);
    }
    if (of->reserve != NULL) {
        return of->reserve(world, count - held);
    }
    return tpi_array_grow(&world->memory, member_at(world, of->columns->offset), capacity, of->columns->size, count,
                          held);
}

static void insert_by_offset(field *fields, uint32_t count, field added) {
    for (; count > 0 && fields[count - 1].offset > added.offset; count--) {
        fields[count] = fields[count - 1];
    }
    fields[count] = added;
}

field tpi_whole_column(const field *of, field room[MOST_FIELDS]) {
    field whole = *of;
    uint32_t count = 0;
    if (of->def != NULL) {
        FOR_EACH_FIELD (each, of->def) {
            const field_store *store = &each->store;
            if (store->column == of->offset) {
                field_kind kind = each->kind == WORD && store->size == 1 ? BYTE : each->kind;
                insert_by_offset(room, count++, (field){store->name, store->offset, store->size, kind});
            }
        }
        FOR_EACH_FIELD (each, of->fields) {
            insert_by_offset(room, count++, *each);
        }
        room[count].name = NULL;
        whole.fields = room;
    }
    return whole;
}

static void visit_field(leaf at, leaf_visitor *visit, void *context) {
    leaf_path path = {at.field->name, at.path};
    at.path = &path;
    if (at.field->kind < RECORD) {
        visit(context, &at);
    } else if (at.field->kind == RECORD) {
        FOR_EACH_FIELD (each, at.field->fields) {
            visit_field((leaf){each, at.cells + each->offset, at.stride, &path}, visit, context);
        }
    }
}

void tpi_visit_leaves(const tp_world *world, const section *of, leaf_visitor *visit, void *context) {
    static const field whole = {"world", .kind = RECORD, .fields = tpi_world_fields};
    if (of == NULL) {
        visit_field((leaf){&whole, member_at(world, 0), 0, NULL}, visit, context);
        return;
    }
    leaf_path path = {of->name, NULL};
    FOR_EACH_FIELD (each, of->columns) {
        field room[MOST_FIELDS];
        field whole_column = tpi_whole_column(each, room);
        char *cells = tpi_column_cells(world, each);
        /* A list that was never allocated has no rows, so any place will do for its cells. */
        visit_field((leaf){&whole_column, cells != NULL ? cells : member_at(world, 0), each->size, &path}, visit,
                    context);
    }
}

static size_t write_path(const leaf_path *path, char *name) {
    size_t length = path->outer != NULL ? write_path(path->outer, name) : 0;
    if (length > 0 && path->name[0] != '\0') {
        name[length++] = '.';
    }
    memcpy(name + length, path->name, strlen(path->name) + 1);
    return length + strlen(path->name);
}

void tpi_leaf_name(const leaf *of, char name[NAME_CAPACITY]) {
    write_path(of->path, name);
}

uint32_t tpi_value_size(field_kind kind) {
    return kind <= BYTE ? 1 : kind == LONG || kind == HANDLE ? 8 : 4;
}

static inline void copy_each(char *to, size_t to_stride, const char *from, size_t from_stride, size_t size,
                             size_t count) {
    for (size_t i = 0; i < count; i++) {
        memcpy(to + i * to_stride, from + i * from_stride, size);
    }
}

/* A copy whose size is known is a single move. */
void tpi_copy_strided(void *to, size_t to_stride, const void *from, size_t from_stride, size_t size, size_t count) {
    switch (size) {
    case 1: copy_each(to, to_stride, from, from_stride, 1, count); break;
    case 4: copy_each(to, to_stride, from, from_stride, 4, count); break;
    case 8: copy_each(to, to_stride, from, from_stride, 8, count); break;
    case 16: copy_each(to, to_stride, from, from_stride, 16, count); break;
    default: copy_each(to, to_stride, from, from_stride, size, count);
    }
}
