// Reports the results of --compare.
#ifndef BENCH_REPORT_COMPARISON_H
#define BENCH_REPORT_COMPARISON_H

#include "measure/results.h"

#include <jansson.h>
#include <stdio.h>

/// Returns the document from which the other functions report. The caller releases it.
json_t *bench_comparisons_build_json(const bench_results *results);

/// Returns whether a workload is slower, or the new build failed or drew wrong pixels.
bool bench_comparisons_have_failure(const json_t *document);

void bench_comparisons_write_table(const json_t *document, FILE *stream);

/// Formats the "ratio" and "interval" of `object`. The caller frees the string.
char *bench_format_ratio(const json_t *object);

#endif
