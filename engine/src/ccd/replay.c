/* A replay's members and its legs. A leg is one substep of the Newton solve. An impact that a sweep finds cuts it
 * short, and what it did is then taken in proportion. */
#include "ccd/scratch.h"

static joint_loads *loads_of(tp_world *world, uint32_t joint) {
    uint32_t extra = world->joints.records[joint].extra;
    return extra != NONE ? &world->joint_extras.records[extra].loads : NULL;
}

tp_status tpi_open_replay(step_context *step, replay **out) {
    TP_TRY(array_append(&step->world->memory, &step->ccd->replays, (replay){0}));
    *out = &step->ccd->replays.items[step->ccd->replays.count - 1];
    return TP_OK;
}

static void link_member(step_context *step, replay *into, swept_body *joining) {
    swept_body *all = step->ccd->swept.items;
    uint32_t place = (uint32_t)(joining - all) + 1;
    *(into->member_count++ == 0 ? &into->first_member : &all[into->last_member - 1].next_member) = place;
    into->last_member = place;
    joining->replay = (uint32_t)(into - step->ccd->replays.items) + 1;
}

/* A joint's reaction adds up over the legs, from when both of its ends are in the replay. */
static void add_member(step_context *step, replay *into, swept_body *joining, quad velocity, float time) {
    tp_world *world = step->world;
    link_member(step, into, joining);
    joining->next_member = 0;
    joining->from = joining->to = velocity;
    into->since = into->until = time;
    FOR_EACH_TIE (node, world, joining->body) {
        uint32_t other = across_joint(world, node);
        joint_loads *loads = loads_of(world, node / 2);
        if (loads != NULL && world->joints.records[node / 2].place != 0 &&
            (type_of(world, other) != TP_DYNAMIC || replay_of(step, swept_of(step, other)) == into)) {
            loads->force = (vec2){0, 0};
            loads->torque = loads->driving = 0;
        }
    }
}

void tpi_rewind_into(step_context *step, replay *into, swept_body *joining) {
    tp_world *world = step->world;
    uint32_t body = joining->body;
    body_velocity start = starting_velocity(step, body);
    body_traits traits = world->bodies.traits[body];
    wide4 velocity =
        damped((wide4){start.x, start.y, start.spin, 0}, (wide_traits){traits.linear_damping, traits.angular_damping},
               (wide_inertia){.inverse_inertia = world->bodies.inertias[body].inverse_inertia}, step->damping_dt);
    velocity = capped(velocity, step->tuning.max_speed, most_spin(step, body));
    add_member(step, into, joining, (quad){velocity.x, velocity.y, velocity.z, 0}, 0);
    joining->was_rewound = true;
    FOR_EACH_JOINT_NODE (node, world, body) {
        tpi_joint_unturn(world, node, joining->path.turn);
    }
}

void tpi_join_replay(step_context *step, replay *into, swept_body *joining, float time) {
    replay *from = replay_of(step, joining);
    if (from == NULL) {
        add_member(step, into, joining, tpi_velocity_at(step, joining, time), time);
    } else if (from != into) {
        FOR_EACH_MEMBER(each, step, from) {
            link_member(step, into, each);
        }
        into->legs = max_u32(into->legs, from->legs);
    }
}

static float mix(float from, float to, float share) {
    return from + share * (to - from);
}

static tp_status close_constraints(step_context *step, const replay *of, float share) {
    for (uint32_t i = 0; i < of->joint_count; i++) {
        const leg_joint *each = &step->ccd->leg_joints.items[of->first_joint + i];
        joint_loads *loads = loads_of(step->world, each->row);
        loads->force = (vec2){mix(each->opening_force.x, loads->force.x, share),
                              mix(each->opening_force.y, loads->force.y, share)};
        loads->torque = mix(each->opening_torque, loads->torque, share);
        loads->driving = mix(each->opening_driving, loads->driving, share);
    }
    for (uint32_t i = 0; i < of->contact_count; i++) {
        const leg_contact *each = &step->ccd->leg_contacts.items[of->first_contact + i];
        impact whole = each->opening;
        whole.impulse = mix(whole.impulse, each->final_impulse, share);
        TP_TRY(whole.impulse > 0 ? tpi_note_impact(step, whole) : TP_OK);
    }
    return TP_OK;
}

tp_status tpi_close_leg(step_context *step, replay *of, float time) {
    if (of->until == of->since) {
        return TP_OK;
    }
    float share = (time - of->since) / (of->until - of->since);
    FOR_EACH_MEMBER(each, step, of) {
        each->to = (quad){mix(each->from.x, each->to.x, share), mix(each->from.y, each->to.y, share),
                          mix(each->from.z, each->to.z, share), 0};
        step->world->bodies.velocities[each->body] = (body_velocity){each->to.x, each->to.y, each->to.z, 0};
    }
    of->since = of->until = time;
    return close_constraints(step, of, share);
}

static uint32_t most_legs(const replay *of) {
    enum { WORK = 2048, LEAST = 8, MOST = 96 };
    return min_u32(max_u32(WORK / of->member_count, LEAST), MOST);
}

/* A contact's plane holds while its bodies turn little. Half of the legs are kept for impacts. */
static float leg_end(const step_context *step, const replay *of) {
    const float most_turn = 0.1f;
    float length = step->tuning.h / step->dt;
    FOR_EACH_MEMBER(each, step, of) {
        if (step->world->bodies.traits[each->body].max_extent > 0 &&
            fabsf(each->to.z) * step->dt * length > most_turn) {
            length = maxf(most_turn / (fabsf(each->to.z) * step->dt), 2 / (float)most_legs(of));
        }
    }
    length = minf(length, step->tuning.h / step->dt);
    return of->since + 1.001f * length < 1 ? of->since + length : 1;
}

static tp_status list_members(step_context *step, const replay *of) {
    tp_world *world = step->world;
    leg *next = &step->ccd->leg;
    next->bodies.count = 0;
    TP_TRY(array_reserve(&world->memory, &next->bodies, of->member_count));
    FOR_EACH_MEMBER(each, step, of) {
        tpi_change_path(step, each, of->since, (quad){0});
        vec2 gravity = mul(world->settings.gravity, world->bodies.loads[each->body].gravity_scale);
        uint32_t slot = world->bodies.slots[each->body];
        quad gain = slot != STILL_SLOT ? step->solved.accelerations.items[slot] : (quad){gravity.x, gravity.y, 0, 0};
        array_push(&next->bodies, (leg_body){each->body, each->path.start, each->to, gain});
    }
    next->dynamic_count = of->member_count;
    return TP_OK;
}

static void note_openings(void *context) {
    step_context *step = context;
    ccd_scratch *own = step->ccd;
    uint32_t first = own->leg_contacts.count - own->leg.contacts.count;
    for (uint32_t i = 0; i < own->leg.contacts.count; i++) {
        own->leg_contacts.items[first + i].opening.impulse +=
            step->world->pairs.contacts[own->leg.contacts.items[i]].impulse;
    }
    for (uint32_t i = 0; i < own->leg.joints.count; i++) {
        const joint_loads *loads = loads_of(step->world, own->leg.joints.items[i]);
        if (loads != NULL) {
            array_push(&own->leg_joints,
                       (leg_joint){own->leg.joints.items[i], loads->force, loads->torque, loads->driving});
        }
    }
}

static void take_results(step_context *step, replay *of) {
    const leg *solved = &step->ccd->leg;
    const leg_body *result = solved->bodies.items;
    float per_length = 1 / (of->until - of->since);
    FOR_EACH_MEMBER(each, step, of) {
        each->path.shift = mul((vec2){result->move.x, result->move.y}, per_length);
        each->path.turn = result->move.z * per_length;
        each->until = of->until;
        each->from = result->velocity;
        each->to = result++->final_velocity;
    }
    for (uint32_t i = 0; i < solved->contacts.count; i++) {
        const contact *row = &step->world->pairs.contacts[solved->contacts.items[i]];
        leg_contact *note = &step->ccd->leg_contacts.items[of->first_contact + i];
        note->final_impulse += row->impulse;
        note->forces[0] = row->forces[0], note->forces[1] = row->forces[1], note->forces[2] = row->friction_force;
    }
}

tp_status tpi_plan_leg(step_context *step, replay *of, bool *planned) {
    ccd_scratch *own = step->ccd;
    *planned = of->legs++ < most_legs(of);
    if (!*planned) {
        return TP_OK;
    }
    float until = leg_end(step, of);
    uint32_t first_contact = own->leg_contacts.count, first_joint = own->leg_joints.count;
    TP_TRY(list_members(step, of));
    TP_TRY(tpi_list_leg_rows(step, of, of->since));
    TP_TRY(array_reserve_more(&step->world->memory, &own->leg_joints, own->leg.joints.count));
    own->leg.begin = of->since * step->dt;
    own->leg.length = (until - of->since) * step->dt;
    TP_TRY(tpi_solve_leg(step, &own->leg, note_openings, step, planned));
    if (*planned) {
        of->until = until;
        of->first_contact = first_contact, of->contact_count = own->leg.contacts.count;
        of->first_joint = first_joint, of->joint_count = own->leg_joints.count - first_joint;
        take_results(step, of);
    }
    return TP_OK;
}
