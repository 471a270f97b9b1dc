/* Gives each system its constraints in order, and finds the pattern of its matrix. */
#include "island/schedule.h"

typedef struct analysis {
    step_context *step;
    const size_t *offsets; /* of each system's words in `patterns` */
} analysis;

static size_t scratch_bytes(const newton_system *system) {
    size_t for_sorting = 2 * (size_t)system->contact_count * sizeof(uint64_t);
    size_t for_analysis = tpi_newton_analysis_bytes(system);
    return for_sorting > for_analysis ? for_sorting : for_analysis;
}

/* A flat graph's factor has a few blocks for each of its loops. */
static void list_constraints(step_context *step, uint32_t index) {
    enum { BLOCKS_PER_LOOP = 16, MOST_LOOPS = 1000 };
    schedule *plan = step->schedule;
    newton_system *system = &plan->solve.systems.items[index];
    uint32_t joint_bucket = plan->solve.groups.count * JOINT_BUCKETS + index;
    uint32_t contact_bucket = plan->solve.groups.count * COLOUR_COUNT + index;
    system->joints = bucket_items(&plan->joints, joint_bucket);
    system->joint_count = bucket_size(&plan->joints, joint_bucket);
    system->contacts = bucket_items(&plan->contacts, contact_bucket);
    system->contact_count = bucket_size(&plan->contacts, contact_bucket);
    uint32_t links = system->joint_count + system->contact_count;
    uint32_t loops = system->is_whole ? links + 1 - min_u32(system->slot_count, links) + links / 8 : links;
    system->most_blocks =
        links + BLOCKS_PER_LOOP * system->most_couplings + BLOCKS_PER_LOOP * min_u32(loops, MOST_LOOPS);
    system->kernels = newton_kernels_for(
        tpi_simd_for(step, links <= 2 ? links : max_u32(system->joint_count, system->contact_count), true));
}

static void analyse_some(void *context, task part) {
    const analysis *job = context;
    const tp_world *world = job->step->world;
    schedule *plan = job->step->schedule;
    void *scratch = job->step->workers[part.worker].space.items;
    for (uint32_t i = part.first; i < part.end; i++) {
        newton_system *system = &plan->solve.systems.items[i];
        tpi_sort_pairs_by_age(world, bucket_items(&plan->contacts, plan->solve.groups.count * COLOUR_COUNT + i),
                              system->contact_count, scratch);
        uint32_t most_work = 2 * tpi_work_budget(system->slot_count);
        if (!tpi_newton_analyse(world, system, most_work, plan->patterns.items + job->offsets[i], scratch)) {
            system->body_count = 0;
        }
    }
}

static tp_status reserve_room(step_context *step, size_t *offsets) {
    schedule *plan = step->schedule;
    size_t words = 0, scratch = 0;
    for (uint32_t i = 0; i < plan->solve.systems.count; i++) {
        const newton_system *system = &plan->solve.systems.items[i];
        list_constraints(step, i);
        offsets[i] = words;
        words += tpi_newton_pattern_words(system);
        scratch = scratch_bytes(system) > scratch ? scratch_bytes(system) : scratch;
    }
    for (uint32_t worker = 0; worker < tpi_pool_width(step->world->pool); worker++) {
        TP_TRY(array_reserve_anew(&step->world->memory, &step->workers[worker].space, scratch));
    }
    return array_reserve_anew(&step->world->memory, &plan->patterns, words);
}

tp_status tpi_analyse_systems(step_context *step, bool *all_fit) {
    enum { SYSTEMS_PER_TASK = 4 };
    schedule *plan = step->schedule;
    *all_fit = true;
    if (plan->solve.systems.count == 0) {
        return TP_OK;
    }
    TP_TRY(array_reserve_anew(&step->world->memory, &step->space, plan->solve.systems.count * sizeof(size_t)));
    TP_TRY(reserve_room(step, (void *)step->space.items));
    tpi_pool_for(step->world->pool, plan->solve.systems.count, SYSTEMS_PER_TASK, analyse_some,
                 &(analysis){step, (void *)step->space.items});
    for (island *each = plan->islands.items + 1; each < plan->islands.items + plan->islands.count; each++) {
        if (each->extent != NO_PART && plan->solve.systems.items[each->system].body_count == 0) {
            tpi_reduce_extent(each);
            *all_fit = false;
        }
    }
    return TP_OK;
}
