/* Moves the bodies of a batch of rows between the solver's slots and lanes. */
#ifndef TOPPLE_SOLVER_SOFT_ROW_LANES_H
#define TOPPLE_SOLVER_SOFT_ROW_LANES_H

#include "base/base.h"
#include "solver/groups.h"

/* Rows count slots in halves, since a processor scales an index by 8 for nothing, but not by a quad's 16. */
enum { PLACES_PER_SLOT = 2 };

#define FOR_EACH_BATCH(type, row, run)                                                                                 \
    for (type *row = (run)->rows, *row##_end = row + divide_up((run)->count, (run)->width); row < row##_end; row++)

/* Spare lanes repeat the last item. Returns how many lanes are not spare. */
INLINE uint32_t batch_items(const row_run *run, size_t batch, lane_indices *items) {
    uint32_t first = (uint32_t)batch * run->width;
    uint32_t count = min_u32(run->count - first, run->width);
    batch_of_list(run->items, first, first + count, items);
    return count;
}

INLINE lane_places slots_at(const quad *by_slot, const lane_indices *places) {
    FORGET_REGISTER(places); /* reading the places again is cheaper than keeping them from their last use */
    return (lane_places){(const char *)by_slot, places->at, sizeof(quad) / PLACES_PER_SLOT};
}

INLINE both load_both(const quad *by_slot, const row_ends *ends) {
    return (both){load_quads(slots_at(by_slot, &ends->a)), load_quads(slots_at(by_slot, &ends->b))};
}

/* True of most batches, since contacts with what cannot move have colours of their own. */
INLINE bool all_ends_move(const row_ends *ends) {
    return mask_bits(wide_min(ends->inverse_mass_a, ends->inverse_mass_b) > 0) == first_lanes(LANES);
}

INLINE void store_end(quad *by_slot, const lane_indices *places, wide mass, uint32_t dump, wide4 value) {
    lane_indices targets;
    set_indices(&targets, pick_int(mass > 0, indices_as_lanes(places), splat_int((int32_t)dump * PLACES_PER_SLOT)));
    store_quads(slots_at(by_slot, &targets), value);
}

INLINE void store_both(quad *by_slot, const row_ends *ends, uint32_t dump, both values) {
    if (all_ends_move(ends)) {
        store_quads(slots_at(by_slot, &ends->a), values.a);
        store_quads(slots_at(by_slot, &ends->b), values.b);
    } else {
        store_end(by_slot, &ends->a, ends->inverse_mass_a, dump, values.a);
        store_end(by_slot, &ends->b, ends->inverse_mass_b, dump, values.b);
    }
}

INLINE void load_inverse_masses(row_ends *ends, const solver *with) {
    both inverse_masses = load_both(with->inverse_masses, ends);
    ends->inverse_mass_a = inverse_masses.a.x;
    ends->inverse_inertia_a = inverse_masses.a.y;
    ends->inverse_mass_b = inverse_masses.b.x;
    ends->inverse_inertia_b = inverse_masses.b.y;
}

INLINE void set_ends(row_ends *ends, uint32_t lane, const solver *with, uint32_t body_a, uint32_t body_b) {
    ends->a.at[lane] = with->slots[body_a] * PLACES_PER_SLOT;
    ends->b.at[lane] = with->slots[body_b] * PLACES_PER_SLOT;
}

INLINE void finish_ends(row_ends *ends, const solver *with, uint32_t count) {
    for (uint32_t lane = count; lane < LANES; lane++) {
        ends->a.at[lane] = ends->b.at[lane] = STILL_SLOT;
    }
    load_inverse_masses(ends, with);
}

/* A rigid relax pass takes as much impulse in a short substep as in a long one. So a short step changes the three
 * forces that are kept by only its share of a usual step. */
INLINE wide4 forces_to_keep(const tuning *tuned, lane_places old, const wide impulses[3]) {
    float per_h = tuned->step_share * tuned->per_h;
    wide4 forces = {impulses[0] * per_h, impulses[1] * per_h, impulses[2] * per_h, ZERO};
    if (tuned->step_share < 1) {
        wide4 before = load_quads(old);
        float kept = 1 - tuned->step_share;
        forces.x += kept * before.x, forces.y += kept * before.y, forces.z += kept * before.z;
    }
    return forces;
}

INLINE void push_both(quad *by_slot, const row_ends *ends, uint32_t dump, push by) {
    store_both(by_slot, ends, dump, pushed(load_both(by_slot, ends), ends, by));
}

/* Unlike push_both, writes nothing to the other lanes' bodies. */
INLINE void push_some(quad *by_slot, const row_ends *ends, wide_mask some, push by) {
    both after = pushed(load_both(by_slot, ends), ends, by);
    store_some_quads(mask_bits(some & (ends->inverse_mass_a > 0)), slots_at(by_slot, &ends->a), after.a);
    store_some_quads(mask_bits(some & (ends->inverse_mass_b > 0)), slots_at(by_slot, &ends->b), after.b);
}

/* Groups are at different substeps, so a kinematic body's delta is worked out by each row that needs it. */
INLINE wide4 delta_of(wide4 stored, wide mass, wide4 velocity, float elapsed) {
    return pick4(mass > 0, stored, (wide4){velocity.x * elapsed, velocity.y * elapsed, velocity.z * elapsed, ZERO});
}

INLINE both load_deltas(const solver *with, const row_ends *ends, both velocities, float elapsed) {
    both stored = load_both(with->deltas, ends);
    if (all_ends_move(ends)) {
        return stored;
    }
    return (both){delta_of(stored.a, ends->inverse_mass_a, velocities.a, elapsed),
                  delta_of(stored.b, ends->inverse_mass_b, velocities.b, elapsed)};
}

#endif
