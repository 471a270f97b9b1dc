// The colours of the interface. Those of the world are in picture/color.h.
#ifndef TOPPLE_UI_THEME_H
#define TOPPLE_UI_THEME_H

#include "picture/color.h"

#define THEME_BAR 0x1b212dffu
#define THEME_CARD 0x1e2533f6u
#define THEME_POPUP 0x283143ffu
#define THEME_LINE 0x323d52ffu
#define THEME_WELL 0x11151dffu // behind plots
#define THEME_HOVER 0xffffff16u
#define THEME_SHADE 0x0a0d13c0u // over what a popup hides
#define THEME_TEXT COLOR_TEXT
#define THEME_DIM 0x95a2b9ffu
#define THEME_FAINT 0x66738bffu
#define THEME_ACCENT 0x5cb8f2ffu
#define THEME_SELECTION 0xffffffffu
#define THEME_GOOD 0x6fdc9bffu
#define THEME_WARNING 0xffb454ffu
#define THEME_BAD 0xff6673ffu
#define THEME_SCRIPT 0xb69cf5ffu

#endif
