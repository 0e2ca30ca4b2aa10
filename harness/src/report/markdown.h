// Writes a short summary of a run as Markdown, for a pull request or a CI job's summary.
#ifndef QH_REPORT_MARKDOWN_H
#define QH_REPORT_MARKDOWN_H

#include "results/result.h"

/// Writes summary.md in `output_directory` atomically. Its size stays below 64 KiB, which is
/// GitHub's limit for a comment.
bool qh_write_markdown_summary(const qh_run *run, const char *output_directory, qh_error *error);

#endif
