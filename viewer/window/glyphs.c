#include "window/glyphs.h"

#include "ui/mesh.h"

#include <math.h>

enum { ATLAS_POINTS = 512, LARGEST_ATLAS = 2048, UNKNOWN_CODE = 0xfffd };
static const float face_points[FACE_COUNT] = {[FACE_BODY] = 13, [FACE_BOLD] = 13, [FACE_SMALL] = 12, [FACE_MONO] = 12};

static bool open_face(typeface *opened, const char *path, float pixels) {
    opened->font = TTF_OpenFont(path, (int)roundf(pixels));
    if (!opened->font) return false;
    int capital = 0;
    TTF_GlyphMetrics32(opened->font, 'H', NULL, NULL, NULL, &capital, NULL);
    opened->rise = (float)TTF_FontAscent(opened->font) - 0.5f * (float)capital;
    return true;
}

exit_status glyphs_open(glyph_set *self, SDL_Renderer *renderer, const string_list *paths, float density) {
    glyphs_close(self);
    *self = (glyph_set){.renderer = renderer, .density = density};
    self->side = (int)fminf(ATLAS_POINTS * ceilf(density), LARGEST_ATLAS);
    for (face used = 0; used < FACE_COUNT; used++)
        if (!open_face(&self->faces[used], paths->items[used], face_points[used] * density))
            return complain(EXIT_MACHINE, "cannot read the font %s: %s", paths->items[used], TTF_GetError());
    self->atlas =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, self->side, self->side);
    if (!self->atlas) return complain(EXIT_MACHINE, "cannot make a texture: %s", SDL_GetError());
    SDL_SetTextureBlendMode(self->atlas, SDL_BLENDMODE_BLEND);
    return EXIT_OK;
}

void glyphs_close(glyph_set *self) {
    for (face used = 0; used < FACE_COUNT; used++) {
        if (self->faces[used].font) TTF_CloseFont(self->faces[used].font);
        ARRAY_FREE(&self->faces[used].others);
    }
    if (self->atlas) SDL_DestroyTexture(self->atlas);
    ARRAY_FREE(&self->vertices);
    *self = (glyph_set){0};
}

// Empty when the atlas is full, which takes more than a thousand different characters.
static SDL_Rect find_room(glyph_set *self, int width, int height) {
    SDL_Rect *shelf = &self->shelf;
    if (shelf->w + width > self->side) *shelf = (SDL_Rect){.y = shelf->y + shelf->h};
    if (shelf->y + height > self->side || width > self->side) return (SDL_Rect){0};
    SDL_Rect room = {shelf->w, shelf->y, width, height};
    shelf->w += width;
    shelf->h = SDL_max(shelf->h, height);
    return room;
}

static glyph render(glyph_set *self, TTF_Font *font, uint32_t code) {
    int left = 0, advance = 0;
    TTF_GlyphMetrics32(font, code, &left, NULL, NULL, NULL, &advance);
    glyph made = {.code = code, .advance = (float)advance, .overhang = (float)SDL_max(-left, 0)};
    SDL_Surface *picture = TTF_RenderGlyph32_Blended(font, code, (SDL_Color){255, 255, 255, 255});
    if (!picture) return made;
    made.in_atlas = find_room(self, picture->w, picture->h);
    if (made.in_atlas.w) SDL_UpdateTexture(self->atlas, &made.in_atlas, picture->pixels, picture->pitch);
    SDL_FreeSurface(picture);
    return made;
}

static const glyph *glyph_of(glyph_set *self, face used, uint32_t code) {
    typeface *from = &self->faces[used];
    if (code < ' ') code = ' ';
    if (code < ASCII_GLYPHS) {
        if (!from->ascii[code].code) from->ascii[code] = render(self, from->font, code);
        return &from->ascii[code];
    }
    for (size_t i = 0; i < from->others.count; i++)
        if (from->others.items[i].code == code) return &from->others.items[i];
    ARRAY_PUSH(&from->others, render(self, from->font, code));
    return &ARRAY_LAST(&from->others);
}

// Reads one character of UTF-8.
static uint32_t next_code(const char **text) {
    uint32_t code = (unsigned char)*(*text)++;
    if (code < 0x80) return code;
    int following = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : code >= 0xc0 ? 1 : 0;
    if (!following) return UNKNOWN_CODE;
    for (code &= 0x3fu >> following; following && (**text & 0xc0) == 0x80; following--)
        code = code << 6 | (*(*text)++ & 0x3f);
    return following ? UNKNOWN_CODE : code;
}

static float measure(void *context, face used, const char *text, size_t length) {
    float width = 0;
    for (const char *end = text + length; text < end;) width += glyph_of(context, used, next_code(&text))->advance;
    return width;
}

text_ruler glyphs_ruler(glyph_set *self) {
    return (text_ruler){measure, self};
}

static void add_quad(glyph_set *self, SDL_Rect from, tp_vec2 at, rgba color) {
    static const SDL_Point corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    mesh_color bytes = mesh_color_of(color);
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        float x = (float)(corners[i].x * from.w), y = (float)(corners[i].y * from.h), side = (float)self->side;
        ARRAY_PUSH(&self->vertices, (SDL_Vertex){{at.x + x, at.y + y},
                                                 {bytes.red, bytes.green, bytes.blue, bytes.alpha},
                                                 {((float)from.x + x) / side, ((float)from.y + y) / side}});
    }
}

void glyphs_paint(glyph_set *self, const canvas *from, layer_id layer) {
    self->vertices.count = 0;
    for (size_t i = 0; i < from->layers[layer].texts.count; i++) {
        const text_run *line = &from->layers[layer].texts.items[i];
        tp_vec2 at = {roundf(line->at.x), roundf(line->at.y - self->faces[line->used].rise)};
        for (const char *text = from->chars.chars + line->first_char; *text;) {
            const glyph *next = glyph_of(self, line->used, next_code(&text));
            add_quad(self, next->in_atlas, (tp_vec2){at.x - next->overhang, at.y}, line->color);
            at.x += next->advance;
        }
    }
    if (self->vertices.count)
        SDL_RenderGeometry(self->renderer, self->atlas, self->vertices.items, (int)self->vertices.count, NULL, 0);
}
