// Tests which changes of a golden's pixels pass, depending on the provenance of that golden.
#include "check/scene_checker.h"
#include "render/edge_colors.h"
#include "support/image/png_file.h"
#include "test_fixture.h"

// The right edge of the cube passes through the centers of column 60. Eight translucent rectangles
// cover pixel (5, 5), one covers (25, 5), and an opaque one covers eight others at (15, 5).
static const char scene[] =
    "size: [100, 100]\nbackground: '#202020'\ncamera: {fov: 90}\n"
    "draw: [{cube: {at: [0, 0, -1], size: [4.2, 4, 2], color: '#e0e0e0'}},\n"
    "  &a {rect: {size: [20, 10], color: '#80808020'}}, *a, *a, *a, *a, *a, *a, *a,\n"
    "  {rect: {at: [10, 0], size: [10, 10], color: '#808080'}},\n"
    "  {rect: {at: [20, 0], size: [10, 10], color: '#80808020'}}]";
static const qp_color BACKGROUND = {32, 32, 32, 255}, CUBE = {224, 224, 224, 255};

static qh_scene_checker checker;
static const char *extra_scene_keys = "";

/// The golden's provenance is that of the current run, with `key` set to `value`.
typedef struct provenance_change {
    const char *key, *value;
    const char *first_omitted_key; ///< Unless it is NULL, this key and later ones are removed.
} provenance_change;

static const provenance_change OTHER_DRIVER = {"Renderer", .value = "another driver"};

static qh_status check_scene(void)
{
    qh_result result = qh_scene_checker_run_checks(&checker, "s.yaml", "s");
    const qh_status status = result.status;
    qh_result_free(&result);
    return status;
}

// The caller frees the image and `provenance`.
static qh_image render_scene(qh_metadata *provenance)
{
    char *text = qh_format_string("%s\n%s", scene, extra_scene_keys);
    write_text("s.yaml", text);
    free(text);
    remove("s.png");
    assert_int_equal(check_scene(), QH_STATUS_FAIL);
    qh_image image;
    assert_succeeds(qh_png_read_with_metadata("out/s.actual.png", &image, provenance, &error));
    return image;
}

static qp_color get_pixel(int x, int y)
{
    qh_metadata provenance = {};
    qh_image image = render_scene(&provenance);
    const qp_color color = qh_image_get_row(&image, y)[x];
    qh_image_free(&image);
    qh_metadata_free(&provenance);
    return color;
}

// Returns whether the scene passes against a golden that has `color` at (x, y).
static bool passes_with_pixel(provenance_change change, int x, int y, qp_color color)
{
    qh_metadata original = {}, changed = {};
    qh_image image = render_scene(&original);
    qh_image_get_row(&image, y)[x] = color;
    for (size_t i = 0; i < original.count; i++) {
        const qh_metadata_entry *entry = &original.items[i];
        if (change.first_omitted_key && strcmp(entry->key, change.first_omitted_key) == 0)
            break;
        const bool is_changed = change.key && strcmp(entry->key, change.key) == 0;
        qh_metadata_add(&changed, entry->key, is_changed ? change.value : entry->value);
    }
    assert_succeeds(qh_png_write_with_metadata("s.png", &image, &changed, &error));
    qh_image_free(&image);
    qh_metadata_free(&original);
    qh_metadata_free(&changed);
    return check_scene() == QH_STATUS_PASS;
}

static bool passes_with_delta(provenance_change change, int x, int y, uint8_t delta)
{
    qp_color color = get_pixel(x, y);
    color.g += delta;
    return passes_with_pixel(change, x, y, color);
}

static bool passes_with_flipped_edge(provenance_change change)
{
    return passes_with_pixel(change, 60, 50,
                             qh_is_same_color(get_pixel(60, 50), CUBE) ? BACKGROUND : CUBE);
}

static void widens_if_driver_or_settings_differ(void **)
{
    const provenance_change changes[] = {OTHER_DRIVER,
                                         {"Mesa", .value = "1.0"},
                                         {"quadproof", .value = "0.1.9"},
                                         {.first_omitted_key = "quadproof"},
                                         {"Pipeline", .value = "gpu"},
                                         {"Target", .value = "bgra"},
                                         {"Atlas", .value = "--strategy string"},
                                         {"Renderer", "another driver", "Pipeline"}};
    for (size_t i = 0; i < QH_COUNT(changes); i++) {
        assert_true(passes_with_delta(changes[i], 5, 5, 5));
        assert_true(passes_with_flipped_edge(changes[i]));
    }
}

static void widens_nothing_unless_a_difference_is_known(void **)
{
    // An image editor may remove some or all of the provenance.
    const provenance_change changes[] = {{},
                                         {"FreeType", .value = "1.0"},
                                         {.first_omitted_key = "Pipeline"},
                                         {.first_omitted_key = "Renderer"}};
    for (size_t i = 0; i < QH_COUNT(changes); i++) {
        assert_true(passes_with_delta(changes[i], 5, 5, 2));
        assert_false(passes_with_delta(changes[i], 5, 5, 3));
        assert_false(passes_with_flipped_edge(changes[i]));
    }
}

static void golden_without_pipeline_is_taken_to_have_the_default(void **)
{
    checker.desc.settings.pipeline = QP_PIPELINE_GPU;
    const bool passes =
        passes_with_delta((provenance_change){.first_omitted_key = "Pipeline"}, 5, 5, 5);
    checker.desc.settings.pipeline = QP_PIPELINE_AUTO;
    assert_true(passes);
}

static void widens_nothing_if_scene_requires_exact_match(void **)
{
    extra_scene_keys = "tolerance: {delta: 0, why: exact}";
    const bool passes = passes_with_delta(OTHER_DRIVER, 5, 5, 1);
    extra_scene_keys = "";
    assert_false(passes);
}

static void widens_only_under_visible_layers(void **)
{
    assert_false(passes_with_delta(OTHER_DRIVER, 5, 5, 9));
    assert_false(passes_with_delta(OTHER_DRIVER, 15, 5, 3));
    assert_false(passes_with_delta(OTHER_DRIVER, 25, 5, 3));
    assert_false(passes_with_delta(OTHER_DRIVER, 50, 50, 3));
    assert_false(passes_with_delta(OTHER_DRIVER, 90, 90, 3));
}

static void flip_must_lie_on_the_edge_and_have_an_adjacent_color(void **)
{
    assert_false(passes_with_pixel(OTHER_DRIVER, 60, 50, (qp_color){100, 100, 100, 255}));
    assert_false(passes_with_pixel(OTHER_DRIVER, 59, 50, BACKGROUND));
    assert_false(passes_with_pixel(OTHER_DRIVER, 61, 50, CUBE));
}

static void stops_rendering_once_every_mismatch_is_explained(void **)
{
    write_text("s.yaml", scene);
    qh_scene loaded_scene;
    assert_succeeds(qh_scene_load(&loaded_scene, "s.yaml", checker.fonts, &error));
    qh_edge_colors edge_colors = {};
    qh_pixel_mismatch items[] = {{50 * 100 + 60, BACKGROUND, CUBE, 0},
                                 {50 * 100 + 59, BACKGROUND, CUBE, 0}};
    qh_pixel_mismatch_list mismatches = {.items = items, .count = 1};
    assert_succeeds(qh_edge_colors_collect(&edge_colors, &checker.render_context, &loaded_scene,
                                           &mismatches, &error));
    assert_true(qh_edge_colors_explain_mismatch(&edge_colors, &items[0]));
    assert_in_range(edge_colors.rendering_count, 2, 16);

    // No rendering explains the second pixel, which lies inside the cube.
    mismatches.count = 2;
    assert_succeeds(qh_edge_colors_collect(&edge_colors, &checker.render_context, &loaded_scene,
                                           &mismatches, &error));
    assert_true(qh_edge_colors_explain_mismatch(&edge_colors, &items[0]));
    assert_false(qh_edge_colors_explain_mismatch(&edge_colors, &items[1]));
    assert_int_equal(edge_colors.rendering_count, 1 + 64);
    qh_edge_colors_free(&edge_colors);
    qh_scene_free(&loaded_scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        temp_directory_test(widens_if_driver_or_settings_differ),
        temp_directory_test(widens_nothing_unless_a_difference_is_known),
        temp_directory_test(golden_without_pipeline_is_taken_to_have_the_default),
        temp_directory_test(widens_nothing_if_scene_requires_exact_match),
        temp_directory_test(widens_only_under_visible_layers),
        temp_directory_test(flip_must_lie_on_the_edge_and_have_an_adjacent_color),
        temp_directory_test(stops_rendering_once_every_mismatch_is_explained),
    };
    assert_succeeds(qh_scene_checker_open(
        &checker, &(qh_scene_checker_desc){.output_directory = "out", .skip_invariance = true},
        &error));
    const int failed = cmocka_run_group_tests(tests, nullptr, nullptr);
    qh_scene_checker_close(&checker);
    return failed;
}
