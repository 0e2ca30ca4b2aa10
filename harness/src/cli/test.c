// `quadproof test` checks a suite of scenes and writes the output directory.
#include "check/scene_checker.h"
#include "cli/command.h"
#include "cli/settings_options.h"
#include "faults/faults.h"
#include "faults/gl_faults.h"
#include "report/ctest.h"
#include "report/recorder.h"
#include "report/terminal.h"
#include "results/orphans.h"
#include "runner/worker.h"
#include "runner/worker_pool.h"
#include "support/files.h"

static constexpr int DEFAULT_TIMEOUT_S = 120;

typedef struct test_job {
    qh_scene_checker_desc checker;
    qh_worker_pool_desc pool;
    char *const *paths; ///< The scene files and directories to test.
    size_t path_count;
    qh_suite suite;
    qh_run run;
    qh_recorder recorder;
} test_job;

static void list_faults(qh_string_list *names, const qh_settings *settings)
{
    const size_t count = settings->renderer ? QH_GL_FAULT_COUNT : QH_FAULT_COUNT;
    for (size_t i = 0; i < count; i++)
        qh_string_list_add_unique(names,
                                  settings->renderer ? qh_gl_faults[i].name : qh_faults[i].name);
}

static bool prepare_run(test_job *job, const qh_command_line *arguments, qh_error *error)
{
    qh_scene_checker_desc *checker = &job->checker;
    const char *variant = arguments->texts[QH_OPTION_VARIANT];
    if (checker->inject_faults && checker->settings.backend == QH_BACKEND_REFERENCE)
        return qh_fail(error,
                       "--faults modifies draw lists, which --backend reference does not use");
    if (!qh_settings_validate(&checker->settings, error) || !qh_validate_variant(variant, error) ||
        !qh_parse_shard(arguments->texts[QH_OPTION_SHARD], &job->run.shard, error) ||
        !qh_suite_discover(&job->suite, job->paths, job->path_count,
                           arguments->texts[QH_OPTION_SUITE], error))
        return false;
    qh_suite_record_scenes(&job->suite, &job->run);
    job->run.options = qh_settings_format_options(&checker->settings);
    qh_append_variant_option(&job->run.options, variant);
    snprintf(checker->variant, sizeof checker->variant, "%s", variant ? variant : "");
    qh_suite_select_shard(&job->suite, job->run.shard);
    qh_run_set_suite(&job->run, job->suite.directory);
    if (checker->inject_faults)
        list_faults(&job->run.faults, &checker->settings);
    return true;
}

static bool run_suite(test_job *job, qh_error *error)
{
    job->pool.recorder = &job->recorder;
    job->pool.setup = &job->checker;
    job->checker.use_two_processes =
        2 * job->suite.entries.count <= qh_worker_pool_get_max_worker_count(&job->pool);
    job->pool.options = job->run.options;
    // This gives the workers' heaps huge pages, without which page faults are a fifth of their
    // time.
    setenv("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1", false);
    if (!qh_recorder_write_snapshot(&job->recorder, error) ||
        !qh_worker_pool_run_suite(&job->pool, &job->suite, &job->run, error))
        return false;
    for (size_t i = 0; i < job->path_count; i++)
        if (qh_is_directory(job->paths[i]))
            qh_find_orphans(&job->run, job->paths[i], nullptr);
    qh_run_remove_abandoned_files(&job->run, job->suite.directory);
    qh_run_remove_abandoned_files(&job->run, job->recorder.directory.path);
    return true;
}

// CTest runs tests concurrently, so each has its own part, which its scene and its options
// identify.
static bool open_recorder(test_job *job, const qh_command_line *arguments, qh_error *error)
{
    char *options = qh_settings_format_options(&job->checker.settings);
    qh_append_variant_option(&options, arguments->texts[QH_OPTION_VARIANT]);
    char *key = qh_format_string("%s %d %s", job->paths[0], job->checker.skip_invariance,
                                 options ? options : "");
    const bool ok =
        qh_recorder_open(&job->recorder, qh_arguments_get_output_directory(arguments),
                         arguments->texts[QH_OPTION_CTEST] ? key : nullptr, &job->run, error);
    free(options);
    free(key);
    return ok;
}

static qh_worker_pool_desc get_pool_desc(const qh_command_line *arguments)
{
    const char *const *texts = arguments->texts;
    const int repeat_count = (int)arguments->numbers[QH_OPTION_REPEAT];
    return (qh_worker_pool_desc){
        .worker_argument = QH_WORKER_ARGUMENT,
        .setup_size = sizeof(qh_scene_checker_desc),
        .renderer = texts[QH_OPTION_RENDERER],
        .repeat_count = repeat_count,
        .reuse = texts[QH_OPTION_RENDERER] || repeat_count > 1 ? QH_REUSE_WORKER_NEVER
                                                               : QH_REUSE_WORKER_ALWAYS,
        .max_worker_count = (int)arguments->numbers[QH_OPTION_JOBS],
        .timeout_s =
            texts[QH_OPTION_TIMEOUT] ? arguments->numbers[QH_OPTION_TIMEOUT] : DEFAULT_TIMEOUT_S,
        .report_result = texts[QH_OPTION_CTEST] ? qh_print_ctest_result : qh_print_result,
    };
}

static qh_exit_status run_test_command(const qh_command_line *arguments, qh_error *error)
{
    const char *output_directory = qh_arguments_get_output_directory(arguments);
    const char *suite_directory = arguments->texts[QH_OPTION_SUITE];
    char *const default_path = (char *)(suite_directory ? suite_directory : "golden");
    test_job job = {
        .checker = {.settings = qh_arguments_get_settings(arguments),
                    .skip_invariance = arguments->texts[QH_OPTION_NO_LAW] != nullptr,
                    .is_repeated = arguments->numbers[QH_OPTION_REPEAT] > 1,
                    .inject_faults = arguments->texts[QH_OPTION_FAULTS] != nullptr},
        .pool = get_pool_desc(arguments),
        .paths = arguments->operand_count ? arguments->operands : &default_path,
        .path_count = arguments->operand_count ? arguments->operand_count : 1,
    };
    bool ok = open_recorder(&job, arguments, error) && prepare_run(&job, arguments, error) &&
              run_suite(&job, error);
    ok = qh_recorder_close(&job.recorder, ok, error);
    if (ok)
        qh_print_summary(&job.run, output_directory);
    const qh_exit_status status = ok ? qh_run_get_exit_status(&job.run, error) : QH_EXIT_ERROR;
    qh_suite_free(&job.suite);
    qh_run_free(&job.run);
    return status;
}

const qh_command qh_test_command = {
    .name = "test",
    .summary = "check scenes against their goldens",
    .help =
        "usage: quadproof test [SCENE|DIR ...]\n\n"
        "Checks each scene (by default, those under golden/) against its golden, the reference\n"
        "renderer and its counter assertions, and checks that its image is the same under\n"
        "every atlas strategy. With --renderer, an adapter draws the scenes, which then have\n"
        "goldens of their own and are compared cold and warm.\n",
    .options = QH_OPTION_BIT(OUT) | QH_OPTION_BIT(SUITE) | QH_OPTION_BIT(FAULTS) |
               QH_OPTION_BIT(NO_LAW) | QH_OPTION_BIT(JOBS) | QH_OPTION_BIT(SHARD) |
               QH_OPTION_BIT(REPEAT) | QH_OPTION_BIT(VARIANT) | QH_OPTION_BIT(TIMEOUT) |
               QH_OPTION_BIT(CTEST) | QH_SETTINGS_OPTIONS,
    .settings_specs = qh_settings_option_specs,
    .writes_results = true,
    .run = run_test_command,
};
