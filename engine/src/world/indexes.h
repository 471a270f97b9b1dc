/* Finds pieces by their boxes. Each piece that takes part is in the forest of its body's set. */
#ifndef TOPPLE_WORLD_INDEXES_H
#define TOPPLE_WORLD_INDEXES_H

#include "broadphase/broadphase.h"
#include "task/task.h"
#include "world/bodies.h"

enum { INDEX_STATIC, INDEX_ASLEEP, INDEX_MOVING, INDEX_COUNT };
enum {
    IN_STATIC = 1 << INDEX_STATIC,
    IN_ASLEEP = 1 << INDEX_ASLEEP,
    IN_MOVING = 1 << INDEX_MOVING,
    IN_ALL = IN_STATIC | IN_ASLEEP | IN_MOVING,
};

/* None of this is state: no result depends on the shape of a tree, or on the order in which it is searched. */
typedef struct indexes {
    forest forests[INDEX_COUNT];
    /* The step moves boxes without telling the moving forest, since most steps never search it. */
    shared_flag moving_is_stale;
    atomic_bool ready; /* for queries */
    spin_lock lock;
    key_array keys;
} indexes;

tp_status tpi_indexes_reserve(tp_world *world);
/* Enters a piece in the forest of a set, and in the list of movers if that set is active; or takes it out. */
void tpi_indexes_enter(tp_world *world, uint32_t piece_index, solver_set where);
void tpi_indexes_leave(tp_world *world, uint32_t piece_index, solver_set where);
/* After the piece's box has changed, or to move it to another set's forest. It leaves the movers alone. */
void tpi_indexes_update(tp_world *world, uint32_t piece_index, solver_set where);
/* The same after a restore, which leaves most pieces where their forest knows them. */
void tpi_indexes_restore(tp_world *world, uint32_t piece_index, solver_set where);

/* After the step has changed the boxes of any number of movers. */
void tpi_indexes_note_moved_boxes(tp_world *world);

/* Makes the forests that `which` names right and fast to search. Short of memory it only makes them right. */
void tpi_indexes_prepare(tp_world *world, uint32_t which);
/* The same for all of them, from calls that may run concurrently. */
void tpi_indexes_prepare_shared(const tp_world *world);
/* As tpi_tree_visit, over prepared forests. */
bool tpi_indexes_visit(const tp_world *world, uint32_t which, tp_bounds box, item_visitor *visit, void *context);
bool tpi_indexes_hold_any(const tp_world *world, uint32_t which, tp_bounds box);

#endif
