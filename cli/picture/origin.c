#include "picture/origin.h"

#include "picture/image.h"

#include <stdio.h>

enum { SECOND_CHUNK_TYPE = 37 }; // its offset: after the signature, IHDR and its own length

static bool second_chunk_starts_with(const char *path, const char *start, size_t length) {
    char found[32];
    FILE *file = fopen(path, "rb");
    bool matches = file && fseek(file, SECOND_CHUNK_TYPE, SEEK_SET) == 0 && fread(found, length, 1, file) == 1 &&
                   memory_matches(found, start, length);
    if (file) fclose(file);
    return matches;
}

// Pictures of a scene have the first colour, and pictures of a difference have it dimmed to the second.
static bool shows_background(const char *path) {
    static const rgba backgrounds[] = {COLOR_BACKGROUND, 0x16191fffu};
    image picture;
    char *problem = NULL;
    image_load(path, &picture, &problem);
    bool found = false;
    for (size_t i = 0; i < (size_t)picture.width * (size_t)picture.height && !found; i++)
        found = picture.pixels[i] == backgrounds[0] || picture.pixels[i] == backgrounds[1];
    image_free(&picture);
    free(problem);
    return found;
}

// The first release did not sign its pictures. They have no chunk before the pixels, and show its background.
bool image_is_ours(const char *path) {
    static const char signed_chunk[] = "tEXtSoftware\0" IMAGE_SOFTWARE;
    return second_chunk_starts_with(path, signed_chunk, sizeof signed_chunk - 1) ||
           (second_chunk_starts_with(path, "IDAT", 4) && shows_background(path));
}
