#include "scenario/law.h"

#include "keys/types.h"

static const word law_words[LAW_COUNT + 1] = {{"energy", LAW_ENERGY},
                                              {"rest", LAW_REST},
                                              {"solid", LAW_SOLID},
                                              {"joints", LAW_JOINTS},
                                              {"continuity", LAW_CONTINUITY},
                                              {"symmetry", LAW_SYMMETRY},
                                              {"isolation", LAW_ISOLATION},
                                              {"convergence", LAW_CONVERGENCE},
                                              {0}};
static const value_type law_type = {"law", read_word, .words = law_words};
const value_type unread_law_type = {"law", .words = law_words};

static const key entry_keys[] = {
    {"law", &law_type, offsetof(expected_law, law)}, {"note", &text_type, offsetof(expected_law, note)}, {0}};

void add_expected_law(const reader *in, const node *mapping, scenario *scene) {
    expected_law entry = {mapping};
    for (uint32_t i = 0; i < mapping->count; i++)
        if (strcmp(mapping->pairs[i].word, "law") != 0 && strcmp(mapping->pairs[i].word, "note") != 0) {
            refuse(in, mapping->pairs[i].key, "a law is of the whole scene and the whole run, so it takes only 'note'");
            return;
        }
    reader own = *in;
    if (read_keys(&own, mapping, &(value_type){.keys = entry_keys}, &entry)) ARRAY_PUSH(&scene->laws, entry);
}

const char *law_name(law_id law) {
    return law_words[law].text;
}
