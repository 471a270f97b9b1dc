#include "world/step_context.h"

void tpi_step_release_spaces(step_context *step) {
    memory *from = &step->world->memory;
    array_release(from, &step->workers[0].space);
    array_release(from, &step->space);
    array_release(from, &step->solved.start_velocities);
    array_release(from, &step->solved.accelerations);
}
