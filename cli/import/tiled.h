// The parts of the reader of Tiled's maps. Tiled measures in pixels, with Y down and angles in clockwise degrees.
#ifndef TOPPLE_IMPORT_TILED_H
#define TOPPLE_IMPORT_TILED_H

#include "import/choice.h"
#include "import/grid.h"
#include "import/source.h"

// A tile's number in a map has its flips in the top bits. The fourth is for hexagons alone.
#define GID_FLIP_X 0x80000000u
#define GID_FLIP_Y 0x40000000u
#define GID_SWAP_AXES 0x20000000u
#define GID_NUMBER 0x0fffffffu

typedef struct tiled_map {
    importer *in;
    level_file file;
    cell_box box;      // as the map states it
    spot cell;         // a tile's size
    double scale;      // pixels in a metre
    mapping to_world;  // from pixels
    json_t *tilesets;  // each is {firstgid, path, set}, and a set has gained its "tiles by id"
    json_t *templates; // for each file, the object that it makes
    // What the map says of what is solid, which docs/import.md explains.
    bool has_collision_layer, has_bodies, marks_tiles;
    size_t plain_tile_layers; // those that are taken, and neither hidden nor scenery
    size_t grids;             // made so far
} tiled_map;

// With all that it has from the groups round it.
typedef struct tiled_layer {
    json_t *node;
    const char *name;
    spot offset;
    bool is_taken;              // --layer names it, or is not given
    bool is_solid, is_one_way;  // an option or its name says so
    bool is_hidden, is_scenery; // and no option names it
    bool is_collision, is_ground, is_of_markers;
    json_t *properties;
} tiled_layer;

// ---- tiled_data.c

// The tiles of a layer, finite or not. It has no numbers after a refusal.
number_grid tiled_read_tiles(const tiled_map *map, const json_t *layer);

// ---- tiled_sets.c

typedef struct tiled_tile {
    uint32_t gid;
    const json_t *set, *node; // either may be NULL
    const char *path;         // of the file that holds them
    spot size, offset;
} tiled_tile;

// Appends the tileset that `reference` is or names to `tilesets`.
void tiled_add_tileset(tiled_map *map, json_t *tilesets, const char *from, json_t *reference);
tiled_tile tiled_find_tile(const tiled_map *map, const json_t *tilesets, uint32_t gid);

// From the tile's own pixels to a frame of `size`, flipped as its number says. A swap of axes swaps the frame's too.
mapping tiled_fit_tile(const tiled_tile *tile, spot size);

// What its collision editor holds, or NULL.
json_t *tiled_tile_objects(const tiled_map *map, const tiled_tile *tile);

// A new object: this one over its templates. One that shows a template's tile has that one's "tilesets".
json_t *tiled_complete_object(tiled_map *map, const char *from, json_t *object);

// ---- tiled_properties.c

// A new mapping from names to values, in whichever form the file has them.
json_t *tiled_properties(const json_t *node);
const char *tiled_class(const json_t *node);

typedef enum property_kind { SAYS_SOLID, SAYS_ONE_WAY, SAYS_SENSOR, SAYS_BODY_TYPE } property_kind;

// The value under any spelling of that, or NULL.
json_t *tiled_property(json_t *properties, property_kind kind);

// Sets the keys of a scenario that the properties give: those of a surface, and with `of_body` those of a body too.
// The rest are named as left out.
void tiled_apply_properties(importer *in, json_t *properties, bool of_body, json_t *entry);

// ---- tiled_tiles.c and tiled_objects.c

// Whether the tileset says which of its tiles are solid, and so that the rest are not.
bool tiled_marks_tiles(tiled_map *map, const json_t *tileset);
void tiled_add_tile_layer(tiled_map *map, const tiled_layer *layer);

// Appends the tile's collision shapes, or else its whole frame, mapped from its own pixels. Returns their properties.
json_t *tiled_tile_figures(tiled_map *map, const tiled_tile *tile, mapping from_tile, figure_list *out);

// Whether any object is stated to be a static body.
bool tiled_has_bodies(tiled_map *map, const tiled_layer *layer);
void tiled_add_object_layer(tiled_map *map, const tiled_layer *layer);

#endif
