/* What either solve finds out about its contacts, for the schedule and for continuous collision. */
#ifndef TOPPLE_SOLVER_CONTACT_NOTES_LANES_H
#define TOPPLE_SOLVER_CONTACT_NOTES_LANES_H

#include "solver/groups.h"

typedef struct contact_outcome {
    wide gap;
    wide pressure; /* the greater of its points' forces, times its inverse effective mass */
    wide inverse_mass_a, inverse_mass_b;
} contact_outcome;

/* A contact that was touching in an earlier slice of the step adds to the impulse that it had. */
INLINE wide earlier_impulse(const solver *with, const lane_indices *pairs) {
    if (with->elapsed == 0 && !with->is_leg) {
        return ZERO;
    }
    wide_mask touching = has_bits(bits_of(gather(with->links, pairs).z), PAIR_TOUCHING);
    return pick(touching, gather_member(with->contacts, forces, pairs).w, ZERO);
}

INLINE wide_limits read_limits(const solver *with, const lane_indices *pairs, uint32_t limited_lanes) {
    wide_limits read = {ZERO, splat(FAR), ZERO};
    FOR_EACH_SET_LANE (lane, limited_lanes) {
        const pair_source *source = &with->sources[pairs->at[lane]];
        contact_limits own = tpi_contact_limits(with->step, source->piece_a, source->piece_b);
        LANE(read.force, lane) = own.force, LANE(read.impulse, lane) = own.impulse;
        LANE(read.rolling_arm, lane) = own.rolling_arm;
        if (own.impulse < FAR) {
            flag_raise(&with->step->has_notable_pairs);
        }
    }
    return read;
}

INLINE void flip_flag(const solver *with, uint32_t pair, uint32_t flag) {
    with->links[pair].flags ^= flag;
    if (flag & with->watched_flags) {
        flag_raise(&with->step->world->dirty.schedule);
    }
}

INLINE void note_depth(const solver *with, uint32_t pair, bool a_moves, float depth) {
    const pair_link *link = &with->links[pair];
    solve_result *solved = &with->step->solved;
    uint32_t slot = with->slots[a_moves ? link->body_a : link->body_b];
    solved->depths.items[slot] = maxf(solved->depths.items[slot], depth);
    solved->escaping.items[slot] |= (link->flags & PAIR_HELD) != 0;
}

/* A contact stays sunk until its load falls to a quarter, so that it does not flicker. */
INLINE void note_contacts(const solver *with, const lane_indices *pairs, uint32_t used, uint32_t sunk_lanes,
                          contact_outcome found) {
    float visible = 1.5f * VISIBLE_SINK * with->tuning.meter;
    wide sink = found.pressure * with->tuning.sink_per_pressure;
    uint32_t sunk = mask_bits(wide_max(sink, -found.gap) > visible) | (mask_bits(sink > visible / 4) & sunk_lanes);
    FOR_EACH_SET_LANE (lane, (sunk ^ sunk_lanes) & used) {
        flip_flag(with, pairs->at[lane], PAIR_SUNK);
    }
    wide least = wide_min(found.inverse_mass_a, found.inverse_mass_b);
    FOR_EACH_SET_LANE (lane,
                       mask_bits(wide_max(found.inverse_mass_a, found.inverse_mass_b) > LEAST_RATIO * least) & used) {
        uint32_t pair = pairs->at[lane];
        if (LANE(least, lane) == 0) {
            note_depth(with, pair, LANE(found.inverse_mass_a, lane) > 0, -LANE(found.gap, lane));
        } else if (tpi_pair_presses(with->step, pair) != ((with->links[pair].flags & PAIR_PRESSES) != 0)) {
            flip_flag(with, pair, PAIR_PRESSES);
        }
    }
}

#endif
