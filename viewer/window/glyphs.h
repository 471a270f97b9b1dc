// Text, as one batch of quads a layer. Each character is rendered once, into a texture that all the faces share.
#ifndef TOPPLE_WINDOW_GLYPHS_H
#define TOPPLE_WINDOW_GLYPHS_H

#include "ui/canvas.h"

#include <SDL_ttf.h>

typedef struct glyph {
    uint32_t code; // 0 until it has been rendered
    SDL_Rect in_atlas;
    float advance, overhang; // to the next glyph, and of its picture to the left
} glyph;

enum { ASCII_GLYPHS = 128 };

typedef struct typeface {
    TTF_Font *font;
    glyph ascii[ASCII_GLYPHS];
    ARRAY(glyph) others;
    float rise; // from the middle of a capital to the top of a glyph's picture
} typeface;

// Empty when zeroed.
typedef struct glyph_set {
    typeface faces[FACE_COUNT];
    float density;
    SDL_Renderer *renderer;
    SDL_Texture *atlas;
    int side;
    SDL_Rect shelf; // the row of the atlas that is being filled, as far as it is full
    ARRAY(SDL_Vertex) vertices;
} glyph_set;

// Replaces what it held. `paths` has a font file for each face.
exit_status glyphs_open(glyph_set *self, SDL_Renderer *renderer, const string_list *paths, float density);
void glyphs_close(glyph_set *self);

text_ruler glyphs_ruler(glyph_set *self);
void glyphs_paint(glyph_set *self, const canvas *from, layer_id layer);

#endif
