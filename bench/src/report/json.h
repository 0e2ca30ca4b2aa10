// Writes the results as JSON.
#ifndef BENCH_REPORT_JSON_H
#define BENCH_REPORT_JSON_H

#include "measure/results.h"

#include <jansson.h>
#include <stdio.h>

/// Returns the document from which the JSON, CSV, HTML and Markdown reports are all generated. The
/// caller releases it with json_decref().
json_t *bench_results_build_json(const bench_results *results);
json_t *bench_environment_build_json(const bench_environment *environment);

void bench_write_json(const json_t *document, FILE *stream);

#endif
