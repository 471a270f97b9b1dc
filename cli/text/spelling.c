#include "text/spelling.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_WORD = 63 };

char fold_character(char character) {
    if (character == '-' || character == ' ') return '_';
    return (char)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

bool words_match(const char *a, const char *b) {
    for (; *a && fold_character(*a) == fold_character(*b); a++) b++;
    return !*a && !*b;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool alike(char a, char b) {
    return fold_character(a) == fold_character(b);
}

// Counts insertions, deletions, substitutions and swaps of neighbours.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    unsigned char cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i && j) {
                best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = smaller(best, cost[i - 1][j - 1] + (alike(a[i - 1], b[j - 1]) ? 0u : 1u));
            }
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                best = smaller(best, cost[i - 2][j - 2] + 1u);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_offer(suggestion *guess, const char *word) {
    size_t typed_length = strlen(guess->typed), length = strlen(word);
    if (typed_length > LONGEST_WORD || length > LONGEST_WORD) return;
    size_t distance = edit_distance(guess->typed, typed_length, word, length);
    bool is_part = smaller(typed_length, length) >= 3 && (strstr(word, guess->typed) || strstr(guess->typed, word));
    if (distance > (typed_length + 1) / 3 && !is_part) return;
    if (guess->nearest && distance >= guess->distance) return;
    guess->nearest = word;
    guess->distance = distance;
}

const char *suggestion_phrase(suggestion *guess) {
    if (!guess->nearest) return "";
    snprintf(guess->phrase, sizeof guess->phrase, "; did you mean '%s'?", guess->nearest);
    return guess->phrase;
}
