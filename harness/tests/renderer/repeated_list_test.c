// Checks draw lists that the frame cache resubmits, with a filter in front of the GL renderer.
#include "gl_fixture.h"
#include "render/draw_list_filter.h"

static bool was_last_list_repeated;

static qp_status record_and_filter_list(qp_renderer *renderer, const qp_draw_list *list)
{
    was_last_list_repeated = list->repeated_quads != nullptr;
    return qh_upload_only_filter_draw(renderer, list);
}

static void a_label_may_change_while_a_filter_discards_its_quads(void **state)
{
    gl_fixture *f = *state;
    qp_renderer *gl_renderer = qp_gl_renderer(f->gl);
    qh_upload_only_filter upload_filter = {
        .filter = {{gl_renderer->capabilities, .draw = record_and_filter_list},
                   .next = gl_renderer}};
    qp_text text = {"score 10", .font = f->sans, .size_px = 20};
    const qp_placement placement = {.x = 10, .y = 30};
    const qp_paint paint = {.color = BLACK};
    qp_label *label = nullptr;
    gl_fixture_assert_ok(f, qp_label_create(f->ctx, &text, &placement, &paint, &label));
    gl_fixture_begin_frame(f, WHITE);
    text.utf8 = "score 99";
    gl_fixture_assert_ok(f, qp_draw_text(f->canvas, &text, &placement, &paint));
    const qh_image expected = gl_fixture_end_frame(f);

    qp_canvas_destroy(f->canvas);
    gl_fixture_assert_ok(
        f, qp_canvas_create(f->ctx, &upload_filter.filter.renderer, nullptr, &f->canvas));
    qh_image last_image = {};
    for (int frame = 0; frame < 7; frame++) {
        upload_filter.enabled = frame >= 3 && frame < 6;
        if (frame == 3)
            gl_fixture_assert_ok(f, qp_label_set(label, &text, nullptr, nullptr));
        gl_fixture_begin_frame(f, WHITE);
        gl_fixture_assert_ok(f, qp_draw_label(f->canvas, label));
        qh_image_free(&last_image);
        last_image = gl_fixture_end_frame(f);
    }
    assert_true(was_last_list_repeated);
    gl_fixture_use_fresh_atlas(f);
    assert_same_images(expected, last_image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_label_may_change_while_a_filter_discards_its_quads),
    };
    return gl_fixture_run_tests(tests, sizeof tests / sizeof *tests);
}
