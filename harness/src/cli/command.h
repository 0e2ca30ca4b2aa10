// The interface of a `quadproof` subcommand. Each subcommand is defined in the file of its name.
#ifndef QH_CLI_COMMAND_H
#define QH_CLI_COMMAND_H

#include "cli/options.h"
#include "results/result.h"

typedef struct qh_command {
    const char *name;
    const char *summary; ///< One line for the list of commands.
    const char *help;    ///< The usage and the description, which --help prints before the options.
    qh_option_set options;
    const qh_option_spec *settings_specs; ///< See qh_build_option_table().
    /// The command replaces the run in its output directory. If its options are invalid, that error
    /// is recorded there, so that the previous run is not mistaken for this one.
    bool writes_results;
    /// If `run` returns QH_EXIT_ERROR, `error` is printed unless its message is empty.
    qh_exit_status (*run)(const qh_command_line *arguments, qh_error *error);
} qh_command;

extern const qh_command qh_render_command, qh_test_command, qh_conform_command, qh_capture_command,
    qh_accept_command, qh_report_command, qh_diff_command, qh_layout_command, qh_bake_command,
    qh_info_command;

/// Parses the arguments and runs `command`, or prints its help. `argv[0]` is the command's name.
qh_exit_status qh_run_command(const qh_command *command, int argc, char **argv, qh_error *error);

typedef qh_exit_status (*qh_main_fn)(int argc, char **argv, qh_error *error);

/// Calls `main_fn` as the body of a program, prints its error, and returns the exit status.
int qh_run_program(qh_main_fn main_fn, int argc, char **argv);

#endif
