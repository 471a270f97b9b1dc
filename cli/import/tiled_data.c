// The encodings of a tile layer. Nothing is unpacked past the size that the layer states.
#include "import/tiled.h"

#include "text/number.h"

#include <math.h>
#include <nettle/base64.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

static bool check_count(importer *in, size_t found, size_t wanted) {
    if (found > wanted) return import_refuse(in, "its data holds more than the %zu tiles that its size gives", wanted);
    return found == wanted || import_refuse(in, "its data holds %zu tiles, and its size gives %zu", found, wanted);
}

// Some tools write the number with its flips as a signed one.
static uint32_t gid_of(importer *in, double number) {
    if (number == floor(number) && number >= INT32_MIN && number <= UINT32_MAX) return (uint32_t)(int64_t)number;
    import_refuse(in, "%g is not the number of a tile", number);
    return 0;
}

static void read_list(importer *in, json_t *list, uint32_t *gids, size_t count) {
    if (!check_count(in, json_array_size(list), count)) return;
    FOR_EACH_ITEM(in, item, list) gids[item_index] = gid_of(in, number_in(in, item, "data", 0));
}

static void read_csv(importer *in, const char *text, uint32_t *gids, size_t count) {
    size_t found = 0;
    for (const char *at = text; *(at += strspn(at, ", \t\r\n")) && found <= count && in->status == EXIT_OK; found++) {
        double number = 0;
        size_t length = scan_decimal(at, &number);
        if (!length) import_refuse(in, "tile %zu of its data is not a number", found + 1);
        if (found < count) gids[found] = gid_of(in, number);
        at += length;
    }
    check_count(in, found, count);
}

// These return the bytes that came out, which is `room` if there were more, or SIZE_MAX for damage.
static size_t unpack_zlib(uint8_t *packed, size_t size, uint8_t *out, size_t room) {
    enum { ZLIB_OR_GZIP = 32 + MAX_WBITS };
    z_stream stream = {.next_in = packed, .avail_in = (uInt)size, .next_out = out, .avail_out = (uInt)room};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) memory_exhausted();
    int outcome = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    return outcome == Z_STREAM_END || !stream.avail_out ? room - stream.avail_out : SIZE_MAX;
}

static size_t unpack_zstd(uint8_t *packed, size_t size, uint8_t *out, size_t room) {
    size_t made = ZSTD_decompress(out, room, packed, size);
    return !ZSTD_isError(made) ? made : ZSTD_getErrorCode(made) == ZSTD_error_dstSize_tooSmall ? room : SIZE_MAX;
}

static size_t unpack(importer *in, const char *method, uint8_t *packed, size_t size, uint8_t *out, size_t room) {
    if (strcmp(method, "zlib") == 0 || strcmp(method, "gzip") == 0) return unpack_zlib(packed, size, out, room);
    if (strcmp(method, "zstd") == 0) return unpack_zstd(packed, size, out, room);
    if (*method) import_refuse(in, "the compression '%s' is not zlib, gzip or zstd", method);
    memcpy(out, packed, size < room ? size : room);
    return size < room ? size : room;
}

static void read_base64(importer *in, const char *text, const char *method, uint32_t *gids, size_t count) {
    size_t size = BASE64_DECODE_LENGTH(strlen(text)), room = 4 * (count + 1);
    uint8_t *packed = memory_zeroed(size + 1, 1), *bytes = memory_zeroed(room, 1);
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    if (base64_decode_update(&decoder, &size, packed, strlen(text), text)) {
        size_t made = unpack(in, method, packed, size, bytes, room);
        if (made == SIZE_MAX || made % 4)
            import_refuse(in, "its %s data is damaged or cut short", *method ? method : "base64");
        check_count(in, made / 4, count);
    } else {
        import_refuse(in, "its data is not valid base64");
    }
    for (size_t i = 0; i < count && in->status == EXIT_OK; i++) {
        const uint8_t *own = bytes + 4 * i;
        gids[i] = own[0] | (uint32_t)own[1] << 8 | (uint32_t)own[2] << 16 | (uint32_t)own[3] << 24;
    }
    free(packed);
    free(bytes);
}

static void read_data(importer *in, const json_t *layer, json_t *data, number_grid *out) {
    const char *encoding = text_at(layer, "encoding"), *text = json_string_value(data);
    size_t count = cell_count(out->box);
    if (json_is_array(data))
        read_list(in, data, out->numbers, count);
    else if (!text)
        import_refuse(in, "it has no data");
    else if (strcmp(encoding, "base64") == 0)
        read_base64(in, text, text_at(layer, "compression"), out->numbers, count);
    else if (strcmp(encoding, "csv") == 0 || !*encoding)
        read_csv(in, text, out->numbers, count);
    else
        import_refuse(in, "the encoding '%s' is not csv or base64", encoding);
}

static cell_box box_of(importer *in, const json_t *node, cell_box usual) {
    int64_t left = whole_at(in, node, "x", 0), top = whole_at(in, node, "y", 0);
    cell_box box = {left, top, left + whole_at(in, node, "width", usual.right),
                    top + whole_at(in, node, "height", usual.bottom)};
    return cells_fit(in, box) ? box : (cell_box){0};
}

static void copy_chunk(importer *in, const json_t *layer, const json_t *chunk, number_grid *whole) {
    number_grid own = number_grid_open(in, box_of(in, chunk, (cell_box){0}));
    if (own.numbers) read_data(in, layer, json_object_get(chunk, "data"), &own);
    for (int64_t row = own.box.top; row < own.box.bottom && cell_count(own.box); row++)
        memcpy(whole->numbers + cell_index(whole->box, own.box.left, row),
               own.numbers + cell_index(own.box, own.box.left, row),
               (size_t)(own.box.right - own.box.left) * sizeof(uint32_t));
    free(own.numbers);
}

number_grid tiled_read_tiles(const tiled_map *map, const json_t *layer) {
    importer *in = map->in;
    json_t *chunks = list_at(in, layer, "chunks"), *data = json_object_get(layer, "data");
    const char *text = json_string_value(data);
    bool is_blank = !data || (text && !text[strspn(text, " \t\r\n")]);
    bool in_chunks = chunks || (is_blank && flag_at(map->file.root, "infinite", false));
    cell_box box = in_chunks ? (cell_box){0} : box_of(in, layer, map->box);
    FOR_EACH_ITEM(in, chunk, chunks) box = cell_box_join(box, box_of(in, chunk, (cell_box){0}));
    number_grid tiles = number_grid_open(in, box);
    if (tiles.numbers && !in_chunks) read_data(in, layer, data, &tiles);
    FOR_EACH_ITEM(in, chunk, chunks) copy_chunk(in, layer, chunk, &tiles);
    if (in->status == EXIT_OK) return tiles;
    free(tiles.numbers);
    return (number_grid){0};
}
