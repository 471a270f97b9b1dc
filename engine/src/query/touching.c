/* Lists what touches a body or is in a sensor. Live pairs have no lists of their own, so each call looks at them all.
 */
#include "query/read.h"

typedef void pair_visitor(void *context, const pair_link *link, const pair_source *source, const contact *met);

static void visit_pairs(const tp_world *world, uint32_t body_index, uint32_t wanted, pair_visitor *visit,
                        void *context) {
    const pair_list *live = &world->pairs;
    for (uint32_t i = 0; i < live->count; i++) {
        const pair_link *link = &live->links[i];
        if ((link->body_a == body_index || link->body_b == body_index) && (link->flags & wanted)) {
            visit(context, link, &live->sources[i], &live->contacts[i]);
        }
    }
    FOR_EACH_DORMANT_NODE (node, world, body_index) {
        const dormant_pair *pair = &world->dormant.records[node / 2];
        if (pair->link.flags & wanted) {
            visit(context, &pair->link, &pair->source, &pair->contact);
        }
    }
}

/* Level geometry may meet one shape in several pairs, which count as one. */
typedef struct listing {
    const tp_world *world;
    uint32_t subject;
    void *buffer;
    uint32_t capacity, *count;
    uint32_t own_shape, other_shape;
    const pair_link *first; /* of the pairs between those two */
    float impulse;          /* their sum */
} listing;

static uint32_t shape_at(const tp_world *world, uint32_t piece_index) {
    return world->pieces.records[piece_index].shape;
}

static void note_twin(void *context, const pair_link *link, const pair_source *source, const contact *met) {
    listing *found = context;
    uint32_t a = shape_at(found->world, source->piece_a);
    uint32_t b = shape_at(found->world, source->piece_b);
    if ((a == found->own_shape && b == found->other_shape) || (b == found->own_shape && a == found->other_shape)) {
        found->first = found->first != NULL ? found->first : link;
        found->impulse += met->impulse;
    }
}

/* Whether the pair stands for its two shapes. If so, the listing's impulse is theirs. */
static bool is_first_of_twins(listing *found, const pair_link *link, const pair_source *source, const contact *met,
                              uint32_t wanted) {
    found->impulse = met->impulse;
    if (!(link->flags & PAIR_LEVEL)) {
        return true;
    }
    found->own_shape = shape_at(found->world, source->piece_a);
    found->other_shape = shape_at(found->world, source->piece_b);
    found->first = NULL;
    found->impulse = 0;
    visit_pairs(found->world, link->body_b, wanted, note_twin, found);
    return found->first == link;
}

static void list_contact(void *context, const pair_link *link, const pair_source *source, const contact *met) {
    listing *found = context;
    if (!is_first_of_twins(found, link, source, met, PAIR_TOUCHING)) {
        return;
    }
    tp_contact report = tpi_contact_report(found->world, link, source, met);
    if (link->body_b == found->subject) {
        report = (tp_contact){report.b, report.a, report.point, .normal = negate(report.normal)};
    }
    report.impulse = found->impulse;
    LIST_ITEM((tp_contact *)found->buffer, found->capacity, found->count, report);
}

tp_status tpi_body_list_contacts(const tp_world *world, uint32_t index, tp_contact *contacts, uint32_t capacity,
                                 uint32_t *count) {
    TP_TRY(tpi_check_buffer(contacts, capacity, count));
    *count = 0;
    visit_pairs(world, index, PAIR_TOUCHING, list_contact,
                &(listing){world, index, contacts, capacity, .count = count});
    return TP_OK;
}

static void list_visitor(void *context, const pair_link *link, const pair_source *source, const contact *met) {
    listing *found = context;
    bool at_a = (link->flags & PAIR_A_HOLDS) && shape_at(found->world, source->piece_a) == found->subject;
    bool at_b = (link->flags & PAIR_B_HOLDS) && shape_at(found->world, source->piece_b) == found->subject;
    if ((at_a || at_b) && is_first_of_twins(found, link, source, met, PAIR_A_HOLDS | PAIR_B_HOLDS)) {
        LIST_ITEM((tp_party *)found->buffer, found->capacity, found->count,
                  tpi_party_of_piece(found->world, at_a ? source->piece_b : source->piece_a));
    }
}

tp_status tpi_sensor_list_visitors(const tp_world *world, uint32_t index, tp_party *visitors, uint32_t capacity,
                                   uint32_t *count) {
    TP_TRY(tpi_check_buffer(visitors, capacity, count));
    *count = 0;
    visit_pairs(world, world->shapes.records[index].body, PAIR_A_HOLDS | PAIR_B_HOLDS, list_visitor,
                &(listing){world, index, visitors, capacity, .count = count});
    return TP_OK;
}
