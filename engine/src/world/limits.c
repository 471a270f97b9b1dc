#include "world/limits.h"

contact_limits tpi_contact_limits(const step_context *step, uint32_t piece_a, uint32_t piece_b) {
    (void)step, (void)piece_a, (void)piece_b;
    return NO_LIMITS;
}
