// The options that set the tolerance of a comparison, which `diff` and `capture` share.
#ifndef QH_CLI_COMPARISON_OPTIONS_H
#define QH_CLI_COMPARISON_OPTIONS_H

#include "cli/options.h"
#include "compare/tolerance.h"

#define QH_COMPARISON_OPTIONS                                                                      \
    (QH_OPTION_BIT(TOLERANCE) | QH_OPTION_BIT(ALLOW) | QH_OPTION_BIT(IGNORE) |                     \
     QH_OPTION_BIT(OUTLIERS))

/// `*tolerance` points into `rects`, which receives the values of --ignore.
bool qh_arguments_get_tolerance(const qh_command_line *arguments,
                                qh_rect rects[static QH_MAX_REPEATED_VALUES],
                                qh_tolerance *tolerance, qh_error *error);

/// Returns a phrase for a failure message that says what set the tolerance.
const char *qh_arguments_get_tolerance_source(const qh_command_line *arguments);

#endif
