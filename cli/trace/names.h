// A set of names that keeps one lasting copy of each, with the body and the joint that go by it.
#ifndef TOPPLE_TRACE_NAMES_H
#define TOPPLE_TRACE_NAMES_H

#include "base/arena.h"
#include "base/map.h"

#define NAME_UNUSED UINT32_MAX

typedef struct known_name {
    const char *text;
    uint32_t body, joint; // indices; NAME_UNUSED until the caller sets them
} known_name;

// Empty when zeroed.
typedef struct name_set {
    string_map entries;
    arena storage;
} name_set;

// Adds the name if it is new. The entry lasts as long as the set.
known_name *name_set_entry(name_set *names, const char *text);
void name_set_free(name_set *names);

#endif
