#include "timing/body_loads.h"

#include "base/map.h"
#include "timing/fallen.h"
#include "timing/ranking.h"

#include <string.h>

typedef struct name_group {
    char *pattern;
    size_t bodies, fallen;
    double awake, pairs, sweeps; // summed over the evenly spaced samples
    const char *first_fallen;
} name_group;

typedef struct body_load {
    uint32_t pairs, sweeps; // the most in any sample
    name_group *group;
} body_load;

struct body_loads {
    const scenario *scene;
    backend_world *world;
    body_load *bodies;
    ARRAY(name_group *) groups;
    size_t even_samples;
};

// A loop's value, or what stands for a missing name.
static bool is_number(const char *part, size_t length) {
    size_t sign = *part == '-' || *part == '#';
    return length > sign && strspn(part + sign, "0123456789") == length - sign;
}

// "rope.3.link.7" gives "rope.*.link.*", and "crate.2.5" gives "crate.*", since a final * matches all the rest.
static void write_pattern(const char *name, text_buffer *out) {
    text_truncate(out, 0);
    for (const char *part = name; *part; part += *part == '.') {
        size_t length = strcspn(part, ".");
        if (part != name) text_append_char(out, '.');
        if (is_number(part, length))
            text_append_char(out, '*');
        else
            text_append_bytes(out, part, length);
        part += length;
    }
    while (string_ends_with(text_string(out), "*.*")) text_truncate(out, out->length - 2);
    if (strcmp(text_string(out), "*") != 0) return;
    text_truncate(out, 0);
    text_append(out, "(unnamed)");
}

static void group_by_name(body_loads *self) {
    string_map by_pattern = {0};
    text_buffer pattern = {0};
    for (size_t i = 0; i < self->scene->bodies.count; i++) {
        write_pattern(self->scene->bodies.items[i].name, &pattern);
        name_group *group = map_find(&by_pattern, text_string(&pattern), pattern.length);
        if (!group) {
            group = memory_zeroed(1, sizeof *group);
            group->pattern = string_copy(text_string(&pattern));
            map_put(&by_pattern, group->pattern, group);
            ARRAY_PUSH(&self->groups, group);
        }
        group->bodies++;
        self->bodies[i].group = group;
    }
    text_free(&pattern);
    map_free(&by_pattern);
}

body_loads *body_loads_open(const run *watched) {
    body_loads *self = memory_zeroed(1, sizeof *self);
    *self = (body_loads){.scene = run_scenario(watched), .world = run_world(watched)};
    self->bodies = memory_zeroed(self->scene->bodies.count, sizeof *self->bodies);
    group_by_name(self);
    return self;
}

void body_loads_close(body_loads *self) {
    for (size_t i = 0; i < self->groups.count; i++) {
        free(self->groups.items[i]->pattern);
        free(self->groups.items[i]);
    }
    ARRAY_FREE(&self->groups);
    free(self->bodies);
    free(self);
}

void body_loads_sample(body_loads *self, bool evenly_spaced) {
    tp_debug_geometry seen;
    if (backend_debug_geometry(self->world, TP_DEBUG_BODIES, &seen) != TP_OK) return;
    self->even_samples += evenly_spaced;
    for (uint32_t i = 0; i < seen.body_count; i++) {
        const tp_debug_body *body = &seen.bodies[i];
        bool awake = body->island >= 0 && !body->asleep;
        body_index number = awake || body->pairs || body->sweeps ? backend_body_of(self->world, body->body) : NO_BODY;
        if (number >= self->scene->bodies.count) continue;
        body_load *load = &self->bodies[number];
        if (body->pairs > load->pairs) load->pairs = body->pairs;
        if (body->sweeps > load->sweeps) load->sweeps = body->sweeps;
        if (!evenly_spaced || body->asleep) continue;
        load->group->awake += awake;
        load->group->pairs += body->pairs;
        load->group->sweeps += body->sweeps;
    }
}

static json_t *list_busiest(const body_loads *self, bool by_sweeps) {
    ranking top = {0};
    for (size_t i = 0; i < self->scene->bodies.count; i++)
        ranking_offer(&top, i, by_sweeps ? self->bodies[i].sweeps : self->bodies[i].pairs);
    json_t *list = json_array();
    for (size_t i = 0; i < top.count; i++) {
        json_t *name = json_from_string(self->scene->bodies.items[top.indices[i]].name);
        json_array_append_new(list, json_pack("{s:o, s:i}", "body", name, "count", (int)top.scores[i]));
    }
    return list;
}

static json_t *list_groups(const body_loads *self) {
    ranking top = {0};
    for (size_t i = 0; i < self->groups.count; i++) {
        const name_group *group = self->groups.items[i];
        ranking_offer(&top, i, group->awake + group->pairs + group->sweeps);
    }
    json_t *list = json_array();
    double samples = (double)self->even_samples;
    for (size_t i = 0; i < top.count; i++) {
        const name_group *group = self->groups.items[top.indices[i]];
        json_array_append_new(list, json_pack("{s:o, s:I, s:f, s:f, s:f}", "group", json_from_string(group->pattern),
                                              "bodies", (json_int_t)group->bodies, "awake", group->awake / samples,
                                              "pairs", group->pairs / samples, "sweeps", group->sweeps / samples));
    }
    return list;
}

static void count_fallen(body_index body, void *context) {
    body_loads *self = context;
    if (body >= self->scene->bodies.count) return;
    name_group *group = self->bodies[body].group;
    if (group->fallen++ == 0) group->first_fallen = self->scene->bodies.items[body].name;
}

static json_t *list_fallen(body_loads *self) {
    visit_fallen_bodies(self->world, count_fallen, self);
    ranking top = {0};
    for (size_t i = 0; i < self->groups.count; i++) ranking_offer(&top, i, (double)self->groups.items[i]->fallen);
    json_t *list = json_array();
    for (size_t i = 0; i < top.count; i++) {
        const name_group *group = self->groups.items[top.indices[i]];
        json_array_append_new(list,
                              json_pack("{s:o, s:I, s:o}", "group", json_from_string(group->pattern), "count",
                                        (json_int_t)group->fallen, "body", json_from_string(group->first_fallen)));
    }
    return list;
}

void body_loads_report(body_loads *self, json_t *report) {
    body_loads_sample(self, self->even_samples == 0);
    json_object_set_new(report, "groups", list_groups(self));
    json_object_set_new(report, "most_pairs", list_busiest(self, false));
    json_object_set_new(report, "most_sweeps", list_busiest(self, true));
    json_object_set_new(report, "fallen", list_fallen(self));
}
