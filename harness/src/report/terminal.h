// Prints results as text on standard output.
#ifndef QH_REPORT_TERMINAL_H
#define QH_REPORT_TERMINAL_H

#include "results/result.h"

/// Prints the status, the failures and the artifact paths of a test. The reason for an error goes
/// to standard error.
void qh_print_result(const qh_result *result, const char *output_directory);

/// Prints the injected faults, the orphaned goldens, the counts, the path of the report and the
/// accept command.
void qh_print_summary(const qh_run *run, const char *output_directory);

/// Prints the outcome of comparing two files. `result` must be a pass or a failure.
void qh_print_file_diff(const qh_result *result);

/// Prints the failed file pairs of `run`, and the counts.
void qh_print_directory_diff(const qh_run *run);

/// Prints the reason for each error of `run` to standard error.
void qh_print_errors(const qh_run *run);

/// Prints the command that accepts the images of `run`, if it has any to accept.
void qh_print_accept_command(const qh_run *run, const char *output_directory);

#endif
