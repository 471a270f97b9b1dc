// A script that is written a step at a time. An entry that repeats in the next step becomes a range.
#ifndef TOPPLE_IMPORT_TIMELINE_H
#define TOPPLE_IMPORT_TIMELINE_H

#include "text/json.h"

// Empty when zeroed.
typedef struct timeline {
    ARRAY(struct timed_entry) entries; // a ring in the order of the script, through entry 0
    ARRAY(json_t *) present;           // of the step in hand
    json_t *previous;                  // for the text of each entry of the step before, where it was and its number
} timeline;

void timeline_add(timeline *self, json_t *entry); // takes the reference; the entry has no `at`
void timeline_end_step(timeline *self, int32_t step);
json_t *timeline_finish(timeline *self); // gives `script`, and frees the rest

#endif
