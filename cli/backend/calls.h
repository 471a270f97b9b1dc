// What stands behind backend.h. Each call is the function of the same name there, unless it says otherwise.
#ifndef TOPPLE_BACKEND_CALLS_H
#define TOPPLE_BACKEND_CALLS_H

#include "backend/backend.h"
#include "backend/meter.h"
#include "base/clock.h"
#include "text/text.h"

#include <string.h>

// The first member of an implementation's own world.
struct backend_world {
    const backend *engine;
    const struct backend_calls *calls;
    meter *memory;
    double seconds, started;
    uint32_t body_limit, joint_limit;
    ARRAY(backend_event) events;
    ARRAY(body_index) found;
};

// The first member of an implementation's own snapshot.
struct backend_snapshot {
    void (*release)(backend_snapshot *snapshot);
    uint64_t bytes;
    uint32_t body_limit, joint_limit;
};

typedef struct backend_calls {
    size_t (*world_size)(const backend *engine); // the world arrives zeroed, with its first member filled in
    tp_status (*open)(backend_world *world, const backend_options *options);
    void (*close)(backend_world *world);               // after a failed `open` too
    tp_status (*finish_loading)(backend_world *world); // may be null
    tp_status (*step)(backend_world *world, float dt);
    tp_settings (*get_settings)(const backend_world *world);
    tp_status (*set_settings)(backend_world *world, const tp_settings *settings, tp_edit_flags flags);

    tp_status (*add_body)(backend_world *world, body_index body, const tp_body_def *def, const tp_shape_def *shapes,
                          uint32_t shape_count);
    void (*remove_body)(backend_world *world, body_index body);
    bool (*has_body)(const backend_world *world, body_index body); // asked only below the limit
    void (*body_state)(const backend_world *world, body_index body, tp_body_state *out);
    tp_body_def (*get_body)(const backend_world *world, body_index body);
    tp_status (*set_body)(backend_world *world, body_index body, const tp_body_def *def, tp_edit_flags flags);
    tp_status (*act)(backend_world *world, body_index body, const body_action *action);
    tp_status (*explode)(backend_world *world, const tp_explosion *blast);
    // These two may be null.
    tp_status (*shift_origin)(backend_world *world, tp_vec2 origin);
    tp_status (*override_contact)(backend_world *world, body_index a, body_index b, const contact_change *change);

    uint32_t (*shape_count)(const backend_world *world, body_index body);
    tp_shape_def (*get_shape)(const backend_world *world, body_index body, uint32_t shape);
    tp_geometry_def (*get_geometry)(const backend_world *world, body_index body, uint32_t shape);
    tp_status (*set_shape)(backend_world *world, body_index body, uint32_t shape, const tp_shape_def *def,
                           tp_edit_flags flags);
    tp_status (*set_cells)(backend_world *world, body_index body, uint32_t shape, const tp_cell_edit *edits,
                           uint32_t count, tp_edit_flags flags);

    tp_status (*add_joint)(backend_world *world, joint_index joint, const tp_joint_def *def, body_index a,
                           body_index b);
    void (*remove_joint)(backend_world *world, joint_index joint);
    bool (*has_joint)(const backend_world *world, joint_index joint);
    void (*joint_state)(const backend_world *world, joint_index joint, tp_joint_state *out);
    void (*joint_bodies)(const backend_world *world, joint_index joint, body_index *a, body_index *b);
    tp_joint_def (*get_joint)(const backend_world *world, joint_index joint);
    tp_status (*set_joint)(backend_world *world, joint_index joint, const tp_joint_def *def, tp_edit_flags flags);

    void (*list_events)(backend_world *world); // appends to `events`
    // With no geometry it casts a ray. `out` arrives as a miss.
    tp_status (*cast)(backend_world *world, const tp_geometry_def *geometry, float angle, tp_vec2 from, tp_vec2 to,
                      query_filter filter, query_hit *out);
    // Appends to `found`, in any order and with repeats.
    tp_status (*overlap)(backend_world *world, const tp_geometry_def *geometry, tp_vec2 position, float angle,
                         query_filter filter);

    uint64_t (*hash)(backend_world *world);
    tp_status (*take_snapshot)(backend_world *world, backend_snapshot **snapshot);
    tp_status (*restore_snapshot)(backend_world *world, const backend_snapshot *snapshot);
    size_t (*counters)(backend_world *world, work_counter out[MAX_WORK_COUNTERS]);
    tp_profile (*profile)(backend_world *world);
} backend_calls;

extern const backend topple_backend, box2d_backend, chipmunk_backend;

// Sets what backend_error() says, and returns `status`.
tp_status backend_fail(tp_status status, const char *format, ...) PRINTF_LIKE(2, 3);

// Fails with TP_ERROR_UNSUPPORTED, naming the capability.
tp_status backend_refuse(const backend_world *world, capability missing);

// Of two body_index values, for sorting.
int backend_compare_bodies(const void *first, const void *second);

// These bracket the engine's own work, and none of the harness's bookkeeping.
static inline void start_clock(backend_world *world) {
    world->started = clock_seconds();
}

static inline void stop_clock(backend_world *world) {
    world->seconds += clock_seconds() - world->started;
}

// Makes `index` a place in an ARRAY, zeroing the places that it adds.
#define ARRAY_REACH(array, index)                                                                                      \
    while ((array)->count <= (index))                                                                                  \
    ARRAY_RESERVE(array, (size_t)(index) + 1), memset(&(array)->items[(array)->count++], 0, sizeof *(array)->items)

#endif
