// Opaque pixels, and PNG files of them.
#ifndef TOPPLE_PICTURE_IMAGE_H
#define TOPPLE_PICTURE_IMAGE_H

#include "picture/color.h"
#include "text/text.h"

// Empty when zeroed.
typedef struct image {
    int width, height;
    rgba *pixels; // by rows from the top
} image;

image image_create(int width, int height, rgba color);
void image_free(image *picture);

static inline rgba *image_at(const image *picture, int x, int y) {
    return &picture->pixels[(size_t)y * (size_t)picture->width + (size_t)x];
}

// Appends the bytes of a PNG file.
void image_encode(const image *picture, text_buffer *png);

// Writes the file whole or not at all, and reports its own failure. "-" is standard output.
exit_status image_save(const image *picture, const char *path);

// Reads any kind of PNG file; what is translucent goes over black. `problem` is to be freed, and set only on failure.
exit_status image_load(const char *path, image *out, char **problem);

bool image_is_in_file(const char *path);

#endif
