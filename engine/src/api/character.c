#include "api/api.h"

tp_status tp_body_move_and_collide(tp_world *world, tp_body body, tp_vec2 motion, const tp_query_filter *filter,
                                   tp_hit *out) {
    ENTER_RECORDED(tp_body_move_and_collide, world, body, motion, filter, out);
    return tpi_body_move_and_collide(world, body, motion, filter, out);
}

tp_status tp_body_move(tp_world *world, tp_body body, tp_vec2 motion, const tp_query_filter *filter,
                       tp_move_result *out) {
    ENTER_RECORDED(tp_body_move, world, body, motion, filter, out);
    return tpi_body_move(world, body, motion, filter, out);
}
