// Checks that a scene looks the same in every qp_depth_range.
#include "host_gl.h"
#include "support/memory.h"

static constexpr float NEAR_PLANE = 1;
static constexpr float FAR_PLANE = 100;
static constexpr float OCCLUDER_DISTANCE = 6;

static const struct depth_convention {
    qp_depth_range range;
    float near_depth, far_depth;
} CONVENTIONS[] = {{QP_DEPTH_NEGATIVE_ONE_TO_ONE, -1, 1},
                   {QP_DEPTH_ZERO_TO_ONE, 0, 1},
                   {QP_DEPTH_ONE_TO_ZERO, 1, 0},
                   {QP_DEPTH_ONE_TO_NEGATIVE_ONE, 1, -1}};

/// Begins a frame whose depth buffer holds a wall at OCCLUDER_DISTANCE.
static void begin_frame(gl_fixture *f, struct depth_convention convention)
{
    // The depth at distance d is offset + factor / d.
    const float factor =
        (convention.near_depth - convention.far_depth) / (1 / NEAR_PLANE - 1 / FAR_PLANE);
    const float offset = convention.near_depth - factor / NEAR_PLANE;
    f->target = QH_TARGET_RGBA_DEPTH;
    f->view.projection[10] = -offset;
    f->view.projection[14] = factor;
    f->view.depth_range = convention.range;
    gl_fixture_begin_frame(f, WHITE);
    const float depth = offset + factor / OCCLUDER_DISTANCE;
    const bool is_signed = convention.near_depth < 0 || convention.far_depth < 0;
    GL(ClearBufferfv)(GL_DEPTH, 0, &(float){is_signed ? (depth + 1) / 2 : depth});
}

static void labels_are_tested_culled_and_pulled_in_every_range(void **state)
{
    gl_fixture *f = *state;
    static const struct {
        float distance, pull;
        bool is_on_top, is_visible;
    } labels[] = {{1.1F, 0, false, true},  {5.9F, 0, false, true}, {6.1F, 0, false, false},
                  {8, 1.9F, false, false}, {8, 2.1F, false, true}, {8, 500, false, true},
                  {0.9F, 0, true, false},  {99, 0, true, true},    {101, 0, true, false}};
    f->view.width_px = f->view.height_px = 32;
    for (size_t i = 0; i < QH_COUNT(CONVENTIONS); i++) {
        for (size_t j = 0; j < QH_COUNT(labels); j++) {
            begin_frame(f, CONVENTIONS[i]);
            gl_fixture_draw_text(f, f->sans, 12, "H",
                                 (qp_placement){QP_SPACE_WORLD, .z = -labels[j].distance,
                                                .pull = labels[j].pull,
                                                .on_top = labels[j].is_on_top},
                                 BLACK);
            qh_image image = gl_fixture_end_frame(f);
            if ((count_ink_pixels(&image) > 0) != labels[j].is_visible)
                fail_test("label %zu has the wrong visibility in depth range %zu", j, i);
            qh_image_free(&image);
        }
    }
}

/// Draws overlapping labels and solid text, and gets the bounds of text that the far plane clips.
static qh_image draw_scene(gl_fixture *f, struct depth_convention convention, qp_rect *bounds)
{
    f->view.width_px = 160;
    f->view.height_px = 120;
    begin_frame(f, convention);
    for (int i = 0; i < 3; i++)
        gl_fixture_draw_text(f, f->sans, 30, "MMM",
                             (qp_placement){QP_SPACE_WORLD, .z = -2 - (float)i, .y = -1},
                             (qp_color){(uint8_t)(120 * i), 90, 0, 255});
    qp_placement plane = {QP_SPACE_PLANE,
                          .matrix = {0.8F, 0, -0.6F, 0, 0, 1, 0, 0, 0.6F, 0, 0.8F, 0, -2, 1, -3, 1},
                          .scale = 0.05F, .mode = QP_MODE_SOLID, .depth_px = 8};
    gl_fixture_draw_text(f, f->sans, 30, "LT", plane, (qp_color){40, 120, 250, 255});

    qp_layout *layout = nullptr;
    gl_fixture_assert_ok(
        f, qp_layout_create(f->ctx, &(qp_text){"HHHH", .font = f->sans, .size_px = 30}, &layout));
    plane.scale = 4;
    plane.mode = QP_MODE_BITMAP;
    gl_fixture_assert_ok(f, qp_layout_get_screen_bounds(layout, &plane, &(qp_paint){.color = BLACK},
                                                        &f->view, nullptr, bounds));
    return gl_fixture_end_frame(f);
}

static void order_solid_faces_and_bounds_are_the_same_in_every_range(void **state)
{
    for (size_t i = 1; i < QH_COUNT(CONVENTIONS); i++) {
        qp_rect expected_bounds, bounds;
        const qh_image expected = draw_scene(*state, CONVENTIONS[0], &expected_bounds);
        assert_same_images(expected, draw_scene(*state, CONVENTIONS[i], &bounds));
        assert_true(expected_bounds.width > 10);
        assert_float_equal(bounds.x, expected_bounds.x, 0.01F);
        assert_float_equal(bounds.width, expected_bounds.width, 0.01F);
    }
}

// In GL's default range, a float cannot tell these distances apart.
static void reversed_depth_keeps_its_precision_with_no_far_plane(void **state)
{
    gl_fixture *f = *state;
    f->view.width_px = f->view.height_px = 32;
    f->view.projection[10] = 0;
    f->view.projection[14] = NEAR_PLANE;
    f->view.depth_range = QP_DEPTH_ONE_TO_ZERO;
    f->target = QH_TARGET_BGRA;
    GLuint depth_buffer = 0;
    GL(GenRenderbuffers)(1, &depth_buffer);
    GL(BindRenderbuffer)(GL_RENDERBUFFER, depth_buffer);
    GL(RenderbufferStorage)(GL_RENDERBUFFER, GL_DEPTH_COMPONENT32F, 32, 32);
    for (int is_nearer = 0; is_nearer < 2; is_nearer++) {
        gl_fixture_begin_frame(f, WHITE);
        GL(FramebufferRenderbuffer)(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                    depth_buffer);
        GL(ClearBufferfv)(GL_DEPTH, 0, &(float){NEAR_PLANE / 1e9F});
        gl_fixture_draw_text(f, f->sans, 12, "H",
                             (qp_placement){QP_SPACE_WORLD, .z = is_nearer ? -0.999e9F : -1.001e9F},
                             BLACK);
        qh_image image = gl_fixture_end_frame(f);
        assert_int_equal(count_ink_pixels(&image) > 0, is_nearer);
        qh_image_free(&image);
    }
    GL(DeleteRenderbuffers)(1, &depth_buffer);

    f->view.depth_range = QP_DEPTH_RANGE_COUNT;
    assert_int_equal(qp_frame_begin(f->canvas, &f->view), QP_ERR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_are_tested_culled_and_pulled_in_every_range),
        cmocka_unit_test(order_solid_faces_and_bounds_are_the_same_in_every_range),
        cmocka_unit_test(reversed_depth_keeps_its_precision_with_no_far_plane),
    };
    return gl_fixture_run_tests(tests, QH_COUNT(tests));
}
