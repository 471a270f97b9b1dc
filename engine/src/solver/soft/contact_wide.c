/* The stages of a batch of contacts. */
#include "solver/contact_notes_lanes.h"
#include "solver/soft/ballast.h"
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
    row->sunk_lanes = mask_bits(has_bits(indices_as_lanes(&flags), PAIR_SUNK));
    row->bouncy_lanes = mask_bits(has_bits(indices_as_lanes(&flags), PAIR_BOUNCY)) & first_lanes(count);
    row->has_targets = false;
    row->has_limits = any_lane(has_bits(indices_as_lanes(&flags), PAIR_LIMITED));
    if (row->has_limits) {
        row->limits = read_limits(with, pairs, mask_bits(has_bits(indices_as_lanes(&flags), PAIR_LIMITED)));
        row->rolling_impulse = ZERO;
    }
}

INLINE void read_contacts(const row_run *run, contact_row *row, const lane_indices *pairs) {
    const contact *contacts = run->solver->contacts;
    const tuning *tuned = &run->solver->tuning;
    wide4 plane = gather_member(contacts, normal, pairs);
    row->normal = xy_of(plane);
    row->gaps[0] = row->first_gaps[0] = plane.z;
    row->gaps[1] = row->first_gaps[1] = plane.w;
    wide4 arms = gather_member(contacts, arms_a, pairs);
    row->arms_a[0] = arms.x, row->arms_a[1] = arms.y, row->arms_b[0] = arms.z, row->arms_b[1] = arms.w;
    wide4 slide = gather_member(contacts, slide_a, pairs);
    row->slide_a = slide.x, row->slide_b = slide.y, row->friction = slide.z, row->surface_speed = slide.w;
    wide4 forces = gather_member(contacts, forces, pairs);
    row->impulses[0] = forces.x * tuned->h;
    row->impulses[1] = forces.y * tuned->h;
    row->friction_impulse = forces.z * tuned->h;
    row->total_impulse = earlier_impulse(run->solver, pairs);
}

/* Contacts with what cannot move take their colours from the top, so a body with no low colour touches nothing else. */
INLINE void find_lone_bodies(const solver *with, contact_row *row, const lane_indices *pairs) {
    row->has_lone_bodies = false;
    if (!all_ends_move(&row->ends)) {
        wide4 links = gather(with->links, pairs);
        lane_indices moving;
        set_indices(&moving, pick_int(row->ends.inverse_mass_a > 0, bits_of(links.x), bits_of(links.y)));
        wide_int colours = bits_of(statuses_of(&with->step->world->bodies, &moving).colours);
        wide_mask is_grounded = wide_min(row->ends.inverse_mass_a, row->ends.inverse_mass_b) == 0;
        row->is_alone =
            is_grounded & wide_not(has_bits(colours, LOW_COLOURS)) & (row->gaps[1] < FAR / 2) & (row->friction > 0);
        row->has_lone_bodies = any_lane(row->is_alone);
    }
}

/* A force that was found with ballast, or by the Newton solve, may be far more than the contact can now hold at its
 * depth. The passes would drop such forces one by one, and those that were left would throw the bodies. */
INLINE void bound_held_impulses(const tuning *tuned, contact_row *row) {
    const float spare_depth = 0.02f, firmest = 3;
    wide sink = wide_max(row->impulses[0] * row->k[0], row->impulses[1] * row->k[1]) *
                (tuned->per_h * tuned->sink_per_pressure / firmest);
    wide depth = spare_depth * tuned->meter - wide_min(wide_min(row->gaps[0], row->gaps[1]), ZERO);
    if (any_lane(sink > depth)) {
        wide share = pick(sink > depth, depth / sink, splat(1));
        row->impulses[0] *= share, row->impulses[1] *= share, row->friction_impulse *= share;
    }
}

INLINE void apply_held_impulses(const row_run *run, const contact_row *row) {
    push_both(run->solver->velocities, &row->ends, run->dump, contact_push(row, held_impulses(row)));
}

enum { PREFETCH_DISTANCE = 16 };

INLINE void prefetch_pairs(const row_run *run, uint32_t first) {
    if (first + LANES <= run->count) {
        UNROLLED
        for (uint32_t lane = 0; lane < LANES; lane++) {
            prefetch(&run->solver->links[run->items[first + lane]]);
            prefetch(&run->solver->contacts[run->items[first + lane]]);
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
        bound_held_impulses(&run->solver->tuning, row);
        find_lone_bodies(run->solver, row, &pairs);
        if (row->bouncy_lanes != 0) {
            prepare_bounces(run, row, &pairs);
        }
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
#define FOR_EACH_IN_GROUP(i, of)                                                                                       \
    UNROLL(1)                                                                                                          \
    for (uint32_t i = 0; (i) < (of)->count; (i)++)

typedef struct batch_group {
    contact_row *rows;
    uint32_t count;
    both velocities[GROUPED_BATCHES];
    wide loads_before[GROUPED_BATCHES];
} batch_group;

INLINE void load_batches(const row_run *run, batch_group *of, bool biased) {
    const solver *with = run->solver;
    FOR_EACH_IN_GROUP (i, of) {
        contact_row *row = &of->rows[i];
        if (biased && row->has_targets) {
            drop_spent_targets(with, row);
        }
        of->velocities[i] = load_both(with->velocities, &row->ends);
        of->loads_before[i] = row->impulses[0] + row->impulses[1];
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
        solve_normals(row, &of->velocities[i], &now, contact_goal_for(row, &run->solver->tuning, biased));
        row->impulses[0] = now.normal[0];
        row->impulses[1] = now.normal[1];
    }
}

/* Friction and a contact's two points each turn the body against the others. After a blow, one pass leaves them far
 * from agreeing, and a crate that lands flat and sliding would hop. So such lanes go on until they do agree. */
static void settle_landings(const row_run *run, contact_row *row, both *velocities, wide_mask lands, bool biased) {
    enum { MOST_ROUNDS = 8 };
    contact_goal goal = contact_goal_for(row, &run->solver->tuning, biased);
    for (int i = 0; i < MOST_ROUNDS && any_lane(lands); i++) {
        contact_impulses now = held_impulses(row);
        both after = *velocities;
        solve_friction(row, &after, &now);
        solve_normals(row, &after, &now, goal);
        wide change = wide_abs(now.normal[0] - row->impulses[0]) * row->k[0] +
                      wide_abs(now.normal[1] - row->impulses[1]) * row->k[1];
        *velocities = (both){pick4(lands, after.a, velocities->a), pick4(lands, after.b, velocities->b)};
        row->impulses[0] = pick(lands, now.normal[0], row->impulses[0]);
        row->impulses[1] = pick(lands, now.normal[1], row->impulses[1]);
        row->friction_impulse = pick(lands, now.friction, row->friction_impulse);
        lands &= change > 0.02f * run->solver->tuning.meter;
    }
}

/* A body in a pile is held by its other contacts, so this is only for one that has nothing but the level. */
INLINE wide_mask has_landed(const row_run *run, const contact_row *row, wide load_before) {
    wide blow = wide_abs(row->impulses[0] + row->impulses[1] - load_before) * row->k[0];
    return row->is_alone & (blow > 0.25f * run->solver->tuning.meter);
}

/* Friction and rolling resistance both turn a wheel, so they take a few rounds to agree. */
static void keep_limits(const row_run *run, contact_row *row, both *velocities, bool biased) {
    enum { ROUNDS = 6 };
    const solver *with = run->solver;
    float elapsed = with->elapsed + run->pass->elapsed + (biased ? with->tuning.h : 0);
    wide_mask limited = (row->limits.impulse < FAR) | (row->limits.rolling_arm > 0);
    both after = *velocities;
    contact_impulses now = held_impulses(row);
    bound_normals(row, &after, &now, most_impulse(&row->limits, with->tuning.h, elapsed, row->total_impulse));
    for (int i = 0; i < ROUNDS; i++) {
        solve_rolling(row, &after, &now);
        solve_friction(row, &after, &now);
    }
    *velocities = (both){pick4(limited, after.a, velocities->a), pick4(limited, after.b, velocities->b)};
    row->impulses[0] = pick(limited, now.normal[0], row->impulses[0]);
    row->impulses[1] = pick(limited, now.normal[1], row->impulses[1]);
    row->friction_impulse = pick(limited, now.friction, row->friction_impulse);
}

INLINE void store_batches(const row_run *run, batch_group *of, bool biased) {
    bool ends_substep = !biased && run->pass->last;
    FOR_EACH_IN_GROUP (i, of) {
        contact_row *row = &of->rows[i];
        if (row->has_lone_bodies) {
            settle_landings(run, row, &of->velocities[i], has_landed(run, row, of->loads_before[i]), biased);
        }
        if (row->has_limits) {
            keep_limits(run, row, &of->velocities[i], biased);
        }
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
        store_batches(run, &next, biased);
    }
}

static void biased(const row_run *run) {
    solve(run, true);
}

static void relax(const row_run *run) {
    solve(run, false);
}

static void store(const row_run *run) {
    const solver *with = run->solver;
    FOR_EACH_BATCH (contact_row, row, run) {
        lane_indices pairs;
        uint32_t used = first_lanes(batch_items(run, (size_t)(row - (contact_row *)run->rows), &pairs));
        wide4 loads =
            forces_to_keep(&with->tuning, (lane_places){MEMBER_BASE(with->contacts, forces), pairs.at, sizeof(contact)},
                           (wide[]){row->impulses[0], row->impulses[1], row->friction_impulse});
        loads.w = row->total_impulse;
        scatter_some(used, with->contacts, forces, &pairs, loads);
        contact_outcome outcome = {wide_min(row->gaps[0], row->gaps[1]),
                                   wide_max(loads.x * row->k[0], loads.y * row->k[1]), row->ends.inverse_mass_a,
                                   row->ends.inverse_mass_b};
        note_contacts(with, &pairs, used, row->sunk_lanes, outcome);
    }
}

const row_kernels FOR_THESE_LANES(contact_kernels) = {
    LANES, sizeof(contact_row), {tpi_weigh_contacts, prepare, impact, biased, relax, store}};
