#include "run/csv.h"

#include "text/escape.h"
#include "text/number.h"

void csv_write_header(FILE *out) {
    fputs("step,time,body,x,y,angle,vx,vy,spin,asleep\n", out);
}

static void append_state(text_buffer *row, const tp_body_state *state) {
    const float values[] = {state->pose.position.x, state->pose.position.y, state->angle,
                            state->velocity.x,      state->velocity.y,      state->spin};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        text_append_char(row, ',');
        text_append(row, format_float(values[i]).chars);
    }
    text_append(row, state->asleep ? ",1\n" : ",0\n");
}

void csv_write_rows(FILE *out, const run *self) {
    const scenario *scene = run_scenario(self);
    text_buffer row = {0};
    text_printf(&row, "%d,%s,", run_step_number(self), format_double(run_time(self)).chars);
    size_t shared_length = row.length;
    for (body_index body = 0; body < scene->bodies.count; body++) {
        if (!scene->bodies.items[body].can_move || !backend_has_body(run_world(self), body)) continue;
        tp_body_state state;
        backend_body_state(run_world(self), body, &state);
        if (state.type == TP_STATIC) continue;
        text_truncate(&row, shared_length);
        text_append_csv_cell(&row, scene->bodies.items[body].name);
        append_state(&row, &state);
        fwrite(row.chars, 1, row.length, out);
    }
    text_free(&row);
}
