#include "results/known_failure.h"

#include "results/content_hash.h"

#include <string.h>

static bool was_check_skipped(const qh_result *result, qh_check check)
{
    for (size_t i = 0; i < result->skipped_checks.count; i++)
        if (result->skipped_checks.items[i].check == check)
            return true;
    return (check == QH_CHECK_REFERENCE && !result->reference_checked) ||
           (check == QH_CHECK_INVARIANCE && !result->invariance_image_count);
}

static qh_check_set collect_failed_checks(const qh_result *result)
{
    qh_check_set checks = 0;
    for (size_t i = 0; i < result->failures.count; i++)
        checks |= QH_CHECK_BIT(result->failures.items[i].check);
    return checks;
}

// An invalid image cannot be accepted, so its test is not required to have a golden.
static bool needs_golden(const qh_result *result)
{
    return result->golden_hash && strcmp(result->golden_hash, QH_MISSING_FILE_HASH) == 0 &&
           !qh_result_has_failure(result, QH_CHECK_RENDER);
}

// Returns the checks that an `expect_failure` without a list of checks covers.
static qh_check_set infer_expected_checks(qh_result *result, const char *reason)
{
    const qh_check_set failed_checks = collect_failed_checks(result);
    const qh_check_set counters = QH_CHECK_BIT(QH_CHECK_COUNTERS);
    if (!failed_checks)
        qh_result_add_failure(
            result, QH_CHECK_UNEXPECTED_PASS,
            qh_format_string("unexpected pass: the test is expected to fail (%s)", reason));
    if (needs_golden(result))
        return 0;
    if (failed_checks == counters || !(failed_checks & counters))
        return failed_checks;
    *qh_array_push(&result->failures.items[0].notes) = qh_format_string(
        "both the counters and the image failed; expect_failure covers both only if it names the "
        "checks, as in {check: [counters, golden], why: TEXT}");
    return 0;
}

static void add_unexpected_passes(qh_result *result, const char *reason, qh_check_set checks)
{
    const qh_check_set passed_checks = checks & ~collect_failed_checks(result);
    for (qh_check check = 0; check < QH_CHECK_COUNT; check++)
        if (passed_checks & QH_CHECK_BIT(check) && !was_check_skipped(result, check))
            qh_result_add_failure(result, QH_CHECK_UNEXPECTED_PASS,
                                  qh_format_string("unexpected pass: %s is expected to fail (%s)",
                                                   qh_check_get_name(check), reason));
}

void qh_result_apply_known_failure(qh_result *result, const char *reason, qh_check_set checks)
{
    if (result->status != QH_STATUS_PASS && result->status != QH_STATUS_FAIL)
        return;
    if (checks)
        add_unexpected_passes(result, reason, checks);
    else
        checks = infer_expected_checks(result, reason);
    if (needs_golden(result))
        checks &= ~QH_CHECK_BIT(QH_CHECK_GOLDEN);

    size_t expected_count = 0;
    for (size_t i = 0; i < result->failures.count; i++) {
        qh_failure *failure = &result->failures.items[i];
        failure->is_expected = checks & QH_CHECK_BIT(failure->check);
        expected_count += failure->is_expected;
    }
    if (expected_count && expected_count == result->failures.count)
        qh_result_set_status(result, QH_STATUS_EXPECTED_FAILURE, reason);
}
