#include "world/world.h"

static const table_column BODY_COLUMNS[] = {
    COLUMN(body_table, records),   COLUMN(body_table, statuses),      COLUMN(body_table, tags),
    COLUMN(body_table, poses),     COLUMN(body_table, last_poses),    COLUMN(body_table, velocities),
    COLUMN(body_table, inertias),  COLUMN(body_table, loads),         COLUMN(body_table, traits),
    COLUMN(body_table, forecasts), COLUMN(body_table, moves),         COLUMN(body_table, carries),
    COLUMN(body_table, names),     DERIVED_COLUMN(body_table, slots), DERIVED_COLUMN(body_table, pending),
};
static const table_column EXTRA_COLUMNS[] = {COLUMN(body_extra_table, records)};

static void stand_at_origin(body_table *bodies, uint32_t index) {
    bodies->poses[index].rotation = bodies->last_poses[index].rotation = NO_ROTATION;
    bodies->records[index].scale = (vec2){1, 1};
}

tp_status tpi_bodies_init(tp_world *world) {
    TP_TRY(tpi_table_init(&world->memory, &world->bodies.table, BODY_COLUMNS, COUNT_OF(BODY_COLUMNS)));
    TP_TRY(tpi_table_init(&world->memory, &world->body_extras.table, EXTRA_COLUMNS, COUNT_OF(EXTRA_COLUMNS)));
    stand_at_origin(&world->bodies, WORLD_BODY);
    world->body_extras.records[NONE].character.max_slope = PI / 4;
    return TP_OK;
}

tp_status tpi_bodies_reserve(tp_world *world, size_t more) {
    TP_TRY(tpi_table_reserve(&world->memory, &world->bodies.table, more));
    TP_TRY(array_reserve(&world->memory, &world->awake, world->bodies.table.head.used + more));
    return array_reserve(&world->memory, &world->kinematic, world->bodies.table.head.used + more);
}

uint32_t tpi_bodies_insert(tp_world *world) {
    uint32_t index = tpi_table_insert(&world->bodies.table);
    stand_at_origin(&world->bodies, index);
    world->bodies.statuses[index].flags = BODY_DISABLED;
    return index;
}

void tpi_bodies_retire(tp_world *world, uint32_t index) {
    tpi_body_set_flags(world, index, flags_of(world, index) | BODY_DISABLED);
    tpi_order_lose(world, index);
    body_record *gone = edit_body(world, index);
    tpi_name_clear(world, &world->bodies.names[index]);
    if (gone->extra != NONE) {
        tpi_table_remove(&world->body_extras.table, gone->extra);
        gone->extra = NONE;
    }
    tpi_table_retire(&world->bodies.table, index);
}

tp_status tpi_body_reserve_extra(tp_world *world, uint32_t index) {
    body_extra_table *extras = &world->body_extras;
    if (world->bodies.records[index].extra == NONE) {
        TP_TRY(tpi_table_reserve(&world->memory, &extras->table, 1));
        uint32_t extra = edit_body(world, index)->extra = tpi_table_insert(&extras->table);
        extras->records[extra] = extras->records[NONE];
    }
    return TP_OK;
}

static index_array *list_of(tp_world *world, solver_set where) {
    return where == SET_AWAKE ? &world->awake : &world->kinematic;
}

static void join_list(tp_world *world, uint32_t index, solver_set where) {
    index_array *members = list_of(world, where);
    edit_body(world, index)->place = members->count;
    array_push(members, index);
    expire_bounds(world, index);
    flag_raise(&world->dirty.schedule);
}

static void leave_list(tp_world *world, uint32_t index, solver_set where) {
    body_table *bodies = &world->bodies;
    index_array *members = list_of(world, where);
    uint32_t last = members->items[--members->count];
    uint32_t place = edit_body(world, last)->place = bodies->records[index].place;
    members->items[place] = last;
    edit_body(world, index)->place = 0;
    table_touch(&world->body_extras.table, bodies->records[index].extra);
    bodies->forecasts[index] = bodies->moves[index] = (displacement){0};
    bodies->slots[index] = 0;
    flag_raise(&world->dirty.schedule);
}

static void move_pieces(tp_world *world, uint32_t index, solver_set from, solver_set to) {
    bool dozes = from == SET_AWAKE && to == SET_ASLEEP;
    FOR_EACH_PIECE (each, world, index) {
        tpi_indexes_leave(world, each, from);
        tpi_indexes_enter(world, each, to);
        if (!dozes || !same_bounds(world->pieces.boxes[each],
                                   world->pieces.old_boxes[each])) { /* falling asleep changes no pair */
            tpi_piece_refit(world, each);
        }
    }
    flag_raise(&world->dirty.pairs);
}

void tpi_body_set_flags(tp_world *world, uint32_t index, uint32_t flags) {
    solver_set from = set_of_body(world, index);
    solver_set to = set_for_flags(flags);
    edit_status(world, index)->flags = is_active(to) ? flags : flags & ~(uint32_t)BODY_FAST;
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
    FOR_EACH_TIE (node, world, index) {
        tpi_joint_update_liveness(world, node / 2);
    }
}

void tpi_body_refresh(tp_world *world, uint32_t index) {
    if (!is_pending(world, index, PENDING_PAIRS)) {
        FOR_EACH_PIECE (each, world, index) {
            tpi_piece_refresh(world, each);
        }
        table_touch(&world->bodies.table, index);
        set_pending(world, index, PENDING_PAIRS, true);
    }
}

void tpi_body_place(tp_world *world, uint32_t index, tp_pose pose) {
    if (!is_finite_pose(pose)) {
        return;
    }
    table_touch(&world->bodies.table, index);
    world->bodies.poses[index] = world->bodies.last_poses[index] = pose;
    world->bodies.carries[index].position = (vec2){0, 0};
    FOR_EACH_PIECE (each, world, index) {
        tpi_piece_refit(world, each);
    }
}

void tpi_body_advance(tp_world *world, uint32_t index, vec2 position, vec2 stride) {
    piece_table *pieces = &world->pieces;
    world->bodies.poses[index].position = position;
    world->bodies.last_poses[index] = world->bodies.poses[index];
    world->bodies.carries[index].position = (vec2){0, 0};
    expire_bounds(world, index);
    FOR_EACH_PIECE (each, world, index) {
        tp_bounds needed = bounds_grown(hull_bounds(hull_of_piece(world, each), world->bodies.poses[index]),
                                        world->measures.margin / 2);
        if (margin_within(pieces->boxes[each], needed) < 0) {
            float lead = 3.8f * minf(0.05f * world->settings.units_per_meter,
                                     pieces->hulls[each].max_margin); /* more, the step would trim */
            pieces->boxes[each] =
                bounds_grown(bounds_swept(needed, mul(unit_or(stride, stride), 0.85f * lead)), 0.15f * lead);
            tpi_indexes_update(world, each, SET_KINEMATIC);
            flag_raise(&world->dirty.boxes);
        }
    }
}
