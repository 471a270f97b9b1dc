// The help texts, made from the commands' own tables.
#ifndef TOPPLE_COMMAND_USAGE_H
#define TOPPLE_COMMAND_USAGE_H

#include "command/command.h"

#include <stdio.h>

extern const char program_summary[], program_details[];

bool is_help_option(const char *argument);

// "-o, --output FILE", to be freed.
char *option_synopsis(const option *described);

void print_overview(FILE *out);
void print_command_help(FILE *out, const command *described);

// Every command, as a man page and as Markdown.
void print_man_page(FILE *out);
void print_markdown(FILE *out);

#endif
