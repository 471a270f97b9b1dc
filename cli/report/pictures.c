#include "report/report.h"

#include "compare/place.h"
#include "file/output.h"
#include "picture/origin.h"

#include <string.h>

static const char furthest[] = "furthest";

static const output_kind picture_output = {"a picture from `topple check`", image_is_ours};

static bool is_picture_of_failure(const char *rest) {
    size_t moment = string_starts_with(rest, furthest) ? strlen(furthest) : strspn(rest, "0123456789");
    for (int role = 0; role < PICTURE_ROLES && moment && rest[moment] == '.'; role++) {
        const char *word = picture_role_words[role], *tail = rest + moment + 1;
        if (string_starts_with(tail, word) && strcmp(tail + strlen(word), ".png") == 0) return true;
    }
    return false;
}

static void remove_earlier_pictures(const char *stem) {
    string_list earlier = list_files_with_stem(stem, is_picture_of_failure);
    for (size_t i = 0; i < earlier.count; i++)
        if (image_is_ours(earlier.items[i])) remove(earlier.items[i]);
    string_list_free(&earlier);
}

static exit_status save_set(const char *stem, picture_set *set) {
    for (int role = 0; role < PICTURE_ROLES; role++) {
        const char *word = picture_role_words[role];
        char *path = set->of_golden_image ? string_printf("%s.%d.%s.png", stem, set->step, word)
                                          : string_printf("%s.%s.%s.png", stem, furthest, word);
        exit_status status = output_claim(path, &picture_output);
        if (status == EXIT_OK) status = output_write_whole(path, set->png[role].chars, set->png[role].length);
        if (status != EXIT_OK) {
            free(path);
            return status;
        }
        set->paths[role] = path;
    }
    return EXIT_OK;
}

exit_status report_save_pictures(const char *stem, verdict *result) {
    remove_earlier_pictures(stem);
    for (size_t i = 0; i < result->pictures.count; i++) {
        picture_set *set = &result->pictures.items[i];
        exit_status status = save_set(stem, set);
        if (status != EXIT_OK) return status;
        text_printf(&result->explanation, "picture       step %d, %s\n", set->step, set->paths[PICTURE_DIFFERENCE]);
    }
    return EXIT_OK;
}
