// An LDtk project, or one of its separate level files. It measures in pixels, with Y down.
#include "file/path.h"
#include "import/choice.h"
#include "import/grid.h"
#include "import/source.h"
#include "text/number.h"

#include <math.h>

enum { MOST_VALUES = 1000 }; // different ones in a layer

typedef struct ldtk_level {
    importer *in;
    const json_t *definitions; // of the layers, if the project is at hand
    const char *group;         // NULL when it is the only level
    mapping to_world;
    double scale;
    size_t grids; // IntGrid layers that are taken, and hold anything
    bool has_collision_layer;
} ldtk_level;

static json_t *find_by(json_t *list, const char *key, double wanted) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *value = json_object_get(json_array_get(list, i), key);
        if (json_is_number(value) && json_number_value(value) == wanted) return json_array_get(list, i);
    }
    return NULL;
}

static spot pair_at(importer *in, const json_t *object, const char *key) {
    json_t *pair = list_at(in, object, key);
    return (spot){number_in(in, json_array_get(pair, 0), key, 0), number_in(in, json_array_get(pair, 1), key, 0)};
}

static json_t *static_body(const ldtk_level *level, const char *name, const json_t *layer, spot pixel,
                           const char *color) {
    pixel.x += number_at(level->in, layer, "__pxTotalOffsetX", 0);
    pixel.y += number_at(level->in, layer, "__pxTotalOffsetY", 0);
    // One that is nearly black could not be seen.
    bool is_color = strlen(color) == 7 && *color == '#' && strspn(color + 1, "0123456789abcdefABCDEF") == 6 &&
                    (color[1] > '4' || color[3] > '4' || color[5] > '4');
    return json_pack("{s:s, s:s, s:o, s:s*}", "name", name, "type", "static", "position",
                     json_spot(mapping_apply(level->to_world, pixel)), "color", is_color ? color : NULL);
}

static void name_fields(importer *in, const json_t *holder, const char *owner) {
    FOR_EACH_ITEM(in, field, list_at(in, holder, "fieldInstances"))
    import_leave_out(in, "custom fields", "%s.%s", owner, text_at(field, "__identifier"));
}

// ---- Entities

static void add_entity(const ldtk_level *level, const json_t *layer, const char *group, const json_t *entity) {
    importer *in = level->in;
    const char *kind = text_at(entity, "__identifier"), *name = import_name(in, in->body_names, group, kind);
    spot size = {number_at(in, entity, "width", level->scale), number_at(in, entity, "height", level->scale)};
    spot pixel = pair_at(in, entity, "px"), pivot = pair_at(in, entity, "__pivot");
    spot middle = {pixel.x + (0.5 - pivot.x) * size.x, pixel.y + (0.5 - pivot.y) * size.y};
    json_t *body = static_body(level, name, layer, middle, text_at(entity, "__smartColor")), *shapes = json_array();
    bool is_solid = choice_picks(in, CHOICE_SOLID, kind);
    if (choice_picks(in, CHOICE_ONE_WAY, kind))
        json_object_set(body, "one_way", json_true());
    else if (!is_solid)
        json_object_set(body, "sensor", json_true());
    size = (spot){size.x / level->scale, size.y / level->scale};
    figure_add_shapes(in, &(figure){FIGURE_BOX, size, .map = mapping_of(1, 1, -size.x / 2, -size.y / 2)}, false, name,
                      shapes);
    add_body_with_shapes(in, body, shapes);
    name_fields(in, entity, kind);
}

// ---- Grids

static void set_value(importer *in, number_grid *grid, double index, double value) {
    if (!(index >= 0 && index < (double)cell_count(grid->box)))
        import_refuse(in, "it has a cell outside its size");
    else if (value != floor(value) || value < 0 || value > INT32_MAX)
        import_refuse(in, "%g is not a value of an IntGrid", value);
    else
        grid->numbers[(size_t)index] = (uint32_t)value;
}

// A layer of tiles has the value 1 wherever it has one.
static void read_tiles(importer *in, const json_t *layer, const char *key, number_grid *grid) {
    double side = size_at(in, layer, "__gridSize"), columns = (double)grid->box.right;
    FOR_EACH_ITEM(in, tile, list_at(in, layer, key)) {
        spot pixel = pair_at(in, tile, "px"), cell = {floor(pixel.x / side + 0.5), floor(pixel.y / side + 0.5)};
        if (cell.x >= 0 && cell.x < columns && cell.y >= 0 && cell.y < (double)grid->box.bottom)
            set_value(in, grid, cell.y * columns + cell.x, 1);
    }
}

static number_grid read_values(importer *in, const json_t *layer, bool of_tiles) {
    number_grid grid =
        number_grid_open(in, (cell_box){0, 0, whole_at(in, layer, "__cWid", 0), whole_at(in, layer, "__cHei", 0)});
    json_t *values = list_at(in, layer, "intGridCsv");
    if (of_tiles) {
        read_tiles(in, layer, "gridTiles", &grid);
        read_tiles(in, layer, "autoLayerTiles", &grid);
    } else if (values) {
        if (json_array_size(values) != cell_count(grid.box))
            import_refuse(in, "it has %zu values, and its size gives %zu", json_array_size(values),
                          cell_count(grid.box));
        FOR_EACH_ITEM(in, value, values)
        set_value(in, &grid, (double)value_index, number_in(in, value, "intGridCsv", 0));
    } else { // before LDtk 0.8
        FOR_EACH_ITEM(in, cell, list_at(in, layer, "intGrid"))
        set_value(in, &grid, number_at(in, cell, "coordId", 0), number_at(in, cell, "v", 0) + 1);
    }
    return grid;
}

typedef struct grid_value {
    uint32_t number;
    const char *name, *color;
    uint8_t cell; // TP_CELL_EMPTY if it is not solid
} grid_value;

typedef struct grid_builder {
    const ldtk_level *level;
    const json_t *layer;
    const char *name;
    json_t *definitions; // of its values
    number_grid numbers;
    uint32_t backdrop;
    bool is_solid, is_one_way; // an option names the layer
    tile_grid solid;
    ARRAY(grid_value) values;
} grid_builder;

static bool is_picked(importer *in, choice which, const grid_value *value) {
    bool by_number = choice_picks(in, which, format_integer(value->number).chars);
    return choice_picks(in, which, value->name) || by_number;
}

static bool is_solid(const grid_builder *self, const grid_value *value) {
    importer *in = self->level->in;
    if (choice_is_given(in, CHOICE_SOLID)) return is_picked(in, CHOICE_SOLID, value) || self->is_solid;
    bool is_open = name_means(value->name, MEANS_OPEN) || name_means(value->name, MEANS_MARKER) ||
                   name_means(value->name, MEANS_SCENERY);
    if (is_open || name_means(self->name, MEANS_COLLISION)) return !is_open;
    return !self->level->has_collision_layer && value->number != self->backdrop && !name_means(self->name, MEANS_OPEN);
}

// Each solid value is a kind of cell with a material of its own name, which the including scenario can fill in.
static const grid_value *value_of(grid_builder *self, uint32_t number) {
    importer *in = self->level->in;
    for (size_t i = 0; i < self->values.count; i++)
        if (self->values.items[i].number == number) return &self->values.items[i];
    if (self->values.count == MOST_VALUES) import_refuse(in, "it passes the limit of %d different values", MOST_VALUES);
    const json_t *definition = find_by(self->definitions, "value", number);
    const char *given = text_at(definition, "identifier");
    grid_value value = {number, *given ? import_text(in, "%.100s", given) : import_text(in, "value%u", number),
                        text_at(definition, "color")};
    bool one_way = is_picked(in, CHOICE_ONE_WAY, &value) || self->is_one_way;
    if (is_solid(self, &value) || one_way) {
        one_way |= name_means(value.name, MEANS_ONE_WAY);
        json_object_set_new(json_object_get(in->scene, "materials"), value.name, json_object());
        json_t *kind = json_pack("{s:s, s:o*}", "material", value.name, "one_way", one_way ? json_true() : NULL);
        value.cell = tile_grid_kind(&self->solid, kind, number - 1);
        if (value.cell == TP_CELL_EMPTY) value.cell = TP_CELL_SOLID;
        if (value.cell == TP_CELL_SOLID)
            import_leave_out(in, "the materials of values past the 253rd", "%s", value.name);
    }
    ARRAY_PUSH(&self->values, value);
    return &ARRAY_LAST(&self->values);
}

static void add_grid(const grid_builder *self, const tile_grid *grid, cell_box shown, const char *name,
                     const char *color, bool is_sensor) {
    importer *in = self->level->in;
    double side = size_at(in, self->layer, "__gridSize"), size = side / self->level->scale;
    json_t *body = static_body(self->level, import_name(in, in->body_names, self->level->group, name), self->layer,
                               (spot){(double)shown.left * side, (double)shown.bottom * side}, color);
    if (is_sensor) json_object_set(body, "sensor", json_true());
    add_body_with_shapes(in, body, json_pack("[o]", tile_grid_shape(grid, shown, (spot){size, size})));
}

// A value that is not solid is a sensor, with a grid of its own.
static void add_open_value(const grid_builder *self, const grid_value *value) {
    importer *in = self->level->in;
    cell_box box = self->numbers.box;
    if (!spend_cells(in, cell_count(box))) return;
    tile_grid grid = tile_grid_open(box);
    for (size_t i = 0; i < cell_count(box); i++)
        if (self->numbers.numbers[i] == value->number)
            tile_grid_set(&grid, (int64_t)i % box.right, (int64_t)i / box.right, TP_CELL_SOLID);
    add_grid(self, &grid, grid.used, import_text(in, "%s_%s", self->name, value->name), value->color, true);
    tile_grid_close(&grid);
}

static void add_values(grid_builder *self) {
    importer *in = self->level->in;
    cell_box box = self->numbers.box;
    for (size_t i = 0; i < cell_count(box) && in->status == EXIT_OK; i++) {
        uint8_t cell = self->numbers.numbers[i] ? value_of(self, self->numbers.numbers[i])->cell : TP_CELL_EMPTY;
        if (cell != TP_CELL_EMPTY) tile_grid_set(&self->solid, (int64_t)i % box.right, (int64_t)i / box.right, cell);
    }
    const char *color = "";
    for (size_t i = self->values.count; i-- > 0;)
        if (self->values.items[i].cell != TP_CELL_EMPTY) color = self->values.items[i].color;
    if (cell_count(self->solid.used)) add_grid(self, &self->solid, box, self->name, color, false);
    for (size_t i = 0; i < self->values.count && in->status == EXIT_OK; i++)
        if (self->values.items[i].cell == TP_CELL_EMPTY) add_open_value(self, &self->values.items[i]);
}

static void add_grid_layer(const ldtk_level *level, const json_t *layer, bool of_tiles) {
    importer *in = level->in;
    grid_builder self = {level, layer, text_at(layer, "__identifier"), .numbers = read_values(in, layer, of_tiles)};
    if (in->status == EXIT_OK) {
        json_t *definition =
            find_by(json_object_get(level->definitions, "layers"), "uid", number_at(in, layer, "layerDefUid", -1));
        size_t variety = 0;
        self.definitions = json_object_get(definition, "intGridValues");
        self.backdrop = number_grid_backdrop(&self.numbers, self.numbers.box, UINT32_MAX, &variety);
        if (variety == 1 && level->grids < 2) self.backdrop = 0;
        self.is_solid = choice_picks(in, CHOICE_SOLID, self.name);
        self.is_one_way = choice_picks(in, CHOICE_ONE_WAY, self.name) || name_means(self.name, MEANS_ONE_WAY);
        self.solid = tile_grid_open(self.numbers.box);
        add_values(&self);
        tile_grid_close(&self.solid);
    }
    ARRAY_FREE(&self.values);
    free(self.numbers.numbers);
}

// ---- Levels

static bool is_of_type(const json_t *layer, const char *type) {
    return strcmp(text_at(layer, "__type"), type) == 0;
}

static bool is_taken(importer *in, const json_t *layer) {
    return choice_picks(in, CHOICE_LAYER, text_at(layer, "__identifier")) || !choice_is_given(in, CHOICE_LAYER);
}

// Why a grid is left out unless an option names it, or NULL. Pictures count only where there are no values.
static const char *reason_against(const ldtk_level *level, const json_t *layer) {
    const char *name = text_at(layer, "__identifier");
    if (choice_is_given(level->in, CHOICE_LAYER) || choice_picks(level->in, CHOICE_SOLID, name) ||
        name_means(name, MEANS_COLLISION))
        return NULL;
    if (!flag_at(layer, "visible", true)) return "hidden layers (see --layer)";
    if (name_means(name, MEANS_SCENERY)) return "layers of scenery (see --layer)";
    return level->grids && !is_of_type(layer, "IntGrid") ? "layers of pictures (see --layer)" : NULL;
}

static void add_layer(const ldtk_level *level, json_t *layer) {
    importer *in = level->in;
    const char *name = text_at(layer, "__identifier");
    if (!is_taken(in, layer)) {
        import_leave_out(in, "layers that --layer does not name", "%s", name);
    } else if (is_of_type(layer, "Entities")) {
        const char *group = import_name(in, in->body_names, level->group, name);
        FOR_EACH_ITEM(in, entity, list_at(in, layer, "entityInstances")) add_entity(level, layer, group, entity);
    } else if (reason_against(level, layer)) {
        import_leave_out(in, reason_against(level, layer), "%s", name);
    } else {
        add_grid_layer(level, layer, !is_of_type(layer, "IntGrid"));
    }
}

static bool has_any_value(const json_t *layer) {
    const json_t *values = json_object_get(layer, "intGridCsv");
    for (size_t i = 0; i < json_array_size(values); i++)
        if (json_number_value(json_array_get(values, i)) != 0) return true;
    return json_array_size(json_object_get(layer, "intGrid")) > 0;
}

static void add_level(ldtk_level level, json_t *node) {
    importer *in = level.in;
    const char *name = text_at(node, "identifier"), *relative = text_at(node, "externalRelPath");
    in->place = import_text(in, "level '%s'", name);
    if (*relative && !list_at(in, node, "layerInstances")) node = source_open(in, in->path, relative, "level").root;
    json_t *layers = list_at(in, node, "layerInstances");
    if (!layers) import_refuse(in, "it has no 'layerInstances'");
    FOR_EACH_ITEM(in, layer, layers) {
        if (!is_taken(in, layer) || !is_of_type(layer, "IntGrid") || reason_against(&level, layer) ||
            !has_any_value(layer))
            continue;
        level.grids++;
        level.has_collision_layer |= name_means(text_at(layer, "__identifier"), MEANS_COLLISION);
    }
    // The first is on top, and so is to be drawn last.
    for (size_t i = json_array_size(layers); i-- > 0 && in->status == EXIT_OK;) {
        in->place = import_text(in, "level '%s', layer '%s'", name, text_at(json_array_get(layers, i), "__identifier"));
        add_layer(&level, json_array_get(layers, i));
    }
    name_fields(in, node, name);
    if (*text_at(node, "bgRelPath")) import_leave_out(in, "background images", "%s", text_at(node, "bgRelPath"));
}

typedef struct placed_level {
    json_t *node;
    spot corner; // the upper left one
} placed_level;
typedef ARRAY(placed_level) level_list;

// The levels of a linear world have no places of their own, and are put end to end.
static void choose_levels(importer *in, const json_t *world, level_list *chosen) {
    bool in_row = strcmp(text_at(world, "worldLayout"), "LinearHorizontal") == 0;
    bool in_column = strcmp(text_at(world, "worldLayout"), "LinearVertical") == 0;
    spot next = {0};
    FOR_EACH_ITEM(in, node, list_at(in, world, "levels")) {
        const char *name = text_at(node, "identifier");
        if (choice_is_given(in, CHOICE_LEVEL) ? !choice_picks(in, CHOICE_LEVEL, name) : chosen->count > 0) {
            import_leave_out(in, "other levels (see --level)", "%s", name);
            continue;
        }
        spot stated = {number_at(in, node, "worldX", 0), number_at(in, node, "worldY", 0)};
        ARRAY_PUSH(chosen, (placed_level){node, in_row || in_column ? next : stated});
        next.x += in_row ? number_at(in, node, "pxWid", 0) : 0;
        next.y += in_column ? number_at(in, node, "pxHei", 0) : 0;
    }
}

// "Game/Cellar.ldtkl" belongs to "Game.ldtk", which has the names of its values.
static const json_t *project_beside(importer *in) {
    char *resolved = path_resolve(in->path), *folder = path_folder(resolved), *path = string_printf("%s.ldtk", folder);
    const json_t *project =
        !in->options->refuse_other_files && path_is_file(path) ? source_open(in, in->path, path, "project").root : NULL;
    free(resolved);
    free(folder);
    free(path);
    return project;
}

void import_ldtk(importer *self, json_t *root) {
    json_t *own_layers = json_object_get(root, "layerInstances");
    const json_t *project = own_layers ? project_beside(self) : root;
    json_t *lone = json_pack("{s:[O]}", "levels", root);
    level_list chosen = {0};
    choose_levels(self, own_layers ? lone : root, &chosen);
    FOR_EACH_ITEM(self, world, list_at(self, root, "worlds")) choose_levels(self, world, &chosen);
    if (!chosen.count && !choice_is_given(self, CHOICE_LEVEL)) import_refuse(self, "it has no levels");
    double scale = self->options->scale;
    if (!(scale > 0))
        scale = number_at(self, project, "defaultGridSize",
                          number_at(self, json_array_get(own_layers, 0), "__gridSize", 16));
    if (!(scale >= 0.001)) import_refuse(self, "the size of its grid is not above 0");
    for (size_t i = 0; i < chosen.count && self->status == EXIT_OK; i++) {
        placed_level own = chosen.items[i], first = chosen.items[0];
        double floor_y = first.corner.y + number_at(self, first.node, "pxHei", 0);
        ldtk_level level = {self, json_object_get(project, "defs"), .scale = scale,
                            .to_world = mapping_of(1 / scale, -1 / scale, (own.corner.x - first.corner.x) / scale,
                                                   (floor_y - own.corner.y) / scale)};
        if (chosen.count > 1) level.group = import_name(self, self->body_names, NULL, text_at(own.node, "identifier"));
        add_level(level, own.node);
    }
    ARRAY_FREE(&chosen);
    json_decref(lone);
}
