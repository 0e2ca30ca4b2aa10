#include "support/options.h"

#include <assert.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// getopt_long() returns this base plus the row for a long option, and the letter for a short one.
static constexpr int LONG_OPTION_BASE = 256;
static constexpr int HELP_COLUMN = 26;

static const qh_option_spec HELP_SPEC = {"help", .help = "print this help", .short_name = 'h'};

/// The arguments that describe a table to getopt_long(), with space for --help and a terminator.
typedef struct getopt_tables {
    struct option long_options[QH_MAX_OPTIONS + 2];
    char short_options[2 * QH_MAX_OPTIONS + 2];
} getopt_tables;

// Row `table.count` is the implicit --help option.
static const qh_option_spec *get_spec(qh_option_table table, size_t row)
{
    return row < table.count ? &table.specs[row] : &HELP_SPEC;
}

static getopt_tables build_getopt_tables(qh_option_table table)
{
    getopt_tables tables = {};
    struct option *next_long = tables.long_options;
    char *next_short = tables.short_options;
    for (size_t row = 0; row <= table.count; row++) {
        const qh_option_spec *spec = get_spec(table, row);
        if (!spec->name)
            continue;
        *next_long++ =
            (struct option){spec->name, spec->value_name ? required_argument : no_argument, nullptr,
                            LONG_OPTION_BASE + (int)row};
        if (spec->short_name)
            *next_short++ = spec->short_name;
        if (spec->short_name && spec->value_name)
            *next_short++ = ':';
    }
    return tables;
}

// Finds the row of the option for which getopt_long() returns `code`.
static bool find_row(qh_option_table table, int code, size_t *row)
{
    for (*row = 0; code && *row <= table.count; ++*row)
        if (code == LONG_OPTION_BASE + (int)*row || code == get_spec(table, *row)->short_name)
            return true;
    return false;
}

static bool parse_number(const qh_option_spec *spec, const char *text, double *number,
                         qh_error *error)
{
    char *end = nullptr;
    *number = strtod(text, &end);
    if (end != text && !*end && *number >= spec->min && *number <= spec->max &&
        (spec->allow_fraction || *number == floor(*number)))
        return true;
    return qh_fail(error, "--%s takes %s from %g to %g, not \"%s\"", spec->name,
                   spec->allow_fraction ? "a number" : "an integer", spec->min, spec->max, text);
}

static bool store_value(const qh_option_spec *spec, size_t row, const char *text,
                        qh_command_line *out, qh_error *error)
{
    out->texts[row] = text;
    if (spec->value_name && !text[0] && !spec->allow_empty)
        return qh_fail(error, "--%s needs a value", spec->name);
    if (spec->is_repeatable) {
        if (out->repeated_value_count == QH_MAX_REPEATED_VALUES)
            return qh_fail(error, "--%s is given more than %zu times", spec->name,
                           QH_MAX_REPEATED_VALUES);
        out->repeated_values[out->repeated_value_count].row = row;
        out->repeated_values[out->repeated_value_count++].text = text;
    }
    if (spec->get_enum_name) {
        int enumerator = 0;
        if (!qh_parse_enum_name(spec->get_enum_name, spec->name, text, &enumerator, error))
            return false;
        assert(enumerator < 64);
        out->numbers[row] = enumerator;
        out->enum_masks[row] |= UINT64_C(1) << enumerator;
        return true;
    }
    return spec->max == 0 || parse_number(spec, text, &out->numbers[row], error);
}

// Explains why getopt_long() rejected `argument`. Always returns false.
static bool reject_option(const char *command, qh_option_table table, const char *argument,
                          qh_error *error)
{
    size_t known_row = 0;
    if (find_row(table, optopt, &known_row)) {
        const qh_option_spec *spec = get_spec(table, known_row);
        return qh_fail(error, "--%s %s", spec->name,
                       spec->value_name ? "needs a value" : "takes no value");
    }
    if (optopt)
        return qh_fail(error, "unknown option \"-%c\"; see `%s --help`", optopt, command);
    const char *name_start = argument + strspn(argument, "-");
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(name_start, "="), name_start);
    qh_name_suggestion suggestion = {.input = name};
    for (size_t row = 0; row <= table.count; row++)
        if (get_spec(table, row)->name)
            qh_name_suggestion_add_candidate(&suggestion, get_spec(table, row)->name);
    if (!suggestion.best_match)
        return qh_fail(error, "unknown option \"%s\"; see `%s --help`", argument, command);
    return qh_fail(error, "unknown option \"%s\" for %s; did you mean --%s?", argument, command,
                   suggestion.best_match);
}

bool qh_parse_command_line(const char *command, qh_option_table table, int argc, char **argv,
                           qh_command_line *out, qh_error *error)
{
    assert(table.count <= QH_MAX_OPTIONS);
    *out = (qh_command_line){};
    const getopt_tables tables = build_getopt_tables(table);
    opterr = 0;
    optind = 0; // The value 0 makes glibc discard the state of an earlier parse.
    bool ok = true;
    qh_error later_error;
    for (int code = 0; (code = getopt_long(argc, argv, tables.short_options, tables.long_options,
                                           nullptr)) != -1;) {
        // Parsing continues after the first error, so that the caller can still find its outputs.
        qh_error *option_error = ok ? error : &later_error;
        size_t row = 0;
        if (!find_row(table, code, &row))
            ok = reject_option(command, table, argv[optind - 1], option_error);
        else if (row == table.count)
            out->help_requested = true;
        else if (!store_value(get_spec(table, row), row, optarg ? optarg : "", out, option_error))
            ok = false;
    }
    out->operands = argv + optind;
    out->operand_count = (size_t)(argc - optind);
    return ok;
}

void qh_print_option_help(qh_option_table table, FILE *stream)
{
    for (size_t row = 0; row <= table.count; row++) {
        const qh_option_spec *spec = get_spec(table, row);
        if (!spec->name)
            continue;
        int column = spec->short_name ? fprintf(stream, "  -%c, ", spec->short_name)
                                      : fprintf(stream, "      ");
        column += fprintf(stream, "--%s %s", spec->name, spec->value_name ? spec->value_name : "");
        fprintf(stream, "%*s%s", column < HELP_COLUMN ? HELP_COLUMN - column : 1, "",
                spec->help ? spec->help : "");
        for (int i = 0; !spec->help && spec->get_enum_name && spec->get_enum_name(i); i++)
            fprintf(stream, "%s%s", i ? ", " : "", spec->get_enum_name(i));
        fputc('\n', stream);
    }
}
