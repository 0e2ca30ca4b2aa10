// Tests that the reference renderer's tolerances admit the library's image of each feature, and
// reject an image with one small error in that feature.
#include "reference/reference.h"
#include "render/scene_renderer.h"
#include "test_fixture.h"

#define FONT(name) "'" GOLDEN_DIRECTORY "/" name "'"
#define SANS "DejaVuSans.ttf"

/// One error: the first occurrence of `from` in the scene's items is replaced by `to`.
typedef struct mutation {
    const char *from, *to;
} mutation;

static constexpr int MAX_MUTATIONS = 8;

typedef struct feature {
    const char *font, *items;
    mutation mutations[MAX_MUTATIONS];
} feature;

static qh_font_cache *fonts;
static qh_glyph_rasterizer *rasterizer;
static qh_render_context render_context;

static qh_scene load_scene(const char *font, const char *items)
{
    char *source = qh_format_string("size: [120, 70]\nbackground: '#fff'\nfonts: {a: %s}\n"
                                    "camera: {eye: [0, 0, 10], fov: 38.58}\ndraw: [%s]\n",
                                    font, items);
    write_text("scene.yaml", source);
    free(source);
    qh_scene scene;
    assert_succeeds(qh_scene_load(&scene, "scene.yaml", fonts, &error));
    return scene;
}

static qh_reference_output render_reference(const char *font, const char *items)
{
    qh_scene scene = load_scene(font, items);
    qh_reference_output reference;
    assert_succeeds(qh_reference_render_scene(rasterizer, &scene, &reference, &error));
    qh_scene_free(&scene);
    return reference;
}

static bool matches_reference(const qh_surface *reference, const char *font, const char *items,
                              qp_pipeline pipeline)
{
    qh_scene scene = load_scene(font, items);
    qh_scene_renderer renderer;
    qh_image image;
    assert_succeeds(qh_scene_renderer_init(&renderer, &render_context, &scene,
                                           &(qh_render_options){.pipeline = pipeline}, &error) &&
                    qh_scene_renderer_render_image(&renderer, 0, &image, &error));
    const qh_tolerance tolerance = {QH_TOLERANCE_PER_PIXEL,
                                    .tolerance_map = reference->reference_tolerance_map};
    const bool match = qh_compare_images(&reference->image, &image, &tolerance).match;
    qh_image_free(&image);
    qh_scene_renderer_free(&renderer);
    qh_scene_free(&scene);
    return match;
}

static void check_feature(const feature *tested)
{
    qh_reference_output reference = render_reference(tested->font, tested->items);
    assert_null(reference.unsupported_reason);
    if (!matches_reference(&reference.surface, tested->font, tested->items, QP_PIPELINE_GPU) ||
        !matches_reference(&reference.surface, tested->font, tested->items, QP_PIPELINE_SOFTWARE))
        fail_test("the correct image fails: %s\n", tested->items);
    for (int i = 0; i < MAX_MUTATIONS && tested->mutations[i].from; i++) {
        const mutation *change = &tested->mutations[i];
        assert_contains(tested->items, change->from);
        const char *start = strstr(tested->items, change->from);
        char *items = qh_format_string("%.*s%s%s", (int)(start - tested->items), tested->items,
                                       change->to, start + strlen(change->from));
        if (matches_reference(&reference.surface, tested->font, items, QP_PIPELINE_AUTO))
            fail_test("the incorrect image passes: %s\nwith \"%s\" for \"%s\"\n", tested->items,
                      change->to, change->from);
        free(items);
    }
    qh_surface_free(&reference.surface);
}

// Checks `Hag.` with the further item keys `keys`. The errors are a missing period, a shift of half
// a pixel, a color that is off by 16 levels, and `extra`.
static void check_text(const char *font, const char *keys, mutation extra, mutation second_extra)
{
    char *items = qh_format_string("{text: Hag., at: [20, 45], color: '#204080', %s}", keys);
    check_feature(&(feature){
        font,
        items,
        {{"Hag.", "Hag"}, {"[20,", "[20.5,"}, {"#204080", "#205080"}, extra, second_extra}});
    free(items);
}

static void outlines_reject_a_wrong_width_or_color(void **)
{
    static const char *const placements[] = {"mode: bitmap", "rotate: 20", "mode: lod", "mode: sdf",
                                             "mode: curves"};
    for (size_t i = 0; i < QH_COUNT(placements); i++) {
        char *keys =
            qh_format_string("size: 24, outline: {color: '#f00', width: 2}, %s", placements[i]);
        check_text(SANS, keys, (mutation){"width: 2", "width: 2.25"},
                   (mutation){"width: 2", "width: 1.7"});
        check_text(SANS, keys, (mutation){"#f00", "#e00"}, (mutation){});
        free(keys);
    }
}

static void shadows_reject_a_wrong_blur_or_offset(void **)
{
    static const char *const modes[] = {"bitmap", "lod", "sdf", "curves"};
    for (size_t i = 0; i < QH_COUNT(modes); i++) {
        char *keys = qh_format_string(
            "size: 32, mode: %s, shadow: {color: '#000', offset: [3, 3], blur: 3}", modes[i]);
        check_text(SANS, keys, (mutation){"blur: 3", "blur: 3.6"},
                   (mutation){"blur: 3", "blur: 2.4"});
        check_text(SANS, keys, (mutation){"[3, 3]", "[3, 3.5]"}, (mutation){});
        free(keys);
    }
}

static void scalable_modes_reject_a_magnified_bitmap(void **)
{
    static const char *const modes[] = {"lod", "sdf", "curves"};
    static const char *const font_names[] = {SANS, "NotoSerifCJK-Regular.ttc", "Inter.var.ttf"};
    for (size_t i = 0; i < QH_COUNT(modes); i++) {
        char *keys = qh_format_string("size: 12, scale: 3, rotate: -10, mode: %s", modes[i]);
        for (size_t font = 0; font < QH_COUNT(font_names); font++)
            check_text(font_names[font], keys, (mutation){modes[i], "bitmap"},
                       (mutation){"45]", "45.25]"});
        free(keys);
    }
}

static void baked_and_bitmap_fonts_reject_a_wrong_size_or_outline(void **)
{
    static const char *const font_names[] = {
        FONT("baked/fonts/sans.fnt"), FONT("baked/fonts/serif.ftx"), FONT("baked/fonts/pixel.fnt"),
        FONT("baked/fonts/outlined.fnt"), FONT("fonts/pixel.bdf")};
    for (size_t i = 0; i < QH_COUNT(font_names); i++) {
        check_text(font_names[i], "size: 21", (mutation){"21", "22"}, (mutation){});
        check_text(font_names[i], "size: 16, rotate: 7, outline: {color: '#f00', width: 2}",
                   (mutation){"width: 2", "width: 2.25"}, (mutation){"rotate: 7", "rotate: 8"});
    }
}

static void color_glyphs_and_missing_boxes_reject_small_errors(void **)
{
    static const feature features[] = {
        {"NotoColorEmoji.ttf",
         "{text: \U0001F600\U0001F680, size: 30, at: [20, 45], color: '#000000f0'}",
         {{"\U0001F680", ""}, {"\U0001F600", "\U0001F603"}, {"20,", "20.25,"}, {"f0'", "e8'"}}},
        {"NotoColorEmoji.ttf",
         "{text: \U0001F680, size: 20, scale: 2, at: [20, 45], mode: sdf, "
         "outline: {color: '#000', width: 2}}",
         {{"width: 2", "width: 2.25"}, {"20,", "20.5,"}, {"sdf", "bitmap"}}},
        {FONT("fonts/layers.ttf"),
         "{text: AB, size: 30, at: [20, 45], shadow: {color: '#0f0', offset: [4, 4]}}",
         {{"AB", "A"}, {"AB", "BA"}, {"[20,", "[20.5,"}, {"#0f0", "#0e0"}}},
        // This font has no letters, and its .notdef glyph is empty.
        {"NotoColorEmoji.ttf",
         "{text: AB, size: 30, at: [20, 45]}",
         {{"AB", "A"}, {"30", "32"}, {"[20,", "[21,"}}},
    };
    for (size_t i = 0; i < QH_COUNT(features); i++)
        check_feature(&features[i]);
}

static void glyph_matrices_and_rotated_clips_reject_small_errors(void **)
{
    check_text(SANS, "size: 24, glyphs: [{matrix: {rotate: [0, 30, 10]}}, {color: '#f00'}]",
               (mutation){"10]", "12]"}, (mutation){"#f00", "#e00"});
    check_text(SANS, "size: 24, rotate: 15, clip: {at: [3, -12], size: [60, 14]}",
               (mutation){"-12]", "-12.25]"}, (mutation){"[3,", "[3.5,"});
    check_text(SANS, "size: 24, path: {spiral: {radii: [20, 30], turns: 900}}",
               (mutation){"[20, 30]", "[21, 30]"}, (mutation){});
}

// At z = 0, one world unit is 10 pixels.
static void world_items_reject_a_wrong_position_or_depth_order(void **)
{
    static const feature features[] = {
        {SANS,
         "{cube: {at: [2, -1, 0], size: 2, color: '#80c080'}}, "
         "{cube: {at: [3, 0, -1], size: 2, color: '#00f'}}, {text: Hidden, at: [-2, -1, 0]}",
         {{"[2, -1, 0]", "[2.05, -1, 0]"},
          {"#80c080", "#80c480"},
          {"[3, 0, -1]", "[3, 0, 0.5]"},
          {"Hidden", "Hidden, on_top: true"},
          {"Hidden", "Hidden, pull: 2"}}},
        {SANS,
         "{text: Near, at: [-3, 0, 0], billboard: true, scale: 0.15, color: '#f00', pull: 0}, "
         "{text: Far, at: [-3, 0, -1], billboard: true, scale: 0.2, box: {color: '#0000ff80'}}",
         {{"Near", "Nea"},
          {"[-3, 0, 0]", "[-3, 0.05, 0]"},
          {"#f00", "#e00"},
          {"Far", "Far, pull: 2"}}},
        {SANS,
         "{cube: {at: [0, 0, 0], size: 2, color: '#ccc'}}, {text: Through, size: 20, scale: 0.1, "
         "anchor: center, plane: {rotate: [0, 50, 0]}, mode: curves, pull: 0}",
         {{"Through", "Throuqh"}, {"50", "52"}, {"pull: 0", "pull: 0.3"}}},
        // This plane extends behind the eye.
        {SANS,
         "{text: H, size: 300, scale: 0.2, anchor: center, mode: sdf, box: {color: '#0f0'}, "
         "plane: {rotate: [-90, 0, 0], translate: [0, -2, 0]}}",
         {{"-2", "-2.1"}, {"#0f0", "#0e0"}, {"text: H", "text: N"}}},
    };
    for (size_t i = 0; i < QH_COUNT(features); i++)
        check_feature(&features[i]);
}

// The `u` of DejaVu Sans has a contour of one point above its opening.
static void contour_of_one_point_has_no_outline(void **)
{
    check_feature(
        &(feature){SANS, "{text: u, size: 60, at: [20, 55], outline: {width: 3, color: '#000'}}",
                   .mutations = {}});
}

// At 23 px, an edge of the missing-glyph box falls on a pixel center.
static void nearest_scaling_resolves_ties_like_the_library(void **)
{
    check_feature(
        &(feature){FONT("baked/fonts/pixel.fnt"),
                   "{text: Go \U0001F600\U0001F680, size: 23, at: [7.12, 39.72], scale: 2.75, "
                   "path: {circle: {radius: 38.82, start: -164, counterclockwise: true}}}",
                   .mutations = {}});
}

static void tolerance_is_zero_away_from_ink_and_small_inside_it(void **)
{
    static const char *const modes[] = {"bitmap", "lod", "sdf", "curves"};
    for (size_t i = 0; i < QH_COUNT(modes); i++) {
        char *items = qh_format_string(
            "{text: O, size: 80, at: [20, 64], mode: %s, outline: {color: '#f00', width: 2}}",
            modes[i]);
        qh_reference_output reference = render_reference(SANS, items);
        const uint8_t *row = reference.surface.reference_tolerance_map + 35 * 120;
        assert_int_equal(qh_image_get_row(&reference.surface.image, 35)[28].r, 0);
        assert_in_range(row[28], 2, 4);
        assert_int_equal(row[51], 0);
        assert_int_equal(row[20], 0);
        qh_surface_free(&reference.surface);
        free(items);
    }
}

static void solid_text_is_unsupported(void **)
{
    qh_reference_output reference =
        render_reference(SANS, "{text: a, at: [0, 0, 0], billboard: true, mode: solid}");
    assert_contains(reference.unsupported_reason, "solid text");
    qh_surface_free(&reference.surface);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        temp_directory_test(outlines_reject_a_wrong_width_or_color),
        temp_directory_test(shadows_reject_a_wrong_blur_or_offset),
        temp_directory_test(scalable_modes_reject_a_magnified_bitmap),
        temp_directory_test(baked_and_bitmap_fonts_reject_a_wrong_size_or_outline),
        temp_directory_test(color_glyphs_and_missing_boxes_reject_small_errors),
        temp_directory_test(glyph_matrices_and_rotated_clips_reject_small_errors),
        temp_directory_test(world_items_reject_a_wrong_position_or_depth_order),
        temp_directory_test(contour_of_one_point_has_no_outline),
        temp_directory_test(nearest_scaling_resolves_ties_like_the_library),
        temp_directory_test(tolerance_is_zero_away_from_ink_and_small_inside_it),
        temp_directory_test(solid_text_is_unsupported),
    };
    fonts = qh_font_cache_create();
    rasterizer = qh_glyph_rasterizer_create(fonts);
    assert_succeeds(qh_render_context_open(&render_context, qh_font_cache_get_context(fonts),
                                           QH_GL_BACKEND_AUTO, &error));
    const int failure_count = cmocka_run_group_tests(tests, nullptr, nullptr);
    qh_render_context_close(&render_context);
    qh_glyph_rasterizer_destroy(rasterizer);
    qh_font_cache_destroy(fonts);
    return failure_count;
}
