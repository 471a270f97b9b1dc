// A Tiled map: its layers, and what it says of which are solid. The format is that of Tiled's own reference.
#include "import/tiled.h"

typedef ARRAY(tiled_layer) layer_list;

static bool is_of_type(const tiled_layer *layer, const char *type) {
    return strcmp(text_at(layer->node, "type"), type) == 0;
}

static bool layer_means(const tiled_layer *layer, meaning wanted) {
    return name_means(text_at(layer->node, "name"), wanted) || name_means(text_at(layer->node, "class"), wanted);
}

static tiled_layer open_layer(importer *in, const tiled_layer *outer, json_t *node) {
    tiled_layer layer = *outer;
    layer.node = node;
    layer.name = *text_at(node, "name") ? text_at(node, "name") : "layer";
    in->place = import_text(in, "layer '%s'", layer.name);
    layer.offset.x += number_at(in, node, "offsetx", 0);
    layer.offset.y += number_at(in, node, "offsety", 0);
    layer.properties = outer->properties ? json_copy(outer->properties) : json_object();
    json_object_update_new(layer.properties, tiled_properties(node));
    import_spend_points(in, json_object_size(layer.properties));
    bool is_named = choice_picks(in, CHOICE_LAYER, layer.name),
         is_one_way = choice_picks(in, CHOICE_ONE_WAY, layer.name);
    layer.is_taken |= is_named;
    layer.is_solid |= choice_picks(in, CHOICE_SOLID, layer.name) || is_one_way;
    layer.is_one_way |= is_one_way || layer_means(&layer, MEANS_ONE_WAY);
    layer.is_collision |= flag_in(tiled_property(layer.properties, SAYS_SOLID), layer_means(&layer, MEANS_COLLISION));
    layer.is_collision &= !layer.is_one_way;
    layer.is_ground |= layer_means(&layer, MEANS_GROUND);
    layer.is_of_markers |= layer_means(&layer, MEANS_MARKER) || layer_means(&layer, MEANS_OPEN);
    layer.is_hidden |= !flag_at(node, "visible", true);
    layer.is_scenery |= layer_means(&layer, MEANS_SCENERY) || number_at(in, node, "parallaxx", 1) != 1 ||
                        number_at(in, node, "parallaxy", 1) != 1;
    if (is_named || layer.is_solid || layer.is_collision || layer.is_one_way)
        layer.is_hidden = layer.is_scenery = false;
    return layer;
}

static void list_layers(importer *in, const tiled_layer *outer, const json_t *holder, layer_list *out) {
    FOR_EACH_ITEM(in, node, list_at(in, holder, "layers")) {
        tiled_layer layer = open_layer(in, outer, node);
        ARRAY_PUSH(out, layer);
        if (is_of_type(&layer, "group")) list_layers(in, &layer, node, out);
    }
}

static void survey(tiled_map *map, const layer_list *layers) {
    FOR_EACH_ITEM(map->in, tileset, map->tilesets)
    map->marks_tiles = map->marks_tiles || tiled_marks_tiles(map, tileset);
    for (const tiled_layer *layer = layers->items; layers->count && layer < layers->items + layers->count; layer++) {
        bool of_tiles = is_of_type(layer, "tilelayer");
        if (!layer->is_taken || !(of_tiles || json_array_size(json_object_get(layer->node, "objects")))) continue;
        map->has_collision_layer |= layer->is_collision;
        map->plain_tile_layers += of_tiles && !layer->is_hidden && !layer->is_scenery;
        if (!of_tiles) map->has_bodies |= tiled_has_bodies(map, layer);
    }
}

static void add_layer(tiled_map *map, const tiled_layer *layer) {
    importer *in = map->in;
    // Scenery is better than nothing.
    bool has_better = map->plain_tile_layers || map->has_collision_layer || map->has_bodies;
    in->place = import_text(in, "layer '%s'", layer->name);
    if (is_of_type(layer, "group")) return;
    if (!layer->is_taken)
        import_leave_out(in, "layers that --layer does not name", "%s", layer->name);
    else if (is_of_type(layer, "objectgroup"))
        tiled_add_object_layer(map, layer);
    else if (!is_of_type(layer, "tilelayer"))
        import_leave_out(in, is_of_type(layer, "imagelayer") ? "image layers" : "layers of an unknown type", "%s",
                         layer->name);
    else if (layer->is_hidden && has_better)
        import_leave_out(in, "hidden layers (see --layer)", "%s", layer->name);
    else if (layer->is_scenery && has_better)
        import_leave_out(in, "layers of scenery (see --layer)", "%s", layer->name);
    else
        tiled_add_tile_layer(map, layer);
}

static void read_header(tiled_map *map) {
    importer *in = map->in;
    json_t *root = map->file.root, *properties = tiled_properties(root);
    const char *orientation = text_at(root, "orientation");
    if (*orientation && strcmp(orientation, "orthogonal") != 0)
        import_refuse(in, "its orientation is %s, and only orthogonal maps can be imported", orientation);
    map->cell.x = size_at(in, root, "tilewidth");
    map->cell.y = size_at(in, root, "tileheight");
    map->box = (cell_box){0, 0, whole_at(in, root, "width", 0), whole_at(in, root, "height", 0)};
    if (!flag_at(root, "infinite", false)) cells_fit(in, map->box);
    map->scale = in->options->scale > 0 ? in->options->scale : map->cell.y;
    map->to_world = mapping_of(1 / map->scale, -1 / map->scale, 0, (double)map->box.bottom * map->cell.y / map->scale);
    tiled_apply_properties(in, properties, false, NULL);
    json_decref(properties);
    FOR_EACH_ITEM(in, reference, list_at(in, root, "tilesets"))
    tiled_add_tileset(map, map->tilesets, in->path, reference);
}

void import_tiled(importer *self, json_t *root) {
    tiled_map map = {self, {self->path, root}, .tilesets = json_array(), .templates = json_object()};
    layer_list layers = {0};
    read_header(&map);
    list_layers(self, &(tiled_layer){.is_taken = !choice_is_given(self, CHOICE_LAYER)}, root, &layers);
    self->place = NULL;
    survey(&map, &layers);
    for (size_t i = 0; i < layers.count; i++) {
        if (self->status == EXIT_OK) add_layer(&map, &layers.items[i]);
        json_decref(layers.items[i].properties);
    }
    ARRAY_FREE(&layers);
    json_decref(map.tilesets);
    json_decref(map.templates);
}
