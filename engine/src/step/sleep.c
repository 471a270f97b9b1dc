/* Puts an island to sleep once all of its bodies have been still for long enough. */
#include "step/workspace.h"

#include "world/handles.h"
#include "world/sleep.h"

static bool is_ready_to_sleep(const workspace *ws, const island *of) {
    const tp_world *world = ws->world;
    for (uint32_t slot = of->first_slot; slot < of->first_slot + of->body_count; slot++) {
        uint32_t body = ws->schedule.bodies.items[slot];
        float still_time = world->bodies.velocities[body].w;
        if (still_time < world->settings.sleep_time || still_time == 0 || (flags_of(world, body) & BODY_SLEEPLESS)) {
            return false;
        }
    }
    return true;
}

static tp_status list_ready_islands(workspace *ws) {
    ws->rows.count = 0;
    for (uint32_t i = 1; i < ws->schedule.islands.count; i++) {
        if (is_ready_to_sleep(ws, &ws->schedule.islands.items[i])) {
            TP_TRY(array_append(&ws->world->memory, &ws->rows, i));
        }
    }
    return TP_OK;
}

static bool is_moving_kinematic(const tp_world *world, uint32_t body) {
    return type_of(world, body) == TP_KINEMATIC && !is_motionless(world->bodies.moves[body]);
}

static void restart_timer(tp_world *world, uint32_t body) {
    if (body_home(world, body) == HOME_AWAKE) {
        world->bodies.velocities[body].w = 0;
    }
}

/* However slowly a kinematic body moves, it would at once wake what it touches or is joined to. */
static void keep_riders_awake(tp_world *world) {
    bool any_moves = false;
    for (uint32_t i = 0; i < world->kinematic.count; i++) {
        uint32_t body = world->kinematic.items[i];
        if (is_moving_kinematic(world, body)) {
            any_moves = true;
            FOR_EACH_JOINT_NODE (node, world, body) {
                restart_timer(world, across_joint(world, node));
            }
        }
    }
    for (uint32_t i = 0; any_moves && i < world->pairs.count; i++) {
        const pair_link *link = &world->pairs.links[i];
        if ((link->flags & (PAIR_SOLVED | PAIR_REVIEWED)) == (PAIR_SOLVED | PAIR_REVIEWED) &&
            (is_moving_kinematic(world, link->body_a) || is_moving_kinematic(world, link->body_b))) {
            restart_timer(world, link->body_a);
            restart_timer(world, link->body_b);
        }
    }
}

static tp_status lull(workspace *ws, const island *whole) {
    tp_world *world = ws->world;
    TP_TRY(array_reserve_more(&world->memory, &world->events.sleeps, whole->body_count));
    for (uint32_t slot = whole->first_slot; slot < whole->first_slot + whole->body_count; slot++) {
        uint32_t body = ws->schedule.bodies.items[slot];
        put_to_sleep(world, body);
        array_push(&world->events.sleeps, (tp_body_event){body_handle(world, body), world->bodies.tags[body]});
    }
    return TP_OK;
}

tp_status lull_islands(workspace *ws) {
    if (!ws->world->settings.sleep || !flag_is_up(&ws->drowsy)) {
        return TP_OK;
    }
    TP_TRY(list_ready_islands(ws));
    if (ws->rows.count > 0) {
        keep_riders_awake(ws->world);
    }
    for (uint32_t i = 0; i < ws->rows.count; i++) {
        const island *each = &ws->schedule.islands.items[ws->rows.items[i]];
        TP_TRY(is_ready_to_sleep(ws, each) ? lull(ws, each) : TP_OK);
    }
    return TP_OK;
}
