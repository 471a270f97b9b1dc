/* A system's contacts. Their Jacobians are those of the manifolds, and stay the same for the whole step. */
#ifndef TOPPLE_SOLVER_NEWTON_CONTACTS_LANES_H
#define TOPPLE_SOLVER_NEWTON_CONTACTS_LANES_H

#include "solver/contact_notes_lanes.h"
#include "solver/newton/laws_lanes.h"

/* In m/s. Friction is as stiff as takes it to its bound at this speed; a stiffer one costs many more iterations. */
#define STICTION_SPEED 0.012f

INLINE void read_contact_rows(const newton *of, contact_batch *batch, const lane_indices *pairs) {
    const contact *contacts = of->solver->contacts;
    wide4 plane = gather_member(contacts, normal, pairs);
    wide4 arms = gather_member(contacts, arms_a, pairs);
    wide4 slide = gather_member(contacts, slide_a, pairs);
    wide4 forces = gather_member(contacts, forces, pairs);
    both inverses = ends_of(of->inverse_masses, &batch->base);
    newton_row *rows = batch->rows;
    rows[0].j = (jacobian){xy_of(plane), arms.x, arms.z};
    rows[1].j = (jacobian){xy_of(plane), arms.y, arms.w};
    rows[ROW_FRICTION].j = (jacobian){wide_left_of(xy_of(plane)), slide.x, slide.y};
    rows[0].force = forces.x, rows[1].force = forces.y, rows[ROW_FRICTION].force = forces.z;
    rows[ROW_FRICTION].speed = -slide.w;
    batch->friction = slide.z;
    const wide gaps[] = {plane.z, plane.w, ZERO};
    for (int i = 0; i <= ROW_FRICTION; i++) {
        rows[i].mobility = coupling_of(&rows[i].j, &rows[i].j, inverses);
        rows[i].weight = rows[i].factored_weight = rows[i].start_rate = ZERO;
        make_firm(of, &rows[i], gaps[i] < FAR / 2, splat(1));
        split_gap(of, &rows[i], pick(gaps[i] < FAR / 2, gaps[i], splat(of->tuning->meter)));
    }
}

INLINE void read_contact_limits(const newton *of, contact_batch *batch, const lane_indices *pairs) {
    uint32_t limited = mask_bits(has_bits(bits_of(gather(of->solver->links, pairs).z), PAIR_LIMITED));
    batch->has_limits = limited != 0;
    if (batch->has_limits) {
        batch->limits = read_limits(of->solver, pairs, limited);
        newton_row *rolling = &batch->rows[ROW_ROLLING];
        *rolling = (newton_row){.j = {{ZERO, ZERO}, splat(1), splat(1)}};
        rolling->mobility = coupling_of(&rolling->j, &rolling->j, ends_of(of->inverse_masses, &batch->base));
        make_firm(of, rolling, batch->limits.rolling_arm > 0, splat(of->radius));
        batch->base.driven |= (uint32_t)any_lane(batch->limits.rolling_arm > 0) << ROW_ROLLING;
    }
}

static void read_contacts(newton *of) {
    const newton_system *system = of->system;
    FOR_EACH_CONTACT_BATCH (batch, of) {
        uint32_t first = (uint32_t)(batch - of->contacts) * LANES;
        lane_indices pairs;
        batch_of_list(system->contacts, first, system->contact_count, &pairs);
        link_batch(&batch->base, system->links + system->joint_count + first, system->contacts + first,
                   system->contact_count - first);
        batch->base.rows = batch->rows;
        batch->base.elastic = 0, batch->base.one_sided = 3, batch->base.driven = 1 << ROW_FRICTION;
        read_contact_rows(of, batch, &pairs);
        read_contact_limits(of, batch, &pairs);
        batch->base.bounded = batch->base.one_sided | batch->base.driven;
        batch->restitution = gather(of->solver->sources, &pairs).z;
        batch->total_impulse = earlier_impulse(of->solver, &pairs);
        of->bouncy |= any_lane(batch->restitution > 0);
    }
}

/* The weight follows its bound only by factors of two, which lets a factor be used again. */
INLINE wide friction_weight(const tuning *tuned, const newton_row *row, wide bound, float per_h) {
    wide wanted = wide_min(bound * (per_h * tuned->usual_h / (STICTION_SPEED * tuned->meter)), row->firmness);
    return pick((wanted > 2 * row->weight) | (2 * wanted < row->weight), wanted, row->weight);
}

INLINE wide_mask is_bouncing(const tuning *tuned, const contact_batch *batch, const newton_row *row) {
    return (batch->restitution > 0) & (row->start_rate < -maxf(tuned->restitution_threshold, tuned->tiny_speed));
}

/* The points share a contact's bound equally, unless only one of them closes within `reach` seconds. */
INLINE void bound_points(const newton *of, contact_batch *batch, float h, float reach) {
    newton_row *rows = batch->rows;
    wide most = most_impulse(&batch->limits, h, of->elapsed + h, batch->total_impulse);
    wide_mask closes[2];
    for (int i = 0; i < 2; i++) {
        closes[i] = rows[i].gap + reach * rows[i].start_rate < of->tuning->slop;
    }
    for (int i = 0; i < 2; i++) {
        wide share = pick(closes[0] == closes[1], splat(0.5f), pick(closes[i], splat(1), ZERO));
        rows[i].most = pick(batch->limits.impulse < FAR, wide_min(share * most, rows[i].most), rows[i].most);
    }
}

INLINE void set_rolling_law(const tuning *tuned, contact_batch *batch, float h) {
    newton_row *rolling = &batch->rows[ROW_ROLLING];
    rolling->most_force = batch->limits.rolling_arm * (batch->rows[0].force + batch->rows[1].force);
    step_driven(tuned, rolling, friction_weight(tuned, rolling, rolling->most_force * rolling->arm, 1), h);
    assume_last_force(tuned, rolling, h);
}

/* A point that is about to bounce is left for its impact, and is not slowed before it. */
INLINE void set_contact_laws(const newton *of, contact_batch *batch, float h) {
    const tuning *tuned = of->tuning;
    for (int i = 0; i < 2; i++) {
        newton_row *row = &batch->rows[i];
        step_one_sided(tuned, row, h);
        if (of->bouncy) {
            wide_mask waits = is_bouncing(tuned, batch, row) & (row->gap + h * row->start_rate > 0);
            row->most = pick(waits, ZERO, row->most);
        }
    }
    if (batch->has_limits) {
        bound_points(of, batch, h, h);
        set_rolling_law(tuned, batch, h);
    }
    assume_last_force(tuned, &batch->rows[0], h);
    assume_last_force(tuned, &batch->rows[1], h);
    newton_row *sliding = &batch->rows[ROW_FRICTION];
    sliding->most_force = batch->friction * (batch->rows[0].force + batch->rows[1].force);
    step_driven(tuned, sliding, friction_weight(tuned, sliding, sliding->most_force, 1), h);
    assume_last_force(tuned, sliding, h);
}

/* Each solve holds friction within fixed bounds, which keeps its matrix symmetric. This tells whether the normal
 * impulses that it has found would move those bounds enough to matter: by a fifth, and by 5 cm/s for a mass between
 * the contact's own and the system's. */
static bool has_wrong_friction(const newton *of) {
    wide_mask wrong = splat_int(0);
    FOR_EACH_CONTACT_BATCH (batch, of) {
        const newton_row *row = &batch->rows[ROW_FRICTION];
        wide bound = batch->friction * (batch->rows[0].impulse + batch->rows[1].impulse);
        wide_mask sticks = wide_abs(row->impulse) < row->most;
        wide error = pick(sticks, wide_abs(row->impulse) - bound, wide_abs(row->most - bound));
        wrong |=
            (error * error * row->mobility > of->mass * square(0.05f * of->tuning->meter)) & (error > 0.2f * bound);
    }
    return any_lane(wrong);
}

static void store_contacts(const newton *of) {
    FOR_EACH_CONTACT_BATCH (batch, of) {
        const newton_row *rows = batch->rows;
        lane_indices pairs;
        uint32_t used = batch_of_list(batch->base.items, 0, batch->base.count, &pairs);
        both inverses = ends_of(of->inverse_masses, &batch->base);
        wide4 loads = {rows[0].force + 0, rows[1].force + 0, rows[ROW_FRICTION].force + 0, batch->total_impulse};
        scatter_some(used, of->solver->contacts, forces, &pairs, loads);
        if (of->solver->is_leg) {
            continue;
        }
        contact_outcome outcome = {
            .gap = wide_min(rows[0].gap + rows[0].offset, rows[1].gap + rows[1].offset),
            .pressure = wide_max(rows[0].force * rows[0].mobility, rows[1].force * rows[1].mobility),
            .inverse_mass_a = wide_max(inverses.a.x, inverses.a.y),
            .inverse_mass_b = wide_max(inverses.b.x, inverses.b.y),
        };
        note_contacts(of->solver, &pairs, used,
                      mask_bits(has_bits(bits_of(gather(of->solver->links, &pairs).z), PAIR_SUNK)), outcome);
    }
}

#endif
