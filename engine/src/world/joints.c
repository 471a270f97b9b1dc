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
    TP_TRY(tpi_table_reserve(&world->memory, &world->joint_extras.table, 1 + LEG_COUNT));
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

static bool gear_should_be_live(const tp_world *world, uint32_t index) {
    uint32_t bodies[COUPLING_ENDS], sets = 0;
    tpi_coupling_bodies(world, index, bodies);
    for (int end = 0; end < COUPLING_ENDS; end++) {
        sets |= 1u << set_of_body(world, bodies[end]);
    }
    return (sets & (1u << SET_DISABLED | 1u << SET_AWAKE)) == 1u << SET_AWAKE;
}

bool tpi_joint_should_be_live(const tp_world *world, uint32_t index) {
    uint8_t type = world->joints.records[index].type;
    if (type == TP_JOINT_GEAR || type == TP_JOINT_FILTER) {
        return type == TP_JOINT_GEAR && gear_should_be_live(world, index);
    }
    solver_set a = set_of_body(world, world->joints.cores[index].body_a);
    solver_set b = set_of_body(world, world->joints.cores[index].body_b);
    return a != SET_DISABLED && b != SET_DISABLED && (a == SET_AWAKE || b == SET_AWAKE);
}

void tpi_joint_update_liveness(tp_world *world, uint32_t index) {
    if (world->joints.records[index].type == TP_JOINT_GEAR) {
        table_touch(&world->joints.table, index);
        world->joints.cores[index].body_a = tpi_gear_end(world, index, 0);
        world->joints.cores[index].body_b = tpi_gear_end(world, index, 1);
    }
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
    if (record.type == TP_JOINT_GEAR) {
        return index;
    }
    set_membership(world, index, list_append);
    tpi_joint_update_liveness(world, index);
    if (!record.collide) {
        tpi_joint_refresh_pairs(world, index);
    }
    return index;
}

void tpi_joints_remove(tp_world *world, uint32_t index) {
    while (first_gear_of(world, index) != NONE) {
        tpi_joints_remove(world, first_gear_of(world, index) / 2);
    }
    joint_record gone = world->joints.records[index];
    if (!gone.collide && gone.type != TP_JOINT_GEAR) {
        tpi_joint_refresh_pairs(world, index);
    }
    world->breakable_count -= can_break(settings_of_joint(world, index));
    set_live(world, index, false);
    if (gone.type == TP_JOINT_GEAR) {
        tpi_gear_unlink(world, index);
    } else {
        set_membership(world, index, list_remove);
    }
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
        const float *forces = world->joints.cores[index].forces;
        world->joint_extras.records[of->extra] = (joint_extra){
            world->joint_extras.records[NONE].settings, .loads.force = {forces[AXIS_ALONG], forces[AXIS_ACROSS]}};
        world->joint_extras.records[of->extra].settings.motor.max_force = of->has_strong_motor ? FLT_MAX : 0;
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

void tpi_plan_joint(const tp_world *world, uint32_t index, joint_plan *out) {
    static const joint_plan idle;
    const joint_settings *settings = settings_of_joint(world, index);
    *out = idle;
    out->break_force = settings->break_force, out->break_torque = settings->break_torque;
    tpi_joint_type_of(world->joints.records[index].type)->describe(settings, out);
}

tp_status tpi_check_joint_rows(const tp_world *world, const tp_joint *joints, uint32_t count, const float *rows,
                               size_t length, size_t floats) {
    TP_REQUIRE(length == (uint64_t)count * floats, "length must be %zu for each of %u joints, got %zu", floats, count,
               length);
    TP_REQUIRE(count == 0 || (joints != NULL && rows != NULL), "joints and rows must not be null");
    for (uint32_t i = 0; i < count; i++) {
        if (find_joint(world, joints[i]) == NONE) {
            TP_TRY(tpi_blame(tpi_excuse_handle(world, "joint", joints[i].bits), "joints[%u]", i));
        }
    }
    return TP_OK;
}
