/* What the fields' phase hands to the substeps. It lasts for one slice of a step. */
#ifndef TOPPLE_FIELD_SCRATCH_H
#define TOPPLE_FIELD_SCRATCH_H

#include "field/field.h"

/* One piece of a sensor. It has its own copy of the pose, since another worker may move the sensor's body. */
typedef struct region {
    const tp_field *field;
    hull hull;
    uint32_t shape;
    tp_pose pose;
    vec2 pivot, centroid; /* in its body's frame: the centre of mass, and the middle of the whole sensor */
    displacement rate;    /* of its body, in a second */
} region;

/* A piece of a body that may be in a region. */
typedef struct visit {
    uint32_t region;
    hull hull;
    patch whole; /* in its body's frame, about the centre of mass; nothing for a sensor */
    float reach; /* from that centre */
    /* Most pieces are near one flat face of their region at most. Until the centre has moved by `flat_range`, the
     * region is as good as all that is behind that face, where the centre began at this `depth`. */
    vec2 normal;
    float depth, flat_range;
    uint32_t next; /* 1 + the body's next visit, or 0. They are in the order of creation of the regions, then pieces */
} visit;

typedef struct visitor {
    uint32_t body;
    uint32_t first_visit; /* as a visit's `next` */
    float area;           /* of all its solid pieces */
    float drag;           /* its rate in the last substep */
    quad applied;         /* its acceleration by applied forces */
    quad last_velocity;   /* as the last substep began */
} visitor;

typedef struct field_scratch {
    ARRAY(region) regions;
    ARRAY(visit) visits;
    ARRAY(visitor) visitors;
    index_array visitor_of; /* by slot: 1 + its visitor, or 0 */
    key_array keys;
    mark_array marks;
    index_array rows;
} field_scratch;

/* gather.c */
/* Leaves the sightings of awake bodies in the low halves of `keys`, by the age of the sensor and then of the piece. */
tp_status tpi_list_sightings(step_context *step, bool only_gravities);
/* In its body's frame. */
vec2 tpi_field_centroid(const tp_world *world, uint32_t shape_index);

static inline bool has_gravity(const tp_field *of) {
    return of->use_gravity || of->attraction != 0;
}

/* So near the centre that an orbit would take only a few substeps, the pull falls to nothing instead of diverging. */
static inline vec2 attraction_at(vec2 from_center, float strength, float h) {
    float distance = length(from_center);
    float cube = maxf(distance * distance * distance, 4 * fabsf(strength) * h * h);
    return mul(from_center, cube > 0 ? -strength / cube : 0);
}

/* A `sighting` is twice a pair's row, plus 1 if the sensor is its b. */
static inline uint32_t sensor_of(const tp_world *world, uint32_t sighting) {
    const pair_source *source = &world->pairs.sources[sighting / 2];
    return sighting % 2 == 0 ? source->piece_a : source->piece_b;
}

static inline uint32_t seen_piece_of(const tp_world *world, uint32_t sighting) {
    return sensor_of(world, sighting ^ 1);
}

static inline uint32_t seen_body_of(const tp_world *world, uint32_t sighting) {
    return sighting % 2 == 0 ? world->pairs.links[sighting / 2].body_b : world->pairs.links[sighting / 2].body_a;
}

static inline const tp_field *field_of_sighting(const tp_world *world, uint32_t sighting) {
    return field_of_shape(world, world->pieces.records[sensor_of(world, sighting)].shape);
}

static inline bool is_by_field(const tp_world *world, uint32_t sighting) {
    uint32_t flags = world->pairs.links[sighting / 2].flags;
    return (flags & (sighting % 2 == 0 ? PAIR_A_SENSES : PAIR_B_SENSES)) && !(flags & PAIR_SPENT) &&
           field_of_sighting(world, sighting) != NULL;
}

#endif
