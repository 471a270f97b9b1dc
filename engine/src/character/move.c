/* The moves that a game makes by hand. */
#include "character/controller.h"

/* Past the top of a slope the character is above the ground by `lift`, so it may drop by that much as well. */
static mover_hit find_ground(controller *self, vec2 desired, bool was_grounded) {
    bool rising = dot(desired, self->up) > 0;
    if (rising && self->ground.piece == NONE) {
        return (mover_hit){NONE};
    }
    float snap = !rising && was_grounded ? self->character.snap : 0;
    return tpi_settle_on_ground(self, maxf(snap, self->lift));
}

/* Returns the ground that it ends on. */
static mover_hit walk(controller *self, vec2 desired) {
    bool was_grounded = self->on_ground;
    tpi_slide(self, desired);
    mover_hit ground = self->character.floating ? (mover_hit){NONE} : find_ground(self, desired, was_grounded);
    extend_trail(self);
    return ground;
}

/* Where the move would end if all that it pushes gave way. */
static vec2 unhindered_end(controller from_start, vec2 desired) {
    tpi_pass_pushed_bodies(&from_start);
    walk(&from_start, desired);
    return from_start.mover.pose.position;
}

static void store_ground_state(tp_world *world, uint32_t index, const query_filter *filter, uint32_t ground,
                               bool rose) {
    body_extra *extra = edit_extra(world, index);
    ground_state *kept = &extra->ground_state;
    bool rides = !(flags_of(world, index) & BODY_TARGETED); /* a move_to replaces the ride */
    uint64_t ridden = piece_handle(world, rides ? ground : NONE);
    extra->motion.borne_weight = ridden == kept->ground ? extra->motion.borne_weight : 0;
    *kept = (ground_state){ridden, ground != NONE || rose ? 0 : kept->dropped, filter->mask, filter->layer,
                           table_handle(&world->bodies.table, filter->ignored, 0)};
    body_status *status = edit_status(world, index);
    status->flags = ground != NONE ? status->flags | BODY_GROUNDED : status->flags & ~(uint32_t)BODY_GROUNDED;
}

/* Whether there is nothing about it that it could wake or make a pair with, wherever on its trail it is. */
static bool is_alone(const tp_world *world, uint32_t index, const trail *path, const surroundings *nearby) {
    if (nearby == NULL || set_of_body(world, index) != SET_KINEMATIC || (flags_of(world, index) & BODY_JOINTED)) {
        return false;
    }
    FOR_EACH_PIECE (own, world, index) {
        for (uint32_t i = 0; i < path->count; i++) {
            tp_bounds box = bounds_swept(world->pieces.boxes[own], sub(path->points[i], path->points[0]));
            if (margin_within(nearby->bounds, box) < 0) {
                return false;
            }
        }
        for (uint32_t i = 0; i < nearby->count; i++) {
            if (tpi_pair_wants(world, own, nearby->pieces[i]) != 0) {
                return false;
            }
        }
    }
    return true;
}

/* Puts a kinematic body at the end of its trail, and has that count as motion. */
static tp_status take_stride(tp_world *world, uint32_t index, const trail *path, const surroundings *nearby) {
    tp_pose pose = world->bodies.poses[index];
    vec2 before = sub(pose.position, extra_of(world, index)->motion.stride);
    vec2 end = path->points[path->count - 1];
    if (path->count == 1) {
        return TP_OK;
    }
    if (is_alone(world, index, path, nearby)) {
        tpi_body_advance(world, index, end, sub(end, pose.position));
        tpi_teleports_add(world, index);
    } else {
        TP_TRY(tpi_note_sensors_on_trail(world, index, path, before));
        tpi_body_teleport(world, index, (tp_pose){end, pose.rotation}, TP_EDIT_DEFAULT);
    }
    world->bodies.last_poses[index].position = before;
    edit_motion(world, index)->stride = sub(end, before);
    return TP_OK;
}

/* Adds what the steps have done to it since its last move. */
static void hand_over_news(character_motion *kept, tp_move_result *result) {
    result->moved = add(result->moved, kept->headway);
    result->shoved = add(result->shoved, kept->shoved);
    result->gained_velocity = kept->gained_velocity;
    bool is_crushed = result->crushed;
    result->crushed |= kept->crushed;
    kept->crushed = is_crushed;
    kept->reported_velocity = add(kept->reported_velocity, kept->gained_velocity);
    kept->headway = kept->shoved = kept->gained_velocity = (vec2){0, 0};
}

static void report_ground(controller *self, const mover_hit *ground) {
    tp_move_result *result = self->result;
    result->ground = (tp_hit){0};
    if (ground->piece != NONE) {
        tpi_note_contact(self, ground);
        result->ground_velocity =
            tpi_ground_velocity(self->world, ground->piece, result->ground.point, result->ground.normal);
    }
}

static tp_status move_character(tp_world *world, uint32_t index, vec2 desired, query_filter filter,
                                tp_move_result *result) {
    controller self = tpi_controller_of(world, index, filter);
    vec2 start = self.mover.pose.position;
    surroundings nearby;
    tpi_mover_survey(&self.mover, length(desired) + self.character.snap + 3 * world->measures.margin, &nearby);
    self.mover.nearby = &nearby;
    result->crushed = !tpi_leave_overlaps(&self, desired);
    result->shoved = sub(self.mover.pose.position, start);
    self.on_ground = (flags_of(world, index) & BODY_GROUNDED) && !self.character.floating;
    controller from_start = self;

    trail path;
    path.points[0] = start;
    path.count = 1;
    self.trail = &path;
    self.result = result;
    self.whole = length(desired);
    extend_trail(&self);
    mover_hit ground = walk(&self, desired);
    vec2 end = self.mover.pose.position;
    vec2 rest = self.is_pushing ? sub(unhindered_end(from_start, desired), end) : (vec2){0, 0};
    report_ground(&self, &ground);
    result->moved = sub(end, start);

    TP_TRY(take_stride(world, index, &path, &nearby));
    store_ground_state(world, index, &filter, ground.piece, dot(desired, self.up) > 0);
    character_motion *kept = edit_motion(world, index);
    kept->push = add(kept->push, rest);
    hand_over_news(kept, result);
    return TP_OK;
}

static tp_status check_shift(const tp_world *world, uint32_t index, vec2 shift) {
    TP_TRY(tpi_check_length("motion", shift));
    return tpi_check_length("position + motion", add(world->bodies.poses[index].position, shift));
}

tp_status tpi_body_move(tp_world *world, tp_body handle, vec2 shift, const tp_query_filter *filter,
                        tp_move_result *out) {
    RESOLVE(body, index, world, handle)
    query_filter admitted;
    TP_TRY(check_shift(world, index, shift));
    TP_REQUIRE(type_of(world, index) == TP_KINEMATIC, "move needs a body whose type is kinematic, got type %d",
               type_of(world, index));
    TP_TRY(tpi_check_movable(world, index));
    TP_TRY(tpi_begin_query(world, filter, &admitted));
    TP_TRY(tpi_teleports_reserve(world, 1));
    TP_TRY(tpi_body_reserve_extra(world, index));
    tp_move_result unread;
    out = out != NULL ? out : &unread;
    *out = (tp_move_result){0};
    return move_character(world, index, shift, admitted, out);
}

tp_status tpi_body_move_and_collide(tp_world *world, tp_body handle, vec2 shift, const tp_query_filter *filter,
                                    tp_hit *out) {
    RESOLVE(body, index, world, handle)
    tp_hit hit;
    TP_TRY(tpi_teleports_reserve(world, 1));
    TP_TRY(check_shift(world, index, shift));
    TP_TRY(tpi_body_sweep(world, handle, &(tp_sweep_def){.motion = shift, .skin = -1}, filter, &hit));
    tp_pose pose = world->bodies.poses[index];
    vec2 end = add_scaled(pose.position, shift, hit.hit ? hit.fraction : 1);
    if (type_of(world, index) == TP_KINEMATIC) {
        TP_TRY(tpi_body_reserve_extra(world, index));
        TP_TRY(take_stride(world, index, &(trail){2, {pose.position, end}}, NULL));
    } else {
        tpi_body_teleport(world, index, (tp_pose){end, pose.rotation}, TP_EDIT_DEFAULT);
    }
    if (hit.hit || dot(shift, world->measures.up) > 0) {
        tpi_body_leave_ground(world, index);
    }
    if (out != NULL) {
        *out = hit;
    }
    return TP_OK;
}
