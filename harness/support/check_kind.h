// The checks that a test can fail. Scenes name them in `expect_failure`, and results record them.
#ifndef QH_SUPPORT_CHECK_KIND_H
#define QH_SUPPORT_CHECK_KIND_H

typedef enum qh_check {
    QH_CHECK_GOLDEN, ///< The comparison with the golden, or with the expected file of a file pair.
    QH_CHECK_SAME_AS,
    QH_CHECK_DIFFERS_FROM,
    QH_CHECK_REFERENCE,
    QH_CHECK_INVARIANCE,
    QH_CHECK_COUNTERS,
    QH_CHECK_CONFORMANCE, ///< A check of `quadproof conform`, which the test's name identifies.
    QH_CHECK_RENDER,      ///< The renderer failed to draw, or left no valid image in the target.
    QH_CHECK_UNEXPECTED_PASS,
    QH_CHECK_CRASH,
    QH_CHECK_TIMEOUT,
    QH_CHECK_FLAKY, ///< A repetition of the test differed from its first run.
    QH_CHECK_COUNT,
} qh_check;

/// A bit mask of checks, built with QH_CHECK_BIT().
typedef unsigned qh_check_set;

#define QH_CHECK_BIT(check) ((qh_check_set)1 << (check))

/// Returns the spelling in scenes and results.json, or NULL if `check` is out of range.
const char *qh_check_get_name(qh_check check);

#endif
