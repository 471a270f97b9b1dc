// This folder owns pictures: scenes as lists of draw commands, lists as pixels, and pixels as PNG files. The same scene
// gives the same pixels on every machine. This header turns scenes into commands:
//
//     draw_begin(&list, &eye);
//     picture_draw(&list, &source->scene, &(picture_options){.overlays = OVERLAY_GRID});
#ifndef TOPPLE_PICTURE_PICTURE_H
#define TOPPLE_PICTURE_PICTURE_H

#include "picture/list.h"
#include "picture/trails.h"

typedef uint32_t overlay_set;
enum {
    OVERLAY_GRID = 1 << 0,
    OVERLAY_CONTACTS = 1 << 1, // points, and impulses along their normals
    OVERLAY_JOINTS = 1 << 2,   // which bodies each joint holds; the joints themselves are always drawn
    OVERLAY_BOUNDS = 1 << 3,
    OVERLAY_ISLANDS = 1 << 4,
    OVERLAY_BROAD_PHASE = 1 << 5,
    OVERLAY_VELOCITIES = 1 << 6,
    OVERLAY_FORCES = 1 << 7,
    OVERLAY_CENTERS = 1 << 8, // of mass
    OVERLAY_TRAILS = 1 << 9,
    OVERLAY_NAMES = 1 << 10,
    OVERLAY_COUNT = 11,

    // These show what only a running engine knows, and draw nothing without `debug`.
    OVERLAYS_OF_ENGINE = OVERLAY_CONTACTS | OVERLAY_ISLANDS | OVERLAY_BROAD_PHASE | OVERLAY_FORCES | OVERLAY_CENTERS,
};

#define OVERLAY_NAMES_TEXT                                                                                             \
    "grid, contacts, joints, bounds, islands, broad_phase, velocities, forces, centers, trails, names"

// The name of the overlay 1 << `bit`, in snake_case.
const char *overlay_name(int bit);

// The TP_DEBUG_* arrays that these overlays read.
uint32_t overlay_debug_needs(overlay_set wanted);

// The pointers may be NULL.
typedef struct picture_options {
    overlay_set overlays;
    const tp_debug_geometry *debug; // of the scene's step
    const body_trails *trails;
    const trace_scene *ghost; // another run, whose moving bodies are outlined over this one
    bool tracked_only;        // hides the bodies that a golden leaves out
} picture_options;

void picture_draw(draw_list *list, const trace_scene *shown, const picture_options *options);

rgba picture_body_color(const scene_body *body);

// Outlines one body, to mark it as selected or at fault.
void picture_highlight_body(draw_list *list, const scene_body *body, rgba color);

// Between the lines of the grid, in the world's units: 1, 2 or 5 times a power of ten.
float picture_grid_spacing(const camera *eye);

#endif
