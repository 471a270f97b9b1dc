#include "command/outputs.h"

#include "compare/owned.h"
#include "file/path.h"
#include "picture/origin.h"
#include "trace/trace.h"

static bool is_csv(const char *path) {
    return path_has_extension(path, ".csv") || path_contents_start_with(path, "step,time,") ||
           path_contents_start_with(path, "scenario,");
}

static bool is_trace(const char *path) {
    return (path_has_extension(path, ".trace") || trace_is_in_file(path)) && !golden_owns_file(path);
}

static bool is_save(const char *path) {
    return path_has_extension(path, ".save") || path_contents_start_with(path, TP_SAVE_MAGIC);
}

static bool is_png(const char *path) {
    return (path_has_extension(path, ".png") || image_is_ours(path)) && !golden_owns_file(path);
}

static bool is_junit(const char *path) {
    return path_has_extension(path, ".xml") ||
           path_contents_start_with(path, "<?xml version=\"1.0\" encoding=\"UTF-8\"?><testsuites name=\"topple");
}

// Scenarios can end in .json too, so these two go by their contents alone.
static bool is_perfetto(const char *path) {
    return path_contents_start_with(path, "{\"displayTimeUnit\":\"ns\",\"traceEvents\":");
}

static bool is_baseline(const char *path) {
    return path_contents_start_with(path, "{\"format\":1,\"results\":");
}

static bool is_written_scenario(const char *path) {
    return path_contents_start_with(path, WRITTEN_SCENARIO_MARK);
}

static bool is_report(const char *path) {
    return path_contents_start_with(path, "<!DOCTYPE html><html lang=\"en\"><head><meta charset=\"utf-8\">"
                                          "<meta name=\"viewport\" content=\"width=device-width\">"
                                          "<link rel=\"icon\" href=\"data:,\"><title>topple check:");
}

static bool is_rendered(const char *path) {
    return image_is_ours(path) && !golden_owns_file(path);
}

const output_kind csv_output = {"a CSV file", is_csv};
const output_kind trace_output = {"a trace from `topple run`", is_trace};
const output_kind save_output = {"a saved world", is_save};
const output_kind png_output = {"a PNG image outside the goldens", is_png};
const output_kind junit_output = {"a JUnit file", is_junit};
const output_kind perfetto_output = {"a file from --perfetto", is_perfetto};
const output_kind baseline_output = {"a baseline", is_baseline};
const output_kind scenario_output = {"a scenario that topple wrote", is_written_scenario};
const output_kind report_output = {"a report from `topple check`", is_report};
const output_kind rendered_output = {"a picture from `topple render`", is_rendered};
