#include "compare/pixels.h"

// A channel may differ by the noise, and by this share of the contrast round its pixel.
enum { NOISE_LEVELS = 3, EDGE_PERCENT = 40, CHANNELS = 3, FRAME_MARGIN = 6 };

typedef enum pixel_verdict { PIXEL_SAME, PIXEL_FAINT, PIXEL_WRONG } pixel_verdict;

static int least(int a, int b) {
    return a < b ? a : b;
}

static int most(int a, int b) {
    return a > b ? a : b;
}

static int level_at(const image *picture, int x, int y, int channel) {
    return (int)color_channel(*image_at(picture, x, y), channel);
}

// The span of a channel over a pixel and its eight neighbours.
static int contrast_at(const image *picture, int x, int y, int channel) {
    int darkest = 255, brightest = 0;
    for (int row = most(y - 1, 0); row <= least(y + 1, picture->height - 1); row++) {
        for (int column = most(x - 1, 0); column <= least(x + 1, picture->width - 1); column++) {
            darkest = least(darkest, level_at(picture, column, row, channel));
            brightest = most(brightest, level_at(picture, column, row, channel));
        }
    }
    return brightest - darkest;
}

static pixel_verdict judge(const image *expected, const image *actual, int x, int y) {
    if (x >= expected->width || y >= expected->height) return PIXEL_WRONG;
    if (*image_at(expected, x, y) == *image_at(actual, x, y)) return PIXEL_SAME;
    for (int channel = 0; channel < CHANNELS; channel++) {
        int contrast = most(contrast_at(expected, x, y, channel), contrast_at(actual, x, y, channel));
        int apart = abs(level_at(expected, x, y, channel) - level_at(actual, x, y, channel));
        if (apart > NOISE_LEVELS + contrast * EDGE_PERCENT / 100) return PIXEL_WRONG;
    }
    return PIXEL_FAINT;
}

static void count_wrong(pixel_difference *found, int x, int y) {
    found->wrong++;
    found->left = least(found->left, x);
    found->right = most(found->right, x);
    found->top = least(found->top, y);
    found->bottom = y;
}

pixel_difference pixels_compare(const image *expected, const image *actual) {
    pixel_difference found = {.sizes_differ = expected->width != actual->width || expected->height != actual->height,
                              .left = actual->width,
                              .top = actual->height};
    for (int y = 0; y < actual->height; y++) {
        for (int x = 0; x < actual->width; x++) {
            pixel_verdict verdict = judge(expected, actual, x, y);
            found.faint += verdict == PIXEL_FAINT;
            if (verdict == PIXEL_WRONG) count_wrong(&found, x, y);
        }
    }
    return found;
}

void pixels_describe(const image *expected, const image *actual, pixel_difference found, text_buffer *out) {
    if (found.sizes_differ)
        text_printf(out, "the image is %dx%d, expected %dx%d", actual->width, actual->height, expected->width,
                    expected->height);
    else if (found.wrong)
        text_printf(out, "%zu %s, between (%d, %d) and (%d, %d)", found.wrong,
                    found.wrong == 1 ? "pixel differs" : "pixels differ", found.left, found.top, found.right,
                    found.bottom);
    else if (found.faint)
        text_printf(out, "the same, but for faint differences in %zu pixels", found.faint);
    else
        text_append(out, "the same pixels");
}

static rgba dimmed(rgba color) {
    uint32_t grey = (color_channel(color, 0) + 2 * color_channel(color, 1) + color_channel(color, 2)) / 4;
    return color_mix(grey * 0x01010100 | 0xff, COLOR_BACKGROUND, 150);
}

// So that a few pixels are found at a glance.
static bool is_on_frame(pixel_difference found, int x, int y) {
    int outside = most(most(found.left - x, x - found.right), most(found.top - y, y - found.bottom));
    return found.wrong && outside == FRAME_MARGIN;
}

image pixels_show_difference(const image *expected, const image *actual) {
    pixel_difference found = pixels_compare(expected, actual);
    image shown = image_create(actual->width, actual->height, COLOR_BACKGROUND);
    for (int y = 0; y < actual->height; y++) {
        for (int x = 0; x < actual->width; x++) {
            static const uint32_t strength[] = {[PIXEL_SAME] = 0, [PIXEL_FAINT] = 64, [PIXEL_WRONG] = 256};
            rgba marked =
                color_mix(dimmed(*image_at(actual, x, y)), COLOR_GHOST, strength[judge(expected, actual, x, y)]);
            *image_at(&shown, x, y) = is_on_frame(found, x, y) ? COLOR_SENSOR : marked;
        }
    }
    return shown;
}
