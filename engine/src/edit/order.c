#include "edit/edit.h"

tp_status tpi_bulk_set_order(tp_world *world, const tp_body *bodies, uint32_t count) {
    TP_REQUIRE(bodies != NULL || count == 0, "bodies must not be null when count is %u", count);
    for (uint32_t i = 0; i < count; i++) {
        if (find_body(world, bodies[i]) == NONE) {
            return tpi_blame(tpi_refuse_handle(world, "body", bodies[i].bits), "bodies[%u]", i);
        }
    }
    TP_TRY(array_reserve(&world->memory, &world->order.members, count));
    tpi_order_clear(world);
    for (uint32_t i = 0; i < count; i++) {
        array_push(&world->order.members, (order_member){.body = find_body(world, bodies[i])});
    }
    tpi_order_link(world);
    return TP_OK;
}
