// Combines the JSON files of several runs into the document of a history page.
#ifndef BENCH_REPORT_HISTORY_H
#define BENCH_REPORT_HISTORY_H

#include "support/error.h"

#include <jansson.h>

/// Returns {"history": [...]} with one entry for each path, or NULL on failure.
json_t *bench_history_load(char *const *paths, size_t path_count, qh_error *error);

#endif
