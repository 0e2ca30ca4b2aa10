#include "conform/self_comparison.h"

// A defect that also affects one instance's share of the items is still detected, because it
// affects other glyphs there than in the whole frame.
static constexpr size_t MAX_INSTANCE_COUNT = 8;

void qh_compare_with_new_instances(qh_session *session, const qh_test_case *test_case,
                                   qh_measurement *out)
{
    const qh_case_frame *frame = qh_case_get_last_frame(test_case);
    const size_t item_count = frame->items.count;
    const size_t instance_count = item_count < MAX_INSTANCE_COUNT ? item_count : MAX_INSTANCE_COUNT;
    out->actual = qh_session_render_case(session, test_case);
    qh_session_clear_frame(session, test_case, frame);
    for (size_t i = 0; i < instance_count; i++) {
        const size_t first = i * item_count / instance_count;
        qh_session_create_instance(session);
        qh_session_draw_items(session, test_case, frame, first,
                              (i + 1) * item_count / instance_count - first);
    }
    out->expected = qh_session_read_image(session, frame);
    qh_compare_pixels(out);
}

void qh_compare_without_history(qh_session *session, const qh_test_case *test_case,
                                qh_measurement *out)
{
    out->actual = qh_session_render_case(session, test_case);
    qh_session_create_instance(session);
    qh_session_draw_frame(session, test_case, test_case->frames.count - 1);
    out->expected = qh_session_read_image(session, qh_case_get_last_frame(test_case));
    qh_compare_pixels(out);
}

static uint8_t blend_channel(uint8_t destination, uint8_t source, uint8_t coverage, uint8_t alpha)
{
    return (uint8_t)lround(destination + (source - destination) * (coverage * alpha / 65025.0));
}

// Each channel has its own coverage, which supports subpixel antialiasing.
static void blend_coverage(const qh_image *coverage, qp_color color, qh_image *image)
{
    for (size_t i = 0; i < qh_image_get_pixel_count(image); i++) {
        const qp_color mask = coverage->pixels[i];
        qp_color *pixel = &image->pixels[i];
        if (mask.r || mask.g || mask.b)
            *pixel = (qp_color){blend_channel(pixel->r, color.r, mask.r, color.a),
                                blend_channel(pixel->g, color.g, mask.g, color.a),
                                blend_channel(pixel->b, color.b, mask.b, color.a), pixel->a};
    }
}

void qh_compare_with_blended_coverage(qh_session *session, const qh_test_case *test_case,
                                      qh_measurement *out)
{
    out->actual = qh_session_render_case(session, test_case);
    qh_test_case white_case = qh_case_copy_last_frame(test_case);
    white_case.background = QH_BLACK;
    const qh_case_frame *frame = qh_case_get_last_frame(&white_case);
    out->expected = qh_create_filled_image(frame->width, frame->height, test_case->background);
    qh_session_create_instance(session);
    for (size_t i = 0; i < frame->items.count; i++) {
        const qp_color color = frame->items.items[i].color;
        frame->items.items[i].color = QH_WHITE;
        qh_session_clear_frame(session, &white_case, frame);
        qh_session_draw_items(session, &white_case, frame, i, 1);
        qh_image coverage = qh_session_read_image(session, frame);
        blend_coverage(&coverage, color, &out->expected);
        qh_image_free(&coverage);
    }
    qh_case_free(&white_case);
    // The target's alpha is the subject of alpha/transparent-target.
    for (size_t i = 0; i < qh_image_get_pixel_count(&out->actual); i++)
        out->expected.pixels[i].a = out->actual.pixels[i].a;
    qh_compare_pixels(out);
}
