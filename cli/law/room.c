// Part of Solid: nothing leaves a closed room, whether the room is still or turns. A room is a looped chain.
#include "law/check.h"

// Whether a point of the room's frame is within the loop whose first edge is `first`. A one-sided loop holds in only
// what it winds round counter-clockwise.
static bool encloses(const body_outline *room, const outline_piece *first, tp_vec2 point) {
    int winding = 0;
    for (const outline_piece *edge = first;
         edge < room->pieces.items + room->pieces.count && edge->shape == first->shape; edge++) {
        const tp_vec2 *ends = outline_hull(room, edge).points;
        bool rises = ends[0].y <= point.y && ends[1].y > point.y, falls = ends[1].y <= point.y && ends[0].y > point.y;
        if (!rises && !falls) continue;
        float side = tp_cross(tp_sub(ends[1], ends[0]), tp_sub(point, ends[0]));
        winding += (rises && side > 0) - (falls && side < 0);
    }
    return first->one_sided ? winding > 0 : winding != 0;
}

// `ends` holds where each body's centre was after the last step, since a character has moved before this one begins.
static void watch_loop(const tp_vec2 *ends, const observer *seen, body_index walls, const outline_piece *first,
                       law_verdict *verdict) {
    const seen_body *room = &seen->bodies[walls];
    for (body_index i = 0; i < seen->body_count; i++) {
        const seen_body *body = &seen->bodies[i];
        bool is_held = is_dynamic(body) || (body->present && body->walked && room->after.type == TP_STATIC);
        if (!is_held || body->placed || !body->outline.core || (body->after.asleep && peak_speed(room) == 0) ||
            !filters_meet(body->outline.core->filter, first->filter, seen->scene->layer_matrix))
            continue;
        verdict->tested = true;
        if (!encloses(&room->outline, first, tp_to_local(room->after.pose, body->after.center)) &&
            encloses(&room->outline, first, tp_to_local(room->before.pose, ends[i])) && may_collide(seen, i, walls))
            accuse(verdict, "escape", seen->step, "%s gets out of %s", name_of(seen, i), name_of(seen, walls));
    }
}

static void watch(void *state, const observer *seen, law_verdict *verdict) {
    tp_vec2 *ends = state;
    // What the script buries in a wall may come out on either side.
    bool is_buried = seen->overlap.allowed > seen->visible && !seen->forced;
    for (body_index i = 0; i < seen->body_count && !is_buried; i++) {
        const seen_body *room = &seen->bodies[i];
        const outline_piece *pieces = room->outline.pieces.items;
        for (size_t k = 0; room->present && !room->placed && k < room->outline.pieces.count; k++)
            if (pieces[k].in_loop && !pieces[k].one_way && (!k || pieces[k - 1].shape != pieces[k].shape))
                watch_loop(ends, seen, i, &pieces[k], verdict);
    }
    for (body_index i = 0; i < seen->body_count; i++) ends[i] = seen->bodies[i].after.center;
}

const law_check room_check = {LAW_SOLID, .state_per_body = sizeof(tp_vec2), .watch = watch};
