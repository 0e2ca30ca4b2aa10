#include "report/markdown.h"

#include "report/comparison.h"
#include "report/json_values.h"
#include "support/markdown.h"

// These limits keep the summary below GitHub's limit of 64 KiB for a comment.
static constexpr size_t MAX_NAME_BYTES = 40;
static constexpr size_t MAX_NOTE_BYTES = 300;
static constexpr size_t MAX_NOTES = 30;
static constexpr size_t MAX_ROWS = 180;

static void write_name(const json_t *object, const char *key, FILE *stream)
{
    qh_markdown_write_cell_code_span(stream, bench_json_get_string(object, key), MAX_NAME_BYTES);
}

static void write_name_cells(const json_t *object, FILE *stream)
{
    fputs("| ", stream);
    write_name(object, "workload", stream);
    fprintf(stream, " | %s | ", bench_json_get_string(object, "target"));
}

static void write_environment(const json_t *environment, FILE *stream)
{
    if (*bench_json_get_string(environment, "commit")) {
        fputs("Commit ", stream);
        write_name(environment, "commit", stream);
        fputs(json_is_true(json_object_get(environment, "dirty")) ? " with changes, " : ", ",
              stream);
    }
    fprintf(stream, "%s, on ", bench_json_get_string(environment, "date"));
    qh_markdown_write_code_span(stream, bench_json_get_string(environment, "gl_renderer"),
                                MAX_NOTE_BYTES);
    fputs(".\n\n", stream);
}

// Writes `notes` as a list, and releases it.
static void write_notes(json_t *notes, FILE *stream)
{
    const size_t count = json_array_size(notes);
    for (size_t i = 0; i < count && i < MAX_NOTES; i++) {
        fputs("- ", stream);
        qh_markdown_write_code_span(stream, json_string_value(json_array_get(notes, i)),
                                    MAX_NOTE_BYTES);
        fputc('\n', stream);
    }
    if (count > MAX_NOTES)
        fprintf(stream, "- and %zu more\n", count - MAX_NOTES);
    fputs(count ? "\n" : "", stream);
    json_decref(notes);
}

static void write_comparisons(const json_t *document, FILE *stream)
{
    fputs("| workload | target | status | BASE ms | NEW ms | NEW / BASE [interval] | slowest "
          "frames |\n|---|---|---|--:|--:|---|---|\n",
          stream);
    json_t *notes = json_array();
    size_t index, note_index;
    const json_t *entry, *note;
    json_array_foreach (json_object_get(document, "comparisons"), index, entry) {
        char *ratio = bench_format_ratio(entry),
             *slow_frame_ratio = bench_format_ratio(json_object_get(entry, "slow_frames"));
        const char *emphasis = bench_json_has_string(entry, "status", "slower") ? "**" : "";
        write_name_cells(entry, stream);
        fprintf(stream, "%s%s%s | %.2f | %.2f | %s | %s |\n", emphasis,
                bench_json_get_string(entry, "status"), emphasis,
                bench_json_get_number(entry, "base_ms"), bench_json_get_number(entry, "new_ms"),
                ratio, slow_frame_ratio);
        free(slow_frame_ratio);
        free(ratio);
        json_array_foreach (json_object_get(entry, "notes"), note_index, note)
            bench_json_append_text(notes, "%s: %s", bench_json_get_string(entry, "workload"),
                                   json_string_value(note));
    }
    json_array_foreach (json_object_get(document, "skipped"), index, entry)
        bench_json_append_text(notes, "%s was skipped: %s",
                               bench_json_get_string(entry, "workload"),
                               bench_json_get_string(entry, "reason"));
    fputc('\n', stream);
    write_notes(notes, stream);
}

static void write_baseline(const json_t *baseline, FILE *stream)
{
    fprintf(stream, "**Against the baseline:** %s\n\n", bench_json_get_string(baseline, "summary"));
    write_notes(json_incref(json_object_get(baseline, "regressions")), stream);
    if (json_array_size(json_object_get(baseline, "not_evaluated")))
        fputs("Not evaluated:\n\n", stream);
    write_notes(json_incref(json_object_get(baseline, "not_evaluated")), stream);
}

static void write_row(const json_t *row, FILE *stream)
{
    const json_t *times = json_object_get(row, "frame_ms");
    write_name_cells(row, stream);
    write_name(row, "renderer", stream);
    fputc(' ', stream);
    write_name(row, "strategy", stream);
    if (!bench_json_has_string(row, "mode", "bitmap"))
        fprintf(stream, " %s", bench_json_get_string(row, "mode"));
    if (json_is_true(json_object_get(row, "verified")))
        fprintf(stream, " | %.2f | %.2f | %.0f |\n", bench_json_get_number(times, "p50"),
                bench_json_get_number(times, "p95"),
                bench_json_get_number(row, "glyphs_per_frame_60hz"));
    else
        fputs(" | **unverified** | | |\n", stream);
}

static void write_rows(const json_t *rows, FILE *stream)
{
    const size_t count = json_array_size(rows);
    size_t unverified_count = 0;
    for (size_t i = 0; i < count; i++)
        unverified_count += json_is_false(json_object_get(json_array_get(rows, i), "verified"));
    fprintf(stream,
            "<details><summary>Rows: %zu, unverified: %zu</summary>\n\n"
            "| workload | target | renderer | p50 ms | p95 ms | glyphs at 60 Hz |\n"
            "|---|---|---|--:|--:|--:|\n",
            count, unverified_count);
    for (size_t i = 0; i < count && i < MAX_ROWS; i++)
        write_row(json_array_get(rows, i), stream);
    if (count > MAX_ROWS)
        fprintf(stream, "\nThe JSON has %zu more rows.\n", count - MAX_ROWS);
    fputs("\n</details>\n", stream);
}

void bench_write_markdown(const json_t *document, FILE *stream)
{
    fputs("## quadproof-bench\n\n", stream);
    write_environment(json_object_get(document, "environment"), stream);
    if (json_object_get(document, "baseline"))
        write_baseline(json_object_get(document, "baseline"), stream);
    if (json_object_get(document, "comparisons"))
        write_comparisons(document, stream);
    else
        write_rows(json_object_get(document, "results"), stream);
}
