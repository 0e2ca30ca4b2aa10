// Writes the results as one self-contained HTML page, whose script draws charts from the JSON.
#ifndef BENCH_REPORT_HTML_H
#define BENCH_REPORT_HTML_H

#include <jansson.h>
#include <stdio.h>

void bench_write_html(const json_t *document, FILE *stream);

#endif
