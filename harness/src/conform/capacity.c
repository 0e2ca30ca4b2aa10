// Limits: the number of glyphs in a frame, the size of a glyph and the length of a text.
#include "conform/self_comparison.h"

static constexpr int SMALL_SIZE_PX = 8;
static constexpr int LINE_PITCH_PX = 6;
static constexpr int GLYPHS_PER_LINE = 250;

// Returns `length` characters that cycle through `alphabet`. The caller frees the string.
static char *create_text(const char *alphabet, size_t length)
{
    char *text = qh_alloc(length + 1, 1);
    const size_t period = strlen(alphabet);
    for (size_t i = 0; i < length; i++)
        text[i] = alphabet[i % period];
    return text;
}

// Every glyph has ink and is visible, so that no renderer can cull it.
static void add_glyph_count_case(const qh_session *session, qh_case_list *cases, int glyph_count)
{
    const int line_count = glyph_count / GLYPHS_PER_LINE;
    char *text = create_text("scrxzo", GLYPHS_PER_LINE);
    const double width =
        qh_reference_font_get_advance(session->font, text, SMALL_SIZE_PX, QH_HINTING_NONE, false);
    qh_test_case *test_case = qh_add_case(cases, (int)width + GLYPHS_PER_LINE,
                                          (line_count + 1) * LINE_PITCH_PX, QH_BLACK);
    for (int i = 0; i < line_count; i++)
        qh_case_add_text(test_case, text, 2, (i + 1) * LINE_PITCH_PX, SMALL_SIZE_PX);
    free(text);
}

static void build_20000_glyphs(qh_session *session, qh_case_list *cases)
{
    add_glyph_count_case(session, cases, 20'000);
}

static void build_70000_glyphs(qh_session *session, qh_case_list *cases)
{
    add_glyph_count_case(session, cases, 70'000);
}

static void build_large_glyph(qh_session *session, qh_case_list *cases)
{
    qh_case_add_text(qh_add_case(cases, 704, 544, QH_BLACK), "W", 16, 512,
                     qh_session_get_native_size(session, 600));
}

// The radius admits a glyph that is scaled up from a smaller bitmap or a distance field.
static void measure_large_glyph(qh_session *session, const qh_test_case *test_case,
                                qh_measurement *out)
{
    out->actual = qh_session_render_case(session, test_case);
    out->expected = qh_session_render_reference(session, test_case, QH_HINTING_NONE);
    qh_compare_shapes(out, qh_session_get_origin_tolerance(session) ? 24 : 12);
}

static constexpr int WINDOW_WIDTH_PX = 256;
static constexpr size_t SHORT_TEXT_LENGTH = 200;

// Returns the renderer's own advance of "o", to 1/200 px.
static double measure_advance(qh_session *session)
{
    qh_case_list cases = {};
    qh_test_case *test_case = qh_add_case(&cases, 2048, 16, QH_BLACK);
    char *text = create_text("o", SHORT_TEXT_LENGTH);
    qh_case_add_text(test_case, text, 0, 12, SMALL_SIZE_PX);
    qh_image image = qh_session_render_case(session, test_case);
    const qh_ink_moments ink = qh_compute_ink_moments(&image, (qh_rect){0, 0, 2048, 16});
    qh_image_free(&image);
    free(text);
    qh_case_free(test_case);
    free(cases.items);
    return 2 * ink.centroid_x / SHORT_TEXT_LENGTH;
}

// The frame shows a window near the end of the text.
static void build_long_text(qh_session *session, qh_case_list *cases)
{
    static const size_t LENGTHS[] = {5'000, 20'000, 70'000};
    const double advance_px = measure_advance(session);
    for (size_t i = 0; i < QH_COUNT(LENGTHS); i++) {
        char *text = create_text("o", LENGTHS[i]);
        qh_case_add_text(qh_add_case(cases, WINDOW_WIDTH_PX, 16, QH_BLACK), text,
                         -round(0.95 * (double)LENGTHS[i] * advance_px), 12, SMALL_SIZE_PX);
        free(text);
    }
}

static void measure_long_text(qh_session *session, const qh_test_case *test_case,
                              qh_measurement *out)
{
    out->actual = qh_session_render_case(session, test_case);
    qh_test_case short_case = qh_case_copy_last_frame(test_case);
    qp_adapter_item *item = qh_case_get_last_frame(&short_case)->items.items;
    qh_item_replace_text(item, create_text("o", SHORT_TEXT_LENGTH));
    item->x = 0;
    out->expected = qh_session_render_case(session, &short_case);
    qh_case_free(&short_case);
    const qh_rect window = {0, 0, out->actual.width, out->actual.height};
    const double percent = 100 * qh_compute_ink_moments(&out->actual, window).area /
                           qh_compute_ink_moments(&out->expected, window).area;
    if (fabs(percent - 100) > 30)
        qh_measurement_add_error(
            out, fabs(percent - 100), "the end of a text of %zu characters has %.0f%% of its ink",
            strlen(qh_case_get_last_frame(test_case)->items.items->utf8), percent);
}

const qh_conformance_check qh_capacity_checks[] = {
    {"capacity/20000-glyphs", .build_cases = build_20000_glyphs,
     .measure = qh_compare_with_new_instances, .unit = "levels",
     .problem = "text is lost in a frame of up to 20,000 glyphs",
     .fix = "flush or grow a full vertex buffer; 16-bit indices address only 16,384 quads",
     .keeps_text = true},
    {"capacity/70000-glyphs", .build_cases = build_70000_glyphs,
     .measure = qh_compare_with_new_instances, .unit = "levels",
     .problem = "text is lost in a frame of up to 70,000 glyphs",
     .fix = "flush or grow a full vertex buffer, and count quads and indices in 32 bits",
     .keeps_text = true},
    {"capacity/large-glyph", .build_cases = build_large_glyph, .measure = measure_large_glyph,
     .unit = "px", .problem = "a glyph of 600 px is missing, cropped or garbled",
     .fix = "give a glyph that exceeds the atlas its own texture, or scale up a smaller one, and "
            "store sizes in more than 8 bits"},
    {"capacity/long-text", .build_cases = build_long_text, .measure = measure_long_text,
     .unit = "percent", .problem = "a very long text is cut short",
     .fix = "do not copy the text or its glyphs into a buffer of fixed size, and keep positions "
            "in more than 16 bits",
     .keeps_text = true},
    {},
};
