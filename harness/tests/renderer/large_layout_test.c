// Checks that a retained layout, of which only the visible part is recorded, draws the same image
// as immediate text, of which all is.
#include "gl_fixture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static constexpr size_t LINE_BYTES = 120;
static constexpr size_t LINE_COUNT = 150;

static float generate_float(unsigned short seed[3], float min, float max)
{
    return min + (max - min) * (float)erand48(seed);
}

static qp_placement generate_placement(unsigned short seed[3], int kind)
{
    qp_placement placement = {.x = 320, .y = 240};
    placement.offset_x_px = generate_float(seed, -700, 0);
    placement.offset_y_px = generate_float(seed, -2000, 0);
    placement.clipped = kind % 2;
    placement.clip = (qp_rect){5, 5, 100, 60};
    if (kind / 2 == 1) {
        placement.rotate_deg = generate_float(seed, 0, 360);
        placement.scale = generate_float(seed, 1, 4);
    } else if (kind / 2 == 2) {
        // The plane tilts away from the camera, so that its horizon is in view at some angles.
        const float angle = generate_float(seed, 0, 1.3F);
        placement.space = QP_SPACE_PLANE;
        placement.x = placement.y = 0;
        placement.scale = 0.05F;
        const float matrix[16] = {
            [0] = 1, [5] = cosf(angle), -sinf(angle), [9] = sinf(angle), cosf(angle), [14] = -5, 1};
        memcpy(placement.matrix, matrix, sizeof matrix);
    }
    return placement;
}

static void culling_changes_no_pixel(void **state)
{
    gl_fixture *f = *state;
    static char utf8[LINE_BYTES * LINE_COUNT + 1];
    unsigned short seed[3] = {1, 2, 3};
    for (size_t i = 0; i < LINE_BYTES * LINE_COUNT; i++)
        utf8[i] = (char)(i % LINE_BYTES == LINE_BYTES - 1 ? '\n' : "Wjfg Q,y"[nrand48(seed) % 8]);
    const qp_span span = {0, sizeof utf8 / 2, .color = {200, 0, 0, 255}, .underline = true};
    const qp_text text = {utf8, .font = f->sans, .size_px = 14, .spans = &span, .span_count = 1};
    qp_layout *layout = nullptr;
    gl_fixture_assert_ok(f, qp_layout_create(f->ctx, &text, &layout));
    const qp_paint paint = {BLACK, .shadow_color = {0, 0, 200, 255}, .shadow_x_px = 70,
                            .shadow_y_px = -90};
    for (int i = 0; i < 12; i++) {
        const qp_placement placement = generate_placement(seed, i % 6);
        gl_fixture_begin_frame(f, WHITE);
        gl_fixture_assert_ok(f, qp_draw_text(f->canvas, &text, &placement, &paint));
        const qh_image expected = gl_fixture_end_frame(f);
        gl_fixture_begin_frame(f, WHITE);
        gl_fixture_assert_ok(f, qp_draw_layout(f->canvas, layout, &placement, &paint));
        assert_same_images(expected, gl_fixture_end_frame(f));
    }
    qp_layout_destroy(layout);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(culling_changes_no_pixel)};
    return gl_fixture_run_pipeline_tests(QP_PIPELINE_GPU, tests, sizeof tests / sizeof *tests);
}
