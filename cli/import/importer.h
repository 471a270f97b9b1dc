// What every format's reader works with: the scenario that it builds, its names, and refusals.
//
// The first refusal is reported and kept. A reader may run on after one, with the fallbacks that it was given, but
// every loop that could be long checks `status`.
#ifndef TOPPLE_IMPORT_IMPORTER_H
#define TOPPLE_IMPORT_IMPORTER_H

#include "base/arena.h"
#include "import/import.h"

typedef struct importer {
    const import_options *options;
    const char *path;
    const char *place; // for messages: "layer 'Ground'", or NULL
    exit_status status;
    json_t *scene;                    // as in plain/plain.h, but a name keeps its dots, which become groups at the end
    json_t *bodies, *joints;          // the scene's lists
    json_t *body_names, *joint_names; // those that are taken
    json_t *left_out;                 // for each reason, a set of names
    json_t *filter_groups;            // the number that the key `group` has for each of the engine's
    json_t *offered;                  // for each option, the set of names that the file has for it
    json_t *files;                    // the tree of each that has been read, by its resolved path
    size_t bytes, cells, points;      // spent against the limits
    arena pool;
} importer;

// Always false.
bool import_refuse(importer *self, const char *format, ...) PRINTF_LIKE(2, 3);

// False, after a refusal, once the level has taken more than its limit. Tiles and templates multiply what a file holds.
bool import_spend_points(importer *self, size_t count);

// Names something that the scenario lacks, or has only in part. `why` is a heading, which is shared.
void import_leave_out(importer *self, const char *why, const char *format, ...) PRINTF_LIKE(3, 4);

// It lasts as long as the importer, is valid UTF-8, and holds no control character or line break.
const char *import_text(importer *self, const char *format, ...) PRINTF_LIKE(2, 3);

// ---- names.c

// A name that `taken` lacks and then has: "group.wanted", with what a name cannot hold replaced, and a number after it
// if it must have one. `group` may be NULL.
const char *import_name(importer *self, json_t *taken, const char *group, const char *wanted);

// The same for a name whose dots are to stay.
const char *import_dotted_name(importer *self, json_t *taken, const char *wanted);

// Moves the bodies and joints whose names have dots into `groups`, keeping their order.
void import_nest_names(importer *self);

// ---- The formats

// Adds the bodies and joints in the order of their creation.
void import_save(importer *self, const void *bytes, size_t size);
void import_recording(importer *self, const void *bytes, size_t size);

void import_tiled(importer *self, json_t *root);
void import_ldtk(importer *self, json_t *root);
void import_rube(importer *self, json_t *root);

#endif
