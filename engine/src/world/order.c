#include "world/world.h"

static bulk_order *edit_order(tp_world *world) {
    world->order.stamp = world->bodies.table.clock;
    return &world->order;
}

void tpi_order_clear(tp_world *world) {
    bulk_order *order = edit_order(world);
    for (uint32_t place = 0; place < order->members.count; place++) {
        edit_body(world, order->members.items[place].body)->bulk_place = 0;
    }
    order->members.count = order->lost = 0;
}

void tpi_order_link(tp_world *world) {
    bulk_order *order = edit_order(world);
    for (uint32_t place = order->members.count; place-- > 0;) {
        order_member *member = &order->members.items[place];
        if (member->body == NONE) {
            order->lost++;
        } else {
            member->next = world->bodies.records[member->body].bulk_place;
            edit_body(world, member->body)->bulk_place = place + 1;
        }
    }
}

void tpi_order_lose(tp_world *world, uint32_t body_index) {
    uint32_t *first = &edit_body(world, body_index)->bulk_place;
    while (*first != 0) {
        order_member *member = &edit_order(world)->members.items[*first - 1];
        *first = member->next;
        *member = (order_member){0};
        world->order.lost++;
    }
}
