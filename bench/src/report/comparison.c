#include "report/comparison.h"

#include "report/json.h"
#include "report/json_values.h"
#include "report/metrics.h"

#include <math.h>
#include <string.h>

static const char *const CHANGE_NAMES[] = {"inconclusive", "unchanged", "faster", "slower"};

static json_t *encode_interval(bench_interval interval)
{
    return json_pack("{so s[oo]}", "ratio", bench_json_encode_real(interval.estimate), "interval",
                     bench_json_encode_real(interval.low), bench_json_encode_real(interval.high));
}

static json_t *encode_net_median(const bench_row *row)
{
    return bench_json_encode_real(
        row->frames.count ? bench_compute_net_percentile_ms(&row->frames, 50) : NAN);
}

// Returns whether the new build works and draws acceptable pixels. If it draws exactly what the
// base build does, the two do the same work even if both are wrong.
static bool check_pixels(const bench_workload_result *result, json_t *notes)
{
    const bench_comparison *comparison = &result->comparison;
    const bench_row *rows = result->rows.items;
    for (bench_build build = 0; build < BENCH_BUILD_COUNT; build++)
        if (rows[build].status != BENCH_ROW_VERIFIED)
            bench_json_append_text(notes, "%s is unverified: %s", build ? "NEW" : "BASE",
                                   rows[build].reason.message);
    const bool is_verified = rows[BENCH_BUILD_NEW].status == BENCH_ROW_VERIFIED;
    if (comparison->worker_failed)
        return is_verified;
    if (!comparison->first_images_match)
        bench_json_append_text(notes, "the builds draw different pixels");
    else if (!comparison->last_images_match)
        bench_json_append_text(notes, "the builds draw the verified frame alike, but a later one "
                                      "differently");
    return is_verified || comparison->first_images_match;
}

static json_t *find_grown_counters(const bench_row *rows, json_t *notes)
{
    json_t *counters = json_array();
    for (const bench_counter *counter = bench_counters; counter->name; counter++) {
        const json_int_t base_value =
                             (json_int_t)bench_counter_get_value(counter, &rows[BENCH_BUILD_BASE]),
                         new_value =
                             (json_int_t)bench_counter_get_value(counter, &rows[BENCH_BUILD_NEW]);
        if (!counter->is_cost || new_value <= base_value)
            continue;
        json_array_append_new(counters, json_pack("{ss sI sI}", "name", counter->name, "base",
                                                  base_value, "new", new_value));
        bench_json_append_text(notes, "%s grew from %lld to %lld", counter->name, base_value,
                               new_value);
    }
    return counters;
}

static json_t *encode_pairs(const bench_pairs *pairs)
{
    json_t *array = json_array();
    for (size_t i = 0; i < pairs->count; i++)
        json_array_append_new(array, json_pack("{sf sf sI}", "ratio", pairs->items[i].ratio,
                                               "slow_frame_ratio", pairs->items[i].slow_frame_ratio,
                                               "frames", (json_int_t)pairs->items[i].frame_count));
    return array;
}

static json_t *encode_comparison(const bench_workload_result *result)
{
    const bench_comparison *comparison = &result->comparison;
    const bench_timing_decision *timing = &comparison->timing;
    const bench_row *rows = result->rows.items;
    json_t *notes = json_array();
    const bool is_correct = check_pixels(result, notes);
    json_t *counters = comparison->worker_failed ? json_array() : find_grown_counters(rows, notes);
    if (timing->stutters)
        bench_json_append_text(notes, "stutter: the slowest frames take %.2f times as long",
                               timing->slow_frame_ratio.estimate);

    const bool diverges = comparison->first_images_match && !comparison->last_images_match;
    bench_change change = json_array_size(counters) ? BENCH_CHANGE_SLOWER : timing->change;
    if (change != BENCH_CHANGE_SLOWER && (!is_correct || diverges || comparison->worker_failed))
        change = BENCH_CHANGE_INCONCLUSIVE;

    json_t *object = json_pack(
        "{so ss ss}", "workload", bench_json_encode_string(result->data.workload.name), "target",
        qh_target_get_name(result->target_desc.target), "status", CHANGE_NAMES[change]);
    json_object_update_new(object, encode_interval(timing->ratio));
    json_object_update_new(
        object, json_pack("{sf so so so sb so sb so so}", "confidence", timing->confidence,
                          "base_ms", encode_net_median(&rows[BENCH_BUILD_BASE]), "new_ms",
                          encode_net_median(&rows[BENCH_BUILD_NEW]), "slow_frames",
                          encode_interval(timing->slow_frame_ratio), "stutter", timing->stutters,
                          "grown_counters", counters, "correct", is_correct, "notes", notes,
                          "pairs", encode_pairs(&comparison->pairs)));
    return object;
}

json_t *bench_comparisons_build_json(const bench_results *results)
{
    json_t *comparisons = json_array(), *skipped = json_array();
    for (size_t i = 0; i < results->workloads.count; i++) {
        const bench_workload_result *result = &results->workloads.items[i];
        const char *skip_reason = result->skip_reason;
        if (!skip_reason && result->rows.items[BENCH_BUILD_BASE].status == BENCH_ROW_SKIPPED)
            skip_reason = result->rows.items[BENCH_BUILD_BASE].reason.message;
        if (skip_reason)
            json_array_append_new(skipped,
                                  json_pack("{so so}", "workload",
                                            bench_json_encode_string(result->data.workload.name),
                                            "reason", bench_json_encode_string(skip_reason)));
        else
            json_array_append_new(comparisons, encode_comparison(result));
    }
    const bench_renderer_info *builds = results->user_renderers.items;
    return json_pack("{so so so so so}", "environment",
                     bench_environment_build_json(&results->environment), "base",
                     bench_json_encode_string(builds[BENCH_BUILD_BASE].specifier), "new",
                     bench_json_encode_string(builds[BENCH_BUILD_NEW].specifier), "comparisons",
                     comparisons, "skipped", skipped);
}

bool bench_comparisons_have_failure(const json_t *document)
{
    size_t index;
    const json_t *comparison;
    json_array_foreach (json_object_get(document, "comparisons"), index, comparison)
        if (bench_json_has_string(comparison, "status", CHANGE_NAMES[BENCH_CHANGE_SLOWER]) ||
            json_is_false(json_object_get(comparison, "correct")))
            return true;
    return false;
}

char *bench_format_ratio(const json_t *object)
{
    const json_t *interval = json_object_get(object, "interval");
    const double ratio = bench_json_get_number(object, "ratio"),
                 low = json_number_value(json_array_get(interval, 0)),
                 high = json_number_value(json_array_get(interval, 1));
    if (high > 0)
        return qh_format_string("%.3f [%.3f, %.3f]", ratio, low, high);
    return ratio > 0 ? qh_format_string("%.3f", ratio) : qh_format_string("-");
}

static void write_comparison(const json_t *comparison, FILE *stream)
{
    char *ratio = bench_format_ratio(comparison),
         *slow_frame_ratio = bench_format_ratio(json_object_get(comparison, "slow_frames"));
    fprintf(
        stream, "%-10s %-10s %8.2f %8.2f  %-22s %-22s %5zu  %s\n",
        bench_json_get_string(comparison, "workload"), bench_json_get_string(comparison, "target"),
        bench_json_get_number(comparison, "base_ms"), bench_json_get_number(comparison, "new_ms"),
        ratio, slow_frame_ratio, json_array_size(json_object_get(comparison, "pairs")),
        bench_json_get_string(comparison, "status"));
    free(slow_frame_ratio);
    free(ratio);
    size_t index;
    const json_t *note;
    json_array_foreach (json_object_get(comparison, "notes"), index, note)
        fprintf(stream, "    %s\n", json_string_value(note));
}

void bench_comparisons_write_table(const json_t *document, FILE *stream)
{
    fprintf(stream, "BASE %s\nNEW  %s\n\n%-10s %-10s %8s %8s  %-22s %-22s %5s  %s\n",
            bench_json_get_string(document, "base"), bench_json_get_string(document, "new"),
            "workload", "target", "BASE ms", "NEW ms", "NEW / BASE [interval]", "slowest frames",
            "pairs", "status");
    size_t index;
    const json_t *entry;
    json_array_foreach (json_object_get(document, "comparisons"), index, entry)
        write_comparison(entry, stream);
    json_array_foreach (json_object_get(document, "skipped"), index, entry)
        fprintf(stream, "%-10s skipped: %s\n", bench_json_get_string(entry, "workload"),
                bench_json_get_string(entry, "reason"));
}
