#include "yaml/document.h"

#include "yaml/source_file.h"

#include <string.h>

static bool looks_like_json(const char *text) {
    return text[strspn(text, " \t\r\n")] == '{';
}

static bool line_holds(const char *line, const char *part) {
    const char *found = strstr(line, part);
    return found && found < line + line_length(line);
}

static bool is_indented_by_tab(const char *line) {
    return memchr(line, '\t', strspn(line, " \t-")) != NULL;
}

static const char *likely_cause(const yaml_parser_t *parser, const source_file *file) {
    const char *context = parser->context ? parser->context : "";
    const char *line = source_line(file, parser->problem_mark.line + 1),
               *opening = source_line(file, parser->context_mark.line + 1);
    const char *previous = source_line(file, parser->problem_mark.line);
    bool in_flow = strstr(context, "flow");
    if (strstr(parser->problem, "Unicode character escape"))
        return "write the character itself, or as \\U0001F600, in place of a pair of \\u escapes";
    if (strstr(context, "alias")) return "YAML reads a leading '*' as an alias, so quote it";
    if (strstr(context, "tag")) return "YAML reads a leading '!' as a tag, so quote it";
    if (in_flow && (line_holds(opening, ": #") || line_holds(opening, ", #")))
        return "YAML reads ' #' as the start of a comment, so quote it";
    if (string_starts_with(line, "```")) return "remove the Markdown fence";
    if (line_holds(line, "// ") || line_holds(previous, "// ")) return "a comment starts with '#'";
    if (!in_flow && !looks_like_json(file->text) && is_indented_by_tab(line))
        return "indent with spaces, not with a tab";
    if (line_holds(line, "\xc2\xa0") || line_holds(previous, "\xc2\xa0"))
        return "this line or the one before holds a no-break space";
    if (strstr(parser->problem, "mapping values")) return "check the indent, or if the text holds ': ', quote it";
    return NULL;
}

node explain_syntax_error(const yaml_parser_t *parser, const source_file *file, text_buffer *out) {
    if (parser->error == YAML_MEMORY_ERROR) memory_exhausted();
    if (parser->error == YAML_READER_ERROR) {
        text_printf(out, "this is not UTF-8, nor UTF-16 with a byte order mark (%s); save the file as UTF-8",
                    parser->problem);
        return place_at_offset(file, parser->encoding == YAML_UTF8_ENCODING ? parser->problem_offset : 0);
    }
    text_printf(out, "invalid YAML: %s", parser->problem);
    if (parser->context) text_printf(out, " %s from line %zu", parser->context, parser->context_mark.line + 1);
    const char *cause = likely_cause(parser, file);
    if (cause) text_printf(out, "; %s", cause);
    yaml_mark_t mark = parser->problem_mark;
    return (node){.file = file, .line = (uint32_t)mark.line + 1, .column = (uint32_t)mark.column + 1};
}
