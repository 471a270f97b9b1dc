#include "debug/debug.h"
#include "query/query.h"
#include "step/step.h"

#include <string.h>

static tp_status list_piece(tp_world *world, uint32_t index, tp_bounds bounds) {
    debug_arrays *all = world->debug;
    const piece *of = &world->pieces.records[index];
    const shape_record *owner = shape_of_piece(world, index);
    posed_hull posed = posed_piece(world, index);
    bool backwards = is_level_geometry(world->geometries.records[owner->geometry].kind); /* how its edges are kept */
    TP_TRY(array_reserve_more(&world->memory, &all->points, posed.hull.count));
    array_push(&all->shapes,
               (tp_debug_shape){body_handle(world, of->body), shape_handle(world, of->shape), bounds, all->points.count,
                                posed.hull.count, posed.hull.radius, .sensor = owner->sensor != TP_SENSOR_OFF,
                                .one_way = owner->one_way || of->sides == SOLID_FROM_UP,
                                .one_sided = of->sides == SOLID_FROM_FIRST_FACE});
    for (uint32_t i = 0; i < posed.hull.count; i++) {
        uint32_t place = posed.hull.count == 2 && backwards ? 1 - i : i;
        array_push(&all->points, to_world(posed.pose, posed.hull.corners[place].point));
    }
    return TP_OK;
}

static tp_status list_shapes(tp_world *world) {
    TP_TRY(array_reserve(&world->memory, &world->debug->shapes, world->pieces.table.head.alive));
    FOR_EACH_ROW (index, &world->shapes) {
        if (set_of_body(world, world->shapes.records[index].body) == SET_DISABLED) {
            continue;
        }
        tp_bounds bounds = NO_BOUNDS;
        FOR_EACH_SHAPE_PIECE (each, world, index) {
            bounds = bounds_union(bounds, world->pieces.boxes[each]);
        }
        FOR_EACH_SHAPE_PIECE (each, world, index) {
            TP_TRY(list_piece(world, each, bounds));
        }
    }
    return TP_OK;
}

static tp_status list_bodies(tp_world *world) {
    debug_arrays *all = world->debug;
    TP_TRY(array_reserve(&world->memory, &all->bodies, world->bodies.table.head.alive));
    FOR_EACH_ROW (index, &world->bodies) {
        if (set_of_body(world, index) == SET_DISABLED) {
            continue;
        }
        body_load load = flags_of(world, index) & BODY_FORCE_SPENT ? world->bodies.loads[index] : (body_load){0};
        array_push(&all->bodies, (tp_debug_body){.body = body_handle(world, index),
                                                 .center = center_of(world, index),
                                                 .velocity = velocity_of(world, index),
                                                 .force = {load.x, load.y},
                                                 .spin = world->bodies.velocities[index].spin,
                                                 .torque = load.torque,
                                                 .type = type_of(world, index),
                                                 .island = all->island_numbers.items[index],
                                                 .pairs = all->pair_counts.items[index],
                                                 .sweeps = tpi_step_sweeps_of(world, index),
                                                 .awake_reason = tpi_awake_reason_of(world, index),
                                                 .asleep = set_of_body(world, index) == SET_ASLEEP});
    }
    return TP_OK;
}

void tpi_debug_visit_pairs(tp_world *world, debug_pair_visitor *visit) {
    for (uint32_t i = 0; i < world->pairs.count; i++) {
        visit(world, &world->pairs.links[i], &world->pairs.contacts[i]);
    }
    FOR_EACH_ROW (index, &world->dormant) {
        visit(world, &world->dormant.records[index].link, &world->dormant.records[index].contact);
    }
}

static void list_contact(tp_world *world, const pair_link *link, const contact *met) {
    if (!(link->flags & PAIR_TOUCHING) ||
        ((flags_of(world, link->body_a) | flags_of(world, link->body_b)) & BODY_DISABLED)) {
        return;
    }
    for (uint32_t i = 0; i < contact_point_count(met); i++) {
        tp_contact_point each = tpi_contact_point_report(world, link, met, i);
        array_push(&world->debug->contacts,
                   (tp_debug_contact){body_handle(world, link->body_a), body_handle(world, link->body_b), each.point,
                                      met->normal, each.gap, each.impulse, each.friction_impulse});
    }
}

static tp_status list_contacts(tp_world *world) {
    size_t pairs = (size_t)world->pairs.count + world->dormant.table.head.alive;
    TP_TRY(array_reserve(&world->memory, &world->debug->contacts, 2 * pairs));
    tpi_debug_visit_pairs(world, list_contact);
    return TP_OK;
}

static tp_status list_joints(tp_world *world) {
    TP_TRY(array_reserve(&world->memory, &world->debug->joints, world->joints.table.head.alive));
    FOR_EACH_ROW (index, &world->joints) {
        const joint_core *core = &world->joints.cores[index];
        tp_joint_state state = tpi_joint_state_of(world, index);
        array_push(&world->debug->joints, (tp_debug_joint){joint_handle(world, index), body_handle(world, core->body_a),
                                                           body_handle(world, core->body_b), state.anchor_a,
                                                           state.anchor_b, world->joints.records[index].type});
    }
    return TP_OK;
}

static void list_nodes(debug_arrays *all, const tree *in, uint32_t index, int32_t depth) {
    const tree_node *node = &in->nodes.items[index];
    tp_bounds bounds = node_bounds(node);
    if (bounds.min.x <= bounds.max.x) {
        array_push(&all->cells, (tp_debug_cell){bounds, depth});
    }
    for (uint32_t branch = 0; branch < TREE_FAN; branch++) {
        if (node->children[branch] != 0 && !(node->children[branch] & TREE_LEAF)) {
            list_nodes(all, in, node->children[branch], depth + 1);
        }
    }
}

/* The few boxes that are in no tree yet, which are all that a small scene has, are searched as one node. */
static tp_status list_newcomers(tp_world *world, const forest *woods) {
    tp_bounds bounds = NO_BOUNDS;
    for (uint32_t i = 0; i < woods->newcomers.count; i++) {
        bounds = bounds_union(bounds, world->pieces.boxes[woods->newcomers.items[i]]);
    }
    return woods->newcomers.count ? array_append(&world->memory, &world->debug->cells, (tp_debug_cell){bounds, 0})
                                  : TP_OK;
}

static tp_status list_cells(tp_world *world) {
    debug_arrays *all = world->debug;
    tpi_indexes_prepare_shared(world);
    for (const forest *woods = world->indexes.forests; woods < world->indexes.forests + INDEX_COUNT; woods++) {
        TP_TRY(list_newcomers(world, woods));
        for (const tree *each = woods->trees; each < woods->trees + FOREST_TREES; each++) {
            TP_TRY(array_reserve_more(&world->memory, &all->cells, each->nodes.count));
            if (each->items > 0) {
                list_nodes(all, each, 0, 0);
            }
        }
    }
    tp_bounds bounds;
    for (uint32_t strip = 0; tpi_step_strip_bounds(world, strip, &bounds); strip++) {
        TP_TRY(array_append(&world->memory, &all->cells, (tp_debug_cell){bounds, -1}));
    }
    return TP_OK;
}

static tp_status fill_arrays(tp_world *world, uint32_t what) {
    static const struct {
        uint32_t what;
        tp_status (*list)(tp_world *world);
    } parts[] = {
        {TP_DEBUG_SHAPES, list_shapes}, {TP_DEBUG_BODIES | TP_DEBUG_ISLANDS, tpi_debug_find_islands},
        {TP_DEBUG_BODIES, list_bodies}, {TP_DEBUG_CONTACTS, list_contacts},
        {TP_DEBUG_JOINTS, list_joints}, {TP_DEBUG_BROAD_PHASE, list_cells},
    };
    debug_arrays *all = world->debug;
    all->shapes.count = all->points.count = all->bodies.count = all->contacts.count = 0;
    all->joints.count = all->islands.count = all->cells.count = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        TP_TRY(what & parts[i].what ? parts[i].list(world) : TP_OK);
    }
    all->islands.count = what & TP_DEBUG_ISLANDS ? all->islands.count : 0;
    return TP_OK;
}

tp_status tpi_world_debug_geometry(tp_world *world, uint32_t what, tp_debug_geometry *out) {
    TP_REQUIRE((what & ~(uint32_t)TP_DEBUG_ALL) == 0, "what must hold only TP_DEBUG_* flags, got 0x%x", what);
    if (world->debug == NULL) {
        TP_TRY(tpi_memory_grow(&world->memory, &world->debug, sizeof *world->debug, 0));
        memset(world->debug, 0, sizeof *world->debug);
    }
    tpi_world_settle_masses(world);
    TP_TRY(fill_arrays(world, what));
    const debug_arrays *all = world->debug;
    *out = (tp_debug_geometry){all->shapes.items,  all->points.items,  all->bodies.items,   all->contacts.items,
                               all->joints.items,  all->islands.items, all->cells.items,    all->shapes.count,
                               all->points.count,  all->bodies.count,  all->contacts.count, all->joints.count,
                               all->islands.count, all->cells.count};
    return TP_OK;
}
