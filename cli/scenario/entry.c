#include "scenario/entry.h"

#include "scenario/source.h"

static const variable *keep_variables(const reader *in) {
    const variable *kept = NULL, **link = &kept;
    for (const variable *each = in->variables; each; each = each->outer) {
        variable *copy = arena_copy(&in->scene->source->pool, each, 1, sizeof *each);
        *link = copy;
        link = &copy->outer;
    }
    return kept;
}

kept_entry keep_entry(const reader *in, const node *mapping) {
    return (kept_entry){mapping, keep_variables(in), in->stream, in->identity};
}

reader reader_at(evaluation *now, const kept_entry *entry) {
    return (reader){.scene = now->scene,
                    .params = &now->scene->source->params,
                    .problems = &now->problems,
                    .scratch = &now->scratch,
                    .variables = entry->variables,
                    .stream = now->subject_stream ? hash_integer(entry->stream, now->subject_stream) : entry->stream,
                    .identity = entry->identity,
                    .claims = &now->claims,
                    .timed = true,
                    .step = now->step};
}

void evaluation_start_step(evaluation *now, int32_t step) {
    now->step = step;
    now->subject_stream = 0;
    integer_map_free(&now->claims);
}

void evaluation_free(evaluation *now) {
    integer_map_free(&now->claims);
    problems_free(&now->problems);
    arena_free(&now->scratch);
}
