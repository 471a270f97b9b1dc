// The layers of a picture, for picture.c, which stacks them.
#ifndef TOPPLE_PICTURE_LAYERS_H
#define TOPPLE_PICTURE_LAYERS_H

#include "picture/picture.h"

void draw_field(draw_list *list, const scene_body *body, const form_piece *piece, rgba color);
void draw_bodies(draw_list *list, const trace_scene *shown, bool tracked_only);
void draw_ghost(draw_list *list, const trace_scene *ghost);
void draw_joints(draw_list *list, const trace_scene *shown, bool tracked_only);
void draw_overlays(draw_list *list, const trace_scene *shown, const picture_options *options);

#endif
