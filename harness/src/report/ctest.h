// Attaches the images of a result to a CTest test, from where they reach CDash.
#ifndef QH_REPORT_CTEST_H
#define QH_REPORT_CTEST_H

#include "results/result.h"

/// Prints a CTestMeasurementFile element for each of the expected, actual and diff images.
void qh_print_ctest_measurements(const qh_result *result, const char *output_directory);

/// Calls qh_print_result() and then qh_print_ctest_measurements().
void qh_print_ctest_result(const qh_result *result, const char *output_directory);

#endif
