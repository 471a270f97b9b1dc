// Finds fonts on this machine.
#ifndef TOPPLE_WINDOW_FONTS_H
#define TOPPLE_WINDOW_FONTS_H

#include "ui/canvas.h"

// Gives the path of a font file for each face, in order: the one that TOPPLE_FONT names, or else the best of those
// that are installed. Reports it when there is none at all.
exit_status fonts_find(string_list *paths);

#endif
