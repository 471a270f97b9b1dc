#include "timing/islands.h"

#include "geometry/plane.h"
#include "timing/ranking.h"

static json_t *body_name(const run *watched, tp_body body) {
    const scenario *scene = run_scenario(watched);
    body_index number = backend_body_of(run_world(watched), body);
    return json_from_string(number < scene->bodies.count ? scene->bodies.items[number].name : NULL);
}

static json_t *describe_waker(const run *watched, const tp_debug_geometry *seen, tp_body restless) {
    static const char *const reasons[] = {[TP_AWAKE_NONE] = "is still",
                                          [TP_AWAKE_MOVING] = "is moving",
                                          [TP_AWAKE_SETTLING] = "is settling",
                                          [TP_AWAKE_FORBIDDEN] = "may not sleep"};
    for (const tp_debug_body *body = seen->bodies; body < seen->bodies + seen->body_count; body++) {
        if (body->body.bits != restless.bits) continue;
        const char *reason = backend_get_settings(run_world(watched)).sleep ? reasons[body->awake_reason]
                                                                            : "is in a world with sleep off";
        return json_pack("{s:o, s:s, s:o, s:o}", "body", body_name(watched, restless), "reason", reason, "speed",
                         json_from_number(tp_length(body->velocity)), "spin", json_from_number(body->spin));
    }
    return json_null();
}

static json_t *describe_solve(const tp_debug_island *island) {
    static const char *const solves[] = {
        [TP_SOLVE_SOFT] = "soft", [TP_SOLVE_NEWTON] = "newton", [TP_SOLVE_SPLIT] = "split"};
    static const char *const reasons[] = {[TP_SOLVE_FOR_JOINTS] = "joints",
                                          [TP_SOLVE_FOR_MASS_RATIO] = "mass ratio",
                                          [TP_SOLVE_FOR_HEIGHT] = "height",
                                          [TP_SOLVE_FOR_LOAD] = "load"};
    if (island->asleep) return json_null();
    return json_pack("{s:s, s:s?}", "kind", solves[island->solve], "wants_newton_for", reasons[island->solve_reason]);
}

// Awake ones come first, since only they cost anything.
json_t *list_islands(const run *watched) {
    tp_debug_geometry seen;
    json_t *list = json_array();
    if (backend_debug_geometry(run_world(watched), TP_DEBUG_BODIES | TP_DEBUG_ISLANDS, &seen) != TP_OK) return list;
    ranking top = {0};
    for (size_t i = 0; i < seen.island_count; i++)
        ranking_offer(&top, i, seen.islands[i].bodies + (seen.islands[i].asleep ? 0.0 : UINT32_MAX));
    for (size_t i = 0; i < top.count; i++) {
        const tp_debug_island *island = &seen.islands[top.indices[i]];
        json_array_append_new(list,
                              json_pack("{s:i, s:i, s:i, s:b, s:o, s:o}", "bodies", (int)island->bodies, "contacts",
                                        (int)island->contacts, "joints", (int)island->joints, "asleep", island->asleep,
                                        "kept_awake_by", describe_waker(watched, &seen, island->restless), "solve",
                                        describe_solve(island)));
    }
    return list;
}

typedef struct island_state {
    bool moving, sleepless;
} island_state;

void count_resting_bodies(backend_world *world, advice_facts *facts) {
    tp_debug_geometry seen;
    if (backend_debug_geometry(world, TP_DEBUG_BODIES | TP_DEBUG_ISLANDS, &seen) != TP_OK) return;
    island_state *states = memory_zeroed(seen.island_count, sizeof *states);
    for (uint32_t i = 0; i < seen.body_count; i++) {
        const tp_debug_body *body = &seen.bodies[i];
        if (body->island < 0) continue;
        states[body->island].moving |=
            tp_length(body->velocity) > facts->settings.sleep_speed || fabsf(body->spin) > facts->settings.sleep_spin;
        states[body->island].sleepless |= body->awake_reason == TP_AWAKE_FORBIDDEN;
    }
    for (uint32_t i = 0; i < seen.island_count; i++) {
        size_t awake = seen.islands[i].asleep ? 0 : seen.islands[i].bodies;
        facts->awake += awake;
        if (!states[i].moving) facts->resting += awake;
        if (!states[i].moving && states[i].sleepless) facts->sleepless += awake;
    }
    free(states);
}
