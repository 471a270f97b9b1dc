/* The contacts that a game has switched off, or given another material. */
#ifndef TOPPLE_WORLD_OVERRIDES_H
#define TOPPLE_WORLD_OVERRIDES_H

#include "base/base.h"

typedef struct contact_override {
    uint64_t key; /* the lower row of its two shapes, then the higher */
    tp_material_fields fields;
    float friction, restitution, surface_speed, rolling_resistance;
    bool disabled;
    bool has_met; /* so it ends once they are apart */
    uint8_t padding[2];
} contact_override;

typedef ARRAY(contact_override) override_array; /* by rising key */

static inline uint64_t override_key(uint32_t shape_a, uint32_t shape_b) {
    return join_key(min_u32(shape_a, shape_b), max_u32(shape_a, shape_b));
}

/* Null if the two shapes have none. */
const contact_override *tpi_override_of(const tp_world *world, uint32_t shape_a, uint32_t shape_b);
/* Adds it, or replaces the one with its key. */
tp_status tpi_override_put(tp_world *world, contact_override added);
void tpi_override_remove(tp_world *world, const contact_override *gone);
void tpi_overrides_forget_shape(tp_world *world, uint32_t shape_index);
/* Ends those whose shapes have met and then parted. If the bodies have `moved`, the way that they went counts too. */
void tpi_overrides_expire(tp_world *world, bool moved);
/* Whether the override's shapes are within the slop. */
bool tpi_override_is_touching(tp_world *world, uint64_t key);

/* The materials that two pieces meet with: their own, changed so that they mix to what any override says. */
void tpi_pair_materials(const tp_world *world, uint32_t piece_a, uint32_t piece_b, tp_material out[2]);

#endif
