#include "world/world.h"

static const column BODY_COLUMNS[] = {
    COLUMN(body_table, records),       COLUMN(body_table, statuses),   COLUMN(body_table, tags),
    COLUMN(body_table, poses),         COLUMN(body_table, last_poses), COLUMN(body_table, velocities),
    COLUMN(body_table, inertias),      COLUMN(body_table, loads),      COLUMN(body_table, drags),
    COLUMN(body_table, forecasts),     COLUMN(body_table, moves),      COLUMN(body_table, held_inertias),
    DERIVED_COLUMN(body_table, slots),
};
static const column EXTRA_COLUMNS[] = {COLUMN(body_extra_table, records)};

static void stand_at_origin(body_table *bodies, uint32_t index) {
    bodies->poses[index].rotation = bodies->last_poses[index].rotation = NO_ROTATION;
    bodies->records[index].scale = (vec2){1, 1};
}

tp_status bodies_init(tp_world *world) {
    TP_TRY(table_init(&world->memory, &world->bodies.table, BODY_COLUMNS, COUNT_OF(BODY_COLUMNS)));
    TP_TRY(table_init(&world->memory, &world->body_extras.table, EXTRA_COLUMNS, COUNT_OF(EXTRA_COLUMNS)));
    stand_at_origin(&world->bodies, WORLD_BODY);
    world->body_extras.records[NONE].character.max_slope = PI / 4;
    return TP_OK;
}

tp_status bodies_reserve(tp_world *world, size_t more) {
    TP_TRY(table_reserve(&world->memory, &world->bodies.table, more));
    TP_TRY(array_reserve(&world->memory, &world->awake, world->bodies.table.head.used + more));
    return array_reserve(&world->memory, &world->kinematic, world->bodies.table.head.used + more);
}

uint32_t bodies_insert(tp_world *world) {
    uint32_t index = table_insert(&world->bodies.table);
    stand_at_origin(&world->bodies, index);
    world->bodies.statuses[index].flags = BODY_DISABLED;
    return index;
}

void bodies_retire(tp_world *world, uint32_t index) {
    body_set_flags(world, index, flags_of(world, index) | BODY_DISABLED);
    order_lose(world, index);
    body_record *gone = edit_body(world, index);
    if (gone->extra != NONE) {
        table_remove(&world->body_extras.table, gone->extra);
        gone->extra = NONE;
    }
    table_retire(&world->bodies.table, index);
}

tp_status body_reserve_extra(tp_world *world, uint32_t index) {
    body_extra_table *extras = &world->body_extras;
    if (world->bodies.records[index].extra == NONE) {
        TP_TRY(table_reserve(&world->memory, &extras->table, 1));
        uint32_t extra = edit_body(world, index)->extra = table_insert(&extras->table);
        extras->records[extra] = extras->records[NONE];
    }
    return TP_OK;
}

static index_array *list_of(tp_world *world, home where) {
    return where == HOME_AWAKE ? &world->awake : &world->kinematic;
}

static void join_list(tp_world *world, uint32_t index, home where) {
    index_array *members = list_of(world, where);
    edit_body(world, index)->place = members->count;
    array_push(members, index);
    world->bodies.statuses[index].slack = -1;
    flag_raise(&world->chores.schedule);
}

static void leave_list(tp_world *world, uint32_t index, home where) {
    body_table *bodies = &world->bodies;
    index_array *members = list_of(world, where);
    uint32_t last = members->items[--members->count];
    uint32_t place = edit_body(world, last)->place = bodies->records[index].place;
    members->items[place] = last;
    edit_body(world, index)->place = 0;
    table_touch(&world->body_extras.table, bodies->records[index].extra);
    bodies->forecasts[index] = bodies->moves[index] = (quad){0};
    bodies->slots[index] = 0;
    flag_raise(&world->chores.schedule);
}

static void move_pieces(tp_world *world, uint32_t index, home from, home to) {
    bool dozes = from == HOME_AWAKE && to == HOME_ASLEEP;
    FOR_EACH_PIECE (each, world, index) {
        indexes_leave(world, each, from);
        indexes_enter(world, each, to);
        if (!dozes || !same_bounds(world->pieces.boxes[each],
                                   world->pieces.old_boxes[each])) { /* falling asleep changes no pair */
            piece_refit(world, each);
        }
    }
    flag_raise(&world->chores.pairs);
}

void body_set_flags(tp_world *world, uint32_t index, uint32_t flags) {
    home from = body_home(world, index);
    home to = home_of(flags);
    edit_status(world, index)->flags = is_active(to) ? flags : flags & ~(uint32_t)BODY_FLYING;
    if (from == to) {
        return;
    }
    if (is_active(from)) {
        leave_list(world, index, from);
    }
    if (is_active(to)) {
        join_list(world, index, to);
    }
    move_pieces(world, index, from, to);
    FOR_EACH_JOINT_NODE (node, world, index) {
        joint_update_liveness(world, node / 2);
    }
}

void body_place(tp_world *world, uint32_t index, tp_pose pose) {
    if (!is_finite_pose(pose)) {
        return;
    }
    table_touch(&world->bodies.table, index);
    world->bodies.poses[index] = world->bodies.last_poses[index] = pose;
    FOR_EACH_PIECE (each, world, index) {
        piece_refit(world, each);
    }
}
