// What pushes on the selected body: gravity, the script, and what it touches.
#include "ui/parts.h"

#include "geometry/plane.h"

enum { MOST_TOUCHES = 12 };

// All the points of contact with one other body.
typedef struct touch {
    tp_body other;
    float impulse;
} touch;

typedef ARRAY(touch) touch_list;

static void add_touch(touch_list *touches, tp_body other, float impulse) {
    size_t i = touches->count;
    while (i > 0 && touches->items[i - 1].other.bits != other.bits) i--;
    if (i)
        touches->items[i - 1].impulse += impulse;
    else
        ARRAY_PUSH(touches, (touch){other, impulse});
}

static int by_falling_impulse(const void *first, const void *second) {
    const touch *a = first, *b = second;
    if (a->impulse != b->impulse) return a->impulse < b->impulse ? 1 : -1;
    return a->other.bits < b->other.bits ? -1 : 1;
}

static touch_list find_touches(const tp_debug_geometry *debug, tp_body body) {
    touch_list touches = {0};
    for (uint32_t i = 0; i < debug->contact_count; i++) {
        const tp_debug_contact *contact = &debug->contacts[i];
        if (contact->a.bits == body.bits) add_touch(&touches, contact->b, contact->normal_impulse);
        if (contact->b.bits == body.bits) add_touch(&touches, contact->a, contact->normal_impulse);
    }
    ARRAY_SORT(&touches, by_falling_impulse);
    return touches;
}

static void describe_touches(sheet *rows, const viewer *state, const backend_world *world, touch_list touches) {
    if (touches.count) sheet_add(rows, ROW_HEADING, "CONTACTS, BY NORMAL FORCE");
    for (size_t i = 0; i < touches.count && i < MOST_TOUCHES; i++) {
        subject other = {SUBJECT_BODY, backend_body_of(world, touches.items[i].other)};
        describe_link(rows, state, other,
                      figure(touches.items[i].impulse / recording_step_seconds(state->recording)).chars);
    }
    if (touches.count > MOST_TOUCHES) sheet_field(rows, "More bodies", "%zu", touches.count - MOST_TOUCHES);
    ARRAY_FREE(&touches);
}

static void describe_forces(sheet *rows, const backend_world *world, body_index index, const tp_debug_body *body) {
    tp_body_state state;
    backend_body_state(world, index, &state);
    float gravity = tp_length(backend_get_settings(world).gravity) * backend_get_body(world, index).gravity_scale;
    sheet_add(rows, ROW_HEADING, "FORCES");
    sheet_figure(rows, "Weight", state.mass * gravity);
    sheet_pair(rows, "Applied", body->force);
    sheet_figure(rows, "Applied torque", body->torque);
}

void describe_loads(sheet *rows, const viewer *state, const tp_debug_geometry *debug) {
    const backend_world *world = run_world(cursor_run(&state->recording->main));
    body_index index = state->selected.which.index;
    for (const tp_debug_body *body = debug->bodies; body && body < debug->bodies + debug->body_count; body++) {
        if (backend_body_of(world, body->body) != index) continue;
        if (body->type == TP_DYNAMIC) describe_forces(rows, world, index, body);
        describe_touches(rows, state, world, find_touches(debug, body->body));
        return;
    }
}
