#include "report/accept_command.h"

#include "results/accept.h"
#include "support/files.h"

char *qh_format_accept_command(const qh_run *run, const char *output_directory)
{
    bool has_acceptable_image = false;
    for (size_t i = 0; i < run->results.count; i++)
        has_acceptable_image |= qh_result_is_acceptable(&run->results.items[i]);
    if (!has_acceptable_image)
        return nullptr;
    char *quoted = qh_quote_for_shell(output_directory);
    // The "./" keeps a leading dash from being parsed as an option.
    char *command =
        qh_format_string("quadproof accept %s%s", output_directory[0] == '-' ? "./" : "", quoted);
    free(quoted);
    return command;
}
