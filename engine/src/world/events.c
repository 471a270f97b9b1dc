#include "world/handles.h"

#define CLEAR_KIND(array, view_count, type, fields) of->array.count = 0;
#define VIEW_KIND(array, view_count, type, fields) .array = of->array.items, .view_count = of->array.count,

void tpi_events_clear(events *of) {
    EVENT_KINDS(CLEAR_KIND)
    of->drained = false;
}

tp_events tpi_events_view(const events *of) {
    return of->drained ? (tp_events){0} : (tp_events){EVENT_KINDS(VIEW_KIND)};
}

tp_party tpi_party_of_shape(const tp_world *world, uint32_t shape_index) {
    const shape_record *of = &world->shapes.records[shape_index];
    return (tp_party){body_handle(world, of->body), shape_handle(world, shape_index), world->bodies.tags[of->body],
                      of->tag};
}

tp_party tpi_party_of_piece(const tp_world *world, uint32_t piece_index) {
    return tpi_party_of_shape(world, world->pieces.records[piece_index].shape);
}

/* A body that has slid since the contact was computed carries the point with it; what it slid on does not. */
vec2 tpi_contact_point(const tp_world *world, const pair_link *link, const contact *of, uint32_t point) {
    bool from_b =
        world->bodies.inertias[link->body_b].inverse_mass >= world->bodies.inertias[link->body_a].inverse_mass;
    vec2 arm = {from_b ? of->slide_b : of->slide_a, -(from_b ? of->arms_b : of->arms_a)[point]};
    return add(center_of(world, from_b ? link->body_b : link->body_a),
               rotate((tp_rotation){of->normal.x, of->normal.y}, arm));
}

/* A contact keeps one impulse for both points, so it is split between them in proportion to their last forces. */
tp_contact_point tpi_contact_point_report(const tp_world *world, const pair_link *link, const contact *of,
                                          uint32_t point) {
    float load = of->forces[0] + of->forces[1];
    float impulse = of->impulse * (load > 0 ? of->forces[point] / load : 1 / (float)contact_point_count(of));
    return (tp_contact_point){0, tpi_contact_point(world, link, of, point), of->gaps[point], impulse,
                              load > 0 ? impulse * of->friction_force / load : 0};
}

tp_contact tpi_contact_report(const tp_world *world, const pair_link *link, const pair_source *source,
                              const contact *of) {
    float load = of->forces[0] + of->forces[1];
    bool level = fabsf(of->gaps[1] - of->gaps[0]) <= world->settings.slop;
    float share = load > 0 ? of->forces[1] / load : level ? 0.5f : of->gaps[1] < of->gaps[0] ? 1 : 0;
    vec2 first = tpi_contact_point(world, link, of, 0);
    vec2 point = add_scaled(first, sub(tpi_contact_point(world, link, of, 1), first), share);
    return (tp_contact){.a = tpi_party_of_piece(world, source->piece_a),
                        .b = tpi_party_of_piece(world, source->piece_b),
                        .point = point,
                        .normal = of->normal,
                        .impulse = of->impulse,
                        .part_a = tpi_piece_part(world, source->piece_a, point),
                        .part_b = tpi_piece_part(world, source->piece_b, point)};
}

tp_contact tpi_contact_flipped(tp_contact report) {
    return (tp_contact){report.b,       report.a,      report.point, negate(report.normal), report.approach_speed,
                        report.impulse, report.part_b, report.part_a};
}
