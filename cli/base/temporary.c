#include "base/temporary.h"

#include "base/memory.h"

#include <stdatomic.h>
#include <unistd.h>

// Whoever takes a path out of its slot may use it.
static _Atomic(char *) slots[256];

static bool swap_slot(char *from, char *to) {
    for (size_t i = 0; i < COUNT_OF(slots); i++) {
        char *expected = from;
        if (atomic_compare_exchange_strong(&slots[i], &expected, to)) return true;
    }
    return false;
}

void temporary_remember(char *path) {
    swap_slot(NULL, path);
}

bool temporary_forget(char *path) {
    return swap_slot(path, NULL);
}

void temporary_remove_all(void) {
    for (size_t i = 0; i < COUNT_OF(slots); i++) {
        const char *path = atomic_exchange(&slots[i], NULL);
        if (path) unlink(path);
    }
}
