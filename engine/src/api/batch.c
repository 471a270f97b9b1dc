#include "api/api.h"

tp_status tp_batch_queue(tp_world *world, const tp_command *commands, uint32_t count) {
    ENTER_RECORDED(tp_batch_queue, world, commands, count);
    return tpi_batch_queue_commands(world, commands, count);
}

tp_status tp_batch_get_results(const tp_world *world, tp_batch_results *out) {
    ENTER(world);
    REQUIRE_GIVEN(out);
    const batch_outcome *outcome = &world->outcome;
    *out = (tp_batch_results){.results = outcome->results.items,
                              .count = outcome->results.count,
                              .moves = outcome->moves.items,
                              .move_count = outcome->moves.count,
                              .first_error = outcome->first_error,
                              .failure_count = outcome->failure_count};
    return TP_OK;
}
