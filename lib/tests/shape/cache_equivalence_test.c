// Checks that the shape cache changes no result, whatever the font and whatever HarfBuzz reports.
#include "cache_fixture.h"
#include "fixture_text.h"
#include "layout/glyph_closure.h"
#include "layout/layout.h"

#include <fontconfig/fontconfig.h>
#include <hb.h>
#include <stdlib.h>
#include <string.h>

#define AWAMI "AwamiNastaliq-Regular.ttf"
#define GENTIUM "GenBasR.ttf"
#define URDU "یہ ایک مختصر جملہ ہے جو نستعلیق میں لکھا گیا ہے"

static constexpr int CODE_POINT_COUNT = 0x110000;
static constexpr int ALPHABET_SPAN = 96; ///< This many consecutive characters span most alphabets.

/// The number of alphabets tried in each installed font. The program's argument overrides it.
static long alphabet_count = 4;

static const qp_font_shape_cache *get_last_font_cache(const fixture *f)
{
    return qp_array_last(&f->ctx->layout_builder->shape_cache.font_caches);
}

static bool is_splitting_runs(const fixture *f)
{
    return get_last_font_cache(f)->granularity != QP_GRANULARITY_RUN;
}

static uint32_t list_code_points(const FcCharSet *charset, uint32_t *code_points)
{
    uint32_t count = 0;
    FcChar32 bits[FC_CHARSET_MAP_SIZE], next = 0;
    for (FcChar32 page = FcCharSetFirstPage(charset, bits, &next); page != FC_CHARSET_DONE;
         page = FcCharSetNextPage(charset, bits, &next))
        for (uint32_t i = 0; i < 32 * FC_CHARSET_MAP_SIZE; i++)
            if (bits[i / 32] >> i % 32 & 1 && page + i > ' ')
                code_points[count++] = page + i;
    return count;
}

/// Compares random texts in an alphabet of a few neighbors in `code_points` and the space.
static void compare_random_texts(const fixture *f, qp_font *font, const char *path,
                                 const uint32_t *code_points, uint32_t count, uint64_t *seed)
{
    uint32_t alphabet[10] = {' '};
    const uint32_t first = generate_random_below(seed, count);
    for (size_t i = 1; i < ARRAY_LENGTH(alphabet); i++)
        alphabet[i] = code_points[(first + generate_random_below(seed, ALPHABET_SPAN)) % count];
    for (int i = 0; i < 4; i++) {
        char text[64];
        for (size_t length = 0; length < 24;)
            length = append_utf8(text, length,
                                 alphabet[generate_random_below(seed, ARRAY_LENGTH(alphabet))]);
        if (!is_cached_layout_equal(f->ctx, font, text))
            fail_msg("%s: the cache changes the glyphs of \"%s\"", path, text);
    }
}

static void cached_equals_uncached_in_every_installed_font(void **state)
{
    const fixture *f = *state;
    static uint32_t code_points[CODE_POINT_COUNT];
    FcConfig *config = FcInitLoadConfigAndFonts();
    const FcFontSet *patterns = FcConfigGetFonts(config, FcSetSystem);
    int compared_count = 0;
    for (int i = 0; i < patterns->nfont; i++) {
        FcChar8 *path = nullptr;
        FcCharSet *charset = nullptr;
        qp_font_desc desc = {};
        FcPatternGetString(patterns->fonts[i], FC_FILE, 0, &path);
        FcPatternGetInteger(patterns->fonts[i], FC_INDEX, 0, &desc.index);
        FcPatternGetCharSet(patterns->fonts[i], FC_CHARSET, 0, &charset);
        desc.path = (const char *)path;
        const uint32_t count = charset ? list_code_points(charset, code_points) : 0;
        qp_font *font = nullptr;
        if (!count || qp_font_create(f->ctx, &desc, &font) != QP_OK)
            continue;
        // A font gets the same texts whichever other fonts are installed.
        uint64_t seed = count;
        for (long j = 0; j < alphabet_count; j++)
            compare_random_texts(f, font, desc.path, code_points, count, &seed);
        qp_font_destroy(font);
        compared_count++;
    }
    FcConfigDestroy(config);
    assert_true(compared_count > 100);
}

static void runs_are_not_split_if_a_lookup_is_unknown_or_damaged(void **state)
{
    const fixture *f = *state;
    const font_table intact[] = {build_gsub_table(), build_gpos_table()};
    qp_font *font = create_font_with_tables(f->ctx, intact, 2);
    assert_true(are_cached_samples_equal(f->ctx, font));
    assert_true(is_splitting_runs(f));

    // The last GSUB lookup has 11 words: its type is the first, its subtable's format the fifth,
    // the offset of its Coverage the sixth, and the format of that the ninth.
    static const struct {
        size_t index;
        uint16_t value;
    } edits[] = {{0, 0}, {0, 9}, {0, 300}, {4, 0}, {4, 3}, {5, 5000}, {8, 3}};
    for (size_t i = 0; i < ARRAY_LENGTH(edits); i++) {
        font_table gsub = intact[0];
        gsub.words[gsub.word_count - 11 + edits[i].index] = edits[i].value;
        assert_true(are_cached_samples_equal(f->ctx, create_font_with_tables(f->ctx, &gsub, 1)));
        // Newer versions of HarfBuzz drop a table with a bad offset, which leaves no rule to read.
        assert_true(!is_splitting_runs(f) || !get_last_font_cache(f)->lookups.gsub_lookup_count);
    }
}

static void no_change_to_one_word_of_a_table_makes_cached_differ(void **state)
{
    const fixture *f = *state;
    font_table tables[] = {build_gsub_table(), build_gpos_table()};
    for (font_table *table = tables; table < tables + ARRAY_LENGTH(tables); table++) {
        for (size_t i = 0; i < table->word_count; i++) {
            const uint16_t original = table->words[i];
            const uint16_t values[] = {0, (uint16_t)(original + 2), UINT16_MAX};
            for (size_t j = 0; j < ARRAY_LENGTH(values); j++) {
                table->words[i] = values[j];
                qp_font *font = create_font_with_tables(f->ctx, tables, ARRAY_LENGTH(tables));
                if (!are_cached_samples_equal(f->ctx, font))
                    fail_msg("word %zu of %s is %u", i, table->tag, values[j]);
                qp_font_destroy(font);
            }
            table->words[i] = original;
        }
    }
}

// HarfBuzz 6 ignores tracking at an unspecified point size. Later versions apply it if the font
// also has a STAT table.
static void runs_are_not_split_in_a_font_with_aat_tracking(void **state)
{
    const fixture *f = *state;
    const font_table tables[] = {
        // One track with the value 200 at both 9 and 24 points.
        {"trak", {1, 0, 0, 12, 0, 0, 1, 2, 0, 28, 0, 0, 256, 36, 9, 0, 24, 0, 200, 200}, 20},
        {"STAT", {1, 1, 8, 0, 0, 0, 0, 0, 0, 2}, 10}};
    assert_true(are_cached_samples_equal(f->ctx, create_font_with_tables(f->ctx, tables, 2)));
    assert_false(is_splitting_runs(f));
}

typedef enum message_fault { NO_FAULT, SILENT, REWORDED } message_fault;
static message_fault injected_fault;
static hb_buffer_message_func_t wrapped_callback;

static hb_bool_t reword_message(hb_buffer_t *buffer, hb_font_t *font, const char *, void *user_data)
{
    return wrapped_callback(buffer, font, "begin lookup", user_data);
}

// The linker redirects the library's calls to the second function.
// NOLINTBEGIN(*-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,*-internal-linkage)
typedef void callback_setter(hb_buffer_t *, hb_buffer_message_func_t, void *, hb_destroy_func_t);
callback_setter __real_hb_buffer_set_message_func, __wrap_hb_buffer_set_message_func;
void __wrap_hb_buffer_set_message_func(hb_buffer_t *buffer, hb_buffer_message_func_t callback,
                                       void *user_data, hb_destroy_func_t destroy)
{
    wrapped_callback = callback;
    if (callback && injected_fault != NO_FAULT)
        callback = injected_fault == SILENT ? nullptr : reword_message;
    __real_hb_buffer_set_message_func(buffer, callback, user_data, destroy);
}
// NOLINTEND(*-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,*-internal-linkage)

static void the_cache_is_bypassed_only_if_lookups_cannot_be_observed(void **state)
{
    const fixture *f = *state;
    const font_table tables[] = {build_gsub_table(), build_gpos_table()};
    for (message_fault fault = NO_FAULT; fault <= REWORDED; fault++) {
        injected_fault = fault;
        qp_font *font = create_font_with_tables(f->ctx, tables, ARRAY_LENGTH(tables));
        assert_true(is_cached_layout_equal(f->ctx, font, "ha"));
        // Any call to the shaper leaves its decoded input in `chars`.
        f->ctx->layout_builder->shaper.chars.count = 0;
        fixture_lay_out_text(*state, (qp_text){"ha", .font = font, .size_px = 50});
        assert_int_equal(f->ctx->layout_builder->shaper.chars.count > 0, fault != NO_FAULT);
    }
    injected_fault = NO_FAULT;
}

static void graphite_text_equals_uncached_and_stays_within_closure(void **state)
{
    fixture *f = *state;
    static const char *const samples[][2] = {{AWAMI, URDU},
                                             {GENTIUM, "office i\u0301 a\u0302\u0301"}};
    for (size_t i = 0; i < ARRAY_LENGTH(samples); i++) {
        const qp_text text = {samples[i][1], .font = fixture_load_font(f, samples[i][0]),
                              .size_px = 20};
        assert_true(is_cached_layout_equal(f->ctx, text.font, text.utf8));
        qp_layout *closure = fixture_create_layout(f, text);
        assert_ok(f, qp_layout_set_glyph_closure(closure, &text));
        const qp_layout_view *view = fixture_lay_out_text(f, text);
        for (size_t j = 0; j < view->glyph_count; j++) {
            bool is_found = false;
            for (size_t k = 0; k < closure->view.glyph_count; k++)
                is_found |= closure->view.glyphs[k].id == view->glyphs[j].id;
            assert_true(is_found);
        }
    }
}

/// Asserts that `utf8` differs from `plain` only by one space glyph of no width.
static void assert_one_invisible_glyph(fixture *f, qp_font *font, const char *plain,
                                       const char *utf8)
{
    const uint32_t space =
        fixture_lay_out_text(f, (qp_text){" ", .font = font, .size_px = 20})->glyphs[0].id;
    const qp_layout_view *expected =
        fixture_lay_out_text(f, (qp_text){plain, .font = font, .size_px = 20});
    const qp_layout_view *actual =
        fixture_lay_out_text(f, (qp_text){utf8, .font = font, .size_px = 20});
    assert_int_equal(actual->glyph_count, expected->glyph_count + 1);
    assert_near(actual->lines[0].width, expected->lines[0].width);
    const qp_glyph *next = expected->glyphs;
    for (size_t i = 0; i < actual->glyph_count; i++) {
        if (actual->glyphs[i].id == space)
            continue;
        assert_true(next < expected->glyphs + expected->glyph_count);
        assert_int_equal(actual->glyphs[i].id, next->id);
        assert_near(actual->glyphs[i].x, next++->x);
    }
}

static void graphite_fonts_hide_default_ignorables(void **state)
{
    fixture *f = *state;
    qp_font *gentium = fixture_load_font(f, GENTIUM);
    static const char *const texts[] = {"co\u00adop", "co\u200bop", "co\u200cop", "co\u2060op",
                                        "co\ufe0fop", "\ufeffcoop", "coop\u200b", "co\1op"};
    for (size_t i = 0; i < ARRAY_LENGTH(texts); i++)
        assert_one_invisible_glyph(f, gentium, "coop", texts[i]);
    assert_one_invisible_glyph(f, gentium, "", "\u200b");
    qp_font *awami = fixture_load_font(f, AWAMI);
    assert_one_invisible_glyph(f, awami, "اردو", "ار\u200bدو");

    // A line that breaks at a soft hyphen still ends with a hyphen.
    const uint32_t hyphen =
        fixture_lay_out_text(f, (qp_text){"-", .font = gentium, .size_px = 20})->glyphs[0].id;
    const qp_layout_view *wrapped = fixture_lay_out_text(
        f, (qp_text){"moon\u00admoon", .font = gentium, .size_px = 20, .wrap_px = 70});
    assert_int_equal(wrapped->line_count, 2);
    const uint32_t line_end = wrapped->runs[wrapped->lines[1].first_run].first_glyph;
    assert_int_equal(wrapped->glyphs[line_end - 1].id, hyphen);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        alphabet_count = strtol(argv[1], nullptr, 10);
    const struct CMUnitTest tests[] = {
        fixture_test(cached_equals_uncached_in_every_installed_font),
        fixture_test(runs_are_not_split_if_a_lookup_is_unknown_or_damaged),
        fixture_test(no_change_to_one_word_of_a_table_makes_cached_differ),
        fixture_test(runs_are_not_split_in_a_font_with_aat_tracking),
        fixture_test(the_cache_is_bypassed_only_if_lookups_cannot_be_observed),
        fixture_test(graphite_text_equals_uncached_and_stays_within_closure),
        fixture_test(graphite_fonts_hide_default_ignorables),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
