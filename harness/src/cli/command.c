#include "cli/command.h"

#include "report/recorder.h"
#include "support/files.h"

#include <signal.h>

// Under CTest, the output directory already holds the run error of the setup test.
static void record_usage_error(const qh_command_line *arguments, const qh_error *error)
{
    const char *output_directory = qh_arguments_get_output_directory(arguments);
    if (arguments->texts[QH_OPTION_CTEST] || !qh_directory_has_results(output_directory) ||
        qh_arguments_has_output_operand(arguments))
        return;
    qh_recorder recorder;
    qh_run run = {};
    qh_recorder_open(&recorder, output_directory, nullptr, &run, &(qh_error){""});
    qh_error recorded_error = *error;
    qh_recorder_close(&recorder, false, &recorded_error);
}

qh_exit_status qh_run_command(const qh_command *command, int argc, char **argv, qh_error *error)
{
    qh_option_spec specs[QH_OPTION_COUNT];
    const qh_option_table table =
        qh_build_option_table(command->options, command->settings_specs, specs);
    qh_command_line arguments;
    char *usage_name = qh_format_string("quadproof %s", command->name);
    const bool parsed = qh_parse_command_line(usage_name, table, argc, argv, &arguments, error);
    free(usage_name);
    if (!parsed) {
        // A command that takes --golden is a test only if that option is given.
        if (command->writes_results &&
            (!(command->options & QH_OPTION_BIT(GOLDEN)) || arguments.texts[QH_OPTION_GOLDEN]))
            record_usage_error(&arguments, error);
        return QH_EXIT_ERROR;
    }
    if (!arguments.help_requested)
        return command->run(&arguments, error);
    printf("%s\n", command->help);
    qh_print_option_help(table, stdout);
    return QH_EXIT_PASS;
}

int qh_run_program(qh_main_fn main_fn, int argc, char **argv)
{
    // With SIGXFSZ ignored, exceeding the file size limit is a write error, which is reported and
    // cleaned up.
    signal(SIGXFSZ, SIG_IGN);
    qh_error error = {""};
    qh_exit_status status = main_fn(argc, argv, &error);
    if (status != QH_EXIT_ERROR && !qh_flush_stdout(&error))
        status = QH_EXIT_ERROR;
    if (status == QH_EXIT_ERROR && error.message[0])
        fprintf(stderr, "quadproof: %s\n", error.message);
    return (int)status;
}
