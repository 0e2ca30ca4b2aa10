#include "fixture_text.h"
#include "layout/glyph_closure.h"
#include "layout/layout.h"

#include <hb.h>
#include <stdio.h>

typedef struct shaping_sample {
    const char *font, *text;
    bool is_cacheable; ///< Whether the shape cache is expected to serve the text.
} shaping_sample;

static const shaping_sample samples[] = {
    {DEJAVU, "AVATAR office fluff, To Wa. i\u0301 e\u0302\u0323 “Yes” f\u200ci 1,234.50", true},
    {DEJAVU, "Съешь же ещё этих мягких булок. ГА Т.", true},
    {NOTO, "Waffle A T Y, affix j\u0308 (f) r. 7/4 A\u200bV", true},
    {INTER, "A T. V A, W Y -> 3x4 12:30 A - B ==> x", true},
    {INTER, "(A) (abC) [x] {Y} a-b A-B @M <-> (1+2)", true},
    {NOTO_CJK, "日本語のテキスト、カタカナ。「ト、」ヴァ 漢字", true},
    {NOTO_CJK, "한국어 텍스트 \u1112\u1161\u11ab글", true},
    {"NotoSansArabic-Regular.ttf", "السَّلَامُ عَلَيْكُمْ، لا إله مرحبا", true},
    {DEJAVU, "لا إله مرحبا بكم في العالم", true},
    {DEJAVU, "ب \u0651\u064f ب\u0650 \u064e لا \u200d\u0651 \u064b م", false},
    {"NotoSansHebrew-Regular.ttf", "שָׁלוֹם עוֹלָם ל ת", true},
    {"NotoSansDevanagari-Regular.ttf", "हिन्दी क्षत्रिय कर्म श्री क्\u200dष", true},
    {"NotoSansTamil-Regular.ttf", "தமிழ் மொழி ஸ்ரீ கொடு", true},
    {NOTO, "Ξεσκεπάζω τὴν ψυχοφθόρα ΓΑ Υ.", true},
    {NOTO, "1\u204423 and 45\u20446 x", false},
    {"NotoSansThai-Regular.ttf", "น้ำที่ป่าใหญ่ กำลังสวัสดี", true},
};

static constexpr int SAMPLE_COUNT = sizeof samples / sizeof *samples;

static void assert_matches_harfbuzz(const qp_layout_view *view, hb_font_t *font, const char *text,
                                    double scale)
{
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf8(buffer, text, -1, 0, -1);
    hb_buffer_set_language(buffer, hb_language_from_string("und", -1));
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(font, buffer, nullptr, 0);
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, nullptr);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, nullptr);
    assert_int_equal(view->glyph_count, hb_buffer_get_length(buffer));
    assert_true(view->glyph_count > 0);
    double pen = 0;
    for (size_t i = 0; i < view->glyph_count; i++) {
        assert_int_equal(view->glyphs[i].id, infos[i].codepoint);
        assert_int_equal(view->glyphs[i].cluster, infos[i].cluster);
        assert_near(view->glyphs[i].x, (pen + positions[i].x_offset) * scale);
        assert_near(view->glyphs[i].y, -positions[i].y_offset * scale);
        pen += positions[i].x_advance;
    }
    hb_buffer_destroy(buffer);
}

// Without credit, the cache would soon stop admitting text that never repeats.
static void grant_admission_credit(fixture *f)
{
    f->ctx->layout_builder->shape_cache.admission.credit = QP_MAX_CREDIT;
}

static void glyphs_match_direct_harfbuzz_shaping(void **state)
{
    fixture *f = *state;
    for (const shaping_sample *sample = samples; sample < samples + SAMPLE_COUNT; sample++) {
        hb_blob_t *file = hb_blob_create_from_file(find_font_path(sample->font));
        hb_face_t *face = hb_face_create(file, 0);
        hb_font_t *hb_font = hb_font_create(face);
        const qp_text text = {
            .utf8 = sample->text, .font = fixture_load_font(f, sample->font), .size_px = 50};
        for (int pass = 0; pass < 3; pass++) { // Cold cache, warm cache, cache disabled.
            if (f->ctx->layout_builder)
                grant_admission_credit(f);
            f->ctx->no_word_cache = pass == 2;
            assert_matches_harfbuzz(fixture_lay_out_text(f, text), hb_font, sample->text,
                                    50.0 / hb_face_get_upem(face));
            // Any call to the shaper would have left its decoded input in `chars`.
            if (pass == 1 && sample->is_cacheable && f->ctx->layout_builder->shaper.chars.count)
                fail_msg("\"%s\" was shaped again", sample->text);
            f->ctx->layout_builder->shaper.chars.count = 0;
        }
        f->ctx->no_word_cache = false;
        hb_font_destroy(hb_font);
        hb_face_destroy(face);
        hb_blob_destroy(file);
    }
}

// Writes up to 12 characters to `out`, drawn at random from 10 consecutive characters of `source`.
static void generate_random_text(qp_layout_builder *builder, const char *source, uint64_t *seed,
                                 char *out)
{
    uint32_t code_points[128] = {}, count = 0;
    for (qp_slice remaining = qp_slice_from_string(source); remaining.start < remaining.end;) {
        const qp_code_point_info info =
            qp_unicode_read_code_point(builder->shaper.unicode, remaining);
        code_points[count++] = info.code_point;
        remaining.start = info.end;
    }
    const uint32_t first = generate_random_below(seed, count - 9);
    for (size_t length = 0, remaining_count = 1 + generate_random_below(seed, 12); remaining_count;
         remaining_count--)
        length = append_utf8(out, length, code_points[first + generate_random_below(seed, 10)]);
}

static bool contains_glyph(const qp_layout_view *view, uint32_t id)
{
    for (size_t i = 0; i < view->glyph_count; i++)
        if (view->glyphs[i].id == id)
            return true;
    return false;
}

static void random_text_matches_uncached_and_stays_within_closure(void **state)
{
    fixture *f = *state;
    uint64_t seed = 1;
    for (const shaping_sample *sample = samples; sample < samples + SAMPLE_COUNT; sample++) {
        qp_text text = {
            .utf8 = sample->text, .font = fixture_load_font(f, sample->font), .size_px = 50};
        qp_layout *layouts[] = {fixture_create_layout(f, text), fixture_create_layout(f, text)};
        qp_layout *closure = fixture_create_layout(f, text);
        assert_ok(f, qp_layout_set_glyph_closure(closure, &text));
        assert_true(closure->view.glyph_count < 900);
        char random_text[64];
        text.utf8 = random_text;
        for (int iteration = 0; iteration < 1500; iteration++) {
            generate_random_text(f->ctx->layout_builder, sample->text, &seed, random_text);
            grant_admission_credit(f);
            for (int is_disabled = 0; is_disabled < 2; is_disabled++) {
                f->ctx->no_word_cache = is_disabled;
                assert_ok(f, qp_layout_set(layouts[is_disabled], &text));
            }
            const qp_layout_view *cached = &layouts[0]->view, *uncached = &layouts[1]->view;
            if (cached->glyph_count != uncached->glyph_count ||
                memcmp((const char *)cached->glyphs, uncached->glyphs,
                       cached->glyph_count * sizeof *cached->glyphs) != 0)
                fail_msg("%s: the cache changes the glyphs of \"%s\"", sample->font, random_text);
            for (size_t i = 0; i < cached->glyph_count; i++)
                if (!contains_glyph(&closure->view, cached->glyphs[i].id))
                    fail_msg("%s: \"%s\" needs glyph %u, which is not in the closure", sample->font,
                             random_text, cached->glyphs[i].id);
        }
    }
}

static void cache_respects_its_memory_limit(void **state)
{
    fixture *f = *state;
    char word[8] = "";
    const qp_text text = {
        .utf8 = word, .font = fixture_load_font(f, "DejaVuSansMono.ttf"), .size_px = 16};
    qp_layout *layout = fixture_create_layout(f, text);
    for (uint32_t code_point = 0xf0000; code_point < 0xf0000 + 70000; code_point++) {
        append_utf8(word, 0, code_point);
        grant_admission_credit(f);
        assert_ok(f, qp_layout_set(layout, &text));
        assert_true(f->heap.live_bytes < 16 << 20);
    }
    assert_in_range(f->ctx->layout_builder->shape_cache.font_caches.items[0]->segments.count, 1,
                    30000);
}

static size_t count_cached_segments(const fixture *f)
{
    const qp_shape_cache *cache = &f->ctx->layout_builder->shape_cache;
    size_t count = 0;
    for (size_t i = 0; i < cache->font_caches.count; i++)
        count += cache->font_caches.items[i]->segments.count;
    return count;
}

// Inter has rules for digits, spaces and colons, but none matches within a plain number.
static void changing_numbers_insert_few_segments(void **state)
{
    fixture *f = *state;
    char line[32] = "";
    const qp_text text = {.utf8 = line, .font = fixture_load_font(f, INTER), .size_px = 16};
    qp_layout *layout = fixture_create_layout(f, text);
    for (int i = 0; i < 3000; i++) {
        snprintf(line, sizeof line, "Speed: %d.%d km/h", i * 37, i % 10);
        assert_ok(f, qp_layout_set(layout, &text));
    }
    assert_in_range(count_cached_segments(f), 20, 60);
}

// Both the number and the period after the Latin word run opposite to the direction of their
// script.
static void short_unsplittable_runs_are_cached(void **state)
{
    fixture *f = *state;
    const qp_text text = {
        .utf8 = "الصفحة 1,234.5 من AVA. (في)", .font = fixture_load_font(f, DEJAVU), .size_px = 16};
    f->ctx->no_word_cache = true;
    const qp_layout_view *uncached = &fixture_create_layout(f, text)->view;
    f->ctx->no_word_cache = false;
    grant_admission_credit(f);
    fixture_lay_out_text(f, text);
    f->ctx->layout_builder->shaper.chars.count = 0;
    const qp_layout_view *cached = fixture_lay_out_text(f, text);
    assert_int_equal(f->ctx->layout_builder->shaper.chars.count, 0);
    assert_true(uncached->glyph_count > 0);
    assert_int_equal(cached->glyph_count, uncached->glyph_count);
    assert_memory_equal(cached->glyphs, uncached->glyphs,
                        uncached->glyph_count * sizeof *uncached->glyphs);
}

static void letters_join_across_a_change_of_size(void **state)
{
    fixture *f = *state;
    qp_text text = {
        .utf8 = "ببب", .font = fixture_load_font(f, "NotoSansArabic-Regular.ttf"), .size_px = 16};
    const qp_layout_view *unsplit = fixture_lay_out_text(f, text);
    text.spans = &(qp_span){.start = 2, .end = 4, .size_px = 20};
    text.span_count = 1;
    const qp_layout_view *split = fixture_lay_out_text(f, text);
    assert_true(unsplit->glyph_count >= 3);
    assert_int_equal(split->run_count, 3);
    assert_int_equal(split->glyph_count, unsplit->glyph_count);
    for (size_t i = 0; i < unsplit->glyph_count; i++)
        assert_int_equal(split->glyphs[i].id, unsplit->glyphs[i].id);
}

// Which broken syllables get a dotted circle from HarfBuzz depends on the number of syllables
// between them.
static void broken_syllables_match_uncached(void **state)
{
    fixture *f = *state;
    char line[128];
    const qp_text text = {
        .utf8 = line, .font = fixture_load_font(f, "NotoSansTamil-Regular.ttf"), .size_px = 16};
    for (int spaces = 1; spaces < 20; spaces++) {
        snprintf(line, sizeof line, "க\u0bcd\u0bbf%*sக\u0bcd\u0bbf", spaces, "");
        f->ctx->no_word_cache = true;
        const size_t expected_count = fixture_lay_out_text(f, text)->glyph_count;
        f->ctx->no_word_cache = false;
        assert_int_equal(fixture_lay_out_text(f, text)->glyph_count, expected_count);
    }
}

static void language_and_features_select_glyphs(void **state)
{
    fixture *f = *state;
    qp_text text = {.utf8 = "б", .font = fixture_load_font(f, DEJAVU), .size_px = 16};
    const uint32_t russian = fixture_lay_out_text(f, text)->glyphs[0].id;
    text.language = "sr";
    assert_int_not_equal(fixture_lay_out_text(f, text)->glyphs[0].id, russian);
    text.utf8 = "fi";
    assert_int_equal(fixture_lay_out_text(f, text)->glyph_count, 1);
    text.features = "kern=0, -liga";
    assert_int_equal(fixture_lay_out_text(f, text)->glyph_count, 2);
    qp_layout *layout = nullptr;
    text.features = "lig";
    assert_int_equal(qp_layout_create(f->ctx, &text, &layout), QP_ERR_ARGUMENT);
    assert_non_null(strstr(qp_context_error(f->ctx), "\"lig\""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(glyphs_match_direct_harfbuzz_shaping),
        fixture_test(random_text_matches_uncached_and_stays_within_closure),
        fixture_test(cache_respects_its_memory_limit),
        fixture_test(changing_numbers_insert_few_segments),
        fixture_test(short_unsplittable_runs_are_cached),
        fixture_test(letters_join_across_a_change_of_size),
        fixture_test(broken_syllables_match_uncached),
        fixture_test(language_and_features_select_glyphs),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
