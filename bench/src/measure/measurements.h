// The measurements that follow the interleaved run. Each reads the rows that the run produced.
#ifndef BENCH_MEASURE_MEASUREMENTS_H
#define BENCH_MEASURE_MEASUREMENTS_H

#include "measure/session.h"

/// Computes Belady's bound for each row. With `sweep`, it also counts the misses at several atlas
/// sizes.
void bench_measure_min_misses(bench_session *session, bool sweep);

/// Times the primary row and the peers at loads from 1,000 glyphs to `max_glyph_count`.
void bench_measure_scaling(bench_session *session, const bench_cases *cases,
                           size_t max_glyph_count);

/// Fills `submission_rows` if Dear ImGui has a verified row.
void bench_measure_submission(bench_session *session, int frame_count);
/// Fills `atlas_size_rows` by timing the fastest strategy at several atlas sizes.
void bench_measure_atlas_sizes(bench_session *session, int frame_count);
/// Fills `atlas_times` for every strategy. It reuses the times of `atlas_size_rows`, so that they
/// agree with the recommendation.
void bench_measure_atlas_times(bench_session *session);

#endif
