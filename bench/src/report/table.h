// Writes the results as tables for the terminal.
#ifndef BENCH_REPORT_TABLE_H
#define BENCH_REPORT_TABLE_H

#include "measure/results.h"

#include <stdio.h>

void bench_write_table(const bench_results *results, FILE *stream);

#endif
