#include "lint/checks.h"

#include "geometry/plane.h"
#include "run/measure.h"
#include "scenario/warning.h"
#include "text/number.h"

// Less than these is what placing by eye leaves, and settles unseen.
static const float LEAST_OVERLAP = 0.01f, LEAST_MISFIT = 0.25f; // in metres
static const float LEAST_OVERLAP_SHARE = 0.1f;                  // of the narrower piece's width

typedef struct start_check {
    const scenario *scene;
    problem_list *warnings;
} start_check;

static void warn_of_overlap(const body_overlap *found, void *context) {
    const start_check *check = context;
    if (found->depth <= LEAST_OVERLAP_SHARE * found->width) return;
    const scenario_body *bodies = check->scene->bodies.items;
    const scenario_body *earlier = &bodies[found->a < found->b ? found->a : found->b],
                        *later = &bodies[found->a < found->b ? found->b : found->a];
    // Bodies that a loop scatters often overlap, by design. Copies at one place mean that it forgot its variable.
    bool coincide = earlier->entry == later->entry && plane_equal(earlier->def.position, later->def.position);
    if ((earlier->is_copy || later->is_copy) && !coincide) return;
    problem_warn(check->warnings, later->entry, "overlap", "'%s' starts %s deep in '%s'", later->name,
                 format_rounded(found->depth, 3).chars, earlier->name);
}

// Only a joint that is there from the start has its bodies where the file puts them.
static void check_joint(const start_check *check, const scenario_joint *joint) {
    tp_joint_def def = joint->def;
    bool has_length = def.type == TP_JOINT_DISTANCE || def.type == TP_JOINT_ROPE || def.type == TP_JOINT_SPRING ||
                      def.type == TP_JOINT_PULLEY;
    bool is_elastic = def.type == TP_JOINT_TARGET || (def.type == TP_JOINT_WELD && def.spring.enabled);
    if (joint->life.from || joint->anchored_at_b || is_elastic || (has_length && def.length < 0)) return;
    tp_pose a = starting_pose(check->scene, joint->a), b = starting_pose(check->scene, joint->b);
    if (def.use_anchor) {
        def.anchor_a = tp_to_local(a, def.anchor);
        def.anchor_b = tp_to_local(b, def.anchor);
    }
    double error = joint_error_at(&def, a, b);
    if (error > LEAST_MISFIT * check->scene->world.settings.units_per_meter)
        problem_warn(check->warnings, joint->entry, "misfit",
                     "the anchors of '%s' start %s from where it allows them, so it will snap shut", joint->name,
                     format_rounded(error, 3).chars);
}

void check_start(const scenario *scene, problem_list *warnings) {
    start_check check = {scene, warnings};
    const tp_settings *settings = &scene->world.settings;
    bool tunes_overlap = settings->push_speed != tp_settings_default(settings->units_per_meter).push_speed;
    if (!tunes_overlap && !is_warning_allowed(scene, "overlap"))
        visit_starting_overlaps(scene, LEAST_OVERLAP * settings->units_per_meter, warn_of_overlap, &check);
    for (size_t i = 0; i < scene->joints.count; i++) check_joint(&check, &scene->joints.items[i]);
}
