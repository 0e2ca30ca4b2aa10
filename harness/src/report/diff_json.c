#include "report/diff_json.h"

#include "diagnose/diagnose.h"
#include "support/json.h"

#include <string.h>
#include <sys/param.h>

json_t *qh_result_to_diff_json(const qh_result *result)
{
    json_t *object = json_copy(result->metrics);
    const char *message =
        result->failures.count ? result->failures.items[0].message : result->reason;
    if (message)
        json_object_set_new(object, "message", qh_json_create_string(message));
    return object;
}

// Returns the cause that all failures share, "other" if their causes differ, or NULL if there is no
// failure.
static const char *find_common_cause(const qh_run *run)
{
    const char *common_cause = nullptr;
    for (size_t i = 0; i < run->results.count; i++) {
        const qh_result *result = &run->results.items[i];
        if (result->status != QH_STATUS_FAIL)
            continue;
        const char *cause = json_string_value(json_object_get(result->metrics, "cause"));
        if (common_cause && strcmp(common_cause, cause) != 0)
            return qh_cause_get_name(QH_CAUSE_OTHER);
        common_cause = cause;
    }
    return common_cause;
}

static json_int_t get_integer_metric(const qh_result *result, const char *key)
{
    return json_integer_value(json_object_get(result->metrics, key));
}

json_t *qh_run_to_diff_json(const qh_run *run)
{
    json_t *files = json_array();
    json_int_t failing_pixel_count = 0, max_delta = 0;
    for (size_t i = 0; i < run->results.count; i++) {
        const qh_result *result = &run->results.items[i];
        json_t *file = json_pack("{so ss}", "name", qh_json_create_string(result->name), "status",
                                 qh_status_get_name(result->status));
        json_object_update_new(file, qh_result_to_diff_json(result));
        json_array_append_new(files, file);
        failing_pixel_count += get_integer_metric(result, "pixels");
        max_delta = MAX(max_delta, get_integer_metric(result, "max_delta"));
    }

    // A file pair is never skipped or expected to fail.
    json_t *counts = json_object();
    for (qh_status status = QH_STATUS_PASS; status <= QH_STATUS_ERROR; status++)
        json_object_set_new(counts, qh_status_get_name(status),
                            json_integer((json_int_t)qh_run_count_results(run, status)));
    const bool all_match = qh_run_count_results(run, QH_STATUS_PASS) == run->results.count;
    return json_pack("{sb sI sI ss* so so}", "match", all_match, "max_delta", max_delta, "pixels",
                     failing_pixel_count, "cause", find_common_cause(run), "counts", counts,
                     "files", files);
}
