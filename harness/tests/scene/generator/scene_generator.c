#include "scene_generator.h"

#include "grammar.h"
#include "support/files.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

typedef struct generator {
    uint64_t seed, draw_count;
    FILE *output;
} generator;

// Returns a uniform integer in [0, `limit`).
static unsigned generate_index(generator *state, unsigned limit)
{
    char counter[24];
    const int length = snprintf(counter, sizeof counter, "%" PRIu64, state->draw_count++);
    return (unsigned)(XXH64(counter, (size_t)length, state->seed) % limit);
}

// `range` follows a "<". Integers and halves are frequent, because they put edges on pixel centers.
// Returns the text after the ">".
static const char *expand_number(generator *state, const char *range)
{
    static const unsigned denominators[] = {1, 1, 2, 100, 100};
    char *end = nullptr;
    const long min = strtol(range, &end, 10);
    const unsigned denominator =
        *end == ':' ? denominators[generate_index(state, QH_COUNT(denominators))] : 1;
    const long max = strtol(end + strspn(end, ":."), &end, 10);
    const unsigned step = generate_index(state, (unsigned)(max - min) * denominator + 1);
    fprintf(state->output, "%g", (double)min + (double)step / denominator);
    return end + 1;
}

static const grammar_rule *find_rule(const grammar_rule *rule, const char *symbol, size_t length)
{
    for (; rule->symbol; rule++)
        if (strncmp(rule->symbol, symbol, length) == 0 && !rule->symbol[length])
            return rule;
    return nullptr;
}

static const grammar_rule *select_rule(generator *state, const char *symbol, size_t length)
{
    const grammar_rule *selected = nullptr;
    unsigned total_weight = 0;
    for (const grammar_rule *rule = scene_grammar; (rule = find_rule(rule, symbol, length));
         rule++) {
        total_weight += rule->weight;
        if (generate_index(state, total_weight) < rule->weight)
            selected = rule;
    }
    assert(selected);
    return selected;
}

// NOLINTBEGIN(misc-no-recursion): the grammar is recursive.
static void expand_template(generator *state, const char *template);

static void expand_optional_rules(generator *state, const char *symbol, size_t length)
{
    assert(find_rule(scene_grammar, symbol, length));
    for (const grammar_rule *rule = scene_grammar; (rule = find_rule(rule, symbol, length)); rule++)
        if (generate_index(state, 100) < rule->weight) {
            fputs(", ", state->output);
            expand_template(state, rule->template);
        }
}

static void expand_template(generator *state, const char *template)
{
    while (*template) {
        const char character = *template++;
        const size_t symbol_length = strspn(template, "abcdefghijklmnopqrstuvwxyz_");
        switch (character) {
        case '$':
            expand_template(state, select_rule(state, template, symbol_length)->template);
            template += symbol_length;
            break;
        case '?':
            expand_optional_rules(state, template, symbol_length);
            template += symbol_length;
            break;
        case '<':
            template = expand_number(state, template);
            break;
        case '^':
            fprintf(state->output, "%x", generate_index(state, 16));
            break;
        case '%':
            fputs(GOLDEN_DIRECTORY, state->output);
            break;
        default:
            fputc(character, state->output);
        }
    }
}
// NOLINTEND(misc-no-recursion)

char *generate_scene(uint64_t seed)
{
    char *text = nullptr;
    size_t length = 0;
    generator state = {.seed = seed, .output = open_memstream(&text, &length)};
    if (!state.output)
        qh_exit_out_of_memory();
    expand_template(&state, "$scene\n");
    if (fclose(state.output) != 0)
        qh_exit_out_of_memory();
    return text;
}

static bool write_text_file(const char *directory, const char *name, const char *text,
                            qh_error *error)
{
    char *path = qh_path_join(directory, name);
    const bool ok = qh_write_file(path, text, strlen(text), error);
    free(path);
    return ok;
}

bool write_generated_scenes(const char *directory, uint64_t first_seed, uint64_t scene_count,
                            qh_error *error)
{
    bool ok = write_text_file(directory, "latin1.txt", "d\xe9j\xe0 vu\n", error);
    for (uint64_t i = 0; ok && i < scene_count; i++) {
        char *name = qh_format_string("%" PRIu64 ".yaml", first_seed + i);
        char *text = generate_scene(first_seed + i);
        ok = write_text_file(directory, name, text, error);
        free(text);
        free(name);
    }
    return ok;
}
