// Tests baked fonts: reading each format, rejecting corrupt files, and shaping.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#include "fixture.h"
#include "raster/rasterize.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HEADER                                                                                     \
    "info size=8\ncommon lineHeight=10 base=8 pages=1\npage id=0 file=\"pages/pixel.png\"\n"
#define METRICS " width=8 height=8 xoffset=0 yoffset=1 xadvance=6"
#define PAGE_1_GLYPH "char id=65 x=0 y=0 page=1" METRICS "\n"
#define GLYPH_F "char id=70 x=40 y=16 width=8 height=8 yoffset=1 xadvance=6.5"
#define GLYPH "char id=65 x=0 y=16" METRICS "\n"

static const char *const SAMPLE_NAMES[] = {"pixel.fnt",   "icons.fnt", "packed.fnt",
                                           "pixel.txf",   "serif.ftx", "sans.fnt",
                                           "encoded.fnt", "msdf.json", "mtsdf.json"};

typedef struct file_contents {
    uint8_t bytes[1 << 18];
    size_t size;
} file_contents;

static const char *get_sample_path(const char *name)
{
    static char path[64];
    snprintf(path, sizeof path, "pages/%s", name);
    return path;
}

static file_contents *read_sample(const char *name)
{
    static file_contents content;
    FILE *stream = fopen(get_sample_path(name), "rb");
    assert_non_null(stream);
    // NOLINTNEXTLINE(*unix.Stream): a failed assertion does not return.
    content.size = fread(content.bytes, 1, sizeof content.bytes, stream);
    fclose(stream);
    return &content;
}

static void write_file(const char *path, const void *bytes, size_t size)
{
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    // NOLINTNEXTLINE(*unix.Stream): a failed assertion does not return.
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
    fclose(stream);
}

static qp_font *open_font(fixture *f, const char *path)
{
    qp_font *font = nullptr;
    assert_ok(f, qp_font_create(f->ctx, &(qp_font_desc){.path = path}, &font));
    return font;
}

static const qp_layout_view *lay_out_at_native_size(fixture *f, qp_text text)
{
    qp_layout *layout = nullptr;
    text.size_px = qp_font_own_size(text.font);
    assert_ok(f, qp_layout_create(f->ctx, &text, &layout));
    return qp_layout_get(layout);
}

static float measure_width(fixture *f, qp_font *font, const char *utf8)
{
    return lay_out_at_native_size(f, (qp_text){utf8, .font = font})->bounds.width;
}

/// Formats the glyph of `letter` as its bearing, followed by its rows in '#' and '.'.
static char *format_glyph(fixture *f, qp_font *font, const char *letter, char buffer[256])
{
    const qp_raster_params params = {font, .size_px = qp_font_own_size(font)};
    qp_bitmap bitmap;
    assert_ok(f,
              qp_rasterize_bitmap(
                  &params, lay_out_at_native_size(f, (qp_text){letter, .font = font})->glyphs->id,
                  0, &bitmap));
    assert_int_equal(bitmap.format, QP_TEXEL_COVERAGE);
    assert_in_range(bitmap.width * bitmap.height, 1, 100);
    char *end = buffer + sprintf(buffer, "%d,%d", bitmap.left, bitmap.top);
    for (int y = 0; y < bitmap.height; y++) {
        *end++ = ' ';
        for (int x = 0; x < bitmap.width; x++)
            *end++ = bitmap.texels[y * bitmap.stride + x] == 255 ? '#' : '.';
    }
    *end = '\0';
    return buffer;
}

static void assert_is_pixel_font_f(fixture *f, qp_font *font, const char *letter)
{
    assert_string_equal(format_glyph(f, font, letter, (char[256]){}),
                        "0,-7 ##### #.... #.... ###.. #.... #.... #....");
}

static void assert_create_fails(fixture *f, const char *path, qp_status status,
                                const char *expected_text)
{
    qp_font *font = nullptr;
    const qp_status actual_status = qp_font_create(f->ctx, &(qp_font_desc){.path = path}, &font);
    const char *error = qp_context_error(f->ctx);
    if (actual_status != status || strstr(error, path) != error || !strstr(error, expected_text))
        fail_msg("status %d, \"%s\"; expected %d, \"%s\"", actual_status, error, status,
                 expected_text);
}

static void every_encoding_loads_the_same_font(void **state)
{
    fixture *f = *state;
    for (int i = 0; i < 4; i++) {
        qp_font *font = open_font(f, get_sample_path(SAMPLE_NAMES[i]));
        const bool is_txf = strstr(SAMPLE_NAMES[i], "txf");
        assert_true(qp_font_own_size(font) == 8);
        assert_is_pixel_font_f(f, font, is_txf ? "f" : "F");
        assert_true(measure_width(f, font, "LT") == (is_txf ? 12 : 11));
        assert_true(measure_width(f, font, "T L") == 16);
        assert_true(lay_out_at_native_size(f, (qp_text){"\n", .font = font})->lines[1].baseline ==
                    (is_txf ? 9 : 10));
    }
}

static void txf_with_8_bit_texels_loads_from_memory(void **state)
{
    // This little-endian file has a bottom-up 2x2 page, and an "A" that extends below the baseline.
    static const uint8_t txf[] = "\xfftxf\x78\x56\x34\x12\0\0\0\0\2\0\0\0\2\0\0\0\1\0\0\0\1\0\0\0"
                                 "\1\0\0\0A\0\2\2\3\xff\5\0\0\0\0\0\xff\xff\xff";
    fixture *f = *state;
    qp_font *font = nullptr;
    assert_ok(
        f, qp_font_create(f->ctx, &(qp_font_desc){.data = txf, .data_bytes = sizeof txf}, &font));
    assert_string_equal(format_glyph(f, font, "A", (char[256]){}), "3,-1 #. ##");
}

static void ftx_without_metrics_estimates_its_baseline(void **state)
{
    fixture *f = *state;
    const qp_line original =
        *lay_out_at_native_size(f,
                                (qp_text){"H", .font = open_font(f, get_sample_path("serif.ftx"))})
             ->lines;
    file_contents *ftx = read_sample("serif.ftx");
    *(char *)memmem(ftx->bytes, ftx->size, "=", 1) = ' ';
    qp_font *font = nullptr;
    assert_ok(f, qp_font_create(
                     f->ctx, &(qp_font_desc){.data = ftx->bytes, .data_bytes = ftx->size}, &font));
    assert_true(qp_font_own_size(font) == original.ascent + original.descent);
    assert_true(lay_out_at_native_size(f, (qp_text){"H", .font = font})->lines->ascent ==
                original.ascent);
}

static void nonstandard_exporter_output_loads(void **state)
{
    static const char *const variants[] = {
        "\xef\xbb\xbfinfo face=Two Words size=-8 charset= spacing=-2,-2\r\ncommon lineHeight=10 "
        "base=8\r\n\r\npage id=0 file=\"pages\\pixel.png\"\r\nchars count=0\r\nchar id=70 "
        "letter=\"\"\" x=40 y=16\twidth=8 height=8 xoffset=0,2 yoffset=0.9 xadvance=6,5\r\n"
        "kernings count=-1",
        "\n<?xml version='1.0'?><font><common lineHeight='8' base='8'/><page id='0' "
        "file='pages/pixel.png'/><char id='70' x='40' y='16' width='8' height='8' xoffset='1e-9' "
        "yoffset='1' xadvance='6.5'/></font>",
        // The counts disagree with the records, and unused pages are absent.
        HEADER "page id=2 file=lost.png\nchars count=9\n" GLYPH_F "\nkernings count=5\n"
               "kerning first=70 second=-3 amount=1\n",
        // Metrics are missing, keys vary in case and spacing, and spaces have no rectangle.
        "info size = 8\ncommon pages=3\npage File = \"pages/pixel.png\"\nchar id=32 xadvance=2\n"
        "char id=9 x=-9 y=0 width=-2 height=-2 xadvance=2\n" GLYPH_F,
        // A rectangle extends past the page, and labels are not escaped.
        "<font><info face=\"Caf\xe9 & Co\" size=\"8\"/><common base=\"8\"/>"
        "<page id=\"1\" file=\"pages/pixel.png\"/><chars count=\"7\">"
        "<char id=\"60\" x=\"-1\" y=\"0\" width=\"8\" height=\"8\" page=\"1\" xadvance=\"1\" "
        "letter=\"<\"/><char id=\"70\" letter=\"\"\" x=\"40\" y=\"16\" width=\"8\" height=\"8\" "
        "yoffset=\"1\" xadvance=\"6.5\" page=\"1\"/></chars></font>",
        "{\"chars\": [{\"id\": 70, \"x\": 40, \"y\": 16, \"width\": 8, \"height\": 8, "
        "\"yoffset\": 1, \"xadvance\": 6.5}], \"pages\": [\"pages/pixel.png\"], "
        "\"info\": {\"size\": 8, \"charset\": [\"F\"]}, \"common\": {\"base\": 8, \"pages\": 1}}",
        // This JSON was converted from XML.
        "{\"font\": {\"info\": {\"_size\": \"8\"}, \"common\": {\"_base\": \"8\"}, \"pages\": "
        "{\"page\": {\"_file\": \"pages/pixel.png\"}}, \"chars\": {\"char\": [{\"_id\": \"70\", "
        "\"_x\": \"40\", \"_y\": \"16\", \"_width\": \"8\", \"_height\": \"8\", "
        "\"_yoffset\": \"1\", \"_xadvance\": \"6.5\"}]}}}"};
    fixture *f = *state;
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
        write_file("font.fnt", variants[i], strlen(variants[i]));
        qp_font *font = open_font(f, "font.fnt");
        assert_is_pixel_font_f(f, font, "F");
        assert_true(measure_width(f, font, "FF") == 13);
    }
}

static void parse_errors_report_the_cause_and_the_line(void **state)
{
    static const struct {
        const char *text;
        qp_status status;
        const char *expected_text;
    } cases[] = {
        {HEADER "char id=65 x=60 y=0" METRICS, QP_ERR_FONT,
         ":4: glyph 65, 8x8 at 60,0, lies outside"},
        {HEADER "char id=65 x=0 y=0 page=1" METRICS, QP_ERR_FONT,
         ":4: glyph 65 is on page 1, which"},
        {HEADER "chars count=2\n" GLYPH, QP_ERR_FONT, ":4: the count of glyphs is 2, but the file"},
        {HEADER GLYPH "kernings count=1", QP_ERR_FONT, ":5: the count of kerning pairs is 1"},
        {HEADER GLYPH "char id=66 x=1", QP_ERR_FONT, ":5: char has no y"},
        {HEADER "char id=65 x=nan y=0" METRICS, QP_ERR_FONT,
         ":4: x is \"nan\", which is not a number"},
        {HEADER "page id=1 file=lost.png\n" PAGE_1_GLYPH, QP_ERR_FILE,
         ":4: cannot read the page lost.png: No such"},
        {HEADER "page id=1 file=font.fnt\n" PAGE_1_GLYPH, QP_ERR_FONT,
         ":4: cannot read the page font.fnt: the format is not PNG or TGA"},
        {HEADER GLYPH "char id=66 x=0 y=0 width=8 height=8 xadvance=1", QP_ERR_FONT,
         ":5: the last char has fewer attributes"},
        {HEADER "distanceField fieldType=cubic", QP_ERR_FONT, ":4: the distance field's type is"},
        {"\n{\"pages\": [\n", QP_ERR_FONT, ":3: the JSON is truncated"},
        {HEADER "page id=1", QP_ERR_FONT, ":4: the file name of page 1 is missing"},
        {HEADER "page id=256 file=a.png", QP_ERR_LIMIT,
         ":4: a count of 257 pages exceeds the limit"},
        {HEADER "chars count=4000000000", QP_ERR_LIMIT, ":4: a count of 4000000000 glyphs exceeds"},
        {HEADER, QP_ERR_FONT, "no glyphs"},
        {"{\"pages\": []}", QP_ERR_FONT, "not a BMFont"},
        {"\xff\xfe"
         "info",
         QP_ERR_FONT, "UTF-16"},
        {"\n<font>\n<chars></font>", QP_ERR_FONT, ":3: the XML is truncated or malformed"},
        {"<!DOCTYPE font [<!ENTITY a 'b'>]><font/>", QP_ERR_FONT, "DOCTYPE"},
        {"BMF\2", QP_ERR_FONT, "version 2"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_file("font.fnt", cases[i].text, strlen(cases[i].text));
        assert_create_fails(*state, "font.fnt", cases[i].status, cases[i].expected_text);
    }
}

static void truncated_files_are_rejected(void **state)
{
    const char *const names[] = {"serif.ftx", "pixel.txf", "packed.fnt", "icons.fnt", "msdf.json"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const file_contents *contents = read_sample(names[i]);
        assert_true(contents->size > 64);
        char path[16];
        snprintf(path, sizeof path, "font%s", strchr(names[i], '.'));
        for (size_t size = 5; size < contents->size - 1; size += size / 4) {
            write_file(path, contents->bytes, size);
            assert_create_fails(*state, path, QP_ERR_FONT, "truncated");
        }
    }
}

static void oversized_page_is_rejected_before_allocation(void **state)
{
    fixture *f = *state;
    file_contents *txf = read_sample("pixel.txf");
    memcpy(txf->bytes + 12, (uint8_t[]){0, 0, 0x40, 0, 0, 0, 0x40, 0}, 8);
    write_file("font.txf", txf->bytes, txf->size);
    assert_create_fails(f, "font.txf", QP_ERR_LIMIT, "268435456 texels");
}

static void loading_leaks_nothing_when_memory_runs_out(void **state)
{
    fixture *f = *state;
    open_font(f, get_sample_path(SAMPLE_NAMES[0])); // The shared font library stays allocated.
    const size_t live_before = f->heap.live_bytes;
    for (size_t i = 0; i < sizeof SAMPLE_NAMES / sizeof *SAMPLE_NAMES; i++) {
        qp_font *font = nullptr;
        for (size_t budget = 0; !font; budget++) {
            f->heap.allocations_left = budget;
            const qp_status status = qp_font_create(
                f->ctx, &(qp_font_desc){.path = get_sample_path(SAMPLE_NAMES[i])}, &font);
            assert_int_equal(status, font ? QP_OK : QP_ERR_NO_MEMORY);
            qp_font_destroy(font);
            assert_int_equal(f->heap.live_bytes, live_before);
        }
    }
}

static void shaping_composes_marks_and_hides_format_characters(void **state)
{
    fixture *f = *state;
    qp_font *font = open_font(f, get_sample_path("sans.fnt"));
    const qp_layout_view *composed = lay_out_at_native_size(f, (qp_text){"e\u0301", .font = font});
    assert_int_equal(composed->glyph_count, 1);
    assert_int_equal(composed->glyphs->id,
                     lay_out_at_native_size(f, (qp_text){"\u00e9", .font = font})->glyphs->id);
    assert_true(measure_width(f, font, "A\u200b\ufe0f\1V") == measure_width(f, font, "AV"));
    assert_true(measure_width(f, font, "a\u00a0b") == measure_width(f, font, "a b"));
    assert_true(lay_out_at_native_size(f, (qp_text){"AV", .font = font, .features = "-kern"})
                    ->bounds.width == measure_width(f, font, "AV") + 1);
    assert_int_equal(lay_out_at_native_size(f, (qp_text){"a\u0416", .font = font})->missing_count,
                     1);
}

static void image_font_applies_spacing_and_validates_input(void **state)
{
    fixture *f = *state;
    qp_image_glyph glyph = {'A', .x = 1, .width = 2, .height = 2, .top = 1};
    qp_image_font_desc desc = {.texels = (uint8_t[]){9, 255, 0, 9, 9, 255, 255},
                               .width = 3,
                               .height = 2,
                               .stride = 4,
                               .glyphs = &glyph,
                               .glyph_count = 1,
                               .pairs = &(qp_kerning_pair){'A', 'A', -0.5F},
                               .pair_count = 1,
                               .letter_spacing_px = 1,
                               .space_px = 7,
                               .fallback = fixture_load_font(f, "DejaVuSans.ttf")};
    qp_font *font = nullptr;
    assert_ok(f, qp_font_create_from_image(f->ctx, &desc, &font));
    assert_true(qp_font_own_size(font) == 3 && qp_font_own_size(desc.fallback) == 0);
    assert_string_equal(format_glyph(f, font, "A", (char[256]){}), "0,-2 #. ##");
    assert_true(measure_width(f, font, "AA A") == 15.5F);
    assert_ptr_equal(lay_out_at_native_size(f, (qp_text){"Ab", .font = font})->runs[1].font,
                     desc.fallback);

    glyph.x = 2;
    assert_int_equal(qp_font_create_from_image(f->ctx, &desc, &font), QP_ERR_ARGUMENT);
    assert_non_null(strstr(qp_context_error(f->ctx), "outside its page"));
    glyph.x = 1;
    desc.letter_spacing_px = NAN;
    assert_int_equal(qp_font_create_from_image(f->ctx, &desc, &font), QP_ERR_ARGUMENT);
}

typedef enum tga_type { TGA_INDEXED = 1, TGA_COLOR, TGA_GRAY, TGA_RUN_LENGTH_COLOR = 10 } tga_type;

/// Writes a bottom-up page. The data of an indexed page starts with two 24-bit palette entries.
static void write_tga(tga_type type, uint8_t width, uint8_t height, uint8_t bit_depth,
                      const char *data, size_t data_bytes)
{
    uint8_t file[64] = {
        [1] = type == TGA_INDEXED, (uint8_t)type, [5] = 2, [7] = 24, [12] = width, [14] = height,
        [16] = bit_depth};
    memcpy(file + 18, data, data_bytes);
    write_file("page.tga", file, 18 + data_bytes);
}

/// Opens a font whose only glyph is all of page.tga.
static qp_font *open_tga_font(fixture *f, const char *info, const char *common, int id, int width,
                              int height)
{
    char text[512];
    const int size = snprintf(text, sizeof text,
                              "info size=8 %s\ncommon lineHeight=8 base=0 %s\npage file=page.tga\n"
                              "char id=%d x=0 y=0 width=%d height=%d xadvance=9 chnl=4\n"
                              "kerning first=%d second=%d amount=-2\n",
                              info, common, id, width, height, id, id);
    write_file("font.fnt", text, (size_t)size);
    return open_font(f, "font.fnt");
}

static qp_glyph_image rasterize_letter(fixture *f, qp_font *font, const char *letter, float size_px)
{
    const qp_glyph_image_desc desc = {
        lay_out_at_native_size(f, (qp_text){letter, .font = font})->glyphs->id, .size_px = size_px};
    qp_glyph_image image;
    assert_ok(f, qp_font_rasterize_glyph(font, &desc, &image));
    return image;
}

static void tga_pages_load_in_every_encoding(void **state)
{
    static const struct {
        tga_type type;
        uint8_t bit_depth;
        const char *data;
        size_t data_bytes;
    } cases[] = {{TGA_GRAY, 8, "\xff\xff\xff\0", 4},
                 {TGA_GRAY, 16, "\xff\xff\xff\xff\xff\xff\xff\0", 8},
                 {TGA_COLOR, 16, "\xff\x7f\xff\x7f\xff\x7f\0\0", 8},
                 {TGA_INDEXED, 8, "\0\0\0\xff\xff\xff\1\1\1\0", 10},
                 {TGA_RUN_LENGTH_COLOR, 24, "\x82\xff\xff\xff\0\0\0\0", 8},
                 {TGA_RUN_LENGTH_COLOR, 32, "\x82\xff\xff\xff\xff\0\xff\xff\xff\0", 10}};
    fixture *f = *state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_tga(cases[i].type, 2, 2, cases[i].bit_depth, cases[i].data, cases[i].data_bytes);
        assert_string_equal(
            format_glyph(f, open_tga_font(f, "", "", 'A', 2, 2), "A", (char[256]){}), "0,0 #. ##");
        write_tga(cases[i].type, 2, 2, cases[i].bit_depth, cases[i].data, cases[i].data_bytes - 1);
        assert_create_fails(f, "font.fnt", QP_ERR_FONT, "page.tga: the file is truncated");
    }
}

static void channels_hold_what_the_descriptor_declares(void **state)
{
    // For each qp_channel_content: its value in the outline, in the glyph, and outside both.
    static const uint8_t values[5][3] = {
        {0, 255, 0}, {255, 255, 0}, {127, 255, 0}, {0, 0, 0}, {255, 255, 255}};
    // The order is blue, green, red and alpha.
    static const struct {
        int contents[4];
        bool has_outline, is_packed;
    } cases[] = {{{2, 2, 2, 2}, .has_outline = true},  {{4, 4, 4, 2}, .has_outline = true},
                 {{3, 3, 2, 4}, .has_outline = true},  {{0, 0, 0, 1}, .has_outline = true},
                 {{1, 1, 1, 0}, .has_outline = true},  {{3, 1, 0, 3}, .has_outline = true},
                 {{2, 2, 2, 2}, true, true},           {{0, 0, 0, 3}, .has_outline = false},
                 {{4, 0, 3, 4}, .has_outline = false}, {{3, 3, 3, 0}, .has_outline = false}};
    fixture *f = *state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const int *contents = cases[i].contents;
        char data[12], common[128];
        for (size_t byte = 0; byte < sizeof data; byte++)
            data[byte] = (char)values[contents[byte % 4]][byte / 4];
        write_tga(TGA_COLOR, 3, 1, 32, data, sizeof data);
        snprintf(common, sizeof common,
                 "blueChnl=%d greenChnl=%d redChnl=%d alphaChnl=%d packed=%d", contents[0],
                 contents[1], contents[2], contents[3], cases[i].is_packed);
        const qp_glyph_image image =
            rasterize_letter(f, open_tga_font(f, "", common, 'A', 3, 1), "A", 8);
        const size_t expected_bytes = cases[i].has_outline ? 8 : 1;
        assert_int_equal(image.width * image.channel_count, expected_bytes);
        assert_memory_equal(image.texels,
                            cases[i].has_outline ? "\0\0\0\xff\xff\xff\xff\xff" : "\xff",
                            expected_bytes);
    }
}

static void ids_are_converted_from_the_charset(void **state)
{
    static const struct {
        const char *info;
        int id;
        const char *text;
    } cases[] = {
        {"unicode=0 charset=\"RUSSIAN\"", 198, "ЖЖ"},   {"unicode=0 charset=161", 217, "ΩΩ"},
        {"unicode=0 charset=ANSI", 128, "€€"},          {"unicode=0 charset=koi8-r", 246, "ЖЖ"},
        {"unicode=0 charset=SHIFTJIS", 0x82a0, "ああ"}, {"unicode=0 charset=\"\"", 198, "ÆÆ"},
        {"unicode=1 charset=RUSSIAN", 198, "ÆÆ"},       {"unicode=0 charset=ANSI", 0x416, "ЖЖ"}};
    write_tga(TGA_GRAY, 1, 1, 8, "\xff", 1);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        qp_font *font = open_tga_font(*state, cases[i].info, "", cases[i].id, 1, 1);
        assert_true(measure_width(*state, font, cases[i].text) == 16);
    }
}

/// Returns the coverage of the pixel at (`x`, `y`) from the glyph's origin.
static int get_coverage(const qp_glyph_image *image, int x, int y)
{
    x -= image->left;
    y -= image->top;
    if (x < 0 || y < 0 || x >= image->width || y >= image->height)
        return 0;
    return image->texels[(size_t)y * image->stride + (size_t)x];
}

static void distance_fields_are_sharp_at_any_size(void **state)
{
    const char *const names[] = {"sdf.fnt", "msdf.json", "mtsdf.json"};
    fixture *f = *state;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        qp_font *font = open_font(f, get_sample_path(names[i]));
        assert_true(qp_font_is_distance_field(font));
        assert_true(measure_width(f, font, "LT") == 29);
        // The letter I is a rectangle from (1, -16) to (5, 0) texels. Only an SDF rounds its
        // corners.
        for (int scale = 1; scale <= 9; scale += 4) {
            const qp_glyph_image image = rasterize_letter(f, font, "I", (float)(24 * scale));
            const bool is_exact = i == 1;
            for (int y = -18 * scale; y < 2 * scale; y++) {
                for (int x = -scale; x < 7 * scale; x++) {
                    const bool is_near_corner =
                        (abs(x - scale) <= scale || abs(x - 5 * scale) <= scale) &&
                        (abs(y) <= scale || abs(y + 16 * scale) <= scale);
                    const bool is_inside = x >= scale && x < 5 * scale && y >= -16 * scale && y < 0;
                    if (i > 0 || !is_near_corner)
                        assert_in_range(abs(get_coverage(&image, x, y) - (is_inside ? 255 : 0)), 0,
                                        is_exact ? 0 : 1);
                }
            }
        }
        // At an eighth of its size, the stem covers half of a pixel.
        const qp_glyph_image small_image = rasterize_letter(f, font, "I", 3);
        assert_in_range(get_coverage(&small_image, 0, -1), 125, 129);
    }
    assert_false(qp_font_is_distance_field(open_font(f, get_sample_path("sans.fnt"))));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(every_encoding_loads_the_same_font),
        fixture_test(txf_with_8_bit_texels_loads_from_memory),
        fixture_test(ftx_without_metrics_estimates_its_baseline),
        fixture_test(nonstandard_exporter_output_loads),
        fixture_test(parse_errors_report_the_cause_and_the_line),
        fixture_test(truncated_files_are_rejected),
        fixture_test(oversized_page_is_rejected_before_allocation),
        fixture_test(loading_leaks_nothing_when_memory_runs_out),
        fixture_test(shaping_composes_marks_and_hides_format_characters),
        fixture_test(image_font_applies_spacing_and_validates_input),
        fixture_test(tga_pages_load_in_every_encoding),
        fixture_test(channels_hold_what_the_descriptor_declares),
        fixture_test(ids_are_converted_from_the_charset),
        fixture_test(distance_fields_are_sharp_at_any_size),
    };
    char temp_directory[] = "baked-XXXXXX";
    if (!mkdtemp(temp_directory) || chdir(temp_directory) || symlink(BAKED_FONTS, "pages"))
        return 1;
    const int failure_count = cmocka_run_group_tests(tests, nullptr, nullptr);
    const char *const created_files[] = {"pages",    "font.fnt",  "font.ftx",
                                         "font.txf", "font.json", "page.tga"};
    for (size_t i = 0; i < sizeof created_files / sizeof *created_files; i++)
        unlink(created_files[i]);
    return chdir("..") || rmdir(temp_directory) || failure_count;
}
