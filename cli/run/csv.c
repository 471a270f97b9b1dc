#include "run/csv.h"

#include "text/escape.h"
#include "text/number.h"

#include <string.h>

bool name_matches(const char *pattern, const char *name) {
    while (strcmp(pattern, "*") != 0) {
        size_t wanted = strcspn(pattern, "."), given = strcspn(name, ".");
        if (!string_starts_with(pattern, "*.") && (wanted != given || strncmp(pattern, name, given) != 0)) return false;
        if (!pattern[wanted] || !name[given]) return !pattern[wanted] && !name[given];
        pattern += wanted + 1;
        name += given + 1;
    }
    return true;
}

void csv_write_header(state_csv *csv) {
    fputs("step,time,body,x,y,angle,vx,vy,spin,asleep\n", csv->stream);
}

void csv_begin_step(state_csv *csv, int32_t step, double seconds) {
    text_truncate(&csv->row, 0);
    text_printf(&csv->row, "%d,%s,", step, format_double(seconds).chars);
    csv->step_length = csv->row.length;
}

static bool is_kept(const state_csv *csv, const char *name) {
    for (size_t i = 0; i < csv->pattern_count; i++)
        if (name_matches(csv->patterns[i], name)) return true;
    return !csv->pattern_count;
}

void csv_write_body(state_csv *csv, const char *name, const float motion[6], bool asleep) {
    if (!is_kept(csv, name)) return;
    text_buffer *row = &csv->row;
    text_truncate(row, csv->step_length);
    text_append_csv_cell(row, name);
    for (size_t i = 0; i < 6; i++) {
        text_append_char(row, ',');
        text_append(row, format_float(motion[i]).chars);
    }
    text_append(row, asleep ? ",1\n" : ",0\n");
    fwrite(row->chars, 1, row->length, csv->stream);
}

void csv_write_run(state_csv *csv, run *watched) {
    csv_begin_step(csv, run_step_number(watched), run_time(watched));
    index_list present = run_bodies(watched);
    for (uint32_t i = 0; i < present.count; i++) {
        const scenario_body *body = &run_scenario(watched)->bodies.items[present.items[i]];
        if (!body->can_move) continue;
        tp_body_state state;
        backend_body_state(run_world(watched), present.items[i], &state);
        const float motion[] = {state.pose.position.x, state.pose.position.y, state.angle,
                                state.velocity.x,      state.velocity.y,      state.spin};
        if (state.type != TP_STATIC) csv_write_body(csv, body->name, motion, state.asleep);
    }
}

void csv_free(state_csv *csv) {
    text_free(&csv->row);
}
