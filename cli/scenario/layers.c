#include "scenario/layers.h"

#include <string.h>

const value_type collide_type = {"collide", .is_section = true, .named_item = &layers_type};

// A name that an earlier file gave keeps its bit.
static void add_layers(const reader *in, scenario *scene, const node *root) {
    reader keyed;
    const node *list = enter_key(in, root, "layers", &keyed);
    size_t inherited = scene->layers.count;
    for (uint32_t i = 0; i < node_length(list); i++) {
        const node *item = node_item(list, i);
        const char *text = NULL;
        if (!read_text(&keyed, item, &text)) continue;
        size_t bit = 0;
        while (bit < scene->layers.count && strcmp(scene->layers.items[bit], text) != 0) bit++;
        if (bit == MOST_LAYERS) {
            refuse(&keyed, item, "this passes the limit of %d layers", MOST_LAYERS);
            return;
        }
        if (bit == scene->layers.count)
            ARRAY_PUSH(&scene->layers, text);
        else if (bit >= inherited)
            refuse(&keyed, item, "%s is repeated", describe_node(item).chars);
    }
}

static void read_partners(reader *in, const node_pair *pair) {
    uint32_t layer;
    uint64_t partners = 0;
    layers_type.read(in, pair->value, &layers_type, &partners);
    if (read_layer(in, pair->key, &layer)) in->scene->source->layer_matrix[layer] = partners;
}

static void make_symmetric(uint64_t rows[MOST_LAYERS]) {
    for (int i = 0; i < MOST_LAYERS; i++)
        for (int j = 0; j < MOST_LAYERS; j++) rows[j] |= (rows[i] >> j & 1) << i;
}

void read_layer_sections(const reader *in, scenario *scene, const node *const *roots, size_t root_count) {
    for (size_t i = 0; i < root_count; i++) add_layers(in, scene, roots[i]);
    for (size_t i = 0; i < root_count; i++) {
        const node *pairs = node_get(roots[i], "collide");
        read_named_values(in, roots[i], "collide", read_partners);
        if (!pairs || !pairs->count) continue;
        scene->layer_matrix = scene->source->layer_matrix;
        scene->needs |= CAN(CAP_LAYER_MATRIX);
    }
    make_symmetric(scene->source->layer_matrix);
}
