/* Worlds: creating, configuring and stepping them. Worlds share no state. */
#ifndef TOPPLE_WORLD_H
#define TOPPLE_WORLD_H

#include "base.h"

TP_BEGIN_C

typedef int32_t tp_simd;
enum {
    TP_SIMD_AUTO = 0, /* the fastest that this machine has */
    TP_SIMD_SCALAR = 1,
    TP_SIMD_SSE2 = 2,
    TP_SIMD_AVX2 = 3,
    TP_SIMD_AVX512 = 4,
    TP_SIMD_NEON = 5,
    TP_SIMD_PORTABLE16 = 6, /* 16 lanes in plain C, to test that width on any machine */
    TP_SIMD_WASM128 = 7,    /* WebAssembly's 4 lanes */
    TP_SIMD_COUNT = 8,
};

/* Whether both this build and this processor have it. */
TP_API bool tp_simd_is_available(tp_simd simd);
/* "auto", "scalar", "sse2", "avx2", "avx512", "neon", "portable16" or "wasm128"; null for any other value. */
TP_API const char *tp_simd_name(tp_simd simd);

/* All that decides how a world behaves. Every field can be changed between steps. */
typedef struct tp_settings {
    tp_vec2 gravity;             /* (0, -9.81) m/s^2 */
    tp_vec2 up;                  /* zero: against gravity, or +Y without gravity */
    int32_t substeps;            /* 4; 1 to 64; the parts in which the solver takes a step */
    int32_t iterations;          /* 1; 1 to 64; soft passes before a substep's move */
    int32_t relax_iterations;    /* 1; 1 to 64; soft passes after it */
    float restitution_threshold; /* 1 m/s; slower impacts do not rebound */
    float push_speed;            /* 3 m/s; the fastest that overlap is pushed out */
    float max_speed;             /* 10000 m/s */
    float max_spin;              /* 100000 rad/s; also 3 rad a substep, for a jointed body that is not round */
    float sleep_speed;           /* 0.05 m/s; a body is at rest while its fastest point is slower than this, */
    float sleep_spin;            /* 0.05 rad/s; and it spins more slowly than this */
    float sleep_time;            /* 0.5 s; an island sleeps after this long at rest, if it is in balance too */
    float contact_hertz;         /* 33 Hz; a soft contact's stiffness; at most a seventh of the substep rate */
    float contact_damping;       /* 10; a soft contact's damping ratio */
    float slop;                  /* 0.005 m; too small a distance to matter; a contact ends at a wider gap */
    float skin;                  /* 0.002 m; sweeps and characters stop this short of a surface */
    float units_per_meter;       /* scales the engine's built-in lengths; the fields above are taken as given */
    bool continuous;             /* true; fast bodies are swept, so that none passes through another */
    bool sleep;                  /* true */
    uint8_t unused[2];
    float hit_speed; /* 1 m/s; slower blows make no hit event */
    uint8_t reserved[52];
} tp_settings;

/* The defaults, with each one that holds a length multiplied by `units_per_meter`. */
TP_API tp_settings tp_settings_default(float units_per_meter);

/* Both hooks or neither. They are called by one thread at a time, though not always by the same one. */
typedef struct tp_allocator {
    void *(*allocate)(void *context, size_t bytes, size_t alignment); /* null when out of memory */
    void (*release)(void *context, void *memory, size_t bytes);
    void *context;
} tp_allocator;

/* Lends a world the caller's threads. `run` calls `work(argument, w)` once for each w in 0 to workers - 1, in any
 * order and on any threads, and returns when all have returned. They need not run at the same time. */
typedef struct tp_task_hooks {
    void (*run)(void *context, void (*work)(void *argument, uint32_t worker), void *argument, uint32_t workers);
    void *context;
} tp_task_hooks;

/* Only `settings` affects results. */
typedef struct tp_world_def {
    tp_settings settings;
    tp_allocator allocator; /* zero: the C library's */
    tp_task_hooks tasks;    /* zero: built-in threads */
    uint32_t workers;       /* 1; 1 to 64, the calling thread included */
    tp_simd simd;
    uint32_t id; /* 1 to 65535, carried by this world's handles; 0 assigns one */
    uint8_t reserved[68];
} tp_world_def;

TP_API tp_world_def tp_world_def_default(void);

/* A null `def` means the defaults. INVALID: settings that tp_world_set_settings refuses; `workers` or `id` out of
 * range; one allocator hook without the other. UNSUPPORTED: a `simd` that is not available. MEMORY, also when a
 * thread cannot be started. */
TP_API tp_status tp_world_create(const tp_world_def *def, tp_world **out);
/* Frees all that the world holds, and ends its threads. Does nothing to null. */
TP_API void tp_world_destroy(tp_world *world);

/* Applies the queued batch, advances by `dt` seconds, and replaces the events. Any sequence of `dt`s is safe: a long
 * step is cut into slices, and a `dt` of 0 moves nothing. INVALID: a negative `dt`. MEMORY means that some of the work
 * was put off; the world stays valid, and can be stepped again. */
TP_API tp_status tp_world_step(tp_world *world, float dt);

/* Does now what new and edited bodies have left for the next step, such as indexing a level, so that a loading
 * screen pays for that and the first frame does not. It moves and reports nothing. Like any edit, it is part of the
 * history that later bits depend on. MEMORY leaves the rest to the step. */
TP_API tp_status tp_world_prepare(tp_world *world);

/* Removes bodies, joints, queued commands and events. Settings and geometries stay. */
TP_API tp_status tp_world_clear(tp_world *world);

TP_API tp_status tp_world_get_settings(const tp_world *world, tp_settings *out);
/* A change of gravity wakes every sleeper, and so does switching sleep off. INVALID: a count outside 1 to 64; a
 * `max_speed`, `max_spin` or `contact_hertz` that is not above 0; any other negative number outside a vector; a
 * `units_per_meter` outside 1e-6 to 1e6. */
TP_API tp_status tp_world_set_settings(tp_world *world, const tp_settings *settings, tp_edit_flags flags);
/* In m/s^2. A change wakes every sleeper. */
TP_API tp_status tp_world_set_gravity(tp_world *world, tp_vec2 gravity);

/* Bit j of `rows[i]` lets layers i and j collide. By default every pair collides. INVALID: a matrix that is not
 * symmetric. */
TP_API tp_status tp_world_set_layer_matrix(tp_world *world, const uint64_t rows[64], tp_edit_flags flags);
TP_API tp_status tp_world_get_layer_matrix(const tp_world *world, uint64_t rows[64]);

/* Makes this point the origin, so that a long road keeps its precision. All else stays as it is: joints to the world
 * move too, nothing wakes, and no contact ends. The last step's events are not changed. It costs about as much as
 * creating the shapes did. INVALID: any command that is queued; queue TP_COMMAND_SHIFT_ORIGIN instead. MEMORY. */
TP_API tp_status tp_world_shift_origin(tp_world *world, tp_vec2 origin);

typedef struct tp_explosion {
    uint64_t mask;    /* all; the layers that it pushes */
    tp_vec2 position; /* m */
    float radius;     /* m; within it the impulse is whole */
    float falloff;    /* m; over this further distance it fades to nothing */
    float impulse;    /* N s for each m of width; a negative one pulls */
    uint8_t reserved[36];
} tp_explosion;

TP_API tp_explosion tp_explosion_default(void);

/* Gives each solid shape of a dynamic body in reach `impulse` times its width, at its nearest point and away from
 * `position`. The width is its extent across that line. A shape that holds `position` is pushed through its centroid.
 * Nothing shields anything. INVALID: a negative radius or falloff. MEMORY, past 256 convex pieces. */
TP_API tp_status tp_world_explode(tp_world *world, const tp_explosion *def);

enum {
    TP_CAN_JOINTS = 1 << 0,
    TP_CAN_CONTINUOUS = 1 << 1,
    TP_CAN_ONE_WAY = 1 << 2,
    TP_CAN_SENSORS = 1 << 3,
    TP_CAN_LEVEL_GEOMETRY = 1 << 4,
    TP_CAN_QUERIES = 1 << 5,
    TP_CAN_CHARACTERS = 1 << 6,
    TP_CAN_BATCH = 1 << 7,
    TP_CAN_SAVE = 1 << 8,
    TP_CAN_THREADS = 1 << 9,
};

typedef struct tp_world_info {
    uint64_t capabilities; /* TP_CAN_* */
    uint64_t steps;
    uint64_t bytes, peak_bytes; /* held from the allocator */
    uint32_t id, workers;
    tp_simd simd; /* never TP_SIMD_AUTO */
    uint32_t bodies, shapes, joints;
    uint32_t awake_bodies;   /* dynamic ones */
    float skin;              /* m */
    tp_vec2 up;              /* unit length */
    float last_dt;           /* s; of the latest step that took any time, or 0; saves keep it */
    uint32_t ordered_bodies; /* the rows of a bulk read */
    uint8_t reserved[48];
} tp_world_info;

TP_API tp_status tp_world_get_info(const tp_world *world, tp_world_info *out);

/* Live bodies and joints, in creation order. */
TP_API tp_status tp_world_list_bodies(const tp_world *world, tp_body *bodies, uint32_t capacity, uint32_t *count);
TP_API tp_status tp_world_list_joints(const tp_world *world, tp_joint *joints, uint32_t capacity, uint32_t *count);

TP_END_C

#endif
