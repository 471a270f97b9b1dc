// The temporary files of this process, which must not outlive it however it ends.
#ifndef TOPPLE_BASE_TEMPORARY_H
#define TOPPLE_BASE_TEMPORARY_H

#include <stdbool.h>

// Borrows the path until it is forgotten.
void temporary_remember(char *path);

// Whether the path is the caller's again. It is not, once `temporary_remove_all` has taken it.
bool temporary_forget(char *path);

// Safe in a signal handler.
void temporary_remove_all(void);

#endif
