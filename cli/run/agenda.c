#include "run/agenda.h"

void agenda_add(agenda *plan, uint32_t index, step_span when) {
    ARRAY_PUSH(&plan->planned, (agenda_item){when, index});
}

static int compare_indices(const void *first, const void *second) {
    const agenda_item *a = first, *b = second;
    return (a->index > b->index) - (a->index < b->index);
}

static int compare_starts(const void *first, const void *second) {
    const agenda_item *a = first, *b = second;
    return (a->when.first > b->when.first) - (a->when.first < b->when.first);
}

static void start_items(agenda *plan, int32_t step) {
    size_t before = plan->active.count;
    for (; plan->started < plan->planned.count; plan->started++) {
        agenda_item next = plan->planned.items[plan->started];
        if (next.when.first > step) break;
        if (next.when.last >= step) ARRAY_PUSH(&plan->active, next);
    }
    if (plan->active.count > before) ARRAY_SORT(&plan->active, compare_indices);
}

index_list agenda_due(agenda *plan, int32_t step) {
    if (!plan->next_step) ARRAY_SORT(&plan->planned, compare_starts);
    if (step < plan->next_step) plan->started = plan->active.count = 0;
    plan->next_step = step + 1;
    start_items(plan, step);
    size_t kept = plan->due.count = 0;
    for (size_t i = 0; i < plan->active.count; i++) {
        agenda_item next = plan->active.items[i];
        if (next.when.last < step) continue;
        plan->active.items[kept++] = next;
        if ((step - next.when.first) % next.when.every == 0) ARRAY_PUSH(&plan->due, next.index);
    }
    plan->active.count = kept;
    return (index_list){plan->due.items, (uint32_t)plan->due.count};
}

void agenda_free(agenda *plan) {
    ARRAY_FREE(&plan->planned);
    ARRAY_FREE(&plan->active);
    ARRAY_FREE(&plan->due);
}
