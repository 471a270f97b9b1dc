#include "ccd/scratch.h"

rigid_motion tpi_solved_path(const tp_world *world, uint32_t body) {
    displacement move = world->bodies.moves[body];
    return (rigid_motion){world->bodies.last_poses[body], local_center_of(world, body), {move.x, move.y}, move.angle};
}

rigid_motion tpi_path_from(const step_context *step, uint32_t body, float time) {
    const swept_body *swept = swept_of(step, body);
    if (swept != NULL) {
        return tpi_motion_from(&swept->path, time - swept->since);
    }
    rigid_motion solved = tpi_solved_path(step->world, body);
    return tpi_motion_from(&solved, time);
}

void tpi_change_path(step_context *step, swept_body *of, float time, quad onward) {
    tpi_note_sensors_crossed(step, 0, of, time);
    of->turned += of->path.turn * (time - of->since);
    of->path = (rigid_motion){tpi_motion_pose(&of->path, time - of->since),
                              local_center_of(step->world, of->body),
                              {onward.x, onward.y},
                              onward.z};
    of->since = time;
    of->until = 1;
    of->turns++;
    displacement solved = step->world->bodies.moves[of->body];
    float way = length((vec2){onward.x - solved.x, onward.y - solved.y}) * (1 - time);
    of->paired_until = !of->is_crowded || of->replay != 0 || way > step->world->bodies.traits[of->body].min_extent
                           ? 0
                           : of->paired_until;
}

void tpi_carry_along(step_context *step, swept_body *of, float time, uint32_t carrier) {
    rigid_motion carried = tpi_path_from(step, carrier, time);
    tpi_change_path(step, of, time, (quad){carried.shift.x, carried.shift.y, carried.turn, 0});
    if (carried.turn != 0) {
        of->path.pivot = to_local(of->path.start, to_world(carried.start, carried.pivot));
    }
}

/* The next bounds phase shrinks the boxes again. */
bool tpi_box_path(step_context *step, const swept_body *of, bool tells_index) {
    tp_world *world = step->world;
    bool grew = false;
    FOR_EACH_PIECE (each, world, of->body) {
        tp_bounds swept = tpi_swept_bounds(&(moving_hull){hull_of_piece(world, each), of->path}, of->until - of->since);
        if (margin_within(world->pieces.boxes[each], swept) < 0) {
            swept = bounds_grown(swept, world->measures.margin / 2);
            world->pieces.boxes[each] = bounds_union(world->pieces.boxes[each], swept);
            grew = true;
            if (tells_index) {
                tpi_indexes_update(world, each, SET_AWAKE);
            }
        }
    }
    if (grew) {
        expire_bounds(world, of->body);
        flag_raise(&world->dirty.boxes);
    }
    return grew;
}

void tpi_finish_path(tp_world *world, const swept_body *of) {
    body_table *bodies = &world->bodies;
    float rest = of->until - of->since;
    tp_pose end = tpi_motion_pose(&of->path, rest);
    if (!is_finite_pose(end)) { /* its velocity is spoilt too, which the next step finds */
        return;
    }
    vec2 unit = unit_or((vec2){end.rotation.cos, end.rotation.sin}, (vec2){1, 0});
    bodies->poses[of->body] = (tp_pose){end.position, {unit.x, unit.y}};
    vec2 shift =
        sub(center_of(world, of->body), to_world(bodies->last_poses[of->body], local_center_of(world, of->body)));
    bodies->moves[of->body] =
        (displacement){shift.x, shift.y, of->turned + of->path.turn * rest, bodies->traits[of->body].max_extent};
    expire_bounds(world, of->body);
}
