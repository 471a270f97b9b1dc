#include "file/output.h"

#include "base/temporary.h"
#include "file/path.h"
#include "text/text.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static atomic_uint temporaries_made;

static void discard_and_die(int signal_number) {
    temporary_remove_all();
    raise(signal_number);
}

void output_handle_signals(void) {
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = discard_and_die, .sa_flags = (int)SA_RESETHAND}, inherited;
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        if (sigaction(fatal[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaction(fatal[i], &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static exit_status give_up(output_file *file, int cause) {
    const char *name = strcmp(file->path, "-") == 0 ? "standard output" : file->path;
    complain(EXIT_MACHINE, "cannot write %s: %s", name, strerror(cause ? cause : EIO));
    output_discard(file);
    return EXIT_MACHINE;
}

static FILE *open_temporary(output_file *file) {
    char *folder = path_folder(file->target);
    path_make_folders(folder);
    file->temporary = string_printf("%s/.topple-%ld-%u.tmp", folder, (long)getpid(), temporaries_made++);
    free(folder);
    temporary_remember(file->temporary);
    return fopen(file->temporary, "wb");
}

// The new file takes the old one's permissions, and replaces what a link points to rather than the link.
static FILE *open_replacement(output_file *file) {
    struct stat old;
    bool exists = stat(file->target, &old) == 0;
    if (exists && access(file->target, W_OK) != 0) return NULL;
    FILE *stream = open_temporary(file);
    if (stream && exists) fchmod(fileno(stream), old.st_mode & 0777);
    return stream;
}

exit_status output_open(output_file *file, const char *path) {
    *file = (output_file){0};
    int inherited = strcmp(path, "-") == 0 ? STDOUT_FILENO : output_inherited_descriptor(path);
    bool in_place = inherited >= 0 || (path_exists(path) && !path_is_file(path)) || string_ends_with(path, "/");
    if (!in_place && output_check_claimed(path) != EXIT_OK) return EXIT_INVALID;
    *file = (output_file){.path = string_copy(path), .target = in_place ? NULL : path_resolve(path)};
    if (inherited >= 0)
        file->stream = inherited == STDOUT_FILENO ? stdout : fdopen(dup(inherited), "wb");
    else
        file->stream = in_place ? fopen(path, "wb") : open_replacement(file);
    return file->stream ? EXIT_OK : give_up(file, errno);
}

static bool close_stream(output_file *file) {
    FILE *stream = file->stream;
    file->stream = NULL;
    if (stream == stdout) clearerr(stdout);
    return !stream || stream == stdout || fclose(stream) == 0;
}

exit_status output_seal(output_file *file) {
    if (!file->stream) return EXIT_OK;
    bool written = fflush(file->stream) == 0 && !ferror(file->stream);
    if (written && file->temporary) written = fsync(fileno(file->stream)) == 0 || errno == EINVAL;
    return written && close_stream(file) ? EXIT_OK : give_up(file, errno);
}

exit_status output_commit(output_file *file) {
    if (output_seal(file) != EXIT_OK) return EXIT_MACHINE;
    if (file->temporary && rename(file->temporary, file->target) != 0) return give_up(file, errno);
    output_discard(file);
    return EXIT_OK;
}

void output_discard(output_file *file) {
    close_stream(file);
    if (file->temporary) {
        unlink(file->temporary);
        if (temporary_forget(file->temporary)) free(file->temporary);
    }
    free(file->path);
    free(file->target);
    *file = (output_file){0};
}

exit_status output_flush(void) {
    return output_commit(&(output_file){.stream = stdout, .path = string_copy("-")});
}

exit_status output_write_whole(const char *path, const void *bytes, size_t count) {
    output_file file;
    exit_status status = output_open(&file, path);
    if (status != EXIT_OK) return status;
    if (count) fwrite(bytes, 1, count, file.stream);
    return output_commit(&file);
}
