#include "scenario/key_log.h"

#include "text/spelling.h"

// clang-format off
static const char *const names[KEYBOARD_KEYS] = {
    "left", "right", "up", "down", "space", "enter", "shift",
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
// clang-format on

const char *keyboard_name(int bit) {
    return names[bit];
}

key_set keyboard_key(const char *name) {
    for (int bit = 0; bit < KEYBOARD_KEYS; bit++)
        if (words_match(names[bit], name)) return (key_set)1 << bit;
    return 0;
}

key_set key_log_at(const key_log *log, int32_t step) {
    size_t low = 0, high = log->count; // the first change after `step` is in [low, high]
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (log->items[middle].step <= step)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? log->items[low - 1].down : 0;
}

void key_log_add(key_log *log, key_change added) {
    while (log->count && ARRAY_LAST(log).step >= added.step) log->count--;
    if (added.down != (log->count ? ARRAY_LAST(log).down : 0)) ARRAY_PUSH(log, added);
}

static json_t *spans_json(const key_log *log, key_set one) {
    json_t *spans = json_array();
    int32_t since = 0;
    for (size_t i = 0; i < log->count; i++) {
        key_change change = log->items[i];
        if (change.down & one) {
            if (!since) since = change.step;
        } else if (since) {
            int32_t last = change.step - 1;
            json_array_append_new(spans, last > since ? json_sprintf("%d..%d", since, last) : json_integer(since));
            since = 0;
        }
    }
    if (since) json_array_append_new(spans, json_sprintf("%d..", since));
    return spans;
}

json_t *key_log_json(const key_log *log, key_set listed) {
    for (size_t i = 0; i < log->count; i++) listed |= log->items[i].down;
    json_t *keys = json_object();
    for (int bit = 0; bit < KEYBOARD_KEYS; bit++)
        if (listed >> bit & 1) json_object_set_new(keys, names[bit], spans_json(log, (key_set)1 << bit));
    return keys;
}
