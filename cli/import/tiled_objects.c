// Each object is a body, in a group that has its layer's name. One that is not solid is a marker: a static sensor.
#include "import/tiled.h"

#include "text/number.h"
#include "text/spelling.h"

#include <math.h>

// ---- Figures

static const char *scan_coordinate(importer *in, const char *at, double *out) {
    at += strspn(at, ", \t\r\n");
    bool is_negative = *at == '-';
    size_t length = scan_decimal(at + is_negative, out);
    if (!length || !(*out <= 1e10)) import_refuse(in, "its points are not pairs of numbers");
    *out = is_negative ? -*out : *out;
    return at + is_negative + length;
}

// XML has "0,0 16,0", and JSON a list.
static void read_points(importer *in, json_t *given, figure *out) {
    spot_list points = {0};
    FOR_EACH_ITEM(in, point, given)
    ARRAY_PUSH(&points, (spot){number_at(in, point, "x", 0), number_at(in, point, "y", 0)});
    for (const char *at = json_string_value(given); at && at[strspn(at, " \t\r\n")] && in->status == EXIT_OK;) {
        spot point = {0};
        at = scan_coordinate(in, scan_coordinate(in, at, &point.x), &point.y);
        ARRAY_PUSH(&points, point);
    }
    out->points = arena_copy(&in->pool, points.items, points.count, sizeof(spot));
    out->point_count = in->status == EXIT_OK ? points.count : 0;
    ARRAY_FREE(&points);
}

static mapping placement(importer *in, const json_t *object) {
    return mapping_then(mapping_turn(number_at(in, object, "rotation", 0)),
                        mapping_of(1, 1, number_at(in, object, "x", 0), number_at(in, object, "y", 0)));
}

// In the object's own frame. False for a point, or a box with no size, which older maps have for one.
static bool own_figure(importer *in, const json_t *object, figure *out) {
    json_t *polygon = json_object_get(object, "polygon"), *line = json_object_get(object, "polyline");
    *out = (figure){polygon                             ? FIGURE_POLYGON
                    : line                              ? FIGURE_LINE
                    : flag_at(object, "ellipse", false) ? FIGURE_ELLIPSE
                    : flag_at(object, "capsule", false) ? FIGURE_CAPSULE
                                                        : FIGURE_BOX,
                    {number_at(in, object, "width", 0), number_at(in, object, "height", 0)},
                    .map = mapping_of(1, 1, 0, 0)};
    if (polygon || line) read_points(in, polygon ? polygon : line, out);
    return polygon || line || (!flag_at(object, "point", false) && (out->size.x != 0 || out->size.y != 0));
}

json_t *tiled_tile_figures(tiled_map *map, const tiled_tile *tile, mapping from_tile, figure_list *out) {
    importer *in = map->in;
    const json_t *group = json_object_get(tile->node, "objectgroup");
    mapping from_group = mapping_then(
        mapping_of(1, 1, number_at(in, group, "offsetx", 0), number_at(in, group, "offsety", 0)), from_tile);
    json_t *properties = json_array();
    FOR_EACH_ITEM(in, given, tiled_tile_objects(map, tile)) {
        json_t *object = tiled_complete_object(map, tile->path, given);
        figure drawn;
        if (own_figure(in, object, &drawn) && import_spend_points(in, drawn.point_count + 1)) {
            drawn.map = mapping_then(placement(in, object), from_group);
            ARRAY_PUSH(out, drawn);
            json_array_append(properties, json_object_get(object, "properties"));
        } else {
            import_leave_out(in, "points within tiles", "tile %u", tile->gid & GID_NUMBER);
        }
        json_decref(object);
    }
    if (!out->count) ARRAY_PUSH(out, (figure){FIGURE_BOX, tile->size, .map = from_tile});
    return properties;
}

// ---- What an object is

typedef struct map_object {
    json_t *node, *properties;
    const char *name, *class;
    tiled_tile tile; // its gid is 0 if the object shows none
    bool is_point;
    figure drawn;
} map_object;

static map_object open_object(tiled_map *map, const tiled_layer *layer, json_t *given) {
    importer *in = map->in;
    in->place = import_text(in, "layer '%s', object %g", layer->name, number_at(in, given, "id", 0));
    map_object self = {tiled_complete_object(map, map->file.path, given), json_copy(layer->properties)};
    json_t *tilesets = json_object_get(self.node, "tilesets");
    uint32_t gid = (uint32_t)whole_at(in, self.node, "gid", 0);
    if (gid) self.tile = tiled_find_tile(map, tilesets ? tilesets : map->tilesets, gid);
    json_object_update_new(self.properties, tiled_properties(self.tile.node));
    json_object_update(self.properties, json_object_get(self.node, "properties"));
    self.name = text_at(self.node, "name");
    self.class = *tiled_class(self.node) ? tiled_class(self.node) : tiled_class(self.tile.node);
    self.is_point = !own_figure(in, self.node, &self.drawn) && !gid;
    import_spend_points(in, self.drawn.point_count + json_object_size(self.properties));
    return self;
}

static void close_object(map_object *self) {
    json_decref(self->node);
    json_decref(self->properties);
}

// NULL unless a property or the class gives one.
static const char *stated_type(const map_object *self) {
    static const char *const types[] = {"static", "kinematic", "dynamic"};
    const char *stated = json_string_value(tiled_property(self->properties, SAYS_BODY_TYPE));
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (words_match(stated ? stated : self->class, types[i])) return types[i];
    return NULL;
}

bool tiled_has_bodies(tiled_map *map, const tiled_layer *layer) {
    bool found = false;
    FOR_EACH_ITEM(map->in, given, list_at(map->in, layer->node, "objects")) {
        map_object object = open_object(map, layer, given);
        const char *type = stated_type(&object);
        found |= type && strcmp(type, "static") == 0;
        close_object(&object);
    }
    return found;
}

static bool is_picked(importer *in, const map_object *self, choice which) {
    bool picked = self->tile.gid && choice_picks(in, which, format_integer(self->tile.gid & GID_NUMBER).chars);
    picked |= choice_picks(in, which, self->name);
    return choice_picks(in, which, self->class) || picked;
}

static bool means(const map_object *self, meaning wanted) {
    return name_means(self->name, wanted) || name_means(self->class, wanted);
}

static bool is_solid(const tiled_map *map, const tiled_layer *layer, const map_object *self) {
    const char *type = stated_type(self);
    if (choice_is_given(map->in, CHOICE_SOLID))
        return is_picked(map->in, self, CHOICE_SOLID) || layer->is_solid || (type && strcmp(type, "static") != 0);
    json_t *mark = tiled_property(self->properties, SAYS_SOLID);
    if (flag_in(tiled_property(self->properties, SAYS_SENSOR), false)) return false;
    if (type || (mark && !self->tile.gid)) return flag_in(mark, true);
    if (layer->is_collision || layer->is_one_way || means(self, MEANS_COLLISION) || means(self, MEANS_ONE_WAY))
        return !means(self, MEANS_OPEN);
    if (layer->is_scenery || layer->is_of_markers || means(self, MEANS_MARKER) || means(self, MEANS_OPEN)) return false;
    if (!self->tile.gid && (layer->is_ground || means(self, MEANS_GROUND))) return true;
    if (layer->is_hidden || !flag_at(self->node, "visible", true)) return false;
    if (self->tile.gid && (mark || tiled_tile_objects(map, &self->tile))) return flag_in(mark, true);
    return !map->has_collision_layer && !map->has_bodies && !(self->tile.gid && map->marks_tiles);
}

static bool is_one_way(importer *in, const tiled_layer *layer, const map_object *self) {
    bool is_ledge = self->drawn.kind == FIGURE_LINE && words_match(self->class, "platform");
    return is_picked(in, self, CHOICE_ONE_WAY) || flag_in(tiled_property(self->properties, SAYS_ONE_WAY),
                                                          layer->is_one_way || is_ledge || means(self, MEANS_ONE_WAY));
}

// ---- Its body

// Where a tile object's own point is, in shares of its frame.
static spot alignment_of(const tiled_tile *tile) {
    const char *word = text_at(tile->set, "objectalignment");
    if (!*word || strcmp(word, "unspecified") == 0) return (spot){0, 1};
    return (spot){strstr(word, "left")    ? 0
                  : strstr(word, "right") ? 1
                                          : 0.5,
                  strstr(word, "top")      ? 0
                  : strstr(word, "bottom") ? 1
                                           : 0.5};
}

// In the object's own frame, where `middle` is the body's origin. Returns the properties of a tile's own shapes.
static json_t *list_figures(tiled_map *map, const map_object *self, figure_list *out, spot *middle) {
    spot size = self->drawn.size;
    *middle = (spot){0};
    if (self->tile.gid) {
        if (size.x == 0 || size.y == 0) size = self->tile.size;
        spot share = alignment_of(&self->tile);
        mapping to_own = mapping_of(1, 1, -share.x * size.x, -share.y * size.y);
        *middle = mapping_apply(to_own, (spot){size.x / 2, size.y / 2});
        return tiled_tile_figures(map, &self->tile, mapping_then(tiled_fit_tile(&self->tile, size), to_own), out);
    }
    double width = map->cell.y / 2;
    figure dot = {FIGURE_ELLIPSE, {width, width}, .map = mapping_of(1, 1, -width / 2, -width / 2)};
    ARRAY_PUSH(out, self->is_point ? dot : self->drawn);
    if (!self->is_point && self->drawn.kind < FIGURE_POLYGON) *middle = (spot){size.x / 2, size.y / 2};
    return NULL;
}

static void add_shapes(tiled_map *map, const tiled_layer *layer, const map_object *self, json_t *body) {
    importer *in = map->in;
    figure_list figures = {0};
    spot middle;
    json_t *properties = list_figures(map, self, &figures, &middle), *shapes = json_array();
    spot place = mapping_apply(placement(in, self->node), middle);
    json_object_set_new(
        body, "position",
        json_spot(mapping_apply(map->to_world, (spot){place.x + layer->offset.x, place.y + layer->offset.y})));
    json_t *angle = json_degrees(-number_at(in, self->node, "rotation", 0));
    if (angle) json_object_set_new(body, "angle", angle);
    mapping to_body = mapping_of(1 / map->scale, -1 / map->scale, -middle.x / map->scale, middle.y / map->scale);
    for (size_t i = 0; i < figures.count; i++) {
        size_t first = json_array_size(shapes);
        figures.items[i].map = mapping_then(figures.items[i].map, to_body);
        figure_add_shapes(in, &figures.items[i], strcmp(text_at(body, "type"), "dynamic") == 0, text_at(body, "name"),
                          shapes);
        for (json_t *own = json_array_get(properties, i); own && first < json_array_size(shapes); first++) {
            json_t *shape = json_array_get(shapes, first);
            tiled_apply_properties(in, own, false, shape);
            if (flag_in(tiled_property(own, SAYS_ONE_WAY), false)) json_object_set(shape, "one_way", json_true());
            if (flag_in(tiled_property(own, SAYS_SENSOR), false)) json_object_set(shape, "sensor", json_true());
        }
    }
    add_body_with_shapes(in, body, shapes);
    json_decref(properties);
    ARRAY_FREE(&figures);
}

static void add_object(tiled_map *map, const tiled_layer *layer, const char *group, const map_object *self) {
    importer *in = map->in;
    const char *wanted = *self->name    ? self->name
                         : *self->class ? self->class
                                        : import_text(in, "object%g", number_at(in, self->node, "id", 0));
    bool one_way = is_one_way(in, layer, self);
    bool solid = (is_solid(map, layer, self) || is_picked(in, self, CHOICE_ONE_WAY)) && !self->is_point;
    const char *type = stated_type(self);
    if (json_object_get(self->node, "text")) {
        import_leave_out(in, "texts", "%s.%s", group, wanted);
    } else if (!solid && !type && self->tile.gid && !*self->name && !*self->class && !layer->is_of_markers) {
        import_leave_out(in, "pictures with no name or class (see --solid), in layers", "%s", layer->name);
    } else {
        json_t *body = json_pack("{s:s, s:s, s:n}", "name", import_name(in, in->body_names, group, wanted), "type",
                                 type && !self->is_point ? type : "static", "position");
        if (!solid || one_way) json_object_set(body, solid ? "one_way" : "sensor", json_true());
        tiled_apply_properties(in, self->properties, true, body);
        add_shapes(map, layer, self, body);
    }
}

void tiled_add_object_layer(tiled_map *map, const tiled_layer *layer) {
    importer *in = map->in;
    const char *group = import_name(in, in->body_names, NULL, layer->name);
    FOR_EACH_ITEM(in, given, list_at(in, layer->node, "objects")) {
        map_object object = open_object(map, layer, given);
        if (in->status == EXIT_OK) add_object(map, layer, group, &object);
        close_object(&object);
    }
}
