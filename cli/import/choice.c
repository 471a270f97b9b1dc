#include "import/choice.h"

#include "text/number.h"
#include "text/spelling.h"

#include <ctype.h>
#include <fnmatch.h>

static const char *const option_names[CHOICE_COUNT] = {"--level", "--layer", "--solid", "--one-way"};

static name_list given_for(const importer *self, choice which) {
    const import_options *given = self->options;
    return (name_list[CHOICE_COUNT]){given->levels, given->layers, given->solid, given->one_way}[which];
}

bool choice_is_given(const importer *self, choice which) {
    return given_for(self, which).count > 0;
}

static bool is_in_range(const char *range, const char *name) {
    double first, last, number;
    const char *dots = range + scan_decimal(range, &first);
    return dots > range && string_starts_with(dots, "..") && parse_double(dots + 2, &last) &&
           parse_double(name, &number) && number >= first && number <= last;
}

static bool part_matches(const char *part, size_t length, const char *name) {
    size_t spaces = strspn(part, " ");
    char *pattern = string_printf("%.*s", (int)(length - spaces), part + spaces);
    bool matches = words_match(pattern, name) || fnmatch(pattern, name, 0) == 0 || is_in_range(pattern, name);
    free(pattern);
    return matches;
}

// The next of a list with commas, or NULL.
static const char *next_part(const char *part) {
    const char *comma = strchr(part, ',');
    return comma ? comma + 1 : NULL;
}

bool choice_picks(importer *self, choice which, const char *name) {
    name_list given = given_for(self, which);
    if (!given.count || !*name) return false;
    if (!json_object_get(self->offered, option_names[which]))
        json_object_set_new(self->offered, option_names[which], json_object());
    json_object_set_nocheck(json_object_get(self->offered, option_names[which]), name, json_true());
    for (size_t i = 0; i < given.count; i++) {
        if (words_match(given.items[i], name)) return true;
        for (const char *part = given.items[i]; part; part = next_part(part))
            if (part_matches(part, strcspn(part, ","), name)) return true;
    }
    return false;
}

static bool matches_any(json_t *offered, const char *part, size_t length) {
    const char *name;
    json_t *unused;
    json_object_foreach(offered, name, unused) {
        if (part_matches(part, length, name)) return true;
    }
    return false;
}

static void refuse_part(importer *self, choice which, json_t *offered, const char *part) {
    enum { LONGEST_LIST = 400 };
    text_buffer list = {0};
    const char *name;
    json_t *unused;
    json_object_foreach(offered, name, unused) {
        if (list.length <= LONGEST_LIST) text_printf(&list, "%s%.60s", list.length ? ", " : "", name);
    }
    import_refuse(self, "%s '%.*s' picks nothing; there is %s%s", option_names[which], (int)strcspn(part, ","), part,
                  list.length ? list.chars : "nothing for it to pick", list.length > LONGEST_LIST ? ", ..." : "");
    text_free(&list);
}

void choice_check(importer *self) {
    for (choice which = 0; which < CHOICE_COUNT; which++) {
        name_list given = given_for(self, which);
        json_t *offered = json_object_get(self->offered, option_names[which]);
        for (size_t i = 0; i < given.count; i++) {
            if (matches_any(offered, given.items[i], strlen(given.items[i]))) continue;
            for (const char *part = given.items[i]; part; part = next_part(part))
                if (!matches_any(offered, part, strcspn(part, ","))) refuse_part(self, which, offered, part);
        }
    }
}

// ---- Words. docs/import.md lists them.

// Each has a space on either side. A word may also have an "s" after it, and two words in a row count as one.
static const char *const vocabulary[MEANING_COUNT] = {
    [MEANS_COLLISION] = " collision collide collider collidable solid physic obstacle blocker ",
    [MEANS_GROUND] = " ground wall floor platform terrain ",
    [MEANS_ONE_WAY] = " oneway semisolid jumpthrough jumpthru ",
    [MEANS_SCENERY] = " background backdrop bg foreground fg deco decor decoration parallax sky shadow shading overlay "
                      "fringe over roof ",
    [MEANS_MARKER] =
        " sensor trigger marker event zone area location spawn start exit goal checkpoint door warp portal "
        "entity entitie player hero enemy enemie npc item coin pickup camera path waypoint ",
    [MEANS_OPEN] = " ladder water lava acid spike hazard air empty ",
};

static bool has_word(meaning wanted, const char *start, const char *end) {
    char word[32] = " ";
    size_t length = 1;
    for (const char *at = start; at < end; at++) {
        if (length + 2 == sizeof word) return false;
        if (isalpha((unsigned char)*at)) word[length++] = fold_character(*at);
    }
    word[length] = ' ';
    if (strstr(vocabulary[wanted], word)) return true;
    if (word[length - 1] != 's') return false;
    memcpy(word + length - 1, " ", 2);
    return strstr(vocabulary[wanted], word) != NULL;
}

static const char *end_of_word(const char *at) {
    for (at++; isalpha((unsigned char)*at) && !(isupper((unsigned char)*at) && islower((unsigned char)at[-1]));) at++;
    return at;
}

bool name_means(const char *name, meaning wanted) {
    const char *before = NULL;
    for (const char *at = name; *at;) {
        if (!isalpha((unsigned char)*at)) {
            at++;
            continue;
        }
        const char *end = end_of_word(at);
        bool is_denied =
            before && (before[0] | 0x20) == 'n' && (before[1] | 0x20) == 'o' && end_of_word(before) <= before + 3;
        if (!is_denied && (has_word(wanted, at, end) || (before && has_word(wanted, before, end)))) return true;
        before = at;
        at = end;
    }
    return false;
}
