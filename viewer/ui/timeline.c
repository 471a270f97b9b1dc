// The track to scrub, with what happens when marked above it, and steps counted below.
#include "ui/parts.h"

#include <math.h>

static const float marks_height = 20, rail_height = 10, ticks_height = 15;
static const float mark_gap = 3, tip_reach = 5, least_tick_gap = 70; // along the track

const struct mark_look mark_looks[MARK_KINDS] = {[MARK_CONTACT] = {"Contacts begin", 0x5f7fa8ff},
                                                 [MARK_SENSOR] = {"Sensor", COLOR_SENSOR},
                                                 [MARK_BREAK] = {"Joint breaks", COLOR_FORCE},
                                                 [MARK_SCRIPT] = {"Script", THEME_SCRIPT}};

// Contacts are many, so their height counts them.
static void draw_mark(canvas *out, area lane, float x, mark_kind kind, uint32_t count) {
    area bar = {x - 1, lane.y + 7, 2, lane.height - 7};
    if (kind == MARK_CONTACT) bar = area_cut_bottom(&bar, fminf(5 + 1.5f * log2f((float)count), bar.height));
    canvas_fill(out, bar, mark_looks[kind].color);
}

// Along the top of the lane: a dot for one action, and a band for an entry that acts in every step.
static void draw_script(canvas *out, area lane, const viewer *state) {
    const overview *summary = &state->recording->ahead.summary;
    for (size_t i = 0; i < summary->columns.count; i++) {
        const mark *first = &summary->columns.items[i].marks[MARK_SCRIPT];
        if (!first->count) continue;
        while (overview_script_goes_on(summary, i + 1)) i++;
        tp_vec2 from = {track_x(state, lane, first->step), lane.y + 3};
        tp_vec2 to = {track_x(state, lane, summary->columns.items[i].marks[MARK_SCRIPT].step), from.y};
        canvas_line(out, from, to, to.x > from.x ? 3 : 6, THEME_SCRIPT);
        canvas_dot(out, from, 3, THEME_SCRIPT);
    }
}

// Marks that would overlap are drawn as one.
static void draw_marks(canvas *out, area lane, const viewer *state, mark_kind kind) {
    const overview *summary = &state->recording->ahead.summary;
    float x = -INFINITY;
    uint32_t count = 0;
    for (size_t i = 0; i < summary->columns.count; i++) {
        const mark *next = &summary->columns.items[i].marks[kind];
        float next_x = next->count ? roundf(track_x(state, lane, next->step)) : x;
        if (next_x >= x + mark_gap && next->count) {
            if (count) draw_mark(out, lane, x, kind, count);
            x = next_x;
            count = 0;
        }
        count += next->count;
    }
    if (count) draw_mark(out, lane, x, kind, count);
}

static void draw_failures(canvas *out, area lane, const viewer *state) {
    run_outcome outcome = state->recording->ahead.outcome;
    for (size_t i = 0; i < outcome.failed; i++) {
        float x = roundf(track_x(state, lane, outcome.failures[i].step)), y = area_bottom(lane);
        if (i && outcome.failures[i].step == outcome.failures[i - 1].step) continue;
        tp_vec2 corners[] = {{x - 4, y - 11}, {x + 4, y - 11}, {x, y - 3}};
        canvas_shape(out, corners, 3, 2, THEME_BAR);
        canvas_shape(out, corners, 3, 1, THEME_BAD);
    }
}

static void fill_rail(canvas *out, area rail, const viewer *state, double from, double to, rgba color) {
    float left = track_x(state, rail, from), right = fminf(track_x(state, rail, to), area_right(rail));
    canvas_box(out, (area){left, rail.y + 3, right - left, 4}, 2, color, COLOR_NONE);
}

// Lighter as far as the lookahead has come, as a video player shows what it has loaded.
static void draw_rail(canvas *out, area rail, const viewer *state) {
    const recording *open = state->recording;
    double first = open->main.first_step, position = state->head.position;
    double edited = recording_is_edited(open) ? viewed_run_first_edit(&open->source) - 1.0 : INFINITY;
    fill_rail(out, rail, state, first, recording_last_step(open), THEME_WELL);
    fill_rail(out, rail, state, first, lookahead_step(&open->ahead), THEME_LINE);
    fill_rail(out, rail, state, edited, recording_last_step(open), color_mix(THEME_LINE, THEME_WARNING, 64));
    fill_rail(out, rail, state, first, position, THEME_ACCENT);
    fill_rail(out, rail, state, edited, position, THEME_WARNING);
}

// 1, 2 or 5 times a power of ten.
static int64_t tick_spacing(double least) {
    int64_t decade = 1;
    while ((double)decade * 5 < least) decade *= 10;
    return decade * ((double)decade >= least ? 1 : (double)decade * 2 >= least ? 2 : 5);
}

static void draw_ticks(canvas *out, area lane, const viewer *state) {
    int32_t first = state->recording->main.first_step, last = recording_last_step(state->recording);
    int64_t spacing = tick_spacing((double)(last - first) * least_tick_gap / fmaxf(lane.width, 1));
    for (int64_t step = (first + spacing - 1) / spacing * spacing; step <= last; step += spacing) {
        area room = {track_x(state, lane, (double)step) - least_tick_gap / 2, lane.y + 3, least_tick_gap,
                     lane.height - 3};
        text_look look = {FACE_SMALL, THEME_FAINT, ALIGN_CENTER};
        if (area_center(room).x > area_right(lane) - 10) {
            room.x = area_right(lane) + 8 - room.width;
            look.align = ALIGN_RIGHT;
        }
        canvas_printf(out, room, look, "%lld", (long long)step);
    }
}

static void describe_marks(text_buffer *tip, const overview *summary, mark_kind kind, step_range near) {
    const mark *first = NULL;
    uint32_t count = 0;
    size_t stride = (size_t)overview_stride(summary);
    for (size_t i = (size_t)near.first / stride; i <= (size_t)near.last / stride && i < summary->columns.count; i++) {
        if (!count) first = &summary->columns.items[i].marks[kind];
        count += summary->columns.items[i].marks[kind].count;
    }
    if (count) text_printf(tip, "\n%d: %s", first->step, first->text);
    if (count > 1) text_printf(tip, ", and %u more", count - 1);
}

static void describe_failure(text_buffer *tip, run_outcome outcome, step_range near) {
    for (size_t i = 0; i < outcome.failed; i++) {
        if (outcome.failures[i].step < near.first || outcome.failures[i].step > near.last) continue;
        text_printf(tip, "\n%d: %s", outcome.failures[i].step, outcome.failures[i].message);
        return;
    }
}

static void describe_error(text_buffer *tip, const overview *summary, int32_t step) {
    size_t column = (size_t)(step / overview_stride(summary));
    float error = column < summary->columns.count ? summary->columns.items[column].error : NAN;
    if (isinf(error)) text_append(tip, "\na body exists, sleeps or is enabled in only one of the runs, or is NaN");
    if (isfinite(error)) text_printf(tip, "\nerror: %s times the tolerance", format_rounded(error, 3).chars);
}

static void draw_pointed_step(canvas *out, area room, const viewer *state) {
    float x = state->pointer.at.x;
    int32_t step = track_step(state, room, x);
    step_range near = {track_step(state, room, x - tip_reach), track_step(state, room, x + tip_reach)};
    text_buffer tip = {0};
    text_printf(&tip, "Step %d  ·  %.2f s", step, step * recording_step_seconds(state->recording));
    describe_error(&tip, &state->recording->ahead.summary, step);
    describe_failure(&tip, state->recording->ahead.outcome, near);
    for (mark_kind kind = MARK_KINDS; kind-- > 0;) describe_marks(&tip, &state->recording->ahead.summary, kind, near);
    area line = {track_x(state, room, step), room.y + 2, 1, room.height - ticks_height - 4};
    canvas_fill(out, line, color_with_alpha(THEME_TEXT, 0x50));
    draw_tip(out, line, tip.chars);
    text_free(&tip);
}

void draw_timeline(canvas *out, area room, const viewer *state) {
    bool is_hovered = canvas_add_spot(out, (hot_spot){.kind = SPOT_TRACK, .bounds = room});
    area rest = room, ticks = area_cut_bottom(&rest, ticks_height), rail = area_cut_bottom(&rest, rail_height);
    area lane = area_cut_bottom(&rest, marks_height);
    if (recording_has_ghost(state->recording)) draw_error_curve(out, rest, state);
    for (mark_kind kind = 0; kind < MARK_SCRIPT; kind++) draw_marks(out, lane, state, kind);
    draw_script(out, lane, state);
    draw_rail(out, rail, state);
    draw_ticks(out, ticks, state);
    float x = track_x(state, rail, state->head.position);
    float top = recording_has_ghost(state->recording) ? room.y + 22 : lane.y; // below the curve's words
    canvas_fill(out, (area){x - 0.5f, top, 1, rail.y - top}, color_with_alpha(THEME_TEXT, 0x90));
    draw_failures(out, lane, state);
    canvas_dot(out, (tp_vec2){x, area_center(rail).y}, is_hovered ? 6.5f : 5.5f, THEME_TEXT);
    if (is_hovered && state->pointer.doing != GESTURE_DRAG) draw_pointed_step(out, room, state);
}
