#include "world/world.h"

static const table_column JOINT_COLUMNS[] = {COLUMN(joint_table, records), COLUMN(joint_table, cores),
                                             COLUMN(joint_table, springs), COLUMN(joint_table, names),
                                             COLUMN(joint_table, nodes)};
static const table_column EXTRA_COLUMNS[] = {COLUMN(joint_extra_table, records)};

tp_status tpi_joints_init(tp_world *world) {
    TP_TRY(tpi_table_init(&world->memory, &world->joints.table, JOINT_COLUMNS, COUNT_OF(JOINT_COLUMNS)));
    TP_TRY(tpi_table_init(&world->memory, &world->joint_extras.table, EXTRA_COLUMNS, COUNT_OF(EXTRA_COLUMNS)));
    world->joint_extras.records[NONE].settings = (joint_settings){.axis = {1, 0}, .length = -1, .max_force = FLT_MAX};
    return TP_OK;
}

tp_status tpi_joints_reserve(tp_world *world) {
    TP_TRY(tpi_table_reserve(&world->memory, &world->joints.table, 1));
    TP_TRY(tpi_table_reserve(&world->memory, &world->joint_extras.table, 1));
    return array_reserve(&world->memory, &world->live_joints, world->joints.table.head.used + 1);
}

static void set_membership(tp_world *world, uint32_t index, void (*change)(list, uint32_t)) {
    const joint_core *core = &world->joints.cores[index];
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t end = side == 0 ? core->body_a : core->body_b;
        if (end != WORLD_BODY) {
            uint32_t *first = &edit_body(world, end)->first_joint;
            uint32_t *flags = &world->bodies.statuses[end].flags;
            change((list){&world->joints.table, (list_node *)world->joints.nodes, 2, first}, 2 * index + side);
            *flags = *first != NONE ? *flags | BODY_JOINTED : *flags & ~(uint32_t)BODY_JOINTED;
        }
    }
}

static void set_live(tp_world *world, uint32_t index, bool live) {
    index_array *all = &world->live_joints;
    joint_record *of = edit_joint(world, index);
    if (live && of->place == 0) {
        array_push(all, index);
        of->place = all->count;
    } else if (!live && of->place != 0) {
        uint32_t last = all->items[of->place - 1] = all->items[--all->count];
        edit_joint(world, last)->place = of->place;
        of->place = 0;
        table_touch(&world->joint_extras.table, of->extra);
    }
    flag_raise(&world->dirty.joints);
}

bool tpi_joint_should_be_live(const tp_world *world, uint32_t index) {
    solver_set a = set_of_body(world, world->joints.cores[index].body_a);
    solver_set b = set_of_body(world, world->joints.cores[index].body_b);
    return a != SET_DISABLED && b != SET_DISABLED && (a == SET_AWAKE || b == SET_AWAKE);
}

void tpi_joint_update_liveness(tp_world *world, uint32_t index) {
    set_live(world, index, tpi_joint_should_be_live(world, index));
}

void tpi_joint_refresh_pairs(tp_world *world, uint32_t index) {
    const joint_core *core = &world->joints.cores[index];
    if (core->body_a != WORLD_BODY) {
        /* A static body may have very many pieces, and one side of a pair is enough. */
        uint32_t end = type_of(world, core->body_b) == TP_DYNAMIC ? core->body_b : core->body_a;
        tpi_body_refresh(world, end);
    }
}

uint32_t tpi_joints_insert(tp_world *world, joint_record record, joint_core core) {
    uint32_t index = tpi_table_insert(&world->joints.table);
    record.serial = world->next_serial++;
    world->joints.records[index] = record;
    world->joints.cores[index] = core;
    set_membership(world, index, list_append);
    tpi_joint_update_liveness(world, index);
    if (!record.collide) {
        tpi_joint_refresh_pairs(world, index);
    }
    return index;
}

void tpi_joints_remove(tp_world *world, uint32_t index) {
    joint_record gone = world->joints.records[index];
    if (!gone.collide) {
        tpi_joint_refresh_pairs(world, index);
    }
    world->breakable_count -= can_break(settings_of_joint(world, index));
    set_live(world, index, false);
    set_membership(world, index, list_remove);
    if (gone.extra != NONE) {
        tpi_table_remove(&world->joint_extras.table, gone.extra);
    }
    tpi_name_clear(world, &world->joints.names[index]);
    tpi_table_remove(&world->joints.table, index);
}

joint_settings *tpi_joint_edit_settings(tp_world *world, uint32_t index) {
    joint_record *of = edit_joint(world, index);
    if (of->extra == NONE) {
        of->extra = tpi_table_insert(&world->joint_extras.table);
        flag_raise(&world->dirty.joints);
    }
    table_touch(&world->joint_extras.table, of->extra);
    return &world->joint_extras.records[of->extra].settings;
}

/* Walks both lists in step, so that it costs only as much as the shorter. */
bool tpi_bodies_are_exempt(const tp_world *world, uint32_t a, uint32_t b) {
    const list_node *nodes = (const list_node *)world->joints.nodes;
    uint32_t of_a = world->bodies.records[a].first_joint;
    uint32_t of_b = world->bodies.records[b].first_joint;
    for (; of_a != NONE && of_b != NONE; of_a = nodes[of_a].next, of_b = nodes[of_b].next) {
        if ((across_joint(world, of_a) == b && !world->joints.records[of_a / 2].collide) ||
            (across_joint(world, of_b) == a && !world->joints.records[of_b / 2].collide)) {
            return true;
        }
    }
    return false;
}

joint_plan tpi_joint_plan_of(const tp_world *world, uint32_t index) {
    const joint_settings *settings = settings_of_joint(world, index);
    joint_plan plan = {.break_force = settings->break_force, .break_torque = settings->break_torque};
    tpi_joint_type_of(world->joints.records[index].type)->describe(settings, &plan);
    return plan;
}
