// Compares the optimized bitmap operations with exhaustive evaluations of their definitions.
#include "fixture_text.h"
#include "font/opentype_face.h"
#include "raster/blur.h"
#include "raster/dilate.h"
#include "raster/outline.h"
#include "raster/outline_union.h"
#include "raster/overlap_filter.h"
#include "raster/resample.h"
#include "raster/sdf.h"

#include <stdlib.h>

static constexpr uint32_t IDEOGRAPH_ID = 20011;

/// Returns 0 outside `bitmap`. The position is relative to the glyph's origin.
static int get_value(const qp_bitmap *bitmap, int x, int y, int channel)
{
    x -= bitmap->left;
    y -= bitmap->top;
    return x < 0 || y < 0 || x >= bitmap->width || y >= bitmap->height
               ? 0
               : qp_bitmap_get_row(bitmap, y)[x * (int)bitmap->format + channel];
}

/// The result is valid until the next call.
static qp_bitmap rasterize_copy(fixture *f, qp_font *font, uint32_t glyph_id, float size_px)
{
    static uint8_t texels[1 << 17];
    qp_bitmap bitmap;
    assert_ok(f, qp_rasterize_bitmap(&(qp_raster_params){font, .size_px = size_px}, glyph_id, 0,
                                     &bitmap));
    assert_in_range(bitmap.width * bitmap.height * (int)bitmap.format, 1, sizeof texels);
    return qp_bitmap_copy_texels(&bitmap, texels);
}

static int compute_blurred_value(const qp_bitmap *source, double peak, double radius_px, int x,
                                 int y)
{
    const bool is_inside = 2 * get_value(source, x, y, 0) >= peak;
    double distance = INFINITY;
    for (int v = source->top - 1; v <= source->top + source->height; v++) {
        for (int u = source->left - 1; u <= source->left + source->width; u++) {
            const double ink = get_value(source, u, v, 0) / peak;
            const double opposite = is_inside ? 1 - ink : ink;
            if (opposite >= 0.125)
                distance =
                    fmin(distance, sqrt((u - x) * (u - x) + (v - y) * (v - y)) + 0.5 - opposite);
        }
    }
    const double t =
        fmin(fmax(0.5 + (is_inside ? distance : -distance) / (1 + 2 * radius_px), 0), 1);
    return (int)(peak * t * t * (3 - 2 * t) + 0.5);
}

static void blur_uses_the_nearest_edge_at_every_radius(void **state)
{
    fixture *f = *state;
    qp_font *font = fixture_load_font(f, NOTO_CJK);
    const qp_bitmap source = rasterize_copy(f, font, IDEOGRAPH_ID, 26);
    int peak = 0;
    for (int i = 0; i < source.width * source.height; i++)
        peak = qp_max(peak, source.texels[i]);
    const float radii_px[] = {1, 2.75F, 9, 30};
    for (size_t i = 0; i < ARRAY_LENGTH(radii_px); i++) {
        qp_bitmap actual = source;
        assert_ok(f, qp_bitmap_blur(font->library, &actual, radii_px[i]));
        for (int y = actual.top - 1; y <= actual.top + actual.height; y++)
            for (int x = actual.left - 1; x <= actual.left + actual.width; x++)
                assert_in_range(abs(get_value(&actual, x, y, 0) -
                                    compute_blurred_value(&source, peak, radii_px[i], x, y)),
                                0, 1);
    }
}

static int compute_dilated_value(const qp_bitmap *source, double radius_px, int x, int y)
{
    double alpha = get_value(source, x, y, 0) / 255.0;
    for (int v = source->top; v < source->top + source->height; v++) {
        for (int u = source->left; u < source->left + source->width; u++) {
            const int value = get_value(source, u, v, 0);
            if (value >= UINT8_MAX / 16)
                alpha = fmax(alpha, radius_px + value / 255.0 -
                                        sqrt((u - x) * (u - x) + (v - y) * (v - y)));
        }
    }
    return (int)(fmin(alpha, 1) * UINT8_MAX);
}

static void dilation_is_the_union_of_discs_at_every_radius(void **state)
{
    fixture *f = *state;
    qp_font *font = fixture_load_font(f, DEJAVU);
    const qp_bitmap source = rasterize_copy(f, font, 9, 30);
    const float radii_px[] = {0.5F, 1, 3.3F, 25};
    for (size_t i = 0; i < ARRAY_LENGTH(radii_px); i++) {
        qp_bitmap actual = source;
        assert_ok(f, qp_bitmap_dilate(font->library, &actual, radii_px[i], nullptr));
        for (int y = actual.top - 1; y <= actual.top + actual.height; y++)
            for (int x = actual.left - 1; x <= actual.left + actual.width; x++)
                assert_in_range(abs(get_value(&actual, x, y, 0) -
                                    compute_dilated_value(&source, radii_px[i], x, y)),
                                0, 1);
    }
}

/// Returns the mean of `source` over a square of `size` texels at (`left`, `top`).
static double compute_area_mean(const qp_bitmap *source, double left, double top, double size,
                                int channel)
{
    double sum = 0;
    for (int y = (int)floor(top); y < top + size; y++)
        for (int x = (int)floor(left); x < left + size; x++)
            sum += get_value(source, x, y, channel) * (fmin(x + 1, left + size) - fmax(x, left)) *
                   (fmin(y + 1, top + size) - fmax(y, top));
    return sum / (size * size);
}

static void resampling_averages_the_covered_area(void **state)
{
    fixture *f = *state;
    qp_font *fonts[] = {fixture_load_font(f, NOTO_EMOJI), fixture_load_font(f, DEJAVU)};
    const double scales[] = {0.004, 0.13, 0.5, 0.77, 1.6}, shift_px = 0.25;
    for (size_t i = 0; i < ARRAY_LENGTH(fonts) * ARRAY_LENGTH(scales); i++) {
        const double scale = scales[i / 2];
        const qp_bitmap source = rasterize_copy(f, fonts[i % 2], 70, 109);
        qp_bitmap actual = source;
        assert_ok(
            f, qp_bitmap_resample(fonts[0]->library, &actual, scale, shift_px, QP_RESAMPLE_AREA));
        for (int y = actual.top - 1; y <= actual.top + actual.height; y++)
            for (int x = actual.left - 1; x <= actual.left + actual.width; x++)
                for (int channel = 0; channel < (int)source.format; channel++)
                    assert_float_equal(get_value(&actual, x, y, channel),
                                       compute_area_mean(&source, (x - shift_px) / scale, y / scale,
                                                         1 / scale, channel),
                                       0.51);
    }
}

/// Appends the points between neighboring samples at which `samples` crosses half coverage.
static size_t find_edge_points(const qp_bitmap *samples, qp_vec2 *points, size_t capacity)
{
    size_t count = 0;
    for (int y = samples->top - 1; y < samples->top + samples->height; y++) {
        for (int x = samples->left - 1; x < samples->left + samples->width; x++) {
            for (int dx = 0, dy = 1; dx <= 1; dx++, dy--) {
                const float a = (float)get_value(samples, x, y, 0) - 127.5F;
                const float b = (float)get_value(samples, x + dx, y + dy, 0) - 127.5F;
                if (a * b > 0)
                    continue;
                assert_true(count < capacity);
                points[count++] =
                    (qp_vec2){((float)x + 0.5F + (float)dx * a / (a - b)) / QP_SDF_SUPERSAMPLING,
                              ((float)y + 0.5F + (float)dy * a / (a - b)) / QP_SDF_SUPERSAMPLING};
            }
        }
    }
    return count;
}

static void assert_sdf_distances(const qp_bitmap *field, const qp_bitmap *samples)
{
    static qp_vec2 points[1 << 13];
    const size_t point_count = find_edge_points(samples, points, ARRAY_LENGTH(points));
    for (int y = field->top; y < field->top + field->height; y++) {
        for (int x = field->left; x < field->left + field->width; x++) {
            float min_squared = QP_FIELD_SPREAD * QP_FIELD_SPREAD;
            for (size_t i = 0; i < point_count; i++) {
                const float dx = points[i].x - (float)x - 0.5F, dy = points[i].y - (float)y - 0.5F;
                min_squared = qp_min_float(min_squared, dx * dx + dy * dy);
            }
            const int value = get_value(field, x, y, 0);
            assert_int_equal(value > 127, get_value(samples, 3 * x + 1, 3 * y + 1, 0) > 127);
            // The edge is straight between the points, which are up to half a texel apart.
            const float t = 2 * (float)value / 255 - 1, expected = sqrtf(min_squared);
            assert_true(fabsf((float)QP_FIELD_SPREAD * t * t - expected) <=
                        0.2F + 0.01F * expected);
        }
    }
}

static void sdf_holds_the_distance_to_the_edge(void **state)
{
    fixture *f = *state;
    qp_font *fonts[] = {fixture_load_font(f, NOTO_CJK), fixture_load_font(f, DEJAVU)};
    const uint32_t glyph_ids[] = {IDEOGRAPH_ID, 17, 35, 66};
    qp_sdf_scratch scratch = {};
    for (size_t i = 0; i < ARRAY_LENGTH(glyph_ids); i++) {
        const qp_bitmap samples =
            rasterize_copy(f, fonts[i > 0], glyph_ids[i], QP_SDF_SIZE_PX * QP_SDF_SUPERSAMPLING);
        qp_bitmap field;
        assert_ok(f, qp_rasterize_sdf(f->ctx, &scratch, fonts[i > 0], glyph_ids[i], &field));
        assert_sdf_distances(&field, &samples);
    }
    qp_sdf_scratch_release(f->ctx, &scratch);
}

/// Ignores the slivers that rounding leaves between neighboring curves. The unit is `unit_px`.
static bool has_edge_inside_ink(const qp_edge_list *edges, float unit_px)
{
    for (size_t i = 0; i < edges->count; i++) {
        const qp_edge edge = edges->items[i];
        if (edge.ink_side == 0 && (edge.curve.to.y - edge.curve.from.y) * unit_px > 1.0F / 16)
            return true;
    }
    return false;
}

static void overlap_filter_passes_every_overlap_and_few_other_glyphs(void **state)
{
    fixture *f = *state;
    const char *const font_names[] = {INTER, DEJAVU, NOTO_CJK};
    constexpr int GLYPH_COUNT = 500;
    qp_outline curves = {};
    qp_edge_list edges = {};
    for (size_t i = 0; i < ARRAY_LENGTH(font_names); i++) {
        qp_opentype_face *face = (qp_opentype_face *)fixture_load_font(f, font_names[i]);
        assert_ok(f, qp_opentype_set_size(face, 24, 0));
        int overlap_count = 0, pass_count = 0;
        for (FT_Long glyph = 0; glyph < GLYPH_COUNT; glyph++) {
            const FT_UInt glyph_id = (FT_UInt)(glyph * face->ft_face->num_glyphs / GLYPH_COUNT);
            assert_false(FT_Load_Glyph(face->ft_face, glyph_id, qp_opentype_get_load_flags(face)));
            FT_Outline *outline = &face->ft_face->glyph->outline;
            curves.count = edges.count = 0;
            assert_ok(f, qp_outline_import_freetype(f->ctx, outline, 16, &curves));
            assert_ok(f, qp_outline_find_edges(f->ctx, &curves, &edges));
            const bool may_overlap = qp_outline_may_overlap(outline);
            if (has_edge_inside_ink(&edges, 16) && !may_overlap)
                fail_msg("%s: the filter rejects glyph %u, which overlaps", font_names[i],
                         glyph_id);
            overlap_count += edges.count > 0;
            pass_count += may_overlap;
        }
        assert_in_range(pass_count, qp_max(overlap_count, 1), overlap_count + GLYPH_COUNT / 10);
    }
    qp_free(f->ctx, curves.items);
    qp_free(f->ctx, edges.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(blur_uses_the_nearest_edge_at_every_radius),
        fixture_test(dilation_is_the_union_of_discs_at_every_radius),
        fixture_test(resampling_averages_the_covered_area),
        fixture_test(sdf_holds_the_distance_to_the_edge),
        fixture_test(overlap_filter_passes_every_overlap_and_few_other_glyphs),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
