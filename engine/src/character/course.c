/* What a step does with a character. Before the solve it guesses its course, from its ride and its push, so that
 * dynamic bodies meet it as they would any kinematic body. After the solve it is known where those have gone, and the
 * character is put right. */
#include "character/controller.h"

static bool is_led(const tp_world *world, uint32_t body) {
    return is_character(world, body) && !(flags_of(world, body) & BODY_TARGETED);
}

/* A rider that moved with it would keep it from sleeping. */
static bool is_drowsy(const tp_world *world, uint32_t body) {
    return set_of_body(world, body) == SET_AWAKE && world->bodies.velocities[body].sleep_time > 0;
}

static ride ride_of(const step_context *step, uint32_t body, uint32_t ground, tp_pose start) {
    vec2 stride = extra_of(step->world, body_of_piece(step->world, ground))->motion.stride;
    return (ride){body, ground, start, .dt = step->dt, .stride = mul(stride, 1 / (float)step->slice_count)};
}

static vec2 guessed_course(step_context *step, uint32_t body, uint32_t pile);

static tp_pose guessed_pose(step_context *step, uint32_t body, uint32_t pile) {
    tp_world *world = step->world;
    tp_pose start = world->bodies.poses[body];
    if (set_of_body(world, body) == SET_KINEMATIC) {
        if (!is_led(world, body)) {
            return tpi_pose_after(start, tpi_planned_move(step, body));
        }
        start.position = add(start.position, guessed_course(step, body, pile));
        return tpi_kinematic_coast(step, body, start);
    }
    if (set_of_body(world, body) != SET_AWAKE || is_drowsy(world, body)) {
        return start;
    }
    rigid_motion path = {start, local_center_of(world, body), velocity_of(world, body),
                         world->bodies.velocities[body].spin};
    return tpi_motion_pose(&path, step->dt);
}

static vec2 guessed_course(step_context *step, uint32_t body, uint32_t pile) {
    tp_world *world = step->world;
    const character_motion *kept = &extra_of(world, body)->motion;
    vec2 course = add_scaled(kept->attempt, kept->wall_velocity, step->dt);
    uint32_t ground = pile < TALLEST_PILE ? tpi_ridden_piece(world, body) : NONE;
    if (ground != NONE) {
        uint32_t under = body_of_piece(world, ground);
        ride taken = ride_of(step, body, ground, world->bodies.poses[body]);
        taken.from = world->bodies.poses[under];
        taken.to = guessed_pose(step, under, pile + 1);
        taken.is_guess = type_of(world, under) == TP_DYNAMIC;
        course = add(course, sub(tpi_ride_end(world, &taken), taken.start.position));
    }
    return length(course) < LARGEST_LENGTH ? course : (vec2){0, 0};
}

static void begin_slice(const step_context *step, uint32_t body) {
    tp_world *world = step->world;
    character_motion *kept = edit_motion(world, body);
    const tp_character *own = &extra_of(world, body)->character;
    kept->is_led = kept->is_due = is_led(world, body);
    kept->is_yielding = own->mass > 0;
    tpi_begin_push(step, body);
}

#define FOR_EACH_LED(body, world)                                                                                      \
    for (uint32_t body##_place = 0, body; body##_place < (world)->kinematic.count; body##_place++)                     \
        if (extra_of(world, (body) = (world)->kinematic.items[body##_place])->motion.is_led)

tp_status tpi_plan_courses(step_context *step) {
    tp_world *world = step->world;
    uint32_t characters = 0;
    for (uint32_t i = 0; step->dt > 0 && i < world->kinematic.count; i++) {
        if (is_character(world, world->kinematic.items[i])) {
            begin_slice(step, world->kinematic.items[i]);
            characters++;
        }
    }
    if (characters == 0) {
        return TP_OK;
    }
    FOR_EACH_LED (body, world) {
        tpi_relay_push(world, body, 0);
    }
    FOR_EACH_LED (body, world) {
        edit_motion(world, body)->course = guessed_course(step, body, 0);
    }
    return TP_OK;
}

static void place_quietly(tp_world *world, uint32_t index, vec2 position) {
    body_table *bodies = &world->bodies;
    if (!same_vector(position, bodies->poses[index].position)) {
        tp_pose start = bodies->last_poses[index];
        tpi_body_place(world, index, (tp_pose){position, bodies->poses[index].rotation});
        bodies->last_poses[index] = start;
        tpi_indexes_prepare(world, IN_MOVING);
    }
}

void tpi_place_in_step(tp_world *world, uint32_t index, vec2 position) {
    body_table *bodies = &world->bodies;
    place_quietly(world, index, position);
    vec2 shift = sub(bodies->poses[index].position, bodies->last_poses[index].position);
    bodies->moves[index].x = shift.x;
    bodies->moves[index].y = shift.y;
}

static void finish_ride(step_context *step, uint32_t body, uint32_t chain) {
    tp_world *world = step->world;
    const body_table *bodies = &world->bodies;
    uint32_t ground = tpi_ridden_piece(world, body);
    uint32_t under = body_of_piece(world, ground);
    tp_pose end = bodies->last_poses[body];
    if (ground != NONE) {
        tpi_finish_course(step, under, chain + 1);
        ride taken = ride_of(step, body, ground, end);
        taken.to = bodies->poses[under];
        taken.from = is_active(set_of_body(world, under)) ? bodies->last_poses[under] : taken.to;
        end.position = tpi_ride_end(world, &taken);
    }
    const character_motion *kept = &extra_of(world, body)->motion;
    bool is_on_course = is_zero(kept->course) && is_zero(kept->attempt);
    if (is_on_course && same_pose(end, bodies->last_poses[body])) {
        return;
    }
    end = tpi_kinematic_coast(step, body, end);
    if (is_on_course && is_drowsy(world, under)) { /* it makes no move event */
        place_quietly(world, body, end.position);
        tpi_teleports_add(world, body);
    } else {
        tpi_place_in_step(world, body, end.position);
    }
}

void tpi_finish_course(step_context *step, uint32_t index, uint32_t chain) {
    tp_world *world = step->world;
    if (!extra_of(world, index)->motion.is_due || chain > LONGEST_CHAIN) {
        return;
    }
    character_motion *kept = edit_motion(world, index);
    kept->is_due = false;
    finish_ride(step, index, chain);
    kept->course = kept->wall_velocity = (vec2){0, 0};
    tpi_follow_push(step, index, chain);
}

/* The solve's sweeps have seen only the course that was guessed. */
static tp_status note_sensors(tp_world *world, uint32_t body) {
    vec2 start = world->bodies.last_poses[body].position, end = world->bodies.poses[body].position;
    if (world->sensor_count == 0 || same_vector(start, end)) {
        return TP_OK;
    }
    tpi_indexes_prepare(world, IN_ALL);
    return tpi_note_sensors_on_trail(world, body, &(trail){2, {start, end}},
                                     sub(start, extra_of(world, body)->motion.stride));
}

static uint32_t count_characters(const tp_world *world) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->kinematic.count; i++) {
        count += extra_of(world, world->kinematic.items[i])->motion.is_led;
    }
    return count;
}

tp_status tpi_finish_courses(step_context *step) {
    tp_world *world = step->world;
    uint32_t characters = step->moved ? count_characters(world) : 0;
    if (characters == 0) {
        return TP_OK;
    }
    TP_TRY(tpi_teleports_reserve(world, characters));
    FOR_EACH_LED (body, world) { /* so that a pusher meets the character that it pushes, and has that go first */
        place_quietly(world, body, sub(world->bodies.poses[body].position, extra_of(world, body)->motion.attempt));
    }
    FOR_EACH_LED (body, world) {
        tpi_finish_course(step, body, 0);
    }
    FOR_EACH_LED (body, world) {
        if (characters < world->kinematic.count || extra_of(world, body)->motion.is_yielding) {
            tpi_give_way(step, body);
        }
    }
    FOR_EACH_LED (body, world) {
        TP_TRY(note_sensors(world, body));
    }
    return TP_OK;
}

/* Makes the moves since the last step a part of this one, for events and blended poses. */
static void count_stride(const step_context *step, uint32_t body) {
    body_table *bodies = &step->world->bodies;
    character_motion *kept = edit_motion(step->world, body);
    tp_pose *start = &bodies->last_poses[body];
    start->position = sub(start->position, kept->stride);
    bodies->moves[body].x += kept->stride.x;
    bodies->moves[body].y += kept->stride.y;
    kept->velocity = mul(sub(bodies->poses[body].position, start->position), 1 / step->dt);
    kept->spin = bodies->moves[body].angle * (float)step->slice_count / step->dt;
    kept->stride = kept->push = kept->reported_velocity = (vec2){0, 0};
    kept->is_led = false;
}

tp_status tpi_count_strides(step_context *step) {
    const tp_world *world = step->world;
    for (uint32_t i = 0; step->moved && i < world->kinematic.count; i++) {
        if (world->bodies.records[world->kinematic.items[i]].extra != NONE) {
            count_stride(step, world->kinematic.items[i]);
        }
    }
    return TP_OK;
}
