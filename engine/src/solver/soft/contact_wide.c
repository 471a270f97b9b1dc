/* The stages of a batch of contacts. */
#include "solver/soft/bounce_lanes.h"

static void prepare_bounces(const row_run *run, contact_row *row, const lane_indices *pairs) {
    row->restitution = ZERO;
    FOR_EACH_SET_LANE (lane, row->bouncy_lanes) {
        LANE(row->restitution, lane) = run->solver->sources[pairs->at[lane]].restitution;
    }
    row->target_speeds[0] = row->target_speeds[1] = splat(NO_TARGET);
    flag_raise(&run->pass->bouncy);
}

INLINE void link_bodies(const row_run *run, contact_row *row, const lane_indices *pairs, uint32_t count) {
    const solver *with = run->solver;
    lane_indices flags;
    UNROLLED
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const pair_link *link = &with->links[pairs->at[lane]];
        set_ends(&row->ends, lane, with, link->body_a, link->body_b);
        flags.at[lane] = link->flags;
    }
    finish_ends(&row->ends, with, count);
    row->heavy_lanes = mask_bits(has_bits(indices_as_lanes(&flags), PAIR_HEAVY));
    row->bouncy_lanes = mask_bits(has_bits(indices_as_lanes(&flags), PAIR_BOUNCY)) & first_lanes(count);
    row->has_targets = false;
}

INLINE void read_contacts(const row_run *run, contact_row *row, const lane_indices *pairs) {
    const contact *contacts = run->solver->contacts;
    const tuning *tuned = &run->solver->tuning;
    float depth = run->direct ? tuned->direct_depth : 0;
    wide4 plane = gather_member(contacts, normal, pairs);
    row->normal = xy_of(plane);
    row->gaps[0] = row->first_gaps[0] = plane.z + depth;
    row->gaps[1] = row->first_gaps[1] = plane.w + depth;
    wide4 arms = gather_member(contacts, arms_a, pairs);
    row->arms_a[0] = arms.x, row->arms_a[1] = arms.y, row->arms_b[0] = arms.z, row->arms_b[1] = arms.w;
    wide4 slide = gather_member(contacts, slide_a, pairs);
    row->slide_a = slide.x, row->slide_b = slide.y, row->friction = slide.z, row->surface_speed = slide.w;
    wide4 forces = gather_member(contacts, forces, pairs);
    row->impulses[0] = forces.x * tuned->h;
    row->impulses[1] = forces.y * tuned->h;
    row->friction_impulse = forces.z * tuned->h;
    row->total_impulse = ZERO;
}

INLINE void apply_held_impulses(const row_run *run, const contact_row *row) {
    push_both(run->solver->velocities, &row->ends, run->dump, contact_push(row, held_impulses(row)));
}

enum { PREFETCH_DISTANCE = 16 };

INLINE void prefetch_pairs(const row_run *run, uint32_t first) {
    if (first + LANES <= run->count) {
        UNROLLED
        for (uint32_t lane = 0; lane < LANES; lane++) {
            __builtin_prefetch(&run->solver->links[run->items[first + lane]]);
            __builtin_prefetch(&run->solver->contacts[run->items[first + lane]]);
        }
    }
}

static void prepare(const row_run *run) {
    FOR_EACH_BATCH (contact_row, row, run) {
        lane_indices pairs;
        size_t batch = (size_t)(row - (contact_row *)run->rows);
        prefetch_pairs(run, (uint32_t)batch * run->width + PREFETCH_DISTANCE);
        link_bodies(run, row, &pairs, batch_items(run, batch, &pairs));
        read_contacts(run, row, &pairs);
        update_effective_mass(row);
        if (row->bouncy_lanes != 0) {
            prepare_bounces(run, row, &pairs);
        }
        apply_held_impulses(run, row);
    }
}

static void warm_start(const row_run *run) {
    FOR_EACH_BATCH (contact_row, row, run) {
        apply_held_impulses(run, row);
    }
}

static void impact(const row_run *run) {
    FOR_EACH_BATCH (contact_row, row, run) {
        if (row->bouncy_lanes != 0) {
            find_impacts(run, row);
        }
    }
}

/* A batch is one long chain of dependent sums. So a few batches go through each stage together, which lets the
 * processor overlap them. Batches that may share bodies go one by one. */
enum { GROUPED_BATCHES = LANES == 1 ? 1 : 4 };
#define FOR_EACH_IN_GROUP(i, of) _Pragma("GCC unroll 1") for (uint32_t i = 0; (i) < (of)->count; (i)++)

typedef struct batch_group {
    contact_row *rows;
    uint32_t count;
    both velocities[GROUPED_BATCHES];
} batch_group;

INLINE void load_batches(const row_run *run, batch_group *of, bool biased) {
    const solver *with = run->solver;
    FOR_EACH_IN_GROUP (i, of) {
        contact_row *row = &of->rows[i];
        if (biased && row->has_targets) {
            drop_spent_targets(with, row);
        }
        if (!biased && run->pass->masses_changed) {
            load_inverse_masses(&row->ends, with);
            update_effective_mass(row);
        }
        of->velocities[i] = load_both(with->velocities, &row->ends);
    }
    if (run->pass->remeasure) {
        FOR_EACH_IN_GROUP (i, of) {
            measure_gaps(&of->rows[i], load_deltas(with, &of->rows[i].ends, of->velocities[i], run->pass->elapsed));
        }
    }
}

INLINE void solve_friction_rows(batch_group *of) {
    FOR_EACH_IN_GROUP (i, of) {
        contact_impulses now = held_impulses(&of->rows[i]);
        solve_friction(&of->rows[i], &of->velocities[i], &now);
        of->rows[i].friction_impulse = now.friction;
    }
}

INLINE void solve_normal_rows(const row_run *run, batch_group *of, bool biased) {
    FOR_EACH_IN_GROUP (i, of) {
        contact_row *row = &of->rows[i];
        contact_impulses now = held_impulses(row);
        solve_normals(row, &of->velocities[i], &now, contact_goal_for(row, &run->solver->tuning, biased, run->direct));
        row->impulses[0] = now.normal[0];
        row->impulses[1] = now.normal[1];
    }
}

INLINE void store_batches(const row_run *run, batch_group *of, bool ends_substep) {
    FOR_EACH_IN_GROUP (i, of) {
        contact_row *row = &of->rows[i];
        store_both(run->solver->velocities, &row->ends, run->dump, of->velocities[i]);
        if (ends_substep) {
            row->total_impulse += row->impulses[0] + row->impulses[1];
            if (row->has_targets) {
                forget_impacts(run, row);
            }
        }
    }
}

/* Friction comes first in one pass and last in the other. In one fixed order, the rows feed each other energy, and a
 * large pile never stops shivering. */
INLINE void solve(const row_run *run, bool biased) {
    batch_group next;
    next.rows = run->rows;
    for (uint32_t left = divide_up(run->count, run->width); left > 0; left -= next.count, next.rows += next.count) {
        next.count = min_u32(left, run->in_order ? 1 : GROUPED_BATCHES);
        load_batches(run, &next, biased);
        if (biased) {
            solve_friction_rows(&next);
        }
        solve_normal_rows(run, &next, biased);
        if (!biased) {
            solve_friction_rows(&next);
        }
        store_batches(run, &next, !biased && run->pass->last);
    }
}

static void biased(const row_run *run) {
    solve(run, true);
}

static void relax(const row_run *run) {
    solve(run, false);
}

/* A contact stays heavy until its load falls to a quarter, so that it does not flicker. */
INLINE void note_heaviness(const solver *with, const contact_row *row, const lane_indices *pairs, uint32_t count) {
    wide load = wide_max(row->impulses[0] * row->k[0], row->impulses[1] * row->k[1]);
    float heavy = with->tuning.heavy_load;
    uint32_t heavy_lanes = mask_bits(load > heavy) | (mask_bits(load > heavy / 4) & row->heavy_lanes);
    FOR_EACH_SET_LANE (lane, (heavy_lanes ^ row->heavy_lanes) & first_lanes(count)) {
        with->links[pairs->at[lane]].flags ^= PAIR_HEAVY;
        if (with->heaviness_changed != NULL) {
            flag_raise(with->heaviness_changed);
        }
    }
}

static void note_depths(const solver *with, const contact_row *row, const lane_indices *pairs, uint32_t count) {
    solve_result *solved = &with->step->solved;
    wide depth = -wide_min(row->gaps[0], row->gaps[1]);
    uint32_t grounded = mask_bits(wide_min(row->ends.inverse_mass_a, row->ends.inverse_mass_b) == 0);
    FOR_EACH_SET_LANE (lane, grounded & first_lanes(count)) {
        bool a_moves = LANE(row->ends.inverse_mass_a, lane) > 0;
        uint32_t slot = (a_moves ? row->ends.a.at[lane] : row->ends.b.at[lane]) / PLACES_PER_SLOT;
        solved->depths.items[slot] = maxf(solved->depths.items[slot], LANE(depth, lane));
        solved->escaping.items[slot] |= (with->links[pairs->at[lane]].flags & PAIR_HELD) != 0;
    }
}

static void store(const row_run *run) {
    const solver *with = run->solver;
    float per_h = with->tuning.per_h;
    FOR_EACH_BATCH (contact_row, row, run) {
        lane_indices pairs;
        uint32_t count = batch_items(run, (size_t)(row - (contact_row *)run->rows), &pairs);
        wide4 loads = {row->impulses[0] * per_h, row->impulses[1] * per_h, row->friction_impulse * per_h,
                       row->total_impulse};
        scatter_some(first_lanes(count), with->contacts, forces, &pairs, loads);
        note_heaviness(with, row, &pairs, count);
        if (!all_ends_move(&row->ends)) {
            note_depths(with, row, &pairs, count);
        }
    }
}

const row_kernels FOR_THESE_LANES(contact_kernels) = {
    LANES, sizeof(contact_row), {prepare, warm_start, impact, biased, relax, store}};
