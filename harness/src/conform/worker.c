#include "conform/worker.h"

#include "check/provenance.h"
#include "conform/check_runner.h"
#include "conform/registry.h"
#include "results/result_json.h"
#include "runner/worker.h"
#include "support/json.h"
#include "support/path.h"

static json_t *describe_environment(const qh_session *session)
{
    json_t *environment = qh_driver_to_json(qh_offscreen_get_info(session->offscreen));
    char *calibration = qh_calibration_format(&session->calibration);
    json_object_set_new(environment, "adapter", qh_json_create_string(session->adapter.name));
    json_object_set_new(environment, "font", qh_json_create_string(session->font_file.path));
    json_object_set_new(environment, "seed", json_sprintf("%u", session->seed));
    json_object_set_new(environment, QH_CALIBRATION_KEY, json_string(calibration));
    free(calibration);
    const qh_calibration *measured = &session->calibration;
    if (measured->em_per_size != 1 || qh_session_get_origin_tolerance(session))
        json_object_set_new(
            environment, QH_CONVERSION_KEY,
            json_sprintf(
                "`test` and `render` do not convert. To match their layout with this font, "
                "multiply size_px by %.4f in the adapter, and add (%+.4f, %+.4f) times "
                "the item's size_px to (x, y)",
                1 / measured->em_per_size, 0 - measured->origin_x_em, 0 - measured->origin_y_em));
    return environment;
}

static bool calibrate_session(qh_session *session, const char *renderer, qh_error *error)
{
    char *quoted_renderer = qh_quote_for_shell(renderer);
    char *quoted_font = qh_quote_for_shell(session->font_file.path);
    char *step = qh_format_string(
        "during calibration, which calls create, draw_frame and destroy once, so no check can run\n"
        "  reproduce: quadproof render --renderer %s --text H --font %s --size 64 -o actual.png",
        quoted_renderer, quoted_font);
    qh_worker_send_message(json_pack("[o]", qh_json_create_string(step)));
    free(step);
    free(quoted_font);
    free(quoted_renderer);
    return qh_calibrate(&session->adapter, session->offscreen, session->font_file,
                        &session->calibration, error);
}

// Returns false at the end of the input.
static bool serve_next_request(qh_session *session, const char *output_directory, double timeout_s)
{
    free(qh_worker_receive_string()); // A check has no path.
    char *name = qh_worker_receive_string();
    if (!name)
        return false;
    qh_result result = qh_run_conformance_check(session, qh_find_conformance_check(name),
                                                output_directory, timeout_s);
    qh_worker_send_message(qh_result_to_json(&result));
    qh_result_free(&result);
    free(name);
    return true;
}

qh_exit_status qh_conform_worker_serve_requests(void)
{
    qh_conform_setup setup;
    if (!qh_worker_start(&setup, sizeof setup))
        return QH_EXIT_ERROR;
    char *output_directory = qh_worker_receive_string();
    char *renderer = qh_worker_receive_string();
    qh_session session = {};
    qh_error error = {""};
    const bool opened =
        renderer &&
        qh_session_open(&session, renderer, setup.backend,
                        (qp_adapter_font){setup.font.path, setup.font.index}, &error) &&
        calibrate_session(&session, renderer, &error);
    session.seed = setup.seed;
    qh_worker_send_message(opened ? describe_environment(&session)
                                  : qh_json_create_string(error.message));
    while (opened && serve_next_request(&session, output_directory, setup.timeout_s))
        continue;
    qh_session_close(&session);
    free(renderer);
    free(output_directory);
    return QH_EXIT_PASS;
}
