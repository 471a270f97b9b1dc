/* A character's contacts with dynamic bodies. To the solver it is kinematic, so its strength and its mass are bounds on
 * what those contacts pass on, and its walk is the speed of a belt. */
#include "character/controller.h"
#include "island/island.h"

#include <string.h>

/* A pair as its character sees it. */
typedef struct character_contact {
    uint32_t row, character, other;
    vec2 normal; /* towards the character */
} character_contact;

static bool find_contact(const tp_world *world, uint32_t row, character_contact *out) {
    const pair_link *link = &world->pairs.links[row];
    if ((link->flags & (PAIR_SOLID | PAIR_MODIFIABLE | PAIR_STATIC | PAIR_SLEEPER | PAIR_SPENT)) !=
        (PAIR_SOLID | PAIR_MODIFIABLE)) {
        return false;
    }
    vec2 normal = world->pairs.contacts[row].normal;
    *out = type_of(world, link->body_a) == TP_KINEMATIC
               ? (character_contact){row, link->body_a, link->body_b, negate(normal)}
               : (character_contact){row, link->body_b, link->body_a, normal};
    return extra_of(world, out->character)->motion.is_led && set_of_body(world, out->other) == SET_AWAKE;
}

static uint64_t key_of(const tp_world *world, uint32_t row) {
    return pair_key(world->pairs.sources[row].piece_a, world->pairs.sources[row].piece_b);
}

static bool is_underfoot(const tp_world *world, const character_contact *at) {
    return body_of_piece(world, tpi_ridden_piece(world, at->character)) == at->other &&
           dot(at->normal, world->measures.up) >=
               tpi_rotation_of(extra_of(world, at->character)->character.max_slope).cos;
}

/* Whether the push would close the gap. */
static bool is_pressed(const tp_world *world, const character_contact *at) {
    const contact *of = &world->pairs.contacts[at->row];
    float closing = -dot(extra_of(world, at->character)->motion.attempt, at->normal);
    return closing > 0 && (world->pairs.links[at->row].flags & PAIR_SOLVED) && closing > minf(of->gaps[0], of->gaps[1]);
}

static vec2 stride_velocity(const step_context *step, uint32_t index) {
    return mul(extra_of(step->world, index)->motion.stride, 1 / (step->dt * (float)step->slice_count));
}

/* How the character would move for each unit that it is shoved along a normal: not at all, if a wall is behind it. */
static vec2 freedom_along(tp_world *world, uint32_t index, vec2 normal) {
    tpi_indexes_prepare(world, IN_ALL);
    controller probe = tpi_controller_as_last_moved(world, index);
    float distance = world->measures.margin;
    probe.on_ground = flags_of(world, index) & BODY_GROUNDED;
    tpi_slide(&probe, mul(normal, distance));
    return mul(sub(probe.mover.pose.position, world->bodies.poses[index].position), 1 / distance);
}

/* How fast the other body gains on the character. The character's own advance is a push, and no blow. */
static float approach_speed(const step_context *step, const character_contact *at) {
    const tp_world *world = step->world;
    const character_motion *own = &extra_of(world, at->character)->motion;
    const contact *of = &world->pairs.contacts[at->row];
    int point = of->gaps[1] < of->gaps[0];
    float arm = world->pairs.links[at->row].body_a == at->other ? of->arms_a[point] : -of->arms_b[point];
    float turning = world->pairs.links[at->row].flags & PAIR_NEAR ? world->bodies.velocities[at->other].spin * arm : 0;
    vec2 velocity = add(stride_velocity(step, at->character), add(own->gained_velocity, own->reported_velocity));
    displacement course = world->bodies.forecasts[at->character];
    float retreat = dot(add_scaled(velocity, (vec2){course.x, course.y}, 1 / step->dt), at->normal);
    return maxf(dot(velocity_of(world, at->other), at->normal) + turning - maxf(retreat, 0), 0);
}

/* It stands its ground against what only leans on it, with the force of its weight. */
static float steady_force(const tp_world *world, const character_contact *at) {
    float creep = 0.1f * world->settings.units_per_meter; /* at this speed, leaning has become a blow */
    float weight = extra_of(world, at->character)->character.mass * length(world->settings.gravity);
    float share = clampf(1 - dot(velocity_of(world, at->other), at->normal) / creep, 0, 1);
    return flags_of(world, at->character) & BODY_GROUNDED ? weight * share : 0;
}

/* What a joint that can give way is resisting with, or could before it breaks. `lever` turns torques into forces. */
static float resistance_of(const tp_world *world, uint32_t joint, float lever) {
    joint_plan plan;
    tpi_plan_joint(world, joint, &plan);
    const joint_loads *loads = &world->joint_extras.records[world->joints.records[joint].extra].loads;
    float softened = plan.softening.enabled || plan.capped ? length(loads->force) + fabsf(loads->torque) / lever : 0;
    return fabsf(loads->spring) / (plan.travel == AXIS_TURN ? lever : 1) +
           fabsf(loads->motor) / (plan.driven == AXIS_TURN ? lever : 1) + softened + plan.break_force +
           plan.break_torque / lever;
}

/* A pusher with no bound of its own still needs one, or it would crush a crate into a wall. It overcomes whatever can
 * give way: five times gravity beats any likely friction, and sinks a soft contact by half a millimetre. */
static float unbounded_force(const step_context *step, uint32_t body) {
    const tp_world *world = step->world;
    float firm =
        tpi_island_mass(step, body) * 5 * maxf(length(world->settings.gravity), 10 * world->settings.units_per_meter);
    float lever = maxf(world->bodies.traits[body].max_extent / 2, world->measures.margin);
    float resistance = 0;
    for (uint32_t i = 0; i < world->live_joints.count; i++) {
        uint32_t joint = world->live_joints.items[i];
        const joint_core *core = &world->joints.cores[joint];
        uint32_t end = set_of_body(world, core->body_b) == SET_AWAKE ? core->body_b : core->body_a;
        if (world->joints.records[joint].extra != NONE && tpi_share_island(step, body, end)) {
            resistance = maxf(resistance, resistance_of(world, joint, lever));
        }
    }
    return minf(firm + 4 * resistance, 2000 * firm);
}

/* A blow passes what it would between two free masses: (1 + e) v / (1 / m + 1 / M), where M is the whole island's. */
static character_bound bound_of(step_context *step, const character_contact *at, uint32_t pressed_count) {
    tp_world *world = step->world;
    const body_extra *extra = extra_of(world, at->character);
    const tp_character *own = &extra->character;
    if ((own->mass > 0 || own->weight > 0) && is_underfoot(world, at)) { /* it rides that, and only weighs on it */
        return (character_bound){0};
    }
    bool presses = is_pressed(world, at);
    vec2 mobility = own->mass > 0 ? mul(freedom_along(world, at->character, at->normal), 1 / own->mass) : (vec2){0, 0};
    float inverse_mass = maxf(dot(mobility, at->normal), 0);
    if (!presses && inverse_mass == 0) {
        return (character_bound){.impulse = FAR};
    }
    float mass = tpi_island_mass(step, at->other);
    float closing = approach_speed(step, at);
    float reduced_mass = 1 / (inverse_mass + 1 / mass);
    float rebound = 1 + world->pairs.sources[at->row].restitution;
    float blow = rebound * reduced_mass * closing;
    character_bound made = {steady_force(world, at), blow, .blow = blow, .mobility = mobility};
    if (presses && extra->motion.push_force > 0) {
        made.force = extra->motion.push_force / (float)pressed_count;
    } else if (presses && (inverse_mass == 0 || closing <= world->settings.sleep_speed)) {
        float speed = -dot(extra->motion.attempt, at->normal) / step->dt;
        made.force = unbounded_force(step, at->other);
        made.impulse += extra->motion.stalled ? 0 : rebound * mass * speed;
    }
    return made;
}

static void bound_contact(step_context *step, const character_contact *at, uint32_t pressed_count) {
    tp_world *world = step->world;
    uint32_t *flags = &world->pairs.links[at->row].flags;
    character_bound *made = tpi_character_bound(step, key_of(world, at->row));
    *made = bound_of(step, at, pressed_count);
    made->spent = step->slice > 0 && (*flags & PAIR_TOUCHING) ? world->pairs.contacts[at->row].impulse : 0;
    if (made->impulse < FAR) { /* the solves count from the start of the whole step */
        made->impulse += maxf(made->spent - made->force * step->dt * (float)step->slice, 0);
        *flags |= PAIR_LIMITED;
        edit_motion(world, at->character)->is_yielding = true;
    }
}

/* What rests on it is carried along by friction. Refreshing the pair takes the speed off again. */
static void run_belt(const step_context *step, const character_contact *at) {
    tp_world *world = step->world;
    vec2 velocity = stride_velocity(step, at->character);
    if (!is_zero(velocity) && (world->pairs.links[at->row].flags & PAIR_SOLVED) && !is_underfoot(world, at)) {
        world->pairs.contacts[at->row].surface_speed += dot(velocity, left_of(at->normal));
        tpi_body_refresh(world, at->character);
    }
}

static bool any_character_acts(const tp_world *world) {
    for (uint32_t i = 0; i < world->kinematic.count; i++) {
        const body_extra *extra = extra_of(world, world->kinematic.items[i]);
        if (extra->motion.is_led && (extra->character.mass > 0 || extra->character.weight > 0 ||
                                     !is_zero(extra->motion.stride) || !is_zero(extra->motion.attempt))) {
            return true;
        }
    }
    return false;
}

/* Lists the pairs' keys in order, and counts for each character how many bodies share its push. */
static tp_status list_contacts(step_context *step, uint32_t *pressed_counts) {
    tp_world *world = step->world;
    key_array *keys = &step->bounds.keys;
    character_contact at;
    for (uint32_t row = 0; row < world->pairs.count; row++) {
        if (find_contact(world, row, &at)) {
            TP_TRY(array_append(&world->memory, keys, key_of(world, row)));
            pressed_counts[world->bodies.records[at.character].place] += is_pressed(world, &at);
        }
    }
    TP_TRY(tpi_sort_array(&world->memory, keys, ALL_BITS));
    return array_reserve_anew(&world->memory, &step->bounds.records, keys->count);
}

tp_status tpi_bound_character_contacts(step_context *step) {
    tp_world *world = step->world;
    step->bounds.keys.count = 0;
    if (step->dt == 0 || world->awake.count == 0 || !any_character_acts(world)) {
        return TP_OK;
    }
    byte_array *space = &step->workers[0].space;
    TP_TRY(array_reserve_anew(&world->memory, space, world->kinematic.count * sizeof(uint32_t)));
    uint32_t *pressed_counts = memset(space->items, 0, world->kinematic.count * sizeof(uint32_t));
    TP_TRY(list_contacts(step, pressed_counts));
    character_contact at;
    for (uint32_t row = 0; step->bounds.keys.count > 0 && row < world->pairs.count; row++) {
        if (find_contact(world, row, &at)) {
            bound_contact(step, &at, pressed_counts[world->bodies.records[at.character].place]);
            run_belt(step, &at);
        }
    }
    return TP_OK;
}

/* A pair that a sweep has made has no bound listed, and all that it passed was a blow. */
static void take_blow(step_context *step, const character_contact *at) {
    tp_world *world = step->world;
    const character_bound *bound = tpi_character_bound(step, key_of(world, at->row));
    float impulse = world->pairs.contacts[at->row].impulse;
    vec2 gained = bound != NULL ? mul(bound->mobility, clampf(impulse - bound->spent, 0, bound->blow))
                                : mul(freedom_along(world, at->character, at->normal),
                                      impulse / extra_of(world, at->character)->character.mass);
    character_motion *kept = edit_motion(world, at->character);
    kept->gained_velocity = add(kept->gained_velocity, length(gained) < LARGEST_LENGTH ? gained : (vec2){0, 0});
}

static bool any_character_has_mass(const tp_world *world) {
    for (uint32_t i = 0; i < world->kinematic.count; i++) {
        if (extra_of(world, world->kinematic.items[i])->character.mass > 0) {
            return true;
        }
    }
    return false;
}

tp_status tpi_take_blows(step_context *step) {
    const tp_world *world = step->world;
    character_contact at;
    for (uint32_t row = 0, count = step->moved && any_character_has_mass(world) ? world->pairs.count : 0; row < count;
         row++) {
        if ((world->pairs.links[row].flags & (PAIR_SOLVED | PAIR_STRUCK)) && find_contact(world, row, &at) &&
            extra_of(world, at.character)->character.mass > 0) {
            take_blow(step, &at);
        }
    }
    return TP_OK;
}
