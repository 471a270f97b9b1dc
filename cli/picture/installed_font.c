#include "picture/installed_font.h"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_FREETYPE_H

#include <math.h>
#include <pthread.h>

enum { REPLACEMENT_CHARACTER = 0xfffd, LONGEST_CHARACTER = 4, SUBPIXELS = 64 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    FT_Library library;
    FcFontSet *ranked; // the best for sans-serif first
    FT_Face *faces;    // of those, each opened when it is first wanted
} fonts;

uint32_t next_character(const char **text) {
    FcChar32 character;
    int length = FcUtf8ToUcs4((const FcChar8 *)*text, &character, (int)strnlen(*text, LONGEST_CHARACTER));
    *text += length > 0 ? length : 1;
    return length > 0 ? character : REPLACEMENT_CHARACTER;
}

static void close_fonts(void) {
    FT_Done_FreeType(fonts.library);
    free(fonts.faces);
    if (fonts.ranked) FcFontSetDestroy(fonts.ranked);
    FcFini();
}

static void rank_fonts(void) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif:scalable=true:color=false");
    if (!wanted || FT_Init_FreeType(&fonts.library)) memory_exhausted();
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    fonts.ranked = FcFontSort(NULL, wanted, FcTrue, NULL, &(FcResult){0});
    FcPatternDestroy(wanted);
    fonts.faces = memory_zeroed(fonts.ranked ? (size_t)fonts.ranked->nfont : 0, sizeof(FT_Face));
    atexit(close_fonts);
}

static FT_Face face_with(int rank, uint32_t character) {
    const FcPattern *font = fonts.ranked->fonts[rank];
    FcCharSet *held;
    FcChar8 *path;
    int index = 0;
    if (FcPatternGetCharSet(font, FC_CHARSET, 0, &held) != FcResultMatch || !FcCharSetHasChar(held, character) ||
        FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch)
        return NULL;
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    if (!fonts.faces[rank] && FT_New_Face(fonts.library, (const char *)path, index, &fonts.faces[rank])) return NULL;
    return FT_IS_SCALABLE(fonts.faces[rank]) ? fonts.faces[rank] : NULL;
}

static FT_Face face_for(uint32_t character) {
    if (!fonts.library) rank_fonts();
    FT_Face face = NULL;
    for (int rank = 0; !face && fonts.ranked && rank < fonts.ranked->nfont; rank++) face = face_with(rank, character);
    return face;
}

float installed_advance(uint32_t character) {
    pthread_mutex_lock(&lock);
    FT_Face face = face_for(character);
    bool found = face && !FT_Load_Char(face, character, FT_LOAD_NO_SCALE);
    float advance = found ? (float)face->glyph->advance.x / (float)face->units_per_EM : -1;
    pthread_mutex_unlock(&lock);
    return advance;
}

// A disc of half a pixel covers just that pixel.
static void draw_coverage(draw_list *list, const FT_Bitmap *bitmap, tp_vec2 corner, rgba color) {
    for (int y = 0; y < (int)bitmap->rows; y++) {
        for (int x = 0; x < (int)bitmap->width; x++) {
            uint32_t alpha = bitmap->buffer[y * bitmap->pitch + x] * (color & 0xff) / 0xff;
            tp_vec2 center = {corner.x + (float)x + 0.5f, corner.y + (float)y + 0.5f};
            if (alpha) draw_pixels(list, &center, 1, 0.5f, draw_solid(color_with_alpha(color, alpha)));
        }
    }
}

void installed_draw(draw_list *list, uint32_t character, tp_vec2 pen, float em, rgba color) {
    pthread_mutex_lock(&lock);
    FT_Face face = face_for(character);
    if (face) FT_Set_Transform(face, NULL, &(FT_Vector){lroundf((pen.x - floorf(pen.x)) * SUBPIXELS), 0});
    if (face && !FT_Set_Char_Size(face, 0, lroundf(em * SUBPIXELS), 0, 0) &&
        !FT_Load_Char(face, character, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT)) {
        const FT_GlyphSlotRec *glyph = face->glyph;
        tp_vec2 corner = {floorf(pen.x) + (float)glyph->bitmap_left, roundf(pen.y) - (float)glyph->bitmap_top};
        draw_coverage(list, &glyph->bitmap, corner, color);
    }
    if (face) FT_Set_Transform(face, NULL, NULL);
    pthread_mutex_unlock(&lock);
}
