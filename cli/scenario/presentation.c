#include "scenario/presentation.h"

typedef ARRAY(uint32_t) index_array;

static index_list keep_and_free(const reader *in, index_array *indices) {
    index_list kept = keep_indices(in, indices->items, indices->count);
    ARRAY_FREE(indices);
    return kept;
}

static bool read_image_steps(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    index_array steps = {0};
    bool valid = true;
    for (uint32_t i = 0; i < node_length(value); i++) {
        double step = 0;
        valid &= read_whole(in, node_item(value, i), 0, in->scene->steps, &step);
        ARRAY_PUSH(&steps, (uint32_t)step);
    }
    *(index_list *)field = keep_and_free(in, &steps);
    return valid;
}

static const value_type image_steps_type = {"image_steps", read_image_steps, .schema = SCHEMA_NUMBERS,
                                            .time_unit = IN_STEPS};

static const key tolerance_keys[] = {
    {"position", &non_negative_real, offsetof(struct golden_tolerance, position), "A distance; 0.001"},
    {"angle", &non_negative_real, offsetof(struct golden_tolerance, angle), "In radians; 0.001"},
    {"velocity", &non_negative_real, offsetof(struct golden_tolerance, velocity), "For spin too; 0.001"},
    {0}};
static const value_type tolerance_type = {"tolerance", read_keys, .is_section = true, .keys = tolerance_keys};

static const key golden_keys[] = {
    {"every", &step_count_type, offsetof(golden_settings, every), "The steps between samples; 10"},
    {"bodies", &patterns_type, 0, "The bodies that are sampled; all that can move"},
    {"images", &image_steps_type, offsetof(golden_settings, images), "The steps that are drawn; the last"},
    {"tolerance", &tolerance_type, offsetof(golden_settings, tolerance), "How far a run may stray from it"},
    {0}};
const value_type golden_type = {"golden", .is_section = true, .schema = SCHEMA_FLAG, .keys = golden_keys};

static bool read_image_size(reader *in, const node *value, const value_type *type, void *field) {
    int32_t *sides = field;
    if (!expect_list(in, value, 2, "[width, height] in pixels")) return false;
    bool valid = read_integer(in, value->items[0], type, &sides[0]);
    return read_integer(in, value->items[1], type, &sides[1]) && valid;
}

static const value_type image_size_type = {"image_size", read_image_size, .schema = SCHEMA_VECTOR, .least = 1,
                                           .most = LARGEST_IMAGE_SIDE};

static const key view_keys[] = {
    {"center", &vector_type, offsetof(view_settings, center), "The point in the middle of the picture"},
    {"height", &positive_real, offsetof(view_settings, height), "How much of the world is shown; the whole scene"},
    {"follow", &name_type, 0, "A body to keep in the middle"},
    {"y_down", &flag_type, offsetof(view_settings, y_down), "+Y points down the picture"},
    {"size", &image_size_type, offsetof(view_settings, size), "The picture's [width, height] in pixels"},
    {0}};
const value_type view_type = {"view", .is_section = true, .keys = view_keys};

static void read_golden(const reader *in, const node *root, golden_settings *golden) {
    reader keyed;
    const node *value = enter_key(in, root, "golden", &keyed);
    if (!value || match_flag(value, &golden->enabled)) return;
    golden->enabled = true;
    read_keys(&keyed, value, &golden_type, golden);
    const node *bodies = node_get(value, "bodies");
    if (bodies) golden->bodies.count = 0;
    if (node_length(bodies)) resolve_key(&keyed, value, "bodies", BODY_NAME, &golden->bodies);
}

static void read_view(const reader *in, const node *root, view_settings *view) {
    reader keyed, following;
    const node *value = enter_key(in, root, "view", &keyed);
    if (!value) return;
    read_keys(&keyed, value, &view_type, view);
    view->has_center |= node_get(value, "center") != NULL;
    const node *followed = enter_key(&keyed, value, "follow", &following);
    if (followed) resolve_body(&following, followed, NULL, &view->follow);
}

static index_list bodies_that_can_move(const reader *in) {
    index_array movers = {0};
    for (body_index i = 0; i < in->scene->bodies.count; i++)
        if (in->scene->bodies.items[i].can_move) ARRAY_PUSH(&movers, i);
    return keep_and_free(in, &movers);
}

void read_presentation(const reader *in, scenario *scene, const node *const *roots, size_t root_count) {
    scene->view = (view_settings){.follow = NO_BODY};
    scene->golden = (golden_settings){.enabled = true,
                                      .every = 10,
                                      .bodies = bodies_that_can_move(in),
                                      .images = keep_indices(in, &(uint32_t){(uint32_t)scene->steps}, 1),
                                      .tolerance = {0.001f, 0.001f, 0.001f}};
    for (size_t i = 0; i < root_count; i++) {
        read_golden(in, roots[i], &scene->golden);
        read_view(in, roots[i], &scene->view);
    }
}
