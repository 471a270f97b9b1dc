#include "file/path.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 }; // to follow, as in Linux

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

char *path_folder(const char *path) {
    int length = (int)(path_name(path) - path);
    return length ? string_printf("%.*s", length > 1 ? length - 1 : 1, path) : string_copy(".");
}

char *path_join(const char *folder, const char *name) {
    if (*name == '/' || strcmp(folder, ".") == 0) return string_copy(name);
    return string_printf("%s%s%s", folder, string_ends_with(folder, "/") ? "" : "/", name);
}

bool path_has_extension(const char *path, const char *extension) {
    return strcasecmp(path_extension(path), extension) == 0;
}

static char *resolve(const char *path, int *links_left);

// `folder` is resolved already.
static char *resolve_within(const char *folder, const char *name, int *links_left) {
    if (!*name || strcmp(name, ".") == 0) return string_copy(folder);
    if (strcmp(name, "..") == 0) return path_folder(folder);
    char *joined = path_join(folder, name), target[PATH_MAX] = {0};
    if (readlink(joined, target, sizeof target - 1) < 0 || --*links_left < 0) return joined;
    free(joined);
    char *followed = path_join(folder, target), *resolved = resolve(followed, links_left);
    free(followed);
    return resolved;
}

static char *resolve(const char *path, int *links_left) {
    char *resolved = realpath(path, NULL);
    if (resolved) return resolved;
    if (strcmp(path, ".") == 0 || strcmp(path, "/") == 0) return string_copy(path);
    char *parent = path_folder(path), *folder = resolve(parent, links_left);
    resolved = resolve_within(folder, path_name(path), links_left);
    free(folder);
    free(parent);
    return resolved;
}

char *path_resolve(const char *path) {
    return resolve(path, &(int){MOST_LINKS});
}

char *path_from_here(const char *path) {
    char *here = path_resolve("."), *whole = path_join(here, path), *rest = NULL;
    text_buffer clean = {0};
    for (char *part = strtok_r(whole, "/", &rest); part; part = strtok_r(NULL, "/", &rest)) {
        if (strcmp(part, "..") == 0 && clean.length)
            text_truncate(&clean, (size_t)(strrchr(clean.chars, '/') - clean.chars));
        if (strcmp(part, "..") != 0 && strcmp(part, ".") != 0) text_printf(&clean, "/%s", part);
    }
    char *prefix = path_join(here, "");
    bool within = string_starts_with(text_string(&clean), prefix);
    char *seen = string_copy(clean.length ? clean.chars + (within ? strlen(prefix) : 0) : "/");
    text_free(&clean);
    free(prefix);
    free(whole);
    free(here);
    return seen;
}

bool path_exists(const char *path) {
    struct stat info;
    return stat(path, &info) == 0;
}

bool path_is_file(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

bool path_is_folder(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool path_contents_start_with(const char *path, const char *start) {
    static const char space[] = " \t\r\n", mark[] = "\xef\xbb\xbf";
    char head[1024] = {0};
    FILE *stream = fopen(path, "rb");
    if (!stream) return false;
    head[fread(head, 1, sizeof head - 1, stream)] = '\0';
    fclose(stream);
    const char *at = head + (string_starts_with(head, mark) ? strlen(mark) : 0);
    for (; *(start += strspn(start, space)); start++, at++)
        if (*(at += strspn(at, space)) != *start) return false;
    return true;
}

int path_make_folders(const char *folder) {
    if (path_is_folder(folder)) return 0;
    char *parent = path_folder(folder);
    int cause = strcmp(parent, folder) == 0 ? ENOENT : path_make_folders(parent);
    free(parent);
    if (cause) return cause;
    return mkdir(folder, 0777) == 0 || path_is_folder(folder) ? 0 : errno;
}

static int read_stream(FILE *stream, size_t most, text_buffer *out) {
    struct stat info;
    if (fstat(fileno(stream), &info) == 0 && S_ISREG(info.st_mode) && (size_t)info.st_size > most) return EFBIG;
    char chunk[1 << 14];
    for (size_t total = 0; !feof(stream);) {
        size_t count = fread(chunk, 1, sizeof chunk, stream);
        if (ferror(stream)) return errno;
        total += count;
        if (total > most) return EFBIG;
        text_append_bytes(out, chunk, count);
    }
    return 0;
}

int path_read(const char *path, size_t most, text_buffer *out) {
    if (strcmp(path, "-") == 0) return read_stream(stdin, most, out);
    FILE *stream = fopen(path, "rb");
    if (!stream) return errno;
    int cause = read_stream(stream, most, out);
    fclose(stream);
    return cause;
}

int path_list_folder(const char *folder, const char *skipped, string_list *out) {
    DIR *listing = opendir(folder);
    if (!listing) return errno;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *name = entry->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && !strchr(skipped, *name))
            ARRAY_PUSH(out, path_join(folder, name));
    }
    closedir(listing);
    string_list_sort(out);
    return 0;
}

typedef struct open_folder {
    const struct open_folder *parent;
    struct stat info;
} open_folder;

static int list_below(const char *path, const char *skipped, const open_folder *parent, string_list *out) {
    open_folder here = {.parent = parent};
    if (stat(path, &here.info) != 0 || !S_ISDIR(here.info.st_mode)) {
        ARRAY_PUSH(out, string_copy(path));
        return 0;
    }
    for (; parent; parent = parent->parent)
        if (parent->info.st_ino == here.info.st_ino && parent->info.st_dev == here.info.st_dev) return 0;
    string_list children = {0};
    int cause = path_list_folder(path, skipped, &children);
    for (size_t i = 0; i < children.count && !cause; i++) cause = list_below(children.items[i], skipped, &here, out);
    string_list_free(&children);
    return cause;
}

int path_list_files(const char *folder, const char *skipped, string_list *out) {
    return path_is_folder(folder) ? list_below(folder, skipped, NULL, out) : ENOENT;
}

exit_status path_failure_status(int cause) {
    bool misnamed = cause == ENOENT || cause == ENOTDIR || cause == EISDIR || cause == ENAMETOOLONG;
    return misnamed || cause == EFBIG ? EXIT_INVALID : EXIT_MACHINE;
}
