// Writes the atlas recommendations and the speedups over the peers, which end the terminal output.
#ifndef BENCH_REPORT_SUMMARY_H
#define BENCH_REPORT_SUMMARY_H

#include "measure/results.h"

#include <stdio.h>

void bench_write_summary(const bench_results *results, FILE *stream);

#endif
