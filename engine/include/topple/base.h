/* Statuses, handles and plain maths, and the conventions of the whole API.
 *
 * Units
 * - They are written as m, kg, s, rad and N (kg m/s^2). `m` stands for the world's unit of length, which is a metre
 *   unless tp_settings.units_per_meter says otherwise. Angles are counter-clockwise.
 * - A comment on a def's field gives its unit, then its default unless that is zero.
 *
 * Failures
 * - A call that can fail returns a status and, when it fails, leaves the world unchanged. tp_last_error says why.
 * - Every such call gives TP_ERROR_INVALID for a null pointer that it needs, a number that is NaN or infinite, a
 *   coordinate beyond 1e12, a value outside its enum, or `reserved` bytes that are not zero.
 * - Every call that takes a handle gives TP_ERROR_STALE if that is null, destroyed, or from another world. A destroy
 *   lets a null or destroyed handle pass.
 * - Each call's comment names its other failures, without the TP_ERROR_. One that names none has only those above.
 *
 * Structs, lists and threads
 * - A `*_def` struct starts from its `*_default()` function. Later releases add fields in place of `reserved`, so no
 *   struct ever changes its size.
 * - A call that lists things fills at most `capacity` items and always reports the full count. A buffer may be null
 *   when its capacity is 0.
 * - Calls that take a `const tp_world *` may run concurrently with each other. Any other call needs its world alone.
 */
#ifndef TOPPLE_BASE_H
#define TOPPLE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TP_VERSION_STRING "2.0.0"
#ifndef _WIN32 /* where windows.h has a type of this name */
#define TP_VERSION TP_VERSION_STRING
#endif
/* Raised by each release that changes any result. Two builds give the same bits only if theirs are equal. */
#define TP_SIMULATION_VERSION 2

/* A DLL takes its exports from topple.def, so one header serves it and the static library, with nothing to define. */
#if defined(__GNUC__) && !defined(_WIN32)
#define TP_API __attribute__((visibility("default")))
#else
#define TP_API
#endif

/* clang-format off */
#ifdef __cplusplus
#define TP_BEGIN_C extern "C" {
#define TP_END_C }
#else
#define TP_BEGIN_C
#define TP_END_C
#endif
/* clang-format on */

TP_BEGIN_C

typedef int32_t tp_status;
enum {
    TP_OK = 0,
    TP_ERROR_INVALID = 1,     /* an argument that the call refuses */
    TP_ERROR_STALE = 2,       /* a handle that is null, destroyed, or from another world */
    TP_ERROR_MEMORY = 3,      /* the allocator refused */
    TP_ERROR_UNSUPPORTED = 4, /* an instruction set that this machine lacks, or a file from a later release */
    TP_ERROR_CORRUPT = 5,     /* damaged or truncated bytes */
    TP_ERROR_SINK = 6,        /* a recording's sink refused its bytes */
};

/* Why this thread's most recent failed call failed. It names the field and the value. */
TP_API const char *tp_last_error(void);
/* Such as "invalid"; "unknown" for a value that is no status. */
TP_API const char *tp_status_name(tp_status status);
/* TP_VERSION_STRING of the library that is linked. */
TP_API const char *tp_version(void);
/* TP_SIMULATION_VERSION of the library that is linked. */
TP_API uint32_t tp_simulation_version(void);

typedef struct tp_world tp_world;

/* Handles. Zero is null, and two handles name the same object when their bits are equal. */
/* clang-format off */
typedef struct tp_geometry { uint64_t bits; } tp_geometry;
typedef struct tp_body { uint64_t bits; } tp_body;
typedef struct tp_shape { uint64_t bits; } tp_shape;
typedef struct tp_joint { uint64_t bits; } tp_joint;

typedef struct tp_vec2 { float x, y; } tp_vec2;
typedef struct tp_rotation { float cos, sin; } tp_rotation;
typedef struct tp_pose { tp_vec2 position; tp_rotation rotation; } tp_pose;
typedef struct tp_bounds { tp_vec2 min, max; } tp_bounds;
/* clang-format on */

/* From rad. It gives the same bits on every machine, which libm's sinf and cosf do not. */
TP_API tp_rotation tp_rotation_from_angle(float angle);
/* In rad, from -pi to pi. It gives the same bits on every machine, which libm's atan2f does not. */
TP_API float tp_rotation_angle(tp_rotation rotation);

/* An edit that could take support away from a sleeping body wakes it, unless it is given TP_EDIT_NO_WAKE. */
typedef uint32_t tp_edit_flags;
enum { TP_EDIT_DEFAULT = 0, TP_EDIT_NO_WAKE = 1 };

TP_END_C

#endif
