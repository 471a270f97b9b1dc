/* Takes the pairs with nothing active in them off the live list, so that sleepers cost nothing. */
#include "step/workspace.h"

static bool is_idle(const tp_world *world, const pair_link *link) {
    return !is_active(body_home(world, link->body_a)) && !is_active(body_home(world, link->body_b)) &&
           !(link->flags & (PAIR_NEWS | PAIR_SPENT));
}

static bool is_idle_or_asleep(void *context, uint32_t index) {
    const tp_world *world = context;
    return is_idle(world, &world->pairs.links[index]) || has_new_sleeper(world, index);
}

static void mark_idle(void *context, task part) {
    workspace *ws = context;
    mark_where(&ws->marks, part.first, part.end, is_idle_or_asleep, ws->world);
}

static tp_status tidy_pair(tp_world *world, uint32_t index) {
    pair_link *link = &world->pairs.links[index];
    pair_uncolour(world, index);
    link->flags |= has_new_sleeper(world, index) ? PAIR_SLEEPER : 0;
    if (is_idle(world, link)) {
        if (link->flags & (PAIR_BEGUN | PAIR_PASSING | PAIR_DROPPING)) {
            TP_TRY(table_reserve(&world->memory, &world->dormant.table, 1));
            pair_park(world, index);
        }
        pair_remove(world, index);
    }
    return TP_OK;
}

tp_status tidy_pairs(workspace *ws) {
    tp_world *world = ws->world;
    if (flag_is_up(&world->chores.pairs)) {
        TP_TRY(marks_prepare(&world->memory, &ws->marks, world->pairs.count));
        for_each(ws, world->pairs.count, PAIRS_PER_TASK, mark_idle);
        TP_TRY(list_marks(&world->memory, &ws->marks, &ws->rows));
        for (uint32_t i = ws->rows.count; i-- > 0;) {
            TP_TRY(tidy_pair(world, ws->rows.items[i]));
        }
        flag_lower(&world->chores.pairs);
    }
    tally(ws, 0, TP_COUNTER_PAIRS, world->pairs.count);
    return TP_OK;
}
