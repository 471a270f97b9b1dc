// The keys of the keyboard that `when` can ask for, and a log of when they are down.
#ifndef TOPPLE_SCENARIO_KEY_LOG_H
#define TOPPLE_SCENARIO_KEY_LOG_H

#include "text/json.h"
#include "text/text.h"

#include <stdint.h>

enum { KEYBOARD_KEYS = 43 };
typedef uint64_t key_set; // a bit for each

const char *keyboard_name(int bit);
key_set keyboard_key(const char *name); // in any letter case; 0 if there is no such key

typedef struct key_change {
    int32_t step;
    key_set down; // from that step until the next change
} key_change;

// In rising order of steps. Empty when zeroed, and then no key is ever down.
typedef ARRAY(key_change) key_log;

key_set key_log_at(const key_log *log, int32_t step);

// Replaces whatever was logged from `added.step` on.
void key_log_add(key_log *log, key_change added);

// As the scenario key `keys`. Each of `listed` is there even if it is never down.
json_t *key_log_json(const key_log *log, key_set listed);

#endif
