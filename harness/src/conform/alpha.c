// Blending: how coverage and an item's alpha reach the target. All colors are gray, so that a
// defect of the color family does not show here.
#include "conform/self_comparison.h"

// The spaces keep neighboring glyphs from overlapping.
static const char SPACED_TEXT[] = "H  a  g  8";

static qp_color get_gray(uint8_t level, uint8_t alpha)
{
    return (qp_color){level, level, level, alpha};
}

// Adds text that is aligned with the pixels, and text that a renderer may have to filter.
static void add_texts(const qh_session *session, qh_test_case *test_case, qp_color color)
{
    qh_case_add_text(test_case, SPACED_TEXT, 8, 36, 32)->color = color;
    qh_case_add_text(test_case, SPACED_TEXT, 8.4, 64.3, 15)->color = color;
    if (!qh_session_has_features(session, QP_ADAPTER_ROTATION))
        return;
    qp_adapter_item *item = qh_case_add_text(test_case, SPACED_TEXT, 12, 96, 24);
    item->color = color;
    item->rotate_deg = 17;
}

static void build_transparent_target(qh_session *session, qh_case_list *cases)
{
    add_texts(session, qh_add_case(cases, 240, 168, (qp_color){}), QH_WHITE);
    add_texts(session, qh_add_case(cases, 240, 168, (qp_color){}), get_gray(60, 160));
}

static void measure_transparent_target(qh_session *session, const qh_test_case *test_case,
                                       qh_measurement *out)
{
    constexpr uint8_t BACKGROUND_LEVEL = 200;
    qh_test_case direct = *test_case;
    direct.background = get_gray(BACKGROUND_LEVEL, 255);
    out->expected = qh_session_render_case(session, &direct);
    out->actual = qh_session_render_case(session, test_case);
    for (size_t i = 0; i < qh_image_get_pixel_count(&out->actual); i++) {
        qp_color *pixel = &out->actual.pixels[i];
        const int behind = qh_multiply_unorm8(BACKGROUND_LEVEL, 255 - pixel->a);
        *pixel =
            (qp_color){(uint8_t)fmin(pixel->r + behind, 255), (uint8_t)fmin(pixel->g + behind, 255),
                       (uint8_t)fmin(pixel->b + behind, 255), 255};
    }
    qh_compare_pixels(out);
}

static void build_inverse(qh_session *session, qh_case_list *cases)
{
    add_texts(session, qh_add_case(cases, 240, 168, QH_BLACK), QH_WHITE);
}

static void measure_inverse(qh_session *session, const qh_test_case *test_case, qh_measurement *out)
{
    out->actual = qh_session_render_case(session, test_case);
    qh_test_case inverse = qh_case_copy_last_frame(test_case);
    inverse.background = QH_WHITE;
    const qh_case_frame *frame = qh_case_get_last_frame(&inverse);
    for (size_t i = 0; i < frame->items.count; i++)
        frame->items.items[i].color = QH_BLACK;
    out->expected = qh_session_render_case(session, &inverse);
    qh_case_free(&inverse);
    for (size_t i = 0; i < qh_image_get_pixel_count(&out->expected); i++) {
        qp_color *pixel = &out->expected.pixels[i];
        *pixel =
            (qp_color){255 - pixel->r, 255 - pixel->g, 255 - pixel->b, out->actual.pixels[i].a};
    }
    qh_compare_pixels(out);
}

static void build_translucent(qh_session *, qh_case_list *cases)
{
    static const qp_color COLORS[] = {
        {255, 255, 255, 128}, {0, 0, 0, 128}, {200, 200, 200, 48}, {255, 255, 255, 0}};
    qh_test_case *test_case = qh_add_case(cases, 240, 176, get_gray(96, 255));
    for (int i = 0; i < (int)QH_COUNT(COLORS); i++)
        qh_case_add_text(test_case, SPACED_TEXT, 8, 36 + 42 * i, 32)->color = COLORS[i];
}

static void build_fringe(qh_session *session, qh_case_list *cases)
{
    add_texts(session, qh_add_case(cases, 240, 168, QH_WHITE), QH_WHITE);
}

static void build_opaque(qh_session *session, qh_case_list *cases)
{
    qh_case_add_text(qh_add_case(cases, 144, 128, QH_BLACK), "H", 12, 112,
                     qh_session_get_native_size(session, 112));
}

// Any rasterizer covers at least one pixel of a stem completely, if FreeType covers a 3x3 block.
static bool has_solid_block(const qh_image *image)
{
    for (int y = 0; y + 3 <= image->height; y++)
        for (int x = 0; x + 3 <= image->width; x++)
            if (qh_image_get_row(image, y)[x].g == 255 &&
                qh_compute_ink_moments(image, (qh_rect){x, y, 3, 3}).area == 9)
                return true;
    return false;
}

static void measure_opaque(qh_session *session, const qh_test_case *test_case, qh_measurement *out)
{
    out->actual = qh_session_render_case(session, test_case);
    out->expected = qh_session_render_reference(session, test_case, QH_HINTING_NONE);
    int peak = 0;
    for (size_t i = 0; i < qh_image_get_pixel_count(&out->actual); i++)
        peak = out->actual.pixels[i].g > peak ? out->actual.pixels[i].g : peak;
    // A glyph that is missing altogether is a defect of another family.
    if (peak > 0 && 255 - peak > QH_ROUNDING_TOLERANCE && has_solid_block(&out->expected))
        qh_measurement_add_error(out, 255 - peak, "the brightest pixel of white text is %d", peak);
}

// The text lies beside the occluder, which stands for the host's image.
static void build_existing_content(qh_session *, qh_case_list *cases)
{
    qh_test_case *test_case = qh_add_case(cases, 128, 48, get_gray(128, 255));
    test_case->occluder = (qh_rect){96, 8, 24, 32};
    qh_case_add_text(test_case, "H", 8, 34, 24);
}

static void measure_existing_content(qh_session *session, const qh_test_case *test_case,
                                     qh_measurement *out)
{
    const qh_case_frame *frame = qh_case_get_last_frame(test_case);
    out->actual = qh_session_render_case(session, test_case);
    qh_session_clear_frame(session, test_case, frame);
    out->expected = qh_session_read_image(session, frame);
    // The left half, which holds the text, is the subject of other checks.
    for (int y = 0; y < frame->height; y++)
        memcpy(qh_image_get_row(&out->expected, y), qh_image_get_row(&out->actual, y),
               (size_t)frame->width / 2 * sizeof(qp_color));
    qh_compare_pixels(out);
}

const qh_conformance_check qh_alpha_checks[] = {
    {"alpha/transparent-target", .build_cases = build_transparent_target,
     .measure = measure_transparent_target, .unit = "levels",
     .problem = "the target's alpha is wrong, usually squared: text drawn into a transparent "
                "target and composited differs from text drawn directly",
     .fix = "use glBlendFuncSeparate with GL_ONE for source alpha and GL_ONE_MINUS_SRC_ALPHA for "
            "destination alpha",
     .scene_limitation = "the check composites this image over gray"},
    {"alpha/inverse", .build_cases = build_inverse, .measure = measure_inverse, .unit = "levels",
     .problem = "white on black is not the inverse of black on white",
     .fix = "multiply the color by alpha exactly once: blend a premultiplied output with GL_ONE, "
            "or a straight one with GL_SRC_ALPHA"},
    {"alpha/translucent", .build_cases = build_translucent,
     .measure = qh_compare_with_blended_coverage, .unit = "levels",
     .problem = "translucent text is not blended by its coverage times its alpha",
     .fix = "an item's color has straight alpha: output (rgb * a, a) * coverage, and blend with "
            "GL_ONE, GL_ONE_MINUS_SRC_ALPHA"},
    {"alpha/fringe", .build_cases = build_fringe, .measure = qh_compare_with_blended_coverage,
     .unit = "levels", .problem = "white text on white has a dark fringe",
     .fix = "store premultiplied texels or coverage alone, so that filtering cannot mix in "
            "transparent black, and multiply by alpha only once"},
    {"alpha/opaque", .build_cases = build_opaque, .measure = measure_opaque, .unit = "levels",
     .problem = "the inside of an opaque glyph is not opaque",
     .fix = "map full coverage to an alpha of exactly 1"},
    {"alpha/existing-content", .build_cases = build_existing_content,
     .measure = measure_existing_content, .unit = "levels",
     .problem = "pixels that were in the framebuffer change far from the text",
     .fix =
         "do not clear the framebuffer in draw_frame, and blend any intermediate target over it"},
    {},
};
