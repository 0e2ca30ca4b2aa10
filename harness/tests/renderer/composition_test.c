// Checks pixels that depend on more than one glyph or canvas: wide blurs, the edges of solid text
// in front of a label, and canvases that reach one renderer by different routes.
#include "gl_fixture.h"
#include "support/memory.h"

/// Returns the number of pixels by which the ink of `text` reaches below its baseline.
static int measure_descent_px(gl_fixture *f, const qp_text *text, qp_mode mode, float blur_px)
{
    constexpr int BASELINE_PX = 200;
    gl_fixture_begin_frame(f, WHITE);
    gl_fixture_assert_ok(
        f, qp_draw_text(f->canvas, text, &(qp_placement){.x = 200, .y = BASELINE_PX, .mode = mode},
                        &(qp_paint){.shadow_color = BLACK, .shadow_blur_px = blur_px}));
    qh_image image = gl_fixture_end_frame(f);
    size_t index = qh_image_get_pixel_count(&image) - 1;
    while (index > 0 && image.pixels[index].g == UINT8_MAX)
        index--;
    qh_image_free(&image);
    return (int)(index / GL_FIXTURE_WIDTH_PX) + 1 - BASELINE_PX;
}

static void a_shadow_fades_over_its_whole_radius(void **state)
{
    gl_fixture *f = *state;
    const qp_span underline = {0, 1, .underline = true};
    const qp_text texts[] = {
        {"H", .font = f->sans, .size_px = 16},
        {"H", .font = f->sans, .size_px = 16, .spans = &underline, .span_count = 1},
        {"😀", .font = gl_fixture_load_font(f, "NotoColorEmoji.ttf"), .size_px = 16}};
    for (size_t i = 0; i < QH_COUNT(texts); i++) {
        for (qp_mode mode = QP_MODE_BITMAP; mode <= QP_MODE_CURVES; mode++) {
            const int descent_px = measure_descent_px(f, &texts[i], mode, 0);
            // The last 5% of the fade is less than half a level.
            assert_in_range(measure_descent_px(f, &texts[i], mode, 12) - descent_px, 11, 13);
            assert_in_range(measure_descent_px(f, &texts[i], mode, 60) - descent_px, 55, 61);
        }
    }
}

static void a_label_behind_solid_text_shows_no_fringe(void **state)
{
    gl_fixture *f = *state;
    const qp_text text = {"SOS", .font = f->sans, .size_px = 64};
    // The far label is drawn before the solid text, and the near one after it.
    const float label_depths[] = {-20, -5.05F};
    for (size_t i = 0; i < QH_COUNT(label_depths); i++) {
        gl_fixture_begin_frame(f, WHITE);
        const qp_placement solid = {QP_SPACE_PLANE, .scale = 0.02F, .mode = QP_MODE_SOLID,
                                    .matrix = {1, 0, 0.1F, [5] = 1, [10] = 1, [14] = -5, [15] = 1}};
        gl_fixture_assert_ok(
            f, qp_draw_text(f->canvas, &text, &solid, &(qp_paint){.color = {255, 0, 0, 255}}));
        gl_fixture_assert_ok(
            f, qp_draw_text(f->canvas, &text, &(qp_placement){QP_SPACE_WORLD, .z = label_depths[i]},
                            &(qp_paint){.box_color = BLACK, .box_padding_px = 1000}));
        qh_image image = gl_fixture_end_frame(f);
        for (size_t j = 0; j < qh_image_get_pixel_count(&image); j++)
            assert_int_equal(image.pixels[j].g, 0);
        qh_image_free(&image);
    }
}

typedef struct wrapper {
    qp_renderer renderer;
    qp_renderer *next;
} wrapper;

static qp_status forward_list(qp_renderer *renderer, const qp_draw_list *list)
{
    qp_renderer *next = ((wrapper *)renderer)->next;
    return next->draw(next, list);
}

static qh_image draw_word(gl_fixture *f, const char *utf8)
{
    gl_fixture_begin_frame(f, WHITE);
    gl_fixture_draw_text(f, f->sans, 40, utf8, (qp_placement){.x = 10, .y = 50}, BLACK);
    return gl_fixture_end_frame(f);
}

static void canvases_on_a_renderer_and_its_wrappers_can_alternate(void **state)
{
    gl_fixture *f = *state;
    static const char *const WORDS[] = {"direct", "WRAPPED", "12345"};
    qp_renderer *gl_renderer = qp_gl_renderer(f->gl);
    wrapper wrappers[2];
    qp_canvas *canvases[] = {f->canvas, nullptr, nullptr};
    qh_image expected[3];
    for (int i = 0; i < 3; i++)
        expected[i] = draw_word(f, WORDS[i]);
    for (int i = 0; i < 2; i++) {
        wrappers[i] = (wrapper){{gl_renderer->capabilities, .draw = forward_list}, gl_renderer};
        gl_fixture_assert_ok(
            f, qp_canvas_create(f->ctx, &wrappers[i].renderer, nullptr, &canvases[i + 1]));
    }
    for (int frame = 0; frame < 6; frame++) {
        f->canvas = canvases[frame % 3];
        qh_image actual = draw_word(f, WORDS[frame % 3]);
        if (frame < 3)
            qh_image_free(&actual);
        else
            assert_same_images(expected[frame % 3], actual);
    }
    // A canvas that draws twice in a row keeps its atlas.
    const uint64_t miss_count = qp_canvas_stats(f->canvas).misses;
    qh_image repeated = draw_word(f, WORDS[2]);
    qh_image_free(&repeated);
    assert_int_equal(qp_canvas_stats(f->canvas).misses, miss_count);
    f->canvas = canvases[0];
    qp_canvas_destroy(canvases[1]);
    qp_canvas_destroy(canvases[2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shadow_fades_over_its_whole_radius),
        cmocka_unit_test(a_label_behind_solid_text_shows_no_fringe),
        cmocka_unit_test(canvases_on_a_renderer_and_its_wrappers_can_alternate),
    };
    return gl_fixture_run_tests(tests, QH_COUNT(tests));
}
