// Tiled's XML, read by Expat into the tree that its JSON would give, so that one reader serves both.
#include "import/source.h"

#include <expat.h>

enum { DEEPEST = 128 };

typedef struct open_element {
    const char *name;
    json_t *node; // that its children go into; NULL within what is of no use
} open_element;

typedef struct xml_reader {
    XML_Parser parser;
    json_t *root;
    open_element open[DEEPEST];
    size_t depth;
    text_buffer text;
    const char *fault;
} xml_reader;

typedef enum placing { IN_LIST, AS_MEMBER, AS_FLAG, AS_POINTS, AS_IMAGE, AS_GID, IN_PARENT } placing;

// The first row that fits is taken.
static const struct element_rule {
    const char *name, *parent; // NULL for any parent
    placing placing;
    const char *key, *type;
} rules[] = {
    {"tileset", "map", IN_LIST, "tilesets"},
    {"tileset", "template", AS_MEMBER, "tileset"},
    {"tileoffset", "tileset", AS_MEMBER, "tileoffset"},
    {"tile", "tileset", IN_LIST, "tiles"},
    {"tile", "data", AS_GID},
    {"tile", "chunk", AS_GID},
    {"image", NULL, AS_IMAGE},
    {"layer", NULL, IN_LIST, "layers", "tilelayer"},
    {"objectgroup", "tile", AS_MEMBER, "objectgroup"},
    {"objectgroup", NULL, IN_LIST, "layers", "objectgroup"},
    {"imagelayer", NULL, IN_LIST, "layers", "imagelayer"},
    {"group", NULL, IN_LIST, "layers", "group"},
    {"data", "layer", IN_PARENT},
    {"chunk", "data", IN_LIST, "chunks"},
    {"object", "template", AS_MEMBER, "object"},
    {"object", NULL, IN_LIST, "objects"},
    {"ellipse", "object", AS_FLAG},
    {"capsule", "object", AS_FLAG},
    {"point", "object", AS_FLAG},
    {"text", "object", AS_FLAG},
    {"polygon", "object", AS_POINTS},
    {"polyline", "object", AS_POINTS},
    {"properties", NULL, IN_PARENT},
    {"property", "properties", IN_LIST, "properties"},
};

static const struct element_rule *rule_for(const char *name, const char *parent) {
    for (const struct element_rule *rule = rules; rule < rules + COUNT_OF(rules); rule++)
        if (strcmp(rule->name, name) == 0 && (!rule->parent || strcmp(rule->parent, parent) == 0)) return rule;
    return NULL;
}

static void append_to(json_t *parent, const char *key, json_t *item) {
    if (!json_is_array(json_object_get(parent, key))) json_object_set_new(parent, key, json_array());
    json_array_append(json_object_get(parent, key), item);
}

// Returns the node that takes the element's children, which `parent` then holds.
static json_t *place(const struct element_rule *rule, json_t *parent, json_t *own) {
    json_t *gid = json_object_get(own, "gid");
    if (rule->type) json_object_set_new(own, "type", json_string(rule->type));
    switch (rule->placing) {
    case IN_LIST: append_to(parent, rule->key, own); return own;
    case AS_MEMBER: json_object_set(parent, rule->key, own); return own;
    case IN_PARENT: json_object_update_missing(parent, own); return parent;
    case AS_FLAG: json_object_set(parent, rule->name, json_true()); break;
    case AS_POINTS: json_object_set_new(parent, rule->name, json_string(text_at(own, "points"))); break;
    case AS_GID: append_to(parent, "data", gid ? gid : json_null()); break;
    case AS_IMAGE:
        json_object_set(parent, "imagewidth", json_object_get(own, "width"));
        json_object_set(parent, "imageheight", json_object_get(own, "height"));
        break;
    }
    return NULL;
}

static void stop(xml_reader *self, const char *fault) {
    self->fault = fault;
    XML_StopParser(self->parser, XML_FALSE);
}

static void begin_element(void *context, const XML_Char *name, const XML_Char **attributes) {
    xml_reader *self = context;
    if (self->depth == DEEPEST) stop(self, "its elements nest deeper than the limit of 128");
    if (self->fault) return;
    json_t *own = json_object();
    for (; *attributes; attributes += 2) json_object_set_new(own, attributes[0], json_string(attributes[1]));
    open_element element = {""};
    if (!self->depth) {
        json_object_set_new(own, "type", json_string(name));
        self->root = json_incref(own);
        element = (open_element){text_at(own, "type"), own};
    } else {
        open_element parent = self->open[self->depth - 1];
        const struct element_rule *rule = parent.node ? rule_for(name, parent.name) : NULL;
        if (rule) element = (open_element){rule->name, place(rule, parent.node, own)};
    }
    json_decref(own);
    self->open[self->depth++] = element;
    text_truncate(&self->text, 0);
}

static void take_text(void *context, const XML_Char *text, int length) {
    text_append_bytes(&((xml_reader *)context)->text, text, (size_t)length);
}

static void end_element(void *context, const XML_Char *name) {
    xml_reader *self = context;
    if (self->fault) return;
    json_t *node = self->open[--self->depth].node;
    const char *key = strcmp(name, "data") == 0 || strcmp(name, "chunk") == 0 ? "data"
                      : strcmp(name, "property") == 0                         ? "value"
                                                                              : NULL;
    if (node && key && !json_object_get(node, key))
        json_object_set_new(node, key, json_string(text_string(&self->text)));
    text_truncate(&self->text, 0);
}

static void refuse_entity(void *context, const XML_Char *name, int is_parameter, const XML_Char *value, int length,
                          const XML_Char *base, const XML_Char *system, const XML_Char *public,
                          const XML_Char *notation) {
    (void)name, (void)is_parameter, (void)value, (void)length, (void)base, (void)system, (void)public, (void)notation;
    stop(context, "it declares an entity, which Tiled never does");
}

json_t *source_from_xml(importer *self, const char *subject, const char *bytes, size_t size) {
    xml_reader reader = {XML_ParserCreate(NULL)};
    if (!reader.parser) memory_exhausted();
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, begin_element, end_element);
    XML_SetCharacterDataHandler(reader.parser, take_text);
    XML_SetEntityDeclHandler(reader.parser, refuse_entity);
    if (XML_Parse(reader.parser, bytes, (int)size, XML_TRUE) != XML_STATUS_OK) {
        import_refuse(self, "%s is not valid XML at line %lu, column %lu: %s", subject,
                      (unsigned long)XML_GetCurrentLineNumber(reader.parser),
                      (unsigned long)XML_GetCurrentColumnNumber(reader.parser) + 1,
                      reader.fault ? reader.fault : XML_ErrorString(XML_GetErrorCode(reader.parser)));
        json_decref(reader.root);
        reader.root = NULL;
    }
    XML_ParserFree(reader.parser);
    text_free(&reader.text);
    return reader.root;
}
