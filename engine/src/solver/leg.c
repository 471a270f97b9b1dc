/* One leg, by the Newton solve. Its bodies borrow slots and poses for as long as that takes. */
#include "solver/slots.h"

typedef struct leg_room {
    quad *velocities, *deltas, *accelerations;
    tp_pose *poses;
    uint32_t *slots, *pattern;
} leg_room;

static newton_system system_for(const step_context *step, const leg *of) {
    enum { BLOCKS_PER_LINK = 8, BLOCKS_PER_COUPLING = 16, FEW = 2, AVX2_LANES = 8 };
    uint32_t widest = max_u32(of->joints.count, of->contacts.count);
    tp_simd simd = step->world->simd == TP_SIMD_AVX512 && widest <= AVX2_LANES ? TP_SIMD_AVX2 : step->world->simd;
    uint32_t couplings = 0;
    for (uint32_t i = 0; i < of->joints.count; i++) {
        couplings += is_coupling(step->world, of->joints.items[i]);
    }
    return (newton_system){of->joints.items,
                           of->contacts.items,
                           of->joints.count,
                           of->contacts.count,
                           .first_slot = STILL_SLOT + 1,
                           .slot_count = of->dynamic_count,
                           .is_whole = true,
                           .most_blocks = BLOCKS_PER_LINK * (of->joints.count + of->contacts.count) +
                                          BLOCKS_PER_COUPLING * couplings,
                           .most_couplings = couplings,
                           .has_locks = true,
                           .kernels = newton_kernels_for(widest <= FEW ? TP_SIMD_SCALAR : simd)};
}

static tp_status make_room(step_context *step, const leg *of, const newton_system *system, leg_room *room) {
    size_t slots = (size_t)of->bodies.count + 1;
    size_t bytes = slots * (3 * sizeof(quad) + sizeof(tp_pose) + sizeof(uint32_t));
    TP_TRY(array_reserve_anew(&step->world->memory, &step->space,
                              bytes + tpi_newton_pattern_words(system) * sizeof(uint32_t)));
    room->velocities = (void *)step->space.items;
    room->deltas = room->velocities + slots;
    room->accelerations = room->deltas + slots;
    room->poses = (void *)(room->accelerations + slots);
    room->slots = (void *)(room->poses + slots);
    room->pattern = room->slots + slots;
    return array_reserve_anew(&step->world->memory, &step->workers[0].space, tpi_newton_analysis_bytes(system));
}

static void seat_bodies(body_table *bodies, const leg *of, const leg_room *room) {
    room->velocities[STILL_SLOT] = room->accelerations[STILL_SLOT] = (quad){0};
    for (uint32_t slot = 1; slot <= of->bodies.count; slot++) {
        const leg_body *each = &of->bodies.items[slot - 1];
        room->poses[slot] = bodies->poses[each->body], room->slots[slot] = bodies->slots[each->body];
        bodies->poses[each->body] = each->pose, bodies->slots[each->body] = slot;
        room->velocities[slot] = each->velocity, room->accelerations[slot] = each->acceleration;
    }
}

static void unseat_bodies(body_table *bodies, const leg *of, const leg_room *room) {
    for (uint32_t slot = 1; slot <= of->bodies.count; slot++) {
        bodies->poses[of->bodies.items[slot - 1].body] = room->poses[slot];
        bodies->slots[of->bodies.items[slot - 1].body] = room->slots[slot];
    }
}

/* Stiffness stays that of the usual step, and reactions are still means over the whole slice. */
static solver solver_for_leg(step_context *step, const leg *of, const leg_room *room) {
    solver with = tpi_solver_for(step);
    with.is_leg = true;
    with.elapsed += of->begin;
    with.tuning.dt = with.tuning.h = of->length;
    with.tuning.per_h = 1 / of->length;
    with.tuning.substeps = 1;
    with.velocities = room->velocities, with.deltas = room->deltas, with.accelerations = room->accelerations;
    return with;
}

static void fall_freely(leg *of) {
    float h = of->length;
    for (leg_body *each = of->bodies.items; each < of->bodies.items + of->dynamic_count; each++) {
        quad start = each->velocity, gain = each->acceleration;
        quad end = each->final_velocity = (quad){start.x + h * gain.x, start.y + h * gain.y, start.z + h * gain.z, 0};
        each->move = (quad){h / 2 * (start.x + end.x), h / 2 * (start.y + end.y), h / 2 * (start.z + end.z), 0};
    }
}

static leg_body *body_at_node(const solver *with, leg *of, const newton_system *system, uint32_t node) {
    return &of->bodies.items[with->slots[system->bodies[node]] - 1];
}

static void run_system(const solver *with, leg *of, const newton_system *system, void (*opened)(void *),
                       void *context) {
    void *space = with->step->workers[0].space.items;
    system->kernels->begin(with, system, space, 0);
    system->kernels->open_leg(space);
    for (uint32_t node = 0; node < system->body_count; node++) {
        body_at_node(with, of, system, node)->velocity = with->velocities[with->slots[system->bodies[node]]];
    }
    opened(context);
    system->kernels->run_alone(space);
    system->kernels->finish(space);
    for (uint32_t node = 0; node < system->body_count; node++) {
        leg_body *each = body_at_node(with, of, system, node);
        each->final_velocity = with->velocities[with->slots[each->body]];
        each->move = with->deltas[with->slots[each->body]];
    }
}

tp_status tpi_solve_leg(step_context *step, leg *of, void (*opened)(void *context), void *context, bool *solved) {
    enum { MOST_WORK = 60000 };
    tp_world *world = step->world;
    fall_freely(of);
    *solved = of->joints.count + of->contacts.count == 0;
    if (*solved) {
        return TP_OK;
    }
    newton_system system = system_for(step, of);
    leg_room room;
    TP_TRY(make_room(step, of, &system, &room));
    seat_bodies(&world->bodies, of, &room);
    *solved = tpi_newton_analyse(world, &system, MOST_WORK, room.pattern, step->workers[0].space.items);
    tp_status status =
        *solved ? array_reserve_anew(&world->memory, &step->workers[0].space, system.kernels->bytes(&system)) : TP_OK;
    if (*solved && status == TP_OK) {
        solver with = solver_for_leg(step, of, &room);
        run_system(&with, of, &system, opened, context);
    }
    unseat_bodies(&world->bodies, of, &room);
    return status;
}
