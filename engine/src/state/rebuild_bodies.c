/* Bodies and joints, and the lists of those that the step visits. */
#include "state/rebuild.h"

static bool is_rotation(tp_rotation of) {
    return fabsf(square(of.cos) + square(of.sin) - 1) < 0.01f;
}

static bool is_blank(body_inertia of) {
    return of.inverse_mass == 0 && of.inverse_inertia == 0 && is_zero(of.local_center);
}

static tp_status check_body(const tp_world *world, uint32_t index) {
    const body_table *bodies = &world->bodies;
    uint32_t flags = flags_of(world, index);
    tp_body_def def = tpi_body_def_of(world, index);
    def.position = def.velocity = (vec2){0, 0}; /* a run can take these where no def may put them */
    def.spin = 0;
    TP_TRY(tpi_check_body_def(&def));
    TP_REQUIRE(!(flags & BODY_QUEUED), "flags cannot be 0x%x", flags);
    TP_REQUIRE(is_rotation(bodies->poses[index].rotation) && is_rotation(bodies->last_poses[index].rotation),
               "its rotation is not of unit length");
    TP_REQUIRE(def.type == TP_DYNAMIC || (is_blank(bodies->inertias[index]) && !def.asleep),
               "only a dynamic body can have mass, or sleep");
    TP_REQUIRE(is_active(set_for_flags(flags)) || !(flags & BODY_FAST), "it cannot fly while it takes no part");
    TP_REQUIRE(!(flags & BODY_TARGETED) || is_rotation(extra_of(world, index)->target.rotation), "it has no target");
    return TP_OK;
}

/* With every member in its place and as many members as there should be, none is missing or repeated. */
static tp_status rebuild_body_list(tp_world *world, const index_array *members, solver_set where) {
    for (uint32_t place = 0; place < members->count; place++) {
        uint32_t index = members->items[place];
        TP_REQUIRE(is_live_row(&world->bodies.table, index), "it lists row %u, which is no body", index);
        world->bodies.records[index].place = place;
    }
    uint32_t count = 0;
    FOR_EACH_ROW (index, &world->bodies) {
        uint32_t place = world->bodies.records[index].place;
        if (set_of_body(world, index) == where) {
            TP_REQUIRE(place < members->count && members->items[place] == index, "it lacks body %u", index);
            count++;
        }
    }
    TP_REQUIRE(count == members->count, "it must list %u bodies, and lists %u", count, members->count);
    return TP_OK;
}

tp_status tpi_rebuild_bodies(tp_world *world) {
    body_table *bodies = &world->bodies;
    TP_TRY(tpi_blame(tpi_check_ownership(&world->memory, &bodies->table, &bodies->records->extra, sizeof(body_record),
                                         &world->body_extras.table),
                     "bodies"));
    FOR_EACH_ROW (index, bodies) {
        TRY_ROW("body", index, check_body(world, index));
    }
    FOR_EACH_RETIRED_ROW (index, &bodies->table) {
        TP_REQUIRE(set_of_body(world, index) == SET_DISABLED, "body %u is destroyed, but not disabled", index);
    }
    TP_TRY(tpi_blame(rebuild_body_list(world, &world->awake, SET_AWAKE), "awake"));
    return tpi_blame(rebuild_body_list(world, &world->kinematic, SET_KINEMATIC), "kinematic");
}

/* Its joints are older than it is, and so have been checked. */
static tp_status check_gear(const tp_world *world, uint32_t index) {
    const joint_core *core = &world->joints.cores[index];
    const joint_settings *settings = settings_of_joint(world, index);
    for (uint32_t side = 0; side < LEG_COUNT; side++) {
        uint32_t coupled = settings->couples[side];
        TP_REQUIRE(is_live_row(&world->joints.table, coupled) && world->joints.nodes[coupled][1].previous != NONE,
                   "it cannot couple joint %u", coupled);
        joint_record record = world->joints.records[coupled];
        TP_REQUIRE(record.extra != NONE && (record.type == TP_JOINT_HINGE || record.type == TP_JOINT_SLIDER) &&
                       tpi_gear_end(world, index, side) == (side == 0 ? core->body_a : core->body_b),
                   "it does not fit joint %u", coupled);
    }
    TP_REQUIRE(settings->couples[0] != settings->couples[1], "it couples a joint to itself");
    return TP_OK;
}

static tp_status check_joint(const tp_world *world, uint32_t index) {
    const joint_core *core = &world->joints.cores[index];
    const table *bodies = &world->bodies.table;
    bool is_gear = world->joints.records[index].type == TP_JOINT_GEAR;
    TP_TRY(is_gear ? check_gear(world, index) : TP_OK);
    TP_REQUIRE((core->body_a == WORLD_BODY || is_live_row(bodies, core->body_a)) && is_live_row(bodies, core->body_b) &&
                   (is_gear || core->body_a != core->body_b),
               "it cannot join bodies %u and %u", core->body_a, core->body_b);
    TP_TRY(tpi_check_range("type", world->joints.records[index].type, 0, TP_JOINT_TYPE_COUNT - 1));
    tp_joint_def def = tpi_joint_def_of(world, index);
    def.anchor_a = def.anchor_b = def.groove[0] = def.target = (vec2){0, 0}; /* these may have been worked out */
    TP_TRY(tpi_check_joint_def(&def));
    TP_REQUIRE(world->joints.records[index].extra != NONE || def.type == TP_JOINT_HINGE, "it has no settings");
    TP_REQUIRE(is_rotation(core->reference), "its reference is not of unit length");
    return TP_OK;
}

static tp_status rebuild_joint(tp_world *world, uint32_t index) {
    const joint_core *core = &world->joints.cores[index];
    TP_TRY(check_joint(world, index));
    bool is_gear = world->joints.records[index].type == TP_JOINT_GEAR;
    if (is_gear) {
        tpi_gear_link(world, index);
    }
    for (uint32_t side = core->body_a == WORLD_BODY; !is_gear && side < 2; side++) {
        uint32_t *first = &world->bodies.records[side == 0 ? core->body_a : core->body_b].first_joint;
        list_append((list){&world->joints.table, (list_node *)world->joints.nodes, 2, first}, 2 * index + side);
    }
    world->breakable_count += can_break(settings_of_joint(world, index));
    TP_REQUIRE(tpi_joint_should_be_live(world, index) == (world->joints.records[index].place != 0),
               "live_joints is wrong about it");
    return TP_OK;
}

tp_status tpi_rebuild_joints(tp_world *world) {
    joint_table *joints = &world->joints;
    TP_TRY(tpi_blame(tpi_check_ownership(&world->memory, &joints->table, &joints->records->extra, sizeof(joint_record),
                                         &world->joint_extras.table),
                     "joints"));
    for (uint32_t place = 0; place < world->live_joints.count; place++) {
        uint32_t index = world->live_joints.items[place];
        TP_REQUIRE(is_live_row(&joints->table, index) && joints->records[index].place == 0,
                   "live_joints cannot list row %u", index);
        joints->records[index].place = place + 1;
    }
    FOR_EACH_ROW (index, joints) {
        TRY_ROW("joint", index, rebuild_joint(world, index));
    }
    FOR_EACH_ROW (index, &world->bodies) {
        TP_REQUIRE(!(flags_of(world, index) & BODY_JOINTED) == (world->bodies.records[index].first_joint == NONE),
                   "body %u is wrong about having joints", index);
    }
    return TP_OK;
}
