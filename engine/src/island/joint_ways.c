/* Sorts the live joints into those that the direct solve takes, and colours for the rest. */
#include "island/schedule.h"

#include <string.h>

/* The bodies that joints connect, and what is known of them. */
typedef struct linkage {
    uint32_t bodies, joints;
    bool anchored;
} linkage;

static bool is_awake(const tp_world *world, uint32_t body) {
    return set_of_body(world, body) == SET_AWAKE;
}

static const joint_core *live_joint(const tp_world *world, uint32_t place) {
    return &world->joints.cores[world->live_joints.items[place]];
}

static linkage *linkage_of(step_context *step, linkage *by_root, const joint_core *core) {
    uint32_t end = is_awake(step->world, core->body_b) ? core->body_b : core->body_a;
    return &by_root[step->world->bodies.records[set_root(step->schedule->sets.items, end)].place];
}

static void survey_linkages(step_context *step, linkage *by_root) {
    const tp_world *world = step->world;
    set_link *sets = step->schedule->sets.items;
    memset(by_root, 0, world->awake.count * sizeof *by_root);
    for (uint32_t i = 0; i < world->live_joints.count; i++) {
        const joint_core *core = live_joint(world, i);
        if (is_awake(world, core->body_a) && is_awake(world, core->body_b)) {
            sets_merge(sets, core->body_a, core->body_b);
        }
    }
    for (uint32_t i = 0; i < world->awake.count; i++) {
        by_root[world->bodies.records[set_root(sets, world->awake.items[i])].place].bodies++;
    }
    for (uint32_t i = 0; i < world->live_joints.count; i++) {
        const joint_core *core = live_joint(world, i);
        linkage *whole = linkage_of(step, by_root, core);
        whole->joints++;
        whole->anchored |= !is_awake(world, core->body_a) || !is_awake(world, core->body_b);
    }
}

/* What hangs from something, or is long, bears loads that would stretch soft joints. A ragdoll is neither, and a net
 * has so many loops that its factor would fill in. */
static bool is_rig(const linkage *of) {
    enum { LONG_RIG = 16, SMALL_RIG = 48 };
    bool few_loops = of->joints <= SMALL_RIG || of->joints <= of->bodies + of->bodies / 4;
    return of->joints >= (of->anchored ? 2 : LONG_RIG) && few_loops;
}

static uint8_t colour_joint(const tp_world *world, uint32_t *colours, uint32_t place) {
    const joint_core *core = live_joint(world, place);
    uint32_t none = 0;
    uint32_t *a = is_awake(world, core->body_a) ? &colours[core->body_a] : &none;
    uint32_t *b = is_awake(world, core->body_b) ? &colours[core->body_b] : &none;
    uint32_t colour = (uint32_t)__builtin_ctz(~(*a | *b) | 1u << SPILL_COLOUR);
    *a |= 1u << colour;
    *b |= 1u << colour;
    row_kind kind = world->joints.records[world->live_joints.items[place]].extra == NONE ? PIN_ROWS : JOINT_ROWS;
    return (uint8_t)(kind * COLOUR_COUNT + colour);
}

tp_status tpi_choose_joint_ways(step_context *step) {
    tp_world *world = step->world;
    schedule *plan = step->schedule;
    byte_array *space = &step->workers[0].space;
    TP_TRY(array_resize(&world->memory, &plan->joint_ways, world->live_joints.count));
    TP_TRY(array_resize(&world->memory, &plan->looped, world->live_joints.count));
    if (world->live_joints.count == 0) {
        return TP_OK;
    }
    TP_TRY(array_reserve(&world->memory, space, world->awake.count * sizeof(linkage)));
    TP_TRY(tpi_reset_sets(step));
    linkage *by_root = (void *)space->items;
    uint32_t *colours = plan->islands_of.items; /* zero, and not yet needed */
    survey_linkages(step, by_root);
    for (uint32_t i = 0; i < world->live_joints.count; i++) {
        const linkage *whole = linkage_of(step, by_root, live_joint(world, i));
        plan->joint_ways.items[i] = is_rig(whole) ? IN_A_RIG : colour_joint(world, colours, i);
        plan->looped.items[i] = whole->joints >= whole->bodies + whole->anchored;
    }
    return TP_OK;
}
