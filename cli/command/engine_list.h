// The --engine option of the commands that take several.
#ifndef TOPPLE_COMMAND_ENGINE_LIST_H
#define TOPPLE_COMMAND_ENGINE_LIST_H

#include "backend/backend.h"
#include "command/option.h"

enum { MOST_ENGINES = 8 };

typedef struct engine_list {
    const backend *items[MOST_ENGINES]; // each once
    size_t count;
} engine_list;

option_reader option_engines; // engine_list, which gains those of "topple,box2d" or "all"

engine_list every_engine(void);

#endif
