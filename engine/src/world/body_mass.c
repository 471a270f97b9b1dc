/* What a body's shapes make of it: mass, centre, inertia and extents. */
#include "world/world.h"

/* Keeps every inverse, and products of two, finite. */
static const float LEAST_MASS = 1e-18f;
static const float MOST_MASS = 1e18f;

static mass_data rod_mass(hull of) {
    vec2 from = of.corners[0].point;
    vec2 along = sub(of.corners[of.count - 1].point, from);
    float size = length(along);
    return (mass_data){size, add_scaled(from, along, 0.5f), size * size * size / 12};
}

/* The sums are in doubles and about one of its corners, so that thousands of pieces lose nothing to rounding. */
static mass_data pieces_mass(const tp_world *world, uint32_t index, float density) {
    vec2 origin = hull_of_piece(world, world->shapes.records[index].first_piece).corners[0].point;
    double area = 0, x = 0, y = 0, second = 0;
    FOR_EACH_SHAPE_PIECE (each, world, index) {
        mass_data part = tpi_hull_mass(hull_of_piece(world, each), 1);
        double arm_x = (double)part.center.x - origin.x;
        double arm_y = (double)part.center.y - origin.y;
        area += part.mass;
        x += part.mass * arm_x;
        y += part.mass * arm_y;
        second += part.inertia + part.mass * (arm_x * arm_x + arm_y * arm_y);
    }
    if (!(area * density > 0)) {
        return (mass_data){0};
    }
    return (mass_data){(float)(density * area),
                       {(float)(origin.x + x / area), (float)(origin.y + y / area)},
                       (float)(density * (second - (x * x + y * y) / area))};
}

/* `uniform` asks only how the mass would be spread, for a body whose shapes weigh nothing. */
static mass_data shape_mass(const tp_world *world, uint32_t index, bool uniform) {
    const shape_record *of = &world->shapes.records[index];
    if (of->sensor != TP_SENSOR_OFF || of->piece_count == 0) {
        return (mass_data){0};
    }
    hull whole = hull_of_piece(world, of->first_piece);
    float density = uniform ? 1 : of->density;
    mass_data found = of->piece_count == 1 ? tpi_hull_mass(whole, density) : pieces_mass(world, index, density);
    found.mass = minf(found.mass, MOST_MASS);
    return uniform && found.mass == 0 ? rod_mass(whole) : found;
}

static mass_data shapes_mass(const tp_world *world, uint32_t index, bool uniform) {
    mass_data sum = {0};
    FOR_EACH_SHAPE (each, world, index) {
        sum = tpi_add_masses(sum, shape_mass(world, each, uniform));
    }
    return sum;
}

static bool has_weightless_shapes(const body_record *of) {
    return of->shaped.mass == 0 && of->given_mass > 0;
}

static vec2 center_with_override(const tp_world *world, uint32_t index, vec2 shaped) {
    const body_extra *given = extra_of(world, index);
    vec2 scale = world->bodies.records[index].scale;
    return given->use_center_of_mass ? (vec2){given->center_of_mass.x * scale.x, given->center_of_mass.y * scale.y}
                                     : shaped;
}

/* `shaped` says how the mass is spread. */
static mass_data mass_with_overrides(const tp_world *world, uint32_t index, mass_data shaped) {
    const body_record *of = &world->bodies.records[index];
    float mass = of->given_mass > 0 ? of->given_mass : shaped.mass > 0 ? shaped.mass : 1;
    float inertia = of->given_mass > 0 && shaped.mass > 0 ? shaped.inertia * (mass / shaped.mass) : shaped.inertia;
    inertia = of->given_inertia > 0 ? of->given_inertia : inertia;
    bool turns = inertia > 0 && !(flags_of(world, index) & BODY_FIXED_ROTATION);
    return (mass_data){clampf(mass, LEAST_MASS, MOST_MASS), center_with_override(world, index, shaped.center),
                       turns ? clampf(inertia, LEAST_MASS, FLT_MAX) : 0};
}

/* The spread of weightless shapes is kept only in the inverses, so it is read back from those. */
mass_data tpi_body_mass(const tp_world *world, uint32_t index) {
    const body_record *of = &world->bodies.records[index];
    body_inertia kept = world->bodies.inertias[index];
    mass_data spread = {of->given_mass, kept.local_center, inverse_or_zero(kept.inverse_inertia)};
    return mass_with_overrides(world, index, has_weightless_shapes(of) ? spread : of->shaped);
}

static void store_inverses(tp_world *world, uint32_t index) {
    const body_record *of = &world->bodies.records[index];
    mass_data mass =
        mass_with_overrides(world, index, has_weightless_shapes(of) ? shapes_mass(world, index, true) : of->shaped);
    world->bodies.inertias[index] = (body_inertia){1 / mass.mass, inverse_or_zero(mass.inertia), mass.center};
}

static void add_up_shapes(tp_world *world, uint32_t index) {
    if (type_of(world, index) == TP_DYNAMIC) {
        world->bodies.records[index].shaped = shapes_mass(world, index, false);
        store_inverses(world, index);
    } else {
        world->bodies.records[index].shaped = (mass_data){0};
        world->bodies.inertias[index] = (body_inertia){0};
    }
    set_pending(world, index, PENDING_MASS, false);
}

static void note_new_mass(tp_world *world, uint32_t index) {
    body_status *status = edit_status(world, index);
    flag_raise(&world->dirty.schedule); /* masses decide which solve an island takes */
    if (flags_of(world, index) & BODY_JOINTED) {
        flag_raise(&world->dirty.joints);
    }
    if (type_of(world, index) == TP_DYNAMIC && (status->flags & BODY_FIXED_ROTATION)) {
        world->bodies.velocities[index].spin = 0;
    }
    if (type_of(world, index) == TP_DYNAMIC && (status->flags & BODY_LOCKS)) {
        vec2 velocity = unlocked_part(status->flags, velocity_of(world, index));
        world->bodies.velocities[index].x = velocity.x, world->bodies.velocities[index].y = velocity.y;
    }
    if (type_of(world, index) != TP_STATIC && status->first_piece != NONE) {
        status->flags |= BODY_RESHAPED;
        tpi_piece_refresh(world, status->first_piece); /* the step finds edited bodies by their refreshed pieces */
    }
}

void tpi_body_update_mass(tp_world *world, uint32_t index) {
    note_new_mass(world, index);
    if (type_of(world, index) == TP_DYNAMIC && world->bodies.statuses[index].first_piece != NONE) {
        set_pending(world, index, PENDING_MASS, true);
        atomic_store_explicit(&world->has_stale_masses, true, memory_order_relaxed);
    } else {
        add_up_shapes(world, index);
    }
}

/* The sum runs in the order of the shapes, so adding the newest to it gives the bits that a whole pass would. */
void tpi_body_add_shape_mass(tp_world *world, uint32_t index, uint32_t shape_index) {
    if (type_of(world, index) == TP_DYNAMIC && !is_pending(world, index, PENDING_MASS)) {
        body_record *of = edit_body(world, index);
        of->shaped = tpi_add_masses(of->shaped, shape_mass(world, shape_index, false));
        if (!has_weightless_shapes(of)) {
            note_new_mass(world, index);
            store_inverses(world, index);
            return;
        }
    }
    tpi_body_update_mass(world, index);
}

void tpi_body_settle_mass(const tp_world *world, uint32_t index) {
    if (is_pending(world, index, PENDING_MASS)) {
        tp_world *cache = (tp_world *)(uintptr_t)world; /* no caller can tell that this was put off */
        tpi_spin_lock_acquire(&cache->mass_lock);
        if (is_pending(world, index, PENDING_MASS)) {
            add_up_shapes(cache, index);
        }
        tpi_spin_lock_release(&cache->mass_lock);
    }
}

void tpi_world_settle_masses(const tp_world *world) {
    if (atomic_load_explicit(&world->has_stale_masses, memory_order_acquire)) {
        for (uint32_t i = 0; i < world->refreshed.count; i++) {
            tpi_body_settle_mass(world, world->pieces.records[world->refreshed.items[i]].body);
        }
        atomic_store_explicit(&((tp_world *)(uintptr_t)world)->has_stale_masses, false, memory_order_release);
    }
}

void tpi_body_update_extents(tp_world *world, uint32_t index) {
    float max_extent = 0;
    float min_extent = FAR;
    FOR_EACH_PIECE (each, world, index) {
        hull part = solid_hull(world, each);
        max_extent = maxf(max_extent, tpi_hull_max_extent(part, local_center_of(world, index)));
        min_extent = minf(min_extent, tpi_hull_min_extent(part));
        tpi_piece_refresh(world, each);
    }
    edit_status(world, index)->flags &= ~(uint32_t)BODY_RESHAPED;
    world->bodies.traits[index].max_extent = max_extent;
    world->bodies.traits[index].min_extent = min_extent;
}
