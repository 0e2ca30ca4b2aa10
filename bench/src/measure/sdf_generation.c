#include "measure/sdf_generation.h"

#include "support/clock.h"

#include <math.h>

// The SDFs are evaluated at 24 px magnified 10 times, against FreeType's bitmaps at that size.
static constexpr int REFERENCE_SIZE_PX = 240;
static constexpr int MARGIN_PX = 8;
static constexpr uint32_t FIRST_CODE_POINT = '!';
static constexpr uint32_t LAST_CODE_POINT = '~';
static constexpr int TIMED_PASS_COUNT = 3;
static constexpr int FREETYPE_SPREAD = 8;
static constexpr int FREETYPE_DEFAULT_SIZE_PX = 48;
static constexpr int SIZE_STEP_PX = 24;

/// A decoded SDF. Its position and texel size are in pixels at REFERENCE_SIZE_PX.
typedef struct sdf_image {
    float *distances; ///< The distances are in texels, and positive inside the glyph.
    int width, height;
    double left, top; ///< The top left corner, relative to the glyph's origin.
    double texel_size_px;
} sdf_image;

/// The input and the totals of one pass over the printable ASCII characters.
typedef struct sdf_pass {
    const qh_font_file *file;
    bench_face *reference; ///< The font at REFERENCE_SIZE_PX.
    bool measures_error;
    double elapsed_ms;
    double coverage_error, expected_coverage;
    int glyph_count; ///< The number of glyphs whose error was measured.
} sdf_pass;

static void resize_sdf(sdf_image *sdf, int width, int height)
{
    sdf->distances = qh_realloc(sdf->distances, (size_t)(width * height) + 1, sizeof(float));
    sdf->width = width;
    sdf->height = height;
}

static double get_distance(const sdf_image *sdf, int x, int y)
{
    const bool in_bounds = x >= 0 && y >= 0 && x < sdf->width && y < sdf->height;
    return in_bounds ? sdf->distances[y * sdf->width + x] : -FREETYPE_SPREAD;
}

// Computes the coverage as a shader does: with bilinear interpolation and an edge that is 1 px
// wide.
static double sample_coverage(const sdf_image *sdf, int x, int y)
{
    const double u = (x + 0.5 - sdf->left) / sdf->texel_size_px - 0.5, s = u - floor(u);
    const double v = (y + 0.5 - sdf->top) / sdf->texel_size_px - 0.5, t = v - floor(v);
    const int i = (int)floor(u), j = (int)floor(v);
    const double distance =
        (1 - t) * ((1 - s) * get_distance(sdf, i, j) + s * get_distance(sdf, i + 1, j)) +
        t * ((1 - s) * get_distance(sdf, i, j + 1) + s * get_distance(sdf, i + 1, j + 1));
    return fmin(fmax(distance * sdf->texel_size_px + 0.5, 0), 1);
}

static void accumulate_error(sdf_pass *pass, uint32_t glyph, const sdf_image *sdf)
{
    FT_Face face = bench_face_get_ft_face(pass->reference);
    if (FT_Load_Glyph(face, glyph, BENCH_LOAD_FLAGS | FT_LOAD_RENDER))
        return;
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    const int width = (int)bitmap->width, height = (int)bitmap->rows;
    for (int y = -MARGIN_PX; y < height + MARGIN_PX; y++) {
        for (int x = -MARGIN_PX; x < width + MARGIN_PX; x++) {
            const bool in_bounds = x >= 0 && y >= 0 && x < width && y < height;
            const double expected = in_bounds ? bitmap->buffer[y * bitmap->pitch + x] / 255.0 : 0;
            const double actual =
                sample_coverage(sdf, x + face->glyph->bitmap_left, y - face->glyph->bitmap_top);
            pass->expected_coverage += expected;
            pass->coverage_error += fabs(actual - expected);
        }
    }
    pass->glyph_count++;
}

// QP_SAMPLING_DISTANCE documents the encoding of the texels.
static void decode_quadproof_sdf(const qp_glyph_image *image, sdf_image *sdf)
{
    resize_sdf(sdf, image->width, image->height);
    for (int y = 0; y < sdf->height; y++) {
        for (int x = 0; x < sdf->width; x++) {
            const float t =
                2 * (float)image->texels[(size_t)y * image->stride + (size_t)x] / 255 - 1;
            sdf->distances[y * sdf->width + x] = (float)QP_FIELD_SPREAD * t * fabsf(t);
        }
    }
    sdf->texel_size_px = image->texel_size_px;
    sdf->left = image->left * sdf->texel_size_px;
    sdf->top = image->top * sdf->texel_size_px;
}

static bool run_quadproof_pass(sdf_pass *pass, qh_error *error)
{
    qp_context *ctx = nullptr;
    qp_font *font = nullptr;
    qp_status status = qp_context_create(nullptr, &ctx);
    if (status == QP_OK)
        status = qp_font_create(ctx, &(qp_font_desc){pass->file->path, .index = pass->file->index},
                                &font);
    sdf_image sdf = {};
    for (uint32_t code_point = FIRST_CODE_POINT; status == QP_OK && code_point <= LAST_CODE_POINT;
         code_point++) {
        const bench_character character = bench_face_get_character(pass->reference, code_point);
        if (!character.glyph || !character.has_ink)
            continue;
        const qp_glyph_image_desc desc = {.glyph_id = character.glyph,
                                          .size_px = REFERENCE_SIZE_PX,
                                          .format = QP_GLYPH_FORMAT_SDF};
        qp_glyph_image image;
        const double start_ms = qh_get_cpu_time_ms();
        status = qp_font_rasterize_glyph(font, &desc, &image);
        pass->elapsed_ms += qh_get_cpu_time_ms() - start_ms;
        if (status == QP_OK && pass->measures_error) {
            decode_quadproof_sdf(&image, &sdf);
            accumulate_error(pass, character.glyph, &sdf);
        }
    }
    if (status != QP_OK)
        qh_error_set(error, "%s", qp_context_error(ctx));
    qp_context_destroy(ctx);
    free(sdf.distances);
    return status == QP_OK;
}

static void decode_freetype_sdf(const FT_GlyphSlotRec *slot, int size_px, sdf_image *sdf)
{
    resize_sdf(sdf, (int)slot->bitmap.width, (int)slot->bitmap.rows);
    for (int y = 0; y < sdf->height; y++)
        for (int x = 0; x < sdf->width; x++)
            sdf->distances[y * sdf->width + x] =
                (float)(slot->bitmap.buffer[y * slot->bitmap.pitch + x] - 128) * FREETYPE_SPREAD /
                128;
    sdf->texel_size_px = (double)REFERENCE_SIZE_PX / size_px;
    sdf->left = slot->bitmap_left * sdf->texel_size_px;
    sdf->top = -slot->bitmap_top * sdf->texel_size_px;
}

static bool run_freetype_pass(sdf_pass *pass, int size_px, qh_error *error)
{
    bench_face *generator = bench_face_open(pass->file, (float)size_px, error);
    bool ok = generator;
    sdf_image sdf = {};
    for (uint32_t code_point = FIRST_CODE_POINT; ok && code_point <= LAST_CODE_POINT;
         code_point++) {
        const bench_character character = bench_face_get_character(pass->reference, code_point);
        if (!character.glyph || !character.has_ink)
            continue;
        FT_Face face = bench_face_get_ft_face(generator);
        const double start_ms = qh_get_cpu_time_ms();
        ok = (!FT_Load_Glyph(face, character.glyph, BENCH_LOAD_FLAGS | FT_LOAD_RENDER) &&
              !FT_Render_Glyph(face->glyph, FT_RENDER_MODE_SDF)) ||
             qh_fail(error, "%s: FreeType cannot generate an SDF for U+%04X", pass->file->path,
                     code_point);
        pass->elapsed_ms += qh_get_cpu_time_ms() - start_ms;
        if (ok && pass->measures_error) {
            decode_freetype_sdf(face->glyph, size_px, &sdf);
            accumulate_error(pass, character.glyph, &sdf);
        }
    }
    free(sdf.distances);
    bench_face_close(generator);
    return ok;
}

// Measures FreeType at `size_px`, or quadproof if `size_px` is 0. The first pass measures the
// error. The time is the median of `timed_pass_count` further passes, or that of the first if there
// are none.
static bool measure_generator(const qh_font_file *file, bench_face *reference, int size_px,
                              int timed_pass_count, bench_sdf_row *out, qh_error *error)
{
    bench_samples times = {};
    sdf_pass error_pass = {file, reference, .measures_error = true};
    bool ok = true;
    for (int i = 0; ok && i <= timed_pass_count; i++) {
        sdf_pass timed_pass = {.file = file, .reference = reference};
        sdf_pass *pass = i ? &timed_pass : &error_pass;
        ok = size_px ? run_freetype_pass(pass, size_px, error) : run_quadproof_pass(pass, error);
        if (i || !timed_pass_count)
            *qh_array_push(&times) = (bench_sample){.ms = pass->elapsed_ms};
    }
    ok =
        ok && (error_pass.glyph_count || qh_fail(error, "%s: has no ASCII characters", file->path));
    if (ok)
        *out = (bench_sdf_row){size_px ? "freetype" : "quadproof", size_px,
                               bench_compute_percentile_ms(&times, 50) / error_pass.glyph_count,
                               error_pass.coverage_error / error_pass.expected_coverage};
    free(times.items);
    return ok;
}

bool bench_measure_sdf_generation(const char *font_name, bench_results *results, qh_error *error)
{
    qh_font_file file;
    qh_font_finder *finder = qh_font_finder_create();
    const bool found = qh_font_finder_find_file(
        finder, font_name ? font_name : bench_page_workload.font, nullptr, &file, error);
    qh_font_finder_destroy(finder);
    bench_face *reference = found ? bench_face_open(&file, REFERENCE_SIZE_PX, error) : nullptr;

    bench_sdf_row quadproof, freetype_default;
    bench_sdf_row freetype_matched = {.size_px = FREETYPE_DEFAULT_SIZE_PX - SIZE_STEP_PX,
                                      .error = INFINITY};
    bool ok = reference &&
              measure_generator(&file, reference, 0, TIMED_PASS_COUNT, &quadproof, error) &&
              measure_generator(&file, reference, FREETYPE_DEFAULT_SIZE_PX, TIMED_PASS_COUNT,
                                &freetype_default, error);
    // The search stops below the reference size, at which FreeType's SDF would be compared with the
    // bitmap from which it was generated.
    while (ok && freetype_matched.error > quadproof.error &&
           freetype_matched.size_px + SIZE_STEP_PX < REFERENCE_SIZE_PX)
        ok = measure_generator(&file, reference, freetype_matched.size_px + SIZE_STEP_PX, 0,
                               &freetype_matched, error);
    if (ok) {
        *qh_array_push(&results->sdf_rows) = quadproof;
        *qh_array_push(&results->sdf_rows) = freetype_default;
        *qh_array_push(&results->sdf_rows) = freetype_matched;
    }
    bench_face_close(reference);
    return ok;
}
