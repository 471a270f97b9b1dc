/* One pair at a time: between steps, a game can switch off the contact of two shapes, or give it another material.
 *
 * Such an override lasts until the two have met and then parted by more than the world's `slop`, or until either is
 * destroyed. So it can be set before they meet, and then holds for their first impact. Sweeps and characters obey it.
 * Each call wakes both bodies if it changes anything. INVALID: two shapes of one body, or a sensor. */
#ifndef TOPPLE_CONTACT_H
#define TOPPLE_CONTACT_H

#include "material.h"

TP_BEGIN_C

/* The two pass through each other. If they touch, the next step reports the end of that. MEMORY. */
TP_API tp_status tp_contact_disable(tp_world *world, tp_shape a, tp_shape b);
/* The named `fields` take the place of what the two materials would mix to, and of any earlier override. INVALID: a
 * combine mode among `fields`; a negative number other than `surface_speed`. MEMORY. */
TP_API tp_status tp_contact_set_material(tp_world *world, tp_shape a, tp_shape b, const tp_material *material,
                                         tp_material_fields fields);
/* Ends an override now. */
TP_API tp_status tp_contact_reset(tp_world *world, tp_shape a, tp_shape b);
/* False for a null world, and for shapes that do not exist, too. */
TP_API bool tp_contact_is_overridden(const tp_world *world, tp_shape a, tp_shape b);

TP_END_C

#endif
