// Writes report.html, a self-contained page with embedded images for reviewing a run.
#ifndef QH_REPORT_HTML_H
#define QH_REPORT_HTML_H

#include "results/result.h"

/// Writes report.html in `output_directory` atomically, holding one image in memory at a time. The
/// page shows the artifacts of each result, and the golden of each passing test. An image that
/// cannot be read is replaced by its error message.
bool qh_write_html_report(const qh_run *run, const char *output_directory, qh_error *error);

#endif
