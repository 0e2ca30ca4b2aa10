#include "fixture_text.h"
#include "layout/cull.h"

static constexpr size_t REPEAT_COUNT = 1000;

/// Lays out `unit` REPEAT_COUNT times. The first byte of each copy is larger and decorated.
static qp_layout *create_repeated_layout(fixture *f, const char *unit, float spacing_px)
{
    static char utf8[REPEAT_COUNT * 32];
    static qp_span spans[REPEAT_COUNT];
    const size_t length = strlen(unit);
    for (size_t i = 0; i < REPEAT_COUNT; i++) {
        memcpy(utf8 + i * length, unit, length + 1);
        spans[i] = (qp_span){i * length, i * length + 1, .size_px = 20, .underline = true,
                             .background = {1, 2, 3, 255}};
    }
    return fixture_create_layout(f, (qp_text){utf8, .font = fixture_load_font(f, NOTO),
                                              .size_px = 12, .letter_spacing_px = spacing_px,
                                              .spans = spans, .span_count = REPEAT_COUNT});
}

static size_t count_glyphs_near(const qp_layout_view *view, qp_dbox box)
{
    size_t count = 0;
    for (const qp_run *run = view->runs; run < view->runs + view->run_count; run++) {
        const qp_dbox origins = qp_dbox_expand(box, run->font->metrics.max_extent *
                                                        qp_font_get_scale(run->font, run->size_px));
        for (uint32_t i = 0; i < run->glyph_count; i++) {
            const qp_glyph *glyph = &view->glyphs[run->first_glyph + i];
            count += glyph->x >= origins.left && glyph->x <= origins.right &&
                     glyph->y >= origins.top && glyph->y <= origins.bottom;
        }
    }
    return count;
}

static size_t count_decorations_in(const qp_layout_view *view, qp_dbox box)
{
    size_t count = 0;
    for (size_t i = 0; i < view->decoration_count; i++) {
        const qp_dbox bounds = qp_dbox_from_fbox(qp_fbox_from_rect(view->decorations[i].rect));
        count += !qp_dbox_is_empty(qp_dbox_intersect(bounds, box));
    }
    return count;
}

/// Moves a small box across `layout` in steps of (`dx`, `dy`).
static void check_culling(fixture *f, const qp_layout *layout, double dx, double dy)
{
    constexpr qp_dbox EVERYWHERE = {-INFINITY, -INFINITY, INFINITY, INFINITY};
    const qp_layout_view *view = &layout->view;
    qp_cull_scratch scratch = {};
    size_t visible_count = 0;
    for (qp_dbox box = {-2 * dx, -2 * dy, 50 - 2 * dx, 50 - 2 * dy};
         box.left < view->bounds.width + 500 && box.top < view->bounds.height + 500;
         box = qp_dbox_translate(box, dx, dy)) {
        qp_layout_view culled;
        assert_ok(f, qp_cull_layout(layout, box, &scratch, &culled));
        assert_int_equal(count_glyphs_near(&culled, box), count_glyphs_near(view, box));
        assert_int_equal(count_decorations_in(&culled, box), count_decorations_in(view, box));
        assert_in_range(count_glyphs_near(&culled, EVERYWHERE), 0, 160);
        assert_in_range(culled.decoration_count, 0, 64);
        visible_count += culled.run_count > 0;
    }
    assert_true(visible_count > 50);
    qp_free(f->ctx, scratch.runs.items);
    qp_free(f->ctx, scratch.decorations.items);
}

static void culling_keeps_the_visible_lines_and_few_others(void **state)
{
    check_culling(*state, create_repeated_layout(*state, "Ab x\u0301\u0302\u0303\n", 0), 0, 197);
}

// The spacing exceeds the advance of "i", so the glyphs are not sorted by x.
static void culling_keeps_the_visible_part_of_a_long_line(void **state)
{
    check_culling(*state, create_repeated_layout(*state, "WWWWWiiiiii", -5), 397, 0);
}

static void culling_follows_a_change_of_text(void **state)
{
    fixture *f = *state;
    qp_layout *layout = create_repeated_layout(f, "Ab\n", 0);
    check_culling(f, layout, 0, 197);
    char line[2001] = "";
    memset(line, 'W', sizeof line - 1);
    assert_ok(
        f, qp_layout_set(layout, &(qp_text){line, .font = layout->view.runs->font, .size_px = 12}));
    check_culling(f, layout, 197, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(culling_keeps_the_visible_lines_and_few_others),
        fixture_test(culling_keeps_the_visible_part_of_a_long_line),
        fixture_test(culling_follows_a_change_of_text),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
