// Goldens whose scenario is gone.
#ifndef TOPPLE_COMPARE_ORPHANS_H
#define TOPPLE_COMPARE_ORPHANS_H

#include "compare/place.h"

// The traces that `accept` wrote in the golden folders of these places, and that have no scenario. A folder that
// serves two folders of scenarios is passed over.
string_list golden_list_orphans(const golden_place *places, size_t count);

// Refuses places that share a golden folder but not a folder of scenarios.
exit_status golden_check_prunable(const golden_place *places, size_t count);

#endif
