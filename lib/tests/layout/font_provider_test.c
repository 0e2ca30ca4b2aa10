// Tests the fallback callback, and the cache of fallback fonts.
#include "fixture_text.h"
#include "layout/glyph_closure.h"

typedef struct mock_provider {
    qp_font_provider provider;
    fixture *f;
    qp_font *cjk, *emoji;
    qp_font_request last_request;
    int call_count;
    bool lays_out_text;
} mock_provider;

static qp_status find_font(qp_font_provider *self, const qp_font_request *request, qp_font **out)
{
    mock_provider *mock = (mock_provider *)self;
    mock->last_request = *request;
    mock->call_count++;
    qp_font **font = request->prefers_color ? &mock->emoji : &mock->cjk;
    if (!*font)
        *font = fixture_load_font(mock->f, request->prefers_color ? NOTO_EMOJI : NOTO_CJK);
    *out = *font;
    qp_layout *layout = nullptr;
    const qp_text text = {.utf8 = "a", .font = *font, .size_px = 9};
    return mock->lays_out_text ? qp_layout_create(mock->f->ctx, &text, &layout) : QP_OK;
}

// Replaces the fixture's context with one that uses `mock`, and returns a text in DejaVu Sans.
static qp_text install_provider(fixture *f, mock_provider *mock, const char *utf8)
{
    *mock = (mock_provider){.provider.find_font = find_font, .f = f};
    qp_context_destroy(f->ctx);
    const qp_context_desc desc = {&f->heap.allocator, .font_provider = &mock->provider};
    assert_int_equal(qp_context_create(&desc, &f->ctx), QP_OK);
    return (qp_text){.utf8 = utf8, .font = fixture_load_font(f, DEJAVU), .size_px = 16};
}

static void provider_is_asked_once_for_each_missing_character(void **state)
{
    fixture *f = *state;
    static mock_provider mock;
    qp_text text = install_provider(f, &mock, "aé漢漢b");
    text.language = "ja";
    const qp_layout_view *view = fixture_lay_out_text(f, text);
    assert_int_equal(view->missing_count, 0);
    assert_ptr_equal(view->runs[1].font, mock.cjk);
    assert_ptr_equal(view->runs[2].font, text.font);
    assert_ptr_equal(mock.last_request.font, text.font);
    assert_string_equal(mock.last_request.language, "ja");
    assert_int_equal(mock.last_request.code_point, U'漢');
    fixture_lay_out_text(f, text);
    assert_int_equal(mock.call_count, 1);

    text.language = "zh";
    fixture_lay_out_text(f, text);
    assert_int_equal(mock.call_count, 2);
    text.utf8 = "กก";
    assert_int_equal(fixture_lay_out_text(f, text)->missing_count, 2);
    assert_int_equal(mock.call_count, 3);
}

static void provider_supplies_color_emoji_and_marks(void **state)
{
    fixture *f = *state;
    static mock_provider mock;
    qp_text text = install_provider(f, &mock, "😀👩\u200d🚀");
    const qp_layout_view *view = fixture_lay_out_text(f, text);
    assert_int_equal(view->glyph_count, 2);
    assert_int_equal(view->run_count, 1);
    assert_ptr_equal(view->runs[0].font, mock.emoji);
    text.utf8 = "a\u3099";
    assert_int_equal(fixture_lay_out_text(f, text)->missing_count, 0);
}

static void context_retains_provided_fonts_for_preloading(void **state)
{
    fixture *f = *state;
    static mock_provider mock;
    qp_text text = install_provider(f, &mock, "漢");
    const uint32_t glyph_id = fixture_lay_out_text(f, text)->glyphs[0].id;
    text = install_provider(f, &mock, "a");
    qp_layout *layout = fixture_create_layout(f, text);
    text.utf8 = "漢";
    assert_ok(f, qp_layout_set_glyph_closure(layout, &text));
    const qp_layout_view *view = qp_layout_get(layout);
    assert_ptr_equal(view->runs[view->run_count - 1].font, mock.cjk);
    qp_layout_destroy(layout);
    qp_font_destroy(mock.cjk);
    assert_int_equal(fixture_lay_out_text(f, text)->glyphs[0].id, glyph_id);
}

static void provider_failure_fails_the_layout(void **state)
{
    fixture *f = *state;
    static mock_provider mock;
    const qp_text text = install_provider(f, &mock, "漢");
    mock.lays_out_text = true;
    qp_layout *layout = nullptr;
    assert_int_equal(qp_layout_create(f->ctx, &text, &layout), QP_ERR_ARGUMENT);
    assert_string_equal(qp_context_error(f->ctx), "find_font must not lay out or query text");
    mock.lays_out_text = false;
    assert_int_equal(fixture_lay_out_text(f, text)->missing_count, 0);
}

static void cached_fonts_belong_to_their_chain(void **state)
{
    fixture *f = *state;
    qp_font *fallbacks[] = {fixture_load_font(f, NOTO_CJK), fixture_load_font(f, NOTO_CJK)};
    for (int i = 0; i < 4; i++) {
        const qp_text text = {.utf8 = "漢",
                              .font = fixture_load_font_with_fallback(f, DEJAVU, fallbacks[i % 2]),
                              .size_px = 16};
        qp_layout *layout = fixture_create_layout(f, text);
        assert_ptr_equal(qp_layout_get(layout)->runs[0].font, fallbacks[i % 2]);
        qp_layout_destroy(layout);
        qp_font_destroy(text.font);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(provider_is_asked_once_for_each_missing_character),
        fixture_test(provider_supplies_color_emoji_and_marks),
        fixture_test(context_retains_provided_fonts_for_preloading),
        fixture_test(provider_failure_fails_the_layout),
        fixture_test(cached_fonts_belong_to_their_chain),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
