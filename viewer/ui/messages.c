// Words over the stage: what is wrong at this step, what is wrong with the file, and passing notices.
#include "ui/parts.h"

#include "file/path.h"

#include <math.h>
#include <string.h>

enum { MOST_BANNERS = 4, MOST_PROBLEM_LINES = 400 };
static const float line_height = 19, padding = 12, gap = 8, widest_problems = 980;

// Takes its height off the top of `room`. `detail` may be NULL.
static void draw_banner(canvas *out, area *room, rgba color, const char *headline, const char *detail) {
    float wanted =
        fmaxf(canvas_measure(out, FACE_BODY, headline), detail ? canvas_measure(out, FACE_SMALL, detail) : 0);
    area box = area_cut_top(room, (detail ? 2 * line_height : line_height) + padding);
    box = area_inset(box, 0.5f * fmaxf(box.width - wanted - 3 * padding - 8, 0), 0);
    area_cut_top(room, gap);
    draw_card(out, box, THEME_POPUP);
    box = area_inset(box, padding, padding / 2);
    canvas_dot(out, (tp_vec2){area_cut_left(&box, padding + 4).x + 4, box.y + line_height / 2}, 3.5f, color);
    canvas_text(out, area_cut_top(&box, line_height), (text_look){FACE_BODY, THEME_TEXT, ALIGN_LEFT}, headline);
    if (detail) canvas_text(out, box, (text_look){FACE_SMALL, THEME_DIM, ALIGN_LEFT}, detail);
}

static void draw_failures(canvas *out, area *room, run_outcome outcome, int32_t step) {
    size_t count = 0;
    for (const run_failure *failure = outcome.failures; outcome.failed; outcome.failed--, failure++) {
        if (failure->step != step || count++ >= MOST_BANNERS) continue;
        char *detail = string_printf("%s%s%s", path_name(failure->place), failure->note ? "  ·  " : "",
                                     failure->note ? failure->note : "");
        draw_banner(out, room, THEME_BAD, failure->message, detail);
        free(detail);
    }
    if (count <= MOST_BANNERS) return;
    char *more = string_printf("and %zu more at this step", count - MOST_BANNERS);
    draw_banner(out, room, THEME_BAD, more, NULL);
    free(more);
}

static void draw_divergence(canvas *out, area *room, const trace_difference *found) {
    text_buffer headline = {0};
    difference_headline(found, &headline);
    draw_banner(out, room, COLOR_GHOST, "The ghost parts from the run here", text_string(&headline));
    text_free(&headline);
}

void draw_messages(canvas *out, area stage, const viewer *state) {
    const lookahead *known = &state->recording->ahead;
    area room = area_inset(stage, padding, padding), foot = area_cut_bottom(&room, line_height + padding + gap);
    if (state->notice) draw_banner(out, &foot, THEME_ACCENT, state->notice, NULL);
    if (state->head.playing || state->head.seeking || state->shows_menu || viewer_problems(state)) return;
    if (difference_step(&known->walk.found) == viewer_step(state)) draw_divergence(out, &room, &known->walk.found);
    draw_failures(out, &room, known->outcome, viewer_step(state));
}

// At a space if it must be broken at all. An indented line quotes the file, so its columns are left alone.
static size_t length_of_row(const canvas *out, const char *line, float width) {
    size_t whole = strcspn(line, "\n"), fitting = canvas_fitting(out, FACE_MONO, line, width), length = fitting;
    if (fitting == whole || line[0] == ' ' || !fitting) return whole;
    while (length > 0 && line[length] != ' ') length--;
    return length ? length : fitting;
}

static void add_problem_rows(sheet *rows, const canvas *out, const char *text, float width) {
    while (*text && rows->rows.count < MOST_PROBLEM_LINES) {
        size_t length = length_of_row(out, text, width);
        char *line = string_printf("%.*s", (int)length, text);
        bool is_caret = !line[strspn(line, " |^~")];
        sheet_add(rows, ROW_CODE, line)->color = is_caret ? THEME_BAD : line[0] == ' ' ? THEME_DIM : THEME_TEXT;
        free(line);
        text += length + (text[length] == '\n' || text[length] == ' ');
    }
}

void draw_problems(canvas *out, area stage, const viewer *state) {
    area room = area_inset(stage, fmaxf(padding, 0.5f * (stage.width - widest_problems)), 2 * padding);
    char *title = string_printf(state->problems.length ? "Cannot open %s" : "%s ends early", path_name(state->path));
    sheet rows = {.title = title, .swatch = THEME_BAD, .closer = DO_DISMISS};
    add_problem_rows(&rows, out, viewer_problems(state), room.width - 3 * padding);
    if (state->problems.length) sheet_add(&rows, ROW_HEADING, "Save it again and it reloads");
    sheet_finish(&rows, out, room, state, PANEL_PROBLEMS);
    free(title);
}
