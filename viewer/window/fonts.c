#include "window/fonts.h"

#include "file/path.h"

#include <string.h>
#include <strings.h>

enum { CHOICES = 6 };

// By face, the best first.
static const char *const wanted[FACE_COUNT][CHOICES] = {
    [FACE_BODY] = {"DejaVuSans.ttf", "NotoSans-Regular.ttf", "LiberationSans-Regular.ttf", "Verdana.ttf", "Arial.ttf",
                   "Helvetica.ttc"},
    [FACE_BOLD] = {"DejaVuSans-Bold.ttf", "NotoSans-Bold.ttf", "LiberationSans-Bold.ttf", "Verdana Bold.ttf"},
    [FACE_MONO] = {"DejaVuSansMono.ttf", "NotoSansMono-Regular.ttf", "LiberationMono-Regular.ttf", "Menlo.ttc"},
};

// One that does not start with a slash is under the home folder.
static const char *const folders[] = {"/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts",
                                      "/Library/Fonts",   ".local/share/fonts",     ".fonts",
                                      "Library/Fonts"};

static string_list list_installed(void) {
    string_list files = {0};
    const char *home = getenv("HOME");
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        char *folder = path_join(home ? home : "/", folders[i]);
        if (path_is_folder(folder)) path_list_files(folder, ".", &files);
        free(folder);
    }
    return files;
}

static const char *best_for(face used, const string_list *files) {
    for (int rank = 0; rank < CHOICES && wanted[used][rank]; rank++)
        for (size_t i = 0; i < files->count; i++)
            if (strcmp(path_name(files->items[i]), wanted[used][rank]) == 0) return files->items[i];
    return NULL;
}

static const char *any_of(const string_list *files) {
    for (size_t i = 0; i < files->count; i++) {
        const char *extension = path_extension(files->items[i]);
        if (strcasecmp(extension, ".ttf") == 0 || strcasecmp(extension, ".otf") == 0) return files->items[i];
    }
    return NULL;
}

exit_status fonts_find(string_list *paths) {
    const char *plain = getenv("TOPPLE_FONT");
    if (plain && !*plain) plain = NULL;
    string_list files = plain ? (string_list){0} : list_installed();
    if (!plain) plain = best_for(FACE_BODY, &files);
    if (!plain) plain = any_of(&files);
    for (face used = 0; plain && used < FACE_COUNT; used++) {
        const char *best = best_for(used, &files);
        ARRAY_PUSH(paths, string_copy(best ? best : plain));
    }
    string_list_free(&files);
    if (paths->count) return EXIT_OK;
    return complain(EXIT_MACHINE, "found no font: install DejaVu Sans, or set TOPPLE_FONT to a .ttf file");
}
