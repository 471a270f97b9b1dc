/* Steps one system: reads it, corrects its positions, runs its substeps, and writes it back. */
#include "field/field.h"
#include "solver/newton/correction_lanes.h"
#include "solver/newton/substep_lanes.h"

enum { TWISTS_PER_NODE = 12 };

static size_t bytes_for(const newton_system *system) {
    return whole_lines(sizeof(newton)) + CACHE_LINE + divide_up(system->joint_count, LANES) * sizeof(joint_batch) +
           divide_up(system->contact_count, LANES) * sizeof(contact_batch) +
           system->node_count * (TWISTS_PER_NODE * sizeof(twist) + sizeof(pivot)) +
           (system->block_count + 1) * sizeof(block) + system->coupling_count * sizeof(coupling_state);
}

static void lay_out(newton *of) {
    const newton_system *system = of->system;
    of->joints = (void *)((char *)of + whole_lines(sizeof *of));
    of->joints_end = of->joints + divide_up(system->joint_count, LANES);
    of->contacts = (void *)of->joints_end;
    of->contacts_end = of->contacts + divide_up(system->contact_count, LANES);
    twist *next = (void *)((char *)of + whole_lines((size_t)((char *)of->contacts_end - (char *)of)));
    twist **arrays[TWISTS_PER_NODE] = {&of->masses,  &of->inverse_masses, &of->velocities, &of->means,
                                       &of->changes, &of->swept,          &of->residuals,  &of->accelerations,
                                       &of->leads,   &of->deltas,         &of->best,       &of->gains};
    memset(next, 0, TWISTS_PER_NODE * system->node_count * sizeof *next);
    for (int i = 0; i < TWISTS_PER_NODE; i++, next += system->node_count) {
        *arrays[i] = next;
    }
    of->matrix = (block_matrix){system->body_count, system->first_blocks, system->later_nodes, (void *)next,
                                (void *)((pivot *)(void *)next + system->node_count)};
    of->couplings = (void *)(of->matrix.blocks + system->block_count + 1);
}

INLINE twist *slot_of(const newton *of, quad *by_slot, uint32_t node) {
    return (twist *)(void *)&by_slot[of->solver->slots[of->system->bodies[node]]];
}

/* Moments are taken about the first body, which keeps their precision. */
static void read_masses(newton *of) {
    const solver *with = of->solver;
    vec2 origin = with->poses[of->system->bodies[0]].position;
    vec2 moment = {0, 0};
    float inertia = 0, furthest = 0;
    FOR_EACH_BODY (node, of) {
        uint32_t body = of->system->bodies[node];
        body_inertia own = with->inertias[body];
        if (!of->system->is_whole) { /* it may have ballast */
            twist inverses = *slot_of(of, with->inverse_masses, node);
            own.inverse_mass = inverses[0], own.inverse_inertia = inverses[1];
        }
        vec2 arm = sub(to_world(with->poses[body], own.local_center), origin);
        float mass = 1 / own.inverse_mass;
        of->inverse_masses[node] = (twist){own.inverse_mass, own.inverse_mass, own.inverse_inertia, 0};
        of->masses[node] = (twist){mass, mass, inverse_or_zero(own.inverse_inertia), 0};
        of->mass += mass;
        moment = add_scaled(moment, arm, mass);
        inertia += of->masses[node][2] + mass * dot(arm, arm);
        furthest = maxf(maxf(fabsf(origin.x + arm.x), fabsf(origin.y + arm.y)), furthest);
    }
    moment = mul(moment, 1 / of->mass);
    of->radius =
        sqrtf(maxf(inertia / of->mass - dot(moment, moment), square(of->tuning->slop + of->tuning->meter / 1000)));
    of->grain = FLT_EPSILON * furthest;
}

static void lock_axes(newton *of) {
    for (uint32_t node = 0; of->system->has_locks && node < of->system->body_count; node++) {
        vec2 kept = unlocked_part(flags_of(of->solver->step->world, of->system->bodies[node]), (vec2){1, 1});
        of->inverse_masses[node] *= (twist){kept.x, kept.y, 1, 0};
    }
}

static void read_velocities(newton *of) {
    for (uint32_t node = 0; node < of->system->node_count; node++) {
        of->means[node] = of->velocities[node] = *slot_of(of, of->solver->velocities, node);
        of->accelerations[node] = *slot_of(of, of->solver->accelerations, node);
    }
}

/* The greatest ratio of a weight to the mass that it moves is about how much of a float's precision a solve loses. */
static void find_greatest_ratio(newton *of) {
    float h = of->tuning->usual_h;
    wide ratio = ZERO;
    FOR_EACH_NEWTON_BATCH (batch, of) {
        FOR_EACH_ROW_IN (row, batch, batch->elastic) {
            ratio = wide_max(h * (h / 2 * row->stiffness + row->damping) * row->mobility, ratio);
        }
        FOR_EACH_ROW_IN (row, batch, batch->one_sided | batch->driven) {
            ratio = wide_max(row->firmness * row->mobility, ratio);
        }
    }
    of->ratio = greatest_lane(ratio);
}

/* In products of blocks, of which a constraint costs about six. */
static uint32_t work_per_solve(const newton *of) {
    return of->system->work + 6 * (of->system->joint_count + of->system->contact_count);
}

/* The work of a step is bounded: a small system may be solved often, and a large one a few times a substep. A blow on a
 * pile needs many solves once, and a pile that is refused them needs more in every step after. */
static uint32_t solves_per_step(const newton *of) {
    enum { WORK_PER_SUBSTEP = 1000000, LEAST = 4, MOST = 512 };
    return (uint32_t)of->tuning->substeps * min_u32(max_u32(WORK_PER_SUBSTEP / work_per_solve(of), LEAST), MOST);
}

static void begin(const solver *with, const newton_system *system, void *space, uint32_t worker) {
    newton *of = space;
    *of =
        (newton){.solver = with, .tuning = &with->tuning, .system = system, .worker = worker, .elapsed = with->elapsed};
    lay_out(of);
    read_masses(of);
    lock_axes(of);
    read_couplings(of);
    read_joints(of);
    read_contacts(of);
    find_greatest_ratio(of);
    of->solves_left = solves_per_step(of);
    correct_positions(of);
    read_velocities(of);
}

static void finish(void *space) {
    const newton *of = space;
    store_joints(of);
    store_contacts(of);
}

static void write_slots(const newton *of) {
    FOR_EACH_BODY (node, of) {
        *slot_of(of, of->solver->velocities, node) = of->velocities[node];
        *slot_of(of, of->solver->deltas, node) = of->deltas[node];
    }
}

static void apply_fields(newton *of, int32_t substep) {
    FOR_EACH_BODY (node, of) {
        twist *acceleration = slot_of(of, of->solver->accelerations, node);
        quad velocity, delta;
        memcpy(&velocity, &of->velocities[node], sizeof velocity);
        memcpy(&delta, &of->deltas[node], sizeof delta);
        tpi_apply_fields(of->solver->step, of->system->bodies[node], (field_moment){substep, of->tuning->h / 2},
                         &velocity, &delta, (quad *)(void *)acceleration);
        of->accelerations[node] = *acceleration;
    }
}

/* A joint's reaction goes on from what earlier legs left. */
INLINE void resume_reactions(const newton *of, joint_batch *batch) {
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const joint_loads *loads = batch->loads[lane];
        LANE(batch->total_impulse.x, lane) = loads != NULL ? loads->force.x / of->tuning->per_dt : 0;
        LANE(batch->total_impulse.y, lane) = loads != NULL ? loads->force.y / of->tuning->per_dt : 0;
        LANE(batch->total_turn, lane) = loads != NULL ? loads->torque / of->tuning->per_dt : 0;
        LANE(batch->total_motor, lane) = loads != NULL ? loads->driving / of->tuning->per_dt : 0;
    }
    batch->broken = overload_of(of->tuning, batch, batch->total_impulse, batch->total_turn) > 1;
}

static void open_leg(void *space) {
    newton *of = space;
    FOR_EACH_JOINT_BATCH (batch, of) {
        resume_reactions(of, batch);
    }
    uint32_t solves = of->solves_left;
    measure_rates(of, of->tuning->h);
    take_impacts(of, of->tuning->h, true);
    of->solves_left = solves;
    write_slots(of);
    finish(space);
}

/* A blow keeps a stack busy for a step or two, and a heap is busy for as long as it moves. A dear step counts for
 * several. A heap stays one, since going back to this solve as it calmed down would stir it up again. */
static void count_busy_steps(const newton *of, bool is_busy) {
    enum { WORK_PER_COUNT = 150000, FULL = BODY_HEAPED / BODY_BUSY_STEP };
    tp_world *world = of->solver->step->world;
    uint32_t count = 0, spent = (solves_per_step(of) - of->solves_left) * work_per_solve(of);
    FOR_EACH_BODY (node, of) {
        count = max_u32((flags_of(world, of->system->bodies[node]) & BODY_HEAPED) / BODY_BUSY_STEP, count);
    }
    count = is_busy ? min_u32(count + 1 + spent / WORK_PER_COUNT, FULL) : 0;
    FOR_EACH_BODY (node, of) {
        uint32_t *flags = &world->bodies.statuses[of->system->bodies[node]].flags;
        *flags = (*flags & ~(uint32_t)BODY_HEAPED) | count * BODY_BUSY_STEP;
    }
    if (count == FULL) {
        flag_raise(&world->dirty.schedule);
    }
}

static void run_alone(void *space) {
    newton *of = space;
    bool is_busy = true;
    for (int32_t i = 0; i < of->tuning->substeps; i++) {
        if (of->solver->step->has_fields && !of->solver->is_leg) { /* a leg keeps those of the last substep */
            apply_fields(of, i);
        }
        uint32_t solves = of->solves_left;
        substep(of, i == 0);
        is_busy &= solves - of->solves_left >= of->system->busy_solves;
    }
    if (of->system->busy_solves > 0) {
        count_busy_steps(of, is_busy || of->solves_left == 0);
    }
    write_slots(of);
}

/* Beside soft rows. Those see the system's last impulses as a warm start, and at first as whatever keeps it steady. */
static void steady_slots(void *space) {
    newton *of = space;
    FOR_EACH_BODY (node, of) {
        twist *slot = slot_of(of, of->solver->velocities, node);
        of->gains[node] = of->velocities[node] - *slot;
        *slot = of->velocities[node];
    }
}

/* All else that the soft passes have done to a body since the substep began is a force on the system. */
static void run_substep_beside(void *space) {
    newton *of = space;
    float h = of->tuning->h;
    FOR_EACH_BODY (node, of) {
        twist from_outside = *slot_of(of, of->solver->velocities, node) - of->velocities[node] - of->gains[node];
        of->accelerations[node] = from_outside * (1 / h);
        of->gains[node] = -of->velocities[node] - from_outside;
    }
    substep(of, true);
    FOR_EACH_BODY (node, of) {
        of->gains[node] += of->velocities[node];
    }
    write_slots(of);
}

static void read_slots(void *space) {
    newton *of = space;
    FOR_EACH_BODY (node, of) {
        of->velocities[node] = *slot_of(of, of->solver->velocities, node) * (twist){1, 1, 1, 0};
    }
}

const newton_kernels FOR_THESE_LANES(newton_kernels) = {
    bytes_for, begin, open_leg, run_alone, steady_slots, run_substep_beside, read_slots, finish};
