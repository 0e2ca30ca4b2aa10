// Writes a summary of a run or of a comparison as Markdown, for a pull request.
#ifndef BENCH_REPORT_MARKDOWN_H
#define BENCH_REPORT_MARKDOWN_H

#include <jansson.h>
#include <stdio.h>

void bench_write_markdown(const json_t *document, FILE *stream);

#endif
