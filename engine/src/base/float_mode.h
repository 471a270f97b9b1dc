/* Shields results from the caller's rounding mode, flush-to-zero setting and traps. */
#ifndef TOPPLE_BASE_FLOAT_MODE_H
#define TOPPLE_BASE_FLOAT_MODE_H

#include <stdint.h>

#if defined(__x86_64__)
enum { STANDARD_FLOAT_MODE = 0x1f80, FLOAT_MODE_BITS = 0xffc0 };
static inline uint64_t read_float_mode(void) {
    return __builtin_ia32_stmxcsr();
}
static inline void write_float_mode(uint64_t mode) {
    __builtin_ia32_ldmxcsr((unsigned)mode);
}
#elif defined(__aarch64__)
enum { STANDARD_FLOAT_MODE = 0, FLOAT_MODE_BITS = 0x7ffffff };
static inline uint64_t read_float_mode(void) {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
static inline void write_float_mode(uint64_t mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}
#else
enum { STANDARD_FLOAT_MODE = 0, FLOAT_MODE_BITS = 0 };
static inline uint64_t read_float_mode(void) {
    return 0;
}
static inline void write_float_mode(uint64_t mode) {
    (void)mode;
}
#endif

static inline uint64_t enter_standard_float_mode(void) {
    uint64_t callers = read_float_mode();
    if ((callers & FLOAT_MODE_BITS) != STANDARD_FLOAT_MODE) {
        write_float_mode(STANDARD_FLOAT_MODE);
    }
    return callers;
}

static inline void leave_standard_float_mode(const uint64_t *callers) {
    if ((*callers & FLOAT_MODE_BITS) != STANDARD_FLOAT_MODE) {
        write_float_mode(*callers);
    }
}

/* Holds until the end of the block. The arithmetic itself belongs in a called function, since a compiler may move
 * its own across the switch. */
#define USE_STANDARD_FLOAT_MODE()                                                                                      \
    __attribute__((cleanup(leave_standard_float_mode), unused)) uint64_t callers_mode = enter_standard_float_mode()

#endif
