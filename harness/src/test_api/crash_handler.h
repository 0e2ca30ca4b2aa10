// Brings the reports up to date when a test program crashes or exits before qp_test_close(). The
// results are already in the journal, but CI servers read only the reports.
#ifndef QH_TEST_API_CRASH_HANDLER_H
#define QH_TEST_API_CRASH_HANDLER_H

#include "test_api/shared_output.h"

/// Handles only the signals for which the program has no handler of its own. The program still ends
/// with the same signal.
void qh_crash_handler_add_output(qh_shared_output *output);

/// Restores the default signal actions once no output remains. `output` need not have been added.
void qh_crash_handler_remove_output(const qh_shared_output *output);

#endif
