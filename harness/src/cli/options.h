// The options of the `quadproof` program. They form one table, of which each command accepts a
// subset.
#ifndef QH_CLI_OPTIONS_H
#define QH_CLI_OPTIONS_H

#include "results/output_directory.h"
#include "support/options.h"

/// The index of an option in the table, and in the arrays of a qh_command_line.
typedef enum qh_option {
    QH_OPTION_OUTPUT,
    QH_OPTION_TEXT,
    QH_OPTION_FONT,
    QH_OPTION_SIZE,
    QH_OPTION_BITMAP,
    QH_OPTION_CHARS,
    QH_OPTION_CHARS_FILE,
    QH_OPTION_RANGES,
    QH_OPTION_INDEX,
    QH_OPTION_STRETCH,
    QH_OPTION_SLANT,
    QH_OPTION_PREVIEW,
    QH_OPTION_STATS,
    QH_OPTION_DUMP_ATLAS,
    QH_OPTION_FRAME,
    QH_OPTION_GOLDEN,
    QH_OPTION_OUT,
    QH_OPTION_SUITE,
    QH_OPTION_SEED,
    QH_OPTION_LIST,
    QH_OPTION_KNOWN_FAILURES,
    QH_OPTION_UPDATE_KNOWN_FAILURES,
    QH_OPTION_FAULTS,
    QH_OPTION_NO_LAW,
    QH_OPTION_JOBS,
    QH_OPTION_SHARD,
    QH_OPTION_REPEAT,
    QH_OPTION_VARIANT,
    QH_OPTION_TIMEOUT,
    QH_OPTION_CTEST,
    QH_OPTION_FOR_RENDERER,
    QH_OPTION_PRUNE,
    QH_OPTION_TOLERANCE,
    QH_OPTION_ALLOW,
    QH_OPTION_IGNORE,
    QH_OPTION_OUTLIERS,
    QH_OPTION_IGNORE_ALPHA,
    QH_OPTION_JSON,
    QH_OPTION_RENDERER,
    QH_OPTION_BACKEND,
    QH_OPTION_PIPELINE,
    QH_OPTION_TARGET,
    QH_OPTION_STRATEGY,
    QH_OPTION_EVICTION,
    QH_OPTION_ATLAS_SIZE,
    QH_OPTION_ATLAS_PAGES,
    QH_OPTION_ATLAS_CELL,
    QH_OPTION_COUNT,
} qh_option;

/// A bit mask of options, built with QH_OPTION_BIT().
typedef uint64_t qh_option_set;

#define QH_OPTION_BIT(option) ((qh_option_set)1 << QH_OPTION_##option)

/// Fills `specs` and returns a table of it. The rows of options outside `selected` are left empty,
/// so that each option has the same index in every command. `settings_specs` may be NULL if
/// `selected` has none of QH_SETTINGS_OPTIONS.
qh_option_table qh_build_option_table(qh_option_set selected, const qh_option_spec *settings_specs,
                                      qh_option_spec specs[static QH_OPTION_COUNT]);

/// Returns the value of --out, or QH_DEFAULT_OUTPUT_DIRECTORY.
const char *qh_arguments_get_output_directory(const qh_command_line *arguments);

/// Returns whether one of the operands is the output directory.
bool qh_arguments_has_output_operand(const qh_command_line *arguments);

#endif
