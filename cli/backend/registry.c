#include "backend/calls.h"

#include <strings.h>

static const backend *const engines[] = {
    &topple_backend,
#ifdef TOPPLE_WITH_BOX2D
    &box2d_backend,
#endif
#ifdef TOPPLE_WITH_CHIPMUNK
    &chipmunk_backend,
#endif
};

const backend *backend_at(size_t index) {
    return index < COUNT_OF(engines) ? engines[index] : NULL;
}

const backend *backend_find(const char *name) {
    for (size_t i = 0; i < COUNT_OF(engines); i++)
        if (strcasecmp(engines[i]->name, name) == 0) return engines[i];
    return NULL;
}

char *backend_names(void) {
    text_buffer list = {0};
    for (size_t i = 0; i < COUNT_OF(engines); i++) text_printf(&list, "%s%s", i ? ", " : "", engines[i]->name);
    return text_release(&list);
}
