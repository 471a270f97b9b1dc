// Moves the characters that the script steers with `walk` and `jump`, as a game would: it keeps their speed along `up`.
#include "run/state.h"

#include "geometry/plane.h"

#include <math.h>

character *character_of(run *self, body_index body) {
    run_progress *progress = &self->progress;
    if (!progress->bodies.items[body].character) {
        ARRAY_PUSH(&progress->characters, (character){body});
        progress->bodies.items[body].character = (uint32_t)progress->characters.count;
    }
    return &progress->characters.items[progress->bodies.items[body].character - 1];
}

static tp_vec2 up_of(const tp_settings *settings) {
    if (!plane_equal(settings->up, (tp_vec2){0})) return plane_unit(settings->up);
    return plane_equal(settings->gravity, (tp_vec2){0}) ? (tp_vec2){0, 1} : plane_unit(tp_mul(settings->gravity, -1));
}

// On the ground it skids to a stop, as if its feet had a friction of 1.
static void keep_gained_velocity(character *one, const tp_move_result *result, tp_vec2 up, double braking) {
    one->rise += tp_dot(result->gained_velocity, up);
    one->skid -= tp_dot(result->gained_velocity, tp_left_of(up));
    if (result->ground.hit) one->skid = copysignf(fmaxf(fabsf(one->skid) - (float)braking, 0), one->skid);
}

// It rises by v dt + g dt^2 / 2, so every step lands on the exact parabola.
static tp_status move_character(run *self, character *one, const tp_body_def *def, const tp_settings *settings) {
    tp_vec2 up = up_of(settings);
    double dt = self->progress.dt;
    double gravity = def->character.floating ? 0 : (double)tp_dot(settings->gravity, up) * def->gravity_scale;
    float climb = (float)((one->rise + gravity * dt / 2) * dt);
    tp_vec2 motion = plane_along(tp_mul(up, climb), tp_left_of(up), (float)(-(one->walk + one->skid) * dt));
    tp_move_result result = {0};
    tp_status status = backend_act(self->world, one->body, &(body_action){ACTION_MOVE, motion, .result = &result});
    bool met_ceiling = climb > 0 && tp_dot(result.moved, up) < climb / 2;
    bool landed = result.ground.hit && climb <= 0;
    one->rise = met_ceiling || landed ? 0 : one->rise + gravity * dt;
    keep_gained_velocity(one, &result, up, fabs(gravity) * dt);
    return status;
}

static void drop_destroyed(run *self) {
    run_progress *progress = &self->progress;
    uint32_t kept = 0;
    for (size_t i = 0; i < progress->characters.count; i++) {
        character one = progress->characters.items[i];
        if (!backend_has_body(self->world, one.body)) continue;
        progress->characters.items[kept++] = one;
        progress->bodies.items[one.body].character = kept;
    }
    progress->characters.count = kept;
}

exit_status move_characters(run *self) {
    drop_destroyed(self);
    if (!self->progress.characters.count) return EXIT_OK;
    tp_settings settings = backend_get_settings(self->world);
    exit_status status = EXIT_OK;
    for (size_t i = 0; i < self->progress.characters.count && status == EXIT_OK; i++) {
        character *one = &self->progress.characters.items[i];
        tp_body_def def = backend_get_body(self->world, one->body);
        if (def.type == TP_KINEMATIC && def.enabled)
            status = check_engine(self, move_character(self, one, &def, &settings), "move the character '%s'",
                                  self->scene->bodies.items[one->body].name);
        one->walk = 0;
    }
    return status;
}
