// Checks that what the `software` pipeline composes on the CPU, in run bitmaps,
// matches the `gpu` pipeline, which draws each glyph with GL.
#include "gl_fixture.h"

#include <stdlib.h>

static const char PANGRAMS[] =
    "Jolly gypsies quip (happily) about waxy fjords; the quick brown fox "
    "just sighs, puzzled by five dozen liquor jugs.";

typedef struct rng {
    unsigned short seed[3];
} rng;

static int generate_below(rng *random, int limit)
{
    return (int)(nrand48(random->seed) / 16 % limit);
}

static qp_color generate_opaque_color(rng *random)
{
    qp_color color = {.a = 255};
    color.r = (uint8_t)generate_below(random, 256);
    color.g = (uint8_t)generate_below(random, 256);
    color.b = (uint8_t)generate_below(random, 256);
    return color;
}

typedef void (*draw_callback)(gl_fixture *f, qp_font *font, rng *random);

static qh_image render_frame(gl_fixture *f, qp_gl *gl, draw_callback draw, qp_font *font,
                             rng random)
{
    qp_canvas_destroy(f->canvas);
    gl_fixture_assert_ok(f, qp_canvas_create(f->ctx, qp_gl_renderer(gl), nullptr, &f->canvas));
    gl_fixture_begin_frame(f, generate_below(&random, 3) ? generate_opaque_color(&random) : CLEAR);
    draw(f, font, &random);
    return gl_fixture_end_frame(f);
}

static void assert_within(const qh_image *expected, const qh_image *actual, qh_tolerance tolerance)
{
    const qh_comparison comparison = qh_compare_images(expected, actual, &tolerance);
    if (!comparison.match)
        fail_test("%s", qh_comparison_format_mismatch(&comparison, expected, actual));
}

static qp_gl *create_gpu_renderer(const gl_fixture *f)
{
    qp_gl *gpu_renderer = nullptr;
    const qp_gl_desc desc = {qh_offscreen_get_info(f->offscreen)->get_proc_address,
                             .pipeline = QP_PIPELINE_GPU};
    gl_fixture_assert_ok(f, qp_gl_create(f->ctx, &desc, &gpu_renderer));
    return gpu_renderer;
}

/// Compares 24 frames, in views of irregular sizes that clip the text. Where `has_many_layers`,
/// both pipelines accumulate rounding errors, so a few pixels may differ by up to 4 levels.
static void assert_matches_gpu_pipeline(gl_fixture *f, draw_callback draw, bool has_many_layers)
{
    qp_gl *gpu_renderer = create_gpu_renderer(f);
    qp_font *const fonts[] = {f->sans, gl_fixture_load_font(f, "NotoSerif-Italic.ttf")};
    for (unsigned short iteration = 0; iteration < 24; iteration++) {
        const rng random = {{iteration, 1, 2}};
        f->view.width_px = 301 + iteration;
        f->view.height_px = 203 + 5 * iteration;
        qh_image expected = render_frame(f, gpu_renderer, draw, fonts[iteration % 2], random);
        qh_image actual = render_frame(f, f->gl, draw, fonts[iteration % 2], random);
        const size_t ink_count = count_ink_pixels(&expected);
        assert_true(ink_count > 0);
        assert_within(&expected, &actual,
                      (qh_tolerance){.max_outliers = has_many_layers ? ink_count / 200 : 0});
        assert_within(&expected, &actual,
                      (qh_tolerance){QH_TOLERANCE_UNIFORM, .delta = QH_MAX_ROUNDING_DELTA});
        qh_image_free(&expected);
        qh_image_free(&actual);
        // Each glyph or run bitmap that is drawn counts as one hit or one miss.
        const qp_stats stats = qp_canvas_stats(f->canvas);
        assert_true(stats.hits + stats.misses < stats.glyphs / 2);
    }
    qp_gl_destroy(gpu_renderer);
}

/// The gaps between cells range from negative to wide, so that italics overlap adjacent cells.
static void draw_table(gl_fixture *f, qp_font *font, rng *random)
{
    for (int row = 0; row < 12; row++) {
        qp_color color = generate_opaque_color(random);
        for (float x = -15; x < 340;) {
            const char *start = PANGRAMS + generate_below(random, 100);
            const qp_text text = {start, start + 1 + generate_below(random, 6), font,
                                  .size_px = 22};
            qp_layout *layout = nullptr;
            gl_fixture_assert_ok(f, qp_layout_create(f->ctx, &text, &layout));
            color = generate_below(random, 3) ? generate_opaque_color(random) : color;
            gl_fixture_assert_ok(f,
                                 qp_draw_text(f->canvas, &text,
                                              &(qp_placement){.x = x, .y = (float)(8 + 28 * row)},
                                              &(qp_paint){.color = color}));
            x += qp_layout_get(layout)->bounds.width +
                 (float)generate_below(random, row % 2 ? 40 : 16) / 4 + (float)(row % 3 * 2 - 2);
            qp_layout_destroy(layout);
        }
    }
}

static void table_cells_of_many_colors_match(void **state)
{
    assert_matches_gpu_pipeline(*state, draw_table, false);
}

static void draw_boxes(gl_fixture *f, qp_font *font, rng *random)
{
    for (int i = 0; i < 24; i++) {
        const char *start = PANGRAMS + generate_below(random, 100);
        const qp_span suffix = {.start = 2 + (size_t)generate_below(random, 3),
                                .end = 7,
                                .color = generate_opaque_color(random)};
        const qp_text text = {start,         start + 7,        font,
                              .size_px = 16, .spans = &suffix, .span_count = 1};
        qp_paint paint = {.color = generate_opaque_color(random)};
        paint.box_color = generate_opaque_color(random);
        paint.box_color.a = (uint8_t)(255 - generate_below(random, 64));
        paint.box_padding_px = (float)generate_below(random, 4);
        const int column = i % 3, row = i / 3;
        const qp_placement placement = {.x = (float)(column * 120 - 5),
                                        .y = (float)(12 + row * 32)};
        gl_fixture_assert_ok(f, qp_draw_text(f->canvas, &text, &placement, &paint));
    }
}

static void boxes_with_several_runs_match(void **state)
{
    assert_matches_gpu_pipeline(*state, draw_boxes, false);
}

static void draw_rotated_page(gl_fixture *f, qp_font *font, rng *random, float line_height_px,
                              qp_color color)
{
    qp_placement placement = {.x = 150, .y = 100, .offset_x_px = -200};
    placement.rotate_deg = (float)generate_below(random, 3600) / 10 + 0.05F;
    placement.scale = 0.6F + (float)generate_below(random, 8) / 10;
    for (int line = -12; line < 12; line++) {
        placement.offset_y_px = (float)line * line_height_px;
        gl_fixture_draw_text(f, font, 12, PANGRAMS + 12 + line, placement, color);
    }
}

static void draw_one_page(gl_fixture *f, qp_font *font, rng *random)
{
    draw_rotated_page(f, font, random, 13, generate_opaque_color(random));
}

static void rotated_glyphs_match(void **state)
{
    assert_matches_gpu_pipeline(*state, draw_one_page, true);
}

static void draw_overlapping_lines(gl_fixture *f, qp_font *font, rng *random)
{
    draw_rotated_page(f, font, random, 4, generate_opaque_color(random));
}

static void overlapping_rotated_lines_match(void **state)
{
    assert_matches_gpu_pipeline(*state, draw_overlapping_lines, true);
}

static void draw_pages_between_other_text(gl_fixture *f, qp_font *font, rng *random)
{
    const qp_placement rotated = {.x = 20, .y = 120, .rotate_deg = 10};
    const qp_color color = generate_opaque_color(random);
    gl_fixture_draw_text(f, font, 90, "Under", rotated, color);
    draw_rotated_page(f, font, random, 14, color);
    gl_fixture_draw_text(f, font, 30, "between", rotated, (qp_color){0, 90, 0, 128});
    draw_rotated_page(f, font, random, 14, generate_opaque_color(random));
    gl_fixture_draw_text(f, font, 20, "over", rotated, generate_opaque_color(random));
}

static void overlapping_pages_keep_the_draw_order(void **state)
{
    assert_matches_gpu_pipeline(*state, draw_pages_between_other_text, true);
}

static void draw_page_with_outline_and_shadow(gl_fixture *f, qp_font *font, rng *random)
{
    qp_paint paint = {.outline_px = 1, .shadow_x_px = 1, .shadow_y_px = 1};
    paint.color = generate_opaque_color(random);
    paint.outline_color = generate_opaque_color(random);
    paint.shadow_color = generate_opaque_color(random);
    char page[12 * sizeof PANGRAMS] = "";
    for (size_t i = 0; i < sizeof page - 1; i++)
        page[i] = PANGRAMS[i % (sizeof PANGRAMS - 1)];
    const qp_text text = {page, .font = font, .size_px = 12, .wrap_px = 350};
    const qp_placement placement = {.x = 150,
                                    .y = 100,
                                    .anchor = QP_ANCHOR_CENTER,
                                    .rotate_deg = (float)generate_below(random, 360) + 0.5F};
    gl_fixture_assert_ok(f, qp_draw_text(f->canvas, &text, &placement, &paint));
}

static void rotated_glyphs_with_an_outline_and_a_shadow_match(void **state)
{
    assert_matches_gpu_pipeline(*state, draw_page_with_outline_and_shadow, true);
}

static qp_color generate_color(rng *random)
{
    qp_color color = generate_opaque_color(random);
    color.a = generate_below(random, 3) ? (uint8_t)generate_below(random, 256) : UINT8_MAX;
    return color;
}

/// Each text has a random mix of translucency, effects, emoji, transform, mode and clipping.
static void draw_mixed_styles(gl_fixture *f, qp_font *font, rng *random)
{
    qp_font *emoji_font = gl_fixture_load_font(f, "NotoColorEmoji.ttf");
    for (int i = 0; i < 16; i++) {
        const qp_span spans[] = {{2, 9, .color = generate_color(random)},
                                 {13, 17, .font = emoji_font}};
        qp_text text = {"affix jumpy, \U0001F389 fjord", .font = font, .spans = spans,
                        .span_count = 2};
        text.size_px = (float)(10 + generate_below(random, 20));
        qp_paint paint = {.box_padding_px = 2, .outline_px = 1.5F, .shadow_x_px = 2};
        paint.color = generate_color(random);
        paint.box_color = generate_below(random, 3) ? CLEAR : generate_color(random);
        paint.outline_color = generate_below(random, 3) ? CLEAR : generate_color(random);
        paint.shadow_color = generate_below(random, 3) ? CLEAR : generate_color(random);
        qp_placement placement = {.y = (float)(20 * i), .clip = {5, -9, 90, 11}};
        placement.x = (float)generate_below(random, 1200) / 4 - 50;
        placement.transparency = generate_below(random, 2) ? 0 : 0.4F;
        placement.rotate_deg = generate_below(random, 3) ? 0 : (float)generate_below(random, 40);
        placement.mode = generate_below(random, 4) ? QP_MODE_BITMAP : QP_MODE_SDF;
        placement.clipped = placement.rotate_deg == 0 && placement.mode == QP_MODE_BITMAP &&
                            generate_below(random, 3) == 0;
        gl_fixture_assert_ok(f, qp_draw_text(f->canvas, &text, &placement, &paint));
    }
}

static void mixed_styles_match(void **state)
{
    assert_matches_gpu_pipeline(*state, draw_mixed_styles, true);
}

/// The clip rectangles and the texels of the pixel font have edges on pixel centers. The last
/// lines fade, and their glyphs overlap.
static void draw_hard_edges(gl_fixture *f, qp_font *font, rng *random)
{
    qp_font *pixel_font = nullptr;
    const qp_font_desc desc = {.path = GOLDEN_DIRECTORY "/baked/fonts/packed.fnt",
                               .filter = QP_FILTER_NEAREST};
    gl_fixture_assert_ok(f, qp_font_create(f->ctx, &desc, &pixel_font));
    for (int i = 0; i < 8; i++) {
        qp_placement placement = {
            .y = (float)(20 + 30 * i), .scale = 1.5F, .clip = {5, -7, 120, 6}};
        placement.x = (float)generate_below(random, 100) / 2;
        placement.clipped = i % 2;
        qp_font *selected = i % 4 < 2 ? pixel_font : font;
        gl_fixture_draw_text(f, selected, selected == font ? 14 : qp_font_own_size(pixel_font),
                             "ABC DE ABC DE", placement, generate_opaque_color(random));
    }
    for (int i = 0; i < 4; i++) {
        const qp_text text = {"ABC DE", .font = i % 2 ? font : pixel_font, .size_px = 16,
                              .letter_spacing_px = -4};
        const qp_placement placement = {.x = 220.5F,
                                        .y = (float)(20 + 30 * i),
                                        .scale = 1.5F,
                                        .clipped = i > 0,
                                        .clip = {2, -7, 20, 6},
                                        .transparency = 0.25F};
        const qp_paint paint = {.color = generate_opaque_color(random)};
        gl_fixture_assert_ok(f, qp_draw_text(f->canvas, &text, &placement, &paint));
    }
    qp_font_destroy(pixel_font);
}

static void hard_edges_cover_the_same_pixels(void **state)
{
    assert_matches_gpu_pipeline(*state, draw_hard_edges, false);
}

/// Some of the planes are beyond the far plane, which clips them even on top.
static void draw_in_perspective(gl_fixture *f, qp_font *font, rng *random)
{
    for (int i = 0; i < 12; i++) {
        const float distance = (float)(2 + generate_below(random, i % 3 ? 20 : 300));
        qp_placement placement = {i % 2 ? QP_SPACE_BILLBOARD : QP_SPACE_PLANE, .z = -distance};
        placement.x = -distance * 0.3F;
        placement.y = distance * (float)(i - 6) * 0.06F;
        placement.scale = distance * (float)(15 + generate_below(random, 20)) * 1e-4F;
        placement.on_top = i % 4 < 2;
        gl_fixture_draw_text(f, font, 14, "Jolly gypsies quip", placement,
                             generate_opaque_color(random));
    }
}

static void billboards_and_facing_planes_match(void **state)
{
    assert_matches_gpu_pipeline(*state, draw_in_perspective, false);
}

/// The letters have two colors and some overlap, so their order shows.
static void draw_scattered_letters(gl_fixture *f, qp_font *font, rng *random)
{
    const qp_color colors[] = {generate_opaque_color(random), generate_opaque_color(random)};
    for (int i = 0; i < 400; i++) {
        qp_placement placement = {};
        placement.x = (float)generate_below(random, GL_FIXTURE_WIDTH_PX);
        placement.y = (float)generate_below(random, GL_FIXTURE_HEIGHT_PX);
        gl_fixture_draw_text(f, font, 16, i % 3 ? "W" : "g", placement, colors[i % 2]);
    }
}

static void scattered_letters_match_and_share_run_bitmaps(void **state)
{
    gl_fixture *f = *state;
    qp_gl *gpu_renderer = create_gpu_renderer(f);
    const rng random = {{3, 1, 2}};
    const qh_image expected =
        render_frame(f, gpu_renderer, draw_scattered_letters, f->sans, random);
    const qh_image actual = render_frame(f, f->gl, draw_scattered_letters, f->sans, random);
    const qp_stats stats = qp_canvas_stats(f->canvas);
    assert_true(stats.misses < stats.glyphs / 10);
    assert_same_images(expected, actual);
    qp_gl_destroy(gpu_renderer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(table_cells_of_many_colors_match),
        cmocka_unit_test(boxes_with_several_runs_match),
        cmocka_unit_test(scattered_letters_match_and_share_run_bitmaps),
        cmocka_unit_test(mixed_styles_match),
        cmocka_unit_test(hard_edges_cover_the_same_pixels),
        cmocka_unit_test(billboards_and_facing_planes_match),
        cmocka_unit_test(rotated_glyphs_match),
        cmocka_unit_test(overlapping_rotated_lines_match),
        cmocka_unit_test(overlapping_pages_keep_the_draw_order),
        cmocka_unit_test(rotated_glyphs_with_an_outline_and_a_shadow_match),
    };
    return gl_fixture_run_pipeline_tests(QP_PIPELINE_SOFTWARE, tests, sizeof tests / sizeof *tests);
}
