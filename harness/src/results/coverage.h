// Checks that the parts of a merged run cover one version of their suite completely.
#ifndef QH_RESULTS_COVERAGE_H
#define QH_RESULTS_COVERAGE_H

#include "results/result.h"

/// Sets `merged->suite_scenes` to the scenes that any of `parts` saw. Adds an error to `merged` for
/// each missing shard, each scene that no part ran, and each scene whose content differs between
/// parts.
void qh_check_coverage(const qh_run *parts, size_t part_count, qh_run *merged);

#endif
