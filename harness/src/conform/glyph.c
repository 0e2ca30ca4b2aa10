// Each ASCII glyph against FreeType. The tolerances admit hinting, oversampling, distance fields
// and gamma-adjusted coverage.
#include "conform/check.h"
#include "conform/glyph_sets.h"
#include "support/image/ink_bounds.h"

static constexpr int SHEET_WIDTH_PX = 640;

// The median centroid error, about the mean, below which two renderers have the same outlines.
static constexpr double EXACT_MATCH_RESIDUAL_PX = 0.06;

// A half-texel error moves centroids by 0.5 px on average. Snapping an oversampled glyph moves one
// by up to 0.4 px, and unknown hinting by up to 1 px.
static constexpr double MAX_MEAN_SHIFT_PX = 0.3;
static constexpr double MAX_SHIFT_PX = 0.6;
static constexpr double UNKNOWN_HINTING_SHIFT_PX = 0.7;

// A gamma of 2.2 moves an edge by 0.2 px.
static constexpr double MAX_GAMMA = 2.2;
static constexpr double MAX_EDGE_DISPLACEMENT_PX = 0.34;

// The blur is relative to FreeType's. A distance field with a two-pixel smoothstep has 1.7.
static constexpr double MIN_BLUR = 0.1;
static constexpr double MAX_BLUR = 2;

// An alpha test at 0.5 leaves no pixel below this level. A gamma of 2.2 leaves about a third of
// FreeType's count, and an alpha test at 0.1 leaves more.
static constexpr int FAINT_LEVEL = 100;
static constexpr double MIN_FAINT_PIXEL_RATIO = 0.02;

typedef struct glyph_sample {
    const qp_adapter_item *item;
    qh_rect region;
    qh_ink_moments expected, actual;
    double shift_x, shift_y; ///< The offset from the expected centroid to the actual one.
} glyph_sample;

typedef QH_ARRAY(glyph_sample) sample_list;

// Ink within this margin of a glyph's bounds belongs to that glyph.
static int get_margin(double size_px)
{
    return 4 + (int)(size_px / 8);
}

// Adds a case with an item for each glyph, at whole pixels.
static void add_glyph_sheet(const qh_session *session, qh_case_list *cases, int nominal_size_px)
{
    const double size_px = qh_session_get_native_size(session, nominal_size_px);
    const int margin = get_margin(size_px) + 1;
    qh_test_case *test_case = qh_add_case(cases, SHEET_WIDTH_PX, 0, QH_BLACK);
    qh_case_frame *frame = qh_case_get_last_frame(test_case);
    qh_character_list characters = qh_list_characters(session, 0);
    int left = 0, top = 0;
    for (size_t i = 0; i < characters.count; i++) {
        qp_adapter_item *item =
            qh_case_add_text(test_case, characters.items[i].utf8, 0, 0, size_px);
        const qh_box bounds = qh_reference_font_get_bounds(session->font, item);
        const int width = (int)(ceil(bounds.right) - floor(bounds.left)) + 2 * margin;
        const int height = (int)(ceil(bounds.bottom) - floor(bounds.top)) + 2 * margin;
        if (left + width > SHEET_WIDTH_PX) {
            left = 0;
            top = frame->height;
        }
        item->x = (float)(left + margin - floor(bounds.left));
        item->y = (float)(top + margin - floor(bounds.top));
        left += width;
        frame->height = top + height > frame->height ? top + height : frame->height;
    }
    free(characters.items);
}

static sample_list collect_samples(const qh_session *session, const qh_test_case *test_case,
                                   const qh_measurement *images)
{
    sample_list samples = {};
    const qh_case_frame *frame = qh_case_get_last_frame(test_case);
    for (size_t i = 0; i < frame->items.count; i++) {
        glyph_sample sample = {.item = &frame->items.items[i]};
        sample.region = qh_get_image_region(
            &images->actual, qh_reference_font_get_bounds(session->font, sample.item),
            get_margin(sample.item->size_px));
        sample.expected = qh_compute_ink_moments(&images->expected, sample.region);
        sample.actual = qh_compute_ink_moments(&images->actual, sample.region);
        // A missing glyph has no centroid. The bounds and the ink report it.
        if (sample.actual.area > 0) {
            sample.shift_x = sample.actual.centroid_x - sample.expected.centroid_x;
            sample.shift_y = sample.actual.centroid_y - sample.expected.centroid_y;
        }
        if (sample.expected.area > 0)
            *qh_array_push(&samples) = sample;
    }
    return samples;
}

static void compute_mean_shift(const sample_list *samples, double *x, double *y)
{
    *x = *y = 0;
    for (size_t i = 0; i < samples->count; i++) {
        *x += samples->items[i].shift_x / (double)samples->count;
        *y += samples->items[i].shift_y / (double)samples->count;
    }
}

static int compare_doubles(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

// The median ignores a defect in a few glyphs, and subtracting the mean ignores a common offset.
static double compute_median_residual(const sample_list *samples)
{
    double mean_x, mean_y;
    compute_mean_shift(samples, &mean_x, &mean_y);
    double *residuals = qh_alloc(samples->count + 1, sizeof *residuals);
    for (size_t i = 0; i < samples->count; i++)
        residuals[i] =
            hypot(samples->items[i].shift_x - mean_x, samples->items[i].shift_y - mean_y);
    qsort(residuals, samples->count, sizeof *residuals, compare_doubles);
    const double median = residuals[samples->count / 2];
    free(residuals);
    return median;
}

static void build_small_sheets(qh_session *session, qh_case_list *cases)
{
    add_glyph_sheet(session, cases, 14);
    add_glyph_sheet(session, cases, 21);
}

static qh_hinting_match detect_hinting(qh_session *session)
{
    if (qh_session_has_features(session, QP_ADAPTER_UNHINTED))
        return (qh_hinting_match){.detected = true, .exact = true, QH_HINTING_NONE};
    qh_case_list sheets = {};
    build_small_sheets(session, &sheets);
    double residuals[QH_HINTING_COUNT] = {};
    for (size_t i = 0; i < sheets.count; i++) {
        qh_measurement images = {.actual = qh_session_render_case(session, &sheets.items[i])};
        for (qh_hinting hinting = 0; hinting < QH_HINTING_COUNT; hinting++) {
            images.expected = qh_session_render_reference(session, &sheets.items[i], hinting);
            sample_list samples = collect_samples(session, &sheets.items[i], &images);
            residuals[hinting] += compute_median_residual(&samples) / (double)sheets.count;
            free(samples.items);
            qh_image_free(&images.expected);
        }
        qh_measurement_free(&images);
        qh_case_free(&sheets.items[i]);
    }
    free(sheets.items);
    qh_hinting best = QH_HINTING_NONE;
    for (qh_hinting hinting = 0; hinting < QH_HINTING_COUNT; hinting++)
        best = residuals[hinting] < residuals[best] ? hinting : best;
    return (qh_hinting_match){!session->render_failed, residuals[best] < EXACT_MATCH_RESIDUAL_PX,
                              best};
}

// Draws both images. The caller frees the items of the result.
static sample_list draw_and_sample(qh_session *session, const qh_test_case *test_case,
                                   qh_measurement *out)
{
    if (!session->hinting_match.detected)
        session->hinting_match = detect_hinting(session);
    out->actual = qh_session_render_case(session, test_case);
    out->expected = qh_session_render_reference(session, test_case, session->hinting_match.hinting);
    return collect_samples(session, test_case, out);
}

static int get_position_tolerance(const qh_session *session)
{
    return 1 + !session->hinting_match.exact + qh_session_get_origin_tolerance(session);
}

// Returns how far `inner` extends beyond `outer`.
static int compute_overhang(qh_rect inner, qh_rect outer)
{
    const qh_box a = qh_rect_to_box(inner), b = qh_rect_to_box(outer);
    return (int)fmax(fmax(b.left - a.left, b.top - a.top),
                     fmax(a.right - b.right, a.bottom - b.bottom));
}

// The solid ink of each image must lie within the faint ink of the other.
static void measure_bounds(qh_session *session, const qh_test_case *test_case, qh_measurement *out)
{
    constexpr double SOLID = 0.5;
    constexpr double FAINT = 0.02;
    sample_list samples = draw_and_sample(session, test_case, out);
    for (size_t i = 0; i < samples.count; i++) {
        const glyph_sample *sample = &samples.items[i];
        const qh_rect expected = qh_find_ink_bounds(&out->expected, sample->region, SOLID);
        const qh_rect actual = qh_find_ink_bounds(&out->actual, sample->region, SOLID);
        const double error_px = fmax(
            compute_overhang(actual, qh_find_ink_bounds(&out->expected, sample->region, FAINT)),
            compute_overhang(expected, qh_find_ink_bounds(&out->actual, sample->region, FAINT)));
        if (!actual.width)
            qh_measurement_add_error(out, sample->item->size_px, "\"%s\" at %g px is missing",
                                     sample->item->utf8, sample->item->size_px);
        else if (error_px > get_position_tolerance(session))
            qh_measurement_add_error(out, error_px, "an edge of \"%s\" at %g px is %g px off",
                                     sample->item->utf8, sample->item->size_px, error_px);
    }
    free(samples.items);
}

static void measure_offset(qh_session *session, const qh_test_case *test_case, qh_measurement *out)
{
    sample_list samples = draw_and_sample(session, test_case, out);
    double x, y;
    compute_mean_shift(&samples, &x, &y);
    // Hinting moves the x-height of all glyphs in the same direction.
    const bool exact = session->hinting_match.exact;
    const double tolerance_x = MAX_MEAN_SHIFT_PX + (exact ? 0 : 0.1);
    const double tolerance_y =
        MAX_MEAN_SHIFT_PX + (exact ? 0 : 0.4) + qh_session_get_origin_tolerance(session);
    if (fabs(x) > tolerance_x || fabs(y) > tolerance_y)
        qh_measurement_add_error(out, hypot(x, y), "the mean centroid is off by (%+.2f, %+.2f) px",
                                 x, y);
    free(samples.items);
}

// Returns `image` with each coverage raised to the power `exponent`.
static qh_image apply_gamma(const qh_image *image, double exponent)
{
    qh_image result = qh_create_filled_image(image->width, image->height, QH_BLACK);
    for (size_t i = 0; i < qh_image_get_pixel_count(image); i++)
        if (image->pixels[i].g)
            result.pixels[i].g = (uint8_t)lround(255 * pow(image->pixels[i].g / 255.0, exponent));
    return result;
}

// Gamma changes the weight of thin strokes more than that of thick ones, so a centroid may lie
// anywhere between those of a darker and a lighter reference.
static void measure_centroid(qh_session *session, const qh_test_case *test_case,
                             qh_measurement *out)
{
    sample_list samples = draw_and_sample(session, test_case, out);
    const double tolerance_x =
        MAX_SHIFT_PX + (session->hinting_match.exact ? 0 : UNKNOWN_HINTING_SHIFT_PX);
    const double tolerance_y = tolerance_x + qh_session_get_origin_tolerance(session);
    qh_image references[] = {apply_gamma(&out->expected, MAX_GAMMA),
                             apply_gamma(&out->expected, 1 / MAX_GAMMA)};
    for (size_t i = 0; i < samples.count; i++) {
        const glyph_sample *sample = &samples.items[i];
        qh_box allowed = {};
        for (size_t j = 0; j < QH_COUNT(references); j++) {
            const qh_ink_moments ink = qh_compute_ink_moments(&references[j], sample->region);
            allowed = qh_box_include_point(allowed, ink.centroid_x - sample->expected.centroid_x,
                                           ink.centroid_y - sample->expected.centroid_y);
        }
        if (fmax(allowed.left - sample->shift_x, sample->shift_x - allowed.right) > tolerance_x ||
            fmax(allowed.top - sample->shift_y, sample->shift_y - allowed.bottom) > tolerance_y)
            qh_measurement_add_error(out, hypot(sample->shift_x, sample->shift_y),
                                     "the centroid of \"%s\" at %g px is off by (%+.2f, %+.2f) px",
                                     sample->item->utf8, sample->item->size_px, sample->shift_x,
                                     sample->shift_y);
    }
    for (size_t i = 0; i < QH_COUNT(references); i++)
        qh_image_free(&references[i]);
    free(samples.items);
}

static void build_large_sheet(qh_session *session, qh_case_list *cases)
{
    add_glyph_sheet(session, cases, 40);
}

// Dividing by the perimeter makes the tolerance independent of the font's weight.
static void measure_ink(qh_session *session, const qh_test_case *test_case, qh_measurement *out)
{
    sample_list samples = draw_and_sample(session, test_case, out);
    const double tolerance_px = MAX_EDGE_DISPLACEMENT_PX + (session->hinting_match.exact ? 0 : 0.2);
    for (size_t i = 0; i < samples.count; i++) {
        const glyph_sample *sample = &samples.items[i];
        const double displacement_px =
            fabs(sample->actual.area - sample->expected.area) / sample->expected.perimeter;
        if (displacement_px > tolerance_px)
            qh_measurement_add_error(out, displacement_px, "\"%s\" has %.0f%% of FreeType's ink",
                                     sample->item->utf8,
                                     100 * sample->actual.area / sample->expected.area);
    }
    free(samples.items);
}

static void measure_shape(qh_session *session, const qh_test_case *test_case, qh_measurement *out)
{
    free(draw_and_sample(session, test_case, out).items);
    const int radius_px = get_position_tolerance(session);
    qh_compare_shapes(out, radius_px);
    qh_find_stray_ink(out, (qh_ink_match){QH_ROUNDING_TOLERANCE, 1, radius_px + 2});
}

static double count_faint_pixels(const qh_image *image)
{
    size_t count = 0;
    for (size_t i = 0; i < qh_image_get_pixel_count(image); i++)
        count += image->pixels[i].g > 0 && image->pixels[i].g < FAINT_LEVEL;
    return (double)count;
}

// The reference is unhinted, since hinting only sharpens a glyph.
static void measure_sharpness(qh_session *session, const qh_test_case *test_case,
                              qh_measurement *out)
{
    out->actual = qh_session_render_case(session, test_case);
    out->expected = qh_session_render_reference(session, test_case, QH_HINTING_NONE);
    const qh_rect region = {0, 0, out->actual.width, out->actual.height};
    const double blur = qh_compute_ink_moments(&out->actual, region).edge_area /
                        qh_compute_ink_moments(&out->expected, region).edge_area;
    if (blur > MAX_BLUR)
        qh_measurement_add_error(out, blur, "edges are %.2f times as wide as FreeType's", blur);
    else if (blur < MIN_BLUR)
        qh_measurement_add_error(out, 1, "edges are not antialiased");
    else if (count_faint_pixels(&out->actual) + 1 <
             MIN_FAINT_PIXEL_RATIO * count_faint_pixels(&out->expected))
        qh_measurement_add_error(out, 1, "pixels of low coverage are discarded");
}

const qh_conformance_check qh_glyph_checks[] = {
    {"glyph/bounds", .build_cases = build_small_sheets, .measure = measure_bounds, .unit = "px",
     .problem = "a glyph is missing, or its bounds differ from FreeType's",
     .fix = "give the quad the size of the bitmap, at the pen plus the glyph's left and top "
            "bearings"},
    {"glyph/offset", .build_cases = build_small_sheets, .measure = measure_offset, .unit = "px",
     .problem = "all glyphs are displaced from their origin",
     .fix = "put quad corners on pixel edges and texture coordinates on texel edges, with no "
            "half-texel offset, and subtract the gutter from the quad's position"},
    {"glyph/centroid", .build_cases = build_small_sheets, .measure = measure_centroid, .unit = "px",
     .problem = "a glyph's ink is displaced or cropped",
     .fix = "use the bearings and the size of the rasterized bitmap, and declare "
            "QP_ADAPTER_UNHINTED only if glyphs are loaded without hinting"},
    {"glyph/ink", .build_cases = build_large_sheet, .measure = measure_ink, .unit = "px",
     .problem = "a glyph is much bolder or thinner than FreeType's",
     .fix = "draw each glyph once, and use its coverage as alpha without scaling or thresholding"},
    {"glyph/shape", .build_cases = build_large_sheet, .measure = measure_shape, .unit = "px",
     .problem = "a glyph is garbled, flipped or surrounded by stray ink",
     .fix = "check GL_UNPACK_ALIGNMENT, the bitmap's pitch and the direction of v, and "
            "initialize the atlas to zero"},
    {"glyph/sharpness", .build_cases = build_large_sheet, .measure = measure_sharpness,
     .unit = "times FreeType's blur", .problem = "glyph edges are blurred or jagged",
     .fix = "rasterize at the drawn size with antialiasing, map texels to pixels one to one, and "
            "discard only an alpha of 0"},
    {},
};
