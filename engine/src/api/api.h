/* api/ owns the exported symbols. Each guards its arguments and the floating-point mode, then delegates. No
 * other folder includes this one, and it writes no column itself. */
#ifndef TOPPLE_API_API_H
#define TOPPLE_API_API_H

#include "base/base.h"
#include "batch/batch.h"
#include "character/character.h"
#include "edit/edit.h"
#include "query/query.h"
#include "record/record.h"

#define ENTER(world)                                                                                                   \
    REQUIRE_GIVEN(world);                                                                                              \
    USE_STANDARD_FLOAT_MODE()

/* Begins a call that changes the world: its name, and then all of its parameters. It needs a line in record/calls.h. */
#define ENTER_RECORDED(call, ...)                                                                                      \
    ENTER(world);                                                                                                      \
    if (LAYOUT_##call != LAYOUT_tp_world_step) {                                                                       \
        flag_raise(&world->dirty.forecasts);                                                                           \
    }                                                                                                                  \
    if (world->recorder != NULL) {                                                                                     \
        return tpi_record_call(world, LAYOUT_##call, &(struct arguments_##call){__VA_ARGS__});                         \
    }                                                                                                                  \
    (void)0

/* The body of a call that reads one value from a live handle. `index` names the handle's row in `value`. */
#define READ(kind, world, handle, out, value)                                                                          \
    ENTER(world);                                                                                                      \
    REQUIRE_GIVEN(out);                                                                                                \
    RESOLVE(kind, index, world, handle)                                                                                \
    *(out) = (value);                                                                                                  \
    return TP_OK

/* Begins a call that lists things. */
#define ENTER_LISTING(world, buffer, capacity, count)                                                                  \
    ENTER(world);                                                                                                      \
    TP_TRY(tpi_check_buffer(buffer, capacity, count));                                                                 \
    *(count) = 0

#endif
