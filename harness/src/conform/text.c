// From bytes to positioned glyphs: decoding, advances, kerning and shaping.
#include "conform/glyph_sets.h"
#include "conform/self_comparison.h"
#include "support/image/ink_bounds.h"

// Repeating a glyph or a pair divides the error of finding the end of the line.
static constexpr int REPEAT_COUNT = 8;

// Snapping the last glyph and thresholding its edge move the end of a line by up to this much.
static constexpr double LINE_END_TOLERANCE_PX = 1.75;

// Each measured line ends with this glyph, whose right edge is a vertical stem.
#define END_GLYPH "H"

typedef struct range {
    double min, max;
} range;

static range extend_range(range values, double value)
{
    return (range){fmin(values.min, value), fmax(values.max, value)};
}

static double compute_distance(range values, double value)
{
    return fmax(values.min - value, value - values.max);
}

// Returns `unit` REPEAT_COUNT times, followed by END_GLYPH. The caller frees the string.
static char *repeat_text(const char *unit)
{
    char *text = qh_alloc(strlen(unit) * REPEAT_COUNT + sizeof END_GLYPH, 1);
    char *end = text;
    for (int i = 0; i < REPEAT_COUNT; i++)
        end = stpcpy(end, unit);
    memcpy(end, END_GLYPH, sizeof END_GLYPH);
    return text;
}

// Adds a line below the others, and enlarges the frame to hold it even if it is drawn too wide.
static void append_line(const qh_session *session, qh_test_case *test_case, const char *text,
                        double size_px)
{
    qh_case_frame *frame = qh_case_get_last_frame(test_case);
    const double width =
        qh_reference_font_get_advance(session->font, text, size_px, QH_HINTING_NONE, false);
    qh_case_add_text(test_case, text, ceil(size_px / 2), frame->height + ceil(1.15 * size_px),
                     size_px);
    frame->width = (int)fmax(frame->width, 1.15 * width + 3 * size_px);
    frame->height += (int)ceil(1.6 * size_px);
}

// Returns the right edge of the ink in the rows that END_GLYPH occupies on the line of `item`.
static int find_line_end(const qh_image *image, const qp_adapter_item *item)
{
    const qh_box rows = {0, item->y - item->size_px * 0.55, image->width,
                         item->y - item->size_px * 0.15};
    const qh_rect ink = qh_find_ink_bounds(image, qh_get_image_region(image, rows, 0), 0.3);
    return ink.x + ink.width;
}

// Draws the last frame with each item's text replaced by the result of `create_text`.
static qh_image render_with_other_text(qh_session *session, const qh_test_case *test_case,
                                       char *(*create_text)(const char *utf8))
{
    qh_test_case copy = qh_case_copy_last_frame(test_case);
    const qh_case_frame *frame = qh_case_get_last_frame(&copy);
    for (size_t i = 0; i < frame->items.count; i++)
        qh_item_replace_text(&frame->items.items[i], create_text(frame->items.items[i].utf8));
    const qh_image image = qh_session_render_case(session, &copy);
    qh_case_free(&copy);
    return image;
}

static void add_advance_line(const qh_session *session, qh_test_case *test_case, const char *unit,
                             double size_px)
{
    char *text = repeat_text(unit);
    if (qh_reference_font_is_plain_text(session->font, text))
        append_line(session, test_case, text, qh_session_get_native_size(session, size_px));
    free(text);
}

static void build_advances(qh_session *session, qh_case_list *cases)
{
    qh_test_case *test_case = qh_add_case(cases, 1, 1, QH_BLACK);
    qh_character_list characters = qh_list_characters(session, 0);
    for (size_t i = 0; i < characters.count; i++)
        add_advance_line(session, test_case, characters.items[i].utf8, 14 + (int)(i % 7));
    free(characters.items);
    add_advance_line(session, test_case, " ", 16);
    test_case = qh_add_case(cases, 1, 1, QH_BLACK);
    for (const char *character = "imMH0 "; *character; character++)
        add_advance_line(session, test_case, (char[]){*character, '\0'}, 61);
}

static char *create_end_glyph(const char *)
{
    return qh_format_string(END_GLYPH);
}

// An advance may be rounded in either direction, or hinted.
static void measure_advances(qh_session *session, const qh_test_case *test_case,
                             qh_measurement *out)
{
    out->actual = qh_session_render_case(session, test_case);
    out->expected = qh_session_render_reference(session, test_case, QH_HINTING_NONE);
    qh_image end_glyphs = render_with_other_text(session, test_case, create_end_glyph);
    const qh_case_frame *frame = qh_case_get_last_frame(test_case);
    for (size_t i = 0; i < frame->items.count; i++) {
        const qp_adapter_item *item = &frame->items.items[i];
        const char character[] = {item->utf8[0], '\0'};
        const double exact_px = qh_reference_font_get_advance(
            session->font, character, item->size_px, QH_HINTING_NONE, false);
        range allowed = {exact_px - 0.5, exact_px + 0.5};
        for (qh_hinting hinting = QH_HINTING_LIGHT;
             hinting < QH_HINTING_COUNT && !qh_session_has_features(session, QP_ADAPTER_UNHINTED);
             hinting++)
            allowed =
                extend_range(allowed, qh_reference_font_get_advance(session->font, character,
                                                                    item->size_px, hinting, true));
        const double advance_px =
            (double)(find_line_end(&out->actual, item) - find_line_end(&end_glyphs, item)) /
            REPEAT_COUNT;
        if (compute_distance(allowed, advance_px) > LINE_END_TOLERANCE_PX / REPEAT_COUNT)
            qh_measurement_add_error(out, fabs(advance_px - exact_px),
                                     "\"%s\" at %g px advances by %.2f px instead of %.2f",
                                     character, item->size_px, advance_px, exact_px);
    }
    qh_image_free(&end_glyphs);
}

// Each unit of a kerning line is a pair and two END_GLYPHs. Moving one of those between the pair
// gives a line with the same advances and no kerning.
static char *create_unkerned_line(const char *utf8)
{
    return repeat_text((char[]){utf8[0], END_GLYPH[0], utf8[1], END_GLYPH[0], '\0'});
}

// Returns whether the pair is the only adjustment in `line`, and all renderers can read it.
static bool is_usable_pair(const qh_session *session, const char *pair, const char *line)
{
    const qh_kerning kerning = qh_reference_font_get_kerning(session->font, pair);
    const qh_kerning total = qh_reference_font_get_kerning(session->font, line);
    char *unkerned_line = create_unkerned_line(line);
    const bool usable = qh_reference_font_is_plain_text(session->font, unkerned_line) &&
                        fabs(total.shaped_em - REPEAT_COUNT * kerning.shaped_em) < 1e-6 &&
                        fabs(total.table_em - REPEAT_COUNT * kerning.table_em) < 1e-6;
    free(unkerned_line);
    return usable && fabs(kerning.shaped_em) > 0.015 &&
           (kerning.table_em != 0 || qh_session_has_features(session, QP_ADAPTER_SHAPING));
}

// FreeType scales kerning down below 25 px, so the sizes are larger.
static void build_kerning(qh_session *session, qh_case_list *cases)
{
    static const char *const PAIRS[] = {"AV", "To", "LT", "Ye", "VA", "AT", "Ta", "AY", "LY", "PA",
                                        "FA", "Wa", "Te", "Vo", "AW", "LV", "Yo", "Av", "TA", "Tu"};
    qh_test_case *test_case = nullptr;
    for (size_t i = 0; i < QH_COUNT(PAIRS); i++) {
        char *line = repeat_text((char[]){PAIRS[i][0], PAIRS[i][1], 'H', 'H', '\0'});
        if (is_usable_pair(session, PAIRS[i], line)) {
            test_case = test_case ? test_case : qh_add_case(cases, 1, 1, QH_BLACK);
            append_line(session, test_case, line,
                        qh_session_get_native_size(session, 26 + (int)(i % 7)));
        }
        free(line);
    }
}

// A renderer may round the kerning, or the sum of the advance and the kerning.
static range include_kerning(range allowed, double kerning_px, double advance_px)
{
    allowed = extend_range(extend_range(allowed, kerning_px - 0.5), kerning_px + 0.5);
    return extend_range(allowed, round(advance_px + kerning_px) - round(advance_px));
}

static void measure_kerning(qh_session *session, const qh_test_case *test_case, qh_measurement *out)
{
    out->actual = qh_session_render_case(session, test_case);
    out->expected = qh_session_render_reference(session, test_case, QH_HINTING_NONE);
    qh_image unkerned = render_with_other_text(session, test_case, create_unkerned_line);
    const qh_case_frame *frame = qh_case_get_last_frame(test_case);
    for (size_t i = 0; i < frame->items.count; i++) {
        const qp_adapter_item *item = &frame->items.items[i];
        const char pair[] = {item->utf8[0], item->utf8[1], '\0'};
        const qh_kerning kerning = qh_reference_font_get_kerning(session->font, pair);
        const double expected_px = kerning.shaped_em * item->size_px;
        const double advance_px = qh_reference_font_get_advance(
            session->font, (char[]){pair[0], '\0'}, item->size_px, QH_HINTING_NONE, false);
        range allowed = include_kerning((range){expected_px, expected_px}, expected_px, advance_px);
        if (kerning.table_em != 0)
            allowed = include_kerning(allowed, kerning.table_em * item->size_px, advance_px);
        const double actual_px =
            (double)(find_line_end(&out->actual, item) - find_line_end(&unkerned, item)) /
            REPEAT_COUNT;
        if (compute_distance(allowed, actual_px) > LINE_END_TOLERANCE_PX / REPEAT_COUNT)
            qh_measurement_add_error(out, fabs(actual_px - expected_px),
                                     "\"%s\" at %g px is kerned by %+.2f px instead of %+.2f", pair,
                                     item->size_px, actual_px, expected_px);
    }
    qh_image_free(&unkerned);
}

static void build_shaping(qh_session *session, qh_case_list *cases)
{
    static const char *const WORDS[] = {
        "fi", "ffl", "q\u0323\u0307", "b\u0301", "سلام", "لا", "שלום", "कि", "क्ष"};
    qh_test_case *test_case = qh_add_case(cases, 1, 1, QH_BLACK);
    for (size_t i = 0; i < QH_COUNT(WORDS); i++)
        if ((i < 2 || qh_session_has_features(session, QP_ADAPTER_UNICODE)) &&
            qh_reference_font_has_text(session->font, WORDS[i]))
            append_line(session, test_case, WORDS[i], qh_session_get_native_size(session, 72));
}

// The radius admits hinting and the rounded advances of a few glyphs.
static void measure_shapes(qh_session *session, const qh_test_case *test_case, qh_measurement *out)
{
    out->actual = qh_session_render_case(session, test_case);
    out->expected = qh_session_render_reference(session, test_case, QH_HINTING_NONE);
    qh_compare_shapes(out, 2 + !qh_session_has_features(session, QP_ADAPTER_UNHINTED) +
                               qh_session_get_origin_tolerance(session));
}

// END_GLYPH follows each character, and shows whether the right number of bytes was consumed.
static void add_encoding_case(const qh_session *session, qh_case_list *cases, uint32_t first,
                              uint32_t last)
{
    qh_character_list characters = {};
    qh_reference_font_list_characters(session->font, first, last, 12, &characters);
    qh_test_case *test_case = nullptr;
    for (size_t i = 0; i < characters.count; i++) {
        char *text = qh_format_string("%s" END_GLYPH, characters.items[i].utf8);
        if (qh_reference_font_is_plain_text(session->font, text)) {
            test_case = test_case ? test_case : qh_add_case(cases, 1, 1, QH_BLACK);
            append_line(session, test_case, text, qh_session_get_native_size(session, 48));
        }
        free(text);
    }
    free(characters.items);
}

static void build_two_bytes(qh_session *session, qh_case_list *cases)
{
    add_encoding_case(session, cases, 0xc0, 0x7ff);
}

static void build_three_bytes(qh_session *session, qh_case_list *cases)
{
    add_encoding_case(session, cases, 0x800, 0xffff);
}

static void build_four_bytes(qh_session *session, qh_case_list *cases)
{
    add_encoding_case(session, cases, 0x10000, 0x10ffff);
}

static void build_empty(qh_session *, qh_case_list *cases)
{
    static const char *const TEXTS[] = {"", "one", "   ", "two", ""};
    qh_test_case *test_case = qh_add_case(cases, 96, 128, QH_BLACK);
    for (int i = 0; i < (int)QH_COUNT(TEXTS); i++)
        qh_case_add_text(test_case, TEXTS[i], 8, 20 + 24 * i, 18);
    qh_add_case(cases, 96, 32, QH_BLACK);
    for (int item_count = 0; item_count < 2; item_count++) {
        test_case = qh_add_case(cases, 96, 32, QH_BLACK);
        qh_case_add_text(test_case, "earlier", 8, 22, 18);
        qh_case_add_frame(test_case);
        if (item_count)
            qh_case_add_text(test_case, "", 8, 22, 18);
    }
}

static void measure_empty(qh_session *session, const qh_test_case *test_case, qh_measurement *out)
{
    out->actual = qh_session_render_case(session, test_case);
    qh_test_case inked = qh_case_copy_last_frame(test_case);
    qh_case_frame *frame = qh_case_get_last_frame(&inked);
    for (size_t i = frame->items.count; i-- > 0;)
        if (!frame->items.items[i].utf8[strspn(frame->items.items[i].utf8, " ")])
            qh_frame_remove_items(frame, i, 1);
    out->expected = frame->items.count
                        ? qh_session_render_case(session, &inked)
                        : qh_create_filled_image(frame->width, frame->height, QH_BLACK);
    qh_case_free(&inked);
    qh_compare_pixels(out);
}

// The spaces let a decoder consume the whole length that a lead byte announces.
#define PREFIX "B  "
#define SUFFIX "     BEH"

static void add_surrounded_line(const qh_session *session, qh_test_case *test_case,
                                const char *bytes)
{
    char *text = qh_format_string(PREFIX "%s" SUFFIX, bytes);
    append_line(session, test_case, text, 24);
    free(text);
}

static void build_invalid(qh_session *session, qh_case_list *cases)
{
    static const char *const SEQUENCES[] = {
        "\x80",         "\xff",     "\xc3",         "\xe4\xb8",
        "\xf0\x9f\x98", "\xc0\xaf", "\xed\xa0\x80", "\xf7\xbf\xbf\xbf"};
    qh_test_case *test_case = qh_add_case(cases, 480, 1, QH_BLACK);
    for (size_t i = 0; i < QH_COUNT(SEQUENCES); i++)
        add_surrounded_line(session, test_case, SEQUENCES[i]);
}

static void build_missing(qh_session *session, qh_case_list *cases)
{
    static const uint32_t CODE_POINTS[] = {0x378, 0x4e2d, 0xe123, 0x2a6d0, 0x10fffd};
    qh_test_case *test_case = qh_add_case(cases, 480, 1, QH_BLACK);
    for (size_t i = 0; i < QH_COUNT(CODE_POINTS); i++) {
        const qh_character character = qh_encode_character(CODE_POINTS[i]);
        if (!qh_reference_font_has_text(session->font, character.utf8))
            add_surrounded_line(session, test_case, character.utf8);
    }
}

// Returns the shortest acceptable line, in which the decoder has consumed three spaces.
static char *create_surrounding_text(const char *)
{
    return qh_format_string(PREFIX "%s", &SUFFIX[3]);
}

// Moves the ink of the line of `item` that follows its first glyph to the right.
static void shift_suffix(qh_image *image, const qp_adapter_item *item, int shift_px)
{
    const qh_box line = {item->x + item->size_px, item->y - item->size_px, image->width,
                         item->y + item->size_px / 4};
    const qh_rect region = qh_get_image_region(image, line, 0);
    for (int y = region.y; y < region.y + region.height; y++) {
        qp_color *row = qh_image_get_row(image, y) + region.x;
        for (int x = region.width - 1; x >= 0; x--)
            row[x] = x >= shift_px ? row[x - shift_px] : QH_BLACK;
    }
}

// A renderer may draw anything or nothing for the bytes in the middle. The text before them must be
// in place, and the text after them must end the line.
static void measure_surrounding_text(qh_session *session, const qh_test_case *test_case,
                                     qh_measurement *out)
{
    out->actual = qh_session_render_case(session, test_case);
    const qh_case_frame *frame = qh_case_get_last_frame(test_case);
    out->expected = render_with_other_text(session, test_case, create_surrounding_text);
    for (size_t i = 0; i < frame->items.count; i++) {
        const qp_adapter_item *item = &frame->items.items[i];
        const int shift_px =
            find_line_end(&out->actual, item) - find_line_end(&out->expected, item);
        if (shift_px > 0)
            shift_suffix(&out->expected, item, shift_px);
    }
    qh_find_missing_ink(out, qh_get_solid_ink_match(2));
}

static void build_truncated(qh_session *session, qh_case_list *cases)
{
    static const char *const TEXTS[] = {"B\xc3", "B\xe4", "B\xe4\xb8", "B\xf0", "B\xf0\x9f\x98"};
    qh_test_case *test_case = qh_add_case(cases, 320, 1, QH_BLACK);
    test_case->poison_after_text = true;
    for (size_t i = 0; i < QH_COUNT(TEXTS); i++)
        append_line(session, test_case, TEXTS[i], 18);
}

static void measure_truncated(qh_session *session, const qh_test_case *test_case,
                              qh_measurement *out)
{
    qh_test_case unpoisoned = *test_case;
    unpoisoned.poison_after_text = false;
    out->actual = qh_session_render_case(session, test_case);
    out->expected = qh_session_render_case(session, &unpoisoned);
    qh_compare_pixels(out);
}

#define DECODING_FIX                                                                               \
    "decode UTF-8 from unsigned bytes, and keep all 21 bits of the code point, also in cache keys"

const qh_conformance_check qh_text_checks[] = {
    {"text/advances", .build_cases = build_advances, .measure = measure_advances, .unit = "px",
     .problem = "a glyph's advance differs from the font's by more than rounding",
     .fix = "advance the pen by the glyph's advance, not its bitmap's width, and round instead "
            "of truncating",
     .keeps_text = true},
    {"text/kerning", QP_ADAPTER_KERNING, build_kerning, measure_kerning, .unit = "px",
     .problem = "a pair's kerning differs from the font's by more than rounding",
     .fix = "add the scaled kerning of each pair of glyph indices, and round negative values with "
            "floorf(k + 0.5f) instead of a cast to int",
     .keeps_text = true},
    {"text/shaping", QP_ADAPTER_SHAPING, build_shaping, measure_shapes, .unit = "px",
     .problem = "ligatures, marks or joining forms differ from HarfBuzz's",
     .fix = "shape with the text's script and direction, draw by glyph index, and apply x_offset "
            "and y_offset"},
    {"text/utf8-2-bytes", QP_ADAPTER_UNICODE, build_two_bytes, measure_shapes, .unit = "px",
     .problem = "a character of 2 bytes is not drawn with its glyph", .fix = DECODING_FIX},
    {"text/utf8-3-bytes", QP_ADAPTER_UNICODE, build_three_bytes, measure_shapes, .unit = "px",
     .problem = "a character of 3 bytes is not drawn with its glyph", .fix = DECODING_FIX},
    {"text/utf8-4-bytes", QP_ADAPTER_UNICODE, build_four_bytes, measure_shapes, .unit = "px",
     .problem = "a character of 4 bytes is not drawn with its glyph", .fix = DECODING_FIX},
    {"text/empty", .build_cases = build_empty, .measure = measure_empty, .unit = "levels",
     .problem = "an empty text, a space or an empty frame draws ink or disturbs other text",
     .fix = "emit no quad for a glyph without a bitmap, and reset the vertex count in each frame"},
    {"text/invalid", QP_ADAPTER_UNICODE, build_invalid, measure_surrounding_text, .unit = "px",
     .problem = "invalid UTF-8 loses the text around it",
     .fix = "draw U+FFFD or nothing for an invalid sequence, and resume decoding after it",
     .keeps_text = true},
    {"text/truncated", QP_ADAPTER_UNICODE, build_truncated, measure_truncated, .unit = "levels",
     .problem = "a truncated UTF-8 sequence makes the renderer read past the NUL",
     .fix = "check that each continuation byte is 10xxxxxx before consuming it",
     .scene_limitation = "the check puts letters after each text's NUL"},
    {"text/missing", QP_ADAPTER_UNICODE, build_missing, measure_surrounding_text, .unit = "px",
     .problem = "a character that the font lacks loses the text around it",
     .fix = "draw glyph 0 or nothing for a missing character, and continue with the next one",
     .keeps_text = true},
    {},
};
