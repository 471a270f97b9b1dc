#include "picture/image.h"

#include "file/output.h"
#include "file/path.h"
#include "picture/origin.h"
#include "scenario/scenario.h"

#include <errno.h>
#include <png.h>
#include <string.h>

enum { CHANNELS = 3, SIGNATURE_BYTES = 8 };

static size_t pixel_count(const image *picture) {
    return (size_t)picture->width * (size_t)picture->height;
}

image image_create(int width, int height, rgba color) {
    image picture = {width, height, NULL};
    picture.pixels = memory_resize(NULL, pixel_count(&picture), sizeof *picture.pixels);
    for (size_t i = 0; i < pixel_count(&picture); i++) picture.pixels[i] = color;
    return picture;
}

void image_free(image *picture) {
    free(picture->pixels);
    *picture = (image){0};
}

static void append_bytes(png_structp writer, png_bytep bytes, size_t count) {
    text_append_bytes(png_get_io_ptr(writer), bytes, count);
}

static void flush_nothing(png_structp writer) {
    (void)writer;
}

// Writing to memory can fail in no other way.
static void out_of_memory(png_structp writer, png_const_charp message) {
    (void)writer;
    (void)message;
    memory_exhausted();
}

void image_encode(const image *picture, text_buffer *png) {
    png_structp writer = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, out_of_memory, NULL);
    png_infop info = png_create_info_struct(writer);
    if (!info) memory_exhausted();
    png_set_write_fn(writer, png, append_bytes, flush_nothing);
    png_set_IHDR(writer, info, (png_uint_32)picture->width, (png_uint_32)picture->height, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(writer, 0, PNG_FILTER_NONE); // flat colours pack best as they are
    png_set_text(writer, info, &(png_text){PNG_TEXT_COMPRESSION_NONE, (char[]){"Software"}, (char[]){IMAGE_SOFTWARE}},
                 1);
    png_write_info(writer, info);
    png_bytep row = memory_zeroed((size_t)picture->width, CHANNELS);
    for (int y = 0; y < picture->height; y++) {
        for (int i = 0; i < picture->width * CHANNELS; i++)
            row[i] = (png_byte)color_channel(*image_at(picture, i / CHANNELS, y), i % CHANNELS);
        png_write_row(writer, row);
    }
    free(row);
    png_write_end(writer, info);
    png_destroy_write_struct(&writer, &info);
}

exit_status image_save(const image *picture, const char *path) {
    text_buffer png = {0};
    image_encode(picture, &png);
    exit_status status = output_write_whole(path, png.chars, png.length);
    text_free(&png);
    return status;
}

// Returns what is wrong, or NULL.
static const char *decode(png_image *png, FILE *stream, image *out) {
    if (!png_image_begin_read_from_stdio(png, stream)) return png->message;
    if (png->width > LARGEST_IMAGE_SIDE || png->height > LARGEST_IMAGE_SIDE) return "larger than 8192 pixels a side";
    png->format = PNG_FORMAT_RGB;
    png_bytep bytes = memory_zeroed((size_t)png->width * png->height, CHANNELS);
    bool whole = png_image_finish_read(png, NULL, bytes, 0, NULL);
    if (whole) *out = image_create((int)png->width, (int)png->height, COLOR_NONE);
    for (size_t i = 0; i < pixel_count(out); i++) {
        const png_byte *pixel = bytes + i * CHANNELS;
        out->pixels[i] = (rgba)pixel[0] << 24 | (rgba)pixel[1] << 16 | (rgba)pixel[2] << 8 | 0xff;
    }
    free(bytes);
    return whole ? NULL : png->message;
}

exit_status image_load(const char *path, image *out, char **problem) {
    *out = (image){0};
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!stream) {
        int cause = errno;
        *problem = string_printf("%s: %s", path, strerror(cause));
        return path_failure_status(cause);
    }
    png_image png = {.version = PNG_IMAGE_VERSION};
    const char *fault = decode(&png, stream, out);
    if (fault) *problem = string_printf("%s: not a PNG image that can be read: %s", path, fault);
    png_image_free(&png);
    if (stream != stdin) fclose(stream);
    return fault ? EXIT_INVALID : EXIT_OK;
}

bool image_is_in_file(const char *path) {
    FILE *stream = path_is_file(path) ? fopen(path, "rb") : NULL;
    if (!stream) return false;
    png_byte signature[SIGNATURE_BYTES];
    bool found = fread(signature, sizeof signature, 1, stream) == 1 && png_sig_cmp(signature, 0, sizeof signature) == 0;
    fclose(stream);
    return found;
}
