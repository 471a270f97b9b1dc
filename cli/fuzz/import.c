// Any bytes are either refused with a message, or give a scenario that loads, and a report with no line breaks.
#include "import/import.h"
#include "scenario/scenario.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void check_result(const import_result *result) {
    scenario *scene;
    if (scenario_parse("imported", result->yaml.chars, result->yaml.length, NULL, &scene) != EXIT_OK) abort();
    if (scene->bodies.count != result->bodies || scene->joints.count != result->joints) abort();
    scenario_free(scene);
    const char *why;
    json_t *names;
    json_object_foreach(result->left_out, why, names) {
        for (size_t i = 0; i < json_array_size(names); i++)
            if (strpbrk(json_string_value(json_array_get(names, i)), "\r\n")) abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const any[] = {"*"}, *const some[] = {"1..3"};
    import_options options = {.refuse_other_files = true};
    if (size % 4 == 1) options.solid = (name_list){some, 1};
    if (size % 8 == 2) options.layers = options.one_way = (name_list){any, 1};
    import_result result;
    if (import_bytes("level", bytes, size, &options, &result) == EXIT_OK) check_result(&result);
    import_result_free(&result);
    return 0;
}
