#include "trace/writer.h"

#include "file/output.h"
#include "trace/shape_text.h"

#include <string.h>
#include <zlib.h>

enum { FLUSH_BYTES = 1 << 16, GZIP_WINDOW_BITS = 15 + 16, GZIP_MEMORY_LEVEL = 8 };

struct trace_writer {
    output_file file;
    bool compressed;
    z_stream gzip;
    text_buffer pending;
    trace_scene written; // as a reader has it by now: a sample holds only what differs from this
};

static void compress_pending(trace_writer *writer, int mode) {
    writer->gzip.next_in = (Bytef *)writer->pending.chars;
    writer->gzip.avail_in = (uInt)writer->pending.length;
    do {
        Bytef packed[1 << 14];
        writer->gzip.next_out = packed;
        writer->gzip.avail_out = sizeof packed;
        deflate(&writer->gzip, mode);
        fwrite(packed, 1, sizeof packed - writer->gzip.avail_out, writer->file.stream);
    } while (writer->gzip.avail_out == 0);
}

static void flush(trace_writer *writer, int gzip_mode) {
    if (writer->compressed)
        compress_pending(writer, gzip_mode);
    else
        fputs(text_string(&writer->pending), writer->file.stream);
    text_truncate(&writer->pending, 0);
}

// Ends the line before, and gives the buffer to write the next one in.
static text_buffer *new_line(trace_writer *writer, int depth) {
    if (writer->pending.length > FLUSH_BYTES) flush(writer, Z_NO_FLUSH);
    text_append_char(&writer->pending, '\n');
    while (depth--) text_append_char(&writer->pending, ' ');
    return &writer->pending;
}

static void write_inputs(trace_writer *writer, const scenario_inputs *inputs) {
    for (size_t i = 0; i < inputs->entries.count; i++) {
        const input_entry *entry = &inputs->entries.items[i];
        record_write(new_line(writer, 0), &record_input, entry, NULL);
        for (size_t k = entry->first; k < entry->first + entry->count; k++) {
            record_write_name(&writer->pending, inputs->values.items[k].key);
            record_write_name(&writer->pending, inputs->values.items[k].text);
        }
    }
}

trace_writer *trace_writer_open(const char *path, const trace_header *header) {
    output_file file;
    if (output_open(&file, path) != EXIT_OK) return NULL;
    trace_writer *writer = memory_zeroed(1, sizeof *writer);
    *writer = (trace_writer){.file = file, .compressed = string_ends_with(path, ".gz")};
    if (writer->compressed && deflateInit2(&writer->gzip, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS,
                                           GZIP_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        memory_exhausted();
    text_printf(&writer->pending, TRACE_MAGIC " %d", header->format);
    for (const trace_record *const *record = header_records; *record; record++)
        record_write(new_line(writer, 0), *record, header, NULL);
    if (header->inputs) write_inputs(writer, header->inputs);
    return writer;
}

static void write_removal(trace_writer *writer, const trace_record *record, const char *name) {
    text_printf(new_line(writer, 1), "remove %s", record->word);
    record_write_name(&writer->pending, name);
}

static void write_declaration(trace_writer *writer, const scene_body *body) {
    body_line line = {body->name, body->type, body->color, body->form->scale};
    record_write(new_line(writer, 1), &record_body, &line, NULL);
    for (size_t i = 0; i < body->form->shape_count; i++) shape_text_write(new_line(writer, 2), &body->form->shapes[i]);
}

// By their bits, so that NaN matches itself and 0 does not match -0.
static bool same_floats(const void *a, const void *b, size_t count) {
    return memcmp(a, b, count * sizeof(float)) == 0;
}

static bool same_motion(const body_motion *a, const body_motion *b) {
    return same_floats(a, b, BODY_QUANTITIES) && a->asleep == b->asleep && a->disabled == b->disabled;
}

static void write_body(trace_writer *writer, const trace_scene *shown, size_t index) {
    const scene_body *body = &shown->bodies.items[index];
    scene_body *known = &writer->written.bodies.items[index];
    body_form *form = body->untracked ? NULL : body->form;
    if (!form && known->form) write_removal(writer, &record_body, body->name);
    bool declared = form && (form != known->form || body->type != known->type || body->color != known->color);
    if (declared) write_declaration(writer, body);
    motion_line line = {(body_index)index, body->motion};
    if (declared || (form && !same_motion(&line.motion, &known->motion)))
        record_write(new_line(writer, 1), &record_motion, &line, shown);
    if (form && !same_floats(&body->detour, &(body_detour){0}, sizeof body->detour / sizeof(float)))
        record_write(new_line(writer, 1), &record_detour, &(detour_line){line.body, body->detour}, shown);
    scene_body_set_form(known, form_hold(form));
    *known = (scene_body){.form = form, .motion = line.motion, .type = body->type, .color = body->color};
}

static bool is_written(const trace_writer *writer, body_index body) {
    return body == NO_BODY || writer->written.bodies.items[body].form;
}

static void write_joint(trace_writer *writer, const trace_scene *shown, size_t index) {
    scene_joint joint = shown->joints.items[index];
    scene_joint *known = &writer->written.joints.items[index];
    joint.exists = joint.exists && is_written(writer, joint.a) && is_written(writer, joint.b);
    bool same =
        known->exists && same_floats(joint.anchors, known->anchors, 4) && same_floats(joint.track, known->track, 4);
    if (!joint.exists && known->exists) write_removal(writer, &record_joint, joint.name);
    if (joint.exists && !same) record_write(new_line(writer, 1), &record_joint, &joint, shown);
    *known = joint;
}

static void write_event(trace_writer *writer, const scene_event *event) {
    text_append(new_line(writer, 1), scene_event_words[event->kind]);
    record_write_name(&writer->pending, event->a);
    if (event->b) record_write_name(&writer->pending, event->b);
}

typedef void item_writer(trace_writer *writer, const trace_scene *shown, size_t index);

// Visits what existed at the last sample or exists now, in order, and makes `before` the same as `now`.
static void write_each(trace_writer *writer, const trace_scene *shown, body_list *before, const body_list *now,
                       item_writer *write) {
    for (size_t i = 0, k = 0; i < before->count || k < now->count;) {
        uint32_t old = i < before->count ? before->items[i] : UINT32_MAX;
        uint32_t new = k < now->count ? now->items[k] : UINT32_MAX;
        write(writer, shown, old < new ? old : new);
        i += old <= new;
        k += new <= old;
    }
    ARRAY_ASSIGN(before, now);
}

void trace_writer_add(trace_writer *writer, const trace_scene *shown) {
    record_write(new_line(writer, 0), &record_step, shown, NULL);
    for (size_t i = 0; i < shown->events.count; i++) write_event(writer, &shown->events.items[i]);
    for (size_t i = 0; i < shown->changes.count; i++) write_event(writer, &shown->changes.items[i]);
    if (!shown->sampled) return;
    trace_scene *written = &writer->written;
    while (written->bodies.count < shown->bodies.count) ARRAY_PUSH(&written->bodies, (scene_body){0});
    while (written->joints.count < shown->joints.count) ARRAY_PUSH(&written->joints, (scene_joint){0});
    write_each(writer, shown, &written->live_bodies, &shown->live_bodies, write_body);
    write_each(writer, shown, &written->live_joints, &shown->live_joints, write_joint);
    if (scene_has_image(shown)) record_write(new_line(writer, 1), &record_image, shown, NULL);
}

exit_status trace_writer_commit(trace_writer *writer, const trace_summary *summary) {
    record_write(new_line(writer, 0), &record_end, summary, NULL);
    new_line(writer, 0);
    flush(writer, Z_FINISH);
    exit_status status = output_commit(&writer->file);
    trace_writer_discard(writer);
    return status;
}

void trace_writer_discard(trace_writer *writer) {
    if (!writer) return;
    output_discard(&writer->file);
    if (writer->compressed) deflateEnd(&writer->gzip);
    text_free(&writer->pending);
    scene_free(&writer->written);
    free(writer);
}
