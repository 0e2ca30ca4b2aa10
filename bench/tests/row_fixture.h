// Starts, warms up and verifies the row of one renderer, without timing it.
#ifndef BENCH_TESTS_ROW_FIXTURE_H
#define BENCH_TESTS_ROW_FIXTURE_H

#include "measure/session.h"
#include "test_fixture.h"

typedef struct row_fixture {
    bench_workload_result result;
    bench_session session;
} row_fixture;

/// Loads `workload` with a tenth of its nominal load and a short warmup, which keeps a test fast.
void open_workload(row_fixture *fixture, const bench_workload *workload, const char *text_path);
void close_workload(row_fixture *fixture);

bench_row run_row(row_fixture *fixture, const bench_renderer_info *renderer);

/// Asserts that `row` has `status`, and that its reason contains `expected_reason`.
void assert_row_status(bench_row row, bench_row_status status, const char *expected_reason);

#endif
