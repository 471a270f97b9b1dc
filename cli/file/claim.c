#include "file/claim.h"

#include "base/arena.h"
#include "base/map.h"
#include "file/path.h"

#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DESCRIPTORS_SEARCHED = 64 }; // shells redirect 0 to 9, and bash's process substitution counts down from 63

static const output_kind input = {0}, unclaimed = {0};

// The use of each resolved path, for the life of the process.
static struct {
    pthread_mutex_t lock;
    string_map kinds;
    arena pool;
} uses = {.lock = PTHREAD_MUTEX_INITIALIZER};

// Returns the earlier use, if there is one. Otherwise it records `kind`, if that is given, and returns NULL.
static const output_kind *record_use(const char *path, const output_kind *kind) {
    char *resolved = path_resolve(path);
    pthread_mutex_lock(&uses.lock);
    const output_kind *const *earlier = map_find(&uses.kinds, resolved, strlen(resolved));
    if (!earlier && kind)
        map_put(&uses.kinds, arena_string(&uses.pool, resolved, strlen(resolved)),
                arena_copy(&uses.pool, &kind, 1, sizeof(const output_kind *)));
    pthread_mutex_unlock(&uses.lock);
    free(resolved);
    return earlier ? *earlier : NULL;
}

void output_protect_input(const char *path) {
    if (strcmp(path, "-") == 0) path = "/dev/stdin";
    if (path_is_file(path)) record_use(path, &input);
}

int output_inherited_descriptor(const char *path) {
    struct stat named, held;
    if (stat(path, &named) != 0 || S_ISCHR(named.st_mode)) return -1;
    for (int descriptor = STDOUT_FILENO; descriptor < DESCRIPTORS_SEARCHED; descriptor++)
        if (fstat(descriptor, &held) == 0 && held.st_dev == named.st_dev && held.st_ino == named.st_ino &&
            (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY)
            return descriptor;
    return -1;
}

// Resolved first, because "missing/../file" names no file until output_open has made the folder.
static bool would_lose_contents(const char *path, const output_kind *kind) {
    char *resolved = path_resolve(path);
    struct stat info;
    bool occupied = stat(resolved, &info) == 0 && S_ISREG(info.st_mode) && info.st_size > 0;
    bool lost = occupied && output_inherited_descriptor(resolved) < 0 && !(kind && kind->may_replace(resolved));
    free(resolved);
    return lost;
}

exit_status output_claim(const char *path, const output_kind *kind) {
    if (strcmp(path, "-") == 0 || (path_exists(path) && !path_is_file(path))) return EXIT_OK;
    const output_kind *earlier = record_use(path, NULL);
    if (earlier == &input) return complain(EXIT_INVALID, "will not write %s: it is an input of this command", path);
    if (earlier == kind || earlier == &unclaimed) return EXIT_OK;
    if (earlier) return complain(EXIT_INVALID, "two outputs would be written to %s; give each its own file", path);
    if (would_lose_contents(path, kind))
        return complain(EXIT_INVALID, "will not replace %s, which is not %s; move it, or choose another name", path,
                        kind->noun);
    record_use(path, kind);
    return EXIT_OK;
}

exit_status output_check_claimed(const char *path) {
    const output_kind *use = record_use(path, NULL);
    if (use == &input || (!use && would_lose_contents(path, NULL)))
        return complain(EXIT_INVALID, "will not replace %s; move it, or choose another name", path);
    record_use(path, &unclaimed);
    return EXIT_OK;
}
