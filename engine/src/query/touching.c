/* Lists what touches a body or is in a sensor. Level geometry may meet one shape in several pairs. Those of one
 * surface are listed as one, in the place of the first and with the sum of their impulses. */
#include "query/search.h"

typedef struct listing {
    const tp_world *world;
    uint32_t body;     /* the listed one, or the sensor's */
    key_list pairs;    /* their numbers */
    key_list by_shape; /* the other shape, then a place in `pairs`; those of the same two shapes are side by side */
    key_list groups;   /* for each two shapes and surface, the first place in `pairs`, then the first in `by_shape` */
    bool by_surface;   /* or else two shapes are one group */
} listing;

static void begin_listing(listing *found, const tp_world *world, uint32_t body_index, bool by_surface) {
    found->by_surface = by_surface;
    found->world = world;
    found->body = body_index;
    tpi_key_list_begin(&found->pairs, world);
    tpi_key_list_begin(&found->by_shape, world);
    tpi_key_list_begin(&found->groups, world);
}

static tp_status end_listing(listing *found) {
    tp_status statuses[] = {tpi_key_list_end(&found->pairs), tpi_key_list_end(&found->by_shape),
                            tpi_key_list_end(&found->groups)};
    return statuses[0] != TP_OK ? statuses[0] : statuses[1] != TP_OK ? statuses[1] : statuses[2];
}

static void add_pair(void *context, uint32_t number) {
    tpi_key_list_add(&((listing *)context)->pairs, number);
}

static pair_view pair_at(const listing *found, uint32_t place) {
    return tpi_pair_view(found->world, (uint32_t)found->pairs.keys[place]);
}

typedef struct shape_pair {
    uint32_t own, other;
} shape_pair;

static shape_pair shapes_at(const listing *found, uint32_t place) {
    pair_view pair = pair_at(found, place);
    uint32_t a = found->world->pieces.records[pair.source->piece_a].shape;
    uint32_t b = found->world->pieces.records[pair.source->piece_b].shape;
    return pair.link->body_a == found->body ? (shape_pair){a, b} : (shape_pair){b, a};
}

static vec2 normal_at(const listing *found, uint32_t place) {
    pair_view pair = pair_at(found, place);
    return pair.link->body_a == found->body ? pair.contact->normal : negate(pair.contact->normal);
}

/* Both are places in `by_shape`. */
static bool is_of_same_shapes(const listing *found, uint32_t first, uint32_t i) {
    const uint64_t *keys = found->by_shape.keys;
    return i < found->by_shape.count && key_high(keys[i]) == key_high(keys[first]) &&
           shapes_at(found, key_low(keys[i])).own == shapes_at(found, key_low(keys[first])).own;
}

static bool is_in_group(const listing *found, uint32_t first, uint32_t i) {
    const uint64_t *keys = found->by_shape.keys;
    return is_of_same_shapes(found, first, i) &&
           (!found->by_surface ||
            is_one_surface(normal_at(found, key_low(keys[first])), normal_at(found, key_low(keys[i]))));
}

/* Brings the pairs that are in a group with `first` next to it, and returns their end. */
static uint32_t gather_group(listing *found, uint32_t first) {
    uint64_t *keys = found->by_shape.keys;
    uint32_t end = first + 1;
    for (uint32_t i = end; is_of_same_shapes(found, first, i); i++) {
        if (is_in_group(found, first, i)) {
            uint64_t member = keys[i];
            keys[i] = keys[end];
            keys[end++] = member;
        }
    }
    return end;
}

static void group_pairs(listing *found) {
    key_list *sorted = &found->by_shape;
    for (uint32_t place = 0; place < found->pairs.count; place++) {
        tpi_key_list_add(sorted, join_key(shapes_at(found, place).own, place));
    }
    tpi_key_list_sort(sorted);
    for (uint32_t i = 0; i < sorted->count; i++) {
        sorted->keys[i] = join_key(shapes_at(found, key_low(sorted->keys[i])).other, key_low(sorted->keys[i]));
    }
    tpi_sort_keys(sorted->keys, sorted->keys + sorted->count, sorted->count, HIGH_BITS);
    for (uint32_t i = 0; i < sorted->count; i = gather_group(found, i)) {
        tpi_key_list_add(&found->groups, join_key(key_low(sorted->keys[i]), i));
    }
    tpi_key_list_sort(&found->groups);
}

static tp_contact contact_of_group(const listing *found, uint64_t group) {
    pair_view first = pair_at(found, key_high(group));
    tpi_body_settle_mass(found->world, first.link->body_a); /* the point is kept relative to a centre of mass */
    tpi_body_settle_mass(found->world, first.link->body_b);
    tp_contact report = tpi_contact_report(found->world, first.link, first.source, first.contact);
    if (first.link->body_b == found->body) {
        report = tpi_contact_flipped(report);
    }
    for (uint32_t i = key_low(group) + 1; is_in_group(found, key_low(group), i); i++) {
        report.impulse += pair_at(found, key_low(found->by_shape.keys[i])).contact->impulse;
    }
    return report;
}

static void list_touching(listing *found, const tp_world *world, uint32_t index) {
    begin_listing(found, world, index, true);
    tpi_visit_touching_pairs(world, index, add_pair, found);
    group_pairs(found);
}

tp_status tpi_body_list_contacts(const tp_world *world, uint32_t index, tp_contact *contacts, uint32_t capacity,
                                 uint32_t *count) {
    TP_TRY(tpi_check_buffer(contacts, capacity, count));
    listing found;
    list_touching(&found, world, index);
    *count = found.groups.count;
    for (uint32_t i = 0; i < min_u32(*count, capacity); i++) {
        contacts[i] = contact_of_group(&found, found.groups.keys[i]);
    }
    return end_listing(&found);
}

tp_status tpi_body_list_contact_points(const tp_world *world, uint32_t index, tp_contact_point *points,
                                       uint32_t capacity, uint32_t *count) {
    listing found;
    list_touching(&found, world, index);
    for (uint32_t group = 0; group < found.groups.count; group++) {
        uint32_t first = key_low(found.groups.keys[group]);
        for (uint32_t i = first; i == first || is_in_group(&found, first, i); i++) {
            pair_view pair = pair_at(&found, key_low(found.by_shape.keys[i]));
            tpi_body_settle_mass(world, pair.link->body_a);
            tpi_body_settle_mass(world, pair.link->body_b);
            for (uint32_t k = 0; k < contact_point_count(pair.contact); k++) {
                tp_contact_point each = tpi_contact_point_report(world, pair.link, pair.contact, k);
                each.contact = group;
                LIST_ITEM(points, capacity, count, each);
            }
        }
    }
    return end_listing(&found);
}

tp_status tpi_sensor_list_visitors(const tp_world *world, uint32_t index, tp_party *visitors, uint32_t capacity,
                                   uint32_t *count) {
    TP_TRY(tpi_check_buffer(visitors, capacity, count));
    listing found;
    begin_listing(&found, world, world->shapes.records[index].body, false);
    tpi_visit_sensed_pairs(world, index, add_pair, &found);
    group_pairs(&found);
    *count = found.groups.count;
    for (uint32_t i = 0; i < min_u32(*count, capacity); i++) {
        visitors[i] = tpi_party_of_shape(world, shapes_at(&found, key_high(found.groups.keys[i])).other);
    }
    return end_listing(&found);
}
