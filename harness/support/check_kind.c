#include "support/check_kind.h"

#include "support/memory.h"

static const char *const CHECK_NAMES[QH_CHECK_COUNT] = {
    [QH_CHECK_GOLDEN] = "golden",
    [QH_CHECK_SAME_AS] = "same_as",
    [QH_CHECK_DIFFERS_FROM] = "differs_from",
    [QH_CHECK_REFERENCE] = "reference",
    [QH_CHECK_INVARIANCE] = "law",
    [QH_CHECK_COUNTERS] = "counters",
    [QH_CHECK_CONFORMANCE] = "conformance",
    [QH_CHECK_RENDER] = "render",
    [QH_CHECK_UNEXPECTED_PASS] = "unexpected-pass",
    [QH_CHECK_CRASH] = "crash",
    [QH_CHECK_TIMEOUT] = "timeout",
    [QH_CHECK_FLAKY] = "flaky",
};

const char *qh_check_get_name(qh_check check)
{
    return (size_t)check < QH_COUNT(CHECK_NAMES) ? CHECK_NAMES[check] : nullptr;
}
