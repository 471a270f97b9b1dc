/* Lays each group's sorted constraints out as ranges, and its rigs as fleets. */
#include "island/schedule.h"

/* Every width gives the same bits, so too few to fill much of a batch take fewer lanes. */
static tp_simd simd_for(const step_context *step, uint32_t side_by_side) {
    enum { TOO_FEW = 2, AVX2_LANES = 8 };
    if (side_by_side <= TOO_FEW) {
        return TP_SIMD_SCALAR;
    }
    return step->world->simd == TP_SIMD_AVX512 && side_by_side <= AVX2_LANES ? TP_SIMD_AVX2 : step->world->simd;
}

static size_t claim_space(group *of, size_t bytes) {
    size_t offset = of->space_bytes;
    of->space_bytes += (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return offset;
}

static const row_kernels *kernels_of(row_kind kind, tp_simd simd) {
    return kind == CONTACT_ROWS ? contact_kernels_for(simd)
           : kind == PIN_ROWS   ? pin_kernels_for(simd)
                                : joint_kernels_for(simd);
}

static void add_range(schedule *plan, group *to, colour_range made) {
    made.offset = claim_space(to, divide_up(made.count, made.width) * made.kernels->batch_bytes);
    array_push(&plan->solve.ranges, made);
    to->range_count++;
    to->constraint_count += made.count;
}

typedef struct item_list {
    const uint32_t *items;
    uint32_t count;
} item_list;

static item_list bucket_of(const partition *sorted, uint32_t bucket) {
    return (item_list){sorted->order.items + sorted->starts.items[bucket], bucket_size(sorted, bucket)};
}

static void add_colour(step_context *step, group *to, row_kind kind, item_list of, uint32_t colour) {
    if (of.count > 0) {
        const row_kernels *kernels = kernels_of(kind, simd_for(step, colour == SPILL_COLOUR ? 1 : of.count));
        add_range(step->schedule, to,
                  (colour_range){kernels, of.items, of.count, kernels->lanes, colour == SPILL_COLOUR});
    }
}

static item_list parts_of_rig(const schedule *plan, uint32_t index, row_kind kind) {
    return kind == CONTACT_ROWS ? bucket_of(&plan->contacts, plan->solve.groups.count * COLOUR_COUNT + index)
                                : bucket_of(&plan->joints, plan->solve.groups.count * JOINT_WAYS + index);
}

/* The places of a constraint's two bodies within their island, counting from 1. What cannot move has place 0. */
static uint64_t places_held(const step_context *step, const island *whole, row_kind kind, uint32_t item) {
    const tp_world *world = step->world;
    uint32_t a =
        world->bodies.slots[kind == CONTACT_ROWS ? world->pairs.links[item].body_a : world->joints.cores[item].body_a];
    uint32_t b =
        world->bodies.slots[kind == CONTACT_ROWS ? world->pairs.links[item].body_b : world->joints.cores[item].body_b];
    return join_key(a < whole->first_slot ? 0 : 1 + a - whole->first_slot,
                    b < whole->first_slot ? 0 : 1 + b - whole->first_slot);
}

static const island *island_of_rig(const schedule *plan, uint32_t index) {
    return &plan->islands.items[plan->rig_islands.items[index]];
}

static bool have_like_parts(const step_context *step, uint32_t one, uint32_t other, row_kind kind) {
    const schedule *plan = step->schedule;
    item_list ones = parts_of_rig(plan, one, kind);
    item_list others = parts_of_rig(plan, other, kind);
    bool alike = ones.count == others.count;
    for (uint32_t i = 0; alike && i < ones.count; i++) {
        alike = places_held(step, island_of_rig(plan, one), kind, ones.items[i]) ==
                places_held(step, island_of_rig(plan, other), kind, others.items[i]);
    }
    return alike;
}

static bool are_alike(const step_context *step, uint32_t one, uint32_t other) {
    return (island_of_rig(step->schedule, one)->rig_joints > 0) ==
               (island_of_rig(step->schedule, other)->rig_joints > 0) &&
           have_like_parts(step, one, other, JOINT_ROWS) && have_like_parts(step, one, other, CONTACT_ROWS);
}

/* A batch holds the same constraint of each rig. `fleet_items` has room. */
static void add_fleet_range(step_context *step, group *to, row_kind kind, const uint32_t *rigs, uint32_t width) {
    schedule *plan = step->schedule;
    uint32_t *items = plan->fleet_items.items + plan->fleet_items.count;
    uint32_t count = parts_of_rig(plan, rigs[0], kind).count * width;
    for (uint32_t lane = 0; lane < width; lane++) {
        item_list own = parts_of_rig(plan, rigs[lane], kind);
        for (uint32_t i = 0; i < own.count; i++) {
            items[i * width + lane] = own.items[i];
        }
    }
    plan->fleet_items.count += count;
    add_range(plan, to, (colour_range){kernels_of(kind, simd_for(step, width)), items, count, width, true});
}

static void add_fleet(step_context *step, group *to, const uint32_t *rigs, uint32_t width) {
    schedule *plan = step->schedule;
    uint32_t before = to->constraint_count;
    fleet made = {direct_kernels_for(simd_for(step, width)), plan->solve.ranges.count,
                  island_of_rig(plan, rigs[0])->rig_joints > 0};
    add_fleet_range(step, to, JOINT_ROWS, rigs, width);
    add_fleet_range(step, to, CONTACT_ROWS, rigs, width);
    made.offset = claim_space(to, made.kernels->bytes((to->constraint_count - before) / width));
    array_push(&plan->solve.fleets, made);
    to->fleet_count++;
}

static void add_fleets(step_context *step, group *to) {
    uint32_t lanes = contact_kernels_for(step->world->simd)->lanes;
    to->first_fleet = step->schedule->solve.fleets.count;
    for (uint64_t left = ((uint64_t)1 << to->rig_count) - 1; left != 0;) {
        uint32_t rigs[MOST_LANES];
        uint32_t width = 0;
        for (uint64_t rest = left; rest != 0 && width < lanes; rest &= rest - 1) {
            rigs[width] = to->first_rig + (uint32_t)__builtin_ctzll(rest);
            width += width == 0 || are_alike(step, rigs[0], rigs[width]);
        }
        width = simd_for(step, width) == TP_SIMD_SCALAR ? 1 : width;
        for (uint32_t lane = 0; lane < width; lane++) {
            left &= ~((uint64_t)1 << (rigs[lane] - to->first_rig));
        }
        add_fleet(step, to, rigs, width);
    }
}

/* Contacts come after joints, so that they have the last word. */
static tp_status add_ranges(step_context *step, uint32_t index) {
    schedule *plan = step->schedule;
    group *to = &plan->solve.groups.items[index];
    TP_TRY(
        array_reserve_more(&step->world->memory, &plan->solve.ranges, JOINT_WAYS + COLOUR_COUNT + 2 * to->rig_count));
    to->first_range = plan->solve.ranges.count;
    for (uint32_t way = 0; way < JOINT_WAYS; way++) {
        add_colour(step, to, way / COLOUR_COUNT, bucket_of(&plan->joints, index * JOINT_WAYS + way),
                   way % COLOUR_COUNT);
    }
    add_fleets(step, to);
    for (uint32_t colour = 0; colour < COLOUR_COUNT; colour++) {
        add_colour(step, to, CONTACT_ROWS, bucket_of(&plan->contacts, index * COLOUR_COUNT + colour), colour);
    }
    return TP_OK;
}

tp_status tpi_lay_out_ranges(step_context *step) {
    schedule *plan = step->schedule;
    uint32_t in_rigs = plan->joints.order.count - plan->joints.starts.items[plan->solve.groups.count * JOINT_WAYS] +
                       plan->contacts.order.count -
                       plan->contacts.starts.items[plan->solve.groups.count * COLOUR_COUNT];
    plan->solve.ranges.count = plan->solve.fleets.count = plan->fleet_items.count = 0;
    TP_TRY(array_reserve(&step->world->memory, &plan->solve.fleets, plan->rig_islands.count));
    TP_TRY(array_reserve(&step->world->memory, &plan->fleet_items, in_rigs + 1));
    for (uint32_t i = 0; i < plan->solve.groups.count; i++) {
        TP_TRY(add_ranges(step, i));
    }
    return TP_OK;
}
