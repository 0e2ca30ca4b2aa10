#include "runner/repetition.h"

#include "results/output_directory.h"

bool qh_result_is_repeatable(const qh_result *result)
{
    return result->has_artifact[QH_ARTIFACT_ACTUAL] &&
           !qh_result_has_failure(result, QH_CHECK_FLAKY);
}

static qh_failure *add_flaky_failure(qh_result *result, int run_number, const char *message)
{
    return qh_result_add_failure(result, QH_CHECK_FLAKY,
                                 qh_format_string("run %d: %s", run_number, message));
}

void qh_result_merge_repetition(qh_result *result, qh_result *repetition, int run_number)
{
    if (repetition->reason)
        add_flaky_failure(result, run_number, repetition->reason);
    for (size_t i = 0; i < repetition->failures.count; i++) {
        qh_failure *source = &repetition->failures.items[i];
        if (qh_result_has_failure(result, source->check))
            continue;
        qh_failure *failure = add_flaky_failure(result, run_number, source->message);
        failure->notes = source->notes;
        source->notes = (qh_string_list){};
        failure->details = json_incref(source->details);
    }
    for (qh_artifact artifact = 0; artifact < QH_ARTIFACT_COUNT; artifact++)
        result->has_artifact[artifact] |= repetition->has_artifact[artifact];
    qh_result_free(repetition);
}

void qh_result_end_repetitions(qh_result *result, const char *output_directory)
{
    if (result->status != QH_STATUS_PASS || !result->has_golden)
        return;
    qh_remove_artifacts(output_directory, result);
    result->has_artifact[QH_ARTIFACT_ACTUAL] = false;
}
