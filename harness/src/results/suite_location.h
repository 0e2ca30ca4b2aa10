// Locates the suite of a run whose output is read in another checkout or on another machine.
#ifndef QH_RESULTS_SUITE_LOCATION_H
#define QH_RESULTS_SUITE_LOCATION_H

#include "results/result.h"

/// Appends each suffix of the run's suite path to `root`, from the longest to the empty one, and
/// returns the first such directory that contains a scene or a golden of `run`. Returns NULL if
/// there is none. The caller frees the string.
char *qh_find_suite_directory(const qh_run *run, const char *root);

/// Changes `run->suite_directory` to a suite under the working directory in two cases: the recorded
/// suite no longer exists, or `output_moved` is set and the recorded relative path exists here.
void qh_run_relocate_suite(qh_run *run, bool output_moved);

#endif
