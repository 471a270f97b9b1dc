// Options, each declared once in a table that drives parsing and help.
#ifndef TOPPLE_COMMAND_OPTION_H
#define TOPPLE_COMMAND_OPTION_H

#include "file/claim.h"
#include "text/text.h"

#include <stdint.h>

// Strings that someone else owns.
typedef ARRAY(const char *) argument_list;

// Part `number` of `count`, from 1. Zeroed, it is the whole.
typedef struct shard {
    uint32_t number, count;
} shard;

// Stores what `text` says in `field` and returns NULL, or returns what it wanted instead: "a whole number above 0".
typedef const char *option_reader(const char *text, void *field);

typedef struct option {
    const char *name;  // without its dashes; NULL ends a table
    const char *value; // its name in the help, such as "FILE"; NULL for a flag
    option_reader *read;
    size_t offset; // of the field, in the command's own struct of options
    const char *help;
    char letter; // the short form, or 0
    // For an option_text that names a file to write. The file is claimed before the command runs.
    const output_kind *writes;
} option;

option_reader option_flag;     // bool
option_reader option_text;     // const char *
option_reader option_repeated; // argument_list, which gains an item each time and is freed for the command
option_reader option_step;     // int32_t, 0 to MOST_STEPS
option_reader option_count;    // int32_t, 1 to MOST_STEPS
option_reader option_threads;  // uint32_t, 1 to 64
option_reader option_engine;   // const backend *
option_reader option_simd;     // tp_simd
option_reader option_bytes;    // uint64_t, from "512M" or "4GiB"
option_reader option_seconds;  // double, from "30", "1.5s", "500ms" or "2m"
option_reader option_shard;    // shard, from "2/8"

#endif
