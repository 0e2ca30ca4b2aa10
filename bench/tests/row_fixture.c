#include "row_fixture.h"

void open_workload(row_fixture *fixture, const bench_workload *workload, const char *text_path)
{
    const bool needs_depth = workload->traits.item_kind == BENCH_ITEM_LABEL;
    fixture->result = (bench_workload_result){
        .target_desc = {BENCH_HAS_EGL ? QH_GL_BACKEND_EGL : QH_GL_BACKEND_AUTO,
                        needs_depth ? QH_TARGET_RGBA_DEPTH : QH_TARGET_BGRA, BENCH_WIDTH_PX,
                        .height = BENCH_HEIGHT_PX}};
    bench_workload_data *data = &fixture->result.data;
    assert_succeeds(bench_workload_data_load(workload, nullptr, text_path, data, &error));
    data->workload.unit_count = workload->unit_count / 10 + 2;
    if (!workload->traits.zooms)
        data->workload.warmup_frame_count = 2;
    assert_succeeds(bench_session_open(&fixture->session, &fixture->result, &error));
}

void close_workload(row_fixture *fixture)
{
    bench_session_close(&fixture->session);
    bench_workload_data_release(&fixture->result.data);
}

bench_row run_row(row_fixture *fixture, const bench_renderer_info *renderer)
{
    bench_row row = {.renderer = renderer};
    bench_cases cases = bench_cases_start(&fixture->session, &(bench_rows){&row, 1, 1});
    bench_cases_stop(&cases);
    return row;
}

void assert_row_status(bench_row row, bench_row_status status, const char *expected_reason)
{
    const char *reason = row.status == BENCH_ROW_VERIFIED ? "" : row.reason.message;
    if (row.status != status)
        fail_msg("%s has status %d instead of %d: %s", row.renderer->specifier, row.status, status,
                 reason);
    assert_contains(reason, expected_reason);
}
