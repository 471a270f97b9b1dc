#include "timing/progress.h"

#include "base/clock.h"
#include "base/terminal.h"
#include "text/escape.h"

enum { BAR_WIDTH = 24, LABEL_WIDTH = 40 };
static const double REDRAW_SECONDS = 0.1;

progress_bar progress_start(size_t count, bool quiet) {
    return (progress_bar){.shown = !quiet && terminal_is_fancy(stderr), .count = count};
}

// The cursor is left at the start of the line, so that a message overwrites the bar.
void progress_draw(progress_bar *bar, const char *label, double share) {
    if (!bar->shown || clock_seconds() - bar->drawn_at < REDRAW_SECONDS) return;
    bar->drawn_at = clock_seconds();
    double whole = ((double)bar->done + share) / (double)bar->count;
    char cells[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++) cells[i] = i < whole * BAR_WIDTH ? '#' : '.';
    text_buffer plain = {0};
    text_append_plain(&plain, label);
    const char *end = text_string(&plain) + (plain.length > LABEL_WIDTH ? plain.length - LABEL_WIDTH : 0);
    while ((*end & 0xc0) == 0x80) end++; // to a whole character
    fprintf(stderr, "\033[K[%s] %3.0f%% %s\r", cells, 100 * whole, end);
    text_free(&plain);
}

void progress_erase(progress_bar *bar) {
    if (bar->shown) fputs("\033[K", stderr);
    bar->drawn_at = 0;
}
