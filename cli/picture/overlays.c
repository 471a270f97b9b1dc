#include "picture/layers.h"

#include "geometry/plane.h"

static const float arrow_seconds = 0.2f;      // a velocity's arrow ends where the body will be after this long
static const float longest_arrow_points = 40; // of the largest impulse or force in the picture
static const float least_named_points = 6;    // the radius of the smallest body whose name is shown in a crowd
enum { CROWD = 64 };

typedef struct overlay_input {
    draw_list *list;
    const trace_scene *shown;
    const tp_debug_geometry *debug; // never NULL
} overlay_input;

static draw_style hairline(const draw_list *list, rgba color, uint32_t fill_alpha, uint32_t edge_alpha) {
    return (draw_style){color_with_alpha(color, fill_alpha), color_with_alpha(color, edge_alpha), list->eye.density};
}

// Its length is in proportion to the square root of `size`, so that small ones stay visible beside the largest.
static void draw_relative_arrow(draw_list *list, tp_vec2 from, tp_vec2 direction, float size, float largest,
                                rgba color) {
    float length = draw_points_to_world(list, longest_arrow_points) * sqrtf(size / largest);
    draw_arrow(list, from, plane_along(from, direction, length), 1, color);
}

static void draw_contacts(overlay_input in) {
    float largest = 0;
    for (uint32_t i = 0; i < in.debug->contact_count; i++)
        largest = fmaxf(largest, in.debug->contacts[i].normal_impulse);
    for (uint32_t i = 0; i < in.debug->contact_count; i++) {
        const tp_debug_contact *contact = &in.debug->contacts[i];
        bool pushing = contact->normal_impulse > 0;
        draw_relative_arrow(in.list, contact->point, contact->normal, contact->normal_impulse, largest, COLOR_CONTACT);
        draw_dot(in.list, contact->point, 2.5f, hairline(in.list, COLOR_CONTACT, pushing ? 0xff : 0, 0xff));
    }
}

static void draw_joint_arms(overlay_input in) {
    for (size_t i = 0; i < in.shown->live_joints.count; i++) {
        const scene_joint *joint = scene_live_joint(in.shown, i);
        for (int end = 0; end < 2; end++) {
            body_index body = end ? joint->b : joint->a;
            tp_pose frame = scene_frame(in.shown, body);
            tp_vec2 anchor = tp_to_world(frame, joint->anchors[end]);
            if (body != NO_BODY) draw_line(in.list, frame.position, anchor, 1, color_with_alpha(COLOR_JOINT, 0xa0));
            draw_dot(in.list, anchor, end ? 1.5f : 2.5f, draw_solid(end ? COLOR_VELOCITY : COLOR_FORCE));
        }
    }
}

// The broad phase's own when the engine gives them, and otherwise tight ones.
static void draw_shape_bounds(overlay_input in) {
    draw_style style = hairline(in.list, COLOR_BOUNDS, 0, 0xb0);
    const tp_debug_shape *shapes = in.debug->shapes;
    for (uint32_t i = 0; i < in.debug->shape_count; i++)
        if (!i || shapes[i].shape.bits != shapes[i - 1].shape.bits) draw_bounds(in.list, shapes[i].bounds, style);
    for (size_t i = 0; i < in.shown->live_bodies.count && !in.debug->shape_count; i++) {
        const scene_body *body = scene_live_body(in.shown, i);
        draw_bounds(in.list, form_bounds(body->form, scene_body_pose(body)), style);
    }
}

static void draw_islands(overlay_input in) {
    for (uint32_t i = 0; i < in.debug->island_count; i++) {
        const tp_debug_island *island = &in.debug->islands[i];
        draw_bounds(in.list, island->bounds,
                    hairline(in.list, island->asleep ? COLOR_STATIC : color_of_family(i), 0x20, 0xd0));
    }
    for (uint32_t i = 0; i < in.debug->body_count; i++) {
        const tp_debug_body *body = &in.debug->bodies[i];
        if (body->island >= 0 && !body->asleep)
            draw_dot(in.list, body->center, 3,
                     (draw_style){color_of_family((uint32_t)body->island), COLOR_BACKGROUND, in.list->eye.density});
    }
}

static void draw_broad_phase(overlay_input in) {
    for (uint32_t i = 0; i < in.debug->cell_count; i++) {
        const tp_debug_cell *cell = &in.debug->cells[i];
        rgba color = cell->depth < 0 ? COLOR_TEXT : color_of_family((uint32_t)cell->depth);
        draw_bounds(in.list, cell->bounds, hairline(in.list, color, 0, 0x70));
    }
}

static void draw_velocities(overlay_input in) {
    for (size_t i = 0; i < in.shown->live_bodies.count; i++) {
        const scene_body *body = scene_live_body(in.shown, i);
        tp_vec2 from = body->motion.position;
        draw_arrow(in.list, from, plane_along(from, body->motion.velocity, arrow_seconds), 1.25f, COLOR_VELOCITY);
    }
}

static void draw_forces(overlay_input in) {
    float largest = 0;
    for (uint32_t i = 0; i < in.debug->body_count; i++) largest = fmaxf(largest, tp_length(in.debug->bodies[i].force));
    for (uint32_t i = 0; i < in.debug->body_count; i++) {
        const tp_debug_body *body = &in.debug->bodies[i];
        draw_relative_arrow(in.list, body->center, plane_unit(body->force), tp_length(body->force), largest,
                            COLOR_FORCE);
    }
}

static void draw_centers(overlay_input in) {
    draw_style style = {COLOR_TEXT, COLOR_BACKGROUND, in.list->eye.density};
    for (uint32_t i = 0; i < in.debug->body_count; i++)
        if (in.debug->bodies[i].type == TP_DYNAMIC) draw_dot(in.list, in.debug->bodies[i].center, 3, style);
}

static void draw_names(overlay_input in) {
    float least = in.shown->live_bodies.count > CROWD ? draw_points_to_world(in.list, least_named_points) : 0;
    for (size_t i = 0; i < in.shown->live_bodies.count; i++) {
        const scene_body *body = scene_live_body(in.shown, i);
        if (body->form->bounding_radius >= least) draw_text(in.list, body->motion.position, body->name, COLOR_TEXT);
    }
}

// By bit. The grid and the trails go behind the bodies, so picture_draw sees to them.
static const struct {
    const char *name;
    void (*draw)(overlay_input in);
    uint32_t needs;
} overlays[OVERLAY_COUNT] = {
    {"grid", NULL, 0},
    {"contacts", draw_contacts, TP_DEBUG_CONTACTS},
    {"joints", draw_joint_arms, 0},
    {"bounds", draw_shape_bounds, TP_DEBUG_SHAPES},
    {"islands", draw_islands, TP_DEBUG_ISLANDS | TP_DEBUG_BODIES},
    {"broad_phase", draw_broad_phase, TP_DEBUG_BROAD_PHASE},
    {"velocities", draw_velocities, 0},
    {"forces", draw_forces, TP_DEBUG_BODIES},
    {"centers", draw_centers, TP_DEBUG_BODIES},
    {"trails", NULL, 0},
    {"names", draw_names, 0},
};

const char *overlay_name(int bit) {
    return overlays[bit].name;
}

uint32_t overlay_debug_needs(overlay_set wanted) {
    uint32_t needs = 0;
    for (int bit = 0; bit < OVERLAY_COUNT; bit++)
        if (wanted >> bit & 1) needs |= overlays[bit].needs;
    return needs;
}

void draw_overlays(draw_list *list, const trace_scene *shown, const picture_options *options) {
    static const tp_debug_geometry nothing;
    overlay_input in = {list, shown, options->debug ? options->debug : &nothing};
    for (int bit = 0; bit < OVERLAY_COUNT; bit++)
        if ((options->overlays >> bit & 1) && overlays[bit].draw) overlays[bit].draw(in);
}
