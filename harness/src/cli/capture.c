// `quadproof capture` takes a frame from a GL program, and writes it or checks it against a golden.
#include "capture/golden_check.h"
#include "cli/command.h"
#include "cli/comparison_options.h"
#include "report/ctest.h"
#include "report/recorder.h"
#include "report/terminal.h"
#include "support/clock.h"
#include "support/files.h"
#include "support/image/png_file.h"

#include <errno.h>
#include <unistd.h>

static constexpr int DEFAULT_TIMEOUT_S = 20;

/// The options that have a meaning only with --golden.
#define GOLDEN_OPTIONS                                                                             \
    (QH_OPTION_BIT(OUT) | QH_OPTION_BIT(SUITE) | QH_OPTION_BIT(VARIANT) | QH_OPTION_BIT(CTEST) |   \
     QH_COMPARISON_OPTIONS)

// An image of an earlier run must not remain if the program fails. The arguments must be valid, so
// that a usage error removes nothing.
static bool remove_previous_image(const qh_command_line *arguments, qh_error *error)
{
    const char *path = arguments->texts[QH_OPTION_OUTPUT];
    const char *golden_path = arguments->texts[QH_OPTION_GOLDEN];
    if (!path || !qh_is_file(path))
        return true;
    if (golden_path && qh_is_same_file(path, golden_path))
        return qh_fail(error, "%s: -o would replace the golden; use `quadproof accept`", path);
    for (size_t i = 0; i < arguments->operand_count; i++)
        if (qh_is_same_file(path, arguments->operands[i]))
            return qh_fail(error, "%s: -o would replace the program or one of its inputs", path);
    // The target of a symbolic link is what a successful run replaces.
    char *target_path = realpath(path, nullptr);
    const bool ok = !target_path || unlink(target_path) == 0 ||
                    qh_fail(error, "%s: cannot replace: %s", path, strerror(errno));
    free(target_path);
    return ok;
}

static bool validate_arguments(const qh_command_line *arguments, qh_error *error)
{
    const char *const *texts = arguments->texts;
    if (arguments->operand_count == 0)
        return qh_fail(error, "capture needs a program: quadproof capture -o OUT.png -- PROGRAM");
    if (!texts[QH_OPTION_OUTPUT] && !texts[QH_OPTION_GOLDEN])
        return qh_fail(error, "capture needs -o OUT.png or --golden GOLDEN.png");
    for (qh_option option = 0; !texts[QH_OPTION_GOLDEN] && option < QH_OPTION_COUNT; option++)
        if (texts[option] && (GOLDEN_OPTIONS >> option & 1))
            return qh_fail(
                error, "--variant, --out, --suite and the options of a comparison need --golden");
    return qh_validate_variant(texts[QH_OPTION_VARIANT], error);
}

// A failure of the program is reported in `capture`, and only one of -o in `error`.
static bool capture_frame(const qh_command_line *arguments, qh_capture *capture, qh_error *error)
{
    const char *const *texts = arguments->texts;
    const double *numbers = arguments->numbers;
    if (!remove_previous_image(arguments, error))
        return false;
    *capture = qh_capture_frame(&(qh_capture_desc){
        .argv = arguments->operands,
        .frame_number = texts[QH_OPTION_FRAME] ? (int)numbers[QH_OPTION_FRAME] : 1,
        .timeout_s = texts[QH_OPTION_TIMEOUT] ? numbers[QH_OPTION_TIMEOUT] : DEFAULT_TIMEOUT_S,
    });
    return capture->error_message || !texts[QH_OPTION_OUTPUT] ||
           qh_png_write_with_metadata(texts[QH_OPTION_OUTPUT], &capture->image,
                                      &capture->provenance, error);
}

static qh_exit_status write_image(const qh_command_line *arguments, qh_error *error)
{
    qh_capture capture = {};
    const bool ok = validate_arguments(arguments, error) &&
                    capture_frame(arguments, &capture, error) && !capture.error_message;
    if (capture.error_message)
        fprintf(stderr, "quadproof: %s\n", capture.error_message);
    qh_capture_free(&capture);
    return ok ? QH_EXIT_PASS : QH_EXIT_ERROR;
}

// Sets the suite of `run`. Returns the name of the test, which the caller frees, or NULL.
static char *locate_golden(const qh_command_line *arguments, qh_run *run, qh_error *error)
{
    const char *golden_path = arguments->texts[QH_OPTION_GOLDEN];
    const char *suite_option = arguments->texts[QH_OPTION_SUITE];
    if (strcmp(qh_path_get_extension(golden_path), ".png") != 0) {
        qh_error_set(error, "--golden takes a path that ends in .png, not \"%s\"", golden_path);
        return nullptr;
    }
    char *parent = qh_path_get_directory(golden_path);
    char *directory =
        qh_create_directory(parent, error) ? qh_resolve_directory(parent, error) : nullptr;
    char *suite =
        directory ? qh_resolve_directory(suite_option ? suite_option : parent, error) : nullptr;
    char *stem = qh_path_strip_extension(qh_path_get_basename(golden_path));
    char *name = nullptr;
    if (suite && strncmp(directory, suite, strlen(suite)) == 0 && qh_is_valid_test_name(stem)) {
        name = qh_format_string("%s%s", directory + strlen(suite), stem);
        if (suite[1])
            suite[strlen(suite) - 1] = '\0';
        qh_run_set_suite(run, suite);
    } else if (suite) {
        qh_error_set(error, "%s does not name a golden in the suite %s", golden_path, suite);
    }
    free(stem);
    free(suite);
    free(directory);
    free(parent);
    return name;
}

static bool check_golden(const qh_command_line *arguments, const char *name, qh_recorder *recorder,
                         qh_error *error)
{
    const double start_s = qh_get_time_s();
    qh_run *run = recorder->run;
    qh_rect rects[QH_MAX_REPEATED_VALUES];
    qh_golden_check_desc desc = {.name = name,
                                 .variant = arguments->texts[QH_OPTION_VARIANT],
                                 .suite_directory = run->suite_directory,
                                 .output_directory = recorder->directory.path};
    qh_capture capture = {};
    const bool ok = qh_arguments_get_tolerance(arguments, rects, &desc.tolerance, error) &&
                    qh_recorder_write_snapshot(recorder, error) &&
                    capture_frame(arguments, &capture, error);
    if (ok) {
        desc.tolerance_source = qh_arguments_get_tolerance_source(arguments);
        run->environment = json_incref(capture.environment);
        qh_result *result = qh_array_push(&run->results);
        *result = qh_check_capture(&capture, &desc);
        result->duration_s = qh_get_time_s() - start_s;
        (arguments->texts[QH_OPTION_CTEST] ? qh_print_ctest_result
                                           : qh_print_result)(result, desc.output_directory);
    }
    qh_capture_free(&capture);
    return ok;
}

static qh_exit_status run_test(const qh_command_line *arguments, qh_error *error)
{
    const char *output_directory = qh_arguments_get_output_directory(arguments);
    const char *ctest_key =
        arguments->texts[QH_OPTION_CTEST] ? arguments->texts[QH_OPTION_GOLDEN] : nullptr;
    qh_run run = {};
    qh_recorder recorder;
    bool ok = qh_recorder_open(&recorder, output_directory, ctest_key, &run, error) &&
              validate_arguments(arguments, error);
    char *name = ok ? locate_golden(arguments, &run, error) : nullptr;
    ok = name && check_golden(arguments, name, &recorder, error);
    ok = qh_recorder_close(&recorder, ok, error);
    if (ok)
        qh_print_summary(&run, output_directory);
    const qh_exit_status status = ok ? qh_run_get_exit_status(&run, error) : QH_EXIT_ERROR;
    free(name);
    qh_run_free(&run);
    return status;
}

static qh_exit_status run_capture_command(const qh_command_line *arguments, qh_error *error)
{
    return arguments->texts[QH_OPTION_GOLDEN] ? run_test(arguments, error)
                                              : write_image(arguments, error);
}

const qh_command qh_capture_command = {
    .name = "capture",
    .summary = "take a frame from an unmodified GL program",
    .help = "usage: quadproof capture -o OUT.png [--frame N] -- PROGRAM [ARGUMENT ...]\n"
            "       quadproof capture --golden GOLDEN.png [--frame N] -- PROGRAM [ARGUMENT ...]\n\n"
            "Runs PROGRAM until it swaps frame N, and then ends it. Its clock advances by 1/60 s\n"
            "for each frame. Where there is no display, it runs on a private Xvfb.\n\n"
            "With --golden, the capture is a test, which writes an output directory for\n"
            "`quadproof accept`. A program that exits early, crashes or times out is an error.\n",
    .options = QH_OPTION_BIT(OUTPUT) | QH_OPTION_BIT(FRAME) | QH_OPTION_BIT(GOLDEN) |
               QH_OPTION_BIT(TIMEOUT) | GOLDEN_OPTIONS,
    .writes_results = true,
    .run = run_capture_command,
};
