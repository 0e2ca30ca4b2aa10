#include "report/baseline.h"

#include "report/baseline_timing.h"
#include "report/json_values.h"
#include "report/metrics.h"
#include "support/files.h"

#include <math.h>
#include <string.h>

/// What the comparison of all rows has found.
typedef struct findings {
    json_t *regressions, *not_evaluated, *timings; ///< These are arrays.
    size_t row_count, unevaluated_count;
    double min_detectable_ratio; ///< The largest value among the evaluated rows.
} findings;

// A key that is missing from the file matches if `is_default`, as in a trimmed file or one of
// release 0.1.
static bool has_string_or_default(const json_t *object, const char *key, const char *value,
                                  bool is_default)
{
    return json_object_get(object, key) ? bench_json_has_string(object, key, value) : is_default;
}

static const json_t *find_baseline_workload(const bench_baseline *baseline,
                                            const bench_workload_result *result)
{
    size_t index;
    const json_t *workload;
    json_array_foreach (json_object_get(baseline->root, "workloads"), index, workload)
        if (bench_json_has_string(workload, "name", result->data.workload.name) &&
            has_string_or_default(workload, "target",
                                  qh_target_get_name(result->target_desc.target), true))
            return workload;
    return nullptr;
}

// Two adapters can have the same name. Their rows correspond to the baseline's in order.
static size_t count_earlier_duplicates(const bench_rows *rows, const bench_row *row)
{
    size_t count = 0;
    for (const bench_row *other = rows->items; other < row; other++)
        count +=
            strcmp(other->renderer->name, row->renderer->name) == 0 &&
            strcmp(bench_row_get_strategy_name(other), bench_row_get_strategy_name(row)) == 0 &&
            other->requested.mode == row->requested.mode;
    return count;
}

// Returns NULL for a peer's row, and for a row that the baseline did not verify.
static const json_t *find_baseline_row(const bench_baseline *baseline,
                                       const bench_workload_result *result, const bench_row *row)
{
    if (bench_row_is_peer(row))
        return nullptr;
    size_t index, skip_count = count_earlier_duplicates(&result->rows, row);
    const json_t *candidate;
    json_array_foreach (json_object_get(baseline->root, "results"), index, candidate)
        if (bench_json_has_string(candidate, "workload", result->data.workload.name) &&
            bench_json_has_string(candidate, "renderer", row->renderer->name) &&
            bench_json_has_string(candidate, "strategy", bench_row_get_strategy_name(row)) &&
            has_string_or_default(candidate, "mode", bench_row_get_mode_name(row),
                                  row->requested.mode == QP_MODE_BITMAP) &&
            bench_json_has_string(candidate, "target",
                                  qh_target_get_name(result->target_desc.target)) &&
            skip_count-- == 0)
            return json_is_true(json_object_get(candidate, "verified")) ? candidate : nullptr;
    return nullptr;
}

static bool is_same_file(const json_t *workload, const char *key, const char *path)
{
    return strcmp(qh_path_get_basename(bench_json_get_string(workload, key)),
                  qh_path_get_basename(path ? path : "")) == 0;
}

bool bench_baseline_load(bench_baseline *baseline, const char *path, const bench_results *planned,
                         qh_error *error)
{
    *baseline = (bench_baseline){path, bench_json_load_file(path, "baseline", error)};
    if (!baseline->root)
        return false;
    bool has_common_row = false;
    for (size_t workload_index = 0; workload_index < planned->workloads.count; workload_index++) {
        const bench_workload_result *result = &planned->workloads.items[workload_index];
        const json_t *workload = find_baseline_workload(baseline, result);
        if (workload && !result->skip_reason &&
            (!is_same_file(workload, "font", result->data.font.path) ||
             !is_same_file(workload, "text", result->data.text_path)))
            return qh_fail(error, "%s: workload %s was run with a different --font or --text", path,
                           result->data.workload.name);
        for (size_t i = 0; i < result->rows.count; i++)
            has_common_row |=
                find_baseline_row(baseline, result, &result->rows.items[i]) != nullptr;
    }
    return has_common_row ||
           qh_fail(error,
                   "%s: has no verified row with a workload, strategy and target of "
                   "this run; create it with --json and the same options",
                   path);
}

void bench_baseline_release(bench_baseline *baseline)
{
    json_decref(baseline->root);
}

static bool is_same_machine(const bench_baseline *baseline, const bench_environment *current)
{
    const json_t *recorded = json_object_get(baseline->root, "environment");
    const char *threads = getenv("LP_NUM_THREADS");
    return bench_json_has_string(recorded, "gl_renderer", current->gl_renderer) &&
           bench_json_has_string(recorded, "processor", current->processor) &&
           bench_json_get_number(recorded, "cores") == current->core_count &&
           bench_json_has_string(recorded, "lp_num_threads", threads ? threads : "");
}

static bench_timing_check check_timing(const bench_baseline *baseline,
                                       const bench_workload_result *result, const bench_row *row,
                                       const json_t *baseline_row)
{
    const json_t *workload = find_baseline_workload(baseline, result),
                 *wall = json_object_get(baseline_row, "frame_ms"),
                 *net = json_object_get(baseline_row, "net_ms");
    const bench_recorded_times recorded = {
        .frame_count = bench_json_get_number(baseline_row, "frames"),
        .wall_p50 = bench_json_get_number(wall, "p50"),
        .wall_p95 = bench_json_get_number(wall, "p95"),
        .wall_calibration = bench_json_get_number(workload, "yardstick_ms"),
        .net_p50 = bench_json_get_number(net, "p50"),
        .net_p95 = bench_json_get_number(net, "p95"),
        .net_calibration = bench_json_get_number(workload, "calibration_net_ms")};
    return bench_check_timing(&recorded, &row->frames, &result->calibration);
}

bool bench_baseline_has_slower_row(const bench_baseline *baseline,
                                   const bench_environment *environment,
                                   const bench_workload_result *result)
{
    if (!baseline || !is_same_machine(baseline, environment))
        return false;
    for (size_t i = 0; i < result->rows.count; i++) {
        const bench_row *row = &result->rows.items[i];
        const json_t *baseline_row = find_baseline_row(baseline, result, row);
        if (!baseline_row || row->status != BENCH_ROW_VERIFIED)
            continue;
        const bench_timing_check check = check_timing(baseline, result, row, baseline_row);
        if (check.median.is_slower || check.slow_frames.is_slower)
            return true;
    }
    return false;
}

static char *format_row_name(const bench_workload_result *result, const bench_row *row)
{
    const bool is_quadproof = bench_row_is_quadproof(row);
    return qh_format_string("%s %s%s%s%s%s on %s", result->data.workload.name,
                            is_quadproof ? "" : row->renderer->name, is_quadproof ? "" : " ",
                            bench_row_get_strategy_name(row), row->requested.mode ? " " : "",
                            row->requested.mode ? bench_row_get_mode_name(row) : "",
                            qh_target_get_name(result->target_desc.target));
}

static void add_counter_findings(findings *self, const char *name, const bench_row *row,
                                 const json_t *baseline_row)
{
    for (const bench_counter *counter = bench_counters; counter->name; counter++) {
        const json_t *recorded = json_object_get(baseline_row, counter->name);
        const double value = (double)bench_counter_get_value(counter, row);
        if (counter->is_cost && json_is_number(recorded) && value > json_number_value(recorded))
            bench_json_append_text(self->regressions, "%s: %s grew from %.0f to %.0f", name,
                                   counter->name, json_number_value(recorded), value);
    }
}

static void add_timing_findings(findings *self, const char *name, const bench_timing_check *check)
{
    const bench_percentile_check *slower = check->median.is_slower        ? &check->median
                                           : check->slow_frames.is_slower ? &check->slow_frames
                                                                          : nullptr;
    if (slower) {
        bench_json_append_text(self->regressions, "%s: %s from %.2f to %.2f ms", name,
                               slower == &check->median ? "slower, p50" : "slow frames, p95",
                               slower->recorded_ms, slower->current_ms);
    } else if (check->unevaluated_reason) {
        bench_json_append_text(self->not_evaluated, "%s: %s", name, check->unevaluated_reason);
        self->unevaluated_count++;
    } else {
        self->min_detectable_ratio =
            fmax(self->min_detectable_ratio, check->median.min_detectable_ratio);
    }
    json_array_append_new(
        self->timings,
        json_pack("{so sb so so}", "row", bench_json_encode_string(name), "evaluated",
                  slower || !check->unevaluated_reason, "detectable_slowdown",
                  bench_json_encode_real(check->median.min_detectable_ratio - 1),
                  "detectable_slow_frame_slowdown",
                  bench_json_encode_real(check->slow_frames.min_detectable_ratio - 1)));
}

static void add_row_findings(findings *self, const bench_baseline *baseline, bool compares_times,
                             const bench_workload_result *result, const bench_row *row)
{
    const json_t *baseline_row = find_baseline_row(baseline, result, row);
    char *name = format_row_name(result, row);
    self->row_count += baseline_row != nullptr;
    if (!baseline_row) {
        if (!bench_row_is_peer(row) && row->status == BENCH_ROW_VERIFIED)
            bench_json_append_text(self->not_evaluated, "%s: the baseline has no such row", name);
    } else if (row->status != BENCH_ROW_VERIFIED) {
        bench_json_append_text(self->regressions, "%s: no longer verified: %s", name,
                               row->reason.message);
    } else {
        if (compares_times) {
            const bench_timing_check check = check_timing(baseline, result, row, baseline_row);
            add_timing_findings(self, name, &check);
        } else {
            self->unevaluated_count++;
        }
        add_counter_findings(self, name, row, baseline_row);
    }
    free(name);
}

// The sentence claims no absence of regressions unless every timing was evaluated.
static json_t *encode_summary(const findings *self)
{
    const size_t regression_count = json_array_size(self->regressions);
    char regressions[48] = "no counter grew", unevaluated[64] = "", sensitivity[96] = "";
    if (regression_count || !self->unevaluated_count)
        snprintf(regressions, sizeof regressions, "regressions %zu", regression_count);
    if (self->unevaluated_count)
        snprintf(unevaluated, sizeof unevaluated, ", timings not evaluated %zu",
                 self->unevaluated_count);
    if (self->min_detectable_ratio > 0)
        snprintf(sensitivity, sizeof sensitivity,
                 " Smallest slowdown detectable in every evaluated row: %.0f%%.",
                 100 * (self->min_detectable_ratio - 1));
    return json_sprintf("rows compared %zu, %s%s.%s", self->row_count, regressions, unevaluated,
                        sensitivity);
}

json_t *bench_baseline_compare(const bench_baseline *baseline, const bench_results *results)
{
    findings found = {json_array(), json_array(), .timings = json_array()};
    const bool compares_times = is_same_machine(baseline, &results->environment);
    if (!compares_times)
        bench_json_append_text(found.not_evaluated, "all timings: the baseline is from a different "
                                                    "processor, driver or thread count");
    for (size_t workload_index = 0; workload_index < results->workloads.count; workload_index++) {
        const bench_workload_result *result = &results->workloads.items[workload_index];
        for (size_t i = 0; i < result->rows.count; i++)
            add_row_findings(&found, baseline, compares_times, result, &result->rows.items[i]);
    }
    return json_pack("{so so so so so}", "file", bench_json_encode_string(baseline->path),
                     "summary", encode_summary(&found), "regressions", found.regressions,
                     "not_evaluated", found.not_evaluated, "timings", found.timings);
}

void bench_baseline_write_findings(const json_t *found, FILE *stream)
{
    size_t index;
    const json_t *entry;
    fputc('\n', stream);
    json_array_foreach (json_object_get(found, "timings"), index, entry) {
        const double slowdown = bench_json_get_number(entry, "detectable_slowdown"),
                     slow_frame_slowdown =
                         bench_json_get_number(entry, "detectable_slow_frame_slowdown");
        if (slowdown <= 0)
            continue;
        fprintf(stream, "%s: could detect a slowdown of %.0f%%",
                bench_json_get_string(entry, "row"), 100 * slowdown);
        if (slow_frame_slowdown > 0)
            fprintf(stream, ", or of %.0f%% in the slow frames\n", 100 * slow_frame_slowdown);
        else
            fputs("; the slow frames are not evaluated\n", stream);
    }
    json_array_foreach (json_object_get(found, "not_evaluated"), index, entry)
        fprintf(stream, "NOT EVALUATED %s\n", json_string_value(entry));
    json_array_foreach (json_object_get(found, "regressions"), index, entry)
        fprintf(stream, "REGRESSION %s\n", json_string_value(entry));
    fprintf(stream, "Against %s: %s\n", bench_json_get_string(found, "file"),
            bench_json_get_string(found, "summary"));
}
