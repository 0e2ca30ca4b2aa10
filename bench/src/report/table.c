#include "report/table.h"

#include "report/metrics.h"

#include "support/files.h"

#include <math.h>

static constexpr double MIB = 1 << 20;

static void write_row_name(const bench_row *row, FILE *stream)
{
    char label[64];
    const qp_strategy resolved = row->stats.settings.atlas.strategy;
    if (bench_row_is_default(row) && resolved != QP_STRATEGY_AUTO)
        snprintf(label, sizeof label, "auto (default: %s)", qp_strategy_name(resolved));
    else
        snprintf(label, sizeof label, "%s%s%s", bench_row_get_strategy_name(row),
                 row->requested.mode ? ", " : "",
                 row->requested.mode ? bench_row_get_mode_name(row) : "");
    fprintf(stream, "%-10s%-23s", row->renderer->name, label);
}

static void write_number(double value, int width, int decimals, FILE *stream)
{
    if (isnan(value))
        fprintf(stream, " %*s", width, "-");
    else
        fprintf(stream, " %*.*f", width, decimals, value);
}

static void write_times(const bench_row *row, size_t glyph_count, FILE *stream)
{
    const bench_samples *frames = &row->frames;
    write_row_name(row, stream);
    if (frames->count) {
        fprintf(stream, " %7.2f %7.2f %7.2f %7.2f %5.0f%% %6zu %11zu",
                bench_compute_percentile_ms(frames, 50), bench_compute_percentile_ms(frames, 95),
                bench_compute_percentile_ms(frames, 99),
                bench_compute_net_percentile_ms(frames, 50), 100 * bench_compute_spread(frames),
                frames->count, bench_row_get_glyph_capacity(row, glyph_count));
        write_number(row->renderer->no_gl ? NAN : (double)row->stats.texture_bytes / MIB, 7, 1,
                     stream);
        write_number((double)row->process_heap_bytes / MIB, 8, 1, stream);
    }
    if (row->status == BENCH_ROW_VERIFIED)
        fputs("  verified\n", stream);
    else
        fprintf(stream, "  %s: %s\n",
                row->status == BENCH_ROW_UNVERIFIED ? "UNVERIFIED" : "skipped",
                row->reason.message);
}

static void write_phases(const bench_row *row, FILE *stream)
{
    for (bench_phase phase = 0; phase < BENCH_PHASE_COUNT; phase++)
        write_number(bench_row_get_phase_ms(row, phase), 9, 2, stream);
}

// A renderer that does not report its atlas's counters has zero for all of them.
static void write_counters(const bench_row *row, FILE *stream)
{
    const qp_stats *stats = &row->stats.counters;
    const bool has_atlas = bench_row_is_quadproof(row) || stats->hits || stats->misses;
    write_number((double)stats->draws, 7, 0, stream);
    write_number(has_atlas ? (double)stats->misses : NAN, 7, 0, stream);
    write_number(bench_row_get_belady_multiple(row), 8, 2, stream);
    write_number(has_atlas ? (double)stats->evictions : NAN, 9, 0, stream);
    write_number(has_atlas ? (double)stats->flushes : NAN, 7, 0, stream);
    write_number(has_atlas ? (double)stats->rasterized : NAN, 10, 0, stream);
    write_number((double)stats->upload_bytes / MIB, 10, 2, stream);
    write_number(row->stats.heap_bytes ? (double)row->stats.heap_bytes / MIB : NAN, 12, 1, stream);
}

static bool uses_gl(const bench_row *row)
{
    return !row->renderer->no_gl;
}

static void write_rows(const bench_workload_result *result, bool (*is_selected)(const bench_row *),
                       void (*write_columns)(const bench_row *, FILE *), FILE *stream)
{
    for (size_t i = 0; i < result->rows.count; i++) {
        const bench_row *row = &result->rows.items[i];
        if (!is_selected(row) || !row->frames.count)
            continue;
        write_row_name(row, stream);
        write_columns(row, stream);
        fputc('\n', stream);
    }
}

static void write_scaling(const bench_workload_result *result, FILE *stream)
{
    const bench_samples *loads = &bench_get_primary_row(result)->scaling;
    if (!loads->count)
        return;
    fprintf(stream, "\n%-33s", "ms per frame, by glyph count");
    for (size_t i = 0; i < loads->count; i++)
        fprintf(stream, " %9zu", loads->items[i].glyph_count);
    fputc('\n', stream);
    for (const bench_row *row = result->rows.items; row < result->rows.items + result->rows.count;
         row++) {
        if (!row->scaling.count)
            continue;
        write_row_name(row, stream);
        for (size_t i = 0; i < row->scaling.count; i++)
            write_number(row->scaling.items[i].ms, 9, 2, stream);
        fputc('\n', stream);
    }
}

static void write_submission(const bench_rows *rows, FILE *stream)
{
    if (!rows->count || rows->items[0].status != BENCH_ROW_VERIFIED ||
        rows->items[1].status != BENCH_ROW_VERIFIED)
        return;
    const double quadproof_ms = bench_compute_percentile_ms(&rows->items[0].submit_only, 50);
    const double peer_ms = bench_compute_percentile_ms(&rows->items[1].submit_only, 50);
    fprintf(stream, "\nCPU time up to submission: the gpu pipeline %.2f ms, %s %.2f ms (%.2fx).\n",
            quadproof_ms, rows->items[1].renderer->name, peer_ms, quadproof_ms / peer_ms);
}

static void write_title(const bench_workload_result *result, FILE *stream)
{
    const bench_workload_data *data = &result->data;
    fprintf(stream, "\n== %s: %zu glyphs per frame", data->workload.name, result->glyph_count);
    if (!data->scene)
        fprintf(stream, " of %s, in %s", data->text_path ? data->text_path : "the built-in text",
                qh_path_get_basename(data->font.path));
    if (!data->scene && !data->workload.traits.zooms)
        fprintf(stream, " at %g px", (double)data->workload.traits.size_px);
    fprintf(stream, ", on %s\n", qh_target_get_name(result->target_desc.target));
    if (data->corpus && data->corpus->missing_count)
        fprintf(stream, "Characters omitted because the font has no glyph for them: %zu\n",
                data->corpus->missing_count);
}

static void write_workload(const bench_workload_result *result, FILE *stream)
{
    write_title(result, stream);
    fprintf(
        stream,
        "\n%-10s%-23s  p50 ms  p95 ms  p99 ms  net ms spread frames glyphs@60Hz tex MiB heap MiB"
        "  pixels\n",
        "renderer", "strategy");
    for (size_t i = 0; i < result->rows.count; i++)
        write_times(&result->rows.items[i], result->glyph_count, stream);

    fprintf(stream, "\n%-33s", "ms per frame, by phase");
    for (bench_phase phase = 0; phase < BENCH_PHASE_COUNT; phase++)
        fprintf(stream, " %9s", bench_phase_names[phase]);
    fputc('\n', stream);
    write_rows(result, bench_row_is_quadproof, write_phases, stream);

    char title[48];
    snprintf(title, sizeof title, "counts up to frame %zu", bench_get_counted_frames(result));
    fprintf(stream,
            "\n%-33s   draws  misses x Belady evictions flushes rasterized upload MiB"
            " lib heap MiB\n",
            title);
    write_rows(result, uses_gl, write_counters, stream);
    write_scaling(result, stream);
    write_submission(&result->submission_rows, stream);
}

static void write_sdf_rows(const bench_results *results, FILE *stream)
{
    fprintf(stream,
            "\n== distance fields: 24 px magnified 10x, against FreeType at 240 px\n\n"
            "%-22s ms per glyph   error\n",
            "generator");
    for (size_t i = 0; i < results->sdf_rows.count; i++) {
        const bench_sdf_row *row = &results->sdf_rows.items[i];
        char label[48];
        snprintf(label, sizeof label, "%s at %d px", row->generator, row->size_px);
        fprintf(stream, "%-24s %10.3f %6.2f%%\n", row->size_px ? label : row->generator,
                row->glyph_ms, 100 * row->error);
    }
}

static void write_collision_rows(const bench_results *results, FILE *stream)
{
    fputs("\n== map: quadproof's label collision, in CPU time and without GL\n\n"
          "labels in view   collided   collision ms   frame ms\n",
          stream);
    for (size_t i = 0; i < results->collision_rows.count; i++) {
        const bench_collision_row *row = &results->collision_rows.items[i];
        fprintf(stream, "%14zu %10zu %14.2f %10.2f\n", row->label_count, row->collided_count,
                row->collision_ms, row->frame_ms);
    }
}

void bench_write_table(const bench_results *results, FILE *stream)
{
    const bench_environment *environment = &results->environment;
    fprintf(stream, "%s, OpenGL %s\n%s, %d cores; backend %s\n", environment->gl_renderer,
            environment->gl_version, environment->processor, environment->core_count,
            qh_gl_backend_get_name(environment->backend));
    for (size_t i = 0; i < results->workloads.count; i++) {
        const bench_workload_result *result = &results->workloads.items[i];
        if (result->skip_reason)
            fprintf(stream, "\n== %s: skipped: %s\n", result->data.workload.name,
                    result->skip_reason);
        else
            write_workload(result, stream);
    }
    if (results->collision_rows.count)
        write_collision_rows(results, stream);
    if (results->sdf_rows.count)
        write_sdf_rows(results, stream);
}
