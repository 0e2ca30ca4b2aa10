// The entry point of bin/quadproof. Loading the font and Unicode libraries takes longer than
// comparing two small images, so this program links none of them. It runs `diff` itself, and
// executes the program of main.c for every other command.
#include "cli/command.h"
#include "support/files.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool is_diff_command(int argc, char **argv)
{
    return argc > 1 && strcmp(argv[1], qh_diff_command.name) == 0;
}

static qh_exit_status run_diff(int argc, char **argv, qh_error *error)
{
    return qh_run_command(&qh_diff_command, argc - 1, argv + 1, error);
}

int main(int argc, char **argv)
{
    if (is_diff_command(argc, argv))
        return qh_run_program(run_diff, argc, argv);
    char *path = qh_get_libexec_path("quadproof");
    execv(path, argv);
    fprintf(stderr, "quadproof: %s: cannot run: %s; keep bin/ and libexec/ side by side\n", path,
            strerror(errno));
    free(path);
    return QH_EXIT_ERROR;
}
