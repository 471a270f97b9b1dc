// Worlds that use every feature, and edits that depend only on a seed and the world. They need libc alone and none of
// its maths, so that they make the same calls on every machine.
#ifndef TOPPLE_TESTS_PLAYGROUND_H
#define TOPPLE_TESTS_PLAYGROUND_H

#include <topple/topple.h>

#include <stdio.h>

// Tags of the yard's bodies. Those from FIRST_PROP on may be edited in any way.
enum { TAG_LEVEL = 1, TAG_WALKER = 2, TAG_LIFT = 3, TAG_WAITING = 4, FIRST_PROP = 100 };

// playground.c. Each fills an empty world.
void build_yard(tp_world *world); // a little of everything
void build_pile(tp_world *world); // one island, large enough to be shared between threads
void build_rigs(tp_world *world); // chains and loaded stacks for the direct solve, and a net for the wide one
void build_rain(tp_world *world); // many small islands, which fall asleep
// In the yard: destroys a prop, and queues a sign, a tiled floor and a joint, all with TAG_WAITING, and a move.
void leave_work_waiting(tp_world *world);
// Ends the program unless the call succeeds. It gets a second try if it runs out of memory.
void check_success(tp_status status);
#define must(call)                                                                                                     \
    do {                                                                                                               \
        tp_status first_try = call;                                                                                    \
        check_success(first_try == TP_ERROR_MEMORY ? (call) : first_try);                                              \
    } while (0)

// meddling.c. Makes a few edits, direct and queued, some of which fail. Returns a digest of what the calls gave.
uint64_t meddle(tp_world *world, uint64_t seed);
// Meddles and steps, `steps` times. Returns a digest of every hash and probe on the way.
uint64_t romp(tp_world *world, uint64_t seed, int steps);
// A digest of some rays, casts and overlaps.
uint64_t probe(const tp_world *world, uint64_t seed);
uint64_t stir(uint64_t digest, uint64_t value);

// account.c. Writes out all that the public calls tell of a world, exactly.
void write_account(const tp_world *world, FILE *to);
char *account_of(const tp_world *world); // the caller frees it

#endif
