#include "compare/sample.h"

#include "geometry/plane.h"
#include "trace/shape_text.h"

enum { LONGEST_SHAPE_TEXT = 70 };
static const float least_resolution = 1e-5f; // an angle comes back from the engine with less error than this

typedef struct finding {
    const scene_body *old, *new; // either may be NULL; both are if nothing was found
    int quantity;
    double expected, actual, error;
    bool is_detour;
    float tolerance; // of a number
} finding;

// The worst of each kind in one sample.
typedef struct sample_findings {
    finding number, detour, flag;
    finding largest[MOST_FIRST_BODIES]; // one for each body, the worst first
    size_t differing;
    const char *furthest_body;
    double furthest;
} sample_findings;

static const char *name_of(finding found) {
    return found.new ? found.new->name : found.old->name;
}

// A partial trace is not held to what only a whole one has.
static bool may_lack(const trace *one, const trace *other) {
    return one->header.partial && !other->header.partial;
}

// A finer trace is rounded as the coarser one was, so that the same run has no error at all.
static float as_coarse_as(const trace *other, const trace *own, float value) {
    int32_t theirs = other->header.decimals, ours = own->header.decimals;
    return ours == TRACE_EXACT || theirs < ours ? trace_round_value(value, theirs) : value;
}

double quantity_distance(int quantity, double a, double b) {
    double apart = fabs(quantity == BODY_ANGLE ? plane_wrap_angle(b - a) : b - a);
    return isnan(apart) ? INFINITY : apart;
}

// A detour is the difference of two positions, so it is off by up to twice what they are.
double detour_distance(const comparison *walk, const scene_body *old, const scene_body *new, int quantity, int side) {
    float expected = old->detour.beyond[quantity][side], actual = new->detour.beyond[quantity][side];
    if (expected == actual || !walk->same_interval) return 0;
    const trace *unrecorded = expected == 0 ? walk->expected : actual == 0 ? walk->actual : NULL;
    float apart = fabsf(as_coarse_as(walk->actual, walk->expected, expected) -
                        as_coarse_as(walk->expected, walk->actual, actual));
    return fmax(0, apart - (unrecorded ? quantity_tolerance(unrecorded->header.tolerance, quantity) : 0)) / 2;
}

static void keep_worse(finding *worst, finding found) {
    if (found.error > worst->error) *worst = found;
}

// Each engine describes its bodies in its own way.
static bool are_of_one_engine(const comparison *walk) {
    const char *a = walk->expected->header.engine, *b = walk->actual->header.engine;
    return !a || !b || strcmp(a, b) == 0;
}

// The tolerance is for what is simulated. A static body starts where it was put, so only the text's rounding is
// allowed.
static float tolerance_for(const comparison *walk, const scene_body *body, int quantity) {
    float tolerance = quantity_tolerance(walk->found.tolerance, quantity);
    if (body->type != TP_STATIC || walk->actual->scene.step || !are_of_one_engine(walk)) return tolerance;
    float unit =
        fmaxf(trace_resolution(walk->expected->header.decimals), trace_resolution(walk->actual->header.decimals));
    return fminf(tolerance, 2 * fmaxf(unit, least_resolution));
}

static finding compare_numbers(const comparison *walk, const scene_body *old, const scene_body *new) {
    finding worst = {0};
    for (int i = 0; i < BODY_QUANTITIES; i++) {
        if (old->motion.quantities[i] - new->motion.quantities[i] == 0) continue;
        float expected = as_coarse_as(walk->actual, walk->expected, old->motion.quantities[i]);
        float actual = as_coarse_as(walk->expected, walk->actual, new->motion.quantities[i]);
        double apart = quantity_distance(i, expected, actual);
        float allowed = tolerance_for(walk, new, i);
        if (apart > 0) keep_worse(&worst, (finding){old, new, i, expected, actual, apart / allowed, false, allowed});
    }
    return worst;
}

static finding compare_detours(const comparison *walk, const scene_body *old, const scene_body *new) {
    finding worst = {0};
    for (int i = 0; i < POSE_QUANTITIES; i++) {
        for (int side = 0; side < 2; side++) {
            double apart = detour_distance(walk, old, new, i, side), sign = side ? 1 : -1;
            if (apart == 0) continue;
            keep_worse(&worst, (finding){old, new, i, sign * old->detour.beyond[i][side] + 0.0,
                                         sign *new->detour.beyond[i][side] + 0.0,
                                         apart / quantity_tolerance(walk->found.tolerance, i), true, 0});
        }
    }
    return worst;
}

// Forms that matched are not compared again, since a level's may be huge.
static bool shapes_match(comparison *walk, const scene_body *old, const scene_body *new) {
    size_t index = (size_t)(new - walk->actual->scene.bodies.items);
    while (walk->matched_forms.count <= index) ARRAY_PUSH(&walk->matched_forms, 0);
    uint64_t revisions = (uint64_t)old->revision << 32 | new->revision;
    if (walk->matched_forms.items[index] == revisions) return true;
    trace_tolerance tolerance = new->type == TP_STATIC ? (trace_tolerance){0} : walk->found.tolerance;
    bool match = !are_of_one_engine(walk) || forms_match(old->form, new->form, tolerance.position, tolerance.angle);
    if (match) walk->matched_forms.items[index] = revisions;
    return match;
}

static finding flag_finding(const scene_body *old, const scene_body *new, int flag, double expected, double actual) {
    return (finding){old, new, flag, expected, actual, INFINITY, false, 0};
}

static finding compare_flags(comparison *walk, const scene_body *old, const scene_body *new) {
    if (!old || !new) return flag_finding(old, new, BODY_EXISTS, old != NULL, new != NULL);
    if (!shapes_match(walk, old, new)) return flag_finding(old, new, BODY_SHAPES, 0, 1);
    if (old->type != new->type) return flag_finding(old, new, BODY_TYPE, old->type, new->type);
    if (old->motion.asleep != new->motion.asleep)
        return flag_finding(old, new, BODY_ASLEEP, old->motion.asleep, new->motion.asleep);
    if (old->motion.disabled != new->motion.disabled)
        return flag_finding(old, new, BODY_ENABLED, !old->motion.disabled, !new->motion.disabled);
    return (finding){0};
}

// What a body is says most, then where it is; sleep is usually their consequence.
static finding most_telling(finding number, finding detour, finding flag) {
    if (flag.error > 0 && flag.quantity < BODY_ASLEEP) return flag;
    if (number.error > 1) return number;
    if (detour.error > 1) return detour;
    return flag.error > 0 ? flag : number;
}

static void rank(sample_findings *seen, finding found) {
    seen->differing++;
    for (finding *place = seen->largest; place < seen->largest + MOST_FIRST_BODIES; place++) {
        if (found.error <= place->error) continue;
        finding displaced = *place;
        *place = found;
        found = displaced;
    }
}

static void compare_bodies(comparison *walk, const scene_body *old, const scene_body *new, sample_findings *seen) {
    finding flag = compare_flags(walk, old, new), number = {0}, detour = {0};
    if (flag.error > 0 && (seen->flag.error == 0 || flag.quantity < seen->flag.quantity)) seen->flag = flag;
    if (old && new) {
        number = compare_numbers(walk, old, new);
        detour = compare_detours(walk, old, new);
    }
    keep_worse(&seen->number, number);
    keep_worse(&seen->detour, detour);
    finding telling = most_telling(number, detour, flag);
    if (telling.error > 0) rank(seen, telling);
    double distance = number.error > 0 ? tp_length(tp_sub(new->motion.position, old->motion.position)) : 0;
    if (distance > seen->furthest) {
        seen->furthest = distance;
        seen->furthest_body = new->name;
    }
}

static sample_findings compare_scenes(comparison *walk) {
    const trace_scene *expected = &walk->expected->scene, *actual = &walk->actual->scene;
    sample_findings seen = {0};
    for (size_t i = 0; i < actual->live_bodies.count; i++) {
        const scene_body *new = scene_live_body(actual, i);
        const scene_body *old = comparison_counterpart(walk, actual->live_bodies.items[i]);
        if (!new->untracked && (old || !may_lack(walk->expected, walk->actual))) compare_bodies(walk, old, new, &seen);
    }
    for (size_t i = 0; i < expected->live_bodies.count && !may_lack(walk->actual, walk->expected); i++) {
        const scene_body *old = scene_live_body(expected, i);
        body_index index = find_body_index(&walk->in_actual, actual, old->name, expected->live_bodies.items[i]);
        if (!old->untracked && (index == NO_BODY || !is_compared(&actual->bodies.items[index])))
            compare_bodies(walk, old, NULL, &seen);
    }
    return seen;
}

static void append_shape(text_buffer *out, const form_shape *shape) {
    text_buffer line = {0};
    shape_text_write(&line, shape);
    const char *words = strchr(line.chars, ' ') + 1;
    text_printf(out, "\"%.*s%s\"", LONGEST_SHAPE_TEXT, words, strlen(words) > LONGEST_SHAPE_TEXT ? "..." : "");
    text_free(&line);
}

static char *describe_forms(const body_form *old, const body_form *new) {
    if (old->shape_count != new->shape_count)
        return string_printf("has %zu shapes, expected %zu", new->shape_count, old->shape_count);
    size_t i = 0;
    while (i < new->shape_count && form_shapes_match(&old->shapes[i], &new->shapes[i], 0, 0)) i++;
    if (i == new->shape_count) return string_copy("has another scale");
    text_buffer text = {0};
    text_append(&text, "has the shape ");
    append_shape(&text, &new->shapes[i]);
    text_append(&text, ", expected ");
    append_shape(&text, &old->shapes[i]);
    return text_release(&text);
}

static void keep(body_mismatch *kept, int32_t step, finding found) {
    mismatch_free(kept);
    *kept = (body_mismatch){.step = step,
                            .body = string_copy(name_of(found)),
                            .quantity = found.quantity,
                            .expected = found.expected,
                            .actual = found.actual,
                            .error = found.error,
                            .tolerance = found.tolerance,
                            .is_detour = found.is_detour};
    if (found.quantity == BODY_SHAPES) kept->shapes = describe_forms(found.old->form, found.new->form);
}

static void keep_first_bodies(trace_difference *found, int32_t step, const sample_findings *seen) {
    found->first_bodies.step = step;
    found->first_bodies.count = seen->differing;
    for (size_t i = 0; i < seen->differing && i < MOST_FIRST_BODIES; i++)
        ARRAY_PUSH(&found->first_bodies.names, string_copy(name_of(seen->largest[i])));
}

void compare_samples(comparison *walk) {
    trace_difference *found = &walk->found;
    int32_t step = walk->actual->scene.step;
    sample_findings seen = compare_scenes(walk);
    finding telling = most_telling(seen.number, seen.detour, seen.flag);
    walk->latest = telling.error;
    walk->apart = seen.furthest;
    if (found->first_bodies.step == NO_STEP && seen.differing) keep_first_bodies(found, step, &seen);
    if (found->first.step == NO_STEP && telling.error > 1) keep(&found->first, step, telling);
    if (found->first.step == NO_STEP) {
        found->before_first.step = step;
        found->before_first.error = telling.error;
    }
    if (seen.number.error > found->worst.error) keep(&found->worst, step, seen.number);
    if (seen.furthest > found->furthest.distance) {
        free(found->furthest.body);
        found->furthest.step = step;
        found->furthest.body = string_copy(seen.furthest_body);
        found->furthest.distance = seen.furthest;
    }
}

// Both lists are sorted.
static void visit_surplus(const event_list *one, const event_list *other, bool is_expected, event_visitor *visit,
                          void *context) {
    size_t next = 0;
    for (size_t i = 0; i < one->count; i++) {
        const scene_event *event = &one->items[i];
        while (next < other->count && scene_event_order(&other->items[next], event) < 0) next++;
        if (next < other->count && scene_event_order(&other->items[next], event) == 0)
            next++;
        else
            visit(context, event, is_expected);
    }
}

void visit_unmatched_events(const trace *expected, const trace *actual, event_visitor *visit, void *context) {
    for (int side = 0; side < 2; side++) {
        const trace *one = side ? actual : expected, *other = side ? expected : actual;
        if (may_lack(other, one)) continue;
        if (other->header.has_intervals)
            visit_surplus(&one->scene.changes, &other->scene.changes, !side, visit, context);
        visit_surplus(&one->scene.events, &other->scene.events, !side, visit, context);
    }
}
