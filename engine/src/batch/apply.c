/* Applies the queued commands in their fixed order, and keeps their results. */
#include "batch/command.h"

#include <string.h>

/* Each structural kind has the round of its own number. */
enum { ACTION_ROUND = TP_COMMAND_REPLACE_SHAPE + 1 };

static int32_t round_of(tp_command_kind kind) {
    return kind < ACTION_ROUND ? kind : ACTION_ROUND;
}

static tp_status reserve(tp_world *world, tag_table *tags) {
    size_t by_tag = 0;
    uint32_t moves = 0;
    uint32_t teleports = 0;
    for (uint32_t place = 0; place < world->queue.commands.count; place++) {
        moves += world->queue.commands.items[place].kind == TP_COMMAND_MOVE;
        teleports += world->queue.commands.items[place].kind == TP_COMMAND_SET_POSE;
        by_tag += finds_shape_by_tag(&world->queue.commands.items[place]);
    }
    TP_TRY(array_reserve(&world->memory, &world->outcome.moves, moves));
    TP_TRY(array_reserve(&world->memory, &world->outcome.placed, moves + teleports));
    TP_TRY(array_reserve(&world->memory, &world->outcome.results, world->queue.commands.count));
    return by_tag > 0 ? tpi_tag_table_begin(world, tags, TAG_SLOTS_PER_COMMAND * by_tag) : TP_OK;
}

/* Gives each command a blank result, and returns a bit for each round that has work. */
static uint32_t open_results(tp_world *world) {
    batch_outcome *outcome = &world->outcome;
    uint32_t rounds = 0;
    for (uint32_t place = 0; place < world->queue.commands.count; place++) {
        tp_command_kind kind = world->queue.commands.items[place].kind;
        rounds |= 1u << round_of(kind);
        array_push(&outcome->results, (tp_command_result){.move = kind == TP_COMMAND_MOVE ? outcome->moves.count : 0});
        if (kind == TP_COMMAND_MOVE) {
            array_push(&outcome->moves, (tp_move_result){0});
        }
    }
    return rounds;
}

static void note_failure(batch_outcome *outcome, uint32_t place, tp_status status) {
    outcome->results.items[place].status = status;
    if (outcome->failure_count++ == 0 || place < outcome->first_failure) {
        outcome->first_failure = place;
        (void)tpi_blame(status, "command %u", place);
        memset(outcome->first_error, 0, sizeof outcome->first_error);
        memcpy(outcome->first_error, tpi_last_error(), strlen(tpi_last_error()));
    }
}

static void apply_round(tp_world *world, const tag_table *tags, int32_t round) {
    if (round == TP_COMMAND_REPLACE_SHAPE) {
        tpi_want_shape_tags(world, tags);
    }
    for (uint32_t place = 0; place < world->queue.commands.count; place++) {
        const queued_command *command = &world->queue.commands.items[place];
        tp_status status = round_of(command->kind) == round
                               ? tpi_command_apply(world, tags, command, &world->outcome.results.items[place])
                               : TP_OK;
        if (status != TP_OK) {
            note_failure(&world->outcome, place, status);
        }
    }
}

static void sort_without_repeats(index_array *indices) {
    uint32_t count = indices->count;
    tpi_sort_indices(indices->items, count);
    indices->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || indices->items[i] != indices->items[i - 1]) {
            array_push(indices, indices->items[i]);
        }
    }
}

tp_status tpi_batch_apply(tp_world *world) {
    tpi_outcome_clear(&world->outcome);
    if (world->queue.commands.count == 0) {
        return TP_OK;
    }
    tag_table tags = {0};
    TP_TRY(reserve(world, &tags));
    uint32_t rounds = open_results(world);
    for (int32_t round = COMMAND_REFUSED; round <= ACTION_ROUND; round++) {
        if (rounds >> round & 1) {
            apply_round(world, &tags, round);
        }
    }
    tpi_tag_table_end(world, &tags);
    sort_without_repeats(&world->outcome.placed);
    tpi_queue_clear(&world->queue);
    return TP_OK;
}
