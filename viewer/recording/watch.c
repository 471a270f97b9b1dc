#include "recording/watch.h"

#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static file_stamp stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (file_stamp){0};
    return (file_stamp){status.st_ino, (uint64_t)status.st_size, (uint64_t)status.st_mtim.tv_sec,
                        (uint64_t)status.st_mtim.tv_nsec};
}

void watch_add(file_watch *watch, const char *path) {
    for (size_t i = 0; i < watch->files.count; i++)
        if (strcmp(watch->files.items[i].path, path) == 0) return;
    ARRAY_PUSH(&watch->files, (watched_file){string_copy(path), stamp_of(path)});
}

bool watch_poll(file_watch *watch) {
    bool was_unsettled = watch->unsettled;
    watch->unsettled = false;
    for (size_t i = 0; i < watch->files.count; i++) {
        watched_file *file = &watch->files.items[i];
        file_stamp stamp = stamp_of(file->path);
        watch->unsettled |= memcmp(&stamp, &file->stamp, sizeof stamp) != 0;
        file->stamp = stamp;
    }
    return was_unsettled && !watch->unsettled;
}

void watch_free(file_watch *watch) {
    for (size_t i = 0; i < watch->files.count; i++) free(watch->files.items[i].path);
    ARRAY_FREE(&watch->files);
    watch->unsettled = false;
}
