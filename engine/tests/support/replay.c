// Stands in for libFuzzer: gives a fuzz target each file under the paths on the command line.
#include <ftw.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_OPEN_FOLDERS = 16 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static int replayed;

static int replay(const char *path, const struct stat *info, int kind) {
    if (kind != FTW_F) return kind != FTW_D;
    size_t size = (size_t)info->st_size;
    uint8_t *bytes = malloc(size ? size : 1);
    FILE *file = fopen(path, "rb");
    int failed = !bytes || !file || fread(bytes, 1, size, file) != size;
    puts(path);
    fflush(stdout);
    if (!failed) LLVMFuzzerTestOneInput(bytes, size);
    if (file) fclose(file);
    free(bytes);
    replayed++;
    return failed;
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++)
        if (ftw(argv[i], replay, MOST_OPEN_FOLDERS) != 0) return EXIT_FAILURE;
    return replayed ? EXIT_SUCCESS : EXIT_FAILURE;
}
