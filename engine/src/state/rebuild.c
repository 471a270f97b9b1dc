/* The order of the rebuilding, and its small parts: the world's own fields, the bulk order and the batch. */
#include "state/rebuild.h"
#include "batch/batch.h"
#include "edit/edit.h"

#include <string.h>

static bool is_terminated(const char text[ERROR_CAPACITY]) {
    return text[ERROR_CAPACITY - 1] == '\0';
}

static tp_status check_own_fields(const tp_world *world) {
    TP_TRY(tpi_check_range("id", world->id, 1, UINT16_MAX));
    TP_TRY(tpi_check_settings(&world->settings));
    TP_REQUIRE(is_terminated(world->queue.refusal) && is_terminated(world->outcome.first_error),
               "a message has no end");
    return tpi_check_layer_matrix(world->layer_matrix);
}

static tp_status rebuild_tables(tp_world *world) {
    FOR_EACH_SECTION (each) {
        table *rows = member_at(world, each->offset);
        bool may_retire = rows == &world->bodies.table || rows == &world->shapes.table || rows == &world->pieces.table;
        TP_TRY(each->is_table ? tpi_blame(tpi_rebuild_table(rows, may_retire), "%s", each->name) : TP_OK);
    }
    return TP_OK;
}

static tp_status rebuild_order(tp_world *world) {
    for (uint32_t place = 0; place < world->order.members.count; place++) {
        uint32_t index = world->order.members.items[place].body;
        TP_REQUIRE(index == NONE || is_live_row(&world->bodies.table, index),
                   "the bulk order lists row %u, which is no body", index);
    }
    tpi_order_link(world);
    return TP_OK;
}

static tp_status check_overrides(const tp_world *world) {
    for (uint32_t i = 0; i < world->overrides.count; i++) {
        const contact_override *each = &world->overrides.items[i];
        TP_REQUIRE(key_high(each->key) < key_low(each->key) && is_live_row(&world->shapes.table, key_high(each->key)) &&
                       is_live_row(&world->shapes.table, key_low(each->key)) && (i == 0 || each[-1].key < each->key),
                   "override %u cannot be of shapes %u and %u", i, key_high(each->key), key_low(each->key));
        TP_REQUIRE(minf(minf(each->friction, each->restitution), each->rolling_resistance) >= 0,
                   "override %u has a negative number", i);
    }
    return TP_OK;
}

/* What a command says is checked when it is applied. Here it need only point at what exists. */
static tp_status check_queue(const batch_queue *queue) {
    for (uint32_t i = 0; i < queue->commands.count; i++) {
        const queued_command *each = &queue->commands.items[i];
        TP_REQUIRE(each->kind == COMMAND_REFUSED || tpi_is_command_kind(each->kind), "command %u has kind %d", i,
                   each->kind);
        TP_REQUIRE(each->body_def <= queue->bodies.count && each->shape_def <= queue->shapes.count &&
                       each->joint_def <= queue->joints.count && each->filter <= queue->filters.count,
                   "command %u names a def that does not exist", i);
        TP_REQUIRE(each->name <= queue->cells.count &&
                       (each->name == NONE ||
                        memchr(queue->cells.items + each->name - 1, 0, queue->cells.count - each->name + 1)),
                   "the name in command %u is missing", i);
    }
    for (uint32_t i = 0; i < queue->shapes.count; i++) {
        const queued_shape *each = &queue->shapes.items[i];
        tp_geometry_def used = tpi_used_fields(&each->outline);
        bool is_aligned = used.kind_count + used.hole_count == 0 || first_queued_byte(each) % sizeof(uint32_t) == 0;
        TP_REQUIRE(is_aligned && first_queued_byte(each) + bytes_after_points(&used) <= queue->cells.count,
                   "the cells of queued shape %u are missing", i);
        TP_REQUIRE((uint64_t)first_queued_point(each) + used.point_count <= queue->points.count,
                   "the points of queued shape %u are missing", i);
    }
    return TP_OK;
}

/* A caller indexes by these. */
static tp_status check_outcome(const tp_world *world) {
    const batch_outcome *outcome = &world->outcome;
    for (uint32_t i = 0; i < outcome->results.count; i++) {
        uint32_t move = outcome->results.items[i].move;
        TP_REQUIRE(move == 0 || move < outcome->moves.count, "result %u names move %u, which does not exist", i, move);
    }
    for (uint32_t i = 0; i < outcome->moves.count; i++) {
        TP_TRY(
            tpi_check_range("a move's contact_count", outcome->moves.items[i].contact_count, 0, TP_MAX_MOVE_CONTACTS));
    }
    return TP_OK;
}

static tp_status check_rising(const tp_world *world, const char *name, const index_array *bodies) {
    for (uint32_t i = 0, before = NONE; i < bodies->count; before = bodies->items[i++]) {
        TP_TRY(tpi_check_range(name, bodies->items[i], before + 1, world->bodies.table.head.used - 1));
    }
    return TP_OK;
}

static tp_status check_teleports(tp_world *world) {
    for (uint32_t i = 0; i < world->teleports.recent.count; i++) {
        uint32_t index = world->teleports.recent.items[i];
        TP_REQUIRE(is_readable_row(&world->bodies.table, index) && !is_pending(world, index, PENDING_TELEPORT),
                   "the recent teleports cannot list row %u", index);
        set_pending(world, index, PENDING_TELEPORT, true);
    }
    TP_TRY(check_rising(world, "an earlier teleport", &world->teleports.earlier));
    return check_rising(world, "a placed body", &world->outcome.placed);
}

/* A save of format 1 does not say which pieces and joints are the older, and went by their rows. */
static void migrate_serials(tp_world *world) {
    if (world->next_serial > 0) {
        return;
    }
    FOR_EACH_ROW (index, &world->joints) {
        world->joints.records[index].serial = world->next_serial++;
    }
    FOR_EACH_ROW (index, &world->pieces) {
        world->pieces.serials[index] = world->next_serial++;
    }
}

tp_status tpi_rebuild_world(tp_world *world, const uint8_t *geometry_data, size_t size) {
    TP_TRY(check_own_fields(world));
    TP_TRY(rebuild_tables(world));
    migrate_serials(world);
    TP_TRY(tpi_rebuild_bodies(world));
    TP_TRY(tpi_rebuild_joints(world));
    TP_TRY(tpi_rebuild_shapes(world, geometry_data, size));
    TP_TRY(tpi_rebuild_pairs(world));
    TP_TRY(rebuild_order(world));
    TP_TRY(check_overrides(world));
    TP_TRY(check_queue(&world->queue));
    TP_TRY(check_outcome(world));
    TP_TRY(check_teleports(world));
    tpi_unmark_retired(&world->bodies.table);
    tpi_unmark_retired(&world->shapes.table);
    tpi_unmark_retired(&world->pieces.table);
    return TP_OK;
}
