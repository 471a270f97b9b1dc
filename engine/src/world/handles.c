#include "world/handles.h"

static uint32_t world_of(uint64_t bits) {
    return bits & UINT16_MAX;
}

tp_status tpi_refuse_handle(const tp_world *world, const char *kind, uint64_t bits) {
    if (bits == 0) {
        return tpi_fail(TP_ERROR_STALE, "the %s handle is null", kind);
    }
    if (world_of(bits) != world->id) {
        return tpi_fail(TP_ERROR_STALE, "the %s handle 0x%llx is from another world: %u, not %u", kind,
                        (unsigned long long)bits, world_of(bits), world->id);
    }
    return tpi_fail(TP_ERROR_STALE, "the %s handle 0x%llx is stale: it was destroyed", kind, (unsigned long long)bits);
}

tp_status tpi_excuse_handle(const tp_world *world, const char *kind, uint64_t bits) {
    return bits == 0 || world_of(bits) == world->id ? TP_OK : tpi_refuse_handle(world, kind, bits);
}
