#include "text/plane.h"
