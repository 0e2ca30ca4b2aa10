// `quadproof accept` replaces goldens with the images of failed tests.
#include "results/accept.h"

#include "cli/command.h"

static qh_exit_status run_accept_command(const qh_command_line *arguments, qh_error *error)
{
    // The first operand is the output directory, unless it has no results and the default output
    // directory does. In that case it is a test name.
    const char *first_operand = arguments->operand_count ? arguments->operands[0] : nullptr;
    const bool has_directory_operand =
        first_operand && (qh_directory_has_results(first_operand) ||
                          !qh_directory_has_results(QH_DEFAULT_OUTPUT_DIRECTORY));
    const size_t first_name_index = has_directory_operand ? 1 : 0;
    const qh_accept_desc desc = {
        .output_directory = has_directory_operand ? first_operand : QH_DEFAULT_OUTPUT_DIRECTORY,
        .suite_directory = arguments->texts[QH_OPTION_SUITE],
        .names = arguments->operands + first_name_index,
        .name_count = arguments->operand_count - first_name_index,
        .variant = arguments->texts[QH_OPTION_VARIANT],
        .for_renderer = arguments->texts[QH_OPTION_FOR_RENDERER] != nullptr,
        .prune = arguments->texts[QH_OPTION_PRUNE] != nullptr,
    };
    size_t rejected_count = 0;
    if (!qh_validate_variant(desc.variant, error) ||
        !qh_accept_images(&desc, &rejected_count, error))
        return QH_EXIT_ERROR;
    return rejected_count ? QH_EXIT_FAIL : QH_EXIT_PASS;
}

const qh_command qh_accept_command = {
    .name = "accept",
    .summary = "make the images of failed tests the new goldens",
    .help = "usage: quadproof accept [OUT_DIR] [NAME ...]\n\n"
            "Replaces the goldens that failed, or the named ones, with the images that `test`\n"
            "or `diff` wrote to OUT_DIR (default " QH_DEFAULT_OUTPUT_DIRECTORY
            "). Review them first.\n",
    .options = QH_OPTION_BIT(SUITE) | QH_OPTION_BIT(FOR_RENDERER) | QH_OPTION_BIT(VARIANT) |
               QH_OPTION_BIT(PRUNE),
    .run = run_accept_command,
};
