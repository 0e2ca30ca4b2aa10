// Reduces a failing test case to a small one that still fails.
#ifndef QH_CONFORM_SHRINKER_H
#define QH_CONFORM_SHRINKER_H

#include "conform/check.h"

/// Removes frames, items and characters from `test_case` and crops it, until nothing more can be
/// removed or the budget of about a second is spent. `measurement` is the failure of `test_case`,
/// both before and after the call. The shrinker also stops at the monotonic time `deadline_s`.
void qh_shrink_case(qh_session *session, const qh_conformance_check *check, double deadline_s,
                    qh_test_case *test_case, qh_measurement *measurement);

#endif
