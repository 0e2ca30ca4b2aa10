#include "support/names.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

static constexpr int MAX_COMPARED_BYTES = 64;
static constexpr size_t MAX_EDIT_COUNT = 2;
static constexpr int EDIT_COST = 2;
static constexpr int TRANSPOSITION_COST = 1;

static bool is_same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// Returns the case-insensitive edit distance. A transposition is the most common typing error, so
// it has the lowest cost.
static size_t compute_edit_distance(const char *a, const char *b)
{
    for (; *a && is_same_letter(*a, *b); a++)
        b++;
    const size_t rows = strnlen(a, MAX_COMPARED_BYTES), columns = strnlen(b, MAX_COMPARED_BYTES);
    size_t cost[MAX_COMPARED_BYTES + 1][MAX_COMPARED_BYTES + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (i + j) * EDIT_COST;
                continue;
            }
            const size_t substitution =
                cost[i - 1][j - 1] + (is_same_letter(a[i - 1], b[j - 1]) ? 0 : EDIT_COST);
            const size_t insertion_or_deletion = MIN(cost[i - 1][j], cost[i][j - 1]) + EDIT_COST;
            cost[i][j] = MIN(substitution, insertion_or_deletion);
            if (i > 1 && j > 1 && is_same_letter(a[i - 1], b[j - 2]) &&
                is_same_letter(a[i - 2], b[j - 1]))
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + TRANSPOSITION_COST);
        }
    }
    return cost[rows][columns];
}

// One edit in three characters counts as a misspelling. A transposition always does.
static size_t compute_max_distance(const char *input)
{
    const size_t length = strnlen(input, MAX_COMPARED_BYTES);
    return MAX(MIN(length / 3, MAX_EDIT_COUNT) * EDIT_COST, TRANSPOSITION_COST);
}

void qh_name_suggestion_add_candidate(qh_name_suggestion *suggestion, const char *name)
{
    const size_t distance = compute_edit_distance(suggestion->input, name);
    if (distance <= compute_max_distance(suggestion->input) &&
        (!suggestion->best_match || distance < suggestion->distance)) {
        suggestion->best_match = name;
        suggestion->distance = distance;
    }
}

qh_error qh_format_suggestion(const char *name)
{
    qh_error clause = {""};
    if (name)
        qh_error_set(&clause, "; did you mean \"%.200s\"?", name);
    return clause;
}

bool qh_parse_enum_name(qh_enum_name_fn get_name, const char *kind, const char *input, int *value,
                        qh_error *error)
{
    for (int i = 0; get_name(i); i++) {
        if (strcmp(get_name(i), input) == 0) {
            *value = i;
            return true;
        }
    }
    qh_name_suggestion suggestion = {.input = input};
    qh_error valid_names = {""};
    for (int i = 0; get_name(i); i++) {
        qh_name_suggestion_add_candidate(&suggestion, get_name(i));
        qh_error_set(&valid_names, "%s%s%s", valid_names.message, i ? ", " : "", get_name(i));
    }
    return qh_fail(error, "unknown %s \"%.80s\"%s (one of: %s)", kind, input,
                   qh_format_suggestion(suggestion.best_match).message, valid_names.message);
}
