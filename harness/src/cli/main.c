// The entry point of libexec/quadproof/quadproof, which has every subcommand.
#include "cli/command.h"
#include "conform/worker.h"
#include "runner/worker.h"
#include "support/names.h"

#include <stdio.h>
#include <string.h>

static const qh_command *const COMMANDS[] = {
    &qh_render_command, &qh_test_command,   &qh_conform_command, &qh_capture_command,
    &qh_accept_command, &qh_report_command, &qh_diff_command,    &qh_layout_command,
    &qh_bake_command,   &qh_info_command,
};

static const char *get_command_name(int index)
{
    return (size_t)index < QH_COUNT(COMMANDS) ? COMMANDS[index]->name : nullptr;
}

static void print_overview(FILE *stream)
{
    fputs(
        "usage: quadproof COMMAND [ARGUMENT ...]\n\n"
        "Draws text with OpenGL, with no GPU or display, and checks it against golden images.\n\n",
        stream);
    for (size_t i = 0; i < QH_COUNT(COMMANDS); i++)
        fprintf(stream, "  %-9s%s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    fputs("\n`quadproof COMMAND --help` lists a command's options; --version prints the version.\n"
          "Exit status: 0 pass, 1 a test or comparison failed, 2 invalid input or unable to run.\n",
          stream);
}

// `argv[0]` is the name of the command.
static qh_exit_status run_named_command(int argc, char **argv, qh_error *error)
{
    int index = 0;
    return qh_parse_enum_name(get_command_name, "command", argv[0], &index, error)
               ? qh_run_command(COMMANDS[index], argc, argv, error)
               : QH_EXIT_ERROR;
}

static qh_exit_status dispatch_arguments(int argc, char **argv, qh_error *error)
{
    if (argc < 2) {
        print_overview(stderr);
        return QH_EXIT_ERROR;
    }
    const char *name = argv[1];
    if (strcmp(name, QH_WORKER_ARGUMENT) == 0)
        return qh_worker_serve_requests();
    if (strcmp(name, QH_CONFORM_WORKER_ARGUMENT) == 0)
        return qh_conform_worker_serve_requests();
    if (strcmp(name, "help") == 0 && argc > 2)
        return run_named_command(2, (char *[]){argv[2], "--help", nullptr}, error);
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0)
        print_overview(stdout);
    else if (strcmp(name, "--version") == 0)
        printf("quadproof %s\n", qp_version());
    else
        return run_named_command(argc - 1, argv + 1, error);
    return QH_EXIT_PASS;
}

int main(int argc, char **argv)
{
    return qh_run_program(dispatch_arguments, argc, argv);
}
