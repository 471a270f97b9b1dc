/* A body that is swept by hand, and the rules by which other pieces stop it. The indexes must be prepared. */
#ifndef TOPPLE_QUERY_MOVER_H
#define TOPPLE_QUERY_MOVER_H

#include "query/search.h"

enum { MOST_NEARBY = 32 };

/* The pieces about a mover, found once so that its several short sweeps need not each search the trees. */
typedef struct surroundings {
    tp_bounds bounds; /* it lists all that overlap this; NO_BOUNDS if there were too many */
    uint32_t count;
    uint32_t pieces[MOST_NEARBY];
} surroundings;

typedef struct mover {
    const tp_world *world;
    uint32_t body; /* NONE for a bare geometry */
    tp_pose pose;  /* in place of the body's own */
    query_filter filter;
    uint32_t indexes;           /* IN_*: where to look */
    const surroundings *nearby; /* may be null; it changes no result */
    /* An overlap that is no deeper than this is a touch. So the end of a flush neighbour is only grazed, and a mover
     * that rests on a one-way piece is not yet inside it. */
    float tolerance;
    uint32_t dropped;      /* a piece that never stops it */
    uint32_t passed;       /* a body that never stops it */
    float min_normal_up;   /* only normals that point up by this much count; -FLT_MAX for all */
    float yields_below;    /* a movable body does not stop it with a normal that points up by less than this */
    bool minds_characters; /* of movable bodies, only dynamic ones yield */
    bool solids_only;      /* no one-way piece stops it */
    bool escaping;         /* a piece that it is buried in does not stop it */
} mover;

typedef struct mover_hit {
    uint32_t piece, own_piece; /* `piece` is NONE for a miss */
    float distance;
    clearance met; /* the gap is 0 unless they met at the start */
    vec2 position; /* the mover's, when they meet */
    float dodge;   /* of a sweep: the least shift to the left of its path, or right if negative, that would miss */
} mover_hit;

/* A handle with no world id, for a `ground_state`. */
static inline uint64_t piece_handle(const tp_world *world, uint32_t piece_index) {
    return table_handle(&world->pieces.table, piece_index, 0);
}
static inline uint32_t find_piece(const tp_world *world, uint64_t mark) {
    return table_find(&world->pieces.table, mark, 0);
}

static inline query_filter filter_of_last_move(const tp_world *world, const ground_state *kept) {
    return kept->mask == 0
               ? ANY_SOLID
               : (query_filter){kept->mask, kept->layer, table_find(&world->bodies.table, kept->ignored, 0)};
}

/* A kinematic body that has made no move of its own is part of the level, as a door is. */
static inline bool is_character(const tp_world *world, uint32_t index) {
    return type_of(world, index) == TP_KINEMATIC && extra_of(world, index)->ground_state.mask != 0;
}

static inline bool is_movable(const tp_world *world, uint32_t index) {
    return type_of(world, index) == TP_DYNAMIC || is_character(world, index);
}

static inline uint32_t body_of_piece(const tp_world *world, uint32_t piece_index) {
    return world->pieces.records[piece_index].body;
}

/* Refuses a body whose solid shapes include level geometry. */
tp_status tpi_check_movable(const tp_world *world, uint32_t body_index);
mover tpi_mover_of(const tp_world *world, uint32_t body_index, tp_pose pose, query_filter filter);

/* Lists the pieces of other bodies whose boxes come within `reach` of the boxes of the mover's body. */
void tpi_mover_survey(const mover *of, float reach, surroundings *out);

/* The first blocker within `reach` along a unit direction. */
mover_hit tpi_mover_sweep(const mover *of, vec2 direction, float reach);
/* The same for a bare geometry, to which one-way shapes are solid all round. */
mover_hit tpi_mover_cast(const mover *of, hull part, vec2 direction, float reach);
/* The same among `count` pieces alone, which are the low halves of these keys. */
mover_hit tpi_mover_cast_among(const mover *of, hull part, vec2 direction, float reach, const uint64_t *pieces,
                               uint32_t count);

/* Visits each piece that passes the filters and is within `near` of the mover, in no set order. */
typedef void neighbour_visitor(void *context, const mover_hit *neighbour);
void tpi_mover_visit_neighbours(const mover *of, float near, neighbour_visitor *visit, void *context);

/* Whether the filters let a piece of the mover meet another. */
bool tpi_may_meet(const mover *of, uint32_t own_piece, uint32_t piece_index);
/* Whether either piece is one-way. */
bool tpi_meets_one_way(const tp_world *world, const mover_hit *at);
/* Whether one-way rules let the two meet with this normal, however deep they are. */
bool tpi_sides_block(const mover *of, const mover_hit *at);
/* Whether the overlap is past the middle of the mover's piece. */
bool tpi_is_buried(const mover *of, const mover_hit *at);
/* Whether the surface that was met only continues a piece that an escaping mover is buried in. */
bool tpi_continues_escape(const mover *of, const mover_hit *at);
/* How far the body's solid shapes reach from its position along a unit direction. */
float tpi_mover_extent(const mover *of, vec2 direction);

clearance tpi_clearance_at(const mover *of, const mover_hit *at);
vec2 tpi_hit_point(const mover *of, const mover_hit *at);
tp_hit tpi_report_hit(const tp_world *world, const mover_hit *at, vec2 point, float distance, float whole);

#endif
