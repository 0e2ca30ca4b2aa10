// Injects faults into text of random fonts, sizes and colors, and counts how often each is
// classified correctly. An optional argument sets the number of cases per fault.
#include "diagnose/diagnose.h"
#include "reference/reference.h"
#include "test_fixture.h"

#include <math.h>
#include <stdio.h>

typedef struct text_colors {
    qp_color ink, background;
} text_colors;

typedef struct test_case {
    const char *font;
    int size_px;
    text_colors colors;
    double letter_spacing_px;
    double strength;          ///< The strength of the fault, from 0 to 1.
    double shift[2];          ///< The injected shift in px.
    qh_image coverage;        ///< The alpha channel holds the coverage of the correct text.
    qh_image faulty_coverage; ///< The coverage of the text that the fault draws.
} test_case;

/// The blend of one pixel: ink * `color` + background * (1 - `coverage`).
typedef struct blend_factors {
    double color, coverage;
} blend_factors;

typedef struct image_fault {
    const char *name;
    qh_cause cause;
    bool needs_light_ink, needs_opaque_background, may_be_noise;
    const char *font; ///< If set, the text is drawn in this font instead of DejaVu Sans.
    double letter_spacing_px;
    const char *text;                 ///< If set, this text is drawn instead of TEXT.
    void (*prepare)(test_case *test); ///< Changes the colors or the position.
    double (*get_coverage)(const test_case *test, int x, int y);
    blend_factors (*get_blend)(double coverage);
} image_fault;

#define TEXT "Déjà vu, 3.141 il"

static qh_font_cache *fonts;
static qh_glyph_rasterizer *rasterizer;
static int case_count = 30;

static qh_diagnosis diagnose_images(const qh_image *expected, const qh_image *actual,
                                    const qh_tolerance *tolerance)
{
    qh_diff_mask mask;
    qh_compare_images_with_mask(expected, actual, tolerance, &mask);
    const qh_diagnosis diagnosis = qh_diagnose_mismatch(expected, actual, &mask);
    free(mask.values);
    return diagnosis;
}

static int generate_random_below(int limit)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (int)((state >> 33) % (unsigned)limit);
}

static qh_image draw_coverage(const test_case *test, const char *text)
{
    char *yaml = qh_format_string(
        "size: [%d, %d]\nfonts: {f: %s}\n"
        "draw: [{text: \"%s\", size: %d, letter_spacing: %g, at: [%g, %g]}]",
        test->size_px * 12 + 60, test->size_px * 2 + 60, test->font, text, test->size_px,
        test->letter_spacing_px, 30 + test->shift[0], 30 + test->size_px + test->shift[1]);
    write_text("s.yaml", yaml);
    free(yaml);
    qh_scene scene;
    qh_reference_output reference;
    assert_succeeds(qh_scene_load(&scene, "s.yaml", fonts, &error) &&
                    qh_reference_render_scene(rasterizer, &scene, &reference, &error));
    const qh_image image = reference.surface.image;
    reference.surface.image = (qh_image){};
    qh_surface_free(&reference.surface);
    qh_scene_free(&scene);
    return image;
}

static double get_coverage(const qh_image *image, int x, int y)
{
    const bool inside = x >= 0 && y >= 0 && x < image->width && y < image->height;
    return inside ? qh_image_get_row(image, y)[x].a / 255.0 : 0;
}

static double get_faulty_coverage(const test_case *test, int x, int y)
{
    return get_coverage(&test->faulty_coverage, x, y);
}

static double increase_weight(const test_case *test, int x, int y)
{
    return pow(get_faulty_coverage(test, x, y), 0.45 + 0.4 * test->strength);
}

static double decrease_weight(const test_case *test, int x, int y)
{
    return pow(get_faulty_coverage(test, x, y), 1.15 + 0.45 * test->strength);
}

static double dilate_coverage(const test_case *test, int x, int y)
{
    const double neighbor_max =
        fmax(fmax(get_faulty_coverage(test, x - 1, y), get_faulty_coverage(test, x + 1, y)),
             fmax(get_faulty_coverage(test, x, y - 1), get_faulty_coverage(test, x, y + 1)));
    return fmin(1, get_faulty_coverage(test, x, y) + (0.1 + 0.4 * test->strength) * neighbor_max);
}

static double shift_bilinear(const test_case *test, int x, int y)
{
    const double shift_x = test->shift[0], shift_y = test->shift[1];
    const qh_image *image = &test->coverage;
    return (get_coverage(image, x, y) * (1 - shift_x) + get_coverage(image, x - 1, y) * shift_x) *
               (1 - shift_y) +
           (get_coverage(image, x, y - 1) * (1 - shift_x) +
            get_coverage(image, x - 1, y - 1) * shift_x) *
               shift_y;
}

static bool is_in_text_row(const test_case *test, int y)
{
    return y >= 30 + test->size_px / 4 && y < 30 + test->size_px;
}

static double blend_over(double coverage, double top)
{
    return coverage + top * (1 - coverage);
}

static double add_haze(const test_case *test, int x, int y)
{
    const bool in_quad =
        is_in_text_row(test, y) && x > 30 && x < 30 + 8 * test->size_px && x % test->size_px;
    return blend_over(get_faulty_coverage(test, x, y), in_quad ? 0.01 + 0.04 * test->strength : 0);
}

static double add_lines(const test_case *test, int x, int y)
{
    const bool on_line = is_in_text_row(test, y) && x > 30 && x < 30 + 8 * test->size_px &&
                         x % (test->size_px * 2 / 3) == 0;
    return blend_over(get_faulty_coverage(test, x, y), on_line ? 0.05 + 0.4 * test->strength : 0);
}

// Columns of another glyph bleed in, as from a neighbor in the atlas.
static double add_bleed(const test_case *test, int x, int y)
{
    const bool on_edge = x % (test->size_px * 2 / 3) == 0;
    return blend_over(get_faulty_coverage(test, x, y),
                      on_edge ? 0.25 * get_faulty_coverage(test, x + test->size_px, y) : 0);
}

// This variant of bleeding affects only the left edges of vertical stems.
static double add_stem_bleed(const test_case *test, int x, int y)
{
    const double coverage = get_faulty_coverage(test, x, y);
    const bool on_stem = x > 30 + test->size_px * 4 && get_faulty_coverage(test, x - 1, y) == 0 &&
                         coverage < get_faulty_coverage(test, x + 1, y) &&
                         (coverage == get_faulty_coverage(test, x, y - 2) ||
                          coverage == get_faulty_coverage(test, x, y + 2));
    return blend_over(coverage, on_stem && coverage > 0 ? 0.25 : 0);
}

static double clip_bottom_row(const test_case *test, int x, int y)
{
    return y == 29 + test->size_px && x < 30 + test->size_px * (1 + 8 * test->strength)
               ? 0
               : get_faulty_coverage(test, x, y);
}

static double remove_accents(const test_case *test, int x, int y)
{
    return y < 30 + test->size_px * 0.4 && x > 30 + test->size_px * 0.7
               ? 0
               : get_faulty_coverage(test, x, y);
}

// A blend function that ignores coverage fills the quad of every glyph.
static double fill_quads(const test_case *test, int x, int y)
{
    const bool in_quad = is_in_text_row(test, y) && x > 30 && x < 30 + 8 * test->size_px &&
                         x % (test->size_px * 2 / 3) != 0;
    return in_quad || get_faulty_coverage(test, x, y) > 0;
}

static double flip_rows(const test_case *test, int x, int y)
{
    return get_faulty_coverage(test, x, test->coverage.height - 1 - y);
}

static double flip_columns(const test_case *test, int x, int y)
{
    return get_faulty_coverage(test, test->coverage.width - 1 - x, y);
}

// A rasterizer with eight samples per pixel quantizes coverage.
static double quantize_coverage(const test_case *test, int x, int y)
{
    return round(get_faulty_coverage(test, x, y) * 8) / 8;
}

static blend_factors multiply_color_twice(double coverage)
{
    return (blend_factors){coverage * coverage, coverage};
}

static blend_factors square_coverage(double coverage)
{
    return (blend_factors){coverage * coverage, coverage * coverage};
}

static double get_random_sign(void)
{
    return generate_random_below(2) ? 1 : -1;
}

static void shift_one_pixel(test_case *test)
{
    test->shift[generate_random_below(2)] = get_random_sign();
}

static void shift_subpixel(test_case *test)
{
    test->shift[0] = get_random_sign() * (1 + generate_random_below(3)) / 4;
}

static void shift_for_bilinear(test_case *test)
{
    test->shift[generate_random_below(2)] = (1 + generate_random_below(2)) / 4.0;
}

static void shift_far(test_case *test)
{
    test->shift[0] = get_random_sign() * (2 + generate_random_below(100) / 4.0);
    test->shift[1] = generate_random_below(41) - 20;
}

static uint8_t offset_channel(uint8_t channel, const test_case *test)
{
    const int levels = 8 + (int)(test->strength * 24);
    return (uint8_t)(channel < 128 ? channel + levels : channel - levels);
}

static void tint_ink(test_case *test)
{
    test->colors.ink.g = offset_channel(test->colors.ink.g, test);
}

static void dim_ink(test_case *test)
{
    const qp_color ink = test->colors.ink;
    test->colors.ink = (qp_color){offset_channel(ink.r, test), offset_channel(ink.g, test),
                                  offset_channel(ink.b, test), ink.a};
}

static void tint_background(test_case *test)
{
    test->colors.background.b = offset_channel(test->colors.background.b, test);
}

static void clear_background(test_case *test)
{
    test->colors.background = (qp_color){};
}

static const image_fault faults[] = {
    {"one pixel", QH_CAUSE_SHIFT, .prepare = shift_one_pixel},
    {"rasterized at a fraction", QH_CAUSE_SHIFT, .prepare = shift_subpixel},
    {"filtered at a fraction", QH_CAUSE_SHIFT, .prepare = shift_for_bilinear,
     .get_coverage = shift_bilinear},
    {"large shift", QH_CAUSE_SHIFT, .prepare = shift_far},
    {"color twice", QH_CAUSE_ALPHA, .get_blend = multiply_color_twice, .needs_light_ink = true},
    {"coverage twice", QH_CAUSE_ALPHA, .get_blend = square_coverage},
    {"transparent background", QH_CAUSE_ALPHA, .prepare = clear_background,
     .needs_opaque_background = true},
    {"tint", QH_CAUSE_COLOR, .prepare = tint_ink},
    {"dim", QH_CAUSE_COLOR, .prepare = dim_ink},
    {"background color", QH_CAUSE_COLOR, .prepare = tint_background,
     .needs_opaque_background = true},
    {"heavier", QH_CAUSE_WEIGHT, .get_coverage = increase_weight},
    {"lighter", QH_CAUSE_WEIGHT, .get_coverage = decrease_weight},
    {"emboldened", QH_CAUSE_WEIGHT, .get_coverage = dilate_coverage},
    {"haze", QH_CAUSE_STRAY_INK, .get_coverage = add_haze},
    {"lines", QH_CAUSE_STRAY_INK, .get_coverage = add_lines},
    {"bleed", QH_CAUSE_STRAY_INK, .get_coverage = add_bleed},
    {"bleed on stems", QH_CAUSE_STRAY_INK, .get_coverage = add_stem_bleed, .may_be_noise = true},
    {"extra glyph", QH_CAUSE_STRAY_INK, .text = TEXT "."},
    {"missing glyph", QH_CAUSE_MISSING_INK, .text = "Déjà vu, 3.141 i"},
    {"missing text", QH_CAUSE_MISSING_INK, .text = ""},
    {"missing accents", QH_CAUSE_MISSING_INK, .get_coverage = remove_accents},
    {"clipped", QH_CAUSE_MISSING_INK, .get_coverage = clip_bottom_row},
    {"solid quads", QH_CAUSE_ALPHA, .get_coverage = fill_quads},
    {"upside down", QH_CAUSE_FLIP, .get_coverage = flip_rows},
    {"mirrored", QH_CAUSE_FLIP, .get_coverage = flip_columns},
    {"eight samples", QH_CAUSE_ANTIALIASING, .get_coverage = quantize_coverage},
    {"letter spacing", QH_CAUSE_LAYOUT, .letter_spacing_px = 0.6},
    {"bold face", QH_CAUSE_WEIGHT, .font = "DejaVuSans-Bold.ttf"},
    {"other digits", QH_CAUSE_OTHER, .text = "Déjà vu, 3.728 il"},
    {"other text", QH_CAUSE_OTHER, .text = "Nothing alike"},
    {"swapped digits", QH_CAUSE_LAYOUT, .text = "Déjà vu, 4.131 il"},
};

static qp_color blend_pixel(text_colors colors, blend_factors factors)
{
    const double alpha = colors.ink.a / 255.0, transmittance = 1 - factors.coverage * alpha;
    const double color = factors.color * alpha * (factors.color == factors.coverage ? 1 : alpha);
    return (qp_color){
        (uint8_t)lround(colors.ink.r * color + colors.background.r * transmittance),
        (uint8_t)lround(colors.ink.g * color + colors.background.g * transmittance),
        (uint8_t)lround(colors.ink.b * color + colors.background.b * transmittance),
        (uint8_t)lround(255 * (1 - transmittance) + colors.background.a * transmittance)};
}

static qh_image compose_image(const test_case *test, const image_fault *fault)
{
    qh_image image;
    assert_succeeds(qh_image_create(&image, test->faulty_coverage.width,
                                    test->faulty_coverage.height, QH_ALPHA_PREMULTIPLIED, &error));
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++) {
            const double coverage =
                (fault->get_coverage ? fault->get_coverage : get_faulty_coverage)(test, x, y);
            qh_image_get_row(&image, y)[x] =
                coverage == 0 ? test->colors.background
                              : blend_pixel(test->colors,
                                            fault->get_blend ? fault->get_blend(coverage)
                                                             : (blend_factors){coverage, coverage});
        }
    return image;
}

// One third of the channels are 0 or 255, as in real palettes.
static qp_color get_random_color(void)
{
    uint8_t channels[3];
    for (int i = 0; i < 3; i++)
        channels[i] = (uint8_t)(generate_random_below(3) ? generate_random_below(256)
                                                         : 255 * generate_random_below(2));
    return generate_random_below(3) ? (qp_color){channels[0], channels[1], channels[2], 255}
                                    : (qp_color){channels[0], channels[0], channels[0], 255};
}

static text_colors get_random_colors(const image_fault *fault)
{
    for (;;) {
        const bool transparent = !fault->needs_opaque_background && generate_random_below(5) == 0;
        const text_colors colors = {get_random_color(),
                                    transparent ? (qp_color){} : get_random_color()};
        if ((transparent || abs(colors.ink.g - colors.background.g) >= 90) &&
            (!fault->needs_light_ink || colors.ink.g >= 80))
            return colors;
    }
}

typedef enum outcome {
    OUTCOME_CORRECT,
    OUTCOME_MISCLASSIFIED,
    OUTCOME_INVISIBLE,
    OUTCOME_COUNT
} outcome;

static outcome run_fault_case(const image_fault *fault)
{
    static const char *const files[] = {
        "DejaVuSans.ttf",       "DejaVuSans-Bold.ttf",  "DejaVuSerif.ttf", "DejaVuSansMono.ttf",
        "NotoSans-Regular.ttf", "NotoSerif-Italic.ttf", "Inter.var.ttf"};
    test_case test = {files[generate_random_below(QH_COUNT(files))],
                      9 + generate_random_below(generate_random_below(2) ? 10 : 48),
                      get_random_colors(fault), .strength = generate_random_below(101) / 100.0};
    test.font = fault->font ? files[0] : test.font;
    test.faulty_coverage = test.coverage = draw_coverage(&test, TEXT);
    qh_image expected = compose_image(&test, &(image_fault){});
    if (fault->prepare)
        fault->prepare(&test);
    test.font = fault->font ? fault->font : test.font;
    test.letter_spacing_px = fault->letter_spacing_px;
    test.faulty_coverage = draw_coverage(&test, fault->text ? fault->text : TEXT);
    qh_image actual = compose_image(&test, fault);

    // In some fonts a fault changes no pixel, or so few that it equals another rasterizer's noise.
    // The caller then runs another case.
    const qh_tolerance tolerance = {.allowance = fault->may_be_noise ? QH_ALLOW_ANTIALIASING
                                                                     : QH_ALLOW_NOTHING};
    const bool visible = !qh_compare_images(&expected, &actual, &tolerance).match;
    const qh_diagnosis diagnosis = diagnose_images(&expected, &actual, nullptr);
    const bool is_correct = diagnosis.overall.cause == fault->cause &&
                            diagnosis.overall.shift_x == test.shift[0] &&
                            diagnosis.overall.shift_y == test.shift[1];
    if (visible && !is_correct) {
        char *line = qh_diagnosis_format_summary(&diagnosis);
        print_message("  %s (%.2f; %g, %g), %s at %d px, is misclassified as %s\n", fault->name,
                      test.strength, test.shift[0], test.shift[1], test.font, test.size_px, line);
        free(line);
    }
    qh_image_free(&expected);
    qh_image_free(&actual);
    qh_image_free(&test.coverage);
    qh_image_free(&test.faulty_coverage);
    return !visible ? OUTCOME_INVISIBLE : is_correct ? OUTCOME_CORRECT : OUTCOME_MISCLASSIFIED;
}

static void classifies_90_percent_of_each_fault(void **)
{
    assert_true(case_count > 0);
    fonts = qh_font_cache_create();
    rasterizer = qh_glyph_rasterizer_create(fonts);
    int min_correct_count = case_count;
    for (size_t i = 0; i < QH_COUNT(faults); i++) {
        int counts[OUTCOME_COUNT] = {};
        while (counts[OUTCOME_CORRECT] + counts[OUTCOME_MISCLASSIFIED] < case_count &&
               counts[OUTCOME_INVISIBLE] < 2 * case_count)
            counts[run_fault_case(&faults[i])]++;
        const int correct_count = counts[OUTCOME_CORRECT];
        print_message("%s: %d of %d\n", faults[i].name, correct_count, case_count);
        min_correct_count = correct_count < min_correct_count ? correct_count : min_correct_count;
    }
    qh_glyph_rasterizer_destroy(rasterizer);
    qh_font_cache_destroy(fonts);
    assert_true(min_correct_count * 10 >= case_count * 9);
}

static void fill_rect(qh_image *image, qh_rect rect, qp_color color)
{
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            qh_image_get_row(image, y)[x] = color;
}

static void reports_regions_and_missing_ink_on_a_panel(void **)
{
    qh_image images[2];
    for (int i = 0; i < 2; i++) {
        assert_succeeds(qh_image_create(&images[i], 200, 100, QH_ALPHA_STRAIGHT, &error));
        fill_rect(&images[i], (qh_rect){0, 0, 200, 100}, (qp_color){255, 255, 255, 255});
        fill_rect(&images[i], (qh_rect){10, 10, 120, 40}, (qp_color){0, 0, 0, 255});
    }
    fill_rect(&images[0], (qh_rect){21, 22, 2, 2}, (qp_color){255, 255, 0, 255});
    fill_rect(&images[0], (qh_rect){70, 19, 3, 9}, (qp_color){255, 255, 0, 255});

    const qh_diagnosis diagnosis = diagnose_images(&images[0], &images[1], nullptr);
    char *line = qh_diagnosis_format_summary(&diagnosis);
    assert_string_equal(
        line, "missing-ink: 0 px of ink gained and 31.0 lost; 2 regions within 52x9 at (21, 19)");
    assert_memory_equal(&diagnosis.regions[0].bounds, (&(qh_rect){70, 19, 3, 9}), sizeof(qh_rect));
    assert_int_equal(diagnosis.regions[1].pixel_count, 4);

    const qh_tolerance ignoring_first = {.ignored = &diagnosis.regions[0].bounds,
                                         .ignored_count = 1};
    assert_int_equal(diagnose_images(&images[0], &images[1], &ignoring_first).region_count, 1);
    free(line);
    qh_image_free(&images[0]);
    qh_image_free(&images[1]);
}

static void names_a_darker_color_on_a_gradient(void **)
{
    qh_image images[2];
    for (int i = 0; i < 2; i++) {
        assert_succeeds(qh_image_create(&images[i], 200, 40, QH_ALPHA_STRAIGHT, &error));
        for (int y = 0; y < 40; y++)
            for (int x = 0; x < 200; x++) {
                const double coverage = y >= 10 && y < 22 ? fmax(0, sin(x * 0.9 + y * 0.3)) : 0;
                const uint8_t gray =
                    (uint8_t)lround((i ? 10 : 60) * coverage + (150 + x / 2.0) * (1 - coverage));
                qh_image_get_row(&images[i], y)[x] = (qp_color){gray, gray, gray, 255};
            }
    }
    assert_int_equal(diagnose_images(&images[0], &images[1], nullptr).overall.cause,
                     QH_CAUSE_COLOR);
    qh_image_free(&images[0]);
    qh_image_free(&images[1]);
}

static void invisible_content_names_the_option_that_compares_it(void **)
{
    qp_color expected[] = {{}, {9, 9, 9, 0}}, actual[] = {{}, {200, 9, 9, 0}};
    const qh_diagnosis diagnosis =
        diagnose_images(&(qh_image){2, 1, QH_ALPHA_STRAIGHT, expected},
                        &(qh_image){2, 1, QH_ALPHA_STRAIGHT, actual}, nullptr);
    assert_int_equal(diagnosis.overall.cause, QH_CAUSE_ALPHA);
    char *line = qh_diagnosis_format_summary(&diagnosis);
    assert_contains(line, "--ignore-alpha");
    free(line);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        case_count = (int)strtol(argv[1], nullptr, 10);
    const struct CMUnitTest tests[] = {
        temp_directory_test(classifies_90_percent_of_each_fault),
        cmocka_unit_test(names_a_darker_color_on_a_gradient),
        cmocka_unit_test(invisible_content_names_the_option_that_compares_it),
        cmocka_unit_test(reports_regions_and_missing_ink_on_a_panel),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
