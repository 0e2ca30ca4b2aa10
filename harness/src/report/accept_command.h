// Formats the shell command that reports suggest for accepting new images.
#ifndef QH_REPORT_ACCEPT_COMMAND_H
#define QH_REPORT_ACCEPT_COMMAND_H

#include "results/result.h"

/// Returns the command that accepts every acceptable image of `run`, or NULL if there is none.
/// The caller frees it.
char *qh_format_accept_command(const qh_run *run, const char *output_directory);

#endif
