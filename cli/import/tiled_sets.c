// Tilesets and templates, which may be files of their own.
#include "import/tiled.h"

#include "text/number.h"

#include <math.h>

enum { DEEPEST_TEMPLATE = 16, MOST_TILESETS = 4096 };

// Before Tiled 1.2, tiles and their properties were two mappings from ids.
static json_t *tiles_by_id(importer *in, const json_t *set) {
    json_t *given = json_object_get(set, "tiles"), *properties;
    json_t *tiles = json_is_object(given) ? json_copy(given) : json_object();
    const char *id;
    FOR_EACH_ITEM(in, tile, given) json_object_set(tiles, format_integer(whole_at(in, tile, "id", 0)).chars, tile);
    json_object_foreach(json_object_get(set, "tileproperties"), id, properties) {
        if (!json_object_get(tiles, id)) json_object_set_new(tiles, id, json_object());
        json_object_set(json_object_get(tiles, id), "properties", properties);
    }
    return tiles;
}

void tiled_add_tileset(tiled_map *map, json_t *tilesets, const char *from, json_t *reference) {
    importer *in = map->in;
    const char *source = text_at(reference, "source");
    level_file file = *source ? source_open(in, from, source, "tileset") : (level_file){from, reference};
    const char *type = text_at(file.root, "type");
    if (*source && (*type ? strcmp(type, "tileset") != 0 : !json_object_get(file.root, "tilewidth")))
        import_refuse(in, "%s is not a tileset", file.path);
    if (json_array_size(tilesets) == MOST_TILESETS)
        import_refuse(in, "it passes the limit of %d tilesets", MOST_TILESETS);
    if (in->status != EXIT_OK) return;
    // Many templates may name one tileset, which keeps its index.
    if (!json_object_get(file.root, "tiles by id"))
        json_object_set_new(file.root, "tiles by id", tiles_by_id(in, file.root));
    json_array_append_new(tilesets,
                          json_pack("{s:I, s:o, s:O}", "firstgid", (json_int_t)whole_at(in, reference, "firstgid", 1),
                                    "path", json_stringn_nocheck(file.path, strlen(file.path)), "set", file.root));
}

static double first_size(importer *in, const tiled_tile *tile, const char *const keys[3], double fallback) {
    for (int i = 0; i < 3; i++) {
        double size = number_at(in, i < 2 ? tile->node : tile->set, keys[i], 0);
        if (size >= 0.001) return size;
    }
    return fallback;
}

tiled_tile tiled_find_tile(const tiled_map *map, const json_t *tilesets, uint32_t gid) {
    importer *in = map->in;
    tiled_tile tile = {gid, .path = map->file.path};
    json_int_t number = gid & GID_NUMBER, first = 0;
    for (size_t i = 0; i < json_array_size(tilesets); i++) {
        const json_t *entry = json_array_get(tilesets, i);
        json_int_t own = json_integer_value(json_object_get(entry, "firstgid"));
        if (own > number || own < first) continue;
        first = own;
        tile.set = json_object_get(entry, "set");
        tile.path = text_at(entry, "path");
    }
    tile.node = json_object_get(json_object_get(tile.set, "tiles by id"), format_integer(number - first).chars);
    tile.size = (spot){first_size(in, &tile, (const char *[]){"width", "imagewidth", "tilewidth"}, map->cell.x),
                       first_size(in, &tile, (const char *[]){"height", "imageheight", "tileheight"}, map->cell.y)};
    const json_t *offset = json_object_get(tile.set, "tileoffset");
    tile.offset = (spot){number_at(in, offset, "x", 0), number_at(in, offset, "y", 0)};
    return tile;
}

mapping tiled_fit_tile(const tiled_tile *tile, spot size) {
    spot scale = {size.x / tile->size.x, size.y / tile->size.y};
    if (strcmp(text_at(tile->set, "fillmode"), "preserve-aspect-fit") == 0) scale.x = scale.y = fmin(scale.x, scale.y);
    mapping map =
        mapping_of(scale.x, scale.y, (size.x - scale.x * tile->size.x) / 2, (size.y - scale.y * tile->size.y) / 2);
    if (tile->gid & GID_SWAP_AXES) {
        map = mapping_then(map, (mapping){{0, 1}, {1, 0}});
        size = (spot){size.y, size.x};
    }
    if (tile->gid & GID_FLIP_X) map = mapping_then(map, mapping_of(-1, 1, size.x, 0));
    if (tile->gid & GID_FLIP_Y) map = mapping_then(map, mapping_of(1, -1, 0, size.y));
    return mapping_then(map, mapping_of(1, 1, tile->offset.x * scale.x, tile->offset.y * scale.y));
}

json_t *tiled_tile_objects(const tiled_map *map, const tiled_tile *tile) {
    json_t *objects = list_at(map->in, json_object_get(tile->node, "objectgroup"), "objects");
    return json_array_size(objects) ? objects : NULL;
}

// ---- Templates

static json_t *complete(tiled_map *map, const char *from, json_t *object, int depth);

// The entry of a template is null while it is being completed.
static json_t *template_object(tiled_map *map, const char *from, const char *relative, int depth) {
    importer *in = map->in;
    level_file file = source_open(in, from, relative, "template");
    const char *id = import_text(in, "%p", (void *)file.root);
    json_t *known = json_object_get(map->templates, id), *own = json_object_get(file.root, "object");
    if (json_is_null(known)) import_refuse(in, "its templates form a cycle, through %s", file.path);
    if (!json_is_object(own)) import_refuse(in, "%s is not a template", file.path);
    if (depth > DEEPEST_TEMPLATE) import_refuse(in, "its templates nest deeper than the limit of %d", DEEPEST_TEMPLATE);
    if (in->status != EXIT_OK || known) return in->status == EXIT_OK ? known : NULL;
    json_object_set(map->templates, id, json_null());
    json_t *made = complete(map, file.path, own, depth), *tileset = json_object_get(file.root, "tileset");
    if (tileset && json_object_get(own, "gid")) {
        json_object_set_new(made, "tilesets", json_array());
        tiled_add_tileset(map, json_object_get(made, "tilesets"), file.path, tileset);
    }
    json_object_set_new(map->templates, id, made);
    return made;
}

static json_t *complete(tiled_map *map, const char *from, json_t *object, int depth) {
    const char *relative = text_at(object, "template");
    json_t *base = *relative ? template_object(map, from, relative, depth + 1) : NULL;
    json_t *made = base ? json_copy(base) : json_object(), *properties = tiled_properties(base);
    json_t *tilesets = json_object_get(object, "gid") ? NULL : json_object_get(base, "tilesets");
    json_object_update(made, object);
    json_object_update_new(properties, tiled_properties(object));
    json_object_set_new(made, "properties", properties);
    json_object_del(made, "tilesets");
    if (tilesets) json_object_set(made, "tilesets", tilesets);
    return made;
}

json_t *tiled_complete_object(tiled_map *map, const char *from, json_t *object) {
    return complete(map, from, object, 0);
}
