#include "base/base.h"
#include "query/query.h"

typedef struct overlap_search {
    const tp_world *world;
    query_filter filter;
    posed_hull probe;
    const tp_bounds *box; /* stands in for `probe` unless null */
    uint32_t candidates[16], waiting;
    key_list all;
} overlap_search;

static vec2 clamp_to(tp_bounds limits, vec2 point) {
    return (vec2){clampf(point.x, limits.min.x, limits.max.x), clampf(point.y, limits.min.y, limits.max.y)};
}

/* The part of a box that is within `limits`, so that a huge box loses no precision. It may be a segment or a point. */
static posed_hull cut_box(tp_bounds box, tp_bounds limits, corner corners[4]) {
    vec2 least = clamp_to(limits, box.min);
    vec2 size = sub(clamp_to(limits, box.max), least);
    corners[0] = (corner){{0, 0}, {0, -1}};
    corners[1] = (corner){{size.x, 0}, {1, 0}};
    corners[2] = (corner){size, {0, 1}};
    corners[3] = (corner){{0, size.y}, {-1, 0}};
    return (posed_hull){{corners, is_zero(size) ? 1 : 4, 0}, {least, NO_ROTATION}};
}

static bool is_on_inner_seam(const tp_world *world, posed_hull probe, uint32_t piece_index) {
    return probe.hull.count == 1 && probe.hull.radius == 0 && may_have_inner_faces(world, piece_index) &&
           tpi_is_surrounded(world, piece_index, to_world(probe.pose, probe.hull.corners[0].point));
}

static void keep_if_overlapping(overlap_search *search, uint32_t piece_index) {
    const tp_world *world = search->world;
    const piece *target = &world->pieces.records[piece_index];
    corner corners[4];
    posed_hull probe = search->box ? cut_box(*search->box, world->pieces.boxes[piece_index], corners) : search->probe;
    float gap = tpi_clearance_between(posed_piece(world, piece_index), probe).gap;
    float rounding = tpi_rounding_of_piece(world, piece_index);
    if ((gap < -rounding || (gap <= rounding && is_on_inner_seam(world, probe, piece_index))) &&
        filter_admits(world, &search->filter, &world->shapes.records[target->shape])) {
        tpi_key_list_add(&search->all, join_key(target->body, target->shape));
    }
}

static void test_candidates(overlap_search *search) {
    for (uint32_t i = 0; i < search->waiting; i++) {
        prefetch_owners(search->world, search->candidates[i]);
    }
    for (uint32_t i = 0; i < search->waiting; i++) {
        keep_if_overlapping(search, search->candidates[i]);
    }
    search->waiting = 0;
}

static bool note_candidate(void *context, uint32_t piece_index) {
    overlap_search *search = context;
    if (search->waiting == COUNT_OF(search->candidates)) {
        test_candidates(search);
    }
    prefetch_piece(search->world, piece_index);
    search->candidates[search->waiting++] = piece_index;
    return true;
}

static tp_status list_shapes(const tp_world *world, key_list *all, party_buffer found) {
    tpi_key_list_sort(all);
    for (uint32_t i = 0; i < all->count; i++) {
        if (i == 0 || all->keys[i] != all->keys[i - 1]) {
            LIST_ITEM(found.items, found.capacity, found.count, tpi_party_of_shape(world, key_low(all->keys[i])));
        }
    }
    return tpi_key_list_end(all);
}

static tp_status overlap(const tp_world *world, posed_hull probe, const tp_bounds *box, const tp_query_filter *filter,
                         party_buffer found) {
    overlap_search search;
    TP_TRY(tpi_begin_query(world, filter, &search.filter));
    tp_bounds bounds = box ? *box : hull_bounds(probe.hull, probe.pose);
    search.world = world;
    search.probe = probe;
    search.box = box;
    search.waiting = 0;
    tpi_key_list_begin(&search.all, world);
    tpi_indexes_visit(world, IN_ALL, bounds, note_candidate, &search);
    test_candidates(&search);
    return list_shapes(world, &search.all, found);
}

tp_status tpi_world_overlap_point(const tp_world *world, vec2 point, const tp_query_filter *filter,
                                  party_buffer found) {
    TP_TRY(tpi_check_length("point", point));
    return overlap(world, (posed_hull){tpi_point_hull(), {point, NO_ROTATION}}, NULL, filter, found);
}

static tp_status check_box(tp_bounds box) {
    TP_TRY(tpi_check_length("box.min", box.min));
    TP_TRY(tpi_check_length("box.max", box.max));
    TP_REQUIRE(box.min.x <= box.max.x && box.min.y <= box.max.y, "box.min (%g, %g) must not be above box.max (%g, %g)",
               box.min.x, box.min.y, box.max.x, box.max.y);
    return TP_OK;
}

tp_status tpi_world_overlap_box(const tp_world *world, tp_bounds box, const tp_query_filter *filter,
                                party_buffer found) {
    TP_TRY(check_box(box));
    return overlap(world, (posed_hull){0}, &box, filter, found);
}

/* The broad phase's boxes have room to spare, which depends on their history. */
static bool keep_if_bounds_meet(void *context, uint32_t piece_index) {
    overlap_search *search = context;
    const piece *target = &search->world->pieces.records[piece_index];
    posed_hull posed = posed_piece(search->world, piece_index);
    if (bounds_overlap(hull_bounds(posed.hull, posed.pose), *search->box) &&
        filter_admits(search->world, &search->filter, &search->world->shapes.records[target->shape])) {
        tpi_key_list_add(&search->all, join_key(target->body, target->shape));
    }
    return true;
}

tp_status tpi_world_overlap_bounds(const tp_world *world, tp_bounds box, const tp_query_filter *filter,
                                   party_buffer found) {
    overlap_search search;
    TP_TRY(check_box(box));
    TP_TRY(tpi_begin_query(world, filter, &search.filter));
    search.world = world;
    search.box = &box;
    tpi_key_list_begin(&search.all, world);
    tpi_indexes_visit(world, IN_ALL, box, keep_if_bounds_meet, &search);
    return list_shapes(world, &search.all, found);
}

tp_status tpi_world_overlap_shape(const tp_world *world, const tp_geometry_def *geometry, tp_pose pose,
                                  const tp_query_filter *filter, party_buffer found) {
    corner corners[TP_MAX_POLYGON_POINTS];
    posed_hull probe;
    TP_TRY(tpi_place_query_shape(geometry, "pose", pose, corners, &probe));
    return overlap(world, probe, NULL, filter, found);
}
