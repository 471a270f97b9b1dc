/* Lays each group's soft constraints out as ranges of one colour, and gives its systems their room. */
#include "island/schedule.h"

/* Every width gives the same bits, so too few to fill much of a batch take fewer lanes. */
tp_simd tpi_simd_for(const step_context *step, uint32_t side_by_side, bool is_dear) {
    enum { AVX2_LANES = 8 };
    tp_simd widest = step->world->simd;
    if (side_by_side <= (is_dear ? 1 : 2)) {
        return TP_SIMD_SCALAR;
    }
    return widest == TP_SIMD_AVX512 && side_by_side <= AVX2_LANES ? TP_SIMD_AVX2 : widest;
}

static const row_kernels *kernels_of(row_kind kind, tp_simd simd) {
    return kind == CONTACT_ROWS    ? contact_kernels_for(simd)
           : kind == COUPLING_ROWS ? &tpi_coupling_kernels
           : kind == PIN_ROWS      ? pin_kernels_for(simd)
                                   : joint_kernels_for(simd);
}

/* `ranges` has room. */
static void add_range(step_context *step, group *to, row_kind kind, const partition *sorted, uint32_t bucket,
                      bool spills) {
    uint32_t count = bucket_size(sorted, bucket);
    if (count > 0) {
        const row_kernels *kernels = kernels_of(kind, tpi_simd_for(step, spills ? 1 : count, kind == JOINT_ROWS));
        array_push(&step->schedule->solve.ranges, (colour_range){kernels, bucket_items(sorted, bucket), count,
                                                                 kernels->lanes, spills, to->space_bytes});
        to->space_bytes += whole_lines(divide_up(count, kernels->lanes) * kernels->batch_bytes);
        to->range_count++;
        to->constraint_count += count;
    }
}

/* Contacts of the last colour may share bodies, so their order matters. */
static tp_status sort_spilt_contacts(step_context *step, uint32_t bucket) {
    schedule *plan = step->schedule;
    uint32_t count = bucket_size(&plan->contacts, bucket);
    if (count > 1) {
        TP_TRY(array_reserve_anew(&step->world->memory, &plan->keys, 2 * (size_t)count));
        tpi_sort_pairs_by_age(step->world, bucket_items(&plan->contacts, bucket), count, plan->keys.items);
    }
    return TP_OK;
}

/* Contacts come after joints, so that they have the last word. */
static tp_status add_ranges(step_context *step, uint32_t index) {
    schedule *plan = step->schedule;
    group *to = &plan->solve.groups.items[index];
    TP_TRY(array_reserve_more(&step->world->memory, &plan->solve.ranges, JOINT_BUCKETS + COLOUR_COUNT));
    TP_TRY(sort_spilt_contacts(step, index * COLOUR_COUNT + SPILL_COLOUR));
    to->first_range = plan->solve.ranges.count;
    for (uint32_t bucket = 0; bucket < JOINT_BUCKETS; bucket++) {
        add_range(step, to, bucket / COLOUR_COUNT, &plan->joints, index * JOINT_BUCKETS + bucket,
                  bucket % COLOUR_COUNT == SPILL_COLOUR || bucket == COUPLING_BUCKET);
    }
    for (uint32_t colour = 0; colour < COLOUR_COUNT; colour++) {
        add_range(step, to, CONTACT_ROWS, &plan->contacts, index * COLOUR_COUNT + colour, colour == SPILL_COLOUR);
    }
    return TP_OK;
}

/* A group's systems take turns in one place. */
static void add_systems(const solve_plan *plan, group *to) {
    to->system_offset = to->space_bytes;
    for (uint32_t i = 0; i < to->system_count; i++) {
        const newton_system *system = &plan->systems.items[to->first_system + i];
        size_t end = to->system_offset + system->kernels->bytes(system);
        to->space_bytes = end > to->space_bytes ? end : to->space_bytes;
    }
}

tp_status tpi_lay_out_ranges(step_context *step) {
    solve_plan *plan = &step->schedule->solve;
    plan->ranges.count = 0;
    for (uint32_t i = 0; i < plan->groups.count; i++) {
        group *each = &plan->groups.items[i];
        TP_TRY(each->system_count == 0 || each->is_split ? add_ranges(step, i) : TP_OK);
        add_systems(plan, each);
    }
    return TP_OK;
}
