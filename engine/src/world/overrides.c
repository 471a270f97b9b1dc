#include "world/world.h"

#include <string.h>

static uint32_t place_of(const override_array *all, uint64_t key) {
    uint32_t first = 0;
    for (uint32_t end = all->count; first < end;) {
        uint32_t middle = (first + end) / 2;
        if (all->items[middle].key < key) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

const contact_override *tpi_override_of(const tp_world *world, uint32_t shape_a, uint32_t shape_b) {
    uint64_t key = override_key(shape_a, shape_b);
    uint32_t place = place_of(&world->overrides, key);
    return place < world->overrides.count && world->overrides.items[place].key == key ? &world->overrides.items[place]
                                                                                      : NULL;
}

/* One side of a pair is enough to refresh, and the other may be a whole level. */
static uint32_t smaller_shape(const tp_world *world, uint64_t key) {
    const shape_record *shapes = world->shapes.records;
    return shapes[key_low(key)].piece_count < shapes[key_high(key)].piece_count ? key_low(key) : key_high(key);
}

tp_status tpi_override_put(tp_world *world, contact_override added) {
    override_array *all = &world->overrides;
    uint32_t place = place_of(all, added.key);
    if (place == all->count || all->items[place].key != added.key) {
        TP_TRY(array_reserve_more(&world->memory, all, 1));
        memmove(all->items + place + 1, all->items + place, (all->count++ - place) * sizeof added);
    }
    all->items[place] = added;
    tpi_shape_refresh(world, smaller_shape(world, added.key));
    return TP_OK;
}

void tpi_override_remove(tp_world *world, const contact_override *gone) {
    override_array *all = &world->overrides;
    size_t place = (size_t)(gone - all->items);
    tpi_shape_refresh(world, smaller_shape(world, gone->key));
    memmove(all->items + place, gone + 1, (--all->count - place) * sizeof *gone);
}

void tpi_overrides_forget_shape(tp_world *world, uint32_t shape_index) {
    override_array *all = &world->overrides;
    uint32_t count = all->count;
    all->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (key_high(all->items[i].key) != shape_index && key_low(all->items[i].key) != shape_index) {
            array_push(all, all->items[i]);
        }
    }
}

typedef struct touch_search {
    const tp_world *world;
    uint32_t piece, other_shape;
    vec2 way; /* that the piece has come, against the other shape */
    bool touches, has_passed;
} touch_search;

static bool test_touch(void *context, uint32_t other) {
    touch_search *search = context;
    const tp_world *world = search->world;
    if (world->pieces.records[other].shape != search->other_shape) {
        return true;
    }
    posed_hull obstacle = posed_piece(world, other);
    folded_pair pair;
    crossing entry;
    tpi_fold_pair(obstacle, posed_piece(world, search->piece), &pair);
    pair.hull.radius += world->settings.slop;
    vec2 back = unrotate(obstacle.pose.rotation, negate(search->way));
    search->touches = tpi_hull_clearance(pair.hull, pair.origin).gap <= 0;
    search->has_passed |= !is_zero(back) && tpi_hull_cross(pair.hull, pair.origin, unit_or(back, back), &entry) &&
                          entry.distance >= 0 && entry.distance <= length(back);
    return !search->touches;
}

static vec2 last_move(const tp_world *world, uint32_t shape_index) {
    displacement move = world->bodies.moves[world->shapes.records[shape_index].body];
    return (vec2){move.x, move.y};
}

static touch_search find_touch(tp_world *world, uint64_t key, bool moved) {
    uint32_t own = smaller_shape(world, key);
    touch_search search = {world, .other_shape = own == key_low(key) ? key_high(key) : key_low(key)};
    const shape_record *other = &world->shapes.records[search.other_shape];
    search.way = moved ? sub(last_move(world, own), last_move(world, search.other_shape)) : (vec2){0, 0};
    if (other->piece_count > 1) {
        tpi_indexes_prepare(world, IN_ALL);
    }
    FOR_EACH_SHAPE_PIECE (each, world, own) {
        posed_hull now = posed_piece(world, search.piece = each);
        tp_bounds box = bounds_swept(hull_bounds(now.hull, now.pose), negate(search.way));
        if (other->piece_count == 1
                ? !test_touch(&search, other->first_piece)
                : !tpi_indexes_visit(world, IN_ALL, bounds_grown(box, world->settings.slop), test_touch, &search)) {
            break;
        }
    }
    return search;
}

bool tpi_override_is_touching(tp_world *world, uint64_t key) {
    return find_touch(world, key, false).touches;
}

/* A bounce within one step leaves no trace in the poses, but its pair has met. */
static void note_bounces(tp_world *world) {
    for (uint32_t row = 0; row < world->pairs.count; row++) {
        if (world->pairs.links[row].flags & PAIR_MET) {
            const pair_source *source = &world->pairs.sources[row];
            const contact_override *found = tpi_override_of(world, world->pieces.records[source->piece_a].shape,
                                                            world->pieces.records[source->piece_b].shape);
            if (found != NULL) {
                world->overrides.items[found - world->overrides.items].has_met = true;
            }
        }
    }
}

void tpi_overrides_expire(tp_world *world, bool moved) {
    if (world->overrides.count > 0) {
        note_bounces(world);
    }
    for (uint32_t i = world->overrides.count; i-- > 0;) {
        contact_override *each = &world->overrides.items[i];
        touch_search found = find_touch(world, each->key, moved);
        each->has_met |= found.touches || found.has_passed;
        if (each->has_met && !found.touches) {
            tpi_override_remove(world, each);
        }
    }
}

void tpi_pair_materials(const tp_world *world, uint32_t piece_a, uint32_t piece_b, tp_material out[2]) {
    tpi_read_piece_material(world, piece_a, &out[0]);
    tpi_read_piece_material(world, piece_b, &out[1]);
    const contact_override *given =
        world->overrides.count > 0
            ? tpi_override_of(world, world->pieces.records[piece_a].shape, world->pieces.records[piece_b].shape)
            : NULL;
    for (int side = 0; given != NULL && side < 2; side++) {
        if (given->fields & TP_MATERIAL_FRICTION) {
            out[side].friction = given->friction;
            out[side].friction_combine = TP_COMBINE_MAX;
        }
        if (given->fields & TP_MATERIAL_RESTITUTION) {
            out[side].restitution = given->restitution;
            out[side].restitution_combine = TP_COMBINE_MAX;
        }
        if (given->fields & TP_MATERIAL_SURFACE_SPEED) {
            out[side].surface_speed = given->surface_speed / 2; /* two belts add up */
        }
        if (given->fields & TP_MATERIAL_ROLLING_RESISTANCE) {
            out[side].rolling_resistance = given->rolling_resistance;
        }
    }
}
