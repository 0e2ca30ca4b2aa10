// Fails each allocation between loading a font and submitting a draw list, for text and sequences
// in every scalable mode.
#include "spy.h"

#include "base/context.h"

#include <stdio.h>
#include <string.h>

typedef struct test_case {
    char font_path[4096];
    qp_strategy strategy;
    qp_mode mode;
    qp_paint paint;
} test_case;

/// Each object is created on first use, so a retry resumes at the call that failed.
typedef struct test_objects {
    fixture *base;
    spy *spy;
    qp_canvas *canvas;
    qp_sequence *sequence;
    qp_font *font;
    qp_layout *layout;
    bool has_path_glyphs, has_posed_glyphs;
} test_objects;

static qp_status fill_sequence(test_objects *objects, const test_case *test)
{
    static const qp_path circle = {QP_PATH_CIRCLE, .radius_px = 40};
    qp_glyph_pose poses[8];
    for (size_t i = 0; i < ARRAY_LENGTH(poses); i++)
        poses[i] = (qp_glyph_pose){{[0] = 1, [5] = 1, [10] = 1, [12] = 9 * (float)i, [15] = 1},
                                   BLACK.color};
    if (!objects->has_path_glyphs)
        QP_TRY(qp_sequence_add_on_path(objects->sequence, objects->layout, &test->paint, &circle,
                                       QP_PATH_ALIGN_MIDDLE, &(double){}));
    objects->has_path_glyphs = true;
    if (!objects->has_posed_glyphs)
        QP_TRY(qp_sequence_add_glyphs(objects->sequence, objects->layout, poses));
    objects->has_posed_glyphs = true;
    return QP_OK;
}

static qp_status record_frame(const test_objects *objects, const test_case *test,
                              const qp_text *text)
{
    const qp_placement placement = {QP_SPACE_BILLBOARD, .x = 2,       .z = -9, .scale = 0.03F,
                                    .mode = test->mode, .depth_px = 4};
    spy_begin_frame(objects->base, objects->spy, objects->canvas);
    QP_TRY(qp_draw_rect(objects->canvas, (qp_rect){.width = 9, .height = 9}, BLACK.color));
    QP_TRY(qp_draw_text(objects->canvas, text, &placement, &test->paint));
    return qp_draw_sequence(objects->canvas, objects->sequence, &placement);
}

static qp_status create_and_draw(test_objects *objects, const test_case *test)
{
    qp_context *ctx = objects->base->ctx;
    if (!objects->sequence)
        QP_TRY(qp_sequence_create(ctx, &objects->sequence));
    if (!objects->font)
        QP_TRY(qp_font_create(ctx, &(qp_font_desc){.path = test->font_path}, &objects->font));
    const qp_text text = {"L7\U0001F600", .font = objects->font, .size_px = 20};
    if (!objects->layout)
        QP_TRY(qp_layout_create(ctx, &text, &objects->layout));
    QP_TRY(fill_sequence(objects, test));
    if (test->strategy == QP_STRATEGY_STATIC) {
        QP_TRY(record_frame(objects, test, &text));
        QP_TRY(qp_frame_preload(objects->canvas));
    }
    QP_TRY(record_frame(objects, test, &text));
    return qp_frame_end(objects->canvas);
}

/// Returns a checksum of the frame's quads that ignores their atlas coordinates.
static double compute_checksum(const spy *renderer)
{
    double sum = (double)renderer->quad_count;
    for (size_t i = 0; i < renderer->quad_count && i < SPY_MAX_QUADS; i++) {
        const qp_quad *quad = &renderer->quads[i];
        sum += (double)(i + 1) * (quad->origin.x + quad->origin.y + quad->width + quad->height);
    }
    return sum;
}

/// Only the allocation after `budget` fails, so an ignored failure changes the quads. Returns
/// true if the run needed at most `budget` allocations.
static bool run_with_budget(const test_case *test, size_t budget, double *expected_checksum)
{
    void *state = nullptr;
    assert_int_equal(fixture_setup(&state), 0);
    test_objects objects = {.base = state};
    const int pages = test->strategy == QP_STRATEGY_STATIC ? 8 : 1;
    objects.canvas = spy_create_canvas(
        objects.base, (qp_atlas_desc){test->strategy, .page_px = 128, .pages = pages},
        &objects.spy);
    test_heap *heap = &objects.base->heap;
    *heap = (test_heap){heap->allocator, .allocations_left = budget, .fails_once = true,
                        .live_bytes = heap->live_bytes};
    const qp_status status = create_and_draw(&objects, test);
    const bool is_within_budget = heap->allocation_count <= budget;
    heap->allocations_left = SIZE_MAX;
    if (status != QP_OK) {
        if (status != QP_ERR_NO_MEMORY || !strstr(qp_context_error(objects.base->ctx), "memory"))
            fail_msg("allocation %zu: status %d: %s", budget, status,
                     qp_context_error(objects.base->ctx));
        assert_ok(objects.base, create_and_draw(&objects, test));
    }
    assert_true(objects.spy->quad_count >= 4);
    if (*expected_checksum == 0)
        *expected_checksum = compute_checksum(objects.spy);
    if (compute_checksum(objects.spy) != *expected_checksum)
        fail_msg("allocation %zu: status %d, and the quads differ from the expected ones", budget,
                 status);
    fixture_teardown(&state);
    return is_within_budget;
}

static void fail_each_allocation(const char *font, test_case test)
{
    snprintf(test.font_path, sizeof test.font_path, "%s", find_font_path(font));
    double expected_checksum = 0;
    run_with_budget(&test, SIZE_MAX, &expected_checksum);
    size_t budget = 0;
    while (!run_with_budget(&test, budget, &expected_checksum))
        budget++;
    assert_true(budget > 0);
}

static const qp_paint ALL_EFFECTS = {.color = {.a = 255},
                                     .outline_color = {.r = 255, .a = 255},
                                     .outline_px = 1,
                                     .shadow_color = {.a = 99},
                                     .shadow_blur_px = 1};

static void lod_text_with_effects_survives_failures(void **)
{
    fail_each_allocation("DejaVuSansMono.ttf",
                         (test_case){.mode = QP_MODE_LOD, .paint = ALL_EFFECTS});
}

static void solid_text_in_a_static_atlas_survives_failures(void **)
{
    fail_each_allocation("DejaVuSansMono.ttf",
                         (test_case){"", QP_STRATEGY_STATIC, QP_MODE_SOLID, .paint = BLACK});
}

static void color_glyphs_survive_failures(void **)
{
    fail_each_allocation("NotoColorEmoji.ttf",
                         (test_case){"", QP_STRATEGY_GLYPH, QP_MODE_SDF, .paint = ALL_EFFECTS});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lod_text_with_effects_survives_failures),
        cmocka_unit_test(solid_text_in_a_static_atlas_survives_failures),
        cmocka_unit_test(color_glyphs_survive_failures),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
