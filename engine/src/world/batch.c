#include "world/batch.h"

#include <string.h>

void tpi_queue_rewind(batch_queue *queue, const batch_queue *earlier) {
    queue->commands.count = earlier->commands.count;
    queue->bodies.count = earlier->bodies.count;
    queue->shapes.count = earlier->shapes.count;
    queue->joints.count = earlier->joints.count;
    queue->filters.count = earlier->filters.count;
    queue->points.count = earlier->points.count;
    queue->cells.count = earlier->cells.count;
    memcpy(queue->refusal, earlier->refusal, sizeof queue->refusal);
}

void tpi_queue_clear(batch_queue *queue) {
    static const batch_queue empty;
    tpi_queue_rewind(queue, &empty);
}

void tpi_outcome_clear(batch_outcome *outcome) {
    outcome->results.count = outcome->moves.count = outcome->placed.count = 0;
    outcome->failure_count = outcome->first_failure = 0;
    memset(outcome->first_error, 0, sizeof outcome->first_error);
}
