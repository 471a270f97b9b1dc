#include "lint/lint.h"

#include "lint/checks.h"
#include "scenario/warning.h"

static scenario_warning warning_of(const problem *found) {
    text_buffer text = {0};
    problem_show(found, &text);
    return (scenario_warning){found->kind, string_printf("%s:%u:%u", found->file->name, found->line, found->column),
                              string_copy(found->message), text_release(&text)};
}

static void add_shown(const scenario *scene, const problem_list *from, problem_list *to) {
    for (size_t i = 0; i < from->found.count; i++)
        if (!is_warning_allowed(scene, from->found.items[i].kind)) ARRAY_PUSH(&to->found, from->found.items[i]);
}

warning_list lint_scenario(const scenario *scene) {
    warning_list warnings = {0};
    if (scene->save.length) return warnings;
    problem_list of_start = {0}, of_effects = {0}, shown = {0}; // `shown` borrows its messages
    check_start(scene, &of_start);
    check_effects(scene, &of_effects);
    add_shown(scene, &scene->source->warnings, &shown);
    add_shown(scene, &of_start, &shown);
    add_shown(scene, &of_effects, &shown);
    problems_sort(&shown);
    for (size_t i = 0; i < shown.found.count; i++) ARRAY_PUSH(&warnings, warning_of(&shown.found.items[i]));
    ARRAY_FREE(&shown.found);
    problems_free(&of_start);
    problems_free(&of_effects);
    return warnings;
}

json_t *warnings_json(const warning_list *warnings) {
    json_t *list = json_array();
    for (size_t i = 0; i < warnings->count; i++) {
        const scenario_warning *each = &warnings->items[i];
        json_array_append_new(list,
                              json_pack("{s:s, s:o, s:o}", "kind", each->kind, "place", json_from_string(each->place),
                                        "message", json_from_string(each->message)));
    }
    return list;
}

void warnings_free(warning_list *warnings) {
    for (size_t i = 0; i < warnings->count; i++) {
        free(warnings->items[i].place);
        free(warnings->items[i].message);
        free(warnings->items[i].text);
    }
    ARRAY_FREE(warnings);
}
