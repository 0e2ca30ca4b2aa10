// The depth test: what hides text, and what text hides.
#include "conform/check.h"
#include "support/image/ink_bounds.h"

static constexpr qp_color HOLE_COLOR = {255, 0, 255, 255};

static qh_test_case *add_depth_case(qh_case_list *cases)
{
    qh_test_case *test_case = qh_add_case(cases, 192, 144, QH_BLACK);
    qh_case_get_last_frame(test_case)->depth_test = true;
    return test_case;
}

static qh_test_case *add_occluder_case(qh_case_list *cases)
{
    static const float DEPTHS[] = {0.6F, 0.05F, -0.05F, -0.6F};
    qh_test_case *test_case = add_depth_case(cases);
    test_case->occluder = (qh_rect){48, 8, 64, 128};
    for (int i = 0; i < (int)QH_COUNT(DEPTHS); i++)
        qh_case_add_text(test_case, "Occluded", 8, 32 + 30 * i, 24)->depth = DEPTHS[i];
    return test_case;
}

static void build_occluder(qh_session *, qh_case_list *cases)
{
    add_occluder_case(cases);
}

static void build_disabled(qh_session *, qh_case_list *cases)
{
    qh_test_case *test_case = add_occluder_case(cases);
    qh_case_add_frame(test_case);
    qh_case_add_text(test_case, "Overlay", 8, 32, 24)->depth = 0.5F;
}

static void build_equal_depths(qh_session *, qh_case_list *cases)
{
    qh_test_case *test_case = add_depth_case(cases);
    qh_case_add_text(test_case, "BOW", 8, 80, 48)->color = (qp_color){255, 64, 0, 255};
    qh_case_add_text(test_case, "BOW", 11, 82, 48);
}

// Expects the painter's algorithm: the far items, the occluder and the near items, with no test.
static void measure_occlusion(qh_session *session, const qh_test_case *test_case,
                              qh_measurement *out)
{
    out->actual = qh_session_render_case(session, test_case);
    qh_test_case flat = qh_case_copy_last_frame(test_case);
    qh_case_frame *frame = qh_case_get_last_frame(&flat);
    size_t far_count = 0;
    for (size_t i = 0; i < frame->items.count; i++) {
        far_count += frame->depth_test && frame->items.items[i].depth > 0;
        frame->items.items[i].depth = 0;
    }
    frame->depth_test = false;
    flat.occluder = (qh_rect){};
    qh_session_create_instance(session);
    qh_session_clear_frame(session, &flat, frame);
    if (far_count)
        qh_session_draw_items(session, &flat, frame, 0, far_count);
    qh_gl_state_fill_rect(session->gl_state, frame->height, test_case->occluder, QH_OCCLUDER_COLOR,
                          1);
    if (far_count < frame->items.count)
        qh_session_draw_items(session, &flat, frame, far_count, frame->items.count - far_count);
    out->expected = qh_session_read_image(session, frame);
    qh_case_free(&flat);
    qh_compare_pixels(out);
}

static void build_transparent_pixels(qh_session *, qh_case_list *cases)
{
    qh_case_add_text(add_depth_case(cases), "LOT", 8, 90, 56)->depth = -0.5F;
}

// The actual image marks each pixel that has a new depth but no ink within 1 px.
static void measure_transparent_pixels(qh_session *session, const qh_test_case *test_case,
                                       qh_measurement *out)
{
    const qh_case_frame *frame = qh_case_get_last_frame(test_case);
    out->expected = qh_session_render_case(session, test_case);
    out->actual = qh_session_read_image(session, frame);
    if (session->render_failed)
        return;
    float *depths = qh_gl_state_read_depth(session->gl_state, frame->width, frame->height);
    size_t hole_count = 0;
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++) {
            const qh_rect neighbors =
                qh_get_image_region(&out->expected, (qh_box){x, y, x + 1, y + 1}, 1);
            if (depths[(frame->height - 1 - y) * frame->width + x] < 1 &&
                !qh_find_ink_bounds(&out->expected, neighbors, 1).width) {
                qh_image_get_row(&out->actual, y)[x] = HOLE_COLOR;
                hole_count++;
            }
        }
    free(depths);
    if (hole_count)
        qh_measurement_add_error(out, (double)hole_count,
                                 "%zu pixels without ink, shown in magenta, have a new depth",
                                 hole_count);
}

const qh_conformance_check qh_depth_checks[] = {
    {"depth/occluder", QP_ADAPTER_DEPTH, build_occluder, measure_occlusion, .unit = "levels",
     .problem = "an occluder does not hide exactly the text behind it",
     .fix = "enable GL_DEPTH_TEST if the frame's depth_test is set, and output the item's depth "
            "as normalized device z"},
    {"depth/equal-depths", QP_ADAPTER_DEPTH, build_equal_depths, measure_occlusion,
     .unit = "levels", .problem = "text hides later text at the same depth",
     .fix = "test with GL_LEQUAL, or write no depth"},
    {"depth/disabled", QP_ADAPTER_DEPTH, build_disabled, measure_occlusion, .unit = "levels",
     .problem = "text is depth-tested in a frame without depth_test",
     .fix = "disable GL_DEPTH_TEST if the frame's depth_test is not set",
     .scene_limitation = "text without a depth test has a depth behind the occluder"},
    {"depth/transparent-pixels", QP_ADAPTER_DEPTH, build_transparent_pixels,
     measure_transparent_pixels, .unit = "px",
     .problem = "the transparent parts of a quad write depth, and cut holes in what is drawn later",
     .fix = "call glDepthMask(GL_FALSE), or discard fragments whose coverage is 0",
     .scene_limitation = "the check reads the depth buffer"},
    {},
};
