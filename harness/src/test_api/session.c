// Opens and closes a qp_test, collects its results and provenance, and writes its reports.
#include "test_api/session.h"

#include "check/provenance.h"
#include "report/ctest.h"
#include "report/terminal.h"
#include "results/orphans.h"
#include "results/output_directory.h"
#include "support/files.h"
#include "test_api/crash_handler.h"

#include <string.h>

// The thread's open sessions form a list, so that closing one can restore the context of another.
static thread_local qp_test *newest_session;

bool qh_session_report_error(qp_test *test, const qh_error *error)
{
    fflush(stdout);
    fprintf(stderr, "quadproof: %s\n", error->message);
    if (!test->api_error)
        test->api_error = qh_format_string("%s", error->message);
    return false;
}

// Creates the directory and returns its absolute path, which the caller frees, or NULL on failure.
static char *create_absolute_directory(const char *path, qh_error *error)
{
    char *absolute_path =
        qh_create_directory(path, error) ? qh_resolve_directory(path, error) : nullptr;
    if (absolute_path && absolute_path[1])
        absolute_path[strlen(absolute_path) - 1] = '\0';
    return absolute_path;
}

static bool open_context(qp_test *test, const qp_test_desc *desc, qh_error *error)
{
    if (desc->context == QP_TEST_CONTEXT_NONE)
        return true;
    // EGL is preferred, because most renderers call libGL, whose functions do nothing under OSMesa.
    qh_offscreen_desc context_desc = {QH_GL_BACKEND_EGL, .compatibility = desc->compatibility,
                                      .stencil = true};
    bool ok = desc->context != QP_TEST_CONTEXT_OSMESA &&
              qh_offscreen_open(&context_desc, &test->offscreen, error);
    context_desc.backend = QH_GL_BACKEND_OSMESA;
    if (!ok && desc->context != QP_TEST_CONTEXT_EGL)
        ok = qh_offscreen_open(&context_desc, &test->offscreen, error);
    if (ok) {
        test->older_session = newest_session;
        newest_session = test;
        qh_provenance_add_driver(&test->provenance, qh_offscreen_get_info(test->offscreen));
        test->run.environment = qh_driver_to_json(qh_offscreen_get_info(test->offscreen));
    }
    return ok;
}

static bool open_golden_directory(qp_test *test, const qp_test_desc *desc, qh_error *error)
{
    char *path = create_absolute_directory(desc->golden_dir ? desc->golden_dir : "golden", error);
    if (!path)
        return false;
    qh_run_set_suite(&test->run, path);
    free(path);
    return true;
}

static bool init_session(qp_test *test, const qp_test_desc *desc,
                         const qh_test_selection *selection, qh_error *error)
{
    test->whole_suite = desc->whole_suite && !selection;
    test->variant = desc->variant ? qh_format_string("%s", desc->variant) : nullptr;
    test->compatibility = desc->compatibility;
    test->output_directory = create_absolute_directory(
        desc->out_dir ? desc->out_dir : QH_DEFAULT_OUTPUT_DIRECTORY, error);
    if (!test->output_directory)
        return false;
    test->output = (qh_shared_output){
        test->output_directory, &test->run,
        .discards_other_results = selection ? selection->owns_output_directory : desc->whole_suite,
        .is_partial = selection != nullptr};
    if (selection && selection->shard.count) {
        test->run.shard = selection->shard;
        test->run.options = qh_format_string("%s", selection->shard_options);
    }
    // The session starts even without a suite, so that the error replaces its previous pass.
    const bool has_suite = open_golden_directory(test, desc, error);
    if (!qh_shared_output_start(&test->output, error) || !has_suite)
        return false;
    qh_crash_handler_add_output(&test->output);
    if ((unsigned)desc->context > QP_TEST_CONTEXT_NONE)
        return qh_fail(error, "qp_test_open: desc->context %d is not a qp_test_context",
                       (int)desc->context);
    return qh_validate_variant(desc->variant, error) && open_context(test, desc, error);
}

// If the context of `test` is current, that of the newest other session becomes current.
static void close_context(qp_test *test)
{
    for (qp_test **link = &newest_session; *link; link = &(*link)->older_session) {
        if (*link == test) {
            *link = test->older_session;
            break;
        }
    }
    const bool was_current = test->offscreen && qh_offscreen_is_current(test->offscreen);
    qh_offscreen_close(test->offscreen);
    if (was_current && newest_session)
        qh_offscreen_make_current(newest_session->offscreen);
}

static void destroy_session(qp_test *test)
{
    qh_crash_handler_remove_output(&test->output);
    close_context(test);
    qh_metadata_free(&test->provenance);
    qh_string_list_free(&test->font_paths);
    qh_string_map_free(&test->font_hashes);
    qh_shared_output_free(&test->output);
    free(test->variant);
    free(test->api_error);
    qh_run_free(&test->run);
    free(test->output_directory);
    free(test);
}

qp_test *qh_session_open(const qp_test_desc *desc, const qh_test_selection *selection)
{
    qp_test *test = qh_alloc(1, sizeof *test);
    qh_error error;
    if (init_session(test, desc, selection, &error))
        return test;
    qh_session_report_error(test, &error);
    if (test->output_directory)
        qh_shared_output_finish(&test->output, test->api_error, &error);
    destroy_session(test);
    return nullptr;
}

qp_test *qp_test_open(const qp_test_desc *desc)
{
    return qh_session_open(desc ? desc : &(qp_test_desc){}, nullptr);
}

bool qh_session_add_result(qp_test *test, qh_result result)
{
    qh_error error;
    const bool recorded = qh_shared_output_add_result(&test->output, result, &error);
    qh_print_result(&result, test->output_directory);
    if (getenv("CTEST_INTERACTIVE_DEBUG_MODE") || getenv("DASHBOARD_TEST_FROM_CTEST"))
        qh_print_ctest_measurements(&result, test->output_directory);
    if (!recorded)
        return qh_session_report_error(test, &error);
    return result.status == QH_STATUS_PASS || result.status == QH_STATUS_EXPECTED_FAILURE;
}

int qp_test_close(qp_test *test)
{
    if (!test)
        return QH_EXIT_ERROR;
    if (test->whole_suite)
        qh_find_orphans(&test->run, test->run.suite_directory, &test->output.result_indices);
    qh_run_remove_abandoned_files(&test->run, test->run.suite_directory);
    qh_error error = {""};
    qh_exit_status status = qh_run_get_exit_status(&test->run, &error);
    if (error.message[0])
        qh_session_report_error(test, &error);
    if (!qh_shared_output_finish(&test->output, test->api_error, &error))
        qh_session_report_error(test, &error);
    qh_print_summary(&test->run, test->output_directory);
    if (test->api_error)
        status = QH_EXIT_ERROR;
    destroy_session(test);
    return (int)status;
}

static bool is_png_keyword(const char *key)
{
    const size_t length = strlen(key);
    for (size_t i = 0; i < length; i++)
        if (key[i] < ' ' || key[i] > '~')
            return false;
    return length >= 1 && length <= 79 && key[0] != ' ' && key[length - 1] != ' ' &&
           !strstr(key, "  ");
}

bool qp_test_note(qp_test *test, const char *key, const char *value)
{
    if (!test)
        return false;
    if (!key || !value || !is_png_keyword(key))
        return qh_session_report_error(
            test, &(qh_error){"qp_test_note: value must not be NULL, and key must be 1 to 79 ASCII "
                              "characters with single spaces between words"});
    for (size_t i = 0; i < test->provenance.count; i++) {
        qh_metadata_entry *entry = &test->provenance.items[i];
        if (strcmp(entry->key, key) == 0) {
            free(entry->value);
            entry->value = qh_format_string("%s", value);
            return true;
        }
    }
    qh_metadata_add(&test->provenance, key, value);
    return true;
}

bool qp_test_note_font(qp_test *test, const char *path)
{
    if (!test)
        return false;
    char *absolute_path = path && qh_is_file(path) ? realpath(path, nullptr) : nullptr;
    if (!absolute_path) {
        qh_error error;
        qh_error_set(&error, "qp_test_note_font: %s: no such file", path ? path : "NULL");
        return qh_session_report_error(test, &error);
    }
    *qh_array_push(&test->font_paths) = absolute_path;
    return true;
}
