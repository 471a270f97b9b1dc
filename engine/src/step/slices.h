/* A step that is much longer than usual is cut into slices, each with its own contacts and substeps. */
#ifndef TOPPLE_STEP_SLICES_H
#define TOPPLE_STEP_SLICES_H

#include "step/workspace.h"

/* Sets the context up for the first slice, and brings the world's usual step up to date. */
void tpi_cut_into_slices(step_context *step, float dt);

/* Phases. Each slice keeps the poses that it began with, but what follows the step wants those that the step began
 * with. */
tp_status tpi_remember_poses(step_context *step);
tp_status tpi_recall_poses(step_context *step);

#endif
