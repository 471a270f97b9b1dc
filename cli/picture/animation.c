#include "picture/animation.h"

#include <cgif.h>
#include <math.h>

exit_status animation_open(animation *self, const char *path) {
    return output_open(&self->file, path);
}

// output_commit finds any error, so cgif can fail only for lack of memory.
static int write_bytes(void *stream, const uint8_t *bytes, const size_t count) {
    fwrite(bytes, 1, count, stream);
    return 0;
}

static void begin(animation *self, const image *frame) {
    CGIF_Config config = {.pGlobalPalette = self->colors.colors[0],
                          .numGlobalPaletteEntries = (uint16_t)self->colors.count,
                          .attrFlags = CGIF_ATTR_IS_ANIMATED,
                          .width = (uint16_t)frame->width,
                          .height = (uint16_t)frame->height,
                          .pWriteFn = write_bytes,
                          .pContext = self->file.stream};
    self->encoder = cgif_newgif(&config);
    if (!self->encoder) memory_exhausted();
    self->pending = memory_zeroed((size_t)frame->width, (size_t)frame->height);
}

static void write_pending(animation *self) {
    CGIF_FrameConfig frame = {.pImageData = self->pending,
                              .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                              .delay = (uint16_t)fmin(fmax(self->lasted, FEWEST_TICKS), UINT16_MAX)};
    if (cgif_addframe(self->encoder, &frame) != CGIF_OK) memory_exhausted();
}

// Times are rounded, and not delays, so that the error does not add up.
void animation_add(animation *self, const image *frame, double seconds) {
    double tick = round(seconds * TICKS_A_SECOND);
    if (self->encoder) {
        self->lasted = tick - self->tick;
        write_pending(self);
    } else {
        begin(self, frame);
    }
    palette_index(&self->colors, frame, self->pending);
    self->tick = tick;
}

exit_status animation_close(animation *self, exit_status status) {
    if (self->encoder) {
        write_pending(self);
        if (cgif_close(self->encoder) != CGIF_OK) memory_exhausted();
    }
    if (status == EXIT_OK) status = output_commit(&self->file);
    output_discard(&self->file);
    palette_free(&self->colors);
    free(self->pending);
    *self = (animation){0};
    return status;
}
