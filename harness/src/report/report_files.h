// Writes a run to its output directory in every file format.
#ifndef QH_REPORT_REPORT_FILES_H
#define QH_REPORT_REPORT_FILES_H

#include "results/output_directory.h"

/// Writes results.json, junit.xml, report.html and summary.md. The artifacts must already be in
/// `directory`.
bool qh_write_reports(const qh_output_directory *directory, const qh_run *run, qh_error *error);

#endif
