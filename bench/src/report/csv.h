// Writes the results as CSV, with one line for each measured or skipped row of the JSON.
#ifndef BENCH_REPORT_CSV_H
#define BENCH_REPORT_CSV_H

#include <jansson.h>
#include <stdio.h>

void bench_write_csv(const json_t *document, FILE *stream);

#endif
