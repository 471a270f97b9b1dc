// A tile layer is one static body: a grid, and a shape for each part of a tile that no kind of cell can hold.
#include "import/tiled.h"

#include "base/map.h"
#include "text/number.h"

#include <math.h>

enum {
    REACH = 8, // the cells that a large tile may fill beyond its own
    MOST_STAMPS = 1 << 16,
    MOST_IN_A_FLOOR = 8, // a full layer with more different tiles is the level itself
};

static bool is_whole(spot point) {
    return fabs(point.x - round(point.x)) < 1e-4 && fabs(point.y - round(point.y)) < 1e-4;
}

static bool fills_its_frame(tiled_map *map, const tiled_tile *tile) {
    figure_list figures = {0};
    json_decref(tiled_tile_figures(map, tile, mapping_of(1 / tile->size.x, 1 / tile->size.y, 0, 0), &figures));
    spot least, most;
    bool fills = figures.count == 1 && figure_is_upright_box(figures.items, &least, &most) &&
                 (most.x - least.x) * (most.y - least.y) > 0.9;
    ARRAY_FREE(&figures);
    return fills;
}

bool tiled_marks_tiles(tiled_map *map, const json_t *tileset) {
    const char *id;
    json_t *node;
    json_object_foreach(json_object_get(json_object_get(tileset, "set"), "tiles by id"), id, node) {
        json_t *properties = tiled_properties(node);
        bool is_marked = flag_in(tiled_property(properties, SAYS_SOLID), false);
        json_decref(properties);
        long long number = 0;
        parse_integer(id, &number);
        uint32_t first = (uint32_t)json_integer_value(json_object_get(tileset, "firstgid"));
        tiled_tile tile = tiled_find_tile(map, map->tilesets, (first + (uint32_t)number) & GID_NUMBER);
        if (is_marked || (tiled_tile_objects(map, &tile) && fills_its_frame(map, &tile))) return true;
    }
    return false;
}

// ---- What one tile, with its flips, puts into the layer

typedef struct stamp_part {
    figure drawn;   // to cells, from the lower left of the tile's own, with Y up
    json_t *keys;   // of its material
    uint8_t cell;   // TP_CELL_EMPTY if it must be a shape
    cell_box cells; // that it fills, about the tile's own
} stamp_part;

typedef struct stamp {
    stamp_part *parts;
    size_t count;
    size_t cost; // the cells that it fills besides its own
    const char *name;
} stamp;

typedef struct layer_builder {
    tiled_map *map;
    const tiled_layer *layer;
    tile_grid grid;
    string_map stamps;
    json_t *kept;      // the parts' keys
    uint32_t backdrop; // a tile that is left open
    json_t *shapes;
    spot size; // of a cell, in metres
} layer_builder;

static bool is_solid(const layer_builder *self, const tiled_tile *tile, json_t *properties) {
    tiled_map *map = self->map;
    number_text number = format_integer(tile->gid & GID_NUMBER);
    if (choice_is_given(map->in, CHOICE_SOLID)) {
        bool by_number = choice_picks(map->in, CHOICE_SOLID, number.chars);
        return choice_picks(map->in, CHOICE_SOLID, tiled_class(tile->node)) || by_number || self->layer->is_solid;
    }
    json_t *mark = tiled_property(properties, SAYS_SOLID);
    if (mark) return flag_in(mark, true);
    if (self->layer->is_collision || self->layer->is_one_way || tiled_tile_objects(map, tile) ||
        flag_in(tiled_property(properties, SAYS_ONE_WAY), false))
        return true;
    return !map->has_collision_layer && !map->marks_tiles && (tile->gid & GID_NUMBER) != self->backdrop;
}

static bool is_in_cell(const json_t *corners) {
    for (size_t i = 0; i < 2 * json_array_size(corners); i++) {
        double value = json_number_value(json_array_get(json_array_get(corners, i / 2), i % 2));
        if (value < 0 || value > 1) return false;
    }
    return corners != NULL;
}

static void find_cells(layer_builder *self, stamp_part *part) {
    spot least, most;
    if (json_object_get(part->keys, "sensor")) return;
    if (figure_is_upright_box(&part->drawn, &least, &most) && is_whole(least) && is_whole(most) &&
        fmin(least.x, least.y) >= -REACH && fmax(most.x, most.y) <= REACH) {
        part->cells = (cell_box){lround(least.x), 1 - lround(most.y), lround(most.x), 1 - lround(least.y)};
        part->cell = tile_grid_kind(&self->grid, json_copy(part->keys), 0);
        return;
    }
    json_t *corners = figure_convex_corners(&part->drawn);
    if (is_in_cell(corners)) {
        json_t *kind = json_pack("{s:O}", "polygon", corners);
        json_object_update(kind, part->keys);
        part->cells = (cell_box){0, 0, 1, 1};
        part->cell = tile_grid_kind(&self->grid, kind, 0);
    }
    json_decref(corners);
}

// A tile stands on the lower left corner of its cell, whatever its size.
static mapping tile_to_cells(const tiled_map *map, const tiled_tile *tile) {
    spot size = strcmp(text_at(tile->set, "tilerendersize"), "grid") == 0 ? map->cell : tile->size;
    double height = tile->gid & GID_SWAP_AXES ? size.x : size.y;
    return mapping_then(tiled_fit_tile(tile, size),
                        mapping_of(1 / map->cell.x, -1 / map->cell.y, 0, height / map->cell.y));
}

static void make_parts(layer_builder *self, const tiled_tile *tile, json_t *inherited, bool is_one_way, stamp *out) {
    importer *in = self->map->in;
    figure_list figures = {0};
    json_t *own = tiled_tile_figures(self->map, tile, tile_to_cells(self->map, tile), &figures);
    out->parts = arena_allocate(&in->pool, figures.count, sizeof *out->parts);
    out->count = figures.count;
    for (size_t i = 0; i < figures.count; i++) {
        json_t *properties = json_copy(inherited), *keys = json_object();
        json_object_update(properties, json_array_get(own, i));
        tiled_apply_properties(in, properties, false, keys);
        if (flag_in(tiled_property(properties, SAYS_ONE_WAY), is_one_way))
            json_object_set(keys, "one_way", json_true());
        if (flag_in(tiled_property(properties, SAYS_SENSOR), false)) json_object_set(keys, "sensor", json_true());
        json_decref(properties);
        json_array_append_new(self->kept, keys);
        out->parts[i] = (stamp_part){figures.items[i], keys};
        find_cells(self, &out->parts[i]);
        out->cost += cell_count(out->parts[i].cells);
    }
    out->cost -= out->cost > 0;
    json_decref(own);
    ARRAY_FREE(&figures);
}

static void make_stamp(layer_builder *self, uint32_t gid, stamp *out) {
    importer *in = self->map->in;
    tiled_tile tile = tiled_find_tile(self->map, self->map->tilesets, gid);
    json_t *properties = json_copy(self->layer->properties);
    json_object_update_new(properties, tiled_properties(tile.node));
    const char *class = tiled_class(tile.node);
    bool is_picked = choice_picks(in, CHOICE_ONE_WAY, format_integer(gid & GID_NUMBER).chars);
    is_picked |= choice_picks(in, CHOICE_ONE_WAY, class);
    out->name = import_text(in, "tile %u of %s", gid & GID_NUMBER, self->layer->name);
    if (is_solid(self, &tile, properties) || is_picked)
        make_parts(self, &tile, properties, is_picked || self->layer->is_one_way || name_means(class, MEANS_ONE_WAY),
                   out);
    else if ((gid & GID_NUMBER) == self->backdrop)
        import_leave_out(in, "the commonest tile of a full layer, taken for its floor (see --solid)", "%s", out->name);
    else
        import_leave_out(in, "tiles that are not solid (see --solid), in layers", "%s", self->layer->name);
    json_decref(properties);
}

static const stamp *stamp_of(layer_builder *self, uint32_t gid) {
    importer *in = self->map->in;
    number_text id = format_integer(gid);
    stamp *found = map_find(&self->stamps, id.chars, strlen(id.chars));
    if (found) return found;
    if (self->stamps.count == MOST_STAMPS) import_refuse(in, "it passes the limit of %d different tiles", MOST_STAMPS);
    found = arena_allocate(&in->pool, 1, sizeof *found);
    map_put(&self->stamps, arena_string(&in->pool, id.chars, strlen(id.chars)), found);
    make_stamp(self, gid, found);
    return found;
}

// ---- The layer

// False if a cell already holds something else, which must not be lost.
static bool fill_cells(tile_grid *grid, const stamp_part *part, int64_t column, int64_t row) {
    bool fits = part->cell != TP_CELL_EMPTY;
    for (int64_t y = row + part->cells.top; y < row + part->cells.bottom && fits; y++) {
        for (int64_t x = column + part->cells.left; x < column + part->cells.right; x++) {
            uint8_t old = grid->cells[cell_index(grid->box, x, y)];
            if (old == TP_CELL_EMPTY || part->cell == TP_CELL_SOLID)
                tile_grid_set(grid, x, y, part->cell);
            else
                fits &= old == part->cell || old == TP_CELL_SOLID;
        }
    }
    return fits;
}

// The body's origin is the lower left corner of the layer.
static void put_stamp(layer_builder *self, const stamp *tile, cell_box layer, int64_t column, int64_t row) {
    if (tile->cost && !spend_cells(self->map->in, tile->cost)) return;
    for (const stamp_part *part = tile->parts; tile->count && part < tile->parts + tile->count; part++) {
        if (fill_cells(&self->grid, part, column, row)) continue;
        figure placed = part->drawn;
        placed.map = mapping_then(placed.map,
                                  mapping_of(self->size.x, self->size.y, (double)(column - layer.left) * self->size.x,
                                             (double)(layer.bottom - row - 1) * self->size.y));
        size_t first = json_array_size(self->shapes);
        figure_add_shapes(self->map->in, &placed, false, tile->name, self->shapes);
        json_object_update(json_array_get(self->shapes, first), part->keys);
    }
}

static void put_tiles(layer_builder *self, const number_grid *tiles) {
    const uint32_t *gid = tiles->numbers;
    const stamp *last = NULL;
    uint32_t last_gid = 0;
    for (int64_t row = tiles->box.top; row < tiles->box.bottom; row++) {
        for (int64_t column = tiles->box.left; column < tiles->box.right && self->map->in->status == EXIT_OK;
             column++, gid++) {
            if (!(*gid & GID_NUMBER)) continue;
            if (*gid != last_gid) last = stamp_of(self, last_gid = *gid);
            put_stamp(self, last, tiles->box, column, row);
        }
    }
}

static void add_body(layer_builder *self, cell_box box) {
    static const char *const colors[] = {NULL, "#c98a5e", "#6fb37a", "#6f9fd1", "#b68ad1", "#c9bd5e"};
    tiled_map *map = self->map;
    if (cell_count(self->grid.used)) {
        cell_box shown = cell_box_join(box, self->grid.used);
        json_t *shape = tile_grid_shape(&self->grid, shown, self->size);
        if (shown.left != box.left || shown.bottom != box.bottom)
            json_object_set_new(shape, "offset",
                                json_spot((spot){(double)(shown.left - box.left) * self->size.x,
                                                 (double)(box.bottom - shown.bottom) * self->size.y}));
        json_array_insert_new(self->shapes, 0, shape);
    }
    if (!json_array_size(self->shapes)) return;
    spot corner = {(double)box.left * map->cell.x + self->layer->offset.x,
                   (double)box.bottom * map->cell.y + self->layer->offset.y};
    json_t *body =
        json_pack("{s:s, s:s, s:o, s:s*}", "name", import_name(map->in, map->in->body_names, NULL, self->layer->name),
                  "type", "static", "position", json_spot(mapping_apply(map->to_world, corner)), "color",
                  colors[map->grids++ % COUNT_OF(colors)]);
    add_body_with_shapes(map->in, body, json_incref(self->shapes));
}

// Only a map that says nothing of what is solid needs the guess.
static uint32_t find_backdrop(const tiled_map *map, const tiled_layer *layer, const number_grid *tiles,
                              size_t *variety) {
    if (layer->is_collision || map->has_collision_layer || map->marks_tiles || choice_is_given(map->in, CHOICE_SOLID))
        return 0;
    return number_grid_backdrop(tiles, map->box, GID_NUMBER, variety);
}

void tiled_add_tile_layer(tiled_map *map, const tiled_layer *layer) {
    number_grid tiles = tiled_read_tiles(map, layer->node);
    if (!tiles.numbers) return;
    size_t variety = 0;
    uint32_t backdrop = find_backdrop(map, layer, &tiles, &variety);
    if (backdrop && variety <= MOST_IN_A_FLOOR && !map->grids && map->plain_tile_layers > 1) {
        import_leave_out(map->in, "layers that fill the map, taken for its floor (see --solid)", "%s", layer->name);
        map->plain_tile_layers--;
    } else {
        cell_box room = {tiles.box.left - REACH, tiles.box.top - REACH, tiles.box.right + REACH,
                         tiles.box.bottom + REACH};
        layer_builder self = {map,
                              layer,
                              tile_grid_open(room),
                              .kept = json_array(),
                              .backdrop = variety == 1 ? 0 : backdrop,
                              .shapes = json_array(),
                              .size = {map->cell.x / map->scale, map->cell.y / map->scale}};
        put_tiles(&self, &tiles);
        add_body(&self, tiles.box);
        tile_grid_close(&self.grid);
        map_free(&self.stamps);
        json_decref(self.kept);
        json_decref(self.shapes);
    }
    free(tiles.numbers);
}
