// A level's files as JSON trees, and checked reads of their fields.
#ifndef TOPPLE_IMPORT_SOURCE_H
#define TOPPLE_IMPORT_SOURCE_H

#include "import/importer.h"

typedef struct level_file {
    const char *path;
    json_t *root; // an object, which lasts as long as the importer; NULL after a refusal
} level_file;

// JSON, or Tiled's XML. No message quotes the contents, since a level may name any file at all.
level_file source_parse(importer *self, const char *path, const char *bytes, size_t size);

// A file that the one at `from` names. Each is read once. `noun` is for messages: "tileset".
level_file source_open(importer *self, const char *from, const char *relative, const char *noun);

// xml.c: Tiled's XML in the form of its JSON, but that every attribute is a string. NULL after a refusal.
json_t *source_from_xml(importer *self, const char *subject, const char *bytes, size_t size);

// A field that is absent or null gives the fallback, and so does one that is refused. A number may be in a string.
double number_in(importer *self, const json_t *value, const char *key, double fallback); // within 1e10
double number_at(importer *self, const json_t *object, const char *key, double fallback);
int64_t whole_at(importer *self, const json_t *object, const char *key, int64_t fallback);
double size_at(importer *self, const json_t *object, const char *key);  // required, and above 0
json_t *list_at(importer *self, const json_t *object, const char *key); // NULL for none
const char *text_at(const json_t *object, const char *key);             // "" for none
bool flag_in(const json_t *value, bool fallback);
bool flag_at(const json_t *object, const char *key, bool fallback);

// Visits the items of a list until there is a refusal.
#define FOR_EACH_ITEM(self, item, list)                                                                                \
    for (json_t *item##_list = (list), *item = item##_list; item; item = NULL)                                         \
        for (size_t item##_index = 0; (self)->status == EXIT_OK && (item = json_array_get(item##_list, item##_index)); \
             item##_index++)

#endif
