/* Dropping through the one-way shapes that a body stands on. */
#include "character/controller.h"

/* The body is sunk just into what it stands on, so that it starts inside, and passes by the ordinary rule. One piece is
 * remembered as well, in case it moves away from the body before the body has fallen. */
static tp_status drop_character(tp_world *world, uint32_t index) {
    if (tpi_check_movable(world, index) != TP_OK || extra_of(world, index)->character.floating) {
        return TP_OK;
    }
    tpi_indexes_prepare_shared(world);
    controller self = tpi_controller_as_last_moved(world, index);
    vec2 down = negate(self.up);
    float tolerance = self.mover.tolerance;
    mover_hit at = tpi_mover_sweep(&self.mover, down, (world->settings.skin + tolerance) / self.min_normal_up);
    if (at.piece == NONE || !tpi_meets_one_way(world, &at)) {
        return TP_OK;
    }
    float depth = at.distance + 4 * tolerance / maxf(normal_up(&self, &at), 0.1f);
    self.mover.solids_only = true;
    if (tpi_mover_sweep(&self.mover, down, depth).piece == NONE) {
        TP_TRY(tpi_teleports_reserve(world, 1));
        TP_TRY(tpi_body_reserve_extra(world, index));
        self.mover.pose.position = add_scaled(self.mover.pose.position, down, depth);
        tpi_body_teleport(world, index, self.mover.pose, TP_EDIT_DEFAULT);
        tpi_body_leave_ground(world, index);
        edit_extra(world, index)->ground_state.dropped = piece_handle(world, at.piece);
        edit_status(world, index)->flags &= ~(uint32_t)BODY_GROUNDED;
    }
    return TP_OK;
}

tp_status tpi_body_drop_through(tp_world *world, tp_body handle) {
    RESOLVE(body, index, world, handle)
    if (type_of(world, index) == TP_KINEMATIC) {
        return drop_character(world, index);
    }
    if (type_of(world, index) == TP_DYNAMIC && world->bodies.statuses[index].first_piece != NONE) {
        tpi_wake_island(world, index);
        edit_status(world, index)->flags |= BODY_DROPPING;
        tpi_body_refresh(world, index);
    }
    return TP_OK;
}
