#include "edit/edit.h"

#include "query/query.h"

static tp_status check_explosion(const tp_explosion *def) {
    REQUIRE_GIVEN(def);
    TP_TRY(tpi_check_length("position", def->position));
    TP_TRY(tpi_check_not_negative("radius", def->radius));
    TP_TRY(tpi_check_not_negative("falloff", def->falloff));
    TP_TRY(tpi_check_finite("impulse", def->impulse));
    return tpi_check_reserved("tp_explosion", def->reserved, sizeof def->reserved);
}

typedef struct blast {
    const tp_world *world;
    uint64_t mask;
    key_list shapes; /* the serial of each one's first piece, then its row; with repeats */
} blast;

static bool note_shape(void *context, uint32_t piece_index) {
    blast *found = context;
    const tp_world *world = found->world;
    const shape_record *of = shape_of_piece(world, piece_index);
    if (of->sensor == TP_SENSOR_OFF && (of->layer & found->mask) && type_of(world, of->body) == TP_DYNAMIC) {
        tpi_key_list_add(&found->shapes,
                         join_key(world->pieces.serials[of->first_piece], world->pieces.records[piece_index].shape));
    }
    return true;
}

static float width_across(const tp_world *world, uint32_t shape_index, vec2 direction) {
    vec2 across = left_of(unrotate(world->bodies.poses[world->shapes.records[shape_index].body].rotation, direction));
    float left = -FAR, right = -FAR;
    FOR_EACH_SHAPE_PIECE (each, world, shape_index) {
        left = maxf(left, tpi_hull_extent(hull_of_piece(world, each), across));
        right = maxf(right, tpi_hull_extent(hull_of_piece(world, each), negate(across)));
    }
    return left + right;
}

static vec2 centroid_in_world(const tp_world *world, uint32_t shape_index, vec2 fallback) {
    patch whole = tpi_shape_patch(world, shape_index);
    tp_pose pose = world->bodies.poses[world->shapes.records[shape_index].body];
    return whole.area > 0 ? to_world(pose, mul(whole.moment, 1 / whole.area)) : fallback;
}

static void push_shape(tp_world *world, uint32_t shape_index, const tp_explosion *def) {
    tp_hit nearest = tpi_nearest_on_shape(world, shape_index, def->position);
    float beyond = nearest.distance - def->radius;
    if (beyond > 0 && beyond >= def->falloff) {
        return;
    }
    bool is_inside = nearest.distance < 0;
    vec2 point = is_inside ? centroid_in_world(world, shape_index, nearest.point) : nearest.point;
    vec2 away = is_inside ? unit_or(sub(point, def->position), (vec2){0, 0}) : negate(nearest.normal);
    float size = def->impulse * width_across(world, shape_index, away) * (beyond > 0 ? 1 - beyond / def->falloff : 1);
    (void)tpi_body_apply_impulse(world, nearest.target.body, mul(away, clampf(size, -FAR, FAR)), &point, 0);
}

tp_status tpi_world_explode(tp_world *world, const tp_explosion *def) {
    TP_TRY(check_explosion(def));
    blast found;
    found.world = world;
    found.mask = def->mask;
    tpi_key_list_begin(&found.shapes, world);
    tpi_indexes_prepare(world, IN_ASLEEP | IN_MOVING);
    tp_bounds reach = bounds_grown((tp_bounds){def->position, def->position}, def->radius + def->falloff);
    tpi_indexes_visit(world, IN_ASLEEP | IN_MOVING, reach, note_shape, &found);
    tpi_key_list_sort(&found.shapes);
    for (uint32_t i = 0; i < found.shapes.count; i++) {
        if (i == 0 || found.shapes.keys[i] != found.shapes.keys[i - 1]) {
            push_shape(world, key_low(found.shapes.keys[i]), def);
        }
    }
    return tpi_key_list_end(&found.shapes);
}
