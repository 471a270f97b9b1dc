#include "scenario/params.h"

#include "scenario/world.h"

#include <string.h>

const value_type params_type = {"params", .is_section = true, .named_item = &number_type};

static param *new_param(scenario_source *source, const char *param_name, double value) {
    return arena_copy(&source->pool, &(param){param_name, NULL, value, PARAM_READY}, 1, sizeof(param));
}

static void redefine(param *known, const node *definition) {
    if (definition) *known = (param){.name = known->name, .definition = definition, .state = PARAM_PENDING};
}

static void define_param(reader *in, const node_pair *pair) {
    scenario_source *source = in->scene->source;
    const char *text = pair->key->text;
    if (!*text || text[scan_identifier(text)]) {
        refuse(in, pair->key, "%s cannot name a param; use letters, digits and '_'", describe_node(pair->key).chars);
        return;
    }
    param *known = map_find(&source->params.by_name, text, strlen(text));
    if (!known) {
        known = new_param(source, text, 0);
        map_put(&source->params.by_name, text, known);
        ARRAY_PUSH(&source->params.in_order, known);
    }
    redefine(known, pair->value);
}

// Expressions would see the param, and the world or random() the setting, unless the setting is that param.
static void refuse_shadow(const reader *in, const param *setting, const char *proper) {
    const param *shadow = map_find(&in->params->by_name, setting->name, strlen(setting->name));
    const node *definition = setting->definition;
    if (!shadow || (definition && definition->kind == NODE_SCALAR && strcmp(definition->text, setting->name) == 0))
        return;
    refuse(in, shadow->definition, "a param named '%s' would not set the scenario's %s; write '%s', or rename it",
           setting->name, setting->name, proper);
}

void read_params(const reader *in, scenario *scene, const node *const *roots, size_t root_count) {
    scenario_source *source = scene->source;
    source->params.dt = new_param(source, "dt", scene->save.length ? scene->world.dt : DEFAULT_DT);
    source->params.seed = new_param(source, "seed", 0);
    for (size_t i = 0; i < root_count; i++) {
        read_named_values(in, roots[i], "params", define_param);
        redefine(source->params.dt, node_get(node_get(roots[i], "world"), "dt"));
        redefine(source->params.seed, node_get(roots[i], "seed"));
    }
    refuse_shadow(in, source->params.dt, "world: {dt: ...}");
    refuse_shadow(in, source->params.seed, "seed: ...");
    for (size_t i = 0; i < source->params.in_order.count; i++) {
        scenario_param known = {.name = source->params.in_order.items[i]->name};
        param_value(in, source->params.in_order.items[i], &known.value);
        ARRAY_PUSH(&scene->params, known);
    }
    param_value(in, source->params.dt, &(double){0});
    param_value(in, source->params.seed, &(double){0});
}
