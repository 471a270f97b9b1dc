/* Turns what happened to pairs into contact and sensor events. Level geometry may meet one shape in several pairs,
 * which begin when the first does and end when the last does. */
#include "event/scratch.h"

tp_status tpi_event_create(step_context *step) {
    return tpi_memory_zeroed(&step->world->memory, &step->event, sizeof *step->event);
}

/* A pair may touch, or either of its pieces may sense the other. Each of those begins and ends by itself. */
typedef struct channel {
    uint32_t wanted, begun;
} channel;

static const channel CHANNELS[] = {
    {PAIR_SOLID, PAIR_TOUCHING}, {PAIR_A_SENSES, PAIR_A_HOLDS}, {PAIR_B_SENSES, PAIR_B_HOLDS}};
enum { TOUCH, A_SENSES, B_SENSES, CHANNEL_COUNT };

static bool has_met(uint32_t flags, channel on) {
    return (flags & on.begun) || ((flags & on.wanted) && (flags & PAIR_MET));
}

static bool goes_on(uint32_t flags, channel on) {
    return has_met(flags, on) && (flags & on.wanted) && !(flags & (PAIR_PARTED | PAIR_SPENT));
}

/* Most of what a sensor held it still holds, and this shows that for a fraction of the cost of a manifold. */
static inline bool holds_a_corner(posed_hull sensor, posed_hull visitor) {
    enum { MOST_FACES = 8 };
    tp_pose within = {to_local(sensor.pose, visitor.pose.position),
                      rotation_between(sensor.pose.rotation, visitor.pose.rotation)};
    const corner *faces = sensor.hull.corners;
    for (uint32_t i = 0; sensor.hull.count <= MOST_FACES && i < min_u32(visitor.hull.count, MOST_FACES); i++) {
        vec2 point = to_world(within, visitor.hull.corners[i].point);
        uint32_t face = 0;
        while (face < sensor.hull.count && dot(faces[face].normal, sub(point, faces[face].point)) < 0) {
            face++;
        }
        if ((face == sensor.hull.count && face > 2) || length(sub(point, faces[0].point)) < sensor.hull.radius) {
            return true;
        }
    }
    return false;
}

static void test_sensor(step_context *step, uint32_t worker, uint32_t index) {
    tp_world *world = step->world;
    pair_link *link = &world->pairs.links[index];
    const pair_source *source = &world->pairs.sources[index];
    if (!(link->flags & (PAIR_STALE | PAIR_MET)) && is_motionless(world->bodies.moves[link->body_a]) &&
        is_motionless(world->bodies.moves[link->body_b])) {
        return;
    }
    tally(step, worker, TP_COUNTER_SENSOR_TESTS, 1);
    uint32_t held = link->flags & (PAIR_A_HOLDS | PAIR_B_HOLDS);
    posed_hull a = posed_piece(world, source->piece_a), b = posed_piece(world, source->piece_b);
    bool inside = (held != 0 && (held & PAIR_A_HOLDS ? holds_a_corner(a, b) : holds_a_corner(b, a))) ||
                  tpi_collide(a, b, world->measures.tolerance).separation < 0;
    bool all_held = held == (link->flags & PAIR_SENSES) * (PAIR_A_HOLDS / PAIR_A_SENSES);
    link->flags &= ~(uint32_t)(PAIR_STALE | PAIR_PARTED);
    link->flags |= inside ? (all_held ? 0 : PAIR_MET) : (held != 0 || (link->flags & PAIR_MET) ? PAIR_PARTED : 0);
}

static void mark_changed_pairs(void *context, task part) {
    step_context *step = context;
    pair_link *links = step->world->pairs.links;
    for (uint32_t i = part.first; step->world->sensor_count > 0 && i < part.end; i++) {
        if ((links[i].flags & PAIR_SENSES) && !(links[i].flags & PAIR_SPENT)) {
            test_sensor(step, part.worker, i);
        }
    }
    tpi_mark_pairs_with_events(step->world, &step->event->marks, part);
}

/* Whether two shapes touch, or one senses the other, before and after the step. */
typedef struct touch_status {
    uint32_t first_shape, second_shape; /* the sensor first, or else the lower row */
    bool is_contact;
    bool began_before, has_met, goes_on, stays;
    uint32_t strongest; /* the pair with the most impulse */
    float impulse;
} touch_status;

/* A `pair_channel` is a pair's row * CHANNEL_COUNT + one of its channels. */
static touch_status status_of(const tp_world *world, uint32_t pair_channel) {
    uint32_t row = pair_channel / CHANNEL_COUNT;
    uint32_t which = pair_channel % CHANNEL_COUNT;
    uint32_t flags = world->pairs.links[row].flags;
    uint32_t a = world->pieces.records[world->pairs.sources[row].piece_a].shape;
    uint32_t b = world->pieces.records[world->pairs.sources[row].piece_b].shape;
    bool a_first = which == TOUCH ? a < b : which == A_SENSES;
    return (touch_status){a_first ? a : b,
                          a_first ? b : a,
                          which == TOUCH,
                          (flags & CHANNELS[which].begun) != 0,
                          has_met(flags, CHANNELS[which]),
                          goes_on(flags, CHANNELS[which]),
                          (flags & PAIR_STAYS) != 0,
                          row,
                          world->pairs.contacts[row].impulse};
}

static void merge_status(const tp_world *world, touch_status *whole, touch_status part) {
    whole->began_before |= part.began_before;
    whole->goes_on |= part.goes_on;
    whole->stays |= part.stays;
    whole->strongest =
        part.impulse > world->pairs.contacts[whole->strongest].impulse ? part.strongest : whole->strongest;
    whole->impulse += part.impulse;
}

static tp_contact contact_of_status(const tp_world *world, const touch_status *of) {
    const pair_list *pairs = &world->pairs;
    const pair_source *source = &pairs->sources[of->strongest];
    tp_contact report =
        tpi_contact_report(world, &pairs->links[of->strongest], source, &pairs->contacts[of->strongest]);
    if (world->pieces.records[source->piece_a].shape != of->first_shape) {
        report = tpi_contact_flipped(report);
    }
    report.impulse = of->impulse;
    report.approach_speed = of->began_before ? 0 : source->approach_speed;
    return report;
}

static void emit_contact_events(tp_world *world, const touch_status *of) {
    events *report = &world->events;
    if (!of->began_before) {
        array_push(&report->contact_begins, contact_of_status(world, of));
    } else if (of->goes_on && of->stays) {
        array_push(&report->contact_stays, contact_of_status(world, of));
    }
    if (!of->goes_on) {
        array_push(&report->contact_ends, (tp_contact_end){tpi_party_of_shape(world, of->first_shape),
                                                           tpi_party_of_shape(world, of->second_shape)});
    }
}

static void emit_events(tp_world *world, const touch_status *of) {
    if (of->is_contact) {
        emit_contact_events(world, of);
        return;
    }
    tp_sensor_event event = {tpi_party_of_shape(world, of->first_shape), tpi_party_of_shape(world, of->second_shape)};
    if (!of->began_before) {
        array_push(&world->events.sensor_begins, event);
    }
    if (!of->goes_on) {
        array_push(&world->events.sensor_ends, event);
    }
}

static void report_pair(tp_world *world, uint32_t row) {
    for (uint32_t which = 0; which < CHANNEL_COUNT; which++) {
        if (has_met(world->pairs.links[row].flags, CHANNELS[which])) {
            touch_status single = status_of(world, row * CHANNEL_COUNT + which);
            emit_events(world, &single);
        }
    }
}

static void prefetch_party(const tp_world *world, uint32_t piece_index) {
    const piece *of = &world->pieces.records[piece_index];
    prefetch(&world->shapes.records[of->shape].tag);
    prefetch(&world->shapes.records[of->shape].body);
    prefetch(&world->bodies.tags[of->body]);
}

/* No other worker helps with this, and most of what it reads is out of cache. */
static void report_single_pairs(tp_world *world, const index_array *rows) {
    enum { AHEAD = 4 };
    for (uint32_t i = 0; i < rows->count; i++) {
        if (i + 2 * AHEAD < rows->count) {
            prefetch(&world->pairs.sources[rows->items[i + 2 * AHEAD]]);
            prefetch(&world->pairs.contacts[rows->items[i + 2 * AHEAD]]);
            prefetch_party(world, world->pairs.sources[rows->items[i + AHEAD]].piece_a);
            prefetch_party(world, world->pairs.sources[rows->items[i + AHEAD]].piece_b);
        }
        if (!(world->pairs.links[rows->items[i]].flags & PAIR_LEVEL)) {
            report_pair(world, rows->items[i]);
        }
    }
}

static tp_status list_level_channels(step_context *step) {
    tp_world *world = step->world;
    for (uint32_t row = 0; row < world->pairs.count; row++) {
        uint32_t flags = world->pairs.links[row].flags;
        for (uint32_t which = 0; (flags & PAIR_LEVEL) && (flags & (PAIR_BEGUN | PAIR_MET)) && which < CHANNEL_COUNT;
             which++) {
            if (has_met(flags, CHANNELS[which])) {
                TP_TRY(array_append(&world->memory, &step->event->keys, row * CHANNEL_COUNT + which));
            }
        }
    }
    return array_reserve_more(&world->memory, &step->event->keys, step->event->keys.count);
}

/* Brings the channels of the same two shapes together, by sorting on one shape and then on the other. */
static void sort_level_channels(step_context *step) {
    key_array *keys = &step->event->keys;
    for (int pass = 0; pass < 2 && keys->count > 0; pass++) {
        for (uint32_t i = 0; i < keys->count; i++) {
            touch_status part = status_of(step->world, key_low(keys->items[i]));
            keys->items[i] = join_key(pass == 0 ? part.second_shape : 2 * part.first_shape + part.is_contact,
                                      key_low(keys->items[i]));
        }
        tpi_sort_keys(keys->items, keys->items + keys->count, keys->count, HIGH_BITS);
    }
}

static void report_level_pairs(step_context *step) {
    const key_array *keys = &step->event->keys;
    for (uint32_t i = 0; i < keys->count;) {
        touch_status whole = status_of(step->world, key_low(keys->items[i++]));
        for (; i < keys->count && key_high(keys->items[i]) == key_high(keys->items[i - 1]); i++) {
            touch_status part = status_of(step->world, key_low(keys->items[i]));
            if (part.second_shape != whole.second_shape) {
                break;
            }
            merge_status(step->world, &whole, part);
        }
        emit_events(step->world, &whole);
    }
}

/* Room for every event that the pairs in `rows` could make. If one is of level geometry, it lists the level's channels.
 */
static tp_status reserve_events(step_context *step) {
    tp_world *world = step->world;
    uint32_t begins = 0, stays = 0, ends = 0, sensed = 0, all_flags = 0;
    for (uint32_t i = 0; i < step->event->rows.count; i++) {
        uint32_t flags = world->pairs.links[step->event->rows.items[i]].flags;
        begins += (flags & PAIR_MET) != 0;
        stays += (flags & PAIR_STAYS) != 0;
        ends += !goes_on(flags, CHANNELS[TOUCH]);
        sensed += flags & (PAIR_SENSES | PAIR_A_HOLDS | PAIR_B_HOLDS) ? 2 : 0;
        all_flags |= flags;
    }
    step->event->keys.count = 0;
    TP_TRY(all_flags & PAIR_LEVEL ? list_level_channels(step) : TP_OK);
    TP_TRY(array_make_room(&world->memory, &world->events.contact_begins, begins));
    world->events.contact_stays.count = 0; /* those of an earlier slice are out of date */
    TP_TRY(array_make_room(&world->memory, &world->events.contact_stays, stays));
    TP_TRY(array_make_room(&world->memory, &world->events.contact_ends, ends));
    TP_TRY(array_make_room(&world->memory, &world->events.sensor_begins, sensed));
    return array_make_room(&world->memory, &world->events.sensor_ends, sensed);
}

static void finish_pair(tp_world *world, uint32_t row) {
    uint32_t *flags = &world->pairs.links[row].flags;
    uint32_t begun = 0;
    for (uint32_t which = 0; which < CHANNEL_COUNT; which++) {
        begun |= goes_on(*flags, CHANNELS[which]) ? CHANNELS[which].begun : 0;
    }
    *flags = (*flags & ~(uint32_t)(PAIR_BEGUN | PAIR_NEWS)) | begun;
    if (*flags & PAIR_SPENT) {
        tpi_pair_remove(world, row);
    }
}

/* Once every end event is made, nothing names the rows of what was destroyed. */
static void release_retired_rows(tp_world *world) {
    if (world->refreshed.count == 0) {
        tpi_world_release_retired(world);
    }
}

tp_status tpi_report_pairs(step_context *step) {
    tp_world *world = step->world;
    TP_TRY(marks_prepare(&world->memory, &step->event->marks, world->pairs.count));
    for_each(step, world->pairs.count, 2 * PAIRS_PER_TASK, mark_changed_pairs);
    TP_TRY(tpi_continue_level_contacts(step));
    TP_TRY(list_marks(&world->memory, &step->event->marks, &step->event->rows));
    TP_TRY(reserve_events(step));
    report_single_pairs(world, &step->event->rows);
    sort_level_channels(step);
    report_level_pairs(step);
    for (uint32_t i = step->event->rows.count; i-- > 0;) {
        finish_pair(world, step->event->rows.items[i]);
    }
    release_retired_rows(world);
    return TP_OK;
}
