/* Takes impacts one at a time, in the order of their times. Two free bodies meet in closed form. Anything that is held
 * by joints or supports, or that has had many impacts, is stepped again with them. What has had its share of work is
 * held back: it loses time, and keeps its velocity for the next step. */
#include "ccd/scratch.h"

#include <string.h>

enum {
    MOST_IMPACTS = 6,   /* in closed form, for one body */
    MOST_GLANCES = 256, /* likewise */
    MOST_WOKEN = 128,   /* for a sleeping island to be stepped with what strikes it */
    MOST_UNSORTED = 24, /* of the boxes that impacts have changed */
};

static float due_time(const swept_body *of) {
    return of->replay != 0 && !of->is_done ? minf(of->next.time, of->until) : of->next.time;
}

/* Times are not negative, so their bits sort as they do. */
static uint64_t queue_key(const step_context *step, const swept_body *of) {
    float time = due_time(of);
    uint32_t bits;
    memcpy(&bits, &time, sizeof bits);
    return join_key(bits, (uint32_t)(of - step->ccd->swept.items));
}

static tp_status enqueue(step_context *step, const swept_body *of) {
    if (due_time(of) <= 1) {
        TP_TRY(array_reserve_more(&step->world->memory, &step->ccd->queue, 1));
        tpi_key_heap_push(&step->ccd->queue, queue_key(step, of));
    }
    return TP_OK;
}

static tp_status look_ahead(step_context *step, swept_body *of) {
    indexes *all = &step->world->indexes;
    if (flag_is_up(&all->moving_is_stale) || all->forests[INDEX_MOVING].newcomers.count > MOST_UNSORTED) {
        tpi_indexes_prepare(step->world, IN_ALL);
    }
    tpi_find_next_impact(step, of);
    return enqueue(step, of);
}

static tp_status go_on(step_context *step, swept_body *of) {
    tpi_box_path(step, of, true);
    return look_ahead(step, of);
}

static tp_status hold_back(step_context *step, swept_body *of, float time, uint32_t obstacle) {
    tally(step, 0, TP_COUNTER_IMPACT_STOPS, of->holds == 0);
    tpi_carry_along(step, of, time, type_of(step->world, obstacle) != TP_STATIC ? obstacle : WORLD_BODY);
    of->holds++;
    of->replay = 0;
    of->next.time = NEVER;
    return type_of(step->world, obstacle) != TP_STATIC || of->holds < 3 ? go_on(step, of) : TP_OK;
}

static tp_status next_leg(step_context *step, replay *of) {
    bool planned;
    tpi_indexes_prepare(step->world, flag_is_up(&step->world->indexes.moving_is_stale) ? IN_ALL : 0);
    TP_TRY(tpi_plan_leg(step, of, &planned));
    FOR_EACH_MEMBER(each, step, of) {
        tpi_box_path(step, each, true);
    }
    FOR_EACH_MEMBER(each, step, of) {
        TP_TRY(planned ? look_ahead(step, each) : hold_back(step, each, of->since, WORLD_BODY));
    }
    return TP_OK;
}

/* At the end of the step nothing is left to plan. */
static tp_status end_leg(step_context *step, replay *of, float time) {
    TP_TRY(tpi_close_leg(step, of, time));
    if (time < 1) {
        return next_leg(step, of);
    }
    FOR_EACH_MEMBER(each, step, of) {
        each->next.time = NEVER;
        each->is_done = true;
    }
    return TP_OK;
}

/* Whether its path through the solve owed anything to others, so that an impact must reach them too. A lone body that
 * slides over the static world meets it one surface at a time. */
static bool needs_its_island(const step_context *step, uint32_t body, uint32_t partner) {
    const tp_world *world = step->world;
    const swept_body *swept = swept_of(step, body);
    if (set_of_body(world, body) != SET_AWAKE || (swept != NULL && swept->turns > 0) || tpi_is_crowded(step, body)) {
        return false;
    }
    bool is_lone = tpi_island_of(step, body).count == 1 && type_of(world, partner) == TP_STATIC;
    return (flags_of(world, body) & BODY_JOINTED) || (!is_lone && !tpi_fell_freely(step, body));
}

static tp_status replay_island(step_context *step, uint32_t body) {
    island_view whole = tpi_island_of(step, body);
    replay *made;
    TP_TRY(tpi_sweep_in_order(step, whole.bodies, whole.count));
    TP_TRY(tpi_open_replay(step, &made));
    for (uint32_t i = 0; i < step->ccd->sorting.count; i++) {
        swept_body *each = swept_of(step, key_low(step->ccd->sorting.items[i]));
        if (each->turns == 0) {
            tpi_rewind_into(step, made, each);
        }
    }
    return next_leg(step, made);
}

/* Waking appends an island to the awake bodies. Those that are to join a replay are left in `sorting`. */
static tp_status wake_struck(step_context *step, uint32_t body, uint32_t *woken) {
    tp_world *world = step->world;
    uint32_t before = world->awake.count;
    if (set_of_body(world, body) == SET_ASLEEP) {
        tpi_wake_island(world, body);
    }
    for (uint32_t i = before; i < world->awake.count; i++) {
        TP_TRY(tpi_pairs_wake(world, world->awake.items[i]));
    }
    *woken = world->awake.count - before <= MOST_WOKEN ? world->awake.count - before : 0;
    TP_TRY(tpi_sweep_in_order(step, world->awake.items + before, *woken));
    return tpi_reserve_swept(step, 1);
}

static tp_status replay_together(step_context *step, swept_body *own, swept_body *other, uint32_t woken) {
    float time = own->next.time;
    replay *into = replay_of(step, own), *others = replay_of(step, other);
    TP_TRY(into != NULL ? tpi_close_leg(step, into, time) : TP_OK);
    TP_TRY(others != NULL && others != into ? tpi_close_leg(step, others, time) : TP_OK);
    into = into != NULL ? into : others;
    TP_TRY(into == NULL ? tpi_open_replay(step, &into) : TP_OK);
    tpi_join_replay(step, into, own, time);
    if (other != NULL) {
        tpi_join_replay(step, into, other, time);
    }
    for (uint32_t i = 0; i < woken; i++) {
        tpi_join_replay(step, into, swept_of(step, key_low(step->ccd->sorting.items[i])), time);
    }
    return end_leg(step, into, time);
}

static bool has_had_its_share(const swept_body *of) {
    return of != NULL && (of->impacts >= MOST_IMPACTS || of->glances >= MOST_GLANCES);
}

static tp_status hold_back_all(step_context *step, swept_body *of, float time, uint32_t obstacle) {
    replay *whole = replay_of(step, of);
    if (whole == NULL) {
        return hold_back(step, of, time, obstacle);
    }
    TP_TRY(tpi_close_leg(step, whole, time));
    FOR_EACH_MEMBER(each, step, whole) {
        TP_TRY(hold_back(step, each, time, obstacle));
    }
    return TP_OK;
}

static tp_status meet_freely(step_context *step, swept_body *own, swept_body *other) {
    bool glances = other == NULL && tpi_is_glancing(step, own);
    own->glances += glances;
    own->impacts += !glances;
    TP_TRY(tpi_take_free_impact(step, own, other, true));
    tpi_box_path(step, own, true);
    TP_TRY(other != NULL ? go_on(step, other) : TP_OK);
    return look_ahead(step, own);
}

/* In a crowd one impact would lead to many. So the lighter body goes along with the heavier for the rest of the step,
 * and the next solve passes the blow on. */
static tp_status meet_in_a_crowd(step_context *step, swept_body *own, swept_body *other) {
    const body_inertia *inertias = step->world->bodies.inertias;
    bool own_is_lighter = inertias[own->body].inverse_mass >= inertias[other->body].inverse_mass;
    float time = own->next.time;
    own->impacts++;
    TP_TRY(tpi_take_free_impact(step, own, other, false));
    if (own_is_lighter || other->holds > 0) {
        return hold_back(step, own, time, other->body);
    }
    TP_TRY(hold_back(step, other, time, own->body));
    return look_ahead(step, own);
}

static bool is_one_of_a_crowd(const step_context *step, const swept_body *of) {
    return of != NULL && of->is_crowded && of->replay == 0 &&
           !(flags_of(step->world, of->body) & (BODY_BULLET | BODY_LOCKS));
}

/* Its leg has been cut at its very start, twice running, by something that it had a contact with. */
static bool has_stalled(const step_context *step, const swept_body *own, const swept_body *other) {
    replay *whole = replay_of(step, own);
    if (whole == NULL) {
        return false;
    }
    bool is_idle = own->next.time == whole->since && (other == NULL || other->replay == own->replay);
    whole->idle_legs = is_idle ? whole->idle_legs + 1 : 0;
    return whole->idle_legs > 2;
}

/* `own` is dynamic, and its next impact is due. */
static tp_status meet(step_context *step, swept_body *own, swept_body *other, uint32_t woken) {
    float time = own->next.time;
    uint32_t obstacle = body_of_piece(step->world, own->next.other_piece);
    bool is_held = own->holds > 0 || (other != NULL && other->holds > 0);
    bool is_replayed = own->replay != 0 || (other != NULL && other->replay != 0);
    bool is_spent = has_had_its_share(own);
    if (is_one_of_a_crowd(step, own) && is_one_of_a_crowd(step, other) && own->holds == 0 && woken == 0) {
        return meet_in_a_crowd(step, own, other);
    }
    bool cannot_go_on =
        is_held ? own->holds > 0 || is_replayed || is_spent : is_spent && !is_replayed && own->is_crowded;
    if (cannot_go_on || has_stalled(step, own, other)) {
        bool is_bounded =
            tpi_impulse_left(step, own->next.own_piece, own->next.other_piece) < FAR; /* so it carries nothing */
        TP_TRY(other != NULL && other->holds == 0 && (other->replay == 0 || other->replay != own->replay)
                   ? hold_back_all(step, other, time, WORLD_BODY)
                   : TP_OK);
        return hold_back_all(step, own, time, other != NULL || is_bounded ? WORLD_BODY : obstacle);
    }
    bool has_locks = (flags_of(step->world, own->body) | flags_of(step->world, obstacle)) & BODY_LOCKS;
    return !is_held && (is_replayed || is_spent || has_locks || woken > 0) ? replay_together(step, own, other, woken)
                                                                           : meet_freely(step, own, other);
}

/* Hands a kinematic body's impact to the body that it strikes. */
static tp_status meet_kinematic(step_context *step, uint32_t kinematic, uint32_t struck, uint32_t woken) {
    coming_impact due = swept_of(step, kinematic)->next;
    swept_body *own = tpi_swept_body_for(step, struck);
    own->next = (coming_impact){due.time, due.other_piece, due.own_piece, 0, tpi_manifold_flipped(due.met)};
    TP_TRY(meet(step, own, NULL, woken));
    return look_ahead(step, swept_of(step, kinematic));
}

static tp_status take_impact(step_context *step, uint32_t body) {
    const tp_world *world = step->world;
    uint32_t other = body_of_piece(world, swept_of(step, body)->next.other_piece);
    if (needs_its_island(step, body, other)) {
        return replay_island(step, body);
    }
    if (needs_its_island(step, other, body)) {
        TP_TRY(replay_island(step, other));
        return look_ahead(step, swept_of(step, body));
    }
    uint32_t woken;
    TP_TRY(wake_struck(step, other, &woken));
    if (type_of(world, body) == TP_KINEMATIC) {
        return meet_kinematic(step, body, other, woken);
    }
    return meet(step, swept_of(step, body),
                type_of(world, other) == TP_DYNAMIC ? tpi_swept_body_for(step, other) : NULL, woken);
}

static tp_status take_next(step_context *step) {
    uint64_t key = tpi_key_heap_pop(&step->ccd->queue);
    swept_body *own = &step->ccd->swept.items[key_low(key)];
    if (key != queue_key(step, own) || own->is_done) {
        return TP_OK;
    }
    if (own->next.time >= own->until && own->replay != 0) {
        return end_leg(step, replay_of(step, own), own->until);
    }
    const swept_body *other = swept_of(step, body_of_piece(step->world, own->next.other_piece));
    return other != NULL && other->turns != own->next.others_turns ? look_ahead(step, own)
                                                                   : take_impact(step, own->body);
}

tp_status tpi_take_impacts_in_order(step_context *step) {
    ccd_scratch *own = step->ccd;
    own->queue.count = 0;
    for (uint32_t i = 0, selected = own->swept.count; i < selected; i++) {
        const swept_body *each = &own->swept.items[i];
        TP_TRY(each->turns == 0 && tpi_outturns_contacts(step, each->body) ? replay_island(step, each->body)
                                                                           : enqueue(step, each));
    }
    while (own->queue.count > 0) {
        TP_TRY(take_next(step));
    }
    return TP_OK;
}
