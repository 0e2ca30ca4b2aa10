// `quadproof conform` runs the conformance suite on a renderer and writes the output directory.
#include "cli/command.h"
#include "cli/settings_options.h"
#include "conform/crash_shrinker.h"
#include "conform/known_failures.h"
#include "conform/registry.h"
#include "conform/worker.h"
#include "report/ctest.h"
#include "report/terminal.h"
#include "runner/worker_pool.h"
#include "support/files.h"

#include <unistd.h>

static constexpr int DEFAULT_TIMEOUT_S = 20;
// Each trial starts a process, so all the crashes of a run share this budget.
static constexpr int CRASH_TRIAL_BUDGET = 40;
static const char DEFAULT_FONT[] = "DejaVuSans.ttf";

typedef struct conform_job {
    qh_result_observer observer; ///< `observer` must be first, for get_job().
    const qh_command_line *arguments;
    char *renderer; ///< The adapter's specifier.
    qh_conform_setup setup;
    qh_suite suite;
    qh_known_failures known_failures;
    int crash_trial_budget;
    qh_run run;
    qh_recorder recorder;
} conform_job;

static conform_job *get_job(qh_result_observer *observer)
{
    return (conform_job *)observer;
}

static bool select_checks(const qh_command_line *arguments, qh_suite *suite, qh_error *error)
{
    const qh_conformance_check *check = nullptr;
    for (size_t i = 0; i < arguments->operand_count; i++) {
        for (size_t j = 0; (check = qh_get_conformance_check(j)); j++)
            if (qh_conformance_check_matches(check, arguments->operands[i]))
                break;
        if (!check) {
            qh_set_unknown_check_error(arguments->operands[i], error);
            return false;
        }
    }
    for (size_t i = 0; (check = qh_get_conformance_check(i)); i++) {
        bool selected = arguments->operand_count == 0;
        for (size_t j = 0; j < arguments->operand_count; j++)
            selected |= qh_conformance_check_matches(check, arguments->operands[j]);
        if (selected)
            *qh_array_push(&suite->entries) =
                (qh_suite_entry){.name = qh_format_string("%s", check->name)};
    }
    return true;
}

static qh_exit_status list_checks(const qh_command_line *arguments, qh_error *error)
{
    qh_suite suite = {};
    const bool ok = select_checks(arguments, &suite, error);
    for (size_t i = 0; i < suite.entries.count; i++)
        puts(suite.entries.items[i].name);
    qh_suite_free(&suite);
    return ok ? QH_EXIT_PASS : QH_EXIT_ERROR;
}

// The path is absolute, so that a written scene can be rendered from any directory.
static bool find_font(const char *name, qh_font_file *font, qh_error *error)
{
    qh_font_finder *finder = qh_font_finder_create();
    const bool found = qh_font_finder_find_file(finder, name, nullptr, font, error);
    qh_font_finder_destroy(finder);
    char absolute_path[PATH_MAX];
    if (found && realpath(font->path, absolute_path))
        memcpy(font->path, absolute_path, strlen(absolute_path) + 1);
    return found;
}

static bool read_known_failures(conform_job *job, qh_error *error)
{
    const char *path = job->arguments->texts[QH_OPTION_KNOWN_FAILURES];
    const bool updates = job->arguments->texts[QH_OPTION_UPDATE_KNOWN_FAILURES] != nullptr;
    if (updates && !path)
        return qh_fail(error, "--update-known-failures needs --known-failures FILE");
    if (updates && job->arguments->texts[QH_OPTION_CTEST])
        return qh_fail(error, "--update-known-failures cannot be used in concurrent CTest tests");
    return !path || (updates && access(path, F_OK) != 0) ||
           qh_known_failures_read(&job->known_failures, path, error);
}

// --strategy and --pipeline select a variant of the library's own adapter.
static char *format_renderer(const qh_settings *settings)
{
    if (settings->renderer)
        return qh_format_string("%s", settings->renderer);
    qp_strategy strategy = settings->atlas.strategy;
    if (settings->pipeline == QP_PIPELINE_AUTO)
        return strategy == QP_STRATEGY_AUTO
                   ? qh_format_string("quadproof")
                   : qh_format_string("quadproof:%s", qp_strategy_name(strategy));
    // A variant with a pipeline also names a strategy, so that pipeline's default is spelled out.
    if (strategy == QP_STRATEGY_AUTO)
        strategy = settings->pipeline == QP_PIPELINE_GPU ? QP_STRATEGY_SHELF : QP_STRATEGY_STRING;
    return qh_format_string("quadproof:%s-%s", qp_strategy_name(strategy),
                            qp_pipeline_name(settings->pipeline));
}

static bool prepare_run(conform_job *job, qh_error *error)
{
    const qh_command_line *arguments = job->arguments;
    const double *numbers = arguments->numbers;
    const qh_settings settings = qh_arguments_get_settings(arguments);
    const char *font = arguments->texts[QH_OPTION_FONT];
    job->renderer = format_renderer(&settings);
    if (settings.backend == QH_BACKEND_REFERENCE)
        return qh_fail(error, "conform needs a GL context, which --backend reference lacks");
    job->setup = (qh_conform_setup){
        .backend = (qh_gl_backend)settings.backend,
        .seed = (uint32_t)numbers[QH_OPTION_SEED],
        .timeout_s =
            arguments->texts[QH_OPTION_TIMEOUT] ? numbers[QH_OPTION_TIMEOUT] : DEFAULT_TIMEOUT_S,
    };
    return qh_settings_validate(&settings, error) && select_checks(arguments, &job->suite, error) &&
           read_known_failures(job, error) &&
           find_font(font ? font : DEFAULT_FONT, &job->setup.font, error);
}

static void print_calibration(qh_result_observer *, const json_t *environment)
{
    printf("%s with %s\ncalibration: %s\n",
           json_string_value(json_object_get(environment, "adapter")),
           json_string_value(json_object_get(environment, "font")),
           json_string_value(json_object_get(environment, QH_CALIBRATION_KEY)));
    const char *conversion = json_string_value(json_object_get(environment, QH_CONVERSION_KEY));
    if (conversion)
        printf("note: %s\n", conversion);
    putchar('\n');
    fflush(stdout);
}

// A worker that crashed or timed out leaves the scene that it was drawing.
static void add_reproduction(const conform_job *job, qh_result *result)
{
    char *path = qh_format_artifact_path(job->recorder.directory.path, result, QH_ARTIFACT_SCENE);
    result->has_artifact[QH_ARTIFACT_SCENE] = qh_is_file(path);
    char *quoted_path = qh_quote_for_shell(path);
    char *renderer = qh_quote_for_shell(job->renderer);
    if (result->has_artifact[QH_ARTIFACT_SCENE])
        *qh_array_push(&result->failures.items[0].notes) =
            qh_format_string("reproduce: quadproof render --renderer %s %s%s -o actual.png",
                             renderer, path[0] == '-' ? "./" : "", quoted_path);
    free(renderer);
    free(quoted_path);
    free(path);
}

static void shrink_crash(conform_job *job, const qh_result *result)
{
    char *path = qh_format_artifact_path(job->recorder.directory.path, result, QH_ARTIFACT_SCENE);
    qh_shrink_crash_scene(path, job->renderer, &job->crash_trial_budget);
    free(path);
}

static void complete_result(qh_result_observer *observer, qh_result *result)
{
    conform_job *job = get_job(observer);
    if (result->failures.count)
        add_reproduction(job, result);
    if (job->arguments->texts[QH_OPTION_UPDATE_KNOWN_FAILURES])
        qh_known_failures_update(&job->known_failures, result);
    qh_known_failures_apply(&job->known_failures, result);
    if (result->status == QH_STATUS_FAIL && qh_result_has_failure(result, QH_CHECK_CRASH))
        shrink_crash(job, result);
}

static bool run_checks(conform_job *job, qh_error *error)
{
    const qh_command_line *arguments = job->arguments;
    const qh_worker_pool_desc pool = {
        .worker_argument = QH_CONFORM_WORKER_ARGUMENT,
        .setup = &job->setup,
        .setup_size = sizeof job->setup,
        .renderer = job->renderer,
        .reuse = QH_REUSE_WORKER_UNTIL_FAILURE,
        .max_worker_count = (int)arguments->numbers[QH_OPTION_JOBS],
        .timeout_s = job->setup.timeout_s,
        .recorder = &job->recorder,
        .observer = &job->observer,
        .report_result =
            arguments->texts[QH_OPTION_CTEST] ? qh_print_ctest_result : qh_print_result,
    };
    return qh_recorder_write_snapshot(&job->recorder, error) &&
           qh_worker_pool_run_suite(&pool, &job->suite, &job->run, error) &&
           (!arguments->texts[QH_OPTION_UPDATE_KNOWN_FAILURES] ||
            qh_known_failures_write(&job->known_failures,
                                    arguments->texts[QH_OPTION_KNOWN_FAILURES], error));
}

static qh_exit_status run_conform_command(const qh_command_line *arguments, qh_error *error)
{
    if (arguments->texts[QH_OPTION_LIST])
        return list_checks(arguments, error);
    const char *output_directory = qh_arguments_get_output_directory(arguments);
    const char *ctest_key = arguments->operand_count ? arguments->operands[0] : "";
    conform_job job = {.observer = {print_calibration, complete_result},
                       .arguments = arguments,
                       .crash_trial_budget = CRASH_TRIAL_BUDGET,
                       .run.title = qh_format_string("conformance")};
    bool ok = qh_recorder_open(&job.recorder, output_directory,
                               arguments->texts[QH_OPTION_CTEST] ? ctest_key : nullptr, &job.run,
                               error) &&
              prepare_run(&job, error) && run_checks(&job, error);
    ok = qh_recorder_close(&job.recorder, ok, error);
    if (ok)
        qh_print_summary(&job.run, output_directory);
    const qh_exit_status status = ok ? qh_run_get_exit_status(&job.run, error) : QH_EXIT_ERROR;
    if (ok && qh_run_count_results(&job.run, QH_STATUS_SKIP) == job.run.results.count)
        qh_error_set(error, "every selected check was skipped");
    qh_known_failures_free(&job.known_failures);
    free(job.renderer);
    qh_suite_free(&job.suite);
    qh_run_free(&job.run);
    return status;
}

const qh_command qh_conform_command = {
    .name = "conform",
    .summary = "check any renderer for defects, with no goldens",
    .help = "usage: quadproof conform [FAMILY|CHECK ...]\n\n"
            "Runs the conformance suite, or the given families and checks, on the adapter that\n"
            "--renderer selects (default quadproof), with --font (default DejaVuSans.ttf). Each\n"
            "failure is shrunk to a scene for `quadproof render --renderer`.\n",
    .options = QH_OPTION_BIT(RENDERER) | QH_OPTION_BIT(FONT) | QH_OPTION_BIT(SEED) |
               QH_OPTION_BIT(OUT) | QH_OPTION_BIT(LIST) | QH_OPTION_BIT(KNOWN_FAILURES) |
               QH_OPTION_BIT(UPDATE_KNOWN_FAILURES) | QH_OPTION_BIT(JOBS) | QH_OPTION_BIT(TIMEOUT) |
               QH_OPTION_BIT(CTEST) | QH_OPTION_BIT(BACKEND) | QH_OPTION_BIT(STRATEGY) |
               QH_OPTION_BIT(PIPELINE),
    .settings_specs = qh_settings_option_specs,
    .writes_results = true,
    .run = run_conform_command,
};
