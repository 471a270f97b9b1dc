/* Decides which islands go whole to the direct solve. */
#include "island/schedule.h"

/* A cheap estimate, which errs towards yes: the direct solve has the last word. */
static bool is_tree(const island *of, contact_census by) {
    enum { FEW_JOINTS = 4 };
    uint32_t two_ended = of->body_count - 1 - min_u32(of->body_count - 1, of->rig_joints + of->loose_joints);
    uint32_t contacts = by.ends - min_u32(by.ends, two_ended);
    return by.ends > 0 && of->loose_joints <= FEW_JOINTS && by.couplings <= contacts + contacts / 5;
}

static void count_joints(step_context *step) {
    for (uint32_t i = 0; i < step->world->live_joints.count; i++) {
        island *whole = island_of_joint(step, i);
        *(step->schedule->joint_ways.items[i] == IN_A_RIG ? &whole->rig_joints : &whole->loose_joints) += 1;
    }
}

/* A loose joint passes between the two solves as its island changes. The direct one would snap a strained joint shut,
 * and would leave the joints of a loop fighting with forces that the soft one cannot take back. */
static void leave_unfit_stacks_soft(step_context *step) {
    schedule *plan = step->schedule;
    for (uint32_t i = 0; i < step->world->live_joints.count; i++) {
        island *whole = island_of_joint(step, i);
        if (whole->stacked && plan->joint_ways.items[i] != IN_A_RIG) {
            plan->is_fleeting = true;
            whole->stacked =
                !plan->looped.items[i] && !tpi_joint_is_strained(step->world, step->world->live_joints.items[i]);
        }
    }
}

/* A tall stack would have sunk visibly by the time that its load was felt. */
static tp_status find_loaded_trees(step_context *step) {
    enum { TALL_STACK = 24 };
    schedule *plan = step->schedule;
    island *end = plan->islands.items + plan->islands.count;
    plan->solve.has_trees = plan->is_fleeting = false;
    plan->spared.count = 0;
    for (island *each = plan->islands.items + 1; each < end; each++) {
        if (each->body_count == 1) {
            continue;
        }
        bool is_loaded = each->heavy || each->body_count >= TALL_STACK;
        bool branches = is_tree(each, each->all);
        bool might_branch = !branches && is_tree(each, each->inner);
        each->stacked = is_loaded && branches;
        each->oversupported = is_loaded && might_branch;
        plan->solve.has_trees |= branches || might_branch;
        plan->is_fleeting |= each->oversupported;
    }
    TP_TRY(plan->is_fleeting ? tpi_spare_supports(step) : TP_OK);
    for (island *each = plan->islands.items + 1; plan->is_fleeting && each < end; each++) {
        each->stacked |= each->oversupported && is_tree(each, each->all);
    }
    return TP_OK;
}

tp_status tpi_choose_stacks(step_context *step) {
    count_joints(step);
    TP_TRY(find_loaded_trees(step));
    leave_unfit_stacks_soft(step);
    return TP_OK;
}
