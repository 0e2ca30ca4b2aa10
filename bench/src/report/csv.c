#include "report/csv.h"

#include "support/memory.h"

#include <string.h>

typedef struct csv_column {
    const char *group; ///< The JSON object that contains `key`, or NULL for the row itself.
    const char *key;
} csv_column;

static const csv_column COLUMNS[] = {
    {nullptr, "workload"},
    {nullptr, "renderer"},
    {nullptr, "strategy"},
    {nullptr, "mode"},
    {nullptr, "target"},
    {nullptr, "verified"},
    {nullptr, "glyphs"},
    {nullptr, "frames"},
    {"frame_ms", "p50"},
    {"frame_ms", "p95"},
    {"frame_ms", "p99"},
    {nullptr, "spread"},
    {nullptr, "glyphs_per_frame_60hz"},
    {"phase_ms", "layout"},
    {"phase_ms", "rasterize"},
    {"phase_ms", "pack"},
    {"phase_ms", "upload"},
    {"phase_ms", "submit"},
    {"phase_ms", "other"},
    {"phase_ms", "driver"},
    {nullptr, "draws"},
    {nullptr, "hits"},
    {nullptr, "misses"},
    {nullptr, "belady_multiple"},
    {nullptr, "evictions"},
    {nullptr, "flushes"},
    {nullptr, "upload_bytes"},
    {nullptr, "rasterized"},
    {nullptr, "texture_bytes"},
    {nullptr, "heap_bytes"},
    {nullptr, "process_heap_bytes"},
    {"atlas", "size"},
    {"atlas", "pages"},
    {nullptr, "reason"},
    {"net_ms", "p50"},
    {"net_ms", "p95"},
};

// A leading apostrophe prevents a spreadsheet from interpreting the text as a formula.
static void write_text_field(const char *text, FILE *stream)
{
    const bool is_formula = strspn(text, "=+-@\t\r") > 0, quoted = strpbrk(text, ",\"\r\n");
    fprintf(stream, "%s%s", quoted ? "\"" : "", is_formula ? "'" : "");
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', stream);
        fputc(*text, stream);
    }
    fputs(quoted ? "\"" : "", stream);
}

static void write_rows(const json_t *rows, FILE *stream)
{
    for (size_t row_index = 0; row_index < json_array_size(rows); row_index++) {
        const json_t *row = json_array_get(rows, row_index);
        for (const csv_column *column = COLUMNS; column < COLUMNS + QH_COUNT(COLUMNS); column++) {
            const json_t *value = json_object_get(
                column->group ? json_object_get(row, column->group) : row, column->key);
            fputs(column > COLUMNS ? "," : "", stream);
            if (json_is_string(value))
                write_text_field(json_string_value(value), stream);
            else if (value && !json_is_null(value))
                json_dumpf(value, stream, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
        }
        fputc('\n', stream);
    }
}

void bench_write_csv(const json_t *document, FILE *stream)
{
    for (const csv_column *column = COLUMNS; column < COLUMNS + QH_COUNT(COLUMNS); column++)
        fprintf(stream, "%s%s%s%s", column > COLUMNS ? "," : "", column->group ? column->group : "",
                column->group ? "_" : "", column->key);
    fputc('\n', stream);
    write_rows(json_object_get(document, "results"), stream);
    write_rows(json_object_get(document, "skipped"), stream);
}
