#include "measure/session.h"

#include "workload/reduction.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool bench_session_open(bench_session *session, bench_workload_result *result, qh_error *error)
{
    const bench_workload *workload = &result->data.workload;
    *session = (bench_session){result, workload,
                               .next_unit = workload->warmup_frame_count * workload->unit_count};
    return bench_verifier_init(&session->verifier, &result->data, error) &&
           qh_image_create(&session->image, result->target_desc.width, result->target_desc.height,
                           QH_ALPHA_PREMULTIPLIED, error);
}

void bench_session_close(bench_session *session)
{
    bench_session_show_progress(session, nullptr, 0, 0);
    bench_verifier_release(&session->verifier);
    bench_frame_release(&session->frame);
    bench_frame_release(&session->reduced_frame);
    qh_image_free(&session->image);
}

void bench_session_show_progress(const bench_session *session, const char *activity, size_t step,
                                 size_t step_count)
{
    if (!isatty(STDERR_FILENO))
        return;
    fputs("\r\033[K", stderr);
    if (activity)
        fprintf(stderr, "%s: %s %zu/%zu", session->workload->name, activity, step + 1, step_count);
}

// Times measured before a failure are discarded, since they would look like those of a working
// renderer. Always returns false.
static bool record_failure(bench_case *active_case)
{
    const bench_reply *reply = &active_case->worker.reply;
    bench_row *row = active_case->row;
    const bool unsupported =
        reply->status == BENCH_STATUS_UNSUPPORTED && row->status != BENCH_ROW_UNVERIFIED;
    row->status = unsupported ? BENCH_ROW_SKIPPED : BENCH_ROW_UNVERIFIED;
    row->reason = reply->reason;
    row->frames.count = row->probes.count = 0;
    return false;
}

bool bench_case_start(const bench_session *session, bench_case *active_case)
{
    const bench_workload_data *data = &session->result->data;
    bench_worker_config config = {session->result->target_desc,
                                  data->font,
                                  data->emoji_font,
                                  session->workload->traits,
                                  bench_get_required_features(data),
                                  .settings = active_case->row->requested};
    config.is_built_in = bench_row_is_quadproof(active_case->row);
    config.is_peer = !config.is_built_in && !active_case->row->renderer->is_user;
    snprintf(config.specifier, sizeof config.specifier, "%s",
             active_case->row->renderer->specifier);
    if (data->scene)
        snprintf(config.file.path, sizeof config.file.path, "%s", data->scene->path);
    if (data->scene && !bench_row_is_quadproof(active_case->row)) {
        active_case->worker.reply = (bench_reply){
            BENCH_STATUS_UNSUPPORTED, .reason = {"the renderer does not support scene files"}};
        return record_failure(active_case);
    }
    return bench_worker_start(&active_case->worker, &config,
                              data->scene ? &(bench_buffer){} : &data->corpus->characters) ||
           record_failure(active_case);
}

bool bench_case_send_request(bench_case *active_case, bench_request request)
{
    return bench_worker_send_request(&active_case->worker, request, nullptr, nullptr) ||
           record_failure(active_case);
}

bool bench_case_draw_frame(bench_session *session, bench_case *active_case, bench_command command,
                           bench_frame_spec spec)
{
    const qp_stats *stats = &active_case->worker.reply.stats.counters;
    const uint64_t glyphs_before = stats->glyphs;
    bench_build_frame(&session->result->data, spec, &session->frame);
    const bench_frame *frame =
        bench_reduce_frame(&session->result->data, &session->frame,
                           active_case->worker.reply.features, &session->reduced_frame);
    if (!bench_worker_send_request(&active_case->worker, (bench_request){.command = command}, frame,
                                   &session->image))
        return record_failure(active_case);
    active_case->glyph_count =
        session->result->data.scene ? stats->glyphs - glyphs_before : session->frame.glyph_count;
    active_case->spent_ms += active_case->worker.reply.elapsed_ms;
    return true;
}

bool bench_case_warm_up(bench_session *session, bench_case *active_case, bench_command last_command)
{
    const size_t frame_count = session->workload->warmup_frame_count;
    bool drawn = true;
    // Only the last frame is verified, so GL may discard the draw calls of the others.
    for (size_t i = 0; drawn && i < frame_count; i++)
        drawn = bench_case_draw_frame(
            session, active_case, i + 1 == frame_count ? last_command : BENCH_COMMAND_SUBMIT_ONLY,
            bench_get_warmup_spec(session->workload, i));
    return drawn;
}

static void start_and_verify_case(bench_session *session, bench_case *active_case)
{
    if (!bench_case_start(session, active_case) ||
        !bench_case_warm_up(session, active_case, BENCH_COMMAND_READ_BACK))
        return;
    bench_row *row = active_case->row;
    const bench_reply *reply = &active_case->worker.reply;
    memcpy(row->version, reply->version, sizeof row->version);
    row->stats = reply->stats;
    row->process_heap_bytes = reply->process_heap_bytes;
    session->result->glyph_count = active_case->glyph_count;
    active_case->spent_ms = 0;
    const bench_verifier *verifier = &session->verifier;
    const qh_image *image = &session->image;
    const bool verified =
        !bench_row_is_quadproof(row)
            ? bench_verify_approximate_match(verifier, reply->features, image, &row->reason)
        : row->requested.mode == QP_MODE_BITMAP
            ? bench_verify_exact_match(verifier, image, &row->reason)
            : bench_verify_ink_match(verifier, image, &row->reason);
    if (!verified)
        row->status = BENCH_ROW_UNVERIFIED;
}

bench_cases bench_cases_start(bench_session *session, bench_rows *rows)
{
    bench_cases cases = {};
    for (size_t i = 0; i < rows->count; i++) {
        bench_session_show_progress(session, "checking pixels", i, rows->count);
        bench_case *active_case = qh_array_push(&cases);
        *active_case = (bench_case){.row = &rows->items[i]};
        start_and_verify_case(session, active_case);
    }
    return cases;
}

void bench_cases_stop(bench_cases *cases)
{
    for (size_t i = 0; i < cases->count; i++)
        bench_worker_stop(&cases->items[i].worker);
    free(cases->items);
}
