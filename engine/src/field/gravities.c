/* Finds the gravity that each body in a field feels, before the contacts and the choice of solve ask for it. */
#include "field/scratch.h"

typedef struct gravity_sum {
    vec2 gravity, attraction;
    uint32_t last_shape; /* that held the body's centre */
} gravity_sum;

static void add_sighting(const step_context *step, uint32_t sighting, gravity_sum *sum) {
    const tp_world *world = step->world;
    uint32_t shape = world->pieces.records[sensor_of(world, sighting)].shape;
    posed_hull sensor = posed_piece(world, sensor_of(world, sighting));
    vec2 center = to_local(sensor.pose, center_of(world, seen_body_of(world, sighting)));
    if (sum->last_shape == shape || tpi_hull_clearance(sensor.hull, center).gap > 0) {
        return;
    }
    const tp_field *law = field_of_shape(world, shape);
    sum->last_shape = shape;
    sum->gravity = law->use_gravity ? law->gravity : sum->gravity;
    if (law->attraction != 0) {
        vec2 pull = attraction_at(sub(center, tpi_field_centroid(world, shape)), law->attraction, step->tuning.h);
        sum->attraction = add(sum->attraction, rotate(sensor.pose.rotation, pull));
    }
}

/* Overwrites the last slice's list, and has the solves chosen again if any key differs. */
static void list_gravity(step_context *step, uint32_t old_count, uint32_t body, vec2 gravity) {
    local_gravities *all = &step->gravities;
    uint64_t key = gravity_key(body, length(gravity));
    if (all->keys.count >= old_count || all->keys.items[all->keys.count] != key) {
        flag_raise(&step->world->dirty.schedule);
    }
    all->vectors.items[all->keys.count] = gravity;
    array_push(&all->keys, key);
}

static tp_status list_gravities(step_context *step, uint32_t old_count) {
    tp_world *world = step->world;
    TP_TRY(tpi_list_sightings(step, true));
    uint64_t *keys = step->field->keys.items;
    uint32_t count = step->field->keys.count;
    TP_TRY(array_reserve(&world->memory, &step->gravities.keys, count));
    TP_TRY(array_reserve(&world->memory, &step->gravities.vectors, count));
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = join_key(seen_body_of(world, key_low(keys[i])), key_low(keys[i]));
    }
    tpi_sort_keys(keys, keys + count, count, HIGH_BITS);
    step->gravities.keys.count = 0;
    for (uint32_t i = 0; i < count;) {
        uint32_t body = key_high(keys[i]);
        gravity_sum sum = {0};
        for (; i < count && key_high(keys[i]) == body; i++) {
            add_sighting(step, key_low(keys[i]), &sum);
        }
        if (sum.last_shape != NONE) {
            list_gravity(step, old_count, body, add(sum.gravity, sum.attraction));
        }
    }
    return TP_OK;
}

tp_status tpi_find_local_gravities(step_context *step) {
    uint32_t old_count = step->gravities.keys.count;
    if (step->world->features.fields > 0) {
        TP_TRY(list_gravities(step, old_count));
    } else {
        step->gravities.keys.count = 0;
    }
    if (step->gravities.keys.count != old_count) {
        flag_raise(&step->world->dirty.schedule);
    }
    return TP_OK;
}
