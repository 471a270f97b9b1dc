/* The step judges sensors by where bodies end. This adds those that a character has only passed through. */
#include "character/controller.h"

typedef struct sensor_search {
    const tp_world *world;
    const trail *path;
    vec2 before;
    uint32_t own_piece;
    key_list crossed;
} sensor_search;

static bool leg_enters(hull of, vec2 from, vec2 to) {
    vec2 way = sub(to, from);
    crossing entry;
    if (is_zero(way) || tpi_hull_clearance(of, from).gap < 0) {
        return !is_zero(way);
    }
    vec2 direction = unit_or(way, way);
    float offset = dot(left_of(direction), from);
    bool cuts =
        tpi_hull_extent(of, left_of(direction)) > offset && tpi_hull_extent(of, negate(left_of(direction))) > -offset;
    return cuts && tpi_hull_cross(of, from, direction, &entry) && entry.distance >= 0 && entry.distance < length(way);
}

static bool note_if_passed(void *context, uint32_t other) {
    sensor_search *search = context;
    const tp_world *world = search->world;
    if (!(tpi_pair_wants(world, search->own_piece, other) & PAIR_SENSES)) {
        return true;
    }
    const trail *path = search->path;
    posed_hull fixed = posed_piece(world, other), own = posed_piece(world, search->own_piece);
    folded_pair pair;
    own.pose.position = search->before;
    tpi_fold_pair(fixed, own, &pair);
    bool enters = false;
    vec2 to = pair.origin;
    for (uint32_t i = 0; i < path->count; i++) {
        vec2 from = to;
        to = add(pair.origin, unrotate(fixed.pose.rotation, sub(path->points[i], search->before)));
        enters |= i > 0 && leg_enters(pair.hull, from, to);
    }
    if (enters && tpi_hull_clearance(pair.hull, pair.origin).gap >= 0 && tpi_hull_clearance(pair.hull, to).gap >= 0) {
        tpi_key_list_add(&search->crossed, pair_key(search->own_piece, other));
    }
    return true;
}

static void search_trail(sensor_search *search, uint32_t index) {
    const tp_world *world = search->world;
    tp_bounds all = NO_BOUNDS;
    for (uint32_t i = 0; i < search->path->count; i++) {
        all = bounds_union(all, (tp_bounds){search->path->points[i], search->path->points[i]});
    }
    FOR_EACH_PIECE (each, world, index) {
        tp_bounds own = hull_bounds(hull_of_piece(world, each), (tp_pose){{0, 0}, world->bodies.poses[index].rotation});
        search->own_piece = each;
        tpi_indexes_visit(world, IN_ALL, (tp_bounds){add(all.min, own.min), add(all.max, own.max)}, note_if_passed,
                          search);
    }
}

/* Marks the pairs that there are, whose keys then get their lowest bit, and makes the others. */
static void mark_pairs(tp_world *world, uint32_t index, uint64_t *keys, uint32_t count) {
    pair_list *pairs = &world->pairs;
    for (uint32_t row = 0; row < pairs->count; row++) {
        if (pairs->links[row].body_a == index || pairs->links[row].body_b == index) {
            uint64_t key = pair_key(pairs->sources[row].piece_a, pairs->sources[row].piece_b);
            uint32_t place = lower_bound(keys, count, key);
            if (place < count && keys[place] == key) {
                pairs->links[row].flags |= PAIR_MET | PAIR_PARTED;
                keys[place] |= 1;
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!(keys[i] & 1)) {
            tpi_pair_begin(world, pairs->count, key_high(keys[i]), key_low(keys[i]) >> 1);
            pairs->links[pairs->count++].flags |= PAIR_MET | PAIR_PARTED;
        }
    }
    tpi_body_refresh(world, index);
    tpi_pair_index_expire(world);
}

tp_status tpi_note_sensors_on_trail(tp_world *world, uint32_t index, const trail *path, vec2 before) {
    if (world->sensor_count == 0 || path->count < 2 || set_of_body(world, index) == SET_DISABLED) {
        return TP_OK;
    }
    sensor_search search;
    search.world = world;
    search.path = path;
    search.before = before;
    tpi_key_list_begin(&search.crossed, world);
    search_trail(&search, index);
    tpi_key_list_sort(&search.crossed);
    tp_status status = TP_OK;
    if (search.crossed.count > 0) {
        status = tpi_pairs_wake(world, index);
        status = status == TP_OK ? tpi_pairs_reserve(world, search.crossed.count) : status;
        if (status == TP_OK) {
            mark_pairs(world, index, search.crossed.keys, search.crossed.count);
        }
    }
    TP_TRY(tpi_key_list_end(&search.crossed));
    return status;
}
