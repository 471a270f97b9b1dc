/* Prefabs: a save that is added to a live world, at a pose, any number of times. */
#ifndef TOPPLE_PREFAB_H
#define TOPPLE_PREFAB_H

#include "base.h"

TP_BEGIN_C

typedef struct tp_prefab tp_prefab;

/* Reads a save, as tp_world_save or `topple run --save` writes it. The prefab uses the world's allocator, may outlive
 * the world, and can be added to any other. It fails as tp_world_load does. */
TP_API tp_status tp_prefab_create(const tp_world *world, const void *bytes, size_t size, tp_prefab **out);
/* Does nothing to null. What was added to worlds stays. */
TP_API void tp_prefab_destroy(tp_prefab *prefab);

/* Zeros put it where it was saved. */
typedef struct tp_prefab_def {
    uint64_t tag;     /* unless 0, every body, shape and joint has this in place of its own */
    tp_vec2 position; /* m; where the save's origin goes */
    float angle;      /* rad; velocities, one-way normals, fields and joints to the world turn with it */
    tp_vec2 velocity; /* m/s; added to that of each dynamic body */
    bool keep_asleep; /* what was saved asleep stays so, which suits a level; otherwise all of it is awake */
    bool keep_groups; /* otherwise each filter group becomes a new one, above 2^31, so that two copies collide */
    uint8_t reserved[34];
} tp_prefab_def;

TP_API tp_prefab_def tp_prefab_def_default(void);

/* One body or one joint of a copy. */
typedef struct tp_prefab_part {
    const char *name; /* it lasts as long as the prefab */
    tp_body body;     /* null for a joint */
    tp_joint joint;   /* null for a body */
} tp_prefab_part;

/* Creates the save's bodies and then its joints, in their order and with their names, and lists them in `parts`. Its
 * settings, layer matrix, contacts and queued commands are left out. A null `def` means the default. INVALID: a pose
 * that puts something out of range. MEMORY. After a failure, nothing of the copy is left. */
TP_API tp_status tp_world_add_prefab(tp_world *world, const tp_prefab *prefab, const tp_prefab_def *def,
                                     tp_prefab_part *parts, uint32_t capacity, uint32_t *count);
/* How many parts each copy has; 0 for null. */
TP_API uint32_t tp_prefab_part_count(const tp_prefab *prefab);

/* Each gives the first of that name among `count` parts, or null. */
TP_API tp_body tp_prefab_find_body(const tp_prefab_part *parts, uint32_t count, const char *name);
TP_API tp_joint tp_prefab_find_joint(const tp_prefab_part *parts, uint32_t count, const char *name);

TP_END_C

#endif
