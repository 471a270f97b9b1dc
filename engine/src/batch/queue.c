/* Copies commands, and all that they point to. A def is checked first, since only a sound one says how much to copy. */
#include "batch/command.h"

#include <string.h>

enum { READS_BODY = 1, READS_SHAPE = 2, READS_JOINT = 4, READS_FILTER = 8, READS_NAME = 16 };

static uint32_t pointers_read(const tp_command *command) {
    switch (command->kind) {
    case TP_COMMAND_CREATE_BODY: return READS_BODY | (command->shape_def != NULL ? READS_SHAPE : 0);
    case TP_COMMAND_REDECLARE_BODY: return READS_BODY;
    case TP_COMMAND_SET_NAME: return READS_NAME;
    case TP_COMMAND_SET_CONTACT_MATERIAL:
    case TP_COMMAND_SET_FIELD:
    case TP_COMMAND_CREATE_SHAPE:
    case TP_COMMAND_REPLACE_SHAPE: return READS_SHAPE;
    case TP_COMMAND_REDECLARE_JOINT:
    case TP_COMMAND_CREATE_JOINT: return READS_JOINT;
    case TP_COMMAND_MOVE: return command->filter != NULL ? READS_FILTER : 0;
    default: return 0;
    }
}

bool tpi_is_command_kind(tp_command_kind kind) {
    return (kind >= TP_COMMAND_EXPLODE && kind <= TP_COMMAND_SLEEP_ISLAND) ||
           (kind >= TP_COMMAND_DESTROY_JOINT && kind <= TP_COMMAND_REPLACE_SHAPE) ||
           (kind >= TP_COMMAND_FORCE && kind <= TP_COMMAND_REDECLARE_JOINT);
}

static tp_status check_command(const tp_command *command) {
    uint32_t reads = pointers_read(command);
    TP_REQUIRE(tpi_is_command_kind(command->kind), "kind must be a TP_COMMAND_ value, got %d", command->kind);
    TP_TRY(tpi_check_reserved("tp_command", command->reserved, sizeof command->reserved));
    TP_REQUIRE(!(reads & READS_NAME) || command->name != NULL, "name must not be null");
    TP_TRY(reads & READS_BODY ? tpi_blame(tpi_check_body_def(command->body_def), "body_def") : TP_OK);
    TP_TRY(reads & READS_SHAPE ? tpi_blame(tpi_check_shape_def(command->shape_def), "shape_def") : TP_OK);
    TP_TRY(reads & READS_JOINT ? tpi_blame(tpi_check_joint_def(command->joint_def), "joint_def") : TP_OK);
    return reads & READS_FILTER
               ? tpi_check_reserved("tp_query_filter", command->filter->reserved, sizeof command->filter->reserved)
               : TP_OK;
}

void tpi_command_narrow(tp_command *command) {
    *command = check_command(command) == TP_OK ? *command : (tp_command){0};
    uint32_t reads = pointers_read(command);
    command->body_def = reads & READS_BODY ? command->body_def : NULL;
    command->shape_def = reads & READS_SHAPE ? command->shape_def : NULL;
    command->joint_def = reads & READS_JOINT ? command->joint_def : NULL;
    command->filter = reads & READS_FILTER ? command->filter : NULL;
    command->name = reads & READS_NAME ? command->name : NULL;
}

static tp_status copy_outline(tp_world *world, const tp_geometry_def *outline, queued_shape *copy) {
    batch_queue *queue = &world->queue;
    copy->is_inline = true;
    tp_geometry_def used = copy->outline = tpi_used_fields(outline);
    tpi_point_at_arrays(&copy->outline, NULL, NULL);
    uint32_t point = queue->points.count;
    uint32_t byte = queue->cells.count;
    uint32_t gap = used.kind_count + used.hole_count > 0 ? -byte % 4u : 0; /* which aligns those 4-byte words */
    copy->first = used.kind == TP_TILES ? byte + gap : point;
    copy->second = used.kind == TP_TILES ? point : byte + gap;
    TP_TRY(array_reserve_more(&world->memory, &queue->points, used.point_count + 1));
    TP_TRY(array_reserve_more(&world->memory, &queue->cells, gap + bytes_after_points(&used) + 1));
    memset(queue->cells.items + byte, 0, gap);
    tpi_pack_arrays(&used, queue->points.items + point, queue->cells.items + byte + gap);
    queue->points.count += used.point_count;
    queue->cells.count += gap + (uint32_t)bytes_after_points(&used);
    return TP_OK;
}

static tp_status copy_shape(tp_world *world, const tp_shape_def *def) {
    queued_shape copy = {.def = *def};
    copy.def.inline_geometry = NULL;
    TP_TRY(def->inline_geometry != NULL ? copy_outline(world, def->inline_geometry, &copy) : TP_OK);
    return array_append(&world->memory, &world->queue.shapes, copy);
}

static tp_status copy_name(tp_world *world, const char *name) {
    byte_array *bytes = &world->queue.cells;
    size_t size = strlen(name) + 1;
    TP_TRY(array_reserve_more(&world->memory, bytes, size));
    memcpy(bytes->items + bytes->count, name, size);
    bytes->count += (uint32_t)size;
    return TP_OK;
}

static tp_status copy_command(tp_world *world, const tp_command *command) {
    batch_queue *queue = &world->queue;
    uint32_t reads = pointers_read(command);
    TP_TRY(reads & READS_BODY ? array_append(&world->memory, &queue->bodies, *command->body_def) : TP_OK);
    TP_TRY(reads & READS_SHAPE ? copy_shape(world, command->shape_def) : TP_OK);
    TP_TRY(reads & READS_JOINT ? array_append(&world->memory, &queue->joints, *command->joint_def) : TP_OK);
    TP_TRY(reads & READS_FILTER ? array_append(&world->memory, &queue->filters, *command->filter) : TP_OK);
    uint32_t name = reads & READS_NAME ? queue->cells.count + 1 : NONE;
    TP_TRY(reads & READS_NAME ? copy_name(world, command->name) : TP_OK);
    array_push(&queue->commands, (queued_command){
                                     .kind = command->kind,
                                     .flags = command->flags,
                                     .body = command->body,
                                     .shape = command->shape,
                                     .joint = command->joint,
                                     .tag = command->tag,
                                     .place = command->place,
                                     .place_a = command->place_a,
                                     .vector = command->vector,
                                     .point = command->point,
                                     .scalar = command->scalar,
                                     .option = command->option,
                                     .body_def = reads & READS_BODY ? queue->bodies.count : NONE,
                                     .shape_def = reads & READS_SHAPE ? queue->shapes.count : NONE,
                                     .joint_def = reads & READS_JOINT ? queue->joints.count : NONE,
                                     .filter = reads & READS_FILTER ? queue->filters.count : NONE,
                                     .other = command->other,
                                     .name = name,
                                 });
    return TP_OK;
}

static void refuse_command(batch_queue *queue) {
    if (queue->refusal[0] == '\0') {
        memcpy(queue->refusal, tpi_last_error(), strlen(tpi_last_error()));
    }
    array_push(&queue->commands, (queued_command){.kind = COMMAND_REFUSED});
}

tp_status tpi_batch_queue_commands(tp_world *world, const tp_command *commands, uint32_t count) {
    TP_REQUIRE(commands != NULL || count == 0, "commands must not be null when count is %u", count);
    TP_TRY(array_reserve_more(&world->memory, &world->queue.commands, count));
    batch_queue earlier = world->queue;
    for (uint32_t i = 0; i < count; i++) {
        if (check_command(&commands[i]) != TP_OK) {
            refuse_command(&world->queue);
        } else if (copy_command(world, &commands[i]) != TP_OK) {
            tpi_queue_rewind(&world->queue, &earlier);
            return TP_ERROR_MEMORY;
        }
    }
    return TP_OK;
}
