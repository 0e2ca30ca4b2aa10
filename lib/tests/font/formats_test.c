// Tests the metrics and character maps of bitmap, legacy and incomplete font files.
#include "fixture_text.h"

#include <stdio.h>
#include <string.h>

static const qp_layout_view *lay_out(fixture *f, qp_font *font, float size_px, const char *utf8)
{
    return fixture_lay_out_text(f, (qp_text){.utf8 = utf8, .font = font, .size_px = size_px});
}

static void each_strike_has_its_own_metrics(void **state)
{
    fixture *f = *state;
    qp_font *font = fixture_load_font(f, "terminus-normal.otb");
    const float sizes_and_advances[][2] = {{12, 6}, {14, 8}, {16, 8}, {18, 10}, {64, 32}};
    for (size_t i = 0; i < ARRAY_LENGTH(sizes_and_advances); i++) {
        const float size_px = sizes_and_advances[i][0], advance_px = sizes_and_advances[i][1];
        assert_near(lay_out(f, font, size_px, "abcde ghij")->bounds.width, 10 * advance_px);
        qp_font_metrics metrics;
        assert_ok(f, qp_font_get_metrics(font, size_px, &metrics));
        assert_near(metrics.space_advance_px, advance_px);
        assert_near(metrics.line_height_px, size_px);
    }
    const qp_layout *layout =
        fixture_create_layout(f, (qp_text){.utf8 = "A ", .font = font, .size_px = 14});
    assert_near(qp_layout_ink(layout).width, 8);
    assert_near(qp_font_snap_size(font, 13.5f), 14);
    assert_near(qp_font_snap_size(fixture_load_font(f, NOTO_EMOJI), 16), 16);
}

static void x11_encodings_are_converted(void **state)
{
    fixture *f = *state;
    static const struct {
        const char *registry, *encoding;
        int code;
        const char *present, *missing;
    } cases[] = {{"ISO8859", "2", 0xa3, "Ł", "£"},
                 {"KOI8", "R", 0xf6, "Ж", "ö"},
                 {"microsoft", "cp1251", 0xc6, "Ж", "Æ"},
                 {"JISX0208.1983", "0", 0x467c, "日", "䙼"},
                 {"Misc", "FontSpecific", 0xa3, "£", "Ł"}};
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        char bdf[512];
        snprintf(bdf, sizeof bdf,
                 "STARTFONT 2.1\nFONT one\nSIZE 13 72 72\nFONTBOUNDINGBOX 1 1 0 0\n"
                 "STARTPROPERTIES 3\nPIXEL_SIZE 13\nCHARSET_REGISTRY \"%s\"\n"
                 "CHARSET_ENCODING \"%s\"\nENDPROPERTIES\nCHARS 1\nSTARTCHAR one\nENCODING %d\n"
                 "SWIDTH 500 0\nDWIDTH 6 0\nBBX 1 1 0 0\nBITMAP\n80\nENDCHAR\nENDFONT\n",
                 cases[i].registry, cases[i].encoding, cases[i].code);
        qp_font *font = nullptr;
        const qp_font_desc desc = {.data = (const uint8_t *)bdf, .data_bytes = strlen(bdf)};
        assert_ok(f, qp_font_create(f->ctx, &desc, &font));
        assert_int_equal(lay_out(f, font, 13, cases[i].present)->missing_count, 0);
        assert_near(lay_out(f, font, 13, cases[i].present)->bounds.width, 6);
        assert_int_equal(lay_out(f, font, 13, cases[i].missing)->missing_count, 1);
        assert_near(qp_font_snap_size(font, 16), 13);
    }
}

static void mac_roman_font_without_vertical_metrics_is_usable(void **state)
{
    fixture *f = *state;
    qp_font *font = nullptr;
    assert_ok(f,
              qp_font_create(f->ctx, &(qp_font_desc){.path = GOLDEN_FONTS "/overlaps.ttf"}, &font));
    const qp_layout_view *view = lay_out(f, font, 100, "EÄ\nA");
    assert_int_equal(view->missing_count, 0);
    assert_int_equal(view->glyphs[1].id, view->glyphs[0].id);
    assert_near(view->lines[1].baseline, 70);
}

static void type_1_font_is_kerned_by_its_afm_file(void **state)
{
    fixture *f = *state;
    qp_font *font = fixture_load_font(f, "NimbusSans-Regular.t1");
    // The AFM file has advances of 667 and the pair "KPX A V -71".
    for (int repetition = 0; repetition < 3; repetition++)
        assert_near(lay_out(f, font, 1000, "AV")->bounds.width, 2 * 667 - 71);
}

static void hangul_filler_comes_from_the_fallback_font(void **state)
{
    fixture *f = *state;
    qp_font *fallback = fixture_load_font(f, NOTO_CJK);
    const qp_layout_view *view =
        lay_out(f, fixture_load_font_with_fallback(f, DEJAVU, fallback), 16, "a\u3164b");
    assert_int_equal(view->missing_count, 0);
    assert_ptr_equal(view->runs[1].font, fallback);
}

static void truncated_font_is_rejected(void **state)
{
    fixture *f = *state;
    uint8_t bytes[4096];
    FILE *file = fopen(GOLDEN_FONTS "/overlaps.ttf", "rb");
    assert_non_null(file);
    // NOLINTNEXTLINE(*unix.Stream): a failed assertion does not return.
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    qp_font *font = nullptr;
    for (size_t length = 1; length < size - 3; length++) {
        assert_int_equal(
            qp_font_create(f->ctx, &(qp_font_desc){.data = bytes, .data_bytes = length}, &font),
            QP_ERR_FONT);
        assert_true(length < size / 2 || strstr(qp_context_error(f->ctx), "is truncated"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(each_strike_has_its_own_metrics),
        fixture_test(x11_encodings_are_converted),
        fixture_test(mac_roman_font_without_vertical_metrics_is_usable),
        fixture_test(type_1_font_is_kerned_by_its_afm_file),
        fixture_test(hangul_filler_comes_from_the_fallback_font),
        fixture_test(truncated_font_is_rejected),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
