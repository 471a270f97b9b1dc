// Tells the PNG files that Topple drew from everyone else's.
#ifndef TOPPLE_PICTURE_ORIGIN_H
#define TOPPLE_PICTURE_ORIGIN_H

#include <stdbool.h>

// The value of the PNG keyword "Software", in the chunk that follows the header.
#define IMAGE_SOFTWARE "Topple"

// False once an editor has saved the file again.
bool image_is_ours(const char *path);

#endif
