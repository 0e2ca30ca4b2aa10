// Tests loading and rasterizing the fonts that FreeType opens.
#include "fixture_text.h"
#include "font/face.h"
#include "raster/bitmap_ops.h"
#include "raster/rasterize.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// The only glyph of this font is "F", drawn as a triangle of three rows.
static const char BDF_FONT[] =
    "STARTFONT 2.1\nFONT tiny\nSIZE 8 72 72\nFONTBOUNDINGBOX 4 8 0 -2\nSTARTPROPERTIES 5\n"
    "PIXEL_SIZE 8\nFONT_ASCENT 6\nFONT_DESCENT 2\nCHARSET_REGISTRY \"ISO10646\"\n"
    "CHARSET_ENCODING \"1\"\nENDPROPERTIES\nCHARS 1\nSTARTCHAR F\nENCODING 70\nSWIDTH 625 0\n"
    "DWIDTH 5 0\nBBX 3 3 1 0\nBITMAP\nE0\nC0\n80\nENDCHAR\nENDFONT\n";

static qp_font *create_font(fixture *f, qp_font_desc desc)
{
    qp_font *font = nullptr;
    assert_ok(f, qp_font_create(f->ctx, &desc, &font));
    return font;
}

static qp_bitmap rasterize_character(fixture *f, qp_raster_params params, const char *character,
                                     int phase)
{
    const qp_layout_view *view = fixture_lay_out_text(
        f, (qp_text){.utf8 = character, .font = params.font, .size_px = params.size_px});
    params.font = view->runs[0].font;
    qp_bitmap bitmap;
    assert_ok(f, qp_rasterize_bitmap(&params, view->glyphs[0].id, phase, &bitmap));
    const int max_extent = (int)qp_raster_get_max_extent_px(&params);
    assert_true(-bitmap.left <= max_extent && -bitmap.top <= max_extent);
    assert_true(bitmap.left + bitmap.width <= max_extent &&
                bitmap.top + bitmap.height <= max_extent);
    return bitmap;
}

static int get_alpha(qp_bitmap bitmap, int x, int y)
{
    return bitmap.texels[y * bitmap.stride + (x + 1) * (int)bitmap.format - 1];
}

/// `area` is the sum of the alpha in pixels, and `centroid_x` is its center of mass.
typedef struct ink_moments {
    double area, centroid_x;
} ink_moments;

static ink_moments measure_ink(qp_bitmap bitmap)
{
    ink_moments sum = {};
    for (int y = 0; y < bitmap.height; y++) {
        for (int x = 0; x < bitmap.width; x++) {
            sum.area += get_alpha(bitmap, x, y) / 255.0;
            sum.centroid_x += get_alpha(bitmap, x, y) / 255.0 * (bitmap.left + x + 0.5);
        }
    }
    return (ink_moments){sum.area, sum.centroid_x / sum.area};
}

static void assert_create_fails(fixture *f, qp_font_desc desc, qp_status status,
                                const char *expected_text)
{
    qp_font *font = nullptr;
    assert_int_equal(qp_font_create(f->ctx, &desc, &font), status);
    assert_null(font);
    if (!strstr(qp_context_error(f->ctx), expected_text))
        fail_msg("\"%s\" does not contain \"%s\"", qp_context_error(f->ctx), expected_text);
}

static void errors_name_the_file_and_the_cause(void **state)
{
    fixture *f = *state;
    assert_create_fails(f, (qp_font_desc){}, QP_ERR_ARGUMENT, "path or data");
    assert_create_fails(f, (qp_font_desc){.path = "no/such.ttf"}, QP_ERR_FILE,
                        "no/such.ttf: cannot read");
    assert_create_fails(f, (qp_font_desc){.path = "."}, QP_ERR_FILE, "not a regular file");
    assert_create_fails(f, (qp_font_desc){.data = (const uint8_t *)BDF_FONT + 9, .data_bytes = 200},
                        QP_ERR_FONT, "font in memory");
    assert_create_fails(f, (qp_font_desc){.path = find_font_path(DEJAVU), .index = 3},
                        QP_ERR_ARGUMENT, "index 3 is not in 0..0");
    qp_font_desc desc = {
        .path = find_font_path(INTER), .axes = &(qp_axis){"wdth", 5}, .axis_count = 1};
    assert_create_fails(f, desc, QP_ERR_ARGUMENT, "wght from 100 to 900");
    desc.axes = &(qp_axis){"wght", NAN};
    assert_create_fails(f, desc, QP_ERR_ARGUMENT, "cannot set axis wght");
}

static void each_phase_shifts_the_ink_by_a_quarter_pixel(void **state)
{
    fixture *f = *state;
    const qp_raster_params params = {
        .font = fixture_load_font_with_fallback(f, DEJAVU, fixture_load_font(f, NOTO_EMOJI)),
        .size_px = 30.5f};
    const char *const samples[] = {"o", "😀"};
    for (int i = 0; i < 2; i++) {
        const ink_moments unshifted = measure_ink(rasterize_character(f, params, samples[i], 0));
        const ink_moments shifted = measure_ink(rasterize_character(f, params, samples[i], 3));
        assert_true(fabs(shifted.centroid_x - unshifted.centroid_x - 0.75) < 0.03);
        assert_true(fabs(shifted.area / unshifted.area - 1) < 0.01);
    }
    assert_int_equal(rasterize_character(f, params, " ", 1).width, 0);
}

static void weight_axis_changes_advance_and_ink(void **state)
{
    fixture *f = *state;
    double area[2], width[2];
    for (int i = 0; i < 2; i++) {
        const qp_axis weight = {"wght", i ? 900 : 100};
        qp_font *font = create_font(
            f, (qp_font_desc){.path = find_font_path(INTER), .axes = &weight, .axis_count = 1});
        area[i] = measure_ink(rasterize_character(
                                  f, (qp_raster_params){.font = font, .size_px = 40}, "l", 0))
                      .area;
        width[i] = fixture_lay_out_text(f, (qp_text){.utf8 = "l", .font = font, .size_px = 40})
                       ->bounds.width;
    }
    assert_true(area[1] > 3 * area[0] && width[1] > width[0] + 2);
}

static void light_hinting_snaps_a_horizontal_stem_to_pixel_rows(void **state)
{
    fixture *f = *state;
    int top_row_alpha[2];
    for (int i = 0; i < 2; i++) {
        const qp_font_desc desc = {.path = find_font_path(DEJAVU), .hinting = (qp_hinting)i};
        top_row_alpha[i] = get_alpha(
            rasterize_character(f, (qp_raster_params){.font = create_font(f, desc), .size_px = 13},
                                "T", 0),
            2, 0);
    }
    assert_true(top_row_alpha[QP_HINTING_NONE] < 140 && top_row_alpha[QP_HINTING_LIGHT] > 200);
}

static void monochrome_strike_has_no_partial_coverage(void **state)
{
    fixture *f = *state;
    qp_font *font = create_font(
        f, (qp_font_desc){.data = (const uint8_t *)BDF_FONT, .data_bytes = sizeof BDF_FONT - 1});
    for (int scale = 1; scale <= 2; scale++) {
        const qp_bitmap bitmap = rasterize_character(
            f, (qp_raster_params){.font = font, .size_px = 8 * (float)scale}, "F", 1);
        assert_true(bitmap.width == 3 * scale && bitmap.left == scale && bitmap.top == -3 * scale);
        for (int y = 0; y < bitmap.height; y++)
            for (int x = 0; x < bitmap.width; x++)
                assert_int_equal(get_alpha(bitmap, x, y), x / scale + y / scale < 3 ? 255 : 0);
    }
    const qp_layout_view *view =
        fixture_lay_out_text(f, (qp_text){.utf8 = "FF\nx", .font = font, .size_px = 8});
    assert_near(view->glyphs[1].x, 5);
    assert_near(view->lines[1].baseline, 8);
    assert_int_equal(view->missing_count, 1);
}

static void bottom_up_bitmap_is_imported_top_down(void **state)
{
    fixture *f = *state;
    uint8_t rows[] = {0x40, 0xff, 0x80, 0xff};
    const FT_Bitmap source = {
        .rows = 2, .width = 2, .pitch = -2, .buffer = rows, .pixel_mode = FT_PIXEL_MODE_MONO};
    qp_bitmap bitmap;
    assert_ok(f, qp_bitmap_import_freetype(fixture_load_font(f, DEJAVU)->library, &source, 0, 2,
                                           &bitmap));
    assert_memory_equal(bitmap.texels, ((const uint8_t[]){255, 0, 0, 255}), 4);
}

static void emoji_are_scaled_and_premultiplied(void **state)
{
    fixture *f = *state;
    qp_raster_params params = {.font = fixture_load_font(f, NOTO_EMOJI), .size_px = 109};
    const double native_area = measure_ink(rasterize_character(f, params, "😀", 0)).area;
    params.size_px = 16;
    const qp_bitmap bitmap = rasterize_character(f, params, "😀", 0);
    assert_int_equal(bitmap.format, QP_TEXEL_RGBA);
    assert_true(bitmap.width > 4 && bitmap.height > 4);
    for (int i = 0; i < bitmap.width * bitmap.height * 4; i++)
        assert_true(bitmap.texels[i] <= bitmap.texels[i | 3]);
    const uint8_t *yellow_texel = bitmap.texels + bitmap.height / 2 * bitmap.stride + 3 * 4;
    assert_true(yellow_texel[0] > 200 && yellow_texel[2] < 100);
    const double scaled_area = measure_ink(bitmap).area;
    assert_true(fabs(scaled_area / native_area * 109 * 109 / 16 / 16 - 1) < 0.005);

    params.alpha_only = true;
    const qp_bitmap shadow = rasterize_character(f, params, "😀", 0);
    assert_int_equal(shadow.format, QP_TEXEL_COVERAGE);
    assert_near(measure_ink(shadow).area, scaled_area);
    params.outline_px = 2;
    const double growth =
        sqrt(measure_ink(rasterize_character(f, params, "😀", 0)).area) - sqrt(scaled_area);
    assert_true(fabs(growth / sqrt(3.1416) - 2) < 0.3);
}

static void outline_dilates_the_glyph_without_holes(void **state)
{
    fixture *f = *state;
    qp_raster_params params = {
        .font = fixture_load_font(f, DEJAVU), .size_px = 64, .outline_px = 3};
    const double width = 184.0 / 32, height = 1556.0 / 32; // The letter is a rectangle.
    const double area = (width + 6) * (height + 6) - (4 - 3.1416) * 9;
    assert_true(fabs(measure_ink(rasterize_character(f, params, "l", 0)).area / area - 1) < 0.01);

    params = (qp_raster_params){.font = params.font, .size_px = 16, .outline_px = 6};
    const qp_bitmap bitmap = rasterize_character(f, params, "o", 0);
    assert_true(bitmap.width > 12);
    for (int x = 2; x < bitmap.width - 2; x++)
        assert_int_equal(get_alpha(bitmap, x, bitmap.height / 2), 255);
}

static void missing_character_is_never_blank(void **state)
{
    fixture *f = *state;
    const char *const font_names[] = {DEJAVU, NOTO_EMOJI, INTER};
    for (int i = 0; i < 3; i++) {
        qp_font *font = fixture_load_font(f, font_names[i]);
        assert_true(measure_ink(rasterize_character(
                                    f, (qp_raster_params){.font = font, .size_px = 16}, "ก", 0))
                        .area > 10);
        const qp_layout *layout =
            fixture_create_layout(f, (qp_text){.utf8 = "กก", .font = font, .size_px = 16});
        assert_int_equal(qp_layout_get(layout)->missing_count, 2);
        assert_true(qp_layout_ink(layout).width > 12);
    }
}

static uint32_t read_u32_be(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/// Overwrites the table `old_tag`, which DejaVu Sans must not need. `tag` must keep the table
/// directory sorted.
static void replace_table(uint8_t *font, const char *old_tag, const char *tag,
                          const uint16_t *words, size_t count)
{
    uint8_t *record = font + 12;
    while (memcmp(record, old_tag, 4) != 0)
        record += 16;
    memcpy(record, tag, 4);
    uint8_t *table = font + read_u32_be(record + 8);
    for (size_t i = 0; i < count; i++) {
        table[2 * i] = (uint8_t)(words[i] >> 8);
        table[2 * i + 1] = (uint8_t)words[i];
    }
}

/// Patches DejaVu Sans: "l" gets a red COLRv0 layer, and the space and "o" get unbounded COLRv1
/// paints, which are invalid.
static qp_font *create_color_font(fixture *f, qp_font *fallback)
{
    constexpr int SPACE = 3;
    constexpr int L = 79;
    constexpr int O = 82;
    constexpr int SOLID = 0x200;
    static const uint16_t colr[] = {1, 1, 0,     34, 0,  40, 1, 0,  44,    0,    0,
                                    0, 0, 0,     0,  0,  0,  L, 0,  1,     L,    0,
                                    0, 2, SPACE, 0,  16, O,  0, 16, SOLID, 0x40, 0};
    static const uint16_t cpal[] = {0, 1, 1, 1, 0, 14, 0, 0x0000, 0xffff};
    constexpr int MAX_FILE_BYTES = 1 << 20;
    static uint8_t bytes[MAX_FILE_BYTES];
    FILE *file = fopen(find_font_path(DEJAVU), "rb");
    assert_non_null(file);
    // NOLINTNEXTLINE(*unix.Stream): a failed assertion does not return.
    const size_t length = fread(bytes, 1, MAX_FILE_BYTES, file);
    fclose(file);
    replace_table(bytes, "GPOS", "CPAL", cpal, sizeof cpal / sizeof *cpal);
    replace_table(bytes, "GDEF", "COLR", colr, sizeof colr / sizeof *colr);
    replace_table(bytes, "FFTM", "AAAA", nullptr, 0);
    return create_font(f,
                       (qp_font_desc){.data = bytes, .data_bytes = length, .fallback = fallback});
}

static void colr_v0_is_drawn_and_an_invalid_paint_graph_is_never_blank(void **state)
{
    fixture *f = *state;
    const qp_raster_params params = {.font = create_color_font(f, nullptr), .size_px = 64};
    const qp_bitmap bitmap = rasterize_character(f, params, "l", 0);
    assert_int_equal(bitmap.format, QP_TEXEL_RGBA);
    assert_memory_equal(bitmap.texels + 9 * bitmap.stride + 2 * 4,
                        ((const uint8_t[]){255, 0, 0, 255}), 4);
    const double x = measure_ink(bitmap).centroid_x;
    assert_true(fabs(measure_ink(rasterize_character(f, params, "l", 2)).centroid_x - x - 0.5) <
                0.03);

    assert_true(measure_ink(rasterize_character(f, params, "o", 0)).area > 100);
    assert_int_equal(
        fixture_lay_out_text(f, (qp_text){.utf8 = "o o", .font = params.font, .size_px = 9})
            ->missing_count,
        1);
    qp_font *fallback = fixture_load_font(f, NOTO);
    const qp_text text = {.utf8 = "o o", .font = create_color_font(f, fallback), .size_px = 9};
    assert_ptr_equal(fixture_lay_out_text(f, text)->runs[1].font, fallback);
}

static qp_status load_and_rasterize(qp_context *ctx, const char *path)
{
    qp_font *font = nullptr;
    QP_TRY(qp_font_create(ctx, &(qp_font_desc){.path = path}, &font));
    qp_bitmap bitmap;
    const qp_status status = qp_rasterize_bitmap(
        &(qp_raster_params){.font = font, .size_px = 20, .outline_px = 1}, 70, 0, &bitmap);
    assert_true(status != QP_OK || bitmap.width > 5);
    qp_font_destroy(font);
    return status;
}

static void each_failed_allocation_is_reported(void **state)
{
    fixture *f = *state;
    const char *const font_names[] = {DEJAVU, NOTO_EMOJI, INTER};
    for (int i = 0; i < 3; i++) {
        const char *path = find_font_path(font_names[i]);
        qp_status status = QP_ERR_NO_MEMORY;
        size_t budget = 0;
        for (; status != QP_OK; budget++) {
            assert_int_equal(status, QP_ERR_NO_MEMORY);
            f->heap.allocations_left = budget;
            status = load_and_rasterize(f->ctx, path);
        }
        assert_true(budget > 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(errors_name_the_file_and_the_cause),
        fixture_test(each_phase_shifts_the_ink_by_a_quarter_pixel),
        fixture_test(weight_axis_changes_advance_and_ink),
        fixture_test(light_hinting_snaps_a_horizontal_stem_to_pixel_rows),
        fixture_test(monochrome_strike_has_no_partial_coverage),
        fixture_test(bottom_up_bitmap_is_imported_top_down),
        fixture_test(emoji_are_scaled_and_premultiplied),
        fixture_test(outline_dilates_the_glyph_without_holes),
        fixture_test(missing_character_is_never_blank),
        fixture_test(colr_v0_is_drawn_and_an_invalid_paint_graph_is_never_blank),
        fixture_test(each_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
