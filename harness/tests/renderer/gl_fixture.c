#include "gl_fixture.h"

#include <stdlib.h>

static gl_fixture shared_fixture;
static qh_offscreen_desc offscreen_desc;

void gl_fixture_select_compatibility_profile(void)
{
    offscreen_desc.compatibility = true;
}

void gl_fixture_assert_ok(const gl_fixture *f, qp_status status)
{
    if (status != QP_OK)
        fail_test("%s", qp_context_error(f->ctx));
}

qp_font *gl_fixture_load_font(const gl_fixture *f, const char *name)
{
    qh_font_file file;
    assert_succeeds(qh_font_finder_find_file(f->finder, name, nullptr, &file, &error));
    qp_font *font = nullptr;
    gl_fixture_assert_ok(
        f, qp_font_create(f->ctx, &(qp_font_desc){file.path, .index = file.index}, &font));
    return font;
}

void gl_fixture_use_atlas(gl_fixture *f, qp_atlas_desc atlas)
{
    qp_canvas_destroy(f->canvas);
    gl_fixture_assert_ok(f, qp_canvas_create(f->ctx, qp_gl_renderer(f->gl), &atlas, &f->canvas));
}

void gl_fixture_use_fresh_atlas(gl_fixture *f)
{
    gl_fixture_use_atlas(f, (qp_atlas_desc){.strategy = QP_STRATEGY_SHELF});
}

void gl_fixture_begin_frame(gl_fixture *f, qp_color background)
{
    assert_succeeds(qh_offscreen_bind_framebuffer(f->offscreen, f->target, f->view.width_px,
                                                  f->view.height_px, &error));
    qh_offscreen_clear(f->offscreen, background);
    gl_fixture_assert_ok(f, qp_frame_begin(f->canvas, &f->view));
}

void gl_fixture_draw_text(const gl_fixture *f, qp_font *font, float size_px, const char *utf8,
                          qp_placement placement, qp_color color)
{
    gl_fixture_assert_ok(f,
                         qp_draw_text(f->canvas, &(qp_text){utf8, .font = font, .size_px = size_px},
                                      &placement, &(qp_paint){.color = color}));
}

qh_image gl_fixture_end_frame(gl_fixture *f)
{
    gl_fixture_assert_ok(f, qp_frame_end(f->canvas));
    qh_image image;
    assert_succeeds(qh_offscreen_read_image(f->offscreen, &image, &error));
    return image;
}

size_t count_ink_pixels(const qh_image *image)
{
    size_t pixel_count = 0;
    for (size_t i = 0; i < qh_image_get_pixel_count(image); i++)
        pixel_count += memcmp(&image->pixels[i], image->pixels, sizeof(qp_color)) != 0;
    return pixel_count;
}

void assert_same_images(qh_image expected, qh_image actual)
{
    assert_true(count_ink_pixels(&expected) > 0);
    const qh_comparison comparison = qh_compare_images(&expected, &actual, nullptr);
    if (!comparison.match)
        fail_test("%s", qh_comparison_format_mismatch(&comparison, &expected, &actual));
    qh_image_free(&expected);
    qh_image_free(&actual);
}

static int set_up_fixture(void **state)
{
    gl_fixture *f = *state = &shared_fixture;
    f->view = (qp_view){
        .width_px = GL_FIXTURE_WIDTH_PX,
        .height_px = GL_FIXTURE_HEIGHT_PX,
        .view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
        .projection = {[0] = 0.75F, [5] = 1, [10] = -101.0F / 99, [11] = -1, [14] = -200.0F / 99}};
    const qp_gl_desc desc = {qh_offscreen_get_info(f->offscreen)->get_proc_address,
                             .pipeline = f->pipeline};
    f->fonts = qh_font_cache_create();
    f->ctx = qh_font_cache_get_context(f->fonts);
    gl_fixture_assert_ok(f, qp_gl_create(f->ctx, &desc, &f->gl));
    f->sans = gl_fixture_load_font(f, "DejaVuSans.ttf");
    f->canvas = nullptr;
    gl_fixture_use_fresh_atlas(f);
    return 0;
}

static int tear_down_fixture(void **state)
{
    const gl_fixture *f = *state;
    qp_gl_destroy(f->gl);
    qh_font_cache_destroy(f->fonts);
    return 0;
}

int gl_fixture_run_pipeline_tests(qp_pipeline pipeline, const struct CMUnitTest *tests,
                                  size_t test_count)
{
    gl_fixture *f = &shared_fixture;
    assert_succeeds(qh_offscreen_open(&offscreen_desc, &f->offscreen, &error));
    f->finder = qh_font_finder_create();
    f->pipeline = pipeline;
    int failure_count = 0;
    for (qh_target target = 0; target < QH_TARGET_COUNT; target++) {
        print_message("%s on %s\n", qp_pipeline_name(pipeline), qh_target_get_name(target));
        for (size_t i = 0; i < test_count; i++) {
            f->target = target; // The previous test may have changed the target.
            const struct CMUnitTest single_test[] = {
                {tests[i].name, tests[i].test_func, set_up_fixture, tear_down_fixture, nullptr}};
            failure_count += cmocka_run_group_tests(single_test, nullptr, nullptr);
        }
    }
    qh_font_finder_destroy(f->finder);
    qh_offscreen_close(f->offscreen);
    return failure_count;
}

int gl_fixture_run_tests(const struct CMUnitTest *tests, size_t test_count)
{
    int failure_count = 0;
    for (qp_pipeline pipeline = QP_PIPELINE_GPU; pipeline < QP_PIPELINE_COUNT; pipeline++)
        failure_count += gl_fixture_run_pipeline_tests(pipeline, tests, test_count);
    return failure_count;
}
