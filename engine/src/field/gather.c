/* Finds the pairs in which a field sees a dynamic body. Their boxes cover the coming step, so the substeps need no
 * others. */
#include "field/scratch.h"

#include <string.h>

static bool senses(void *context, uint32_t row) {
    return ((const pair_link *)context)[row].flags & PAIR_SENSES;
}

static void mark_sensing(void *context, task part) {
    step_context *step = context;
    mark_where(&step->field->marks, part.first, part.end, senses, step->world->pairs.links);
}

tp_status tpi_list_sightings(step_context *step, bool only_gravities) {
    tp_world *world = step->world;
    TP_TRY(step->field == NULL ? tpi_memory_zeroed(&world->memory, &step->field, sizeof *step->field) : TP_OK);
    field_scratch *own = step->field;
    TP_TRY(marks_prepare(&world->memory, &own->marks, world->pairs.count));
    for_each(step, world->pairs.count, 4 * PAIRS_PER_TASK, mark_sensing);
    TP_TRY(list_marks(&world->memory, &own->marks, &own->rows));
    own->keys.count = 0;
    TP_TRY(array_reserve(&world->memory, &own->keys, 4 * (size_t)own->rows.count + 1));
    for (uint32_t i = 0; i < 2 * own->rows.count; i++) {
        uint32_t sighting = 2 * own->rows.items[i / 2] + i % 2;
        if (is_by_field(world, sighting) && set_of_body(world, seen_body_of(world, sighting)) == SET_AWAKE &&
            (!only_gravities || has_gravity(field_of_sighting(world, sighting)))) {
            array_push(&own->keys, join_key(world->pieces.serials[seen_piece_of(world, sighting)], sighting));
        }
    }
    uint64_t *keys = own->keys.items;
    tpi_sort_keys(keys, keys + own->keys.count, own->keys.count, HIGH_BITS);
    for (uint32_t i = 0; i < own->keys.count; i++) {
        keys[i] = join_key(world->pieces.serials[sensor_of(world, key_low(keys[i]))], key_low(keys[i]));
    }
    tpi_sort_keys(keys, keys + own->keys.count, own->keys.count, HIGH_BITS);
    return TP_OK;
}

vec2 tpi_field_centroid(const tp_world *world, uint32_t shape_index) {
    hull first = hull_of_piece(world, world->shapes.records[shape_index].first_piece);
    if (first.count == 1) {
        return first.corners[0].point;
    }
    patch whole = tpi_shape_patch(world, shape_index);
    return whole.area > 0 ? mul(whole.moment, 1 / whole.area) : tpi_hull_middle(first);
}

static void add_region(const step_context *step, uint32_t piece_index) {
    const tp_world *world = step->world;
    field_scratch *own = step->field;
    const piece *of = &world->pieces.records[piece_index];
    displacement ahead = world->bodies.forecasts[of->body];
    region added = {field_of_shape(world, of->shape),
                    hull_of_piece(world, piece_index),
                    of->shape,
                    world->bodies.poses[of->body],
                    local_center_of(world, of->body),
                    .rate = {ahead.x / step->dt, ahead.y / step->dt, ahead.angle / step->dt}};
    const region *last = own->regions.count > 0 ? &own->regions.items[own->regions.count - 1] : NULL;
    if (added.field->attraction != 0) {
        added.centroid =
            last != NULL && last->shape == of->shape ? last->centroid : tpi_field_centroid(world, of->shape);
    }
    array_push(&own->regions, added);
}

/* About its body's centre of mass. */
static patch solid_patch(const tp_world *world, uint32_t piece_index, vec2 center) {
    hull part = hull_of_piece(world, piece_index);
    if (shape_of_piece(world, piece_index)->sensor != TP_SENSOR_OFF) {
        return (patch){0};
    }
    if (part.radius == 0) {
        return polygon_behind(part, center, (vec2){0, 0}, 0);
    }
    patch found = part.count == 1
                      ? (patch){PI * square(part.radius), mul(part.corners[0].point, PI * square(part.radius))}
                      : tpi_hull_patch(part);
    return (patch){found.area, add_scaled(found.moment, center, -found.area)};
}

static visitor new_visitor(const tp_world *world, uint32_t body, uint32_t first_seen, float its_area) {
    body_load load = flags_of(world, body) & BODY_FORCE_SPENT ? (body_load){0} : world->bodies.loads[body];
    body_inertia inverse = world->bodies.inertias[body];
    visitor made = {body, .applied = {load.x * inverse.inverse_mass, load.y * inverse.inverse_mass,
                                      load.torque * inverse.inverse_inertia}};
    FOR_EACH_PIECE (each, world, body) {
        made.area += each == first_seen ? its_area : solid_patch(world, each, inverse.local_center).area;
    }
    return made;
}

/* `center` is the body's, in the region's frame. A disc, or a region that turns, has no flat face to go by. */
static void find_nearest_face(visit *of, const region *in, vec2 center) {
    float second = FAR;
    of->depth = FAR;
    for (uint32_t i = 0; i < in->hull.count; i++) {
        float depth = dot(in->hull.corners[i].normal, sub(in->hull.corners[i].point, center));
        second = minf(second, maxf(depth, of->depth));
        of->normal = depth < of->depth ? in->hull.corners[i].normal : of->normal;
        of->depth = minf(of->depth, depth);
    }
    of->normal = rotate(in->pose.rotation, of->normal);
    second = in->hull.radius > 0 ? of->depth : second; /* the rounding may be anywhere outside the faces */
    of->depth += in->hull.radius;
    of->flat_range = in->hull.count > 2 && in->rate.angle == 0 ? maxf(second - of->reach, 0) : 0;
}

/* It goes before the body's other visits. */
static void add_visit(const step_context *step, uint32_t sighting) {
    const tp_world *world = step->world;
    field_scratch *own = step->field;
    uint32_t body = seen_body_of(world, sighting), piece_index = seen_piece_of(world, sighting);
    const region *in = &own->regions.items[own->regions.count - 1];
    vec2 center = local_center_of(world, body);
    visit *added = &own->visits.items[own->visits.count++];
    *added =
        (visit){own->regions.count - 1, hull_of_piece(world, piece_index), solid_patch(world, piece_index, center)};
    added->reach = world->bodies.traits[body].max_extent + added->hull.radius;
    tp_pose pose = world->bodies.poses[body];
    find_nearest_face(
        added, in,
        unrotate(in->pose.rotation, add(sub(pose.position, in->pose.position), rotate(pose.rotation, center))));
    uint32_t *number = &own->visitor_of.items[world->bodies.slots[body]];
    if (*number == 0) {
        array_push(&own->visitors, new_visitor(world, body, piece_index, added->whole.area));
        *number = own->visitors.count;
    }
    added->next = own->visitors.items[*number - 1].first_visit;
    own->visitors.items[*number - 1].first_visit = own->visits.count;
}

static tp_status clear_lists(step_context *step) {
    tp_world *world = step->world;
    field_scratch *own = step->field;
    uint32_t slots = 0;
    for (uint32_t i = 0; i < world->awake.count; i++) {
        slots = max_u32(slots, world->bodies.slots[world->awake.items[i]] + 1);
    }
    own->regions.count = own->visits.count = own->visitors.count = 0;
    TP_TRY(array_reserve(&world->memory, &own->visits, own->keys.count));
    TP_TRY(array_reserve(&world->memory, &own->visitors, own->keys.count));
    TP_TRY(array_reserve_anew(&world->memory, &own->visitor_of, slots));
    memset(own->visitor_of.items, 0, slots * sizeof *own->visitor_of.items);
    return TP_OK;
}

tp_status tpi_gather_fields(step_context *step) {
    tp_world *world = step->world;
    step->has_fields = false;
    if (world->features.fields == 0 || step->dt == 0) {
        return TP_OK;
    }
    TP_TRY(tpi_list_sightings(step, false));
    const key_array *keys = &step->field->keys;
    TP_TRY(keys->count > 0 ? clear_lists(step) : TP_OK);
    for (uint32_t i = keys->count; i-- > 0;) {
        if (i + 1 == keys->count || key_high(keys->items[i]) != key_high(keys->items[i + 1])) {
            TP_TRY(array_reserve_more(&world->memory, &step->field->regions, 1));
            add_region(step, sensor_of(world, key_low(keys->items[i])));
        }
        add_visit(step, key_low(keys->items[i]));
    }
    step->has_fields = keys->count > 0;
    return TP_OK;
}
