/* Each body has a cursor into its shapes. Each wanted tag has the shape to search from: no older one has that tag. It
 * is NONE while no shape before the cursor has the tag. */
#include "batch/command.h"

enum { CURSOR_SCOPE = 1 << TABLE_INDEX_BITS }; /* plus the body's row; a tag's scope is that row alone */

void tpi_want_shape_tags(const tp_world *world, const tag_table *tags) {
    for (uint32_t place = 0; place < world->queue.commands.count; place++) {
        const queued_command *command = &world->queue.commands.items[place];
        uint32_t body = finds_shape_by_tag(command) ? tpi_command_body(world, command) : NONE;
        if (body != NONE) {
            *tpi_tag_slot(tags, body, command->tag) = (tag_slot){command->tag, body, NONE};
            *tpi_tag_slot(tags, CURSOR_SCOPE + body, 0) =
                (tag_slot){0, CURSOR_SCOPE + body, world->bodies.records[body].first_shape};
        }
    }
}

uint32_t tpi_find_tagged_shape(const tp_world *world, const tag_table *tags, uint32_t body_index, uint64_t tag) {
    const shape_table *shapes = &world->shapes;
    uint32_t *found = &tpi_tag_slot(tags, body_index, tag)->row;
    uint32_t *cursor = &tpi_tag_slot(tags, CURSOR_SCOPE + body_index, 0)->row;
    for (; *found == NONE && *cursor != NONE; *cursor = shapes->nodes[*cursor].next) {
        tag_slot *passed = tpi_tag_slot(tags, body_index, shapes->records[*cursor].tag);
        if (passed->scope != 0 && passed->row == NONE) {
            passed->row = *cursor;
        }
    }
    while (*found != NONE && shapes->records[*found].tag != tag) {
        *found = shapes->nodes[*found].next;
    }
    return *found;
}

void tpi_note_new_tag(const tp_world *world, const tag_table *tags, uint32_t shape_index) {
    const shape_record *of = &world->shapes.records[shape_index];
    tag_slot *slot = tags->slots != NULL ? tpi_tag_slot(tags, of->body, of->tag) : NULL;
    if (slot != NULL && slot->scope != 0) {
        slot->row = world->bodies.records[of->body].first_shape;
    }
}
