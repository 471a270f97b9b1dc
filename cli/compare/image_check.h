// The part of a check that tests the golden images.
#ifndef TOPPLE_COMPARE_IMAGE_CHECK_H
#define TOPPLE_COMPARE_IMAGE_CHECK_H

#include "compare/check.h"
#include "compare/comparison.h"

typedef struct image_check {
    const check_request *request;
    verdict *result;
    text_buffer findings; // held back, so that they follow those about the trajectory
} image_check;

// Takes every step of the run's comparison with its golden.
void image_check_step(image_check *images, comparison *walk);
void image_check_end(image_check *images);

#endif
