// Readers for the options that shape a picture, which `render` and the viewer share.
#ifndef TOPPLE_COMMAND_PICTURE_OPTIONS_H
#define TOPPLE_COMMAND_PICTURE_OPTIONS_H

#include "command/option.h"

option_reader option_overlays; // overlay_set, which gains those of "contacts,joints" or "all"
option_reader option_size;     // int32_t[2], from "1280x720"
option_reader option_point;    // tp_vec2, from "1.5,-2"
option_reader option_length;   // float, above 0

#endif
