#include "scenario/query.h"

#include "scenario/quantity.h"

#define AT(field) offsetof(query_values, field)

static const key filter_keys[] = {
    {"mask", &layers_type, AT(filter.mask), "The layers that a query looks at; all", OF_HIT | OF_OVERLAP},
    {"sensors", &flag_type, AT(filter.sensors), "A query finds sensors too", OF_HIT | OF_OVERLAP},
    {0}};
const value_type query_filter_type = MAPPING_TYPE("query_filter", filter_keys);

static bool read_path(reader *in, const node *value, const value_type *type, void *field) {
    const query_values *query = field;
    if (!read_keys(in, value, type, field)) return false;
    if (!require_key(in, value, "from", "it") || !require_key(in, value, "to", "it")) return false;
    return query->from.x != query->to.x || query->from.y != query->to.y || refuse(in, value, "its length is zero");
}

static bool finish_probe(const reader *in, const node *value, query_values *query) {
    if (!query->outline.given) return refuse(in, value, "it needs a geometry key, such as 'box' or 'circle'");
    if (!finish_outline(in, value, &query->outline, &query->geometry)) return false;
    return is_convex_geometry(&query->geometry) ||
           refuse(in, query->outline.given, "a query needs a convex geometry, not a chain, edges, tiles or an outline");
}

static bool read_cast(reader *in, const node *value, const value_type *type, void *field) {
    return read_path(in, value, type, field) && finish_probe(in, value, field);
}

static bool read_overlap(reader *in, const node *value, const value_type *type, void *field) {
    return read_keys(in, value, type, field) && finish_probe(in, value, field);
}

static const key ray_keys[] = {{"from", &vector_type, AT(from), "Where it starts"},
                               {"to", &vector_type, AT(to), "Where it ends"},
                               {NULL, &query_filter_type, 0},
                               {0}};
const value_type ray_type = {"ray", read_path, .keys = ray_keys};

static const key cast_keys[] = {{NULL, &outline_type, AT(outline)},
                                {"angle", &angle_type, AT(angle), "Turns the geometry"},
                                {NULL, &ray_type, 0},
                                {0}};
const value_type cast_type = {"cast", read_cast, .keys = cast_keys};

static const key overlap_keys[] = {{NULL, &outline_type, AT(outline)},
                                   {"position", &vector_type, AT(from), "Where the geometry is"},
                                   {"angle", &angle_type, AT(angle), "Turns the geometry"},
                                   {NULL, &query_filter_type, 0},
                                   {0}};
const value_type overlap_type = {"overlap", read_overlap, .keys = overlap_keys};
