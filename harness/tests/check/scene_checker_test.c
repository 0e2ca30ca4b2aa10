// Tests that the reference check and the invariance check pass correct images and fail incorrect
// ones, and tests the details that a failure reports.
#include "check/scene_checker.h"
#include "faults/fault_injector.h"
#include "support/image/png_file.h"
#include "test_fixture.h"

#define SCENE_HEADER "size: [120, 70]\nfonts: {sans: DejaVuSans.ttf}\ncamera: {eye: [1, 2, 9]}\n"

static qh_scene_checker checker;

static qh_result check_scene_file(void)
{
    return qh_scene_checker_run_checks(&checker, "s.yaml", "s");
}

static void assert_only_golden_is_missing(const char *scene, bool expect_reference_check)
{
    write_text("s.yaml", scene);
    qh_result result = check_scene_file();
    if (result.failures.count != 1)
        fail_test("%s\n%s\n", scene,
                  result.failures.count ? result.failures.items[1].message : result.reason);
    assert_contains(result.failures.items[0].message, "s.png is missing");
    assert_int_equal(result.reference_checked, expect_reference_check);
    // Each of the 7 strategies gives 8 images, except `static` where the scene does not fit.
    assert_in_range(result.invariance_image_count, 48, 56);
    qh_result_free(&result);
}

static void edge_case_scenes_pass_reference_and_invariance_checks(void **)
{
    static const char *const scenes[] = {
        SCENE_HEADER "draw: [{text: faint, size: 40, at: [3.37, 50.5], color: '#ffffff02'}]",
        SCENE_HEADER
        "background: '#fff'\ndraw: [&a {text: pile, at: [9, 30], color: '#4080c010', "
        "box: {color: '#ff000005'}}, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a]",
        SCENE_HEADER "draw: [{text: g, size: 700, at: [60, 35], anchor: center}]",
        SCENE_HEADER
        "draw: [{text: specks, size: 0.4, at: [9, 9]}, {text: '', box: {color: '#000'}}]",
        SCENE_HEADER "draw: [{text: x, at: [60, 35], anchor: center, scale: 900, rotate: 33}]",
        SCENE_HEADER "draw: [{text: shrunk, size: 300, at: [9.3, 30], scale: 0.04, rotate: 11}]",
        SCENE_HEADER
        "draw: [{text: square, at: [20.5, 60], rotate: -90}, {text: full, rotate: 720, "
        "at: [-3.6, 5], box: {color: '#0f0', padding: 1.5}}]",
        "size: [120, 70]\nfonts: {a: [{file: Inter.var.ttf, axes: {wght: 800}, hinting: light},\n"
        "  {file: NotoSansCJK-Regular.ttc, hinting: light}]}\n"
        "draw: [{text: Hinted \u6c38, size: 13, at: [3.3, 20]}]",
        SCENE_HEADER
        "pixel_ratio: 1.5\ndraw: [{text: clip, at: [9.3, 20.2], underline: true, offset: [0.4, "
        "1],\n"
        "  clip: {at: [2.2, -7.7], size: [19, 11]}, shadow: {color: '#f00', offset: [0.6, 2]}}]",
        SCENE_HEADER
        "draw: [{text: \"two\\nlines\", at: [0, 0, 0], rotate: 40, scale: 1.3,\n"
        "  path: {spiral: {radii: [0, 30], turns: 1.5, counterclockwise: yes}, align: top}}]",
        SCENE_HEADER
        "frames: [[{text: a, at: [0, 0, 0], keep: k}], [{keep: k}, {keep: k, at: [9, 20]}]]",
    };
    for (size_t i = 0; i < QH_COUNT(scenes); i++)
        assert_only_golden_is_missing(scenes[i], true);
}

#define DRAW_15_TIMES(item)                                                                        \
    "draw: [&a " item ", *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a]"

static void layered_and_scaled_scenes_pass_reference_and_invariance_checks(void **)
{
    static const char *const scenes[] = {
        SCENE_HEADER "background: '#fff'\n" DRAW_15_TIMES(
            "{text: pile, at: [9, 30], color: '#4080c010', outline: "
            "{color: '#ff000005', width: 3}}"),
        SCENE_HEADER
        "background: '#888'\n" DRAW_15_TIMES("{text: a far billboard, size: 90, at: [-5, 0, 0], "
                                             "billboard: yes, scale: 0.017, color: '#0088ff30'}"),
        SCENE_HEADER
        "draw: [{text: x, at: [60, 35], anchor: center, scale: 90, rotate: 33, mode: sdf}]",
        "size: [60, 40]\nfonts: {a: NotoColorEmoji.ttf}\ndraw: [{text: A, at: [9, 30]}]",
    };
    for (size_t i = 0; i < QH_COUNT(scenes); i++)
        assert_only_golden_is_missing(scenes[i], true);
}

static void solid_text_skips_only_the_reference_check(void **)
{
    assert_only_golden_is_missing(
        SCENE_HEADER "draw: [{text: x, at: [0, 0, 0], billboard: yes, scale: 0.3, mode: solid}]",
        false);
}

static qh_image render_with_fault(const qh_scene *scene, const qh_fault *fault)
{
    qh_fault_injector injector = qh_fault_injector_create(fault);
    const qh_render_options options = {.atlas = scene->atlas, .filter = &injector.filter};
    qh_scene_renderer renderer;
    qh_image image;
    assert_succeeds(
        qh_scene_renderer_init(&renderer, &checker.render_context, scene, &options, &error) &&
        qh_scene_renderer_render_image(&renderer, 0, &image, &error));
    qh_scene_renderer_free(&renderer);
    qh_fault_injector_free(&injector);
    return image;
}

// This scene reveals every fault that does not need a cube.
static qh_scene load_fault_scene(void)
{
    write_text("s.yaml",
               SCENE_HEADER "atlas: {strategy: shelf, size: 32, pages: 2}\n"
                            "draw:\n"
                            "- {text: far, at: [0, 0, -1], box: {color: '#ff000080'}}\n"
                            "- {text: near, at: [0, 0, 1], box: {color: '#0000ff80'}}\n"
                            "- {text: ABCDEFGHIJ., at: [2, 16]}\n"
                            "- {text: KLMNOPQ, at: [2, 54], rotate: 5, color: '#ff800080'}\n");
    qh_scene scene;
    assert_succeeds(qh_scene_load(&scene, "s.yaml", checker.fonts, &error));
    return scene;
}

static void reference_check_detects_each_injected_fault(void **)
{
    qh_scene scene = load_fault_scene();
    qh_reference_output reference;
    assert_succeeds(qh_reference_render_scene(checker.rasterizer, &scene, &reference, &error));
    const qh_tolerance tolerance = {QH_TOLERANCE_PER_PIXEL,
                                    .tolerance_map = reference.surface.reference_tolerance_map};
    const qh_fault no_fault = {.name = "none"};
    for (size_t i = 0; i <= QH_FAULT_COUNT; i++) {
        const qh_fault *fault = i < QH_FAULT_COUNT ? &qh_faults[i] : &no_fault;
        const bool expect_match = fault == &no_fault ||
                                  strcmp(fault->name, "depth-test-off") == 0 ||
                                  strcmp(fault->name, "depth-writes-on") == 0;
        qh_image image = render_with_fault(&scene, fault);
        if (qh_compare_images(&reference.surface.image, &image, &tolerance).match != expect_match)
            fail_test("wrong comparison result with the fault %s\n", fault->name);
        qh_image_free(&image);
    }
    qh_surface_free(&reference.surface);
    qh_scene_free(&scene);
}

typedef qp_status (*draw_fn)(qp_renderer *self, const qp_draw_list *list);
static draw_fn original_draw;

// Checks the scene at `path` while `draw` replaces the draw function of one pipeline.
static qh_result check_with_draw_function(const char *path, qp_pipeline pipeline, draw_fn draw)
{
    qh_error error;
    qp_gl *gl = qh_render_context_get_renderer(&checker.render_context, pipeline, &error);
    if (!gl)
        fail_test("%s\n", error.message);
    qp_renderer *renderer = qp_gl_renderer(gl);
    original_draw = renderer->draw;
    renderer->draw = draw;
    const qh_result result = qh_scene_checker_run_checks(&checker, path, "s");
    renderer->draw = original_draw;
    return result;
}

// This draw function is correct until the atlas has a second page.
static qp_status drop_batches_after_second_page(qp_renderer *self, const qp_draw_list *list)
{
    qp_draw_list modified = *list;
    for (size_t i = 0; i < list->upload_count; i++)
        if (list->uploads[i].page > 0)
            modified.batch_count = 0;
    return original_draw(self, &modified);
}

// `string`, the first strategy with pages, must find the bug in both pipelines for any file name.
static void invariance_check_finds_a_second_page_bug_in_either_pipeline(void **)
{
    static const char *const paths[] = {"b.yaml", "c.yaml"};
    for (size_t i = 0; i < QH_COUNT(paths); i++) {
        write_text(paths[i],
                   SCENE_HEADER "draw: [{text: \"ABCDEF\\nGHIJKL\", size: 30, at: [0, 30]}]");
        for (qp_pipeline pipeline = QP_PIPELINE_GPU; pipeline < QP_PIPELINE_COUNT; pipeline++) {
            qh_result result =
                check_with_draw_function(paths[i], pipeline, drop_batches_after_second_page);
            assert_int_equal(result.failures.count, 2);
            assert_int_equal(result.failures.items[1].check, QH_CHECK_INVARIANCE);
            char *expected =
                qh_format_string("--strategy %s --atlas-size 64 --atlas-pages 2 --pipeline %s",
                                 qp_strategy_name(QP_STRATEGY_STRING), qp_pipeline_name(pipeline));
            assert_contains(result.failures.items[1].message, expected);
            assert_true(result.has_artifact[QH_ARTIFACT_INVARIANCE] &&
                        result.has_artifact[QH_ARTIFACT_DIFF]);
            free(expected);
            qh_result_free(&result);
        }
    }
}

// This draw function is correct until a frame finds all its glyphs in the atlas.
static qp_status drop_batches_without_uploads(qp_renderer *self, const qp_draw_list *list)
{
    qp_draw_list modified = *list;
    if (list->upload_count == 0)
        modified.batch_count = 0;
    return original_draw(self, &modified);
}

static void invariance_check_covers_warm_atlas_for_dense_text(void **)
{
    char *scene = qh_format_string(SCENE_HEADER "draw: [{text: \"%05000d\", at: [0, 30]}]", 0);
    write_text("s.yaml", scene);
    free(scene);
    for (qp_pipeline pipeline = QP_PIPELINE_GPU; pipeline < QP_PIPELINE_COUNT; pipeline++) {
        qh_result result =
            check_with_draw_function("s.yaml", pipeline, drop_batches_without_uploads);
        assert_int_equal(result.failures.count, 2);
        assert_contains(result.failures.items[1].message, qp_pipeline_name(pipeline));
        assert_contains(result.failures.items[1].message, ", warm");
        qh_result_free(&result);
    }
}

// The golden differs in one color glyph, at a byte offset above 255.
static void failure_names_the_character_and_the_changed_library(void **)
{
    char *text = qh_format_string("size: [120, 70]\nfonts: {a: NotoColorEmoji.ttf}\ndraw: [{text: "
                                  "\"%300s😀🍎🐝\", at: [110, 30], anchor: baseline-right}]",
                                  "");
    write_text("s.yaml", text);
    free(text);
    qh_result result = check_scene_file();
    qh_result_free(&result);
    qh_image image;
    qh_metadata metadata = {};
    assert_succeeds(qh_png_read_with_metadata("out/s.actual.png", &image, &metadata, &error));
    qh_image_get_row(&image, 25)[80] = (qp_color){};
    for (size_t i = 0; i < metadata.count; i++)
        if (strcmp(metadata.items[i].key, "FreeType") == 0)
            metadata.items[i].value[0] = '1';
    assert_succeeds(qh_png_write_with_metadata("s.png", &image, &metadata, &error));

    result = check_scene_file();
    char *failure_text = qh_result_format_failures(&result);
    assert_contains(failure_text, "1x1 at (80, 25): \"🍎\" in item 1");
    assert_contains(failure_text, "changed since the golden: FreeType was 1.");
    assert_null(strstr(failure_text, "HarfBuzz"));
    free(failure_text);
    qh_result_free(&result);
    qh_metadata_free(&metadata);
    qh_image_free(&image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        temp_directory_test(edge_case_scenes_pass_reference_and_invariance_checks),
        temp_directory_test(layered_and_scaled_scenes_pass_reference_and_invariance_checks),
        temp_directory_test(solid_text_skips_only_the_reference_check),
        temp_directory_test(reference_check_detects_each_injected_fault),
        temp_directory_test(invariance_check_finds_a_second_page_bug_in_either_pipeline),
        temp_directory_test(invariance_check_covers_warm_atlas_for_dense_text),
        temp_directory_test(failure_names_the_character_and_the_changed_library),
    };
    assert_succeeds(qh_scene_checker_open(
        &checker, &(qh_scene_checker_desc){.output_directory = "out"}, &error));
    const int failed = cmocka_run_group_tests(tests, nullptr, nullptr);
    qh_scene_checker_close(&checker);
    return failed;
}
