/* Takes the pairs with nothing active in them off the live list, so that sleepers cost nothing. */
#include "collide/scratch.h"

static bool is_idle(const tp_world *world, const pair_link *link) {
    return !is_active(set_of_body(world, link->body_a)) && !is_active(set_of_body(world, link->body_b)) &&
           !(link->flags & (PAIR_NEWS | PAIR_SPENT));
}

static bool is_idle_or_asleep(void *context, uint32_t index) {
    const tp_world *world = context;
    return is_idle(world, &world->pairs.links[index]) || has_new_sleeper(world, index);
}

static void mark_idle(void *context, task part) {
    step_context *step = context;
    mark_where(&step->collide->marks, part.first, part.end, is_idle_or_asleep, step->world);
}

static tp_status tidy_pair(tp_world *world, uint32_t index) {
    pair_link *link = &world->pairs.links[index];
    tpi_pair_uncolour(world, index);
    link->flags |= has_new_sleeper(world, index) ? PAIR_SLEEPER : 0;
    if (is_idle(world, link)) {
        if (link->flags & (PAIR_BEGUN | PAIR_PASSING | PAIR_DROPPING)) {
            TP_TRY(tpi_table_reserve(&world->memory, &world->dormant.table, 1));
            tpi_pair_park(world, index);
        }
        tpi_pair_remove(world, index);
    }
    return TP_OK;
}

tp_status tpi_tidy_pairs(step_context *step) {
    tp_world *world = step->world;
    if (flag_is_up(&world->dirty.pairs)) {
        TP_TRY(marks_prepare(&world->memory, &step->collide->marks, world->pairs.count));
        for_each(step, world->pairs.count, PAIRS_PER_TASK, mark_idle);
        TP_TRY(list_marks(&world->memory, &step->collide->marks, &step->collide->rows));
        for (uint32_t i = step->collide->rows.count; i-- > 0;) {
            TP_TRY(tidy_pair(world, step->collide->rows.items[i]));
        }
        flag_lower(&world->dirty.pairs);
    }
    tally(step, 0, TP_COUNTER_PAIRS, world->pairs.count);
    return TP_OK;
}
