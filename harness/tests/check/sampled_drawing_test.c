// Tests that the invariance check of dense text rasterizes few quads, and still finds a fault in
// any draw list, and in the GL renderer's handling of any glyph.
#include "check/sampled_drawing.h"
#include "check/scene_checker.h"
#include "faults/fault_injector.h"
#include "test_fixture.h"

static constexpr int LINE_COUNT = 42;
static constexpr size_t GLYPH_COUNT = 96 * (size_t)LINE_COUNT;

static qh_scene_checker checker;

// The scene has one "@", which is its last glyph.
static void write_dense_scene(void)
{
    char *text =
        qh_format_string("size: [420, 390]\nbackground: '#fed'\nfonts: {a: DejaVuSans.ttf}\n"
                         "draw: [{size: 7, at: [2, 8], color: '#a03', text: \"");
    for (int i = 0; i < 4 * LINE_COUNT; i++) {
        char *longer = qh_format_string("%sabcdefghijklmnopqrstuvwx%s", text,
                                        i + 1 == 4 * LINE_COUNT ? "@\"}]"
                                        : i % 4 == 3            ? "\\n"
                                                                : "");
        free(text);
        text = longer;
    }
    write_text("s.yaml", text);
    free(text);
}

// Draws the scene through `fault` and then `filter`.
static void draw_scene(const qh_scene *scene, qp_atlas_desc atlas, const qh_fault *fault,
                       qh_sampling_filter *filter)
{
    qh_fault_injector injector = qh_fault_injector_create(fault);
    const qh_render_options options = {.atlas = atlas, .filter = &injector.filter};
    qh_scene_renderer renderer;
    assert_succeeds(
        qh_scene_renderer_init(&renderer, &checker.render_context, scene, &options, &error));
    filter->upload_only.filter.next = injector.filter.next;
    injector.filter.next = &filter->upload_only.filter.renderer;
    assert_succeeds(qh_scene_renderer_draw_frames(&renderer, 0, 1, &error));
    qh_scene_renderer_free(&renderer);
    qh_fault_injector_free(&injector);
}

// These faults change one quad in the middle of the scene, which is not in the first slice.
static qh_quad_copy *find_unsampled_quad(qh_draw_list_copy *list)
{
    return &list->quads.items[list->quads.count / 2];
}

static void move_quad(qh_draw_list_copy *list)
{
    find_unsampled_quad(list)->quad.origin.x += 1;
}

static void recolor_quad(qh_draw_list_copy *list)
{
    find_unsampled_quad(list)->quad.color.g += 1;
}

static void offset_quad_texels(qh_draw_list_copy *list)
{
    find_unsampled_quad(list)->quad.v += 1;
}

static void change_quad_blending(qh_draw_list_copy *list)
{
    find_unsampled_quad(list)->state.blend_source = QP_BLEND_SRC_ALPHA;
    find_unsampled_quad(list)->batch_id = SIZE_MAX;
}

static bool matches_baseline(const qh_scene *scene, qh_baseline *baseline, qp_atlas_desc atlas,
                             const qh_fault *fault)
{
    qh_sampling_filter filter = qh_sampling_filter_create(baseline, 0, 20);
    draw_scene(scene, atlas, fault, &filter);
    const bool matches = qh_sampling_filter_verify_image(&filter, checker.render_context.offscreen);
    qh_sampling_filter_free(&filter);
    return matches;
}

static void digest_finds_faults_outside_the_sample(void **)
{
    write_dense_scene();
    qh_scene scene;
    assert_succeeds(qh_scene_load(&scene, "s.yaml", checker.fonts, &error));
    const qh_fault no_fault = {.name = "none"};
    qh_baseline baseline = {};
    qh_sampling_filter filter = qh_sampling_filter_create_recording(&baseline);
    draw_scene(&scene, (qp_atlas_desc){.strategy = QP_STRATEGY_SHELF}, &no_fault, &filter);
    qh_image image;
    assert_succeeds(qh_offscreen_read_image(checker.render_context.offscreen, &image, &error));
    qh_sampling_filter_finish_recording(&filter, &image);
    qh_sampling_filter_free(&filter);
    assert_non_null(baseline.image);

    const qp_atlas_desc large = {.strategy = QP_STRATEGY_SKYLINE};
    const qp_atlas_desc small = {.strategy = QP_STRATEGY_RESET, .page_px = 32, .pages = 2};
    assert_true(matches_baseline(&scene, &baseline, large, &no_fault));
    assert_true(matches_baseline(&scene, &baseline, small, &no_fault));
    const qh_fault quad_faults[] = {{.inject = move_quad},
                                    {.inject = recolor_quad},
                                    {.inject = offset_quad_texels},
                                    {.inject = change_quad_blending}};
    for (size_t i = 0; i < QH_COUNT(quad_faults); i++)
        assert_false(matches_baseline(&scene, &baseline, large, &quad_faults[i]));

    size_t atlas_fault_count = 0;
    for (const qh_fault *fault = qh_faults; fault < qh_faults + QH_FAULT_COUNT; fault++) {
        if (!strstr("uploads-hoisted upload-dropped wrong-page glyph-dropped", fault->name))
            continue;
        assert_false(matches_baseline(&scene, &baseline, small, fault));
        atlas_fault_count++;
    }
    assert_int_equal(atlas_fault_count, 4);
    qh_baseline_free(&baseline);
    qh_image_free(&image);
    qh_scene_free(&scene);
}

typedef qp_status (*draw_fn)(qp_renderer *self, const qp_draw_list *list);
static draw_fn original_draw;
static size_t drawn_quad_count;

static qh_result check_with_gpu_draw_function(draw_fn draw)
{
    write_dense_scene();
    qp_renderer *renderer = qp_gl_renderer(
        qh_render_context_get_renderer(&checker.render_context, QP_PIPELINE_GPU, &(qh_error){}));
    original_draw = renderer->draw;
    renderer->draw = draw;
    const qh_result result = qh_scene_checker_run_checks(&checker, "s.yaml", "s");
    renderer->draw = original_draw;
    return result;
}

static qp_status count_quads(qp_renderer *self, const qp_draw_list *list)
{
    drawn_quad_count += list->quad_count;
    return original_draw(self, list);
}

static void rasterizes_a_fraction_of_the_quads(void **)
{
    qh_result result = check_with_gpu_draw_function(count_quads);
    assert_false(qh_result_has_failure(&result, QH_CHECK_INVARIANCE));
    assert_in_range(result.invariance_image_count, 30, 34);
    assert_in_range(drawn_quad_count, GLYPH_COUNT, 4 * GLYPH_COUNT);
    qh_result_free(&result);
}

// Only `glyph` makes this many batches, and its last one draws the last glyph of the scene.
static qp_status drop_last_of_many_batches(qp_renderer *self, const qp_draw_list *list)
{
    qp_draw_list modified = *list;
    if (list->batch_count > 20)
        modified.batch_count--;
    return original_draw(self, &modified);
}

static void finds_renderer_fault_in_a_glyph_that_occurs_once(void **)
{
    qh_result result = check_with_gpu_draw_function(drop_last_of_many_batches);
    assert_true(qh_result_has_failure(&result, QH_CHECK_INVARIANCE));
    assert_contains(result.failures.items[1].message, "--strategy glyph");
    qh_result_free(&result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        temp_directory_test(digest_finds_faults_outside_the_sample),
        temp_directory_test(rasterizes_a_fraction_of_the_quads),
        temp_directory_test(finds_renderer_fault_in_a_glyph_that_occurs_once),
    };
    assert_succeeds(qh_scene_checker_open(
        &checker, &(qh_scene_checker_desc){.output_directory = "out"}, &error));
    const int failed = cmocka_run_group_tests(tests, nullptr, nullptr);
    qh_scene_checker_close(&checker);
    return failed;
}
