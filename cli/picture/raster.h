// The anti-aliasing rasteriser.
#ifndef TOPPLE_PICTURE_RASTER_H
#define TOPPLE_PICTURE_RASTER_H

#include "picture/image.h"
#include "picture/picture.h"

// A new image of the size of the list's camera.
image raster_paint(const draw_list *list);

// Draws and paints in one go.
image raster_scene(const trace_scene *shown, const camera *eye, const picture_options *options);

#endif
