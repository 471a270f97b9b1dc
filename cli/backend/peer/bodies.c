#include "backend/peer/parts.h"

static void act_plainly(peer_world *self, peer_body *body, action_kind kind) {
    TIMED(self, act, body, &(body_action){.kind = kind});
}

static tp_status build_shapes(peer_world *self, const peer_body *body) {
    tp_status status = TP_OK;
    for (uint32_t shape = body->first_shape; shape < body->end_shape && status == TP_OK; shape++)
        status = peer_build_shape(self, shape);
    return status;
}

tp_status peer_add_body(backend_world *world, body_index body, const tp_body_def *def, const tp_shape_def *shapes,
                        uint32_t shape_count) {
    peer_world *self = peer_enter(world);
    ARRAY_REACH(&self->ledger.bodies, body);
    peer_body *added = &self->ledger.bodies.items[body];
    uint32_t first = (uint32_t)self->ledger.shapes.count;
    *added = (peer_body){.def = *def, .first_shape = first, .end_shape = first + shape_count, .alive = true};
    ARRAY_PUSH(&self->ledger.live_bodies, body);
    for (uint32_t i = 0; i < shape_count; i++) peer_record_shape(self, body, &shapes[i]);
    TIMED(self, create_body, added);
    tp_status status = build_shapes(self, added);
    TIMED(self, update_mass, added);
    // Only now is the centre of mass known, which is the point that has this velocity.
    if (!plane_equal(def->velocity, (tp_vec2){0}) || def->spin != 0)
        TIMED(self, set_velocity, added, def->velocity, def->spin);
    if (def->asleep) act_plainly(self, added, ACTION_SLEEP);
    return peer_leave(self, status);
}

void peer_remove_body(backend_world *world, body_index body) {
    peer_world *self = peer_enter(world);
    TIMED(self, destroy_body, &self->ledger.bodies.items[body]);
    self->ledger.bodies.items[body].alive = false;
    peer_leave(self, TP_OK);
}

const body_list *peer_live_bodies(peer_world *world) {
    body_list *live = &world->ledger.live_bodies;
    size_t kept = 0;
    bool rising = true;
    for (size_t i = 0; i < live->count; i++) {
        if (!world->ledger.bodies.items[live->items[i]].alive) continue;
        rising = rising && (kept == 0 || live->items[kept - 1] < live->items[i]);
        live->items[kept++] = live->items[i];
    }
    live->count = kept;
    if (!rising) ARRAY_SORT(live, backend_compare_bodies);
    return live;
}

bool peer_has_body(const backend_world *world, body_index body) {
    return LEDGER(world)->bodies.items[body].alive;
}

void peer_body_state(const backend_world *world, body_index body, tp_body_state *out) {
    const peer_body *read = &LEDGER(world)->bodies.items[body];
    bool dynamic = read->def.type == TP_DYNAMIC;
    *out = (tp_body_state){.type = read->def.type, .enabled = read->def.enabled};
    world->engine->peer->read_body(read, out);
    out->asleep = out->asleep && dynamic && out->enabled;
    if (!dynamic) out->mass = INFINITY;
    if (!dynamic || out->inertia == 0) out->inertia = INFINITY;
}

tp_body_def peer_get_body(const backend_world *world, body_index body) {
    tp_body_state state;
    peer_body_state(world, body, &state);
    tp_body_def def = LEDGER(world)->bodies.items[body].def;
    def.position = state.pose.position;
    def.angle = state.angle;
    def.velocity = state.velocity;
    def.spin = state.spin;
    def.asleep = state.asleep;
    return def;
}

static void set_motion(peer_world *self, peer_body *body, const tp_body_def *old) {
    const tp_body_def *def = &body->def;
    if (!plane_equal(def->position, old->position) || def->angle != old->angle)
        TIMED(self, set_pose, body, def->position, def->angle);
    if (!plane_equal(def->velocity, old->velocity) || def->spin != old->spin || def->type != old->type)
        TIMED(self, set_velocity, body, def->velocity, def->spin);
    if (def->asleep != old->asleep) act_plainly(self, body, def->asleep ? ACTION_SLEEP : ACTION_WAKE);
}

tp_status peer_set_body(backend_world *world, body_index body, const tp_body_def *def, tp_edit_flags flags) {
    (void)flags;
    tp_body_def old = peer_get_body(world, body);
    peer_world *self = peer_enter(world);
    peer_body *edited = &self->ledger.bodies.items[body];
    edited->def = *def;
    TIMED(self, tune_body, edited, &old);
    bool rescaled = !plane_equal(def->scale, old.scale), retyped = def->type != old.type;
    tp_status status = rescaled ? build_shapes(self, edited) : TP_OK;
    if (retyped)
        FOR_EACH_PIECE (self, edited, piece) TIMED(self, tune_piece, piece);
    if (rescaled || retyped || def->mass != old.mass || def->inertia != old.inertia ||
        def->fixed_rotation != old.fixed_rotation || def->use_center_of_mass != old.use_center_of_mass ||
        !plane_equal(def->center_of_mass, old.center_of_mass))
        TIMED(self, update_mass, edited);
    set_motion(self, edited, &old);
    return peer_leave(self, status);
}

tp_status peer_act(backend_world *world, body_index body, const body_action *action) {
    if (action->kind == ACTION_MOVE) return backend_refuse(world, CAP_CHARACTERS);
    peer_world *self = peer_enter(world);
    peer_body *subject = &self->ledger.bodies.items[body];
    if (action->kind == ACTION_MOVE_TO)
        ARRAY_PUSH(&self->moves,
                   (peer_kinematic_move){.body = body, .position = action->point, .angle = action->scalar});
    else
        TIMED(self, act, subject, action);
    return peer_leave(self, TP_OK);
}

void peer_begin_kinematic_moves(peer_world *self, float dt) {
    size_t started = 0;
    for (size_t i = 0; i < self->moves.count; i++) {
        peer_kinematic_move move = self->moves.items[i];
        peer_body *body = &self->ledger.bodies.items[move.body];
        if (!body->alive || body->def.type != TP_KINEMATIC || dt == 0) continue;
        tp_body_state now;
        peer_body_state(&self->base, move.body, &now);
        move.earlier_velocity = now.velocity;
        move.earlier_spin = now.spin;
        tp_vec2 velocity = tp_mul(tp_sub(move.position, now.pose.position), 1 / dt);
        TIMED(self, set_velocity, body, velocity, (float)plane_wrap_angle(move.angle - now.angle) / dt);
        self->moves.items[started++] = move;
    }
    self->moves.count = started;
}

// In reverse order, so that a body with several moves gets back the velocity that it had before the first.
void peer_end_kinematic_moves(peer_world *self) {
    for (; self->moves.count > 0; self->moves.count--) {
        const peer_kinematic_move *move = &ARRAY_LAST(&self->moves);
        peer_body *body = &self->ledger.bodies.items[move->body];
        TIMED(self, set_velocity, body, move->earlier_velocity, move->earlier_spin);
    }
}
