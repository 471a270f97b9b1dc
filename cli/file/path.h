// This folder owns paths, and reading and writing files.
// This header is paths, folders and reading. Returned strings are to be freed.
#ifndef TOPPLE_FILE_PATH_H
#define TOPPLE_FILE_PATH_H

#include "text/text.h"

#include <stdbool.h>
#include <stddef.h>

char *path_folder(const char *path);                              // "a/b.c" gives "a", and "b.c" gives "."
char *path_join(const char *folder, const char *name);            // an absolute `name`, or the folder ".", gives `name`
const char *path_name(const char *path);                          // the part of `path` after its last slash
const char *path_extension(const char *path);                     // the part of the name from its last dot, or ""
bool path_has_extension(const char *path, const char *extension); // in any letter case

// Absolute, and with no links, "." or "..", so that every name of one file gives the same. The file need not exist.
char *path_resolve(const char *path);

// With no "." or "..", relative to the working folder if it lies within that, and otherwise absolute. Links are kept.
char *path_from_here(const char *path);

bool path_exists(const char *path);
bool path_is_file(const char *path); // an ordinary one, not a pipe or a device
bool path_is_folder(const char *path);

// Whether the file starts with `start`, apart from white space and a byte order mark, which editors and git may change.
bool path_contents_start_with(const char *path, const char *start);

// These return 0 or an errno value, and print nothing.
int path_make_folders(const char *folder);

// Appends the file, or standard input for "-". EFBIG if it holds more than `most` bytes.
int path_read(const char *path, size_t most, text_buffer *out);

// Appends the paths of all that is directly in `folder`, sorted, but for names that start with a character of
// `skipped`.
int path_list_folder(const char *folder, const char *skipped, string_list *out);

// Appends the files under `folder`, at any depth and in a fixed order. Names that start with one of the characters of
// `skipped` are left out, folders too. A link back to a folder being searched is not followed.
int path_list_files(const char *folder, const char *skipped, string_list *out);

// The exit status for a file that could not be read: naming the wrong file is bad usage, the rest is the machine's.
exit_status path_failure_status(int cause);

#endif
