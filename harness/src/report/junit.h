// Writes a run as JUnit XML, for CI servers.
#ifndef QH_REPORT_JUNIT_H
#define QH_REPORT_JUNIT_H

#include "results/result.h"

/// Writes junit.xml in `output_directory` atomically.
bool qh_write_junit_report(const qh_run *run, const char *output_directory, qh_error *error);

#endif
