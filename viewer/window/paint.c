#include "window/window.h"

#include "picture/raster.h"

static void paint_triangles(window *self, const draw_list *list) {
    mesh *built = &self->triangles;
    for (size_t next = 0; next < list->commands.count;) {
        next = mesh_build(built, list, next);
        SDL_RenderGeometryRaw(self->renderer, NULL, &built->positions.items->x, sizeof(tp_vec2),
                              (const SDL_Color *)built->colors.items, sizeof(mesh_color), NULL, 0,
                              (int)built->positions.count, built->indices.items, (int)built->indices.count,
                              sizeof(uint32_t));
    }
}

static void size_backdrop(window *self, int width, int height) {
    int had_width = 0, had_height = 0;
    if (self->backdrop) SDL_QueryTexture(self->backdrop, NULL, NULL, &had_width, &had_height);
    if (had_width == width && had_height == height) return;
    if (self->backdrop) SDL_DestroyTexture(self->backdrop);
    self->backdrop =
        SDL_CreateTexture(self->renderer, SDL_PIXELFORMAT_RGBX8888, SDL_TEXTUREACCESS_STREAMING, width, height);
}

// SDL's software renderer moves every vertex to a whole pixel, which makes slow bodies crawl and thin lines vanish.
static void paint_by_rasteriser(window *self, const draw_list *list) {
    image painted = raster_paint(list);
    size_backdrop(self, painted.width, painted.height);
    SDL_UpdateTexture(self->backdrop, NULL, painted.pixels, painted.width * (int)sizeof(rgba));
    SDL_RenderCopy(self->renderer, self->backdrop, NULL, NULL);
    image_free(&painted);
}

void window_paint(window *self, const canvas *frame) {
    mesh_color background = mesh_color_of(COLOR_BACKGROUND);
    SDL_SetRenderDrawColor(self->renderer, background.red, background.green, background.blue, background.alpha);
    SDL_RenderClear(self->renderer);
    for (layer_id layer = 0; layer < LAYER_COUNT; layer++) {
        if (self->is_software && layer == LAYER_WORLD)
            paint_by_rasteriser(self, &frame->layers[layer].shapes);
        else
            paint_triangles(self, &frame->layers[layer].shapes);
        glyphs_paint(&self->glyphs, frame, layer);
    }
}

image window_read_pixels(const window *self) {
    int width, height;
    SDL_GetRendererOutputSize(self->renderer, &width, &height);
    image read = image_create(width, height, COLOR_BACKGROUND);
    if (SDL_RenderReadPixels(self->renderer, NULL, SDL_PIXELFORMAT_RGBA8888, read.pixels, width * (int)sizeof(rgba)) !=
        0)
        image_free(&read);
    return read;
}
