// Finds orphans: goldens that belong to no test.
#ifndef QH_RESULTS_ORPHANS_H
#define QH_RESULTS_ORPHANS_H

#include "results/result.h"
#include "support/image/metadata.h"
#include "support/string_map.h"

/// Searches `directory`, which must be in the suite of `run`, and adds the orphans to
/// `run->orphans`. If `test_names` is NULL, a PNG file is an orphan if it has no scene file, or if
/// its scene ran without a golden. Otherwise it is an orphan if its name is not in `test_names`.
/// Artifacts, captures and the pages of bitmap fonts are never orphans.
void qh_find_orphans(qh_run *run, const char *directory, const qh_string_map *test_names);

/// Marks the text chunks of a captured frame. No file in the suite names the test of such a golden,
/// so qh_find_orphans() never lists it.
void qh_mark_as_capture(qh_metadata *metadata);

#endif
