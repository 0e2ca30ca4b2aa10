// Checks the GL renderer across context loss, concurrent threads and allocation failure.
#include "fixture.h"
#include "gl_fixture.h"

#include <pthread.h>
#include <stdio.h>

static constexpr int THREAD_COUNT = 3;
static constexpr int FRAMES_PER_THREAD = 8;

static char sans_path[PATH_MAX];

/// The objects that a program retains across frames and across GL contexts.
typedef struct retained_content {
    qp_context *ctx;
    qp_label *label;
    qp_sequence *sequence;
} retained_content;

typedef struct test_window {
    qh_offscreen *offscreen;
    qp_gl *gl;
    qp_canvas *canvas;
} test_window;

static bool create_content(retained_content *content)
{
    qp_text text = {"Sphinx of black quartz", .size_px = 20};
    const qp_paint paint = {.color = BLACK, .box_color = {255, 0, 0, 99}};
    const qp_path circle = {QP_PATH_CIRCLE, .center = {120, 100}, .radius_px = 50};
    return qp_context_create(nullptr, &content->ctx) == QP_OK &&
           qp_font_create(content->ctx, &(qp_font_desc){.path = sans_path}, &text.font) == QP_OK &&
           qp_label_create(content->ctx, &text, &(qp_placement){.y = 20}, &paint,
                           &content->label) == QP_OK &&
           qp_sequence_create(content->ctx, &content->sequence) == QP_OK &&
           qp_sequence_add_on_path(content->sequence, qp_label_layout(content->label),
                                   &(qp_paint){.color = BLACK}, &circle, QP_PATH_ALIGN_BASELINE,
                                   &(double){}) == QP_OK;
}

/// The renderer allocates its memory from `gl_ctx`.
static qp_status create_renderer(test_window *window, const retained_content *content,
                                 qp_context *gl_ctx, qp_pipeline pipeline)
{
    const qp_gl_desc desc = {qh_offscreen_get_info(window->offscreen)->get_proc_address,
                             .pipeline = pipeline};
    const qp_status status = qp_gl_create(gl_ctx, &desc, &window->gl);
    const qp_atlas_desc small_atlas = {.page_px = 64, .pages = 2};
    return status ? status
                  : qp_canvas_create(content->ctx, qp_gl_renderer(window->gl), &small_atlas,
                                     &window->canvas);
}

static bool open_window(test_window *window)
{
    qh_error error;
    *window = (test_window){};
    return qh_offscreen_open(nullptr, &window->offscreen, &error) &&
           qh_offscreen_bind_framebuffer(window->offscreen, QH_TARGET_BGRA, 240, 180, &error);
}

static void close_window(const test_window *window)
{
    qp_canvas_destroy(window->canvas);
    qp_gl_destroy(window->gl);
    qh_offscreen_close(window->offscreen);
}

static qp_status draw_frame(const test_window *window, const retained_content *content)
{
    qh_offscreen_clear(window->offscreen, WHITE);
    qp_status status =
        qp_frame_begin(window->canvas, &(qp_view){.width_px = 240, .height_px = 180});
    status = status ? status : qp_draw_label(window->canvas, content->label);
    status =
        status ? status : qp_draw_sequence(window->canvas, content->sequence, &(qp_placement){});
    return status ? status : qp_frame_end(window->canvas);
}

static qh_image render_image(const test_window *window, const retained_content *content)
{
    assert_int_equal(draw_frame(window, content), QP_OK);
    qh_image image;
    assert_succeeds(qh_offscreen_read_image(window->offscreen, &image, &error));
    return image;
}

static qh_image render_expected_image(void)
{
    retained_content content = {};
    test_window window;
    assert_true(create_content(&content));
    assert_true(open_window(&window));
    assert_int_equal(create_renderer(&window, &content, content.ctx, QP_PIPELINE_GPU), QP_OK);
    const qh_image image = render_image(&window, &content);
    close_window(&window);
    qp_context_destroy(content.ctx);
    return image;
}

static void labels_and_sequences_outlive_a_gl_context(void **)
{
    retained_content content = {};
    assert_true(create_content(&content));
    for (qp_pipeline pipeline = QP_PIPELINE_GPU; pipeline < QP_PIPELINE_COUNT; pipeline++) {
        test_window window;
        assert_true(open_window(&window));
        assert_int_equal(create_renderer(&window, &content, content.ctx, pipeline), QP_OK);
        const qh_image image = render_image(&window, &content);
        close_window(&window);
        assert_same_images(render_expected_image(), image);
    }
    qp_context_destroy(content.ctx);
}

static void abandoning_a_lost_renderer_does_not_affect_the_new_context(void **state)
{
    const fixture *f = *state;
    retained_content content = {};
    assert_true(create_content(&content));
    for (qp_pipeline pipeline = QP_PIPELINE_GPU; pipeline < QP_PIPELINE_COUNT; pipeline++) {
        test_window lost, next;
        assert_true(open_window(&lost));
        assert_int_equal(create_renderer(&lost, &content, f->ctx, pipeline), QP_OK);
        const qh_image before = render_image(&lost, &content);
        qh_offscreen_close(lost.offscreen);

        // The new context generates the same object names that the old renderer holds.
        assert_true(open_window(&next));
        assert_int_equal(create_renderer(&next, &content, content.ctx, pipeline), QP_OK);
        assert_int_equal(draw_frame(&next, &content), QP_OK);
        qp_gl_abandon(lost.gl);
        qp_canvas_destroy(lost.canvas);
        assert_same_images(before, render_image(&next, &content));
        close_window(&next);
    }
    qp_context_destroy(content.ctx);
}

static void each_allocation_of_the_renderer_may_fail(void **state)
{
    fixture *f = *state;
    retained_content content = {};
    assert_true(create_content(&content));
    for (qp_pipeline pipeline = QP_PIPELINE_GPU; pipeline < QP_PIPELINE_COUNT; pipeline++) {
        qp_status status = QP_ERR_NO_MEMORY;
        for (size_t allocation_budget = 0; status != QP_OK; allocation_budget++) {
            test_window window;
            assert_true(open_window(&window));
            f->heap.allocations_left = allocation_budget;
            status = create_renderer(&window, &content, f->ctx, pipeline);
            status = status ? status : draw_frame(&window, &content);
            assert_true(status == QP_ERR_NO_MEMORY || (status == QP_OK && allocation_budget > 1));

            f->heap.allocations_left = SIZE_MAX;
            if (!window.gl)
                assert_int_equal(create_renderer(&window, &content, f->ctx, pipeline), QP_OK);
            const qh_image image = render_image(&window, &content);
            close_window(&window);
            assert_same_images(render_expected_image(), image);
        }
    }
    qp_context_destroy(content.ctx);
}

// cmocka cannot assert on another thread, so a failure leaves the image empty.
static void *run_render_thread(void *image)
{
    retained_content content = {};
    test_window window = {};
    bool ok = create_content(&content) && open_window(&window) &&
              create_renderer(&window, &content, content.ctx, QP_PIPELINE_AUTO) == QP_OK;
    for (int frame = 0; ok && frame < FRAMES_PER_THREAD; frame++)
        ok = draw_frame(&window, &content) == QP_OK;
    if (ok)
        qh_offscreen_read_image(window.offscreen, image, &(qh_error){});
    close_window(&window);
    qp_context_destroy(content.ctx);
    return nullptr;
}

static void separate_contexts_work_on_separate_threads(void **)
{
    pthread_t threads[THREAD_COUNT];
    qh_image images[THREAD_COUNT] = {};
    for (int i = 0; i < THREAD_COUNT; i++)
        assert_int_equal(pthread_create(&threads[i], nullptr, run_render_thread, &images[i]), 0);
    for (int i = 0; i < THREAD_COUNT; i++)
        assert_int_equal(pthread_join(threads[i], nullptr), 0);
    for (int i = 0; i < THREAD_COUNT; i++)
        assert_same_images(render_expected_image(), images[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_and_sequences_outlive_a_gl_context),
        fixture_test(abandoning_a_lost_renderer_does_not_affect_the_new_context),
        fixture_test(each_allocation_of_the_renderer_may_fail),
        cmocka_unit_test(separate_contexts_work_on_separate_threads),
    };
    snprintf(sans_path, sizeof sans_path, "%s", find_font_path("DejaVuSans.ttf"));
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
