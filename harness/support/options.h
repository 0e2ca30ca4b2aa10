// The command-line parser. A program or subcommand declares one table of options, which both the
// parser and the --help text read.
#ifndef QH_SUPPORT_OPTIONS_H
#define QH_SUPPORT_OPTIONS_H

#include "support/names.h"

#include <stdint.h>
#include <stdio.h>

static constexpr size_t QH_MAX_OPTIONS = 64;
static constexpr size_t QH_MAX_REPEATED_VALUES = 1024;

/// One row of an option table. Its fields select the type of the option: a flag without
/// `value_name`, an enumeration with `get_enum_name`, a number if `max` is not 0, and otherwise a
/// string.
typedef struct qh_option_spec {
    const char *name;       ///< The long name, without "--". A row with a NULL name is skipped.
    const char *value_name; ///< The placeholder for the value in --help, such as "FILE".
    const char *help;       ///< If `help` is NULL, --help lists the names of the enumeration.
    qh_enum_name_fn get_enum_name; ///< The enumeration has at most 64 values.
    double min, max;               ///< The inclusive range of a number.
    bool allow_fraction;           ///< The number need not be an integer.
    bool allow_empty;              ///< The string may be empty.
    bool is_repeatable;            ///< Every value is kept in `repeated_values`.
    char short_name;               ///< The one-letter form, or 0.
} qh_option_spec;

/// The options of one command. -h and --help are always accepted and need no row.
typedef struct qh_option_table {
    const qh_option_spec *specs;
    size_t count; ///< `count` is at most QH_MAX_OPTIONS.
} qh_option_table;

/// Expands to the qh_option_table initializer for an array of qh_option_spec.
#define QH_OPTION_TABLE(specs) {(specs), sizeof(specs) / sizeof(qh_option_spec)}

/// A parsed command line, whose strings point into `argv`. The arrays are indexed by the row of
/// the option. If an option is repeated, `texts` and `numbers` hold its last value.
typedef struct qh_command_line {
    const char *texts[QH_MAX_OPTIONS];   ///< NULL for an absent option, and "" for a given flag.
    double numbers[QH_MAX_OPTIONS];      ///< The validated number or enumerator, or 0 if absent.
    uint64_t enum_masks[QH_MAX_OPTIONS]; ///< Bit N is set if any occurrence gave enumerator N.
    /// The values of the repeatable options, in the order of the command line.
    struct {
        size_t row;
        const char *text;
    } repeated_values[QH_MAX_REPEATED_VALUES];
    size_t repeated_value_count;
    bool help_requested;
    char **operands; ///< The arguments that are not options.
    size_t operand_count;
} qh_command_line;

/// Parses `argv` from index 1, and reorders it so that the operands come last. `command` is the
/// name that error messages use, such as "quadproof test".
bool qh_parse_command_line(const char *command, qh_option_table table, int argc, char **argv,
                           qh_command_line *out, qh_error *error);

/// Prints one line of help for each option of `table`, and one for --help.
void qh_print_option_help(qh_option_table table, FILE *stream);

#endif
