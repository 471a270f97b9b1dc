// Matching words as people spell them, and guessing what they meant.
#ifndef TOPPLE_TEXT_SPELLING_H
#define TOPPLE_TEXT_SPELLING_H

#include <stdbool.h>
#include <stddef.h>

// ASCII letters in lower case, and '-' and ' ' as '_'.
char fold_character(char character);
bool words_match(const char *a, const char *b); // once folded

enum { MOST_SUGGESTIONS = 2000 }; // worth offering for one word

// Finds the nearest of the words that it is offered. Start it as {.typed = text}.
typedef struct suggestion {
    const char *typed;
    const char *nearest; // NULL until one is near enough
    size_t distance;
    char phrase[96];
} suggestion;

void suggestion_offer(suggestion *guess, const char *word);

// "; did you mean 'word'?", or "".
const char *suggestion_phrase(suggestion *guess);

#endif
