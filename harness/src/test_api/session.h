// The state behind a qp_test handle, which lasts from qp_test_open() to qp_test_close().
#ifndef QH_TEST_API_SESSION_H
#define QH_TEST_API_SESSION_H

#include "results/result.h"
#include "support/image/metadata.h"
#include "support/offscreen/offscreen.h"
#include "support/string_map.h"
#include "test_api/shared_output.h"

#include <quadproof/test.h>

struct qp_test {
    /// The path is absolute, because CTest runs the program in a directory other than the user's.
    char *output_directory;
    qh_shared_output output;
    bool whole_suite, compatibility;
    char *variant;           ///< A copy of `desc->variant`, or NULL.
    char *api_error;         ///< The message of the first failed call that has no result, or NULL.
    qh_offscreen *offscreen; ///< NULL for QP_TEST_CONTEXT_NONE.
    unsigned framebuffer; ///< The framebuffer of the latest qp_test_begin(), or 0 if that failed.
    qp_color background;
    qh_metadata provenance; ///< The driver, and the entries from qp_test_note().
    qh_string_list font_paths;
    qh_string_map font_hashes;
    qh_run run;
    qp_test *older_session; ///< The next item in the list of this thread's open sessions.
};

/// Describes a session that runs only some of a program's tests.
typedef struct qh_test_selection {
    qh_shard shard;
    const char
        *shard_options; ///< A description that is equal for shards of the same tests, or NULL.
    bool owns_output_directory; ///< The directory is the part of one CTest test.
} qh_test_selection;

/// Acts like qp_test_open() if `selection` is NULL. `desc` must not be NULL.
qp_test *qh_session_open(const qp_test_desc *desc, const qh_test_selection *selection);

/// Prints `error` and makes qp_test_close() return 2. Always returns false.
bool qh_session_report_error(qp_test *test, const qh_error *error);

/// Takes ownership of the result of a check, and returns whether it counts as a pass.
bool qh_session_add_result(qp_test *test, qh_result result);

#endif
