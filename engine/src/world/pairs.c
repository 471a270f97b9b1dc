#include "world/world.h"

static const table_column DORMANT_COLUMNS[] = {COLUMN(dormant_table, records), COLUMN(dormant_table, nodes)};

tp_status tpi_pairs_init(tp_world *world) {
    return tpi_table_init(&world->memory, &world->dormant.table, DORMANT_COLUMNS, COUNT_OF(DORMANT_COLUMNS));
}

tp_status tpi_pairs_reserve(tp_world *world, size_t more) {
    pair_list *pairs = &world->pairs;
    size_t needed = pairs->count + more;
    if (needed <= pairs->capacity) {
        return TP_OK;
    }
    uint32_t capacity;
    TP_TRY(tpi_array_grow(&world->memory, &pairs->contacts, &capacity, sizeof *pairs->contacts, needed, pairs->count));
    TP_TRY(tpi_array_grow(&world->memory, &pairs->links, &capacity, sizeof *pairs->links, needed, pairs->count));
    return tpi_array_grow(&world->memory, &pairs->sources, &pairs->capacity, sizeof *pairs->sources, needed,
                          pairs->count);
}

tp_status tpi_pairs_reserve_spare(tp_world *world, uint32_t used, size_t more) {
    world->pairs.count += used;
    tp_status status = tpi_pairs_reserve(world, more);
    world->pairs.count -= used;
    return status;
}

/* What the body and the shape at one end ask of every solid pair that they are in. */
static uint32_t end_traits(const tp_world *world, const piece *of, const tp_material *material) {
    const shape_record *owner = &world->shapes.records[of->shape];
    uint32_t flags = flags_of(world, of->body);
    bool modifiable = (flags & BODY_TYPE) != TP_DYNAMIC || of->level || of->has_flat_corners || owner->one_way ||
                      material->surface_speed != 0;
    bool limited = material->rolling_resistance > 0 || material->break_impulse > 0;
    return (modifiable ? PAIR_MODIFIABLE : 0) | (limited ? PAIR_LIMITED : 0) | (owner->stay_events ? PAIR_STAYS : 0) |
           (flags & BODY_ASLEEP ? PAIR_SLEEPER : 0) | ((flags & BODY_TYPE) == TP_STATIC ? PAIR_STATIC : 0);
}

void tpi_pair_refilter(tp_world *world, uint32_t index) {
    const uint32_t to_report = PAIR_BEGUN | PAIR_NEWS | PAIR_LEVEL;
    const uint32_t remembered = to_report | PAIR_NEAR | PAIR_SUNK | PAIR_PASSING | PAIR_DROPPING | PAIR_HELD;
    pair_source *source = &world->pairs.sources[index];
    const piece *a = &world->pieces.records[source->piece_a];
    const piece *b = &world->pieces.records[source->piece_b];
    tp_material materials[2];
    tpi_pair_materials(world, source->piece_a, source->piece_b, materials);
    uint32_t flags = (world->pairs.links[index].flags & remembered) | (a->level || b->level ? PAIR_LEVEL : 0) |
                     tpi_pair_wants(world, source->piece_a, source->piece_b);
    source->restitution = tpi_mix_restitution(&materials[0], &materials[1]);
    world->pairs.contacts[index].friction = tpi_mix_friction(&materials[0], &materials[1]);
    world->pairs.contacts[index].surface_speed = 0;
    if (flags & PAIR_SOLID) {
        flags |= PAIR_STALE | end_traits(world, a, &materials[0]) | end_traits(world, b, &materials[1]) |
                 (source->restitution > 0 ? PAIR_BOUNCY : 0);
    } else {
        flags = (flags & (PAIR_WANTS | to_report)) | (flags & PAIR_WANTS ? PAIR_STALE : PAIR_SPENT);
    }
    world->pairs.links[index].flags = flags;
}

void tpi_pair_begin(tp_world *world, uint32_t index, uint32_t one, uint32_t other) {
    bool in_order = is_older_piece(world, one, other);
    uint32_t piece_a = in_order ? one : other;
    uint32_t piece_b = in_order ? other : one;
    const piece *pieces = world->pieces.records;
    world->pairs.links[index] = (pair_link){.body_a = pieces[piece_a].body, .body_b = pieces[piece_b].body};
    world->pairs.sources[index] = (pair_source){.piece_a = piece_a, .piece_b = piece_b};
    world->pairs.contacts[index] = (contact){0};
    tpi_pair_refilter(world, index);
}

contact tpi_contact_from(const manifold *met, vec2 center_a, vec2 center_b) {
    vec2 normal = met->normal;
    vec2 deeper = met->points[deeper_point(met)];
    return (contact){normal,
                     {met->gaps[0], met->gaps[1]},
                     {cross(sub(met->points[0], center_a), normal), cross(sub(met->points[1], center_a), normal)},
                     {cross(sub(met->points[0], center_b), normal), cross(sub(met->points[1], center_b), normal)},
                     dot(sub(deeper, center_a), normal),
                     dot(sub(deeper, center_b), normal)};
}

/* Contacts with what cannot move take the last colours, so that they have the last word and nothing is pushed through
 * a wall. */
void tpi_pair_colour(tp_world *world, uint32_t index) {
    pair_link *link = &world->pairs.links[index];
    body_status *a = &world->bodies.statuses[link->body_a];
    body_status *b = &world->bodies.statuses[link->body_b];
    uint32_t marks = ((a->flags & BODY_TYPE) == TP_DYNAMIC ? PAIR_COLOURS_A : 0) |
                     ((b->flags & BODY_TYPE) == TP_DYNAMIC ? PAIR_COLOURS_B : 0);
    uint32_t unused = ~(a->colours | b->colours) & ((1u << SPILL_COLOUR) - 1);
    flag_raise(&world->dirty.schedule);
    if (unused == 0) {
        link->flags |= PAIR_SOLVED | SPILL_COLOUR;
        return;
    }
    uint32_t colour = marks == (PAIR_COLOURS_A | PAIR_COLOURS_B) ? lowest_bit(unused) : highest_bit(unused);
    link->flags |= PAIR_SOLVED | marks | colour;
    if (marks & PAIR_COLOURS_A) {
        a->colours |= 1u << colour;
    }
    if (marks & PAIR_COLOURS_B) {
        b->colours |= 1u << colour;
    }
}

static void unmark_colour(tp_world *world, uint32_t body_index, uint32_t colour) {
    body_status *status = &world->bodies.statuses[body_index];
    status->colours &= ~(1u << colour);
    if (set_for_flags(status->flags) != SET_AWAKE) {
        table_touch(&world->bodies.table, body_index);
    }
}

void tpi_pair_uncolour(tp_world *world, uint32_t index) {
    pair_link *link = &world->pairs.links[index];
    if (link->flags & PAIR_COLOURS_A) {
        unmark_colour(world, link->body_a, link->flags & PAIR_COLOUR);
    }
    if (link->flags & PAIR_COLOURS_B) {
        unmark_colour(world, link->body_b, link->flags & PAIR_COLOUR);
    }
    if (link->flags & PAIR_SOLVED) {
        flag_raise(&world->dirty.schedule);
    }
    link->flags &= ~(uint32_t)(PAIR_SOLVED | PAIR_COLOUR | PAIR_COLOURS_A | PAIR_COLOURS_B);
}

void tpi_sort_pairs_by_age(const tp_world *world, uint32_t *rows, uint32_t count, uint64_t *scratch) {
    const pair_source *sources = world->pairs.sources;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            uint32_t row = pass == 0 ? rows[i] : key_low(scratch[i]);
            scratch[i] = join_key(world->pieces.serials[pass == 0 ? sources[row].piece_b : sources[row].piece_a], row);
        }
        tpi_sort_keys(scratch, scratch + count, count, HIGH_BITS);
    }
    for (uint32_t i = 0; i < count; i++) {
        rows[i] = key_low(scratch[i]);
    }
}

void tpi_pair_remove(tp_world *world, uint32_t index) {
    pair_list *pairs = &world->pairs;
    uint32_t last = --pairs->count;
    pairs->links[index] = pairs->links[last];
    pairs->sources[index] = pairs->sources[last];
    pairs->contacts[index] = pairs->contacts[last];
    if (pairs->links[index].flags & PAIR_SOLVED) {
        flag_raise(&world->dirty.schedule);
    }
}

static list dormant_of(tp_world *world, uint32_t body_index) {
    return (list){&world->dormant.table, (list_node *)world->dormant.nodes, 2,
                  &edit_body(world, body_index)->first_dormant};
}

void tpi_pair_park(tp_world *world, uint32_t index) {
    const pair_list *pairs = &world->pairs;
    uint32_t row = tpi_table_insert(&world->dormant.table);
    world->dormant.records[row] = (dormant_pair){pairs->links[index], pairs->sources[index], pairs->contacts[index]};
    list_append(dormant_of(world, pairs->links[index].body_a), 2 * row);
    list_append(dormant_of(world, pairs->links[index].body_b), 2 * row + 1);
}

tp_status tpi_pairs_wake(tp_world *world, uint32_t body_index) {
    pair_list *pairs = &world->pairs;
    for (uint32_t node; (node = world->bodies.records[body_index].first_dormant) != NONE;) {
        TP_TRY(tpi_pairs_reserve(world, 1));
        uint32_t row = node / 2;
        const dormant_pair *woken = &world->dormant.records[row];
        pairs->links[pairs->count] = woken->link;
        pairs->sources[pairs->count] = woken->source;
        pairs->contacts[pairs->count++] = woken->contact;
        if (woken->link.flags & PAIR_DROPPING) {
            flag_raise(&world->dirty.drops);
        }
        list_remove(dormant_of(world, woken->link.body_a), 2 * row);
        list_remove(dormant_of(world, woken->link.body_b), 2 * row + 1);
        tpi_table_remove(&world->dormant.table, row);
        flag_raise(&world->dirty.pairs);
    }
    return TP_OK;
}
