/* What each kind of queued command does. */
#include "batch/command.h"

#include "character/character.h"

/* What a command's def is, or null. */
#define QUEUED(array, number) ((number) != NONE ? &world->queue.array.items[(number)-1] : NULL)

/* A shape's def with its pointers made whole again. */
typedef struct whole_shape {
    tp_shape_def def;
    tp_geometry_def outline;
} whole_shape;

static const tp_shape_def *shape_def_in(const tp_world *world, const queued_command *command, whole_shape *whole) {
    const queued_shape *queued = QUEUED(shapes, command->shape_def);
    if (queued == NULL) {
        return NULL;
    }
    *whole = (whole_shape){queued->def, tpi_used_fields(&queued->outline)};
    whole->def.inline_geometry = queued->is_inline ? &whole->outline : NULL;
    const batch_queue *queue = &world->queue;
    tpi_point_at_arrays(
        &whole->outline, whole->outline.point_count > 0 ? queue->points.items + first_queued_point(queued) : NULL,
        bytes_after_points(&whole->outline) > 0 ? queue->cells.items + first_queued_byte(queued) : NULL);
    return &whole->def;
}

/* Puts in `body` the one that an earlier command created, unless `place` is 0. */
static tp_status follow_place(const tp_world *world, const char *name, uint32_t place, tp_body *body) {
    if (place == 0) {
        return TP_OK;
    }
    TP_REQUIRE(place <= world->queue.commands.count, "%s must be at most the batch's %u commands, got %u", name,
               world->queue.commands.count, place);
    *body = world->outcome.results.items[place - 1].body;
    return body->bits != 0
               ? TP_OK
               : tpi_fail(TP_ERROR_STALE, "%s is %u, but command %u has created no body", name, place, place - 1);
}

uint32_t tpi_command_body(const tp_world *world, const queued_command *command) {
    tp_body body = command->body;
    return follow_place(world, "place", command->place, &body) == TP_OK ? find_body(world, body) : NONE;
}

static tp_status create_shape(tp_world *world, const queued_command *command, tp_body body, tp_shape *out) {
    whole_shape whole;
    return tpi_shape_create(world, body, shape_def_in(world, command, &whole), out);
}

/* A body is not left without the shape that it was to have. */
static tp_status create_body(tp_world *world, const queued_command *command, tp_command_result *result) {
    tp_body body;
    TP_TRY(tpi_body_create(world, QUEUED(bodies, command->body_def), &body));
    tp_status status = command->shape_def != NONE ? create_shape(world, command, body, &result->shape) : TP_OK;
    if (status == TP_OK) {
        result->body = body;
    } else {
        (void)tpi_body_destroy(world, body);
    }
    return status;
}

/* As follow_place, for a joint that a gear couples. */
static tp_status follow_joint_place(const tp_world *world, const char *name, uint32_t place, tp_joint *joint) {
    if (place == 0) {
        return TP_OK;
    }
    TP_TRY(tpi_check_range(name, place, 1, world->queue.commands.count));
    *joint = world->outcome.results.items[place - 1].joint;
    return joint->bits != 0
               ? TP_OK
               : tpi_fail(TP_ERROR_STALE, "%s is %u, but command %u has created no joint", name, place, place - 1);
}

static tp_status create_joint(tp_world *world, const queued_command *command, tp_joint *out) {
    const tp_joint_def *queued = QUEUED(joints, command->joint_def);
    REQUIRE_GIVEN(queued);
    tp_joint_def def = *queued;
    if (def.type == TP_JOINT_GEAR) {
        TP_TRY(follow_joint_place(world, "place_a", command->place_a, &def.couples[0]));
        TP_TRY(follow_joint_place(world, "place", command->place, &def.couples[1]));
    } else {
        TP_TRY(follow_place(world, "place_a", command->place_a, &def.a));
        TP_TRY(follow_place(world, "place", command->place, &def.b));
    }
    return tpi_joint_create(world, &def, out);
}

static tp_status find_tagged_shape(const tp_world *world, const tag_table *tags, tp_body body, uint64_t tag,
                                   tp_shape *out) {
    RESOLVE(body, index, world, body)
    *out = shape_handle(world, tpi_find_tagged_shape(world, tags, index, tag));
    return out->bits != 0
               ? TP_OK
               : tpi_fail(TP_ERROR_STALE, "the body has no shape whose tag is %llu", (unsigned long long)tag);
}

static tp_status replace_shape(tp_world *world, const tag_table *tags, const queued_command *command, tp_body body) {
    tp_shape shape = command->shape;
    whole_shape whole;
    TP_TRY(finds_shape_by_tag(command) ? find_tagged_shape(world, tags, body, command->tag, &shape) : TP_OK);
    RESOLVE(shape, index, world, shape)
    uint64_t old_tag = world->shapes.records[index].tag;
    TP_TRY(tpi_shape_replace(world, shape, shape_def_in(world, command, &whole), command->flags));
    if (world->shapes.records[index].tag != old_tag) {
        tpi_note_new_tag(world, tags, index);
    }
    return TP_OK;
}

static tp_status set_switch(tp_world *world, tp_body body, int32_t option, tp_status set(tp_world *, tp_body, bool)) {
    TP_TRY(tpi_check_range("option", option, 0, 1));
    return set(world, body, option);
}

static bool is_whole(float value) {
    return value >= 0 && value < (float)INT32_MAX && value == (float)(int32_t)value;
}

static tp_status set_cell(tp_world *world, const queued_command *command) {
    vec2 place = command->vector;
    TP_REQUIRE(is_whole(place.x) && is_whole(place.y), "vector must be a whole column and row, got (%g, %g)", place.x,
               place.y);
    tp_cell_edit edit = {(uint32_t)place.x, (uint32_t)place.y, (uint32_t)command->option};
    return tpi_shape_set_cells(world, command->shape, &edit, 1, command->flags);
}

static tp_status explode(tp_world *world, const queued_command *command) {
    return tpi_world_explode(
        world, &(tp_explosion){command->tag, command->point, command->vector.x, command->vector.y, command->scalar});
}

static tp_status set_from_shape_def(tp_world *world, const queued_command *command) {
    const queued_shape *given = QUEUED(shapes, command->shape_def);
    REQUIRE_GIVEN(given);
    return command->kind == TP_COMMAND_SET_FIELD
               ? tpi_shape_set_field(world, command->shape, &given->def.field, command->flags)
               : tpi_contact_set_material(world, command->shape, command->other, &given->def.material,
                                          (tp_material_fields)command->option);
}

static tp_status set_name(tp_world *world, const queued_command *command) {
    const char *name = (const char *)QUEUED(cells, command->name);
    bool has_place = command->place != 0 && command->place <= world->queue.commands.count;
    tp_joint joint = has_place ? world->outcome.results.items[command->place - 1].joint : command->joint;
    if (joint.bits != 0) {
        return tpi_joint_set_name(world, joint, name);
    }
    tp_body body = command->body;
    TP_TRY(follow_place(world, "place", command->place, &body));
    return tpi_body_set_name(world, body, name);
}

static tp_status apply_action(tp_world *world, const queued_command *command, tp_body body, uint32_t move) {
    const vec2 none = {0, 0};
    vec2 vector = command->vector;
    switch (command->kind) {
    case TP_COMMAND_FORCE: return tpi_body_apply_force(world, body, vector, NULL, 0);
    case TP_COMMAND_FORCE_AT: return tpi_body_apply_force(world, body, vector, &command->point, 0);
    case TP_COMMAND_IMPULSE: return tpi_body_apply_impulse(world, body, vector, NULL, 0);
    case TP_COMMAND_IMPULSE_AT: return tpi_body_apply_impulse(world, body, vector, &command->point, 0);
    case TP_COMMAND_TORQUE: return tpi_body_apply_force(world, body, none, NULL, command->scalar);
    case TP_COMMAND_ANGULAR_IMPULSE: return tpi_body_apply_impulse(world, body, none, NULL, command->scalar);
    case TP_COMMAND_SET_VELOCITY: return tpi_body_set_velocity(world, body, vector);
    case TP_COMMAND_SET_SPIN: return tpi_body_set_spin(world, body, command->scalar);
    case TP_COMMAND_SET_POSE: return tpi_body_set_pose(world, body, command->point, command->scalar, command->flags);
    case TP_COMMAND_SET_TYPE: return tpi_body_set_type(world, body, command->option, command->flags);
    case TP_COMMAND_SET_AWAKE: return set_switch(world, body, command->option, tpi_body_set_awake);
    case TP_COMMAND_SET_ENABLED: return set_switch(world, body, command->option, tpi_body_set_enabled);
    case TP_COMMAND_MOVE:
        return tpi_body_move(world, body, vector, QUEUED(filters, command->filter), &world->outcome.moves.items[move]);
    case TP_COMMAND_MOVE_TO: return tpi_body_move_to(world, body, command->point, command->scalar);
    case TP_COMMAND_DROP_THROUGH: return tpi_body_drop_through(world, body);
    case TP_COMMAND_SET_MOTOR: return tpi_joint_set_motor(world, command->joint, vector.x, vector.y);
    case TP_COMMAND_SET_JOINT_TARGET: return tpi_joint_set_target(world, command->joint, command->point);
    case TP_COMMAND_SET_JOINT_LENGTH: return tpi_joint_set_length(world, command->joint, command->scalar);
    case TP_COMMAND_REDECLARE_JOINT:
        return tpi_joint_redeclare(world, command->joint, QUEUED(joints, command->joint_def), command->flags);
    case TP_COMMAND_SET_CELL: return set_cell(world, command);
    case TP_COMMAND_EXPLODE: return explode(world, command);
    case TP_COMMAND_SHIFT_ORIGIN: return tpi_world_shift_origin(world, command->point);
    case TP_COMMAND_DISABLE_CONTACT: return tpi_contact_disable(world, command->shape, command->other);
    case TP_COMMAND_RESET_CONTACT: return tpi_contact_reset(world, command->shape, command->other);
    case TP_COMMAND_SET_CONTACT_MATERIAL:
    case TP_COMMAND_SET_FIELD: return set_from_shape_def(world, command);
    case TP_COMMAND_SET_DAMPING: return tpi_body_set_damping(world, body, vector.x, vector.y);
    case TP_COMMAND_SET_GRAVITY_SCALE: return tpi_body_set_gravity_scale(world, body, command->scalar);
    case TP_COMMAND_WAKE_AROUND: return tpi_body_wake_around(world, body);
    case TP_COMMAND_CLEAR_FORCES: return tpi_body_clear_forces(world, body);
    case TP_COMMAND_SLEEP_ISLAND: return tpi_body_sleep_island(world, body);
    default: return tpi_fail(TP_ERROR_INVALID, "%s", world->queue.refusal);
    }
}

/* Also notes in the outcome that the command has moved its body. */
static tp_status apply_placement(tp_world *world, const queued_command *command, tp_body body, uint32_t move) {
    RESOLVE(body, index, world, body)
    tp_pose before = world->bodies.poses[index];
    TP_TRY(apply_action(world, command, body, move));
    if (!same_pose(before, world->bodies.poses[index])) {
        array_push(&world->outcome.placed, index);
    }
    return TP_OK;
}

tp_status tpi_command_apply(tp_world *world, const tag_table *tags, const queued_command *command,
                            tp_command_result *result) {
    tp_body body = command->body;
    if (command->kind == TP_COMMAND_SET_NAME) { /* its place may be a joint's */
        return set_name(world, command);
    }
    TP_TRY(command->kind != TP_COMMAND_CREATE_JOINT ? follow_place(world, "place", command->place, &body) : TP_OK);
    switch (command->kind) {
    case TP_COMMAND_DESTROY_JOINT: return tpi_joint_destroy(world, command->joint);
    case TP_COMMAND_DESTROY_SHAPE: return tpi_shape_destroy(world, command->shape);
    case TP_COMMAND_DESTROY_BODY: return tpi_body_destroy(world, body);
    case TP_COMMAND_CREATE_BODY: return create_body(world, command, result);
    case TP_COMMAND_CREATE_SHAPE: return create_shape(world, command, body, &result->shape);
    case TP_COMMAND_CREATE_JOINT: return create_joint(world, command, &result->joint);
    case TP_COMMAND_REDECLARE_BODY:
        return tpi_body_redeclare(world, body, QUEUED(bodies, command->body_def), command->flags);
    case TP_COMMAND_REPLACE_SHAPE: return replace_shape(world, tags, command, body);
    case TP_COMMAND_SET_POSE:
    case TP_COMMAND_MOVE: return apply_placement(world, command, body, result->move);
    default: return apply_action(world, command, body, result->move);
    }
}
